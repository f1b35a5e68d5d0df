// What has been typed into cards and is not yet in the pool: it has an error, it is a new card, or
// the server is away. Drafts are kept in the browser's storage, which all of a studio's tabs share.
//
// By column, a draft has the typed `cells`, the card's cells as they were `seen` at the last key, and
// as they were `before` the typing began. Its `problems` are the server's last word on it.
// A new card `isWanted` once the user has tried to add it.

import { title } from "../dom.js";
import { tell } from "../notices.js";
import { absence, inTurn, inTurnSoon, onPool, pool, post, redraw } from "../server.js";

// The key of the card that has not been added yet.
export const NEW = "";
let listener = () => {};

const place = () => `drafts of ${pool.path}`;
const all = () => new Map(JSON.parse(localStorage.getItem(place())));
const isBegun = ([key, { cells }]) => key !== NEW || Object.entries(cells).some(([column, text]) => column !== "type" && text.trim());

export const cardWithKey = (key) => pool.cards.find((card) => card.key === key);
export const draftOf = (key) => all().get(key);
export const onAnswer = (work) => { listener = work; };
// The keys of the drafts that Save must wait for.
export const unfinished = () => [...all()].filter(isBegun).map(([key]) => key);
export const dropDrafts = () => localStorage.removeItem(place());

function keep(key, draft) {
  const drafts = all();
  if (draft && Object.keys(draft.cells).length) drafts.set(key, draft);
  else drafts.delete(key);
  if (drafts.size) localStorage.setItem(place(), JSON.stringify([...drafts]));
  else dropDrafts();
}

export const dropDraft = (key) => keep(key, null);

// Edits with one `typing` are undone together.
export function type(key, cells, typing, before = {}) {
  const draft = { cells: {}, seen: {}, before: {}, ...draftOf(key), typing }, now = cardWithKey(key)?.cells ?? {};
  for (const [column, text] of Object.entries(cells)) {
    draft.cells[column] = text;
    draft.seen[column] = now[column];
    draft.before[column] ??= before[column] ?? now[column];
  }
  keep(key, { ...draft, label: cardWithKey(key)?.label, isTried: false });
  inTurnSoon(() => deliverAll());
}

// The faulty cells go back to what they held before, and not to the last text that made sense.
export function discard(key) {
  const { cells, seen, before, problems = [], typing } = draftOf(key), now = cardWithKey(key).cells;
  const faulty = problems.map(({ column }) => column);
  const columns = faulty.length && faulty.every((column) => column in cells) && !("type" in cells) ? faulty : Object.keys(cells);
  type(key, Object.fromEntries(columns.map((column) => [column, now[column] === seen[column] ? before[column] ?? now[column] : now[column]])), typing);
  return deliverSoon(key);
}

function clashes({ cells, seen }, card) {
  return Object.keys(cells).filter((column) => ![seen[column], cells[column]].includes(card.cells[column])).map((column) =>
    ({ column, message: `Meanwhile this has become "${card.cells[column]}". Type here again to replace that.` }));
}

function settle(key, sent, answer, isWanted) {
  const draft = draftOf(key);
  if (!draft || answer.gone || answer.stale) return;
  if (answer.pool && key === NEW) {
    dropDraft(NEW);
    const later = Object.entries(draft.cells).filter(([column, text]) => text !== sent[column]);
    keep(answer.card.key, { ...draft, cells: Object.fromEntries(later), seen: answer.card.cells, before: {}, problems: [] });
  } else {
    const isTried = JSON.stringify(draft.cells) === JSON.stringify(sent);
    for (const column of answer.pool ? Object.keys(sent) : []) {
      draft.seen[column] = answer.card.cells[column];
      if (draft.cells[column] === sent[column]) for (const part of [draft.cells, draft.before]) delete part[column];
    }
    keep(key, { ...draft, isTried, isWanted: isWanted || draft.isWanted, problems: answer.refused, texts: answer.texts });
  }
  listener(key, answer);
}

// A new card is only looked at, unless it is to be added.
async function deliver(key, { add = false, texts } = {}) {
  const draft = draftOf(key), card = cardWithKey(key), preview = key === NEW && !add;
  if (!draft) return {};
  if (key !== NEW && !card) {
    dropDraft(key);
    const typed = Object.entries(draft.cells).map(([column, text]) => `${title(column)}: ${text}`);
    tell(["A card that you were typing in is no longer in the pool. You had typed:", ...typed], true);
    return {};
  }
  const refused = card ? clashes(draft, card) : [], noted = (answer) => settle(key, draft.cells, answer, add);
  if (refused.length) {
    noted({ refused });
    return { refused };
  }
  const cells = { ...draft.cells, ...(preview && !draft.cells.name?.trim() && { name: "Unnamed card" }) };
  const answer = await post("card", { id: card?.id, cells, texts, typing: draft.typing, preview }, {}, noted);
  // Another tab has changed the pool. The draft still stands, unless that was in its own cells.
  return answer.stale ? deliver(key, { add, texts }) : answer;
}

export const deliverSoon = (key, settings) => inTurn(() => deliver(key, settings).finally(redraw));

// For work that has its turn. Before a save, every draft is tried, and a new card is added.
export async function deliverAll(isSaving = false) {
  const untried = () => [...all()].filter(([, { isTried }]) => !isTried).map(([key]) => key);
  const keys = isSaving ? unfinished() : untried();
  for (const key of keys) await deliver(key, { add: isSaving });
  if (keys.length) redraw();
  if (isSaving && !absence && untried().some((key) => unfinished().includes(key))) await deliverAll(true);
}

// A save gives a new or a renamed card another key.
onPool(() => {
  for (const [key, draft] of pool ? all() : []) {
    const card = key !== NEW && !cardWithKey(key) && pool.cards.find(({ label }) => label === draft.label);
    if (!card) continue;
    dropDraft(key);
    keep(card.key, draft);
  }
});
