// A deck against the field, its best next swaps, and completing it.

import { button, fill, h, percent, points, signed } from "../dom.js";
import { Job } from "../jobs.js";
import { Matchups } from "../matchups.js";
import { cardOf } from "../server.js";
import { changeDeck, copiesIn, currentDeck } from "./current.js";

const matchups = new Matchups("field");
const fieldBody = h("div");
const body = h("div.stack");
const notLegal = h("p.quiet.small", {}, "The deck is played as soon as it is legal.");
const show = () => currentDeck() && showIdeas(currentDeck());
const swaps = new Job("swaps", show), completion = new Job("completion", show);
// The deck's copies when the last question was asked.
let asked = {};

export const helpPanels = [
  h("section.panel", {}, h("h2", {}, "Against the field"), fieldBody),
  h("section.panel.ideas", {}, h("h2", {}, "Improve it"), body),
];

function ask(job, deck) {
  for (const other of [swaps, completion]) other.forget();
  asked = deck;
  job.start({ deck: deck.name });
}

function swapItem(deck, swap, index, all) {
  const by = (one) => Object.fromEntries([[one.out, -one.copies], [one.in, one.copies]].filter(([card]) => card).map(([card, copies]) => [card.id, copies]));
  // Swaps build on one another, so they are made in their order.
  const isMadeUpTo = (last) => Object.keys(by(swap)).every((id) =>
    copiesIn(deck, id) === all.slice(0, last).reduce((sum, one) => sum + (by(one)[id] ?? 0), copiesIn(asked, id)));
  const isMade = all.some((_, later) => later >= index && isMadeUpTo(later + 1));
  return h("li.swap", {},
    h("div", {},
      swap.out && h("div", {}, h("span.out", {}, `−${swap.copies} `), swap.out.name),
      swap.in && h("div", {}, h("span.in", {}, `+${swap.copies} `), swap.in.name),
      h("span.quiet.small", {}, `${signed(swap.gain)} ± ${points(swap.high - swap.gain)} points of wins`)),
    isMade ? h("span.tag.good", {}, "Made") : button("Swap", () => changeDeck(by(swap)), { key: `swap ${index}`, disabled: !isMadeUpTo(index) }));
}

function swapsShown(deck, result) {
  if (!result.swaps.length) return h("p", {}, "No swap was found that helps this deck.");
  const doubt = result.gain.low > 0 ? "" : " That is too small a gain to be sure of.";
  return [
    h("p.small", {}, `Together these take it from ${percent(result.start.score)} to ${percent(result.score)}.${doubt}`),
    h("ul.plain", {}, result.swaps.map((swap, index, all) => swapItem(deck, swap, index, all))),
  ];
}

function completionShown(deck, result) {
  const added = result.cards.map(({ id, count }) => [id, count - copiesIn(deck, id)]).filter(([id, more]) => more > 0 && cardOf(id));
  if (!added.length) return h("p.small", {}, `The deck is complete, with ${result.size} cards.`);
  return [
    h("p.small", {}, `With these it has ${result.size} cards, and wins ${percent(result.score)} against the field.`),
    h("ul.plain.small", {}, added.map(([id, more]) => h("li", {}, h("span.in", {}, `+${more} `), cardOf(id).label))),
    h("div.row", {}, button("Add these cards", () => changeDeck(Object.fromEntries(added)), { class: ["primary"] })),
  ];
}

function showIdeas(deck) {
  const isBusy = swaps.running || completion.running;
  const resultOf = (job) => job.now.result?.deck === deck.name && job.now.result;
  fill(body,
    h("div.row", {},
      button("Best swaps", () => ask(swaps, deck), { disabled: isBusy || !deck.legal }),
      button("Complete it", () => ask(completion, deck), { disabled: isBusy })),
    asked.name === deck.name && [swaps.status(), completion.status()],
    resultOf(swaps) && swapsShown(deck, resultOf(swaps)),
    resultOf(completion) && completionShown(deck, resultOf(completion)),
    asked.name !== deck.name && (isBusy ? [h("p.quiet.small", {}, `Still working on ${asked.name}.`), swaps.status(), completion.status()]
      : h("p.quiet.small", {}, "Swaps change up to four cards of a legal deck. Completing keeps every card, and adds the best others.")));
}

export function showHelp(deck) {
  const content = deck.legal ? matchups.element : notLegal;
  if (fieldBody.firstChild !== content) fill(fieldBody, content);
  if (deck.legal) matchups.follow(deck.name);
  showIdeas(deck);
}
