// Sorts and filters the card table.

const table = document.querySelector("#card-table");
const rows = [...table.tBodies[0].rows];
const headings = [...table.tHead.rows[1].cells];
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

function filter() {
  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
  for (const row of rows) {
    const found = plain(`${row.textContent} ${row.title}`).includes(plain(search.value.trim()));
    row.hidden = !found || (type.value !== "" && row.cells[1].textContent !== type.value);
  }
  document.querySelector("#card-count").textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length} cards`;
}

headings.forEach((heading, column) => heading.addEventListener("click", () => sortBy(column)));
[search, type].forEach((control) => control.addEventListener("input", filter));
sortBy(headings.findIndex((heading) => heading.id === "impact-heading"));
filter();
