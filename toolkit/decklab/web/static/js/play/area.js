// The Play area: the table, the person's moves, following the other side, and the log.

import { button, fill, h } from "../dom.js";
import { Job } from "../jobs.js";
import { problemList } from "../notices.js";
import { inTurn, post, request, toldIfRefused } from "../server.js";
import { marksOf, table } from "./board.js";
import { Moves } from "./moves.js";
import { reviewShown, stepper } from "./review.js";
import { showSetup } from "./setup.js";

const MILLISECONDS_FOR_A_STEP = 650, MILLISECONDS_FOR_A_SENTENCE = 300, LONGEST_STEP = 2200;
const area = document.getElementById("area-play");
const felt = h("div.felt");
const turnPanel = h("section.panel.turn", { "aria-label": "Your moves" });
const reviewPanel = h("section.panel.stack.review");
const log = h("ol.plain.log", { tabindex: 0, "aria-label": "Log" });
const playing = h("div.playing", {}, felt, h("aside", {}, turnPanel, reviewPanel, h("section.panel.log-panel", {}, h("h2", {}, "What happened"), log)));
const review = new Job("review", () => show());
const MILLISECONDS_OF_PATIENCE = 600;
const readying = new Job("table", () => readying.running && fill(area, h("section.panel.stack.setup", {},
  h("h2", {}, "Laying the table"),
  h("p", {}, "The players practise once on cards or rules that are new to them, which can take a few minutes. You can go on editing meanwhile."),
  readying.status())));

// `frame` is the one on show while the other side is followed or the game is reviewed, else null.
let game, state, moves, frame = null, timer, isBusy = false, isChoosing = false, isLoaded = false;

const lastFrame = () => game.frames.length - 1;
const isFollowing = () => timer !== undefined;

// Shows the server's work for as long as a game is awaited.
async function patiently(asked) {
  const looks = setInterval(() => readying.running || readying.resume(), MILLISECONDS_OF_PATIENCE);
  const answer = await asked;
  clearInterval(looks);
  readying.forget();
  return answer;
}

// It takes its cards from the pool, so it waits for the edits before it. Later ones need not wait for it.
const askForGame = async (body) => post("game/new", body, { ...await inTurn((madeFor) => madeFor), game: state });

async function ask(path, body = {}) {
  if (isBusy) return {};
  isBusy = true;
  area.setAttribute("aria-busy", true);
  const asked = path === "new" ? patiently(askForGame(body)) : request("POST", `game/${path}`, body, { game: state });
  const answer = toldIfRefused(await asked);
  if (answer.stale) await load();
  isBusy = false;
  area.setAttribute("aria-busy", false);
  return answer;
}

// `from` is the first frame that the person has not seen.
function take({ game: told, state: now }, from = Infinity) {
  if (told === undefined) return;
  [game, state, isChoosing] = [told, now, !told];
  review.forget();
  if (!game) return show();
  moves = new Moves(game, play, (isAiming) => { show(); if (isAiming) felt.querySelector(".aim")?.focus(); });
  const isNews = ({ actor, marks }) => actor !== 0 || marks.length;
  follow(game.frames.slice(from).some(isNews) ? from : Infinity);
}

function follow(at) {
  clearTimeout(timer);
  [frame, timer] = at <= lastFrame() ? [at, null] : [null, undefined];
  if (frame === null) return arrive();
  const time = MILLISECONDS_FOR_A_STEP + MILLISECONDS_FOR_A_SENTENCE * game.frames[at].story.length;
  timer = setTimeout(() => follow(at + 1), Math.min(LONGEST_STEP, time));
  return show();
}

function arrive() {
  const hadFocus = area.contains(document.activeElement);
  if (game.verdict) review.start({}, request("POST", "game/review", {}, { game: state }));
  show();
  if (hadFocus) (felt.querySelector("button.ready") ?? turnPanel.querySelector("button")).focus({ preventScroll: true });
}

async function load() {
  const answer = await patiently(request("GET", "game"));
  if (answer.refused && game === undefined) fill(area, h("div.empty", {}, problemList(answer.refused.map((at) => at.message)), button("Try again", load)));
  take(answer);
}

