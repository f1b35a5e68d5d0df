// The header's undo, redo and save, and the banner under it.

import { openCard } from "./cards/area.js";
import { NEW, cardWithKey, deliverAll, unfinished } from "./cards/drafts.js";
import { button, fill, h, plural } from "./dom.js";
import { showBoth } from "./merging.js";
import { showBanner, tell } from "./notices.js";
import { openRule } from "./rules/area.js";
import { deliverRules, unfinishedRules } from "./rules/drafts.js";
import { askAboutFormulas, offerAnotherPlace } from "./saving_questions.js";
import { absence, act, inTurn, pool, post, refresh, send, toldIfRefused } from "./server.js";

const undo = () => act("history/undo", {}, { repeats: true });
const redo = () => act("history/redo", {}, { repeats: true });
const showConflict = () => showBoth(() => write("save-copy"));

// Files are written only once all that has been typed is in the pool.
const write = (path, body = {}) => inTurn(async (madeFor) => {
  const isCurrent = madeFor.revision === pool.revision;
  await deliverRules(true);
  await deliverAll(true);
  const [key] = unfinished(), [rule] = unfinishedRules();
  if (key === undefined && !rule) return toldIfRefused(await post(path, body, isCurrent ? {} : madeFor));
  if (absence) return toldIfRefused({ refused: [{ message: "Nothing was saved, since the studio has stopped." }] });
  if (rule) {
    openRule(rule);
    tell(["Nothing was saved, since the rules have an error. Mend it, or discard what you typed."], true);
    return {};
  }
  openCard(key);
  tell([key === NEW ? "Nothing was saved, since the new card is not finished. Finish it, or discard it."
    : `Nothing was saved, since ${cardWithKey(key).label} has an error. Mend it, or discard what you typed.`], true);
  return {};
}).then((answer) => {
  if (answer.formulas) askAboutFormulas(answer.formulas, () => save({ replace_formulas: true }));
  if (answer.elsewhere) offerAnotherPlace(answer.elsewhere, (folder) => send("save-copy", { folder }));
  return answer;
});

let isSaving = false;

async function save(body) {
  if (isSaving) return;
  isSaving = true;
  const answer = await write("save", body).finally(() => { isSaving = false; });
  if (answer.pool?.conflict) showConflict();
}

function banner() {
  const said = (heading, text, control) => [h("p", {}, h("b", {}, heading), " ", text), control];
  if (absence === "restarted") return said("The studio has been started again.", "Go on at the new address that it printed.");
  if (absence) {
    return said("The studio has stopped.", "Your edits and your game are kept, and what you type in a card or a rule waits in this browser. "
      + "Run decklab studio again to go on.", button("Try again", refresh));
  }
  if (!pool) return null;
  if (pool.conflict) return said("The pool's files have changed on disk.", "", button("Show both", showConflict));
  return pool.remarks.length > 0 && h("p", {}, pool.remarks.join(" "));
}

export function showSaving() {
  showBanner(banner());
  if (!pool) return;
  const step = (text, deed, work) => button(text, work, { disabled: !deed, title: deed && `${text}: ${deed}`, "data-repeats": true });
  const drafts = unfinished().length, rules = unfinishedRules().length;
  const counts = [pool.unsaved && plural(pool.unsaved, "unsaved edit"), drafts && plural(drafts, "unfinished card"), rules && plural(rules, "unfinished rule")];
  fill(document.getElementById("saving"),
    h("span.small.unsaved", {}, counts.filter(Boolean).join(", ") || "No unsaved edits"),
    step("Undo", pool.undo, undo), step("Redo", pool.redo, redo),
    button("Save", () => save(), { class: ["primary"], disabled: !pool.unsaved && !drafts && !rules }));
}

document.addEventListener("keydown", (event) => {
  if (!pool || !(event.ctrlKey || event.metaKey) || document.querySelector("dialog[open]")) return;
  // In a field, undo belongs to the text.
  const history = event.target.matches("input, textarea") ? {} : { z: event.shiftKey ? redo : undo, y: redo };
  const work = { s: save, ...history }[event.key.toLowerCase()];
  if (work) {
    event.preventDefault();
    work();
  }
});
