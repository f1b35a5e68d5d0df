// Shows the area that the address names, and keeps it in step with the pool.

import { showCards } from "./cards/area.js";
import { deliverAll } from "./cards/drafts.js";
import "./clicks.js";
import { showDecks } from "./decks/area.js";
import { showProxies } from "./decks/proxies.js";
import { fill, plural } from "./dom.js";
import { showPlay } from "./play/area.js";
import { showRules } from "./rules/area.js";
import { deliverRules } from "./rules/drafts.js";
import { showSaving } from "./saving.js";
import { inTurn, isEmpty, onPool, pool, refresh } from "./server.js";
import { showStart } from "./start/area.js";

const AREAS = { start: showStart, cards: showCards, rules: showRules, decks: showDecks, proxies: showProxies, play: showPlay };
const MILLISECONDS_BETWEEN_CHECKS = 15_000;

function show() {
  showSaving();
  if (isEmpty) showArea("start");
  if (!pool) return;
  const named = location.hash.slice(1), current = Object.hasOwn(AREAS, named) ? named : "cards";
  document.title = `${pool.name} · decklab studio`;
  fill(document.getElementById("pool-name"), pool.name);
  fill(document.getElementById("pool-about"), `${pool.title} · ${plural(pool.cards.length, "card")}`);
  document.querySelector(".brand").title = `${pool.path}\nOpen or start another pool`;
  document.querySelector("nav").hidden = false;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", link.hash === (current === "proxies" ? "#decks" : `#${current}`) && "page");
  }
  showArea(current);
}

function showArea(current) {
  for (const name of Object.keys(AREAS)) document.getElementById(`area-${name}`).hidden = name !== current;
  AREAS[current](document.getElementById(`area-${current}`));
}

// Drafts may have waited for the server, in this tab or another.
async function catchUp() {
  if ((await refresh()).pool) inTurn(() => deliverRules().then(() => deliverAll()));
}

onPool(show);
addEventListener("hashchange", show);
addEventListener("click", ({ target }) => target.closest("a[href^='#']") && scrollTo(0, 0));
addEventListener("storage", show);
// Coming back from a spreadsheet is when the files are most likely to have changed.
addEventListener("focus", catchUp);
setInterval(() => document.hidden || catchUp(), MILLISECONDS_BETWEEN_CHECKS);
catchUp();
