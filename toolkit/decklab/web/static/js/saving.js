// The header's undo, redo and save, and what to do when the files have changed on disk.

import { button, fill, h, plural } from "./dom.js";
import { closeDialog, openDialog, showBanner } from "./notices.js";
import { act, pool } from "./server.js";

const undo = () => act("history/undo");
const redo = () => act("history/redo");

async function save() {
  await act("save");
  if (pool.conflict) showBoth();
}

function showBoth() {
  const side = (heading, lines) =>
    h("div.panel", {}, h("h3", {}, heading), h("ul", {}, (lines.length ? lines : ["Nothing"]).map((line) => h("li", {}, line))));
  const choice = (text, meaning, path, body) =>
    h("li", {}, button(text, () => { closeDialog(); act(path, body); }), h("span.small", {}, meaning));
  openDialog("The files have changed on disk",
    h("p", {}, "Another program saved this pool while you were editing it. Neither version has been overwritten."),
    h("div.both", {}, side("Changed on disk", pool.conflict.disk), side("Changed here", pool.conflict.here)),
    h("ul.plain.ways", {},
      choice("Keep both", "Read the files again, and put my edits on top. Mine win where both changed a cell or a deck. Nothing is written until Save.", "take-disk", { keep_edits: true, version: pool.conflict.version }),
      choice("Save mine as a copy", "Leave the files as they are, and go on in a new folder.", "save-copy"),
      choice("Drop my edits", "Show the files as they are on disk.", "take-disk", { keep_edits: false, version: pool.conflict.version })),
    h("div.row.end", {}, button("Decide later", closeDialog, { autofocus: true })));
}

export function showSaving() {
  const step = (text, deed, work) => button(text, work, { disabled: !deed, title: deed && `${text}: ${deed}` });
  fill(document.getElementById("saving"),
    h("span.small.unsaved", {}, pool.unsaved ? plural(pool.unsaved, "unsaved edit") : "No unsaved edits"),
    step("Undo", pool.undo, undo), step("Redo", pool.redo, redo),
    button("Save", save, { class: ["primary"], disabled: !pool.unsaved }));
  showBanner(pool.conflict && [h("p", {}, h("b", {}, "The pool's files have changed on disk.")), button("Show both", showBoth)]);
}

document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  // In a field, undo belongs to the text.
  const history = event.target.matches("input, textarea") ? {} : { z: event.shiftKey ? redo : undo, y: redo };
  const work = { s: save, ...history }[event.key.toLowerCase()];
  if (work) {
    event.preventDefault();
    work();
  }
});
