// After a game: stepping through it, with the chance of winning and the moves that cost most.

import { button, h, percent, svg } from "../dom.js";

const MOST_COSTLY = 5;
const WIDTH = 300, HEIGHT = 80, MARGIN = 5;

export function stepper(frame, last, go) {
  const step = (text, label, to) => button(text, () => go(to), { "aria-label": label, title: label, key: label, "data-repeats": true });
  return h("div.row.stepper", {},
    step("«", "First step", 0), step("‹", "Step back", frame - 1),
    h("span.small", {}, `Step ${frame} of ${last}`),
    step("›", "Step on", frame + 1), step("»", "Last step", last));
}

function chart(moves, frame, last) {
  const x = (at) => MARGIN + (at / Math.max(1, last)) * (WIDTH - 2 * MARGIN);
  const y = (chance) => MARGIN + (1 - chance) * (HEIGHT - 2 * MARGIN);
  return h("figure.chances", {},
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Your chance of winning through the game" },
      svg("line.even", { x1: 0, x2: WIDTH, y1: y(0.5), y2: y(0.5) }),
      svg("line.now", { x1: x(frame), x2: x(frame), y1: 0, y2: HEIGHT }),
      svg("polyline", { points: moves.map((move) => `${x(move.frame)},${y(move.chance)}`).join(" ") }),
      moves.filter((move) => move.cost).map((move) => svg("circle", { cx: x(move.frame), cy: y(move.chance), r: 3.5 }))),
    h("figcaption.quiet.small", {}, "Your chance of winning after each of your moves, from 0 to 100%. Dots are costly moves."));
}

export function reviewShown(game, { moves }, frame, go) {
  const costly = moves.filter((move) => move.cost).sort((a, b) => b.cost - a.cost).slice(0, MOST_COSTLY);
  const item = (move) => h("li", {}, h("button.costly", { type: "button", key: `costly ${move.frame}`, "aria-current": move.frame === frame, onclick: () => go(move.frame) },
    h("b", {}, `Turn ${game.frames[move.frame + 1].turn}: from ${percent(move.chance + move.cost)} to ${percent(move.chance)}`),
    h("span", {}, `You chose: ${move.text}`), h("span", {}, `Better: ${move.better}`)));
  return [
    moves.length > 1 && chart(moves, frame, game.frames.length - 1),
    costly.length ? [h("h3", {}, "The moves that cost most"), h("ul.plain.stack", {}, costly.map(item))] : h("p.small", {}, "No move of yours was surely worse than the hint."),
  ];
}
