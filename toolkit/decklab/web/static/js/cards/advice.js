// The report's advice, to take or leave an edit at a time, and the way to the whole report.

import { button, fill, h } from "../dom.js";
import { face } from "../faces.js";
import { Job } from "../jobs.js";
import { matchupRow } from "../matchups.js";
import { problemList } from "../notices.js";
import { choiceAt } from "../rules/drafts.js";
import { act, answerOf, cardOf, pool } from "../server.js";

const MOST_MATCHUPS = 6;
const OUTDATED = "The pool has changed since the advice was worked out, so it no longer holds. It returns if you undo the change.";
const body = h("div.stack");
const job = new Job("advice", showAdvice, true);
const left = new Set();

export const advicePanel = h("details.panel.advice", {}, h("summary", {}, h("h2", {}, "What to change")), body);

const cellAfter = (edit) => edit.cell ?? String(edit.after);
const cellBefore = (edit) => String(edit.card[edit.stat] ?? "");

// `set` makes the edit, or takes it back.
function decision(edit, isTaken, set) {
  const key = `edit ${edit.id} ${edit.stat}`;
  const leave = (isLeft) => { left[isLeft ? "add" : "delete"](key); showAdvice(); };
  if (isTaken) return [h("span.tag.good", {}, "Taken"), button("Put it back", () => set(false), { key })];
  if (left.has(key)) return [h("span.tag", {}, "Left"), button("Think again", () => leave(false), { key: `${key} left` })];
  return [button("Take", () => set(true), { key, class: ["primary"] }), button("Leave", () => leave(true), { key: `${key} left` })];
}

const about = (edit, isTaken, set) =>
  h("div", {}, h("h3", {}, edit.text), h("p.small", {}, edit.why, " ", edit.does), h("div.row", {}, decision(edit, isTaken, set)));

// The rule is a limit where there was none, and a blank takes it out again.
function ruleItem(edit) {
  const set = (isMade) => act("rules/choice", { at: edit.stat, text: isMade ? String(edit.after) : "" });
  return h("li.edit", {}, about(edit, choiceAt(edit.stat)?.value === String(edit.after), set));
}

function editItem(edit) {
  if (edit.kind === "rule") return ruleItem(edit);
  const card = cardOf(edit.id);
  const after = { ...card, text: edit.card.text_after, cells: { ...card.cells, [edit.stat]: cellAfter(edit) }, saved: { [edit.stat]: cellBefore(edit) } };
  const set = (isMade) => act("card", { id: edit.id, cells: { [edit.stat]: isMade ? cellAfter(edit) : cellBefore(edit) } });
  return h("li.edit", {}, face(after, { badge: false }), about(edit, card.cells[edit.stat] === cellAfter(edit), set));
}

const lengthText = ({ before, after }) =>
  `Games last ${before.toFixed(1)} turns on average${after === before ? "" : `, and ${after.toFixed(1)} with these edits`}.${pool.length ? ` You want ${pool.length.join(" to ")}.` : ""}`;

function adviceShown({ text, changes, matchups, mean_turns: turns }) {
  const rows = matchups.slice(0, MOST_MATCHUPS).map((row) => matchupRow({ ...row, score: row.after }));
  return [
    h("p", {}, h("b", {}, text)),
    turns && h("p.small", {}, lengthText(turns)),
    h("ul.plain.stack", {}, changes.map(editItem)),
    changes.length > 0 && rows.length > 0 && h("div", {}, h("h3", {}, "With all these edits"), h("ul.plain", {}, rows)),
  ];
}

let isResumed = false;

export function showAdvice() {
  if (!isResumed) job.resume();
  isResumed = true;
  const answer = !job.running && answerOf("advice"), result = answer?.result;
  const ask = () => { left.clear(); job.start(); };
  fill(body,
    result ? adviceShown(result) : answer ? problemList([OUTDATED], "warning") : h("p.quiet.small", {},
      "decklab studies the pool as it is now, and names at most five edits that it has played. A further edit stops it."),
    job.status(),
    !job.running && h("div.row", {},
      button(answer ? "Ask again" : "Ask for advice", ask, { key: "Stop" }),
      result && h("a.button", { href: "api/report", target: "_blank", rel: "noopener", key: "report" }, "Open the full report")));
}
