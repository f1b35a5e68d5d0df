// The Play area: a game with the server, on the table, with its tools and its log.

import { button, fill, h } from "../dom.js";
import { Job } from "../jobs.js";
import { problemList } from "../notices.js";
import { inTurn, post, request, toldIfRefused } from "../server.js";
import { Log } from "../table/log.js";
import { openRules, openSheet } from "../table/sheets.js";
import { Table } from "../table/table.js";
import { Telling } from "../table/telling.js";
import { allowDragging } from "./dragging.js";
import { focusFirst, moveFocus } from "./keys.js";
import { Moves } from "./moves.js";
import { marksOf, Review, stepper } from "./review.js";
import { showSetup } from "./setup.js";

const MILLISECONDS_OF_PATIENCE = 600;
const area = document.getElementById("area-play");
const table = new Table(), telling = new Telling(table), log = new Log();
const review = new Review((at) => { stepTo(at); table.element.scrollIntoView({ block: "nearest" }); });
const tools = h("div.tools"), goal = h("section.panel.goal"), outcome = h("p.outcome", { role: "status" });
const playing = h("div.playing", {}, table.element,
  h("aside", {}, tools, goal, review.element, h("section.panel.log-panel", {}, h("h2", {}, "What happened"), log.element)));
const readying = new Job("table", () => readying.running && fill(area, h("section.panel.stack.setup", {},
  h("h2", {}, "Laying the table"),
  h("p", {}, "The players practise once on cards or rules that are new to them, which can take a few minutes. You can go on editing meanwhile."),
  readying.status())));

// `frame` is the one on show. `unseen` is the first that came after the person's last move.
let game, state, moves, frame, unseen = 0, isBusy = false, isChoosing = false, isLoaded = false;

const lastFrame = () => game.frames.length - 1;
const movesNow = () => (game && !game.verdict && !telling.isRunning && !isBusy ? moves : null);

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
  [game, state, isChoosing, unseen] = [told, now, !told, from];
  review.forget();
  telling.stop();
  if (!game) return showSetupOrTable();
  moves = new Moves(game, {
    play,
    show: showChoice,
    foresee: async (wanted) => (await request("POST", "game/outcomes", { moves: wanted }, { game: now })).outcomes,
    foreseen: (asker) => asker === movesNow() && showMarks(),
  });
  showSetupOrTable();
  if (from === 0) draw(0);
  showTools();
  return telling.start(game, from, { say: showStory, draw: (at) => draw(at, { news: true, moves: true }), end: arrive, seat: 0 });
}

function arrive() {
  const isNewTurn = unseen <= lastFrame() && game.frames.slice(unseen).some(({ on_turn: side }) => side !== 0) && game.frames.at(-1).on_turn === 0;
  telling.stop();
  draw(lastFrame(), { moves: true, beside: moves.beside }, game.turn);
  if (game.verdict) {
    review.start(game, state);
    showStep();
    showVerdict();
  } else {
    if (moves.offered.length) table.spread(moves.offered);
    if (isNewTurn) table.announce("Your turn");
    showChoice();
  }
  review.element.hidden = !game.verdict;
  if (!area.hidden && (area.contains(document.activeElement) || document.activeElement === document.body)) focusFirst(table);
}

async function load() {
  const answer = await patiently(request("GET", "game"));
  if (answer.refused && game === undefined) fill(area, h("div.empty", {}, problemList(answer.refused.map((at) => at.message)), button("Try again", load)));
  take(answer);
}

async function play(move, switched) {
  const seen = game.frames.length;
  take(await ask("move", { move, switched }), seen);
}

async function hint() {
  if (telling.isRunning) arrive();
  const answer = await ask("hint");
  if (answer.chance !== undefined) moves.hint(answer);
}

const takeBack = async () => take(await ask("take-back"));

async function start(choices) {
  const answer = await ask("new", choices);
  if (answer.refused) showSetupOrTable();
  take(answer, 0);
}

function choose(isOn) {
  if (telling.isRunning) arrive();
  isChoosing = isOn;
  showSetupOrTable();
}

function stepTo(wanted) {
  const at = Math.max(0, Math.min(lastFrame(), wanted)), costly = review.at(at);
  draw(at, { news: !costly, moves: Math.abs(at - frame) === 1 }, costly && game.frames[at + 1].turn);
  if (costly) table.mark(marksOf(costly));
  showStep();
}

// A frame has the turn in which it was decided, which a question that follows may not be in.
function draw(at, settings, turn) {
  frame = at;
  table.draw(game, { ...game.frames[at], turn: turn ?? game.frames[at].turn }, { ...settings, who: ["you", ...game.agents.slice(1)] });
  log.show(game, at);
}

const showBar = (words, buttons) => fill(table.bar, h("div.words-said", {}, words), h("div.buttons", {}, buttons));
const story = (sentences) => h("p.story", { role: "status" }, sentences.join(" "));
const showStory = (at) => showBar(story(game.frames[at].story), button("Skip ahead", arrive));

const inBrief = ({ name, text, stats }) => [name, text || stats.map((stat) => `${stat.name} ${stat.value}`).join(", ")].filter(Boolean).join(": ");

