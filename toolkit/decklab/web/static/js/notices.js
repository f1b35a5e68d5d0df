// The three ways in which the page speaks up: a passing note, a banner and a dialog.

import { button, fill, h } from "./dom.js";

const MILLISECONDS_FOR_NOTE = 6000;
const toast = document.getElementById("toast");
const dialog = document.getElementById("dialog");
let timer;

// A refusal, or a note of several sentences, stays until it is closed.
export function tell(sentences, isRefusal = false) {
  clearTimeout(timer);
  if (!sentences.length) return fill(toast);
  const close = button("×", () => fill(toast), { "aria-label": "Close the note" });
  fill(toast, h("div", { class: [isRefusal && "refusal"] }, h("div", {}, sentences.map((text) => h("p", {}, text))), close));
  if (!isRefusal && sentences.length === 1) timer = setTimeout(() => fill(toast), MILLISECONDS_FOR_NOTE);
}

export const showBanner = (...children) => fill(document.getElementById("banner"), children);

export function openDialog(heading, ...children) {
  fill(dialog, h("h2", { id: "dialog-title" }, heading), children);
  if (!dialog.open) dialog.showModal();
}

export const closeDialog = () => dialog.close();

export const problemText = ({ message, line }) => (line ? `Line ${line}: ${message}` : message);
export const problemList = (problems, kind = "error") =>
  h("ul.problems", { class: [kind] }, problems.map((text) => h("li", {}, text)));

// A dialog with a form. `submit` gives the server's answer, and a refusal keeps the dialog open.
export function askInDialog(heading, controls, action, submit) {
  const problems = h("div", { role: "alert" });
  const onsubmit = async (event) => {
    event.preventDefault();
    const { refused } = await submit();
    if (refused) fill(problems, problemList(refused.map(problemText)));
    else closeDialog();
  };
  const buttons = h("div.row.end", {}, button("Cancel", closeDialog), h("button.primary", {}, action));
  openDialog(heading, h("form.stack", { onsubmit }, controls, problems, buttons));
}
