// The pool's cards, as faces or as a table, with search and filters.

import { button, fill, h, plural, roving, select, title } from "./dom.js";
import { columnsOf, face, isEdited, shownCell, tintOf } from "./faces.js";
import { pool } from "./server.js";

const CARDS_AT_A_TIME = 120;
const order = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

const words = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const labelsIn = (cell) => cell.split(/[,;\n]/).map((label) => label.trim()).filter(Boolean);

// Each word that is asked for must begin a word of the card, so "red" does not find "sacred".
function isFound(card, asked) {
  const own = words([card.label, card.text, ...Object.values(card.cells)].join(" "));
  return asked.every((word) => own.some((found) => found.startsWith(word)));
}

// `use` says what a card is for here: pick(card), label(card), badge(card), isCurrent(card),
// isOffered(card), whether a pick `repeats`, and the `only` filter's text and test.
export class CardBrowser {
  #use; #search; #settle; #filters = {}; #only = false; #asTable = false; #sort = null; #limit = CARDS_AT_A_TIME;
  #choices = h("div.choices");
  #count = h("span.quiet.small.count", { role: "status" });
  #list = h("div.card-list");

  constructor(use, ...tools) {
    this.#use = use;
    this.#search = h("input", {
      type: "search", placeholder: "Search names and text", "aria-label": "Search cards", oninput: () => this.#narrowed(),
    });
    this.#settle = roving(this.#list, ".pick");
    this.element = h("div.browser", {}, h("div.toolbar", {}, this.#search, this.#choices, this.#count, tools), this.#list);
  }

  show() {
    this.#showChoices();
    this.#showCards();
  }

  #narrowed() {
    this.#limit = CARDS_AT_A_TIME;
    this.#showCards();
  }

  #showChoices() {
    const filter = (column) => {
      const labels = [...new Set(pool.cards.flatMap((card) => labelsIn(card.cells[column])))].sort(order.compare);
      if (!labels.includes(this.#filters[column])) this.#filters[column] = "";
      const onchange = ({ target }) => { this.#filters[column] = target.value; this.#narrowed(); };
      const options = [["", `Any ${column.replace(/s$/, "")}`], ...labels.map((label) => [label, label])];
      return labels.length > 0 && select(options, this.#filters[column], { key: column, "aria-label": title(column), onchange });
    };
    const only = () => { this.#only = !this.#only; this.show(); };
    const view = (text, asTable) =>
      button(text, () => { this.#asTable = asTable; this.show(); }, { "aria-pressed": this.#asTable === asTable });
    fill(this.#choices,
      ["type", ...columnsOf("label"), ...columnsOf("tags")].map(filter),
      button(this.#use.only.text, only, { "aria-pressed": this.#only }),
      h("span.switch", {}, view("Faces", false), view("Table", true)));
  }

  #found(offered) {
    const asked = words(this.#search.value), filters = Object.entries(this.#filters).filter(([, label]) => label);
    const found = offered.filter((card) => (!this.#only || this.#use.only.test(card))
      && filters.every(([column, label]) => labelsIn(card.cells[column]).includes(label))
      && (!asked.length || isFound(card, asked)));
    if (!this.#sort || !this.#asTable) return found;
    const { column, way } = this.#sort, cell = (card) => card.cells[column];
    const compare = columnsOf("stat").includes(column) ? (a, b) => a - b : order.compare;
    return found.sort((a, b) => !cell(a) - !cell(b) || way * compare(cell(a), cell(b)));
  }

  #showCards() {
    const offered = pool.cards.filter(this.#use.isOffered ?? Boolean), found = this.#found(offered);
    const shown = found.slice(0, this.#limit), rest = found.length - shown.length;
    const more = () => { this.#limit += CARDS_AT_A_TIME; this.#showCards(); };
    fill(this.#count, found.length < offered.length && `${found.length} of `, plural(offered.length, "card"));
    fill(this.#list,
      !found.length ? h("p.empty", {}, "No card fits. Try fewer words or filters.") : this.#asTable ? this.#table(shown) : this.#faces(shown),
      rest > 0 && h("p.more", {}, button(`Show more (${rest.toLocaleString("en")} left)`, more, { key: "more" })));
    this.#settle();
  }

  #pick(card, content) {
    const { pick, label, isCurrent, repeats } = this.#use;
    const settings = { type: "button", key: `card ${card.id}`, title: label(card), "aria-current": isCurrent?.(card), "data-repeats": repeats, onclick: () => pick(card) };
    return h("button.pick", settings, content);
  }

  #faces(cards) {
    return h("ul.faces", {}, cards.map((card) => h("li", {}, this.#pick(card, face(card, { badge: this.#use.badge?.(card) })))));
  }

  #table(cards) {
    const isUsed = (column) => pool.cards.some((card) => card.cells[column] !== "");
    const columns = ["type", ...["label", "tags", "stat"].flatMap(columnsOf)].filter(isUsed);
    const hasText = pool.cards.some((card) => card.text), classOf = (column) => [columnsOf("stat").includes(column) && "number"];
    const heading = (column) => {
      const way = this.#sort?.column === column ? this.#sort.way : 0;
      const sort = () => { this.#sort = { column, way: way > 0 ? -1 : 1 }; this.#showCards(); };
      return h("th", { class: classOf(column), "aria-sort": ["descending", "none", "ascending"][way + 1] }, button(title(column), sort));
    };
    const row = (card) => {
      const mark = this.#use.badge?.(card) ?? (isEdited(card) && (card.saved ? "edited" : "new"));
      return h("tr", { vars: { tint: tintOf(card) } },
        h("th", { scope: "row" }, this.#pick(card, [card.label, mark && h("span.badge", {}, mark)])),
        columns.map((column) => h("td", { class: classOf(column), "data-label": title(column) }, shownCell(card, column))),
        hasText && h("td.prose", {}, card.text));
    };
    return h("div.panel.scroll", {}, h("table", {},
      h("thead", {}, h("tr", {}, ["name", ...columns].map(heading), hasText && h("th", {}, "Text"))),
      h("tbody", {}, cards.map(row))));
  }
}
