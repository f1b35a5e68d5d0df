// The story of a game so far.

import { h } from "../dom.js";

// Hands are settled before the first turn.
export const turnName = (turn) => (turn ? `Turn ${turn}` : "Opening");

export class Log {
  element = h("ol.log", { tabindex: 0, "aria-label": "Log" });
  #told = [];

  // The latest stays in sight when the log's room changes.
  constructor() { new ResizeObserver(() => this.#showLatest()).observe(this.element); }

  #showLatest() { this.element.scrollTop = this.element.scrollHeight; }

  // Only what is new is added, since a long game has hundreds of lines.
  show({ frames, colours }, last) {
    const lines = frames.slice(0, last + 1).flatMap(({ turn, actor, story }, at) => [
      ...(turn === frames[at - 1]?.turn ? [] : [[turn]]), ...(story.length ? [[turn, colours[actor], story]] : [])]);
    const told = lines.map(String), kept = this.#told.findIndex((line, at) => line !== told[at]);
    if (kept < 0 && told.length === this.#told.length) return;
    while (kept >= 0 && this.element.children.length > kept) this.element.lastChild.remove();
    this.element.append(...lines.slice(this.element.children.length).map(([turn, colour, story]) => (story
      ? h("li", { vars: { colour } }, story[0], story.slice(1).map((text) => h("span", {}, text)))
      : h("li.turn-mark", {}, turnName(turn)))));
    this.#told = told;
    this.#showLatest();
  }
}
