// After a game: stepping through it, with the chance of winning and the moves that cost most.

import { button, fill, h, percent, svg } from "../dom.js";
import { Job } from "../jobs.js";
import { request } from "../server.js";
import { turnName } from "../table/log.js";

const MOST_COSTLY = 5;
const WIDTH = 300, HEIGHT = 80, MARGIN = 5;

export function stepper(frame, last, go) {
  const step = (text, label, to) => button(text, () => go(to), { "aria-label": label, title: label, key: label, "data-repeats": true });
  return h("div.stepper", {},
    step("«", "First step", 0), step("‹", "Step back", frame - 1),
    h("span", {}, `Step ${frame} of ${last}`),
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

// Its status is all that is drawn anew while it works, so that no press is lost.
export class Review {
  #status = h("div");
  #findings = h("div.stack");
  #job = new Job("review", () => this.#showJob());
  element = h("section.panel.stack.review", {}, h("h2", {}, "Review"), this.#status, this.#findings);
  #go; #game; #state; #frame; #chosen = null;

  // `go` is given a frame to show.
  constructor(go) { this.#go = go; }

  start(game, state) {
    [this.#game, this.#state, this.#chosen] = [game, state, null];
    this.#job.start({}, request("POST", "game/review", {}, { game: state }));
  }

  forget() { this.#job.forget(); }

  // The costly move that was made at a frame, if any.
  at(frame) {
    const costly = (this.#job.now.result?.moves ?? []).filter((move) => move.cost && move.frame === frame);
    return costly.find((move) => move === this.#chosen) ?? costly[0];
  }

  show(frame) {
    this.#frame = frame;
    const moves = this.#job.now.result?.moves;
    if (!moves) return fill(this.#findings);
    const costly = moves.filter((move) => move.cost).sort((a, b) => b.cost - a.cost).slice(0, MOST_COSTLY);
    return fill(this.#findings,
      moves.length > 1 && chart(moves, frame, this.#game.frames.length - 1),
      costly.length
        ? [h("h3", {}, "The moves that cost most"), h("ul.plain.stack", {}, costly.map((move, rank) => this.#item(move, rank)))]
        : h("p.small", {}, "No move of yours was surely worse than the hint."));
  }

  #item(move, rank) {
    const onclick = () => {
      this.#chosen = move;
      this.#go(move.frame);
    };
    return h("li", {}, h("button.costly", { type: "button", key: `costly ${rank}`, "aria-current": move === this.at(this.#frame), onclick },
      h("b", {}, `${turnName(this.#game.frames[move.frame + 1].turn)}: from ${percent(move.chance + move.cost)} to ${percent(move.chance)}`),
      h("span", {}, `You chose: ${move.taken.text}`), h("span", {}, `Better: ${move.better.text}`)));
  }

  #showJob() {
    const again = button("Review again", () => this.start(this.#game, this.#state));
    fill(this.#status, this.#job.status(), !this.#job.running && h("div.row.small", {}, again));
    this.show(this.#frame);
  }
}

// The move that was made and the better one, on the table.
export function marksOf({ taken, better }) {
  const both = [[taken, "yours", "bad"], [better, "better", "hint"]].filter(([move]) => move.source);
  const isSameCard = taken.source === better.source;
  return {
    roles: new Map(both.map(([{ source }, role]) => [source, role])),
    labels: both.map(([{ source, target }, role, tone]) => [(isSameCard && target) || source, role === "yours" ? "your move" : role, tone]),
    arrows: both.map(([{ source, target }, role]) => [source, target, role === "yours" ? "attack" : "hint"]),
  };
}
