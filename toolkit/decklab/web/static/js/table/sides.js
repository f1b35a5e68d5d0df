// The elements of the table. Whatever can be pointed at is a spot: a player, an area or a card.

import { h, plural, title } from "../dom.js";
import { cardFace, stat, tint } from "./face.js";

const MOST_PIPS = 12, MOST_BACKS = 12;

const spot = (selector, key, settings, ...children) =>
  h(`button.spot${selector}`, { type: "button", key, "data-spot": key, tabindex: -1, ...settings }, children);

const spoken = ({ name, copy, stats, labels }) =>
  [copy ? `${name} no. ${copy}` : name, ...stats.map((at) => `${at.name} ${at.value}`), ...labels].join(", ");

// Draws one frame, and notes where each of its cards is.
export class Sides {
  faces = new Map();
  piles = new Map();
  // For a card that lies in a pile, that pile's key.
  heaps = new Map();
  #game;

  constructor(game) { this.#game = game; }

  card(key, face, classes = []) {
    this.faces.set(key, face);
    return spot(".piece", key, { class: [...face.tags.map((tag) => `is-${tag}`), ...classes], "aria-label": spoken(face) }, cardFace(face, this.#game.types));
  }

  side(side, place, { isNear, isOnTurn, who }) {
    const game = this.#game, areas = side.areas.map((number) => game.areas[number]), hand = areas.pop();
    const lanes = areas.filter(({ kind }) => kind === "lane"), others = areas.filter(({ kind }) => kind === "zone" || kind === "site");
    return h("section.side", { class: [isNear ? "near" : "far", side.out && "out", isOnTurn && "on-turn"], vars: { colour: game.colours[place] }, "aria-label": game.names[place] },
      h("div.zones", {}, lanes.length > 0 && h("div.lanes", {}, lanes.map((area) => this.area(area))), others.map((area) => this.area(area))),
      h("div.seat", {},
        h("div.belongings", {}, this.#player(side, place, who), this.#numbers(side)),
        this.#hand(hand),
        h("div.piles", {}, areas.filter(({ kind }) => kind === "pile").map((area) => this.area(area)))));
  }

  area(area) {
    if (area.kind === "pile") return this.#pile(area);
    const cards = this.#cards(area), { limit, count, site } = area;
    const slots = Array.from({ length: limit > MOST_PIPS ? 0 : Math.max(0, (limit ?? 1) - cards.length) }, () => h("span.slot"));
    const heading = site ? this.#site(area) : spot(".heading", area.key, {},
      h("b", {}, area.title), limit > 1 && h("span", {}, `${count}/${limit}`), area.note && h("span.note", {}, area.note));
    const vars = site ? { tint: tint(this.#game.faces[site.face].suit, this.#game.types) } : {};
    return h("div.zone", { class: [`is-${area.kind}`, area.is_front && "front", !limit && "open", limit && limit <= 3 && "one-row"], vars }, heading, h("div.pieces", {}, cards, slots));
  }

  // Where a zone has no limit and nothing fights, copies lie tucked under each other.
  #cards({ keys, faces, kind, limit, is_front: isFront }) {
    const cards = keys.map((key, at) => [key, this.#game.faces[faces[at]]]);
    if (kind !== "zone" || limit || isFront) return cards.map(([key, face]) => this.card(key, face));
    cards.sort(([, a], [, b]) => a.name.localeCompare(b.name));
    return cards.map(([key, face], at) => this.card(key, face, [face.name === cards[at - 1]?.[1].name && "tucked"]));
  }

  #site({ site: { key, face: number }, note, room }) {
    const face = this.#game.faces[number], bar = face.stats.find(({ role }) => role === "health");
    this.faces.set(key, face);
    return spot(".heading.site", key, { class: face.tags.map((tag) => `is-${tag}`), "aria-label": spoken(face) },
      h("span.site-name", {}, h("b", {}, face.name), face.copy > 0 && [" ", h("span.copy", {}, face.copy)]),
      h("span.site-facts", {},
        room && h("span.room", { vars: { used: 1 - room[0] / Math.max(1, room[1]) } }, `${room[0]} free`),
        note && h("span.sum", {}, note)),
      bar && stat(bar));
  }

  #pile(area) {
    const { key, keys, faces, count } = area, top = faces.length === count && this.#game.faces[faces.at(-1)];
    keys.forEach((card) => this.heaps.set(card, key));
    this.piles.set(key, area);
    return spot(".pile", key, { class: [!count && "is-empty", count > 0 && !top && "is-closed"], vars: top ? { tint: tint(top.suit, this.#game.types) } : {}, "aria-label": `${area.title}, ${plural(count, "card")}`, tabindex: faces.length ? 0 : -1 },
      h("b", {}, count), h("span", {}, area.title));
  }

  #hand(hand) {
    const backs = Array.from({ length: Math.min(MOST_BACKS, hand.count - hand.keys.length) }, () => h("span.unknown", {}, h("span.face.back")));
    return h("div.hand", { "data-hand": hand.key, role: "group", "aria-label": `${plural(hand.count, "card")} in hand` },
      h("div.pieces", {}, this.#cards(hand), backs),
      h("span.held", {}, `Hand ${hand.count}${hand.limit ? `/${hand.limit}` : ""}`));
  }

  #player({ life, out }, place, who) {
    const { score, names } = this.#game;
    return spot(".player", `player ${place}`, {},
      score && h("span.life", {}, h("b", {}, life), " ", h("span", {}, score)),
      h("span.who", {}, h("b", {}, names[place]), h("span", {}, [who, out && "out"].filter(Boolean).join(", "))));
  }

  #numbers({ numbers, keywords }) {
    const pips = (value, most) => Array.from({ length: Math.max(value, most) }, (_, at) => h("span.pip", { class: [at < value && "full"] }));
    return h("div.numbers", {},
      numbers.map(([name, value, most, isResource], at) => h("span.tally", { class: [isResource && "resource"] },
        isResource ? [h("b", {}, most ? `${value}/${most}` : value), " ", name] : [name, " ", h("b", {}, value)],
        at === 0 && most > 0 && Math.max(value, most) <= MOST_PIPS && h("span.pips", {}, pips(value, most)))),
      keywords.map((keyword) => h("span.tally", {}, title(keyword))));
  }
}
