// Where a damage number or a forecast goes: at its spot, and clear of the names and numbers there.

import { middleOf } from "./arrows.js";

const EDGE = 50, MARGIN = 4, LARGEST = 110, SHIELD = 28;
// How far down a card its picture is.
const PICTURE = 0.38;

// As variables for its style. `earlier` is how many the spot has already, and `room` is the table's width.
export function placeOfNote(spot, box, earlier, room) {
  const [x] = middleOf(box), card = `${Math.min(box.width, LARGEST)}px`;
  if (spot.matches(".player")) {
    // Beside the score, on the side of the table's middle.
    const isNear = Boolean(spot.closest(".near"));
    return { card, x: `${box.left}px`, y: `${box.top + (isNear ? 0 : box.height)}px`, hang: "0px", below: isNear ? -0.4 - earlier : 0.4 + earlier };
  }
  // In a site's heading, so that it is not taken for that of a card on the site.
  if (spot.matches(".site")) return { card: `${Math.min(box.width / 2, LARGEST)}px`, x: `${box.left + box.width - SHIELD}px`, y: `${box.top + box.height - SHIELD / 2}px`, hang: "-100%", below: earlier };
  // Its own width is unknown, so near an edge it is hung by that side.
  const hang = x < EDGE ? `${MARGIN - x}px` : x > room - EDGE ? `calc(-100% + ${room - x - MARGIN}px)` : "-50%";
  return { card, x: `${x}px`, y: `${box.top + box.height * PICTURE}px`, hang, below: earlier };
}
