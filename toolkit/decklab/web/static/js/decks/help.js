// A deck against the field, its best next swaps, and completing it.

import { button, fill, h, percent, points, signed } from "../dom.js";
import { Job } from "../jobs.js";
import { Matchups } from "../matchups.js";
import { problemList } from "../notices.js";
import { act, answerOf, cardOf } from "../server.js";
import { copiesIn, currentDeck } from "./current.js";

const matchups = new Matchups("field");
const fieldBody = h("div");
const body = h("div.stack");
const notLegal = h("p.quiet.small", {}, "The deck is played as soon as it is legal.");
const show = () => currentDeck() && showIdeas(currentDeck());
const swaps = new Job("swaps", show, true), completion = new Job("completion", show, true);
// The name of the deck that this page last asked about.
let asked = null, isResumed = false;

export const helpPanels = [
  h("section.panel", {}, h("h2", {}, "Against the field"), fieldBody),
  h("section.panel.ideas", {}, h("h2", {}, "Improve it"), body),
];

function ask(job, deck) {
  for (const other of [swaps, completion]) other.forget();
  asked = deck.name;
  job.start({ deck: deck.name });
}

const follow = ({ kind, deck, taken }) => act("deck/follow", { kind, name: deck, step: taken });

// Swaps build on one another, so they are made in their order.
function swapItem(answer, swap, index) {
  return h("li.swap", {},
    h("div", {},
      swap.out && h("div", {}, h("span.out", {}, `−${swap.copies} `), swap.out.name),
      swap.in && h("div", {}, h("span.in", {}, `+${swap.copies} `), swap.in.name),
      h("span.quiet.small", {}, `${signed(swap.gain)} ± ${points(swap.high - swap.gain)} points of wins`)),
    index < answer.taken ? h("span.tag.good", {}, "Made") : button("Swap", () => follow(answer), { key: `swap ${index}`, disabled: index > answer.taken }));
}

function swapsShown(answer) {
  const { result } = answer;
  if (!result.swaps.length) return h("p", {}, "No swap was found that helps this deck.");
  const doubt = result.gain.low > 0 ? "" : " That is too small a gain to be sure of.";
  return [
    h("p.small", {}, `Together these take it from ${percent(result.start.score)} to ${percent(result.score)}.${doubt}`),
    h("ul.plain", {}, result.swaps.map((swap, index) => swapItem(answer, swap, index))),
  ];
}

function completionShown(answer, deck) {
  const { result } = answer;
  const added = result.cards.map(({ id, count }) => [id, count - copiesIn(deck, id)]).filter(([, more]) => more > 0);
  if (!added.length) return h("p.small", {}, `The deck is complete, with ${result.size} cards.`);
  return [
    h("p.small", {}, `With these it has ${result.size} cards, and wins ${percent(result.score)} against the field.`),
    h("ul.plain.small", {}, added.map(([id, more]) => h("li", {}, h("span.in", {}, `+${more} `), cardOf(id).label))),
    h("div.row", {}, button("Add these cards", () => follow(answer), { class: ["primary"] })),
  ];
}

function showIdeas(deck) {
  const isBusy = swaps.running || completion.running;
  const [swapped, completed] = ["swaps", "completion"].map((kind) => !(isBusy && asked === deck.name) && answerOf(kind, deck.name));
  const holds = swapped?.result || completed?.result;
  fill(body,
    h("div.row", {},
      button("Best swaps", () => ask(swaps, deck), { disabled: isBusy || !deck.legal }),
      button("Complete it", () => ask(completion, deck), { disabled: isBusy })),
    isBusy && asked && asked !== deck.name && h("p.quiet.small", {}, `Still working on ${asked}.`),
    (isBusy || asked === deck.name) && [swaps.status(), completion.status()],
    swapped?.result && swapsShown(swapped),
    completed?.result && completionShown(completed, deck),
    !isBusy && !holds && (swapped || completed
      ? problemList(["The cards or the decks have changed since you asked, so the answer no longer holds. Ask again."], "warning")
      : h("p.quiet.small", {}, "Swaps change up to four cards of a legal deck. Completing keeps every card, and adds the best others.")));
}

export function showHelp(deck) {
  if (!isResumed) for (const job of [swaps, completion]) job.resume();
  isResumed = true;
  const content = deck.legal ? matchups.element : notLegal;
  if (fieldBody.firstChild !== content) fill(fieldBody, content);
  if (deck.legal) matchups.follow(deck.name);
  showIdeas(deck);
}
