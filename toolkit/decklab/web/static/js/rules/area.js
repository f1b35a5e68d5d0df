// The Rules area: choices or text, the rules in English, and what a change does to the games.

import { button, fill, h } from "../dom.js";
import { Matchups } from "../matchups.js";
import { showRemarks } from "../remarks.js";
import { act, pool, redraw } from "../server.js";
import { choicesElement, showChoices } from "./choices.js";
import { unfinishedRules } from "./drafts.js";
import { showText, textElement } from "./text.js";

const CHOICES = "Choices", ENGLISH = "English", EFFECTS = "Results", KEPT = "rules view";
const narrow = matchMedia("(max-width: 50rem)");
const matchups = new Matchups("rules");
const tabs = h("div.rule-tabs");
const editing = h("section.panel.rule-editor", { "aria-label": "Change the rules" });
const english = h("section.panel.english", { "aria-label": "The rules in English", tabindex: 0 });
const remarks = h("div");
const effects = h("aside.stack.rule-effects", {}, h("section.panel", {}, h("h2", {}, "How it plays"), matchups.element), remarks);
// One of the files, or the choices. A phone also has the other two columns as views.
let view = sessionStorage.getItem(KEPT) ?? CHOICES, told;

function choose(chosen) {
  sessionStorage.setItem(KEPT, view = chosen);
}

// Shows a draft that Save waits for.
export function openRule({ kind, at }) {
  choose(kind === "text" ? at : CHOICES);
  location.hash = "rules";
  redraw();
  editing.querySelector("[aria-invalid=true]")?.focus();
}

function showEnglish() {
  const sections = pool.rules.english, now = sections.flatMap(({ lines }) => lines.map(({ text }) => text));
  english.classList.toggle("stale", unfinishedRules().some(({ problems }) => problems));
  if (JSON.stringify(sections) === english.dataset.shown) return;
  english.dataset.shown = JSON.stringify(sections);
  fill(english, h("h2", {}, `The rules of ${pool.title}`), sections.map(({ heading, lines }) =>
    [h("h3", {}, heading), h("ul", {}, lines.map(({ text, is_new: isNew }) => h("li", {}, isNew ? h("ins", {}, text) : text)))]));
  const changed = told && english.querySelectorAll("li")[now.findIndex((text) => !told.includes(text))];
  if (changed) english.scrollTo({ top: changed.offsetTop - english.clientHeight / 3 });
  told = now;
}

export function showRules(area = document.getElementById("area-rules")) {
  if (!area.firstChild) area.append(h("div.rule-columns", {}, tabs, editing, english, effects));
  const { files } = pool.rules, names = files.map(({ name }) => name), views = [CHOICES, ...names, ...(narrow.matches ? [ENGLISH, EFFECTS] : [])];
  if (!views.includes(view)) choose(CHOICES);
  const tab = (name) => button(name, () => { choose(name); showRules(); scrollTo(0, 0); editing.scrollTo(0, 0); }, { "aria-pressed": name === view });
  const revert = files.some((file) => file.is_edited) && (!narrow.matches || view === ENGLISH)
    && button("Revert to saved", () => act("rules/revert"), { class: ["last"] });
  const renamed = pool.rules.renamed.map(([old, name]) => `${old} is now ${name}`).join(", ");
  fill(tabs, h("span.tabs", {}, views.map(tab)), revert, renamed && h("p.renamed.small", { role: "status" }, `The cards follow: ${renamed}.`));
  editing.hidden = [ENGLISH, EFFECTS].includes(view);
  english.hidden = narrow.matches && view !== ENGLISH;
  effects.hidden = narrow.matches && view !== EFFECTS;
  const content = names.includes(view) ? textElement : choicesElement;
  if (editing.firstChild !== content) fill(editing, content);
  if (content === textElement) showText(view);
  else showChoices(choose);
  showEnglish();
  matchups.follow();
  showRemarks(remarks);
}

narrow.addEventListener("change", () => pool && redraw());
