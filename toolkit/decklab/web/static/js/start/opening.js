// Asks the server to open a pool, and then loads the page anew, so that nothing of another pool stays.

import { problemAnywhere } from "../rules/problems.js";
import { inTurn, request } from "../server.js";

// The start page has no file on show, so each fault names its own.
export const placed = ({ refused }) => refused?.map((problem) => ({ message: problemAnywhere(problem) }));

let isOpening = false;

export async function opened(path, body, area) {
  if (isOpening) return { refused: [{ message: "Another pool is being opened." }] };
  isOpening = true;
  document.body.setAttribute("aria-busy", true);
  const answer = await inTurn(() => request("POST", `start/${path}`, body));
  if (answer.refused) {
    isOpening = false;
    document.body.removeAttribute("aria-busy");
    return { refused: placed(answer) };
  }
  sessionStorage.clear();
  history.replaceState(null, "", `#${area}`);
  location.reload();
  return answer;
}
