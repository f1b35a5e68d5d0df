// The form for one card. Whatever can be played is applied as it is typed, and the rest is explained.

import { button, field, fill, h, select, title } from "../dom.js";
import { face } from "../faces.js";
import { languageField } from "../language/completion.js";
import { showReference } from "../language/reference.js";
import { problemList, tell } from "../notices.js";
import { absence, pool, redraw, send, toldIfRefused } from "../server.js";
import { NEW, cardWithKey, deliverSoon, discard, draftOf, dropDraft, onAnswer, type } from "./drafts.js";
import { askForTexts } from "./rewording.js";

const EXAMPLES = { effect: "play: damage 2, draw 1", requires: "tribute 1", tags: "Demon, Undead" };
const PARTS = { effect: "effect", keywords: "keywords", requires: "requirement" };
const KEPT = "editor";

export class Editor {
  // The open card's key and label, or null. A rename changes the one, and a save may change the other.
  #open = JSON.parse(sessionStorage.getItem(KEPT));
  #onClose; #opening; #builtFor; #controls = new Map();
  // The server's last answer about it, the cells as each field was entered, and those that another type had.
  #answer = {}; #entered = {}; #shelved = {};
  #heading = h("h2");
  #preview = h("div.preview", { "aria-live": "polite" });
  #pending = h("div.row.pending");
  #identity = h("div.fields.identity");
  #fields = h("div.fields");
  #written = h("dl.written");
  #texts = h("div.fields.texts");
  #general = h("div", { role: "alert" });
  #buttons = h("div.row");

