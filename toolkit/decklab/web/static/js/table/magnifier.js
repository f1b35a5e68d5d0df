// A card shown large beside its place, with what its words mean and why it cannot be used.

import { fill, h, title } from "../dom.js";
import { cardFace } from "./face.js";

const MARGIN = 8;
const STATES = {
  waiting: "It has just arrived.",
  defending: "It stands in defense position.",
  attacking: "It stands in attack position.",
  hidden: "It lies face down, and only its player knows what it is.",
  chosen: "It has been chosen.",
  fallen: "It has just left play.",
};

const shared = (a, b) => Math.max(0, Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left))
  * Math.max(0, Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top));

export class Magnifier {
  element = h("div.magnifier", { hidden: true, role: "tooltip" });

  // `room` is the table's box, and `keepClear` are boxes in it that must stay in sight.
  show(game, face, hindrance, anchor, room, keepClear) {
    const terms = face.terms.filter((term) => Object.hasOwn(game.glossary, term));
    const states = face.tags.filter((tag) => !(hindrance && tag === "waiting")).map((tag) => STATES[tag]);
    const notes = [...face.notes, ...states].filter(Boolean);
    fill(this.element, cardFace(face, game.types), (hindrance || notes.length > 0 || terms.length > 0) && h("div.meanings", {},
      hindrance && h("p.hindrance", {}, hindrance),
      notes.length > 0 && h("p", {}, notes.join(" ")),
      terms.map((term) => h("p", {}, h("b", {}, title(term)), " ", game.glossary[term]))));
    this.element.hidden = false;
    return this.#place(anchor, room, keepClear);
  }

  hide() { this.element.hidden = true; }

  // Gives whether it covers nothing that must stay in sight.
  #place(anchor, room, keepClear) {
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const [x, y] = [anchor.left + (anchor.width - width) / 2, anchor.top + (anchor.height - height) / 2];
    const beside = [[anchor.left + anchor.width + MARGIN, y], [anchor.left - width - MARGIN, y]];
    const above = [x, anchor.top - height - MARGIN], below = [x, anchor.top + anchor.height + MARGIN];
    const corners = [[x, 0], [x, room.height], [room.width, y], [0, y], [room.width, 0], [0, 0], [room.width, room.height], [0, room.height]];
    const within = (value, most) => Math.max(MARGIN / 2, Math.min(value, most - MARGIN / 2));
    const boxes = [...(anchor.top > room.height * 0.7 ? [above, ...beside] : [...beside, above]), below, ...corners]
      .map(([left, top]) => ({ left: within(left, room.width - width), top: within(top, room.height - height), width, height }));
    const cover = (box) => [anchor, ...keepClear].reduce((sum, other) => sum + shared(box, other), 0);
    const best = boxes.reduce((one, other) => (cover(other) < cover(one) ? other : one));
    Object.assign(style, { left: `${best.left}px`, top: `${best.top}px` });
    return cover(best) === 0;
  }
}
