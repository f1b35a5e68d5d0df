// The person's choice of a move. A first press only picks a card up. A second, on a target or a button, moves.

import { button, h, percent, plural } from "../dom.js";

const MOST_FORECASTS = 40;

export class Moves {
  #game; #calls; #picked = null; #narrowed = null; #pointed = null; #hint = null;
  #switched = new Set();
  #outcomes = new Map();

  // `calls` can `play` a move, `foresee` some, and `show` what has changed here, with the focus on it if need be.
  constructor(game, calls) {
    [this.#game, this.#calls] = [game, calls];
    // Cards that a press switches, to be confirmed all at once.
    this.switchable = [...game.positioned ?? [], ...game.swappable ?? []];
    const isChoice = game.question === "target";
    // One that has no card on the table is picked from a tray, or by a button.
    const standIn = ({ face, kind }, index) => (face && isChoice ? [`offer ${index}`] : face || kind === "activate" ? [`button ${index}`] : []);
    this.all = game.moves.map((move, index) => ({ ...move, index, sources: move.sources.length ? move.sources : standIn(move, index) }));
    if (isChoice) this.#foresee(this.all.filter((move) => move.kind === "choose" && !move.face));
  }

  get ending() { return this.all.find((move) => move.kind === "done"); }

  get picked() { return this.#picked; }

  // The cards to choose among that lie nowhere on the table.
  get offered() { return this.all.filter(({ sources }) => sources[0]?.startsWith("offer")).map(({ face, sources: [key] }) => ({ key, face })); }

  // The card that asks and the one that is answered, which the table shows even if they lie in a pile.
  get beside() { return [this.#game.answered, this.#game.asker].filter((card) => card?.key); }

  play(move) { return this.#calls.play(move.index, [...this.#switched]); }

  hint({ move, chance, switched }) {
    this.#hint = { ...this.all[move], chance };
    this.#switched = new Set(switched);
    this.pick(null);
  }

  canPick(key) { return this.#from(key).length > 0; }

  pick(key) {
    [this.#picked, this.#narrowed] = [key, null];
    this.#foresee(this.#from(key));
    this.#calls.show(true);
  }

  // Gives whether the spot means anything now.
  press(key) {
    const aimed = this.#at(key);
    if (this.switchable.includes(key)) {
      if (!this.#switched.delete(key)) this.#switched.add(key);
      this.#hint = null;
      this.#calls.show();
    } else if (aimed.length === 1) this.play(aimed[0]);
    else if (aimed.length) {
      this.#narrowed = key;
      this.#calls.show(true);
    } else if (this.canPick(key)) this.pick(key === this.#picked ? null : key);
    else {
      if (this.#picked && key === null) this.pick(null);
      return false;
    }
    return true;
  }

  point(key) { this.#pointed = key; }

  #from(key) { return this.all.filter((move) => move.sources.includes(key)); }

  #at(key) { return key === this.#picked ? [] : this.#from(this.#picked).filter((move) => key && move.target === key); }

  async #foresee(moves) {
    const wanted = moves.map(({ index }) => index).filter((index) => !this.#outcomes.has(index)).slice(0, MOST_FORECASTS);
    if (!wanted.length) return;
    (await this.#calls.foresee(wanted))?.forEach((outcome, at) => this.#outcomes.set(wanted[at], outcome));
    this.#calls.foreseen(this);
  }

  // The move whose whole outcome is shown.
  get #considered() {
    const own = this.#from(this.#picked), aimed = this.#at(this.#pointed);
    return aimed[0] ?? this.#at(this.#narrowed)[0] ?? (new Set(own.map(({ target }) => target)).size === 1 && own.every(({ kind }) => kind === own[0].kind) ? own[0] : null);
  }

  // A target says what becomes of it, and of the card that goes for it.
  #forecast(move, key) {
    const { effects = [], sure = true } = this.#outcomes.get(move.index) ?? {};
    const own = effects.filter((effect) => effect.key === key), isFight = move.kind === "attack" || move.kind === "block";
    const others = isFight ? effects.filter(({ key: at }) => at !== key && (at === this.#picked || at?.startsWith("player"))) : [];
    const whose = ({ key: at, label }) => (at === this.#picked ? "yours " : at === "player 0" && !label.startsWith("you") ? "you " : "");
    return [
      ...own.map(({ label, loss }) => [key, label, loss ? "bad" : "plain"]),
      ...others.map((effect) => [key, whose(effect) + effect.label, own.length || !effect.loss ? "aside" : "bad"]),
      ...(sure || own.length ? [] : [[key, "?", "plain"]]),
    ];
  }

  #labels() {
    const considered = this.#considered, own = this.#from(this.#picked);
    if (!this.#picked) return this.all.filter(({ kind }) => kind === "choose").flatMap((move) => this.#forecast(move, move.sources[0]));
    const effects = this.#outcomes.get(considered?.index)?.effects ?? [];
    const others = own.filter((move) => this.#at(move.target).length === 1 && !(effects.length && move === considered) && !effects.some(({ key }) => key === move.target));
    return [...effects.map(({ key, label, loss }) => [key, label, loss ? "bad" : "plain"]), ...others.flatMap((move) => this.#forecast(move, move.target))];
  }

  // What each spot of the table is good for now.
  marks() {
    const { asker, answered, swappable, hindrances } = this.#game, roles = new Map(), descriptions = new Map();
    const labels = this.#labels(), arrows = [], hint = this.#hint, considered = this.#considered;
    for (const [card, role, label] of [[answered, "answered", "in answer to"], [asker, "asking", "asks"]]) {
      if (card?.key) roles.set(card.key, role);
      if (card?.key && !labels.some(([key]) => key === card.key)) labels.push([card.key, label, role]);
    }
    labels.push(...swappable.filter((key) => this.#switched.has(key)).map((key) => [key, "swap", "bad"]));
    for (const key of [...this.switchable, ...this.all.flatMap(({ sources }) => sources)]) roles.set(key, this.#picked ? "resting" : "ready");
    for (const move of this.#from(this.#picked).filter(({ target }) => target)) {
      roles.set(move.target, "aim");
      descriptions.set(move.target, move.text);
    }
    if (this.#picked) roles.set(this.#picked, "picked");
    if (considered?.target && !considered.target.startsWith("area")) arrows.push([this.#picked, considered.target, "aim"]);
    if (considered?.kind === "choose" && asker?.key) arrows.push([asker.key, this.#picked, "aim"]);
    if (hint?.sources.length && !this.#picked) {
      labels.push([hint.sources[0], "hint", "hint"]);
      arrows.push([hint.sources[0], hint.target, "hint"]);
    }
    return { roles, descriptions, labels, arrows, hindrances, switched: this.#switched };
  }

  outcomeText() {
    const considered = this.#considered, { effects, sure } = this.#outcomes.get(considered?.index) ?? {};
    if (!effects) return "";
    const isOpen = considered.kind === "attack" && this.#game.has_blockers;
    const told = effects.map(({ text }) => `${text}.`).join(" ");
    const quoted = this.#picked.startsWith("button") && `${considered.text}.`;
    return [quoted, isOpen && told && "If nobody blocks:", told, !sure && "Chance or a hidden card has a part in this."].filter(Boolean).join(" ");
  }

  button(move, { isWhole = false, ...settings } = {}) {
    const isAmbiguous = this.all.some((other) => other !== move && other.brief === move.brief);
    const swapped = this.#game.swappable.length && this.#switched.size;
    return h("button.move", { type: "button", key: `move ${move.index}`, title: move.text, onclick: () => this.play(move), ...settings },
      h("span", {}, swapped ? `Swap ${plural(swapped, "card")}` : isWhole || isAmbiguous ? move.text : move.brief));
  }

  // The words and the buttons between the two sides.
  bar() {
    if (this.#picked) {
      const own = this.#from(this.#picked), targets = new Set(own.map(({ target }) => target).filter(Boolean));
      const listed = this.#narrowed ? this.#at(this.#narrowed) : own.filter(({ target }) => !target || targets.size === 1 || target === this.#picked);
      const prompt = listed.length === own.length || this.#narrowed ? "" : `Choose a marked target${listed.length ? ", or:" : "."}`;
      return { prompt, buttons: [listed.map((move) => this.button(move, { class: ["primary"] })), button("Cancel", () => this.pick(null), { class: ["cancel"] })] };
    }
    const ending = this.switchable.length ? null : this.ending, hint = this.#hint, isTurn = this.#game.question === "action";
    const loose = this.all.filter((move) => !move.sources.length && move !== ending && move.index !== hint?.index);
    // These have a button as well, or the only one would be to decline.
    const opened = this.all.filter(({ sources: [key] }) => key && (key.startsWith("button") || this.#game.question === "spring"));
    const isDone = isTurn && this.all.length === 1;
    const advice = this.#game.positioned.length ? " Press a card to turn it." : this.switchable.length ? "" : isDone ? " There is nothing more that you can do." : "";
    return {
      prompt: this.#game.prompt + advice,
      note: hint && h("p.hint", { role: "status" }, "With the hinted move, your chance of winning is about ", h("b", {}, percent(hint.chance)), "."),
      buttons: [
        hint && this.button(hint, { key: "hinted", class: ["hinted"] }),
        loose.map((move) => this.button(move, { class: [!ending && "primary"] })),
        opened.map((move) => this.button(move, { class: ["opens"], onclick: () => this.pick(move.sources[0]) })),
        ending && ending.index !== hint?.index && this.button(ending, { class: ["ending", (isDone || (!isTurn && !opened.length)) && "primary"], "aria-keyshortcuts": "e" }),
      ],
    };
  }
}
