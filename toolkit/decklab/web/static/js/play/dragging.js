// With a mouse, a card can also be dragged to its target.

const LEAST_DISTANCE = 12;

// `current` gives the person's moves, while there are any to make.
export function allowDragging(table, current) {
  let held = null, wasDragged = false;

  table.element.addEventListener("pointerdown", ({ target, pointerType, button, x, y }) => {
    const key = table.keyOf(target), isFree = pointerType === "mouse" && button === 0 && table.spot(key)?.dataset.role !== "aim";
    [held, wasDragged] = [isFree && current()?.canPick(key) ? { key, x, y } : null, false];
  });

  addEventListener("pointermove", ({ x, y }) => {
    if (!held || !current() || (!wasDragged && Math.hypot(x - held.x, y - held.y) < LEAST_DISTANCE)) return;
    if (current().picked !== held.key) current().pick(held.key);
    wasDragged = true;
    table.drag(held.key, x, y);
  });

  addEventListener("pointerup", ({ x, y }) => {
    const moves = held && wasDragged && current(), under = document.elementFromPoint(x, y), key = under && table.keyOf(under);
    held = null;
    if (!moves) return;
    if (table.spot(key)?.dataset.role === "aim") moves.press(key); else table.mark(moves.marks());
    setTimeout(() => { wasDragged = false; });
  });

  // The click that ends a drag would put the card down again.
  table.element.addEventListener("click", (event) => wasDragged && event.stopImmediatePropagation(), { capture: true });
}
