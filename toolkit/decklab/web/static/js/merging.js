// What to do when the files have changed on disk under unsaved edits.

import { dropDrafts } from "./cards/drafts.js";
import { button, h, plural } from "./dom.js";
import { closeDialog, openDialog } from "./notices.js";
import { dropRuleDrafts } from "./rules/drafts.js";
import { act, pool, redraw } from "./server.js";

const side = (heading, lines) =>
  h("div.panel", {}, h("h3", {}, heading), h("ul", {}, (lines.length ? lines : ["Nothing"]).map((line) => h("li", {}, line))));

// `yielded` has the subjects of the clashes in which the disk is to win.
export function showBoth(saveCopy, both = pool.conflict, yielded = []) {
  const { version, clashes } = both;
  const choose = async (subject, isDisk) => {
    const chosen = yielded = [...yielded.filter((other) => other !== subject), ...(isDisk ? [subject] : [])];
    // One choice may bring about another clash.
    const answer = await act("both-versions", { yielded });
    const isNews = !answer.refused && JSON.stringify(answer) !== JSON.stringify(both);
    if (isNews && chosen === yielded && document.querySelector("dialog[open] .clashes")) showBoth(saveCopy, answer, yielded);
  };
  const option = (subject, isDisk, text) => h("label", {},
    h("input", { type: "radio", name: subject, key: `${isDisk} ${subject}`, checked: yielded.includes(subject) === isDisk, onchange: () => choose(subject, isDisk) }),
    h("span", {}, h("span.quiet", {}, isDisk ? "On disk: " : "Mine: "), text));
  const clash = ({ subject, disk, here, outcome }) => h("li", { role: "group", "aria-label": subject }, h("b", {}, subject),
    outcome ? h("p.outcome", {}, h("span.quiet", {}, "Mine: "), here, h("br"), outcome)
      : [option(subject, true, disk), option(subject, false, here)]);
  const takeDisk = async (keep) => {
    const answer = await act("take-disk", { version, keep_edits: keep, yielded });
    if (answer.stale && pool.conflict) showBoth(saveCopy);
    if (answer.pool && !keep) {
      dropDrafts();
      dropRuleDrafts();
      redraw();
    }
  };
  const way = (text, meaning, work, settings) => h("li", {}, button(text, () => { closeDialog(); work(); }, settings), h("span.small", {}, meaning));
  openDialog("The files have changed on disk",
    h("p", {}, version ? "Another program saved this pool while you were editing it. Neither version has been overwritten."
      : "The files cannot be read as they are now. Mend them, and the studio will offer to keep both versions."),
    clashes.length > 0 && [h("h3", {}, `The two clash in ${plural(clashes.length, "place")}`), h("ul.plain.clashes", {}, clashes.map(clash))],
    h("details", { open: !clashes.length }, h("summary", {}, "All the changes"),
      h("div.both", {}, side("Changed on disk", both.disk), side("Changed here", both.here))),
    h("ul.plain.ways", {},
      version && way("Keep both", `Put my edits on top of the files${clashes.length ? ", as chosen above" : ""}. Nothing is written until Save.`, () => takeDisk(true), { class: ["primary"] }),
      way("Save mine as a copy", "Leave the files as they are, and go on in a new folder.", saveCopy),
      version && way("Drop my edits", "Show the files as they are on disk.", () => takeDisk(false))),
    h("div.row.end", {}, button("Decide later", closeDialog)));
}
