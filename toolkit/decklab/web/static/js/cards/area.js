// The Cards area: the pool, and beside it the editor, the matchups and the advice.

import { CardBrowser } from "../browser.js";
import { button, byKey, fill, h, plural } from "../dom.js";
import { isEdited } from "../faces.js";
import { Matchups } from "../matchups.js";
import { problemList } from "../notices.js";
import { pool } from "../server.js";
import { advicePanel, showAdvice } from "./advice.js";
import { Editor } from "./editor.js";

const matchups = new Matchups("matchups");
const warnings = h("div");
const editor = new Editor((closed) => {
  browser.show();
  if (isPhone) matchupsPanel.open = !closed;
  if (closed) (byKey(`card ${closed.id}`, browser.element) ?? byKey("Add a card")).focus();
});
const browser = new CardBrowser({
  pick: (card) => editor.open(card.id),
  label: (card) => `Edit ${card.label}`,
  isCurrent: (card) => editor.isOpenOn(card.id),
  only: { text: "Edited", test: isEdited },
}, button("Add a card", () => editor.open(null), { class: ["primary"] }));

const matchupsPanel = h("details.panel", {}, h("summary", {}, h("h2", {}, "Matchups")), matchups.element);
const aside = h("aside.stack", {}, editor.element, matchupsPanel, advicePanel, warnings);
// On a phone the panels stand above the cards, so they are folded until they are wanted.
const isPhone = matchMedia("(max-width: 50rem)").matches;
advicePanel.open = !isPhone;
matchupsPanel.open = !isPhone || editor.isOpen;

export function showCards(area) {
  if (!area.firstChild) area.append(h("div.columns", {}, browser.element, aside));
  editor.follow();
  browser.show();
  matchups.follow();
  showAdvice();
  fill(warnings, pool.warnings.length > 0 && h("details.panel", {},
    h("summary", {}, `${plural(pool.warnings.length, "remark")} on the files`), problemList(pool.warnings, "warning")));
}