async function play(move) {
  const seen = game.frames.length;
  take(await ask("move", { move }), seen);
}

async function hint() {
  const answer = await ask("hint");
  if (answer.chance !== undefined) moves.hint(answer);
}

const takeBack = async () => take(await ask("take-back"));

async function start(choices) {
  const answer = await ask("new", choices);
  if (answer.refused) show();
  take(answer, 0);
}

function stepTo(at) {
  frame = Math.max(0, Math.min(lastFrame(), at));
  show();
}

function choose(isOn) {
  isChoosing = isOn;
  show();
}

const story = ({ story: sentences }) => h("p.story", { role: "status" }, sentences.join(" "));

function turnShown() {
  const newGame = button("New game", () => choose(true), { class: [game.verdict && "primary"] });
  const back = button("Take back", takeBack, { disabled: !game.made, "aria-keyshortcuts": "u" });
  if (isFollowing()) {
    const { turn, actor } = game.frames[frame];
    return [h("h2", {}, `Turn ${turn}: ${game.names[actor]}`), story(game.frames[frame]), h("div.row", {}, button("Skip ahead", () => follow(Infinity)))];
  }
  if (game.verdict) {
    return [
      h("h2", {}, game.won ? "You won" : "The game is over"),
      frame === null ? h("p.story", {}, game.verdict) : story(game.frames[frame]),
      stepper(frame ?? lastFrame(), lastFrame(), stepTo), h("div.row", {}, newGame, back),
    ];
  }
  return [
    h("h2", {}, `Turn ${game.turn}`), moves.panel(),
    h("div.row.small.tools", {}, button("Hint", hint, { "aria-keyshortcuts": "h" }), back, button("Resign", async () => take(await ask("resign"))), newGame),
  ];
}

function showLog() {
  const frames = game.frames.slice(0, (frame ?? lastFrame()) + 1);
  fill(log, frames.map((at, index) => [
    at.turn !== frames[index - 1]?.turn && h("li.turn-mark", {}, `Turn ${at.turn}`),
    at.story.length > 0 && h("li", { vars: { colour: game.colours[at.actor] } }, at.story[0], at.story.slice(1).map((text) => h("span", {}, text))),
  ]));
  log.scrollTop = log.scrollHeight;
}

function show() {
  if (readying.running) return null;
  if (isChoosing) return showSetup(area, start, game && (() => choose(false)));
  if (area.firstChild !== playing) fill(area, playing);
  const shown = frame === null ? null : game.frames[frame];
  fill(felt, shown ? table(game, shown.sides, marksOf(shown), shown.actor) : table(game, game.sides, moves.uses(), game.verdict ? null : 0));
  fill(turnPanel, turnShown());
  felt.querySelector(".was-target, .hinted")?.scrollIntoView({ block: "nearest" });
  reviewPanel.hidden = !game.verdict || isFollowing();
  fill(reviewPanel, h("h2", {}, "Review"), review.status(), review.now.result && reviewShown(game, review.now.result, frame ?? lastFrame(), stepTo));
  return showLog();
}

function onKey({ key, repeat }) {
  if (isFollowing()) return key === "Escape" && follow(Infinity);
  const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (game.verdict) return by && stepTo((frame ?? lastFrame()) + by);
  if (by) {
    const picks = [...felt.querySelectorAll(felt.querySelector(".aim") ? "button.aim" : "button")];
    return picks.at((picks.indexOf(document.activeElement) + by) % picks.length)?.focus();
  }
  if (repeat) return null;
  const ending = () => moves.ending && play(moves.ending.index);
  return { e: ending, h: hint, u: () => game.made && takeBack(), Escape: () => moves.pick(null) }[key]?.();
}

document.addEventListener("keydown", (event) => {
  const isOurs = !area.hidden && game && !isChoosing && !document.querySelector("dialog[open]");
  if (isOurs && !event.ctrlKey && !event.metaKey && !event.altKey) onKey(event);
});

export function showPlay() {
  if (!isLoaded) {
    isLoaded = true;
    fill(area, h("p.empty", {}, "Laying the table…"));
    load();
  } else if (game !== undefined) show();
}
