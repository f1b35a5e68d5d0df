// What has been typed into the rules and is not yet in the pool: it has an error, or the server is
// away. It is kept in the browser's storage, as a card's draft is.
//
// A draft is of a `kind`, "text" or "choice", and `at` a file or a path. It has the typed `text`, and
// what stood there as it was `seen` at the last key. Its `problems` are the server's last word on it.

import { tell } from "../notices.js";
import { absence, inTurnSoon, pool, post, redraw } from "../server.js";

const CLASH = "Meanwhile this has been changed elsewhere. Type here again to replace that, or discard what you typed.";
// What this page's own typing last made of each.
const results = new Map();

const place = () => `rule drafts of ${pool.path}`;
const all = () => new Map(JSON.parse(localStorage.getItem(place())));
const keyOf = (kind, at) => `${kind} ${at}`;

export const ruleDraft = (kind, at) => all().get(keyOf(kind, at));
export const unfinishedRules = () => [...all().values()];
export const dropRuleDrafts = () => localStorage.removeItem(place());
export const choiceAt = (path) => pool.rules.groups.flatMap((group) => group.choices).find((choice) => choice.path === path);
export const inPool = (kind, at) => (kind === "text" ? pool.rules.files.find((file) => file.name === at)?.text : choiceAt(at)?.value);
export const isOwnDoing = (kind, at) => results.get(keyOf(kind, at)) === inPool(kind, at);

function keep(kind, at, draft) {
  const drafts = all();
  if (draft) drafts.set(keyOf(kind, at), draft);
  else drafts.delete(keyOf(kind, at));
  if (drafts.size) localStorage.setItem(place(), JSON.stringify([...drafts]));
  else dropRuleDrafts();
}

// Edits with one `typing` are undone together.
export function typeRule(kind, at, text, typing) {
  const earlier = ruleDraft(kind, at);
  keep(kind, at, { ...earlier, kind, at, text, typing, seen: inPool(kind, at), isTried: false });
  tell([]);
  inTurnSoon(() => deliverRules());
}

// With the text from `before` the typing, that returns, and not the last one that made sense.
export function discardRule(kind, at, before) {
  const { typing, seen } = ruleDraft(kind, at), now = inPool(kind, at);
  keep(kind, at, null);
  results.delete(keyOf(kind, at));
  tell([]);
  if (before !== undefined && seen === now && before !== now) typeRule(kind, at, before, typing);
  redraw();
}

async function deliver({ kind, at, text, typing, seen }) {
  const now = inPool(kind, at);
  if (now === undefined) {
    keep(kind, at, null);
    return tell([`The rules no longer have ${at}. You had typed:`, text], true);
  }
  const settle = (answer) => {
    const draft = ruleDraft(kind, at);
    if (!draft || answer.gone || answer.stale) return;
    const isTried = draft.text === text;
    keep(kind, at, answer.pool && isTried ? null : { ...draft, isTried, problems: answer.refused });
  };
  if (![seen, text].includes(now)) return settle({ refused: [{ message: CLASH }] });
  const noted = (answer) => {
    settle(answer);
    if (!answer.pool) return;
    const { files, groups } = answer.pool.rules, later = ruleDraft(kind, at);
    const made = kind === "text" ? files.find((file) => file.name === at).text
      : groups.flatMap((group) => group.choices).find((choice) => choice.path === at)?.value;
    results.set(keyOf(kind, at), made);
    if (later) keep(kind, at, { ...later, seen: made });
  };
  const answer = await post(`rules/${kind}`, { at, text, typing }, {}, noted);
  // Another tab has changed the pool. The draft still stands, unless that was in the same place.
  if (answer.stale && ruleDraft(kind, at)) await deliver(ruleDraft(kind, at));
}

// For work that has its turn. A draft that was refused is tried again `anyway`, or once another has got in.
export async function deliverRules(anyway = false) {
  const before = unfinishedRules(), due = before.filter(({ isTried }) => anyway || !isTried);
  for (const { kind, at } of due) if (ruleDraft(kind, at)) await deliver(ruleDraft(kind, at));
  if (due.length) redraw();
  const left = unfinishedRules();
  if (!absence && left.length && (left.length < before.length || (anyway && left.some(({ isTried }) => !isTried)))) await deliverRules(true);
}
