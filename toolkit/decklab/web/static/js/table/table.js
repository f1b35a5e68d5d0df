// The table of any game, in the studio and in a replay. It draws the frames of render/board.py.

import { fill, h, svg, title } from "../dom.js";
import { arrow } from "./arrows.js";
import { cardFace } from "./face.js";
import { fit } from "./fitting.js";
import { turnName } from "./log.js";
import { Magnifier } from "./magnifier.js";
import { arrive, depart, mayMove, strike, TRAVEL } from "./motion.js";
import { notesOn } from "./notes.js";
import { openPile } from "./sheets.js";
import { Sides } from "./sides.js";

const MILLISECONDS_BEFORE_MAGNIFYING = 180;
const DEEDS = { play: "plays", spring: "springs", activate: "uses" };

export class Table {
  // Between the two sides, for whoever has laid the table.
  bar = h("div.bar");
  // Given the key of a spot that is pressed, or null. Gives whether it has dealt with that.
  onPress = () => false;
  // Given the key of the spot under the pointer or the focus, or null.
  onPoint = () => {};

  #far = h("div.far-sides");
  #near = h("div.near-side");
  #shared = h("div.shared");
  #stage = h("div.stage");
  #clock = h("div.clock");
  #arrows = svg("svg.arrows", { "aria-hidden": true });
  #notes = h("div.layer", { "aria-hidden": true });
  #flights = h("div.layer", { "aria-hidden": true });
  #cover = h("div.cover");
  #magnifier = new Magnifier();
  element = h("div.table-top", {}, this.#far, this.#shared, h("div.middle", {}, this.#clock, this.#stage, this.bar), this.#near,
    this.#arrows, this.#notes, this.#flights, this.#cover, this.#magnifier.element);

  #game; #frame; #sides; #news = {}; #marks = {}; #timer; #isTouched = false; #isBrowsing = false; #pointed = null;
  #spots = new Map();

  constructor() {
    const { element } = this, keyAt = (target) => target.closest("[data-spot]")?.dataset.spot ?? null;
    element.addEventListener("pointerdown", ({ pointerType }) => { [this.#isTouched, this.#isBrowsing] = [pointerType !== "mouse", false]; });
    // By the event's path, since a button of the bar may be gone by now.
    element.addEventListener("click", (event) => event.composedPath().some((part) => part.matches?.(".bar, .verdict")) || this.#press(event.target));
    element.addEventListener("pointermove", ({ target, pointerType, buttons }) => pointerType === "mouse" && this.#point(keyAt(target), !buttons));
    element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && this.#point(null));
    element.addEventListener("focusin", ({ target }) => target.matches(":focus-visible") && this.#point(keyAt(target), this.#isBrowsing));
    // The focus also moves by itself after each move, which should not put a card in the way.
    element.addEventListener("keydown", ({ key }) => { this.#isBrowsing = key === "Tab" || key.startsWith("Arrow"); });
    element.addEventListener("focusout", () => this.#isTouched || this.#point(null));
    element.addEventListener("scroll", ({ target }) => target.matches(".zones") && this.#annotate(), { capture: true });
    // In the next frame, since fitting changes the sizes that are being watched.
    const watcher = new ResizeObserver(() => requestAnimationFrame(() => this.#frame && this.#layOut()));
    watcher.observe(this.#far);
  }

  spot(key) { return this.#spots.get(key); }

  face(key) { return this.#sides.faces.get(key); }

  // The spot that a press on an element means. A whole zone stands for its heading while that is a target.
  keyOf(target) {
    const own = target.closest("[data-spot]"), heading = target.closest(".zone")?.querySelector(".heading");
    const isAim = (spot) => spot?.dataset.role === "aim";
    return (isAim(heading) && !isAim(own) && own?.dataset.role !== "picked" ? heading : own)?.dataset.spot ?? null;
  }

  // `news` shows what led to the frame, and `moves` has the cards travel there from the last one.
  // `beside` are cards to set in the middle, and `who` says who plays each side.
  draw(game, frame, { news = false, moves = false, beside = [], who = [] } = {}) {
    const before = moves && mayMove() && this.#frame && this.#whereAll();
    const sides = new Sides(game), shown = (news && frame.aftermath) || frame.sides;
    const side = (place) => sides.side(shown[place], place, { isNear: !place, isOnTurn: place === frame.on_turn, who: who[place] });
    const shared = frame.shared.map((number) => game.areas[number]), playing = shared.pop();
    fill(this.#far, shown.slice(1).map((_, at) => side(at + 1)));
    fill(this.#near, side(0));
    fill(this.#shared, shared.length > 0 && h("div.zones", {}, shared.map((area) => sides.area(area))));
    const staged = [...playing.keys.map((key, at) => ({ key, face: game.faces[playing.faces[at]] })), ...beside];
    fill(this.#stage, staged.map(({ key, face }) => !sides.faces.has(key) && sides.card(key, face)));
    fill(this.#clock, h("b", {}, turnName(frame.turn)), h("span", {}, game.phases.length > 1 ? title(frame.phase) : game.names[frame.on_turn]));
    this.element.style.setProperty("--on-turn", game.colours[frame.on_turn]);
    [this.#game, this.#frame, this.#sides, this.#news, this.#marks] = [game, frame, sides, news ? frame : {}, {}];
    this.cover();
    this.#point(null);
    this.#index();
    this.#layOut();
    // A side that is too crowded to fit scrolls to its part in a fight.
    for (const spot of this.element.querySelectorAll(".crowded .zones :is(.attacker, .target)")) {
      const zones = spot.closest(".zones");
      zones.scrollTop += this.#box(spot).top - this.#box(zones).top - zones.clientHeight / 3;
    }
    if (before) this.#move(before);
  }

  // `roles` and `labels` are by key, and `hindrances` say why a card cannot be used.
  mark(marks) {
    this.#marks = marks;
    for (const [key, spot] of this.#spots) {
      const role = marks.roles?.get(key);
      if (role) spot.dataset.role = role; else delete spot.dataset.role;
      spot.classList.toggle("hindered", Boolean(marks.hindrances?.[key]));
      spot.ariaDescription = marks.descriptions?.get(key) ?? marks.hindrances?.[key] ?? null;
      if (!spot.matches(".pile")) spot.tabIndex = ["ready", "picked", "aim"].includes(role) ? 0 : -1;
    }
    this.#annotate();
  }

  // Puts something over the table, or with nothing takes it away.
  cover(...children) {
    fill(this.#cover, children);
    this.#index();
  }

  // Cards that lie in no place on the table, to choose among.
  spread(cards) { this.cover(h("div.tray", {}, cards.map(({ key, face }) => this.#sides.card(key, face)))); }

  // The card that a player has just played, shown large.
  spotlight(game, { face, key, by, how }) {
    this.#point(null);
    this.cover(h("div.spotlight", { "data-from": key, vars: { colour: game.colours[by] } },
      h("b", {}, `${game.names[by]} ${DEEDS[how]}`), cardFace(game.faces[face], game.types)));
  }

  announce(text) { this.#flights.append(h("div.announcement", { onanimationend: ({ target }) => target.remove() }, text)); }

  // One more arrow, to a point of the window, for as long as a card is dragged.
  drag(key, x, y) {
    const room = this.element.getBoundingClientRect();
    this.#annotate();
    this.#arrows.append(arrow(this.#box(this.spot(key)), { left: x - room.left, top: y - room.top, width: 0, height: 0 }, "aim"));
  }

  #index() {
    this.#spots = new Map([...this.element.querySelectorAll("[data-spot]")].map((spot) => [spot.dataset.spot, spot]));
  }

  #press(target) {
    const key = this.keyOf(target), frame = this.#frame, wasShown = !this.#magnifier.element.hidden && key === this.#pointed;
    this.#point(null);
    const isTaken = this.onPress(key), pile = this.#sides.piles.get(key);
    if (!isTaken && pile?.faces.length) return openPile(this.#game, pile);
    if (frame !== this.#frame || (this.#isTouched && wasShown && !isTaken)) return null;
    this.#pointed = key;
    if (isTaken && (!this.#isTouched || this.spot(key)?.dataset.role !== "picked")) return null;
    // A card that has been picked up is shown large only where that hides none of its targets.
    return this.#magnify(key) || !isTaken || this.#magnifier.hide();
  }

  #point(key, mayMagnify = false) {
    if (key === this.#pointed && key !== null) return;
    clearTimeout(this.#timer);
    this.#magnifier.hide();
    if (key !== this.#pointed) this.onPoint(this.#pointed = key);
    if (key && mayMagnify) this.#timer = setTimeout(() => this.#magnify(key), MILLISECONDS_BEFORE_MAGNIFYING);
  }

  #magnify(key) {
    const face = this.#sides.faces.get(key), spot = this.spot(key);
    if (!face || !spot) return false;
    const clear = [...this.element.querySelectorAll('[data-role="aim"], [data-role="picked"], .bar button, .bar .outcome')].map((at) => this.#box(at));
    return this.#magnifier.show(this.#game, face, this.#marks.hindrances?.[key], this.#box(spot), this.#box(this.element), clear);
  }

  // From the layout, so that a card which is on its way counts as where it is going.
  #box(element) {
    const box = { left: 0, top: 0, width: element.offsetWidth, height: element.offsetHeight };
    for (let at = element; at && at !== this.element; at = at.parentElement) {
      if (at !== element) [box.left, box.top] = [box.left - at.scrollLeft, box.top - at.scrollTop];
    }
    for (let at = element; at && at !== this.element; at = at.offsetParent) [box.left, box.top] = [box.left + at.offsetLeft, box.top + at.offsetTop];
    return box;
  }

  #layOut() {
    this.element.classList.add("measuring");
    const isCrowded = !fit(this.#far, this.#near);
    this.element.classList.remove("measuring");
    this.element.classList.toggle("crowded", isCrowded);
    this.#annotate();
  }

  #annotate() {
    const { arrows = [], changes = [], actor } = this.#news, { labels = [], arrows: wished = [] } = this.#marks;
    const drawn = [...(this.#frame.links ?? []), ...arrows, ...wished].map(([from, to, kind]) => [this.spot(from) ?? this.spot(`player ${actor}`), this.spot(to), kind]);
    this.#arrows.replaceChildren(...drawn.filter(([from, to]) => from && to && from !== to).map(([from, to, kind]) => arrow(this.#box(from), this.#box(to), kind)));
    const fight = [...(this.#frame.links ?? []), ...arrows].filter(([, , kind]) => kind !== "aim");
    for (const [key, spot] of this.#spots) {
      spot.classList.toggle("attacker", fight.some(([from]) => from === key));
      spot.classList.toggle("target", fight.some(([, to]) => to === key));
    }
    const notes = [...changes.map((note) => ["change", ...note]), ...labels.map((note) => ["forecast", ...note])];
    const noted = [...new Set(notes.map(([, key]) => this.spot(key)))].filter((spot) => spot && !this.#stage.contains(spot));
    fill(this.#notes, noted.map((spot) => notesOn(spot, this.#box(spot), notes.filter(([, key]) => key === spot.dataset.spot))));
  }

  #whereAll() {
    const boxes = new Map([...this.#spots].map(([key, spot]) => [key, this.#box(spot)])), lit = this.#cover.querySelector(".spotlight");
    if (lit) boxes.set(lit.dataset.from, this.#box(lit));
    return { boxes, spots: this.#spots, heaps: this.#sides.heaps, held: this.#held(this.#frame) };
  }

  #held({ sides }) { return sides.map(({ areas }) => this.#game.areas[areas.at(-1)]?.count); }

  // A card with no place before came from a deck or a hand, and one with none now has gone to one.
  #move({ boxes, spots, heaps, held }) {
    const now = this.#held(this.#frame), boxOf = (element) => element && this.#box(element);
    const sideOf = (spot) => this.#game.names.indexOf(spot.closest(".side")?.ariaLabel);
    const handOf = (place) => this.element.querySelector(`[data-hand^="area ${place} "]`);
    const deckOf = (place) => this.spot(`area ${place} deck 0`) ?? this.spot("area None deck 0");
    for (const [key, spot] of this.#spots) {
      if (!this.#sides.faces.has(key)) continue;
      const place = sideOf(spot), source = spot.closest(".hand") ? deckOf(place) : now[place] < held[place] && handOf(place);
      const isSite = spot.matches(".site");
      if (!(isSite && boxes.has(key))) arrive(isSite ? spot.parentElement : spot, this.#box(isSite ? spot.parentElement : spot), boxes.get(key) ?? boxes.get(heaps.get(key)) ?? boxOf(source));
    }
    for (const [key, spot] of spots) {
      if (this.#spots.has(key) || !spot.matches(".piece")) continue;
      const place = sideOf(spot), goal = this.spot(this.#sides.heaps.get(key)) ?? (now[place] > held[place] && handOf(place));
      depart(spot, boxes.get(key), boxOf(goal), this.#flights);
    }
    now.forEach((count, place) => {
      const backs = [...handOf(place).querySelectorAll(".unknown")];
      for (const back of count > held[place] ? backs.slice(held[place] - count) : []) arrive(back, this.#box(back), boxOf(deckOf(place)));
    });
    for (const [from, to, kind] of this.#news.arrows ?? []) {
      const [attacker, target] = [this.spot(from), this.spot(to)];
      if (kind === "attack" && attacker && target) strike(attacker, this.#box(attacker), target, this.#box(target));
    }
    for (const layer of [this.#arrows, this.#notes]) layer.animate({ opacity: [0, 0, 1] }, TRAVEL * 0.8);
    for (const change of this.#notes.querySelectorAll(".change")) change.animate({ scale: [0.2, 1.5, 1] }, { duration: 300, delay: TRAVEL * 0.5, fill: "backwards" });
  }
}
