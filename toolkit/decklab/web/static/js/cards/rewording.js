// Asks what becomes of the texts that name a card, before that card goes.

import { field, h, title } from "../dom.js";
import { askInDialog } from "../notices.js";
import { cardOf } from "../server.js";

// `proposed` are the texts without it, by id and column. `submit` is given them as the user leaves them.
export function askForTexts(card, proposed, action, submit) {
  const texts = structuredClone(proposed);
  const cell = (id, [column, value]) => h("div.rewording", {},
    field(`${cardOf(id).label}: ${title(column)}`,
      h("textarea", { rows: 2, value, spellcheck: "false", placeholder: "Nothing is left of it", oninput: ({ target }) => { texts[id][column] = target.value; } })),
    h("p.quiet.small", {}, "Was: ", h("code", {}, cardOf(id).cells[column])));
  askInDialog(`Other cards need ${card.label}`, [
    h("p", {}, "Here are their texts without it. Change them as you like. One Undo takes it all back."),
    Object.entries(proposed).map(([id, cells]) => Object.entries(cells).map((entry) => cell(id, entry))),
  ], action, () => submit(texts));
}
