// Damage numbers and forecasts. A spot's are laid over it, where they hide no name or number of its own.

import { h } from "../dom.js";

const LONGEST_NUMBER = 5;

// Each of the `notes` has its kind, its spot's key, its text and its tone.
export function notesOn(spot, { left, top, width, height }, notes) {
  const sort = spot.matches(".player") ? (spot.closest(".near") ? "above" : "below") : spot.matches(".site") ? "in-heading" : "on-picture";
  const vars = { x: `${left}px`, y: `${top}px`, wide: `${width}px`, high: `${height}px` };
  return h("div.notes", { class: [sort], vars }, notes.map(([kind, key, text, tone]) =>
    h(`span.${kind}`, { class: [`is-${tone}`, text.length > LONGEST_NUMBER && "long"], "data-on": key }, text)));
}
