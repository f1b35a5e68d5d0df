// What Save may have to ask first.

import { button, h, plural } from "./dom.js";
import { askInDialog, closeDialog, openDialog, problemList } from "./notices.js";

export function askAboutFormulas(losses, saveAnyway) {
  const agree = () => { closeDialog(); saveAnyway(); };
  openDialog(`Saving would lose ${plural(losses.length, "formula")}`, h("div.stack", {},
    problemList(losses, "warning"),
    h("p", {}, "Nothing has been saved yet. If you go on, the workbook as it is now is kept in the folder “previous”."),
    h("div.row.end", {}, button("Cancel", closeDialog, { autofocus: true }), button("Save anyway", agree, { class: ["primary"] }))));
}

export function offerAnotherPlace({ reason, folder }, saveCopy) {
  const place = h("input", { value: folder, autocomplete: "off", spellcheck: "false" });
  askInDialog("The pool could not be saved here",
    [problemList([reason]),
      h("p", {}, "Your edits are kept. Put that right and save again, or go on in a copy of the pool."),
      h("label.field", {}, h("span", {}, "Folder for the copy"), place)],
    "Save a copy", () => saveCopy(place.value));
}
