// The form for one card. Whatever can be played is applied as it is typed, and the rest is explained.

import { button, debounced, fill, h, select, title } from "../dom.js";
import { face, isEdited } from "../faces.js";
import { problemList } from "../notices.js";
import { act, cardOf, pool, send } from "../server.js";

const MILLISECONDS_OF_QUIET = 150;
const EXAMPLES = { effect: "play: damage 2, draw 1", requires: "tribute 1", tags: "Demon, Undead" };
const KEPT = "editor";

export class Editor {
  // The open card's id, or null for one that is not yet added, and the cells that are not yet applied.
  #draft = JSON.parse(sessionStorage.getItem(KEPT));
  #onChange; #opening; #controls = new Map();
  #heading = h("h2");
  #preview = h("div.preview", { "aria-live": "polite" });
  #fields = h("div.fields");
  #general = h("div", { role: "alert" });
  #buttons = h("div.row");

  constructor(onChange) {
    this.#onChange = onChange;
    const onkeydown = ({ key }) => key === "Escape" && this.#close();
    const onsubmit = (event) => { event.preventDefault(); this.#apply(true); };
    this.element = h("form.panel.editor", { hidden: true, "aria-label": "Card editor", onkeydown, onsubmit },
      h("div.row.spread", {}, this.#heading, button("Close", () => this.#close())),
      h("div.editing", {}, this.#preview, this.#fields), this.#general, this.#buttons);
  }

  get isOpen() { return this.#draft !== null; }

  isOpenOn(id) { return this.#draft?.id === id; }

  open(id) {
    this.#leave();
    this.#draft = { id, cells: id === null ? { name: "", type: pool.cards.at(-1).cells.type } : {} };
    this.#build();
    this.#onChange();
    const first = this.#fields.querySelector(".name input, .stat input, textarea");
    first.focus();
    first.select();
  }

  // After undo, advice or a reload, the form shows the card as it now is.
  follow() {
    if (!this.#draft) return;
    if (this.#draft.id !== null && !this.#card) {
      if (!this.#isRenaming) this.#close();
    } else if (this.element.hidden) {
      this.#build();
      if (Object.keys(this.#draft.cells).length) this.#apply();
    } else {
      for (const [column, { control }] of this.#controls) {
        if (control !== document.activeElement) control.value = this.#typed(column);
      }
      this.#showCard(this.#card);
    }
  }

  get #card() { return cardOf(this.#draft.id); }

  get #isRenaming() { return "name" in this.#draft.cells; }

  #typed(column) { return this.#draft.cells[column] ?? this.#card?.cells[column] ?? ""; }

  #keep() { sessionStorage.setItem(KEPT, JSON.stringify(this.#draft)); }

  // The last keys may not have been sent yet.
  #leave() {
    if (this.#draft && this.#card && Object.keys(this.#draft.cells).length) this.#apply();
  }

  #close() {
    const closed = this.#draft;
    this.#leave();
    this.#draft = null;
    this.#keep();
    this.element.hidden = true;
    this.#onChange(closed);
  }

  #build() {
    const usable = pool.schema.types[this.#typed("type")];
    const identity = this.#card?.saved ? [] : [{ name: "name", kind: "name" }, { name: "type", kind: "type" }];
    const columns = [...identity, ...pool.schema.columns.filter(({ name }) => usable.includes(name))];
    this.#opening = Math.random().toString(36);
    this.#controls = new Map(columns.map((column) => [column.name, this.#control(column)]));
    fill(this.#fields, [...this.#controls.values()].map(({ whole }) => whole));
    this.element.hidden = false;
    this.#keep();
    this.#showCard(this.#card);
    this.#showProblems([]);
  }

  #control({ name, kind }) {
    const said = h("div", { id: `about-${name}`, "aria-live": "polite" });
    const settings = {
      key: name, name, value: this.#typed(name), autocomplete: "off", spellcheck: "false", "aria-describedby": said.id,
      placeholder: EXAMPLES[name] && `such as ${EXAMPLES[name]}`, oninput: ({ target }) => this.#changed(name, target.value),
    };
    const types = Object.keys(pool.schema.types).map((type) => [type, type]);
    const control = kind === "type" ? select(types, settings.value, settings)
      : kind === "text" ? h("textarea", { ...settings, rows: name === "effect" ? 3 : 1 })
        : h("input", { ...settings, onkeydown: kind === "stat" ? stepWithArrows : () => {} });
    return { control, said, whole: h("div", { class: [kind] }, h("label.field", {}, h("span", {}, title(name)), control), said) };
  }

  #changed(column, text) {
    const { cells } = this.#draft;
    cells[column] = text;
    if (column === "type") {
      for (const { name } of pool.schema.columns) if (!pool.schema.types[text].includes(name)) cells[name] = "";
      this.#build();
    }
    this.#keep();
    this.#applySoon();
  }

  #applySoon = debounced(MILLISECONDS_OF_QUIET, () => this.#draft && this.#apply());

  async #apply(isSubmitted = false) {
    const draft = this.#draft, opening = this.#opening, cells = { ...draft.cells }, preview = draft.id === null && !isSubmitted;
    if (preview && !cells.name.trim()) cells.name = "Unnamed card";
    const typing = `${opening} ${Object.keys(cells)}`;
    const answer = await send("card", () => ({ id: draft.id, cells, typing, preview }));
    if (answer.pool) {
      draft.id = answer.card.id;
      for (const column in cells) if (draft.cells[column] === cells[column]) delete draft.cells[column];
    }
    if (draft !== this.#draft) return;
    this.#keep();
    // A new card is not scolded for the cells that have not been reached yet.
    const isDue = ({ column }) => !preview || !column || this.#typed(column) !== "";
    this.#showProblems((answer.refused ?? []).filter(isDue), answer.warnings);
    this.#showCard(answer.card ?? this.#card);
    if (answer.pool && isSubmitted) this.#onChange();
  }

  #showCard(card) {
    const added = this.#card;
    const revert = () => { this.#draft.cells = {}; this.#showProblems([]); act("card/revert", { id: added.id }); };
    fill(this.#heading, added ? `Edit ${added.label}` : "A new card");
    fill(this.#preview, card ? face(card) : h("span.face.blank", {}, "The card appears here once its cells are filled in."));
    fill(this.#buttons,
      !added && h("button.primary", { key: "add" }, "Add to the pool"),
      added && isEdited(added) && button(added.saved ? "Revert to saved" : "Remove this card", revert));
  }

  #showProblems(errors, warnings = []) {
    const lists = (belongs) => [[errors, "error"], [warnings, "warning"]].map(([problems, kind]) =>
      problems.some(belongs) && problemList(problems.filter(belongs).map(({ message }) => message), kind));
    for (const [name, { control, said }] of this.#controls) {
      control.setAttribute("aria-invalid", errors.some(({ column }) => column === name));
      fill(said, lists(({ column }) => column === name));
    }
    this.#preview.classList.toggle("stale", errors.length > 0);
    fill(this.#general, lists(({ column }) => !this.#controls.has(column)),
      errors.length > 0 && this.#card && h("p.quiet.small", {}, "Until this is mended, the card stays as it is shown."));
  }
}

function stepWithArrows(event) {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !Number.isInteger(Number(event.target.value))) return;
  event.preventDefault();
  event.target.value = Number(event.target.value) + by;
  event.target.dispatchEvent(new Event("input"));
}
