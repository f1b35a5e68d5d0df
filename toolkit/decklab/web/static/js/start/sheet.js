// Making a game of a card sheet: choosing it, and sending it to the server.

import { button, field, fill, h } from "../dom.js";
import { askInDialog, closeDialog, problemList } from "../notices.js";
import { request } from "../server.js";
import { offer } from "./new_game.js";
import { placed } from "./opening.js";

// In base64, a piece stays under the studio's limit for a request.
const BYTES_IN_PIECE = 180_000;
const SAMPLE = "Name,Type,Cost,Attack,Health,Text\nGate Porter,Unit,2,1,4,Taunt\nParley,Spell,2,,,Draw two cards.";

const inBase64 = async (blob) => btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));

// Gives what the server makes of it, and the `sheet` by which to name it again.
async function sent(file) {
  const sheet = { key: Math.random().toString(36), name: file.name, size: file.size };
  for (let start = 0; start === 0 || start < file.size; start += BYTES_IN_PIECE) {
    const data = await inBase64(file.slice(start, start + BYTES_IN_PIECE)).catch(() => null);
    const answer = data === null ? { refused: [{ message: `${file.name} cannot be read.` }] } : await request("POST", "start/piece", { ...sheet, start, data });
    if (answer.refused) return answer;
  }
  return { ...await request("POST", "start/sheet", sheet), sheet };
}

export function sheetPanel(examples) {
  const said = h("div", { role: "alert" });
  const take = async (file) => {
    if (!file) return;
    fill(said, h("progress", { "aria-label": "Reading the sheet" }));
    const game = await sent(file);
    fill(said, game.refused && problemList(placed(game).map(({ message }) => message)));
    if (!game.refused) offer(game, examples);
  };
  const paste = () => {
    const text = h("textarea", { rows: 10, autofocus: true, spellcheck: "false", wrap: "off", placeholder: SAMPLE });
    askInDialog("Paste your cards", [field("Cells from a spreadsheet, with their headings", text)], "Read them", async () => {
      const game = await sent(new File([text.value], text.value.split("\n")[0].includes("\t") ? "my-game.tsv" : "my-game.csv"));
      if (!game.refused) setTimeout(() => { closeDialog(); offer(game, examples); });
      return { refused: placed(game) };
    });
  };
  const chooser = h("input", { type: "file", hidden: true, accept: ".csv,.tsv,.txt,.xlsx,.xlsm,.ods", onchange: async () => {
    await take(chooser.files[0]);
    chooser.value = "";
  } });
  // Anywhere on the page, or a file that missed would be opened by the browser in its place.
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!zone.offsetParent || !event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop" && !document.querySelector("dialog[open]")) take(event.dataTransfer.files[0]);
    });
  }
  const zone = h("div.drop", {},
    h("p", {}, "Drop a CSV, Excel or OpenDocument file here"),
    h("div.row", {}, button("Choose a file", () => chooser.click(), { class: ["primary"] }), button("Paste cells", paste)), chooser);
  return h("section.panel.stack", {}, h("h2", {}, "Bring your card sheet"),
    h("p.quiet.small", {}, "It needs a column of names and one of types. decklab guesses the rules from the rest, and you correct them."), zone, said);
}
