// A file of rules as text. The field is see-through, over a copy of its lines with numbers and colours.

import { button, fill, h } from "../dom.js";
import { problemList } from "../notices.js";
import { absence } from "../server.js";
import { discardRule, inPool, ruleDraft, typeRule } from "./drafts.js";
import { fileName, problemAnywhere } from "./problems.js";

const PIECES = /("(?:\\.|[^"\\])*"|'[^']*'|#.*)/;
// A pause, or a jump to another line, begins another step for Undo.
const MILLISECONDS_IN_ONE_DEED = 5000;
let file, typing = {};

const lines = h("div.lines", { "aria-hidden": true });
const said = h("div.faults", { role: "alert" });
const field = h("textarea", { key: "rules text", spellcheck: "false", autocapitalize: "off", autocomplete: "off", oninput: changed });

export const textElement = h("div.rule-text", {}, h("div.code", {}, lines, field), said);

function changed() {
  const line = field.value.slice(0, field.selectionStart).split("\n").length, isBroken = ruleDraft("text", file)?.problems;
  const goesOn = typing.key && (isBroken || (line === typing.line && Date.now() - typing.time < MILLISECONDS_IN_ONE_DEED));
  typing = { key: goesOn ? typing.key : Math.random().toString(36), line, time: Date.now() };
  typeRule("text", file, field.value, typing.key);
  showLines();
}

const faults = () => ruleDraft("text", file)?.problems ?? [];
const ownLine = (problem) => fileName(problem) === file && problem.line;

function showLines() {
  const faulty = faults().map(ownLine);
  const piece = (text, place) => (place % 2 ? h("span", { class: [text.startsWith("#") ? "comment" : "string"] }, text) : text);
  fill(lines, field.value.split("\n").map((line, place) =>
    h("div", { class: [faulty.includes(place + 1) && "faulty", /^\s*\[/.test(line) && "heading"] }, line.split(PIECES).map(piece))));
}

function goTo(line) {
  const end = field.value.split("\n").slice(0, line).join("\n").length;
  field.setSelectionRange(end, end);
  field.focus({ preventScroll: true });
  lines.children[line - 1]?.scrollIntoView({ block: "center" });
}

export function showText(name) {
  if (name !== file) typing = {};
  file = name;
  const draft = ruleDraft("text", file), text = draft?.text ?? inPool("text", file), problems = faults(), line = problems.map(ownLine).find(Boolean);
  field.setAttribute("aria-label", file);
  field.placeholder = "# This file is empty. A line of it sets a rule option, as name = value, and overrules the rulebook.";
  field.setAttribute("aria-invalid", problems.length > 0);
  if (field.value !== text) field.value = text;
  showLines();
  fill(said, problems.length > 0 ? [
    problemList(problems.map((problem) => problemAnywhere(problem, file, true))),
    h("div.row.small", {}, line && button(`Go to line ${line}`, () => goTo(line), { key: "line" }),
      button("Discard what I typed", () => discardRule("text", file)), h("span.quiet", {}, "Until this is mended, Save waits.")),
  ] : draft && absence && problemList(["What you type waits in this browser until the studio is back."], "warning"));
}
