// Arrows from one spot of the table to another.

import { svg } from "../dom.js";

const HEAD = 17, BEND = 0.14;

export const middleOf = ({ left, top, width, height }) => [left + width / 2, top + height / 2];

// It stops short of each box's middle, so that the numbers there can be read.
function edge(box, [x, y]) {
  const [cx, cy] = middleOf(box), [dx, dy] = [x - cx, y - cy];
  const share = Math.min(0.4, (0.3 * box.width) / Math.abs(dx || 1), (0.3 * box.height) / Math.abs(dy || 1));
  return [cx + dx * share, cy + dy * share];
}

// `from` and `to` are boxes, in the table's own measure.
export function arrow(from, to, kind) {
  const [x1, y1] = edge(from, middleOf(to)), [x2, y2] = edge(to, middleOf(from));
  const [bx, by] = [(x1 + x2) / 2 + (y2 - y1) * BEND, (y1 + y2) / 2 - (x2 - x1) * BEND];
  const angle = Math.atan2(y2 - by, x2 - bx);
  const back = (length, turn = 0) => `${x2 - length * Math.cos(angle + turn)} ${y2 - length * Math.sin(angle + turn)}`;
  const line = `M${x1} ${y1}Q${bx} ${by} ${back(HEAD * 0.7)}`;
  return svg("g.arrow", { class: [`is-${kind}`] },
    svg("path.rim", { d: line }), svg("path.shaft", { d: line }),
    svg("path.head", { d: `M${x2} ${y2}L${back(HEAD * 1.25, 0.5)}L${back(HEAD * 0.8)}L${back(HEAD * 1.25, -0.5)}Z` }));
}
