// Talks to the server, and holds the pool as the server last told it.

import { button, h } from "./dom.js";
import { problemText, showBanner, tell } from "./notices.js";

const TOO_LARGE = 413, FORBIDDEN = 403;
const listeners = [];
let queue = Promise.resolve(), isGone = false;

export let pool = null;
export const onPool = (listener) => listeners.push(listener);
export const cardOf = (id) => pool.byId.get(id);
export const deckOf = (name) => pool.decks.find((deck) => deck.name === name);

const refusal = (message) => ({ refused: [{ message }] });

function gone() {
  isGone = true;
  showBanner(
    h("p", {}, h("b", {}, "The studio has stopped. "),
      "Your edits and your game are kept. Run decklab studio again, and open the address that it prints."),
    button("Try again", refresh),
  );
  return { ...refusal("The studio has stopped."), gone: true };
}

// Never throws. What went wrong is in the answer's `refused`.
export async function request(method, path, body, gameState = "") {
  try {
    const headers = { "Content-Type": "application/json", "Pool-Revision": pool?.revision, "Game-State": gameState };
    const response = await fetch(`api/${path}`, { method, headers, body: body && JSON.stringify(body) });
    if (response.status === FORBIDDEN) return gone();
    if (response.status === TOO_LARGE) return refusal("That is too long for the studio to take.");
    return response.ok ? await response.json() : refusal("This is a fault in decklab. The terminal has the details.");
  } catch {
    return gone();
  }
}

function take(answer) {
  if (answer.notes) tell(answer.notes);
  const news = (told) => JSON.stringify([told.revision, told.conflict, told.answers]);
  if (answer.pool && (isGone || !pool || news(pool) !== news(answer.pool))) {
    isGone = false;
    pool = { ...answer.pool, byId: new Map(answer.pool.cards.map((card) => [card.id, card])) };
    listeners.forEach((listener) => listener());
  }
  return answer;
}

// Requests about the pool go one at a time, so that quick edits arrive in their order.
function inTurn(method, path, body) {
  const answer = queue.then(() => request(method, path, typeof body === "function" ? body() : body));
  queue = answer.then(take).catch(reportError);
  return queue.then(() => answer);
}

export const refresh = () => inTurn("GET", "pool");
// `body` may be a function, which is called when the request's turn has come.
export const send = (path, body = {}) => inTurn("POST", path, body);

export function toldIfRefused(answer) {
  if (answer.refused && !answer.gone) tell(answer.refused.map(problemText), true);
  return answer;
}

export const act = (path, body) => send(path, body).then(toldIfRefused);
