// Builds the page from elements and text nodes, never from markup, so that text stays text.

const SVG = "http://www.w3.org/2000/svg";
// Control characters, and those that turn the direction of writing, are spelled out.
const UNPRINTABLE = /[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;
const spelled = (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`;

const nodes = (children) => children.flat(Infinity)
  .filter((child) => child || child === 0)
  .map((child) => (child instanceof Node ? child : String(child).replace(UNPRINTABLE, spelled)));

function dressed(element, classes, settings, children) {
  const { vars = {}, key, class: more = [], ...attributes } = settings ?? {};
  element.classList.add(...[...classes, ...more].filter(Boolean));
  if (key) element.dataset.key = key;
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
  element.append(...nodes(children));
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "value" && "value" in element) element.value = value;
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

// As in h("p.quiet", {title: "..."}, "text"). Children that are null, false or "" are left out.
export function h(selector, settings, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dressed(document.createElement(tag), classes, settings, children);
}

export function svg(selector, settings, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dressed(document.createElementNS(SVG, tag), classes, settings, children);
}

export const byKey = (key, within = document) =>
  [...within.querySelectorAll("[data-key]")].find((element) => element.dataset.key === key);

// Replaces an element's content. The focus goes to the new element of the same key.
export function fill(element, ...children) {
  const hadFocus = element.contains(document.activeElement) && element !== document.activeElement;
  const { key } = document.activeElement?.dataset ?? {};
  element.replaceChildren(...nodes(children));
  if (!hadFocus) return;
  const successor = key && byKey(key, element);
  if (!successor || successor.disabled) element.tabIndex = -1;
  (successor && !successor.disabled ? successor : element).focus({ preventScroll: true });
}

export const button = (text, onclick, settings = {}) =>
  h("button", { type: "button", key: text, onclick, ...settings }, text);

export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

// `options` are pairs of a value and its text.
export const select = (options, value, settings) =>
  h("select", { ...settings, value }, options.map(([id, text]) => h("option", { value: id }, text)));

export const title = (word) => word[0].toUpperCase() + word.slice(1);
export const percent = (rate) => `${Math.round(rate * 100)}%`;
export const points = (rate) => (rate * 100).toFixed(1);
export const signed = (rate) => (rate < 0 ? "−" : "+") + points(Math.abs(rate));
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function debounced(milliseconds, work) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, milliseconds);
  };
}

// Makes a list of buttons one stop for Tab, within which the arrow keys move.
export function roving(container, selector) {
  const items = () => [...container.querySelectorAll(selector)];
  const settle = (current) => {
    const all = items();
    all.forEach((item) => { item.tabIndex = item === (current ?? all[0]) ? 0 : -1; });
  };
  container.addEventListener("focusin", ({ target }) => target.matches(selector) && settle(target));
  container.addEventListener("keydown", (event) => {
    const all = items(), at = all.indexOf(event.target);
    if (at < 0) return;
    const top = (item) => Math.round(item.parentElement.getBoundingClientRect().top);
    const across = all.filter((item) => top(item) === top(all[0])).length;
    const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -at, End: all.length - 1 - at };
    if (!(event.key in steps)) return;
    event.preventDefault();
    all[at + steps[event.key]]?.focus();
  });
  return () => settle(items().find((item) => item === document.activeElement));
}
