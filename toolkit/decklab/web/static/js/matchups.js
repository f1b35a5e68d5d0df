// Matchups that sharpen as games come in: all of the pool's, or one deck's against the field.

import { debounced, fill, h, percent, plural, points, signed } from "./dom.js";
import { Job } from "./jobs.js";
import { problemList } from "./notices.js";
import { absence, deckOf, pool } from "./server.js";

const MILLISECONDS_OF_QUIET = 120;
const MOST_ROWS = 15;
// Why a stage takes so long.
const SLOW_STAGES = {
  "Compiling the engine": "The first time, this takes about ten seconds.",
  "Learning the game": "The players teach themselves a new game once, in a minute or two.",
  Practising: "The players practise rules and cards that are new to them.",
};

const deckName = (name) => h("span.deck-name", { vars: { colour: deckOf(name)?.colour ?? "#777" } }, name);

// From 0 to 100%, with the fair band, the score's interval and, as a ring, where it stood before.
export const gauge = ({ score, low, high, before }) =>
  h("span.gauge", { "aria-hidden": true, vars: { score, low, high, before: before ?? score, "fair-low": pool.band[0], "fair-high": pool.band[1] } },
    h("span.interval"), before != null && h("span.before"), h("span.score"));

const turns = (count) => count.toFixed(1);
const AS_RATE = { whole: percent, margin: points, change: signed };
const AS_TURNS = { whole: turns, margin: turns, change: (count) => (count < 0 ? "−" : "+") + turns(Math.abs(count)) };

function shiftText({ shift, before }, { whole, margin, change } = AS_RATE) {
  if (!shift) return null;
  const isSure = shift.low > 0 || shift.high < 0;
  return h("span.shift", { class: [isSure && "sure"] },
    `${isSure ? (shift.change > 0 ? "▲ " : "▼ ") : ""}${change(shift.change)} ± ${margin(shift.high - shift.change)} from ${whole(before)}`);
}

const headline = (label, figure, unit, words) => h("div", {}, h("span", {}, label),
  h("span.figure", {}, h("b", {}, words.whole(figure.value)), unit, h("span.quiet.small", {}, ` ± ${words.margin((figure.high - figure.low) / 2)}`)), shiftText(figure, words));

// Only the rules' matchups have these.
const headlines = ({ length, going_first: first, unfinished }) => length && [
  h("div.headlines", {}, headline("A game lasts", length, " turns", AS_TURNS), headline("Going first wins", first, "", AS_RATE)),
  unfinished >= 0.01 && problemList([`${percent(unfinished)} of games reach the turn limit with no winner.`], "warning"),
];

export const matchupRow = (row, withDeck = true) => h("li.matchup", {},
  h("span.pair", {}, withDeck && deckName(row.deck), h("span.quiet", {}, withDeck ? " v " : "v "), deckName(row.opponent)),
  h("span.figure", {}, row.verdict === "lopsided" && h("span.tag.bad", {}, "lopsided"), " ",
    h("b", {}, percent(row.score)), h("span.quiet.small", {}, ` ± ${points((row.high - row.low) / 2)}`)),
  gauge(row), shiftText(row));

export class Matchups {
  #job; #asked = null; #deck; #result = null;
  element = h("div.matchups");

  constructor(kind) {
    this.#job = new Job(kind, () => this.#show());
  }

  #start = debounced(MILLISECONDS_OF_QUIET, () => this.#job.start({ deck: this.#deck }));

  // Plays anew if the pool or the deck is another than last time, or if that was cut short.
  follow(deck = "") {
    const asked = JSON.stringify([pool.revision, deck, absence]);
    if (asked === this.#asked) return;
    if (deck !== this.#deck) this.#result = null;
    [this.#asked, this.#deck] = [asked, deck];
    this.#job.forget();
    this.#show();
    this.#start();
  }

  #show() {
    const { result, state, stage, share } = this.#job.now;
    this.#result = state === "failed" ? null : result ?? this.#result;
    this.element.setAttribute("aria-busy", state !== "done" && state !== "failed");
    if (state === "failed") return fill(this.element, this.#job.status());
    const isSlow = state === "running" && Object.hasOwn(SLOW_STAGES, stage), doing = isSlow ? stage : "Playing the first games";
    const waiting = (isSlow || !this.#result) && h("div.lesson", {}, h("b.small", {}, `${doing}…`),
      h("progress", { max: 1, "aria-label": doing, ...(isSlow && share ? { value: share } : {}) }),
      isSlow && h("p.quiet.small", {}, SLOW_STAGES[stage], " You can go on editing."));
    const early = result?.early && h("p.small.early", {}, h("span.tag", {}, "First idea"), " These players have not practised the change yet.");
    fill(this.element, waiting, this.#result && h("div", { class: [!result && "stale"] }, early, headlines(this.#result), this.#figures(this.#result, state === "done")));
  }

  #figures({ matchups, overall, games, most_games: most, deck, generated, of, left_out: leftOut }, isDone) {
    const weight = (row) => (row.shift ? 1 + Math.abs(row.shift.change) : Math.abs(row.score - 0.5));
    const rows = matchups.length > MOST_ROWS ? [...matchups].sort((a, b) => weight(b) - weight(a)).slice(0, MOST_ROWS) : matchups;
    const notes = [
      `${deck ? "Its" : "The first deck's"} share of wins, in ${plural(games, "game")} each${isDone ? "" : " so far"}. The shaded band, ${pool.band.map((edge) => +(100 * edge).toFixed(1)).join(" to ")}%, is fair.`,
      matchups.some((row) => row.shift) && "The ring is the saved version.",
      rows.length < of && `These are the ${rows.length} most changed or least even of ${matchups.length} played${matchups.length < of ? `, a sample of all ${of}` : ""}.`,
      generated && "There are too few legal decks, so some were generated.",
      leftOut.length > 0 && `Not legal, and left out: ${leftOut.join(", ")}.`,
    ];
    return [
      deck && h("p.overall", {}, "Wins ", h("b", {}, percent(overall.score)), " on average ", h("span.quiet.small", {}, `(${percent(overall.low)} to ${percent(overall.high)})`)),
      h("ul.plain", {}, rows.map((row) => matchupRow(row, !deck))),
      h("progress", { max: most, value: games, "aria-label": "Games played", class: [isDone && "finished"] }),
      h("p.quiet.small", {}, notes.filter(Boolean).join(" ")),
    ];
  }
}
