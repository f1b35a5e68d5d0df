// Finding a pool on this machine. A browser does not tell a page a folder's path, so the server lists them.

import { button, fill, h } from "../dom.js";
import { problemList } from "../notices.js";
import { request } from "../server.js";
import { opened, placed } from "./opening.js";

const KINDS = { pool: "pool", folder: "", file: "card file" };

export function openPanel(recent) {
  const path = h("input", { "aria-label": "Path of a folder or a card file", autocomplete: "off", spellcheck: "false", autocapitalize: "off" });
  const said = h("div", { role: "alert" }), entries = h("ul.plain.entries", { "aria-label": "In this folder" });
  const refuse = (refused) => fill(said, refused && problemList(refused.map(({ message }) => message)));
  const open = async (place) => refuse((await opened("open", { path: place }, "cards")).refused);
  const entry = ({ name, path: place, kind }) => h("li", {},
    h("button", { type: "button", key: place, class: [kind], title: place, onclick: () => (kind === "folder" ? list(place) : open(place)) },
      h("span", {}, name, kind === "folder" && "/"), KINDS[kind] && h("span.tag", { class: [kind === "pool" && "good"] }, KINDS[kind])));

  function show(folder) {
    path.value = folder.path;
    refuse();
    fill(entries, folder.above && entry({ name: "..", path: folder.above, kind: "folder" }),
      folder.is_pool && entry({ name: "This folder", path: folder.path, kind: "pool" }), folder.entries.map(entry),
      folder.left_off > 0 && h("li.quiet.small", {}, `And ${folder.left_off.toLocaleString("en")} more. Type the path of one.`));
  }

  async function list(place) {
    const folder = await request("POST", "start/folder", { path: place });
    return folder.refused ? refuse(placed(folder)) : show(folder);
  }

  const onsubmit = async (event) => {
    event.preventDefault();
    const folder = await request("POST", "start/folder", { path: path.value });
    return folder.refused || folder.is_pool ? open(path.value) : show(folder);
  };
  list(".");
  return h("section.panel.stack", {}, h("h2", {}, "Open a pool"),
    recent.length > 0 && h("div.row", {}, h("span.quiet.small", {}, "Lately"), recent.map((each) => button(each.name, () => open(each.path), { key: each.path, title: each.path }))),
    h("form.row.spread", { onsubmit }, path, h("button", {}, "Open")), said, entries);
}
