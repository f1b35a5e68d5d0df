// Makes the cards in play as large as their zones allow.

const WIDTHS = [132, 118, 106, 96, 86, 77, 69, 62, 56, 50, 45, 40, 36];

const isWithin = (zones) => zones.scrollHeight <= zones.clientHeight + 1 && zones.scrollWidth <= zones.clientWidth + 1;

// Gives some halves of the table one width of card, and says whether everything then fits.
export function fit(halves) {
  const all = halves.flatMap((half) => [...half.querySelectorAll(".zones")]);
  const fits = (at) => {
    halves.forEach((half) => half.style.setProperty("--full", `${WIDTHS[at]}px`));
    return all.every(isWithin);
  };
  let [low, high] = [0, WIDTHS.length - 1];
  while (low < high) {
    const at = (low + high) >> 1;
    if (fits(at)) high = at; else low = at + 1;
  }
  return fits(low);
}
