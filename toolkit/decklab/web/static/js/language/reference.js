// The effect language in short, with examples in this game's own words.

import { button, fill, h } from "../dom.js";
import { closeDialog, openDialog } from "../notices.js";
import { request, toldIfRefused } from "../server.js";

// If there is a way to `use` an entry's example, each has a button for that.
export async function showReference(use) {
  const { entries } = toldIfRefused(await request("GET", "language/reference"));
  if (!entries) return;
  const found = h("div.reference", { tabindex: 0 });
  const row = (entry) => h("li", {},
    h("div", {}, h("p", {}, h("code.word", {}, entry.word), " ", entry.about),
      entry.english && h("p.small", {}, h("code", {}, entry.example), h("span.quiet", {}, entry.english))),
    use && entry.example && button("Use", () => { closeDialog(); use(entry); }, { "aria-label": `Use ${entry.example}`, class: ["small"] }));
  const show = () => {
    const asked = search.value.toLowerCase().split(/\s+/);
    const fitting = entries.filter((entry) => asked.every((word) => [entry.word, entry.about, entry.example, entry.english].join(" ").toLowerCase().includes(word)));
    fill(found, fitting.length ? [...new Set(fitting.map(({ section }) => section))].map((name) =>
      [h("h3", {}, name), h("ul.plain", {}, fitting.filter(({ section }) => section === name).map(row))]) : h("p.empty", {}, "Nothing here has those words."));
  };
  const search = h("input", { type: "search", autofocus: true, placeholder: "Search, as for draw or graveyard", "aria-label": "Search the reference", oninput: show });
  show();
  openDialog("The effect language", h("div.stack", {},
    h("p.small", {}, "An ability says when, then a colon, then its steps with commas between them: ", h("code", {}, "play: draw 1, mill 2"), ". A semicolon begins another ability."),
    search, found, h("div.row.end", {}, button("Close", closeDialog))));
}
