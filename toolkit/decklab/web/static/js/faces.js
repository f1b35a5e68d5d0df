// A card of the pool, drawn as a card.

import { h, title } from "./dom.js";
import { pool } from "./server.js";

const TINTS = ["#b3402e", "#b8860b", "#2f6fb5", "#7b4bb0", "#5d6b7a", "#2e8b6b", "#9a6b4f", "#b5487f"];

export const columnsOf = (kind) =>
  pool.schema.columns.filter((column) => column.kind === kind).map((column) => column.name);
const ownColumns = (kind) => columnsOf(kind).filter((name) => !pool.schema.for_any.includes(name));

// A colour is itself. Any other suit, such as a type, is given one.
export function tint(suit) {
  if (/^[a-z]+$/i.test(suit) && CSS.supports("color", suit)) return suit;
  const place = Object.keys(pool.schema.types).indexOf(suit);
  const sum = [...suit].reduce((total, letter) => total + letter.codePointAt(0), 0);
  return TINTS[(place < 0 ? sum : place) % TINTS.length];
}

export const tintOf = ({ cells }) => tint(cells[ownColumns("label")[0]] || cells.type);

const kindOf = ({ cells }) =>
  [cells.type, ...[...columnsOf("label"), ...columnsOf("tags")].map((name) => cells[name])].filter(Boolean).join(" · ");

export const isEdited = (card) => !card.saved || card.can_revert || Object.keys(card.saved).length > 0;

export const shownCell = (card, column) => (card.saved && column in card.saved
  ? [h("del", {}, card.saved[column]), " ", h("ins", {}, card.cells[column] || "none")]
  : card.cells[column]);

// Spans only, so that it can stand in a button. `plain` leaves out the marks of an edit.
export function face(card, { plain = false, badge = null } = {}) {
  const stats = ownColumns("stat").filter((name) => card.cells[name] !== "");
  const isReworded = !plain && columnsOf("text").some((name) => card.saved && name in card.saved);
  const mark = badge ?? (!plain && isEdited(card) && (card.saved ? "edited" : "new"));
  return h("span.face", { vars: { tint: tintOf(card), letters: card.text.length } },
    h("span.name", {}, card.label),
    h("span.kind", {}, kindOf(card)),
    card.text
      ? h("span.words", { class: [isReworded && "reworded"] }, card.text)
      : h("span.emblem", { "aria-hidden": true }, [...card.cells.name][0]),
    stats.length > 0 && h("span.stats", {}, stats.map((name) =>
      h("span.stat", {}, h("b", {}, plain ? card.cells[name] : shownCell(card, name)), h("span", {}, title(name))))),
    mark && h("span.badge", {}, mark));
}
