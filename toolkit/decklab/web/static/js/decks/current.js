// Which deck is open.

import { act, deckOf, pool } from "../server.js";

const KEPT = "deck";

export const currentDeck = () => deckOf(sessionStorage.getItem(KEPT)) ?? pool.decks[0];
export const chooseDeck = (name) => sessionStorage.setItem(KEPT, name);
// `by` has the copies to add or take out, by card id.
export const changeDeck = (by, name = currentDeck().name) => act("deck/change", { name, by });
export const copiesIn = (deck, id) => (Object.hasOwn(deck.copies, id) ? deck.copies[id] : 0);
