// What opens over the table: the rules, a pile's cards, and any other list.

import { button, h } from "../dom.js";
import { cardFace } from "./face.js";

export function openSheet(heading, ...children) {
  const sheet = h("dialog.table-sheet", { "aria-label": heading, onclose: () => sheet.remove(), onclick: ({ target }) => target === sheet && sheet.close() },
    h("div.sheet-top", {}, h("h2", {}, heading), button("Close", () => sheet.close())),
    h("div.sheet-body", { tabindex: 0 }, children));
  document.body.append(sheet);
  sheet.showModal();
  return sheet;
}

export const isSheetOpen = () => Boolean(document.querySelector(".table-sheet[open]"));

export const openRules = ({ rules }) => openSheet("The rules",
  h("div.rules-page", {}, rules.map(({ heading, lines }) => h("section", {}, h("h3", {}, heading), lines.map((line) => h("p", {}, line))))));

// The top card comes first.
export const openPile = (game, { title, faces, count }) => openSheet(`${title}: ${count}`,
  h("div.spread-out", {}, faces.toReversed().map((number) => h("div", {}, cardFace(game.faces[number], game.types)))),
  count > faces.length && h("p", {}, `${count - faces.length} more cannot be seen.`));
