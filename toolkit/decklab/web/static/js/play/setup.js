// Choosing a deck and opponents.

import { button, field, fill, h, select } from "../dom.js";
import { pool } from "../server.js";

const ABOUT = {
  learned: "strong",
  "learned:100": "strongest",
  search: "strong, untrained",
  heuristic: "fair",
  aggressive: "reckless",
  random: "any legal move",
};
const NOBODY = "";
// The last choices, for the next game.
const decks = [], agents = [];

// `back` leads to a game in progress, if there is one.
export function showSetup(element, start, back) {
  const legal = pool.decks.filter((deck) => deck.legal).map(({ name }) => name);
  if (!legal.length) {
    return fill(element, h("div.empty", {}, h("h2", {}, "There is no legal deck to play with"),
      h("p", {}, "Build one, or have one completed, under ", h("a", { href: "#decks" }, "Decks"), "."), back && button("Back to the game", back)));
  }
  const seat = (place) => {
    const isOptional = place > 1;
    if (!legal.includes(decks[place])) decks[place] = isOptional ? NOBODY : legal[place % legal.length];
    agents[place] ??= pool.agents[0];
    const options = [...(isOptional ? [[NOBODY, "Nobody"]] : []), ...legal.map((name) => [name, name])];
    const players = pool.agents.map((name) => [name, ABOUT[name] ? `${name} (${ABOUT[name]})` : name]);
    const whose = ["Your deck", "Opponent's deck", "Second opponent's deck"][place];
    return h("div.pair-of-fields", {},
      field(whose, select(options, decks[place], { key: `deck ${place}`, onchange: ({ target }) => { decks[place] = target.value; } })),
      place > 0 && field("Played by", select(players, agents[place], { key: `agent ${place}`, onchange: ({ target }) => { agents[place] = target.value; } })));
  };
  const onsubmit = (event) => {
    event.preventDefault();
    const places = decks.map((_, place) => place).filter((place) => decks[place] !== NOBODY);
    start({ decks: places.map((place) => decks[place]), agents: places.slice(1).map((place) => agents[place]) });
  };
  const left = pool.decks.length - legal.length;
  fill(element, h("form.panel.stack.setup", { onsubmit },
    h("h2", {}, "Take a seat"),
    Array.from({ length: pool.seats }, (_, place) => seat(place)),
    h("p.quiet.small", {}, "The game is played with the cards as they are now, unsaved edits included.", left > 0 && " Decks that are not legal are not offered."),
    h("div.row", {}, h("button.primary", { key: "start" }, "Start the game"), back && button("Back to the game", back))));
}
