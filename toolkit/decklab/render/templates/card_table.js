// Sorts and filters the card table, and shows what a link or a printer asks for.

const table = document.querySelector("#card-table");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.lastElementChild.cells];
const [search, type] = ["#card-search", "#card-type"].map((id) => document.querySelector(id));

function sortBy(column) {
  const numeric = !headings[column].classList.contains("text");
  const was = headings[column].ariaSort;
  const descending = was ? was === "ascending" : numeric;
  headings.forEach((heading) => heading.removeAttribute("aria-sort"));
  headings[column].ariaSort = descending ? "descending" : "ascending";
  const key = (row) => (numeric ? parseFloat(row.cells[column].dataset.value) : row.cells[column].textContent);
  const order = (a, b) => (numeric ? key(a) - key(b) : key(a).localeCompare(key(b))) * (descending ? -1 : 1);
  const isBlank = (row) => Number.isNaN(key(row));
  table.tBodies[0].append(...rows.filter((row) => !isBlank(row)).sort(order), ...rows.filter(isBlank));
}

// Without accents, case, apostrophes or punctuation.
const plain = (text) => text.normalize("NFD").replace(/[\p{M}'’‘ʼ`]/gu, "").toLowerCase().replace(/[^\p{L}\p{N}]+/gu, " ").trim();
// Scripts that put no space between words can be matched anywhere.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

function filter() {
  const beginnings = plain(search.value).split(" ").map((word) => (UNSPACED.test(word) ? word : ` ${word}`));
  for (const row of rows) {
    const found = beginnings.every((beginning) => ` ${plain(row.dataset.words)}`.includes(beginning));
    row.hidden = !found || (type.value !== "" && row.dataset.type !== type.value);
  }
  document.querySelector("#card-count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} cards`;
}

function reveal(hash) {
  const row = rows.find(({ id }) => `#${id}` === hash);
  if (!row) return;
  if (row.hidden) {
    search.value = type.value = "";
    filter();
  }
  // After the browser's own jump, which would leave the row under the table's heading.
  requestAnimationFrame(() => row.scrollIntoView({ block: "center" }));
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
[search, type].forEach((control) => control.addEventListener("input", filter));
addEventListener("click", (event) => reveal(event.target.closest("a")?.hash));
// After Back, the browser fills the controls in again without an input event.
for (const event of ["pageshow", "popstate"]) addEventListener(event, () => setTimeout(filter));
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach((folded) => (folded.open = true)));
sortBy(headings.findIndex((heading) => heading.id === "first-sort"));
filter();
reveal(location.hash);