  constructor(onClose) {
    this.#onClose = onClose;
    const onkeydown = ({ key }) => key === "Escape" && this.#close();
    const onsubmit = (event) => { event.preventDefault(); deliverSoon(this.#key, { add: true }); };
    this.element = h("form.panel.editor", { hidden: true, "aria-label": "Card editor", onkeydown, onsubmit },
      h("div.row.spread", {}, this.#heading, button("Close", () => this.#close())), this.#identity,
      h("div.editing", {}, this.#preview, this.#fields), this.#written, this.#texts, this.#general, this.#pending, this.#buttons);
    onAnswer((key, answer) => {
      if (key !== this.#key) return;
      this.#answer = answer;
      if (answer.pool) this.#remember(answer.card);
    });
  }

  get isOpen() { return this.#open !== null; }

  get card() { return this.#card; }

  isOpenOn(card) { return this.#key === card.key; }

  open(key) {
    this.#remember(cardWithKey(key) ?? { key });
    [this.#builtFor, this.#answer, this.#shelved, this.#entered] = [null, {}, {}, {}];
    if (key === NEW && !draftOf(NEW)) type(NEW, { name: "", type: pool.cards.at(-1).cells.type });
    redraw();
    const first = this.element.querySelector("[aria-invalid=true]") ?? this.element.querySelector(key === NEW ? "input" : this.#card.is_unwritten ? "[name=effect]" : ".stat input, textarea");
    first?.focus();
    if (first?.matches(".stat input")) first.select();
  }

  // Shows the card as it now is, with its draft over it.
  follow() {
    if (!this.#open) return;
    const card = pool.cards.find(({ label }) => label === this.#open.label) ?? this.#card;
    if (!card && !(this.#key === NEW && draftOf(NEW))) return this.#close();
    if (card) this.#remember(card);
    if (!this.#builtFor && draftOf(this.#key)) deliverSoon(this.#key);
    if (this.#builtFor !== this.#shape) this.#build();
    for (const [column, { control }] of this.#controls) {
      // The server tidies what is typed, which must not happen under the user's fingers.
      const isOwn = control === document.activeElement && this.#answer.card?.cells[column] === card?.cells[column];
      if (!isOwn && control.value !== this.#typed(column)) control.value = this.#typed(column);
    }
    this.#show(card, draftOf(this.#key));
  }

  get #key() { return this.#open?.key; }

  get #card() { return cardWithKey(this.#key); }

  // A change of rules may give its type other columns.
  get #shape() { return JSON.stringify([this.#typed("type"), pool.schema]); }

  #typed(column) { return draftOf(this.#key)?.cells[column] ?? this.#card?.cells[column] ?? ""; }

  #remember(card) {
    this.#open = card && { key: card.key, label: card.label };
    sessionStorage.setItem(KEPT, JSON.stringify(this.#open));
  }

  #close() {
    const closed = this.#card;
    this.#remember(null);
    this.element.hidden = true;
    this.#onClose(closed);
  }

  #build() {
    this.#builtFor = this.#shape;
    const usable = pool.schema.types[this.#typed("type")] ?? [];
    const columns = [{ name: "name", kind: "name" }, { name: "type", kind: "type" }, ...pool.schema.columns.filter(({ name }) => usable.includes(name))];
    this.#opening = Math.random().toString(36);
    this.#controls = new Map(columns.map((column) => [column.name, this.#control(column)]));
    const [name, kind, ...others] = [...this.#controls.values()].map(({ whole }) => whole);
    fill(this.#identity, name, kind);
    fill(this.#fields, others.filter((whole) => !whole.matches(".text")));
    fill(this.#texts, others.filter((whole) => whole.matches(".text")));
    this.element.hidden = false;
  }

  #control({ name, kind }) {
    const said = h("div", { id: `about-${name}`, "aria-live": "polite" });
    const settings = {
      key: name, name, value: this.#typed(name), autocomplete: "off", spellcheck: "false", autocapitalize: kind === "text" ? "off" : null, "aria-describedby": said.id,
      placeholder: EXAMPLES[name] && `such as ${EXAMPLES[name]}`, oninput: ({ target }) => this.#changed(name, target.value),
      onfocus: () => { this.#entered[name] = this.#card?.cells[name]; },
    };
    const types = Object.keys(pool.schema.types).map((kindOfCard) => [kindOfCard, kindOfCard]);
    const control = kind === "type" ? select(types, settings.value, settings)
      : kind === "text" ? h("textarea", { ...settings, rows: name === "effect" ? 2 : 1 })
        : h("input", { ...settings, onkeydown: kind === "stat" ? stepWithArrows : () => {} });
    const labelled = PARTS[name] ? languageField(title(name), control, PARTS[name]) : field(title(name), control);
    const reference = name === "effect" && button("Reference", () => showReference((entry) => this.#use(entry)), { class: ["link", "small"] });
    return { control, said, whole: h("div", { class: [kind] }, labelled, reference, said) };
  }

  // Adds an example from the reference to what its cell has.
  #use({ column, example }) {
    const { control } = this.#controls.get(column), text = control.value.trim().replace(/[;.]$/, "");
    control.focus();
    control.value = [text, example].filter(Boolean).join(column === "effect" ? "; " : " and ");
    this.#changed(column, control.value);
  }

  #changed(column, text) {
    const cells = { [column]: text };
    tell([]);
    // The cells that a type lacks are emptied, and come back with a type that has them.
    for (const { name } of column === "type" ? pool.schema.columns : []) {
      if (this.#controls.has(name)) this.#shelved[name] = this.#typed(name);
      if (this.#controls.has(name) !== pool.schema.types[text].includes(name)) cells[name] = this.#controls.has(name) ? "" : this.#shelved[name] ?? "";
    }
    type(this.#key, cells, `${this.#opening} ${column}`, column === "type" ? {} : this.#entered);
    if (column === "type") this.follow();
  }

  // Removes or reverts the card, and asks first if other cards' texts must change.
  async #act(path, action) {
    const card = this.#card;
    const submit = async (texts) => {
      const answer = await send(path, { id: card.id, texts });
      if (answer.pool) this.#forget(card.key);
      return answer;
    };
    const answer = await submit();
    if (answer.texts) askForTexts(card, answer.texts, action, submit);
    else toldIfRefused(answer);
  }

  #forget(key) {
    dropDraft(key);
    this.#answer = {};
    redraw();
  }

  #show(card, draft) {
    const { texts, problems = [] } = draft ?? {}, key = this.#key;
    // A new card is not scolded for the cells that have not been reached yet.
    const errors = problems.filter(({ column }) => card || draft.isWanted || !column || this.#typed(column) !== "");
    const shown = card ?? this.#answer.card;
    fill(this.#heading, card ? `Edit ${card.label}` : "A new card");
    fill(this.#written, Object.entries(card?.written ?? {}).map(([header, text]) => [h("dt", {}, header), h("dd", {}, text)]));
    fill(this.#preview, shown ? face(shown) : h("span.face.blank", {}, "The card appears here once its cells are filled in."));
    // A warning is about one edit, and may not hold after a save or an undo.
    const { warnings = [], pool: { revision } = pool } = this.#answer;
    this.#showProblems(errors, revision === pool.revision ? warnings : []);
    const reword = () => askForTexts(card, texts, "Change the type", (chosen) => deliverSoon(key, { texts: chosen }));
    fill(this.#pending, card && errors.length > 0 ? [
      h("p.quiet", {}, "Until this is mended, the card stays as above, and Save waits."),
      texts && button("Reword those cards", reword, { class: ["primary"] }),
      button("Discard what I typed", () => { tell([]); discard(key); }),
    ] : draft && absence && problemList(["What you type waits in this browser until the studio is back."], "warning"));
    fill(this.#buttons, card ? [
      card.can_revert && button("Revert to saved", () => this.#act("card/revert", "Revert the card")),
      button("Remove this card", () => this.#act("card/remove", "Remove the card"), { class: ["last", "danger"] }),
    ] : [h("button.primary", { key: "add" }, "Add to the pool"), button("Discard", () => { tell([]); this.#forget(NEW); }, { class: ["last"] })]);
  }

  #showProblems(errors, warnings) {
    const lists = (belongs) => [[errors, "error"], [warnings, "warning"]].map(([problems, kind]) =>
      problems.some(belongs) && problemList(problems.filter(belongs).map(({ message }) => message), kind));
    for (const [name, { control, said }] of this.#controls) {
      control.setAttribute("aria-invalid", errors.some(({ column }) => column === name));
      fill(said, lists(({ column }) => column === name));
    }
    this.#preview.classList.toggle("stale", errors.length > 0);
    fill(this.#general, lists(({ column }) => !this.#controls.has(column)));
  }
}

function stepWithArrows(event) {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by || !Number.isInteger(Number(event.target.value))) return;
  event.preventDefault();
  event.target.value = Number(event.target.value) + by;
  event.target.dispatchEvent(new Event("input"));
}
