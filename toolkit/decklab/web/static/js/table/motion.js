// Cards that travel and strike. With reduced motion they are simply where they end up.

import { middleOf } from "./arrows.js";

export const TRAVEL = 380;
const EASING = "cubic-bezier(.2, .8, .2, 1)", STRIKE = 420;

export const mayMove = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function toward(from, to) {
  const [[x1, y1], [x2, y2]] = [middleOf(from), middleOf(to)];
  return { translate: `${x2 - x1}px ${y2 - y1}px`, scale: Math.min(to.width / from.width, to.height / from.height) };
}

// To its `place`, from where it was, or else out of nothing.
export function arrive(element, place, origin) {
  if (origin && ["left", "top", "width"].every((side) => Math.abs(origin[side] - place[side]) < 2)) return;
  const start = origin ? toward(place, origin) : { scale: 0.3, opacity: 0 };
  element.animate([{ ...start, zIndex: 3 }, { translate: "0 0", scale: 1, zIndex: 3 }], { duration: TRAVEL, easing: EASING });
}

// A card that is no longer drawn goes to its pile in the `layer`, or else fades.
export function depart(element, place, goal, layer) {
  element.removeAttribute("data-spot");
  element.removeAttribute("data-key");
  element.removeAttribute("data-role");
  element.inert = true;
  element.classList.remove("attacker", "target");
  element.classList.add("leaving");
  for (const side of ["left", "top", "width", "height"]) element.style[side] = `${place[side]}px`;
  layer.append(element);
  const end = goal ? { ...toward(place, goal), opacity: 0.4 } : { scale: 1.15, opacity: 0 };
  element.animate([{}, end], { duration: TRAVEL * 1.2, easing: EASING }).onfinish = () => element.remove();
}

export function strike(attacker, from, target, to) {
  const [[x1, y1], [x2, y2]] = [middleOf(from), middleOf(to)];
  const lunge = { translate: `${(x2 - x1) * 0.7}px ${(y2 - y1) * 0.7}px`, scale: 1.1, zIndex: 4, offset: 0.45 };
  attacker.animate([{ zIndex: 4, easing: "ease-in" }, lunge, { zIndex: 4 }], { duration: STRIKE });
  target.animate({ rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] }, { duration: 260, delay: STRIKE * 0.45 });
}
