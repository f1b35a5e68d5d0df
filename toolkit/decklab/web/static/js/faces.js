// A card of the pool, drawn as a card.

import { h } from "./dom.js";
import { pool } from "./server.js";
import { cardFace, tint } from "./table/face.js";

export const columnsOf = (kind) =>
  pool.schema.columns.filter((column) => column.kind === kind).map((column) => column.name);
const ownColumns = (kind) => columnsOf(kind).filter((name) => !pool.schema.for_any.includes(name));

const types = () => Object.keys(pool.schema.types);
const suitOf = ({ cells }) => cells[ownColumns("label")[0]] || cells.type;
export const tintOf = (card) => tint(suitOf(card), types());

const kindOf = ({ cells }) =>
  [cells.type, ...[...columnsOf("label"), ...columnsOf("tags")].map((name) => cells[name])].filter(Boolean).join(" · ");

export const isEdited = (card) => !card.saved || card.can_revert || Object.keys(card.saved).length > 0;

export const shownCell = (card, column) => (card.saved && column in card.saved
  ? [h("del", {}, card.saved[column]), " ", h("ins", {}, card.cells[column] || "none")]
  : card.cells[column]);

// `plain` leaves out the marks of an edit.
export function face(card, { plain = false, badge = null } = {}) {
  const stats = ownColumns("stat").filter((name) => card.cells[name] !== "")
    .map((name) => ({ name, role: pool.stat_roles[name], shown: plain ? card.cells[name] : shownCell(card, name) }));
  return cardFace({
    name: card.label, kind: kindOf(card), text: card.text, prose: !plain && card.prose, stats, suit: suitOf(card),
    isReworded: !plain && columnsOf("text").some((name) => card.saved && name in card.saved),
    badge: badge ?? (!plain && isEdited(card) && (card.saved ? "edited" : "new")),
  }, types());
}
