// How strong the open card is: tried in a deck if no deck holds it, and played at each cost on request.

import { button, debounced, fill, h, percent, points, title } from "../dom.js";
import { columnsOf } from "../faces.js";
import { Job } from "../jobs.js";
import { absence, act, inTurn, pool, post } from "../server.js";

const MILLISECONDS_OF_QUIET = 500;
// As in `decklab cost`, a card is fair within a point of even.
const EVEN = 0.5, FAIR = 0.01;
const trialPart = h("div.trial", { "aria-live": "polite" });
const costPart = h("div.stack.cost");
const trial = new Job("trial", showTrial), cost = new Job("cost", showCost);
let card, tried, costed;

export const strengthPanel = h("section.panel.stack.strength", { hidden: true }, h("h2", {}, "How strong is it?"), trialPart, costPart);

const isUntried = () => card.most !== 0 && !pool.decks.some((deck) => deck.legal && deck.copies[card.id]);
const startTrial = debounced(MILLISECONDS_OF_QUIET, () => card && isUntried() && trial.start({ card: card.id }));

// All that a curve rests on. That is not the number itself.
const basis = (column) => JSON.stringify([card.key, pool.rules.files.map(({ text }) => text), pool.decks.map(({ copies }) => copies),
  pool.cards.map(({ id, cells }) => (id === card.id ? { ...cells, [column]: "" } : cells))]);

function showTrial() {
  if (!card || !isUntried()) return fill(trialPart);
  const { result, state } = trial.now;
  if (!result) return fill(trialPart, h("p.small", {}, "No deck holds it, so it is tried in one that suits it."), state === "none" ? h("progress") : trial.status());
  const { score, low, high, decks, can_drop: canDrop } = result, margin = canDrop ? FAIR : (pool.band[1] - pool.band[0]) / 2;
  const [verdict, look] = low > EVEN + margin ? ["Strong", "bad"] : high < EVEN - margin ? ["Weak", "bad"]
    : state === "running" ? ["Not sure yet", null] : ["About fair", "good"];
  fill(trialPart,
    h("p", {}, h("span.tag", { class: [look] }, verdict), " ", canDrop ? "An even deck wins " : "Its deck wins ",
      h("span.figure", {}, h("b", {}, `${points(score)}%`), h("span.quiet.small", {}, ` ± ${points((high - low) / 2)}`)), " with it."),
    h("p.quiet.small", {}, `Tried in ${decks.join(" and ") || "a deck that was made for it"}${state === "running" ? ", so far" : ""}. Your decks are unchanged.`));
}

function curveShown({ values, fair, number, reach, headline, meaning, cell, stat: column, matters, current }) {
  const isTaken = cell === card.cells[column];
  const row = ({ value, score, low, high }) => h("li", { class: [value === fair && "fair"] },
    h("b", {}, value),
    h("span.lean", { "aria-hidden": true, vars: { from: Math.min(0, score - EVEN) / reach, to: Math.max(0, score - EVEN) / reach } }),
    h("span", {}, percent(score), h("span.quiet", {}, ` ± ${points((high - low) / 2)}`)),
    h("span.quiet", {}, [(isTaken ? value === fair : value === current && card.cells[column] === costed.cells[column]) && "now", value === fair && "fair"].filter(Boolean).join(", ")));
  return [
    h("p", {}, h("b", {}, headline), matters === false && " This number hardly matters.", matters === null && " The games were too few to tell these values apart."),
    h("ul.plain.curve", {}, h("li.quiet", { "aria-hidden": true }, h("span"), h("span.row.spread", {}, h("span", {}, "weak"), h("span", {}, "strong"))), values.map(row)),
    h("p.quiet.small", {}, meaning),
    cell !== null && fair !== current && h("div.row", {}, isTaken ? h("span.tag.good", {}, "Taken")
      : button(`Set ${number} to ${fair}`, () => act("card", { id: card.id, cells: { [column]: cell } }), { class: ["primary"] })),
  ];
}

// What it rests on is noted in its turn, when the edits before it are in.
function ask(stat) {
  const { key } = card;
  cost.start({}, inTurn((madeFor) => {
    if (card?.key !== key) return { state: "none" };
    costed = { cells: card.cells, bases: Object.fromEntries(Object.keys(card.cells).map((column) => [column, basis(column)])) };
    return post("jobs/cost", { card: card.id, stat }, madeFor);
  }));
}

function showCost() {
  if (!card) return;
  const { result } = cost.now, stats = columnsOf("stat").filter((name) => card.cells[name] !== "" && !pool.schema.for_any.includes(name));
  const holds = result && costed.bases[result.stat] === basis(result.stat) && (stats.includes(result.stat) || [costed.cells[result.stat], result.cell].includes(card.cells[result.stat]));
  const price = pool.prices.find((name) => stats.includes(name));
  fill(costPart, holds && curveShown(result), cost.status(),
    !cost.running && h("div.row", {}, button(price ? "Find its fair cost" : "Find a fair number", () => ask(null), { key: "Stop" }),
      h("span.row.small", {}, stats.filter((name) => name !== price).map((name, place) =>
        [!place && h("span.quiet", {}, "or"), button(title(name), () => ask(name), { class: ["link"], "aria-label": `Find its fair ${name}` })]))));
}

// `open` is the card in the editor, if it is in the pool.
export function showStrength(open) {
  if (open?.key !== card?.key) {
    if (cost.running) cost.cancel();
    cost.forget();
  }
  card = open;
  strengthPanel.hidden = !card;
  const asked = card && JSON.stringify([card.id, pool.revision, absence]);
  if (asked !== tried) {
    tried = asked;
    trial.forget();
    startTrial();
  }
  showTrial();
  showCost();
}
