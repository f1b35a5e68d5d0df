// The Decks area: one deck's standing at the top, the cards to add, its list, and help with it.

import { CardBrowser } from "../browser.js";
import { button, field, fill, h, plural, points, select } from "../dom.js";
import { tintOf } from "../faces.js";
import { askInDialog, problemList, problemText } from "../notices.js";
import { act, pool, send } from "../server.js";
import { changeDeck, chooseDeck, copiesIn, currentDeck } from "./current.js";
import { helpPanels, showHelp } from "./help.js";

const FORMATS = { txt: "Text", csv: "CSV", cod: "Cockatrice" };
const standing = h("div.standing.panel");
const list = h("section.panel.deck-list");
const empty = h("div.empty", {}, h("h2", {}, "This pool has no deck yet"),
  h("p", {}, "Start one, and then click cards, paste a list, or have it completed."), button("New deck", () => newDeck(), { class: ["primary"] }));
const browser = new CardBrowser({
  pick: (card) => changeDeck({ [card.id]: 1 }),
  label: (card) => `Add ${card.label}`,
  badge: (card) => copiesIn(currentDeck(), card.id) > 0 && `×${copiesIn(currentDeck(), card.id)}`,
  repeats: true,
  isOffered: (card) => card.most !== 0,
  only: { text: "In the deck", test: (card) => copiesIn(currentDeck(), card.id) > 0 },
});
const builder = h("div", {}, standing, h("div.builder", {}, browser.element, list, h("div.stack.help", {}, helpPanels)));

function open(name) {
  chooseDeck(name);
  showDecks();
}

function askForName(heading, value, action, submit) {
  const name = h("input", { value, autofocus: true, autocomplete: "off" });
  askInDialog(heading, field("Name", name), action, async () => {
    const answer = await submit(name.value);
    if (answer.name) open(answer.name);
    return answer;
  });
  name.select();
}

const newDeck = (like) =>
  askForName(like ? `A new deck like ${like}` : "A new deck", like ? `${like}-2` : "", "Make it", (name) => send("deck/new", { name, like }));
const rename = ({ name }) => askForName(`Rename ${name}`, name, "Rename it", (to) => send("deck/rename", { name, to }));

function paste({ name }) {
  const text = h("textarea", { rows: 12, autofocus: true, spellcheck: "false", placeholder: `3 ${pool.cards.at(-1).label}` });
  const about = h("p.quiet.small", {}, "A count and a name on each line, cells from a spreadsheet, or a Cockatrice file. It replaces the deck's cards.");
  askInDialog(`Paste a list into ${name}`, [field("Deck list", text), about], "Use this list", () => send("deck/paste", { name, text: text.value }));
}

// On a phone all but the first go under the list, since the header and the standing already take much of the screen.
const narrow = matchMedia("(max-width: 50rem)");
const odds = (some) => h("p.odds", {}, some.map(({ text, chance }) => h("span.fact", {}, h("b", {}, `${points(chance)}%`), ` ${text}`)));

function showStanding(deck) {
  const decks = pool.decks.map(({ name, edited }) => [name, name + (edited ? " •" : "")]);
  const errors = deck.problems.filter(({ severity }) => severity === "error");
  const counts = Object.values(deck.counts).flatMap(Object.entries).filter(([label]) => label);
  fill(standing,
    h("div.row", {},
      select(decks, deck.name, { key: "deck", "aria-label": "Deck", onchange: ({ target }) => open(target.value) }),
      h("span.tag", { class: [deck.legal ? "good" : "bad"], role: "status" }, deck.legal ? "✓ Legal" : "✗ Not legal"),
      h("b.size", {}, plural(deck.size, "card"))),
    h("div.facts.small", {},
      errors.length > 0 && h("p.fault", {}, errors[0].message, errors.length > 1 && h("span.quiet", {}, ` (${plural(errors.length - 1, "more fault")} under the list)`)),
      counts.length > 0 && h("p", {}, counts.map(([label, count]) => h("span.fact", {}, h("b", {}, count), ` ${label}`))),
      odds(narrow.matches ? deck.odds.slice(0, 1) : deck.odds)));
}

function line(deck, card) {
  const step = (text, by, deed) => button(text, () => changeDeck({ [card.id]: by }), { key: `${deed} ${card.id}`, "aria-label": `${deed} ${card.label}`, "data-repeats": true });
  return h("li", { vars: { tint: tintOf(card) }, title: card.text || null },
    h("b", {}, deck.copies[card.id]), h("span", {}, card.label), step("−", -1, "Take out"), step("+", 1, "Add another"));
}

function showList(deck) {
  const held = pool.cards.filter((card) => copiesIn(deck, card.id));
  const group = (type) => {
    const cards = held.filter((card) => card.cells.type === type);
    return cards.length > 0 && [h("h3", {}, type, h("span.quiet", {}, ` ${deck.counts.type[type]}`)), h("ul.plain", {}, cards.map((card) => line(deck, card)))];
  };
  const problems = (isError) => {
    const found = deck.problems.filter(({ severity }) => (severity === "error") === isError);
    return found.length > 0 && problemList(found.map(problemText), isError ? "error" : "warning");
  };
  const link = ([suffix, text]) => h("a", { key: suffix, download: true, href: `api/deck/export?${new URLSearchParams({ name: deck.name, suffix })}` }, text);
  fill(list,
    h("div.row", {}, button("New deck", () => newDeck()), button("Duplicate", () => newDeck(deck.name)), button("Paste a list", () => paste(deck))),
    held.length ? Object.keys(pool.schema.types).map(group) : h("p.empty", {}, "No cards yet. Click a card to add it, paste a list, or have the deck completed."),
    problems(true), problems(false), narrow.matches && odds(deck.odds.slice(1)),
    h("div.row.small.exports", {},
      held.length > 0 && [h("span.quiet", {}, "Export"), Object.entries(FORMATS).map(link), h("a", { href: "#proxies", key: "proxies" }, "Print proxies")]),
    h("div.row.small.deeds", {},
      button("Rename", () => rename(deck)),
      deck.can_revert && button("Revert", () => act("deck/revert", { name: deck.name }), { title: "Go back to the saved cards" }),
      button("Remove", () => act("deck/remove", { name: deck.name }), { class: ["last", "danger"], "aria-label": "Remove this deck" })));
}

export function showDecks(area = document.getElementById("area-decks")) {
  const deck = currentDeck(), content = deck ? builder : empty;
  if (area.firstChild !== content) fill(area, content);
  if (!deck) return;
  showStanding(deck);
  showList(deck);
  browser.show();
  showHelp(deck);
}
