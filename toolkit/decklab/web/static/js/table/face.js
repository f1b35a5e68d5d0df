// A card, drawn as a card: in the Cards area, on the table and in a replay.

import { h, title } from "../dom.js";

const TINTS = ["#b3402e", "#b8860b", "#2f6fb5", "#7b4bb0", "#5d6b7a", "#2e8b6b", "#9a6b4f", "#b5487f"];
// Words that bring a colour to mind, by their place among the tints.
const HINTS = [/fire|flame|forge|blood/i, /sky|sun|light|air|holy/i, /sea|water|tide|ice/i, /dark|shadow|crypt|death/i, /neutral|steel|stone/i, /wood|forest|grove|nature/i, /earth|sand/i];
const WORDY = 60;
const PATTERNS = ["rays", "rings", "stripes", "peaks"];

const hash = (text) => [...text].reduce((total, letter) => (total * 31 + letter.codePointAt(0)) % 1_000_003, 7);

// A colour is itself. Any other suit, such as one of the game's `types`, is given one.
export function tint(suit, types) {
  if (/^[a-z]+$/i.test(suit) && CSS.supports("color", suit)) return suit;
  const places = [types.indexOf(suit), HINTS.findIndex((hint) => hint.test(suit)), hash(suit)];
  return TINTS[places.find((place) => place >= 0) % TINTS.length];
}

// `shown` may stand in for the value, as the marks of an edit do.
export function stat({ name, value, printed = value, role, shown = value }, vars = {}) {
  const trend = (value > printed) === (role === "price") ? "worse" : "better";
  return h("span.stat", { class: [role && `is-${role}`, value !== printed && trend], vars },
    h("b", {}, shown), h("span", { "data-letter": title(name)[0] }, title(name)));
}

// Spans only, so that it can stand in a button. With no pictures to hand, each name gives a pattern.
export function cardFace({ name, kind, text, stats, suit, labels = [], tags = [], copy = 0, prose, isReworded, badge }, types) {
  const chips = labels.length > 0 && h("span.labels", {}, labels.map((label) => h("span", {}, label)));
  const number = copy > 0 && h("span.copy", {}, copy);
  if (tags.includes("back")) return h("span.face.back", {}, h("span.unseen", {}, name), h("span.kind", {}, kind), chips, number);
  const seed = hash(name), prices = stats.filter(({ role }) => role === "price");
  const rank = ({ role }) => ({ attack: 0, health: 2, defense: 2 })[role] ?? 1;
  const others = stats.filter(({ role }) => role !== "price").sort((a, b) => rank(a) - rank(b));
  const vars = { tint: tint(suit, types), letters: text.length, hue: seed % 360, at: `${20 + (seed % 61)}%`, longest: Math.max(...name.split(/\s/).map((word) => word.length)) };
  return h("span.face", { class: [(prose || text).length > WORDY && "wordy"], vars },
    h("span.name", {}, name),
    h("span.emblem", { class: [PATTERNS[seed % 7 % PATTERNS.length]], "data-initial": [...name][0] },
      h("span.prices", {}, prices.map((price, at) => stat(price, at ? { gem: tint(price.name, []) } : {}))), chips, number),
    h("span.kind", {}, kind),
    text && h("span.words", { class: [isReworded && "reworded"] }, text),
    prose && h("span.words.prose", {}, prose),
    others.length > 0 && h("span.stats", {}, others.map((other) => stat(other))),
    badge && h("span.badge", {}, badge));
}
