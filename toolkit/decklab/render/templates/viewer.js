// Draws a recorded game. Users' text only ever reaches the page as text nodes.

const SVG = "http://www.w3.org/2000/svg";
const LINE_DASHES = ["", "7 3", "2 3", "9 3 2 3"];
const GRAPH = { height: 130, left: 38, right: 8, top: 8, bottom: 10 };

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

class Viewer {
  constructor(root, game) {
    this.game = game;
    this.last = game.frames.length - 1;
    this.slider = Object.assign(element("input", ""), { type: "range", max: this.last, ariaLabel: "Decision" });
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    this.counter = element("span", "counter quiet small");
    this.said = Object.assign(element("ol", "said"), { ariaLive: "polite" });
    this.sides = element("div", "stack");
    this.graph = shape("svg", { role: "img", "aria-label": `The players' ${game.score} through the game` });
    this.graph.addEventListener("click", (event) => this.show(Math.round(this.frameAt(event.offsetX))));
    game.colours.forEach((colour, place) => root.style.setProperty(`--p${place}`, colour));
    root.replaceChildren(
      element("div", "", element("h2", "", game.title), element("span", "quiet small", `${game.about}. ${game.verdict} `,
        element("span", "keys", "Keys: ← → or Space a decision, ↑ ↓ a turn, Home, End. ")), ...this.partingButton()),
      element("div", "panel controls", element("div", "buttons", ...this.buttons(), this.slider, this.counter), this.said),
      this.sides,
      game.score && element("div", "panel", this.legend(), this.graph),
    );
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
    if (target === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.show(target);
  }

  buttons() {
    const keys = [["«", "ArrowUp", "Previous turn"], ["‹", "ArrowLeft", "Back"], ["›", "ArrowRight", "Forward"], ["»", "ArrowDown", "Next turn"]];
    return keys.map(([sign, key, title]) =>
      Object.assign(element("button", "", sign), { title, ariaLabel: title, onclick: () => this.show(this.moves()[key]) }));
  }

  partingButton() {
    const { parting } = this.game;
    return parting === null ? [] : [Object.assign(element("button", "to-parting", "Go to where the games part"), { onclick: () => this.show(parting) })];
  }

  show(index) {
    this.at = this.slider.value = Math.max(0, Math.min(this.last, index));
    const frame = this.game.frames[this.at];
    this.counter.textContent = `Turn ${frame.turn} of ${this.game.frames[this.last].turn} · ${this.at}/${this.last}`;
    this.said.replaceChildren(...frame.story.map((sentence) => element("li", "", sentence)));
    if (this.at === this.game.parting) this.said.append(element("li", "parting", "The two games part here."));
    this.said.style.setProperty("--colour", `var(--p${frame.actor})`);
    this.said.scrollTop = 0;
    this.sides.replaceChildren(...frame.sides.map((side, place) => this.side(side, place, frame.actor)));
    frame.marks?.forEach((mark) => this.mark(mark));
    this.drawGraph();
  }

  mark({ place, area, face, role, falls }) {
    const side = this.sides.children[place];
    const box = area === null ? side.querySelector(".life") : side.querySelectorAll(".area")[area];
    const marked = face === null ? box : box.querySelectorAll(".face")[face];
    marked.classList.add(role);
    marked.dataset.role = falls ? `${role}: falls` : role;
  }

  side(side, place, actor) {
    const heading = element("h3", "", element("span", "", this.game.names[place]),
      element("span", "life", this.game.score ? `${side.life} ${this.game.score}` : ""),
      element("span", "quiet small", [side.gauges, `${side.deck} in deck`].filter(Boolean).join(" · ")));
    if (side.out) heading.append(element("span", "tag error", "out"));
    const areas = element("div", "areas", ...side.areas.map((area) => this.area(this.game.areas[area])));
    const panel = element("section", `panel side${place === actor ? " acting" : ""}${side.out ? " out" : ""}`, heading, areas);
    panel.style.setProperty("--colour", `var(--p${place})`);
    return panel;
  }

  area({ title, note, faces }) {
    const cards = faces.map((index) => {
      const { name, numbers, text, tags } = this.game.faces[index];
      return element("div", ["face", ...tags].join(" "), element("b", "", name), element("span", "", numbers), element("small", "", text));
    });
    return element("div", "area", element("header", "", element("b", "", title), note), element("div", "faces", ...cards));
  }

  legend() {
    const keys = this.game.names.map((name, place) => {
      const key = element("span", "", ` ${["──", "╌╌", "┈┈", "─·"][place]} ${name} `);
      key.style.color = `var(--p${place})`;
      return key;
    });
    return element("div", "small", element("b", "", `${this.game.score.replace(/^./, (first) => first.toUpperCase())} `), ...keys);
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
      shape("line", { x1: x(0), x2: x(this.last), y1: y(life), y2: y(life), stroke: "var(--line)" }),
      shape("text", { x: GRAPH.left - 6, y: y(life) + 4, "text-anchor": "end" }, life),
    ]);
    const lines = lives.map((life, place) => shape("path", {
      d: `M${x(0)} ${y(life[0])}` + life.map((value, index) => `H${x(index)}V${y(value)}`).join(""),
      fill: "none", stroke: `var(--p${place})`, "stroke-width": 2, "stroke-dasharray": LINE_DASHES[place],
    }));
    const now = shape("line", { x1: x(this.at), x2: x(this.at), y1: 0, y2: GRAPH.height, stroke: "var(--ink)" });
    const partings = [this.game.parting].filter((at) => at !== null).map((at) =>
      shape("line", { x1: x(at), x2: x(at), y1: 0, y2: GRAPH.height, stroke: "#c98a00", "stroke-width": 3 }, shape("title", {}, "The games part")));
    this.graph.replaceChildren(...scale, ...partings, ...lines, now);
  }
}
