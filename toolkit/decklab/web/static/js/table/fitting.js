// Makes the cards in play as large as their zones allow.

const WIDTHS = [132, 118, 106, 96, 86, 77, 69, 62, 56, 50, 45, 40, 36, 32, 28, 24, 20];
// Below the one, a fuller side may take height from the other. Below the other, cards and zones say less.
const ROOMY = 50, SMALL = 36;
// The far half's height, in those of the near one.
const LEANS = [1.4, 0.7, 2, 0.5, 3, 0.33];

const isWithin = (zones) => zones.scrollHeight <= zones.clientHeight + 1 && zones.scrollWidth <= zones.clientWidth + 1;

// Gives some halves of the table one width of card, and says which. It is 0 if even the least is too large.
function fitCards(halves) {
  const all = halves.flatMap((half) => [...half.querySelectorAll(".zones")]);
  const fits = (at) => {
    for (const half of halves) {
      half.style.setProperty("--full", `${WIDTHS[at]}px`);
      half.classList.toggle("packed", WIDTHS[at] < SMALL);
    }
    return all.every(isWithin);
  };
  let [low, high] = [0, WIDTHS.length - 1];
  while (low < high) {
    const at = (low + high) >> 1;
    if (fits(at)) high = at; else low = at + 1;
  }
  return fits(low) ? WIDTHS[low] : 0;
}

// Says whether everything then fits.
export function fit(far, near) {
  // Two sides share one size, so that their lanes face each other.
  const groups = far.children.length > 1 ? [[far], [near]] : [[far, near]];
  const widthAt = (lean) => {
    far.style.setProperty("--lean", lean);
    return Math.min(...groups.map(fitCards));
  };
  let best = { lean: 1, width: widthAt(1) };
  if (best.width >= ROOMY) return true;
  for (const lean of LEANS) {
    const width = widthAt(lean);
    if (width > best.width) best = { lean, width };
    if (width >= ROOMY) break;
  }
  return widthAt(best.lean) > 0;
}
