// Steps through a recorded game, on the studio's table.

import { button, fill, h, svg, title } from "../../web/static/js/dom.js";
import { Log } from "../../web/static/js/table/log.js";
import { isSheetOpen, openRules } from "../../web/static/js/table/sheets.js";
import { Table } from "../../web/static/js/table/table.js";
import { Telling } from "../../web/static/js/table/telling.js";

const LINE_DASHES = ["", "7 3", "2 3", "9 3 2 3"];
const GRAPH = { height: 110, left: 32, right: 8, top: 8, bottom: 10 };

export class Viewer {
  constructor(root, game) {
    this.game = game;
    this.last = game.frames.length - 1;
    this.table = new Table();
    this.telling = new Telling(this.table);
    this.log = new Log();
    this.slider = h("input", { type: "range", max: this.last, "aria-label": "Decision", oninput: () => this.show(this.slider.valueAsNumber) });
    this.counter = h("span.counter.quiet");
    this.said = h("ol.said", { "aria-live": "polite", tabindex: 0 });
    this.runner = button("Play", () => this.run(), { class: ["runner"] });
    this.graph = svg("svg", { role: "img", "aria-label": `The players' ${game.score} through the game`, onclick: (event) => this.show(Math.round(this.frameAt(event.offsetX))) });
    fill(this.table.bar, this.said);
    fill(root,
      h("div.viewer-title", {}, h("h2", {}, game.title), h("span.quiet.small", {}, `${game.about}. ${game.verdict}`)),
      this.table.element,
      h("div.controls", {}, this.buttons(), this.runner, button("Rules", () => openRules(game)), this.slider, this.counter),
      h("aside", {},
        game.parting !== null && button("Go to where the games part", () => this.show(game.parting)),
        game.score && h("div.panel.graph", {}, this.legend(), this.graph),
        h("div.panel.log-panel", {}, this.log.element),
        h("p.quiet.small.keys", {}, "Keys: ← → or Space a decision, ↑ ↓ a turn, Home, End.")));
    this.show(game.start);
  }

  moves() {
    const { frames } = this.game;
    const turn = frames[this.at].turn;
    const nextTurn = frames.findIndex((frame) => frame.turn > turn);
    const earlier = frames[Math.max(0, this.at - 1)].turn;
    return {
      Home: 0,
      ArrowUp: frames.findIndex((frame) => frame.turn === earlier),
      ArrowLeft: this.at - 1,
      ArrowRight: this.at + 1,
      ArrowDown: nextTurn < 0 ? this.last : nextTurn,
      End: this.last,
    };
  }

  press(event) {
    const isFreeSpace = event.key === " " && !event.target.closest("button");
    const target = this.moves()[isFreeSpace ? "ArrowRight" : event.key];
    if (target === undefined || isSheetOpen() || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.show(target);
  }

  buttons() {
    const keys = [["«", "ArrowUp", "Previous turn"], ["‹", "ArrowLeft", "Back"], ["›", "ArrowRight", "Forward"], ["»", "ArrowDown", "Next turn"]];
    return keys.map(([sign, key, name]) => button(sign, () => this.show(this.moves()[key]), { class: ["step"], title: name, "aria-label": name }));
  }

  // Plays on by itself, or stops doing so.
  run() {
    if (this.telling.isRunning) return this.show(this.at);
    if (this.at === this.last) this.show(0);
    fill(this.runner, "Pause");
    return this.telling.start(this.game, this.at + 1, { say: (at) => this.say(at), draw: (at) => this.draw(at), end: () => this.stop() });
  }

  stop() {
    this.telling.stop();
    fill(this.runner, "Play");
  }

  show(index) {
    const at = Math.max(0, Math.min(this.last, index));
    this.stop();
    this.say(at);
    this.draw(at);
  }

  say(at) {
    const { frames, parting, reason, colours } = this.game;
    fill(this.said, frames[at].story.map((sentence) => h("li", {}, sentence)),
      at === this.last && h("li", {}, reason), at === parting && h("li.parting", {}, "The two games part here."));
    this.said.style.setProperty("--colour", colours[frames[at].actor]);
    this.said.scrollTop = 0;
  }

  draw(at) {
    const { game, last } = this, frame = game.frames[at], moves = Math.abs(at - this.at) === 1;
    // A card that has gone straight to a pile would otherwise never be seen.
    const beside = frame.shown?.key ? [{ key: frame.shown.key, face: game.faces[frame.shown.face] }] : [];
    this.at = this.slider.value = at;
    this.counter.textContent = `Turn ${frame.turn} of ${game.frames[last].turn} · ${at}/${last}`;
    this.table.draw(game, frame, { news: true, moves, beside, who: game.names.map((_, place) => at === last && place === game.winner && "wins") });
    this.log.show(game, at);
    this.drawGraph();
  }

  legend() {
    const { names, colours, score } = this.game;
    return h("div.small", {}, h("b", {}, `${title(score)} `),
      names.map((name, place) => h("span", { vars: { colour: colours[place] } }, ` ${["──", "╌╌", "┈┈", "─·"][place]} ${name} `)));
  }

  span() { return this.graph.clientWidth - GRAPH.left - GRAPH.right; }

  frameAt(x) { return ((x - GRAPH.left) / this.span()) * this.last; }

  drawGraph() {
    const lives = this.game.names.map((_, place) => this.game.frames.map((frame) => Math.max(0, frame.sides[place].life)));
    const most = lives.flat().reduce((a, b) => Math.max(a, b), 1);
    const span = this.span();
    const x = (index) => GRAPH.left + (span * index) / Math.max(1, this.last);
    const y = (life) => GRAPH.top + (GRAPH.height - GRAPH.top - GRAPH.bottom) * (1 - life / most);
    const scale = [0, most].flatMap((life) => [
      svg("line", { x1: x(0), x2: x(this.last), y1: y(life), y2: y(life), stroke: "var(--line)" }),
      svg("text", { x: GRAPH.left - 6, y: y(life) + 4, "text-anchor": "end" }, life),
    ]);
    const lines = lives.map((life, place) => svg("path", {
      d: `M${x(0)} ${y(life[0])}` + life.map((value, index) => `H${x(index)}V${y(value)}`).join(""),
      fill: "none", stroke: this.game.colours[place], "stroke-width": 2, "stroke-dasharray": LINE_DASHES[place],
    }));
    const now = svg("line", { x1: x(this.at), x2: x(this.at), y1: 0, y2: GRAPH.height, stroke: "var(--ink)" });
    const partings = [this.game.parting].filter((at) => at !== null).map((at) =>
      svg("line", { x1: x(at), x2: x(at), y1: 0, y2: GRAPH.height, stroke: "#c98a00", "stroke-width": 3 }, svg("title", {}, "The games part")));
    this.graph.replaceChildren(...scale, ...partings, ...lines, now);
  }
}
