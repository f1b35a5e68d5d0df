// Draws the table as one seat sees it. A spot is a player, one of their areas, or a card in that.

import { h, plural } from "../dom.js";
import { tint } from "../faces.js";

export const keyOf = ([place, area = null, face = null]) => `spot ${place} ${area} ${face}`;

// `uses` gives some spots, by key, a `role` to show and, if they can be picked, `pick` and `label`.
function spot(selector, at, uses, settings, ...children) {
  const key = keyOf(at), { role, pick, label } = uses.get(key) ?? {};
  const shown = { ...settings, class: [...(settings.class ?? []), ...(role ?? [])] };
  if (!pick) return h(`div${selector}`, shown, children);
  return h(`button${selector}`, { ...shown, type: "button", key, onclick: pick, title: label }, children);
}

const pieceContent = ({ name, numbers, text, suit, tags }) => (tags.includes("back")
  ? h("span.unseen", {}, name)
  : [h("span.name", {}, name), numbers && h("span.numbers", {}, numbers), h("span.words", {}, text), numbers !== suit && h("span.unseen", {}, suit)]);

export const piece = (face, at = [], uses = new Map()) =>
  spot(".piece", at, uses, { class: face.tags, vars: { tint: tint(face.suit), letters: face.text.length } }, pieceContent(face));

function pile({ title, note, pile: names }) {
  const counts = new Map();
  names.forEach((name) => counts.set(name, (counts.get(name) ?? 0) + 1));
  if (!names.length) return h("span.pile", {}, `${title} 0`);
  return h("details.pile", {}, h("summary", {}, `${title} ${note}`),
    h("ul.plain", {}, [...counts].map(([name, count]) => h("li", {}, `${count} ${name}`))));
}

function side(game, shown, place, uses, actor) {
  const areas = shown.areas.map((number, index) => ({ ...game.areas[number], index })), hand = areas.pop();
  const pieces = (area) => h("div.pieces", {}, area.faces.map((number, at) => piece(game.faces[number], [place, area.index, at], uses)));
  const zone = (area) => h("div.zone", { vars: { tint: area.suit ? tint(area.suit) : "#fff", held: area.faces.length } },
    spot(".zone-name", [place, area.index], uses, {}, h("b", {}, area.title), area.note && h("span", {}, area.note)), pieces(area));
  const isMine = place === 0;
  return h("section.side", { class: [isMine && "mine", shown.out && "out", actor === place && "acting"], vars: { colour: game.colours[place] }, "aria-label": game.names[place] },
    h("div.seat", {},
      spot(".player", [place], uses, {},
        game.score && h("span.life", {}, shown.life, h("span", {}, game.score)),
        h("span", {}, h("b", {}, game.names[place]), h("span.who", {}, isMine ? "you" : game.agents[place], shown.out && ", out"))),
      shown.gauges && h("span.pile", {}, shown.gauges), h("span.pile", {}, `Deck ${shown.deck}`), areas.filter((area) => area.pile).map(pile),
      !isMine && h("span.backs", { role: "img", "aria-label": `${plural(hand.faces.length, "card")} in hand` }, hand.faces.slice(0, 10).map(() => h("i")), `Hand ${hand.faces.length}`)),
    h("div.zones", {}, areas.filter((area) => !area.pile).map(zone)),
    isMine && h("div.hand", {}, h("b.zone-name", {}, `Your hand${hand.faces.length ? "" : " is empty"}`), pieces(hand)));
}

export const table = (game, sides, uses, actor) => [
  h("div.rivals", {}, sides.slice(1).map((shown, index) => side(game, shown, index + 1, uses, actor))),
  side(game, sides[0], 0, uses, actor),
];

// The attacker and the target of a frame.
export const marksOf = ({ marks }) =>
  new Map(marks.map(({ place, area, face, role, falls }) => [keyOf([place, area, face]), { role: [`was-${role}`, falls && "falls"] }]));
