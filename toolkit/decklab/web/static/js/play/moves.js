// The legal moves: on the board, where a card is picked and then its target, and as buttons.

import { button, h, percent, plural } from "../dom.js";
import { keyOf, piece } from "./board.js";

export class Moves {
  #game; #play; #show; #picked = null; #hint = null; #listed = false;

  // `play` is given a move's index, and `show` is called when there is something new to draw.
  constructor(game, play, show) {
    [this.#game, this.#play, this.#show] = [game, play, show];
    this.all = game.moves.map((move, index) => ({ ...move, index, keys: move.sources.map(keyOf) }));
  }

  get ending() { return this.all.find((move) => move.ends_turn); }

  hint(answer) {
    this.#hint = { ...this.all[answer.move], chance: answer.chance };
    this.pick(null);
  }

  pick(key) {
    const own = this.#from(key);
    if (own.length === 1 && !own[0].target) return this.#play(own[0].index);
    this.#picked = key === this.#picked ? null : key;
    return this.#show(this.#picked !== null);
  }

  #from(key) { return this.all.filter((move) => move.keys.includes(key)); }

  // What each spot of the board is good for now.
  uses() {
    const uses = new Map(), hinted = this.#hint ? [...this.#hint.keys, this.#hint.target && keyOf(this.#hint.target)] : [];
    for (const key of this.all.flatMap((move) => move.keys)) {
      const own = this.#from(key), label = own.length === 1 ? own[0].text : plural(own.length, "move");
      const role = key === this.#picked ? "picked" : this.#picked ? "resting" : "ready";
      uses.set(key, { role: [role], label, pick: () => this.pick(key) });
    }
    // Moves that share a target, as in two positions, are told apart only by their buttons.
    const aimed = this.#from(this.#picked).filter(({ target }) => target);
    for (const move of aimed.filter((one) => aimed.every((other) => other === one || keyOf(other.target) !== keyOf(one.target)))) {
      uses.set(keyOf(move.target), { role: ["aim"], label: move.text, pick: () => this.#play(move.index) });
    }
    for (const key of hinted.filter(Boolean)) uses.set(key, { ...uses.get(key), role: [...(uses.get(key)?.role ?? []), "hinted"] });
    return uses;
  }

  #button(move, settings = {}) {
    const content = move.face ? piece(move.face) : move.text;
    return h("button.move", { type: "button", key: `move ${move.index}`, title: move.face && move.text, onclick: () => this.#play(move.index), ...settings }, content);
  }

  panel() {
    if (this.#picked) {
      return [
        h("p.prompt", {}, "Choose a marked target, or a move here."),
        h("div.moves", {}, this.#from(this.#picked).map((move) => this.#button(move))),
        h("div.row", {}, button("Pick another card", () => this.pick(null))),
      ];
    }
    const { ending } = this, others = this.all.filter((move) => move !== ending), hint = this.#hint;
    const ontoggle = ({ target }) => { this.#listed = target.open; };
    return [
      h("p.prompt", {}, this.#game.prompt),
      hint && h("div.hint", { role: "status" },
        h("p.small", {}, "With this move, your chance of winning is about ", h("b", {}, percent(hint.chance)), "."), this.#button({ ...hint, face: null }, { key: "hinted" })),
      ending ? [
        h("p.quiet.small.advice-line", {}, others.length ? `Pick a glowing card, or ${ending.text.replace("End", "end")}.` : "There is nothing more that you can do."),
        others.length > 0 && h("details", { open: this.#listed, ontoggle },
          h("summary", { key: "list" }, `List ${plural(others.length, "move")}`), h("div.moves", {}, others.map((move) => this.#button(move)))),
        this.#button(ending, { class: ["primary", "ending"], "aria-keyshortcuts": "e" }),
      ] : h("div.moves", { class: [others.some((move) => move.face) && "cards"] }, others.map((move) => this.#button(move))),
    ];
  }
}