function showMarks() {
  const marks = moves.marks();
  for (const key of moves.switchable) table.spot(key).classList.toggle("switched", marks.switched.has(key));
  const held = table.face(moves.picked);
  fill(outcome, moves.outcomeText() || (held && h("span.read", {}, inBrief(held))));
  table.mark(marks);
}

function showChoice(takesFocus = false) {
  const { prompt, note, buttons } = moves.bar(), latest = game.frames.findLast((at) => at.story.length).story;
  // A question that answers a card tells that card's story itself.
  showBar([moves.picked ? outcome : note || (!game.answered && story(latest)), prompt && h("p.prompt", {}, prompt)], buttons);
  showMarks();
  if (takesFocus) focusFirst(table);
}

function showStep() {
  const costly = review.at(frame), told = [...game.frames[frame].story, ...(frame === lastFrame() ? [game.verdict] : [])];
  const words = costly ? [h("p.yours", {}, `You chose: ${costly.taken.text}`), h("p.better", {}, `Better: ${costly.better.text}`)] : story(told);
  showBar(words, stepper(frame, lastFrame(), stepTo));
  review.show(frame);
}

function showVerdict() {
  const [kind, heading] = game.won ? ["won", "Victory"] : game.winner === null && !game.resigned ? ["tied", "No winner"] : ["lost", "Defeat"];
  const look = () => { stepTo(frame); focusFirst(table); review.element.scrollIntoView({ block: "nearest" }); };
  table.cover(h("div.verdict", { class: [kind], role: "alert" }, h("h2", {}, heading), h("p", {}, game.verdict),
    !game.resigned && h("p.reason", {}, game.frames.at(-1).story.slice(-2).join(" ")), h("p.reason", {}, game.reason),
    h("div.buttons", {}, button("Review the game", look, { class: ["primary"] }), button("Play again", () => choose(true)))));
}

function listMoves() {
  if (telling.isRunning) arrive();
  const sheet = openSheet("All your moves", h("div.all-moves", { onclick: ({ target }) => target.closest("button") && sheet.close() }, moves.all.map((move) => moves.button(move, { isWhole: true }))));
}

function showTools() {
  const disabled = Boolean(game.verdict);
  fill(tools,
    button("Rules", () => openRules(game), { "aria-keyshortcuts": "r" }),
    button("Hint", hint, { disabled, "aria-keyshortcuts": "h" }),
    button("Take back", takeBack, { disabled: !game.made && !game.resigned, "aria-keyshortcuts": "u" }),
    button("Moves", listMoves, { disabled, "aria-keyshortcuts": "m" }),
    button("Resign", async () => take(await ask("resign")), { disabled }),
    button("New game", () => choose(true)));
  fill(goal, h("h2", {}, "The goal"), h("p", {}, game.rules[0].lines[1] ?? game.rules.at(-1).lines.at(-1)),
    h("p.quiet", {}, "Pick a glowing card, and then a marked target. Point at any card to read it."));
  [goal.hidden, review.element.hidden] = [disabled, true];
}

// The table takes what is left of the window under the page's header.
const fitWindow = () => playing.style.setProperty("--above", `${area.getBoundingClientRect().top + scrollY}px`);

function showSetupOrTable() {
  if (readying.running) return;
  if (isChoosing) showSetup(area, start, game && (() => choose(false)));
  else if (area.firstChild !== playing) fill(area, playing);
  fitWindow();
}

// A press skips the telling. On the end of one's own move it also counts, so that play can be quick.
table.onPress = (key) => {
  if (telling.isRunning) {
    const isCaughtUp = frame === lastFrame() && game.frames[frame].actor === 0;
    arrive();
    if (!isCaughtUp) return true;
  }
  return Boolean(movesNow()?.press(key));
};
table.onPoint = (key) => {
  moves.point(key);
  if (movesNow()?.picked) showMarks();
};
allowDragging(table, movesNow);
addEventListener("resize", fitWindow);

function onKey(event) {
  const { key, repeat } = event;
  if (key === "r") return repeat || openRules(game);
  if (telling.isRunning) return key === "Escape" && arrive();
  const step = game.verdict && { ArrowLeft: frame - 1, ArrowRight: frame + 1, Home: 0, End: lastFrame() }[key];
  if (Number.isInteger(step) || (key.startsWith("Arrow") && event.target !== log.element)) {
    event.preventDefault();
    return Number.isInteger(step) ? stepTo(step) : moveFocus(table, key);
  }
  if (repeat) return null;
  const back = () => game.made && takeBack(), ending = () => moves.ending && moves.play(moves.ending);
  return (game.verdict ? { u: back, Escape: () => stepTo(frame) } : { e: ending, h: hint, m: listMoves, u: back, Escape: () => moves.pick(null) })[key]?.();
}

document.addEventListener("keydown", (event) => {
  const isOurs = !area.hidden && game && !isChoosing && !document.querySelector("dialog[open]");
  if (isOurs && !event.ctrlKey && !event.metaKey && !event.altKey) onKey(event);
});

export function showPlay() {
  if (!isLoaded) {
    isLoaded = true;
    area.setAttribute("aria-busy", false);
    fill(area, h("p.empty", {}, "Laying the table…"));
    load();
  } else if (game !== undefined) showSetupOrTable();
}
