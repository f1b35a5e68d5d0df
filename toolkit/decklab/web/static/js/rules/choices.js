// The rules as a form. It is built anew only when its fields change, so that typing is not disturbed.

import { button, field, fill, h, select, title } from "../dom.js";
import { LANGUAGE_PARTS, languageField } from "../language/completion.js";
import { showReference } from "../language/reference.js";
import { askInDialog, problemList, tell } from "../notices.js";
import { pool, redraw, send } from "../server.js";
import { choiceAt, discardRule, isOwnDoing, ruleDraft, typeRule, unfinishedRules } from "./drafts.js";
import { problemAnywhere } from "./problems.js";

const SAYS = { keywords: "What a card with it does", rules: "What it does, for each player" };
const waiting = h("div");
const form = h("fieldset.stack.rule-form");
let builtFor, fields = [];

export const choicesElement = h("div.stack", {}, waiting, form);

class Field {
  #path; #control; #typing; #before;
  #said = h("div", { "aria-live": "polite" });
  #was = h("span.was");

  constructor(choice, ...tools) {
    const { path, control: kind, label, answers, blank, hint, is_fixed: isFixed } = choice, isText = LANGUAGE_PARTS.includes(kind);
    this.#path = path;
    this.#said.id = `about ${path}`.replaceAll(" ", "-");
    const settings = {
      key: path, name: path, disabled: isFixed, "aria-describedby": this.#said.id, oninput: () => this.#changed(),
      onfocus: () => this.#begin(), onblur: () => this.follow(),
    };
    const typed = { ...settings, placeholder: blank, autocomplete: "off", spellcheck: "false", autocapitalize: "off" };
    this.#control = kind === "flag" ? h("input", { ...settings, type: "checkbox" })
      : Object.keys(answers).length ? select(Object.entries(answers), choice.value, settings)
        : isText ? h("textarea", { ...typed, rows: 1 }) : h("input", { ...typed, inputmode: kind === "number" ? "numeric" : null });
    const caption = h("span", {}, label);
    this.element = h("div.choice", { class: [(isText || kind === "answer") && "wide"] },
      kind === "flag" ? h("label.flag", {}, this.#control, caption)
        : h("div.row.bottom", {}, isText ? languageField(label, this.#control, kind) : field(label, this.#control), tools),
      this.#was, (isFixed || hint) && h("p.aid", {}, isFixed ? "A rule option overrules this." : hint), this.#said);
  }

  #begin() {
    if (ruleDraft("choice", this.#path) && this.#typing) return;
    [this.#typing, this.#before] = [Math.random().toString(36), choiceAt(this.#path)?.value];
  }

  #changed() {
    const control = this.#control, isPicked = control.matches("select, [type=checkbox]");
    if (isPicked || !this.#typing) this.#begin();
    typeRule("choice", this.#path, control.type === "checkbox" ? String(control.checked) : control.value, this.#typing);
  }

  follow() {
    const choice = choiceAt(this.#path), draft = ruleDraft("choice", this.#path), control = this.#control;
    if (!choice) return;
    const text = draft?.text ?? choice.value, problems = draft?.problems ?? [];
    // The server tidies what is typed, which must not happen under the user's fingers.
    const isTyping = control === document.activeElement && !draft && isOwnDoing("choice", this.#path);
    if (control.type === "checkbox") control.checked = text === "true";
    else if (!isTyping && control.value !== text) control.value = text;
    control.setAttribute("aria-invalid", problems.length > 0);
    const isEdited = choice.saved !== choice.value;
    this.element.classList.toggle("edited", isEdited);
    const was = { true: "on", false: "off", ...choice.answers }[choice.saved] ?? choice.saved;
    fill(this.#was, isEdited && choice.saved !== null && ["Was ", h("del", {}, was || choice.blank || "blank")]);
    // A blur comes between the press on the button and its release, and must not replace it.
    if (this.#said.dataset.shown === JSON.stringify(problems)) return;
    this.#said.dataset.shown = JSON.stringify(problems);
    const own = (problem) => problemAnywhere(problem, choice.file, false).replace(`${this.#path}: `, "").replace(`${this.#path} cannot`, "This cannot");
    fill(this.#said, problems.length > 0 && [problemList(problems.map(own)),
      button("Discard what I typed", () => discardRule("choice", this.#path, this.#before), { class: ["small"] })]);
  }
}

function declare({ table, noun }) {
  const name = h("input", { autofocus: true, autocomplete: "off" });
  const text = h("textarea", { rows: 2, spellcheck: "false", autocapitalize: "off", placeholder: "such as attacks: draw 1" });
  askInDialog(`A new ${noun}`, [field("Name", name), SAYS[table] && languageField(SAYS[table], text, "effect")],
    "Add it", async () => {
      const { refused } = await send("rules/declare", { table, name: name.value, text: text.value });
      return { refused: refused?.map((problem) => ({ message: problemAnywhere(problem, "game.toml", false) })) };
    });
}

async function undeclare(table, name) {
  const { refused } = await send("rules/remove", { table, name });
  if (refused) tell([`${name} was not removed.`, ...refused.map((problem) => problemAnywhere(problem, "game.toml", false))], true);
}

function groupShown(group) {
  const { heading, table, noun, choices } = group;
  const remove = (name) => button("×", () => undeclare(table, name),
    { key: `remove ${table} ${name}`, "aria-label": `Remove the ${noun} ${name}`, title: `Remove the ${noun}`, class: ["remove"] });
  const made = (choice, ...tools) => fields[fields.push(new Field(choice, ...tools)) - 1].element;
  const named = (name) => h("div.named", { role: "group", "aria-label": name },
    h("div.row.spread", {}, h("h4", {}, title(name)), remove(name)),
    h("div.choice-grid", {}, choices.filter(({ within }) => within === name).map((choice) => made(choice))));
  return h("section.rule-group", { "aria-label": heading },
    h("div.row.spread", {}, h("h3", {}, heading), h("span.row.small", {},
      SAYS[table] && button("Reference", () => showReference(), { key: `reference ${table}` }),
      table && button(`Add a ${noun}`, () => declare(group)))),
    table && !SAYS[table] ? [...new Set(choices.map(({ within }) => within))].map(named)
      : h("div.choice-grid", {}, choices.map((choice) => made(choice, table && remove(choice.within)))));
}

export function showChoices(toText) {
  const { groups } = pool.rules, shape = JSON.stringify(groups, (key, part) => (["value", "saved", "blank"].includes(key) ? undefined : part));
  if (shape !== builtFor) {
    [builtFor, fields] = [shape, []];
    fill(form, groups.map(groupShown));
  }
  fields.forEach((each) => each.follow());
  const broken = unfinishedRules().find(({ kind }) => kind === "text");
  form.disabled = Boolean(broken);
  fill(waiting, broken && [problemList([`These wait until the text of ${broken.at} is mended.`], "warning"),
    button("Show the text", () => { toText(broken.at); redraw(); })]);
}
