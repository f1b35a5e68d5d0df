// Shows what decklab makes of a sheet, to be corrected. Nothing is written until the user agrees.

import { field, fill, h, plural, select } from "../dom.js";
import { askInDialog, problemList } from "../notices.js";
import { request } from "../server.js";
import { opened, placed } from "./opening.js";

const ROLES = { cost: "Cost", attack: "Attack", health: "Health", points: "Points", faction: "Faction", text: "Rules text" };
const NONE = "";

const points = (heading, lines, isOpen) =>
  lines.length > 0 && h("details", { open: isOpen }, h("summary", {}, heading), h("ul.points.small", {}, lines.map((line) => h("li", {}, line))));

export function offer({ sheet, ...first }, examples) {
  const typed = { autocomplete: "off", spellcheck: "false" };
  const name = h("input", { ...typed, value: first.title }), place = h("input", { ...typed, value: first.folder });
  const cards = h("p.row"), guesses = h("div.stack"), outcome = h("div.stack");
  // Only what the user has chosen. The rest is guessed anew after each choice.
  const chosen = { columns: {} }, asked = () => ({ ...sheet, ...chosen, title: name.value });
  let shown = first, looks = 0;

  async function look() {
    const number = ++looks, game = await request("POST", "start/sheet", asked());
    if (number === looks) show(game);
  }

  function chooseColumn(role, value) {
    const index = value === NONE ? null : Number(value);
    for (const other of Object.keys(chosen.columns)) if (index !== null && chosen.columns[other] === index) delete chosen.columns[other];
    chosen.columns[role] = index;
    look();
  }

  function show(game) {
    shown = game.refused ? shown : game;
    const columns = { ...shown.columns, ...chosen.columns }, example = chosen.example ?? shown.example ?? examples[0].name;
    const column = ([role, label]) => field(label, select([[NONE, "None"], ...shown.headers], columns[role] ?? NONE,
      { key: role, class: [columns[role] == null && "quiet"], onchange: ({ target }) => chooseColumn(role, target.value) }));
    const faults = placed({ refused: game.refused ?? game.faults });
    fill(cards, shown.types && [h("b", {}, plural(shown.types.reduce((sum, [, count]) => sum + count, 0), "card")),
      shown.types.map(([type, count]) => h("span.tag", {}, `${count} ${type}`))]);
    fill(guesses,
      h("fieldset.roles", {}, h("legend", {}, "Which of your columns is which?"), Object.entries(ROLES).map(column)),
      field("Begin with rules like those of", select(examples.map((each) => [each.name, each.title]), example,
        { key: "example", onchange: ({ target }) => { chosen.example = target.value; look(); } })),
      h("p.quiet.small", {}, examples.find((each) => each.name === example).about));
    fill(outcome, faults ? problemList(faults.map(({ message }) => message))
      : [points("What is left to decide", game.left, true), points("How the copy differs from your sheet", game.changes, false)]);
  }

  show(first);
  askInDialog(`A game of ${sheet.name}`, [
    h("div.new-game", {}, h("div.stack", {}, cards, guesses, field("Name of the game", name), field("New folder", place)), outcome),
    h("p.quiet.small", {}, "The folder gets a copy of your sheet, a rulebook and two decks. Your own file is never changed."),
  ], "Make the game", () => opened("game", { ...asked(), folder: place.value }, "rules"));
}
