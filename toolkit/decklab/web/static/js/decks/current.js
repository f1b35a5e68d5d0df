// Which deck is open.

import { act, deckOf, pool } from "../server.js";

const KEPT = "open deck";

// By its name, or else by its key, which outlasts a rename and the undoing of one.
export function currentDeck() {
  const { name, key } = JSON.parse(sessionStorage.getItem(KEPT)) ?? {};
  const deck = deckOf(name) ?? pool.decks.find((other) => other.key === key);
  if (deck) chooseDeck(deck.name);
  return deck ?? pool.decks[0];
}

export const chooseDeck = (name) => sessionStorage.setItem(KEPT, JSON.stringify({ name, key: deckOf(name).key }));
// `by` has the copies to add or take out, by card id.
export const changeDeck = (by, name = currentDeck().name) => act("deck/change", { name, by }, { repeats: true });
export const copiesIn = (deck, id) => (Object.hasOwn(deck.copies, id) ? deck.copies[id] : 0);
