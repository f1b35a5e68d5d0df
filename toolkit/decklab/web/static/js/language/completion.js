// A field for the effect language, which offers the words that may come next.

import { fill, h } from "../dom.js";
import { request } from "../server.js";

export const LANGUAGE_PARTS = ["effect", "keywords", "requirement", "steps", "condition", "selector", "formula"];
const LONGEST_TEXT = 4000;
let made = 0, underWay;

// `part` is what the text in `control` is, by the grammar's name for it.
export function languageField(label, control, part) {
  const list = h("ul.suggestions", { id: `suggestions-${++made}`, role: "listbox", "aria-label": "Suggestions", hidden: true, tabindex: -1 });
  let offered = [], active = -1, asked = 0, before = "", note = "", gapAt = -1;

  function show() {
    list.hidden = !offered.length;
    fill(list, note && h("li.note", { role: "presentation" }, note), offered.map(({ text, about, is_own: isOwn }, place) =>
      h("li", { id: `${list.id}-${place}`, role: "option", "aria-selected": place === active, class: [isOwn && "own"], onclick: () => take(place) },
        h("code", {}, text), h("span", {}, about))));
    control.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
    if (offered.length) list.scrollIntoView({ block: "nearest" });
    list.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  }

  function close() {
    asked += 1;
    [offered, active] = [[], -1];
    show();
  }

  async function ask() {
    const number = ++asked, text = control.value.slice(0, control.selectionStart);
    const isWithinWord = /^[\p{L}\p{N}]/u.test(control.value.slice(control.selectionEnd));
    if (isWithinWord || text.length > LONGEST_TEXT) return close();
    // One question at a time, so that fast typing leaves no queue behind.
    await underWay;
    if (number !== asked) return;
    const answer = await (underWay = request("POST", "language/complete", { text, part }));
    if (number !== asked || document.activeElement !== control) return;
    [offered, before, note] = [answer.suggestions ?? [], text, answer.note];
    // Tab and Enter keep their usual work, unless a word has been begun.
    active = offered.length && !answer.is_whole ? 0 : -1;
    show();
  }

  function take(place) {
    // The server counts letters, of which some are two units here.
    const { text, start } = offered[place], from = [...before].slice(0, start).join("").length;
    const gap = /^\s/.test(control.value.slice(control.selectionEnd)) ? "" : " ";
    const isSign = /^[:,;]$/.test(text), lead = !isSign && /[^\s(]$/.test(before.slice(0, from)) ? " " : "";
    control.setRangeText(lead + text + gap, from, control.selectionEnd, "end");
    close();
    control.dispatchEvent(new Event("input"));
    gapAt = gap ? control.selectionEnd : -1;
  }

  control.setAttribute("aria-autocomplete", "list");
  control.setAttribute("aria-controls", list.id);
  // A sign takes the place of the space that came with a word.
  control.addEventListener("beforeinput", ({ data }) => {
    if (/^[:,;)]$/.test(data) && control.selectionStart === gapAt && control.value[gapAt - 1] === " ") control.setRangeText("", gapAt - 1, gapAt, "end");
    gapAt = -1;
  });
  control.addEventListener("input", ask);
  // The first answer is the slow one, so it is had before any is needed.
  control.addEventListener("focus", () => { underWay ??= request("POST", "language/complete", { text: "", part }); });
  control.addEventListener("blur", close);
  control.addEventListener("click", () => (control.value ? close() : ask()));
  control.addEventListener("keydown", (event) => {
    const { key } = event, step = { ArrowDown: 1, ArrowUp: -1 }[key];
    // What is on offer may be for a text that has been typed on since.
    const isCurrent = control.value.slice(0, control.selectionStart) === before;
    if (event.isComposing) return;
    if (key === " " && event.ctrlKey) ask();
    else if (!offered.length) return;
    else if (step) {
      active = (Math.max(active, step > 0 ? -1 : 0) + step + offered.length) % offered.length;
      show();
    } else if (["Enter", "Tab"].includes(key) && active >= 0 && isCurrent && !event.shiftKey) take(active);
    else if (key === "Escape") close();
    else return void (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key) && close());
    event.preventDefault();
    event.stopPropagation();
  });
  // The field keeps the focus while a word is picked.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  return h("div.language", {}, h("label.field", {}, h("span", {}, label), control), list);
}
