// The start page: bring a card sheet, start from an example, or open a pool.

import { button, field, fill, h } from "../dom.js";
import { askInDialog } from "../notices.js";
import { pool, request } from "../server.js";
import { openPanel } from "./folders.js";
import { opened } from "./opening.js";
import { sheetPanel } from "./sheet.js";

let isAsked = false;

function copy({ name, title, folder }) {
  const place = h("input", { value: folder, autocomplete: "off", spellcheck: "false" });
  askInDialog(`Start from ${title}`, [h("p", {}, "Its cards, rules and decks are copied into a new folder, to change as you like."), field("New folder", place)],
    "Make a copy", () => opened("example", { name, folder: place.value }, "cards"));
}

const example = (each) => h("li", {}, h("button.example", { type: "button", onclick: () => copy(each) },
  h("b", {}, each.title), each.has_python && h("span.tag", {}, "with Python"), each.about && h("span.small.quiet", {}, each.about)));

export async function showStart(area) {
  if (isAsked) return;
  isAsked = true;
  const { examples, recent } = await request("GET", "start");
  isAsked = Boolean(examples);
  if (!examples) return;
  fill(area, h("div.start", {},
    h("div.row.spread.welcome", {}, h("div", {}, h("h2", {}, "Make your card game, and see how it plays"),
      h("p.quiet", {}, "Write the cards and the rules. decklab learns the game, plays it thousands of times, and sits down to play with you.")),
    pool && h("a.button", { href: "#cards" }, "Back")),
    h("div.stack", {}, sheetPanel(examples.filter((each) => each.has_rulebook && !each.has_python)), openPanel(recent)),
    h("section.panel.stack", {}, h("h2", {}, "Start from an example"),
      h("ul.plain.examples", {}, examples.filter((each) => each.has_rulebook).map(example)),
      h("p.quiet.small", {}, "Or make cards for a published game. Its rules have options, but cannot be rewritten."),
      h("ul.plain.examples", {}, examples.filter((each) => !each.has_rulebook).map(example)))));
}
