// The Cards area: the pool, and beside it the editor, the matchups and the advice.

import { CardBrowser } from "../browser.js";
import { button, byKey, fill, h, plural } from "../dom.js";
import { isEdited } from "../faces.js";
import { Matchups } from "../matchups.js";
import { showRemarks } from "../remarks.js";
import { pool } from "../server.js";
import { advicePanel, showAdvice } from "./advice.js";
import { NEW, draftOf, unfinished } from "./drafts.js";
import { Editor } from "./editor.js";
import { showStrength, strengthPanel } from "./strength.js";

const matchups = new Matchups("matchups");
const warnings = h("div");
const unwritten = h("div");
const adding = h("span");
const editor = new Editor((closed) => {
  showPool();
  if (isPhone) matchupsPanel.open = false;
  (byKey(`card ${closed?.id}`, browser.element) ?? byKey("add", adding)).focus();
});
const browser = new CardBrowser({
  pick: (card) => openCard(card.key),
  label: (card) => `Edit ${card.label}`,
  badge: (card) => (draftOf(card.key) ? "unfinished" : card.is_unwritten ? "to write" : null),
  isCurrent: (card) => editor.isOpenOn(card),
  only: { text: "Edited", test: (card) => isEdited(card) || draftOf(card.key) },
}, adding);

export function openCard(key) {
  location.hash = "cards";
  if (isPhone) matchupsPanel.open = true;
  editor.open(key);
  // The cards have made room for the editor.
  if (!isPhone) browser.element.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
}

function showPool() {
  const text = unfinished().includes(NEW) && !editor.isOpenOn({ key: NEW }) ? "Finish the new card" : "Add a card";
  fill(adding, button(text, () => openCard(NEW), { class: ["primary"], key: "add" }));
  browser.show();
  showStrength(editor.card);
  const left = pool.cards.filter((card) => card.is_unwritten), next = left.find((card) => !editor.isOpenOn(card));
  fill(unwritten, next && h("div.panel.row.spread.small", {},
    h("p", {}, h("b", {}, plural(left.length, "card")), " to write. Their prose is not played until it is said again as an effect."),
    button("Write the next", () => openCard(next.key))));
}

const matchupsPanel = h("details.panel", {}, h("summary", {}, h("h2", {}, "Matchups")), matchups.element);
const aside = h("aside.stack", {}, editor.element, h("div.stack.findings", {}, unwritten, strengthPanel, matchupsPanel, warnings, advicePanel));
// On a phone the panels stand above the cards, so they are folded until they are wanted.
const isPhone = matchMedia("(max-width: 50rem)").matches;
advicePanel.open = !isPhone;
matchupsPanel.open = !isPhone || editor.isOpen;

export function showCards(area) {
  if (!area.firstChild) area.append(h("div.columns", {}, browser.element, aside));
  editor.follow();
  showPool();
  matchups.follow();
  showAdvice();
  showRemarks(warnings, !isPhone);
}
