// The warnings about the pool's files, in a panel that stays as the user leaves it.

import { fill, h, plural } from "./dom.js";
import { problemList } from "./notices.js";
import { pool } from "./server.js";

// It is open at first if something is not played, and there is `room`.
export function showRemarks(element, room = true) {
  const open = element.querySelector("details")?.open ?? (pool.unplayed && room);
  fill(element, pool.warnings.length > 0 && h("details.panel", { open },
    h("summary", { key: "remarks" }, `${plural(pool.warnings.length, "remark")} on the files`), problemList(pool.warnings, "warning")));
}
