// Moving about the table with the arrow keys.

// Left and right go round what can be used now, and up and down round every card, to read it.
export function moveFocus(table, key) {
  const by = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -1, ArrowDown: 1 }[key];
  const usable = '[data-role="ready"], [data-role="aim"], .bar button';
  const all = [...table.element.querySelectorAll(key === "ArrowLeft" || key === "ArrowRight" ? usable : ".spot.piece:not(.leaving), .spot.site")];
  const at = all.indexOf(document.activeElement);
  all.at(at < 0 ? Math.min(0, by) : (at + by) % all.length)?.focus();
}

// Where the next press is most likely wanted.
export function focusFirst(table) {
  const wanted = [".verdict button", ".bar .hinted", ".bar .primary:not(.ending)", '[data-role="aim"]', '[data-role="ready"]', ".bar button"];
  wanted.map((selector) => table.element.querySelector(selector)).find(Boolean)?.focus({ preventScroll: true });
}
