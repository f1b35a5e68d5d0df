// A deck as cards to print and cut out: nine to a page, at the usual size of 63 by 88 mm.

import { button, fill, h, plural } from "../dom.js";
import { face } from "../faces.js";
import { cardOf, pool } from "../server.js";
import { copiesIn, currentDeck } from "./current.js";

const CARDS_ON_A_PAGE = 9, COPIES_OF_A_TOKEN = 3, MOST_COPIES = 100;

export function showProxies(area) {
  const deck = currentDeck() ?? { name: "No deck", copies: {}, tokens: [] };
  const cards = [
    ...pool.cards.flatMap((card) => Array(Math.min(MOST_COPIES, copiesIn(deck, card.id))).fill(card)),
    ...deck.tokens.flatMap((id) => Array(COPIES_OF_A_TOKEN).fill(cardOf(id))),
  ];
  const pages = Array.from({ length: Math.ceil(cards.length / CARDS_ON_A_PAGE) },
    (_, page) => cards.slice(page * CARDS_ON_A_PAGE, (page + 1) * CARDS_ON_A_PAGE));
  const tokens = deck.tokens.length ? `, with ${COPIES_OF_A_TOKEN} of each token` : "";
  fill(area,
    h("div.row.panel.unprinted", {},
      h("a.button", { href: "#decks" }, "Back to the deck"), button("Print", () => print(), { class: ["primary"] }),
      h("span.small", {}, `${deck.name}: ${plural(cards.length, "card")} on ${plural(pages.length, "page")}${tokens}. Print at 100%, on A4 or Letter.`)),
    h("div.sheets", {}, pages.map((page) => h("div.sheet", {}, page.map((card) => face(card, { plain: true }))))));
}
