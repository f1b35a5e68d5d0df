// Follows the server's work, and shows how far it is.

import { button, h } from "./dom.js";
import { problemList } from "./notices.js";
import { refresh, request, send } from "./server.js";

const MILLISECONDS_BETWEEN_LOOKS = 250;

export class Job {
  #kind; #show; #isKept; #run = 0;
  now = { state: "none" };

  // The result of a job that `isKept` comes with the pool, which says whether it still holds.
  constructor(kind, show, isKept = false) {
    this.#isKept = isKept;
    this.#kind = kind;
    this.#show = show;
  }

  get running() { return this.now.state === "running"; }

  // A job about the pool waits its turn. `asked` is the request of any other.
  start(body = {}, asked = send(`jobs/${this.#kind}`, body, { repeats: true })) {
    this.now = { state: "running", stage: "Getting ready", share: 0 };
    this.#show();
    return this.#follow(asked);
  }

  resume() { return this.#follow(request("GET", `jobs/${this.#kind}`)); }

  cancel() { return this.#follow(request("DELETE", `jobs/${this.#kind}?number=${this.now.number ?? 0}`)); }

  forget() {
    this.#run += 1;
    this.now = { state: "none" };
  }

  async #follow(asked) {
    const run = ++this.#run;
    for (let answer = await asked; run === this.#run; answer = await request("GET", `jobs/${this.#kind}`)) {
      const now = answer.refused ? { state: "failed", problems: answer.refused.map((at) => at.message) } : answer;
      if (this.#isKept && now.state === "done") await refresh();
      const isNews = JSON.stringify(now) !== JSON.stringify(this.now);
      this.now = now;
      if (isNews) this.#show();
      if (!this.running) return;
      await new Promise((resolve) => setTimeout(resolve, MILLISECONDS_BETWEEN_LOOKS));
    }
  }

  // What to show while there is no result.
  status() {
    const { state, stage, share, problems } = this.now;
    if (state === "failed") return problemList(problems);
    if (state === "cancelled") return h("p.quiet.small", {}, "Stopped before it had finished.");
    if (state !== "running") return null;
    // On the press, since a click needs the button to outlast it and the bar is drawn anew.
    const stop = () => this.cancel();
    return h("div.working", {},
      h("span.small", {}, `${stage}…`),
      h("progress", { max: 1, "aria-label": stage, ...(share ? { value: share } : {}) }),
      button("Stop", stop, { onpointerdown: stop }));
  }
}
