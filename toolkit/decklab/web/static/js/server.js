// Talks to the server, and holds the pool as the server last told it.
// All that is asked about the pool goes through one queue, so Save comes after every edit before it.

import { problemText, tell } from "./notices.js";

const TOO_LARGE = 413, FORBIDDEN = 403;
const MILLISECONDS_OF_QUIET = 150;
const listeners = [], waiting = new Map();
let queue = Promise.resolve(), delayed = null, timer;
// How often the pool has been changed by something other than this page.
let surprises = 0;

export let pool = null;
// Whether the server has said that no pool is open.
export let isEmpty = false;
// Null while the server answers, and otherwise "stopped" or "restarted".
export let absence = null;
export const onPool = (listener) => listeners.push(listener);
export const redraw = () => listeners.forEach((listener) => listener());
export const cardOf = (id) => pool.byId.get(id);
export const deckOf = (name) => pool.decks.find((deck) => deck.name === name);
export const answerOf = (kind, deck = "") => pool.answers.find((answer) => answer.kind === kind && answer.deck === deck);

const refusal = (message) => ({ refused: [{ message }] });

function setAbsence(now) {
  const isNews = now !== absence;
  absence = now;
  if (isNews) redraw();
}

function gone(how) {
  setAbsence(how);
  return { ...refusal("The studio has stopped, so that was not done."), gone: true };
}

// Never throws. What went wrong is in the answer's `refused`. It names the states that it is made for.
export async function request(method, path, body, { revision = pool?.revision, game = "" } = {}) {
  const headers = { "Content-Type": "application/json", "Pool-Revision": revision, "Game-State": game };
  const response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body) }).catch(() => null);
  if (!response) return gone("stopped");
  if (response.status === FORBIDDEN) return gone("restarted");
  setAbsence(null);
  if (response.status === TOO_LARGE) return refusal("That is too long for the studio to take.");
  return response.ok ? response.json().catch(() => gone("stopped")) : refusal("This is a fault in decklab. The terminal has the details.");
}

function take(answer) {
  if (answer.notes) tell(answer.notes);
  if (answer.pool === null && !pool && !isEmpty) {
    isEmpty = true;
    redraw();
  }
  // Another tab has opened a pool, and nothing of this page is about that one.
  if (answer.pool && (isEmpty || (pool && pool.opening !== answer.pool.opening))) {
    sessionStorage.clear();
    location.reload();
    return new Promise(() => {});
  }
  const news = (told) => JSON.stringify([told.revision, told.conflict, told.answers]);
  if (answer.pool && (!pool || news(pool) !== news(answer.pool))) {
    pool = { ...answer.pool, byId: new Map(answer.pool.cards.map((card) => [card.id, card])) };
    redraw();
  }
  return answer;
}

async function catchUp() {
  const answer = await request("GET", "pool");
  if (answer.pool && answer.pool.revision !== pool?.revision) surprises += 1;
  return take(answer);
}

// For work that has its turn. `noted` is given the answer before the page is drawn anew.
export async function post(path, body, madeFor, noted = () => {}) {
  const answer = await request("POST", path, body, madeFor);
  noted(answer);
  if (answer.stale) await catchUp();
  return take(answer);
}

// `work` is given the revision that it was made for: the one on show, as this page's own edits leave it.
export function inTurn(work) {
  hurry();
  const [seen, revision] = [surprises, pool?.revision];
  const done = queue.then(() => work({ revision: seen === surprises ? pool?.revision : revision }));
  queue = done.catch(reportError);
  return done;
}

// Waits for a pause in typing, or until anything else is asked.
export function inTurnSoon(work) {
  clearTimeout(timer);
  [delayed, timer] = [work, setTimeout(hurry, MILLISECONDS_OF_QUIET)];
}

function hurry() {
  const work = delayed;
  delayed = null;
  if (work) inTurn(work);
}

export const refresh = () => inTurn(catchUp);

// The same request twice, with no answer in between, is one request, unless it `repeats`.
export function send(path, body = {}, { repeats = false, game } = {}) {
  const text = JSON.stringify([path, body]);
  if (repeats || !waiting.has(text)) {
    waiting.set(text, inTurn((madeFor) => post(path, body, { ...madeFor, game })).finally(() => waiting.delete(text)));
  }
  return waiting.get(text);
}

export function toldIfRefused(answer) {
  if (answer.refused) tell(answer.refused.map(problemText), true);
  return answer;
}

export const act = (path, body, settings) => send(path, body, settings).then(toldIfRefused);
