// Plays frames one after another, each for as long as it takes to follow.

const MILLISECONDS = { glance: 260, step: 520, sentence: 240, blow: 520, longest: 2200, card: 750, letter: 9, longestCard: 2400 };

const isEventful = (frame) => Boolean(frame.arrows || frame.changes || frame.aftermath);

export class Telling {
  #table; #timer;

  constructor(table) { this.#table = table; }

  get isRunning() { return this.#timer !== undefined; }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  // `say` and then `draw` are given each frame's number. The person in a `seat` knows their own moves.
  start(game, from, { say, draw, end, seat = null }) {
    const wait = (time, then) => { this.#timer = setTimeout(then, time); };
    const tell = (at) => {
      const frame = game.frames[at];
      if (!frame) {
        this.stop();
        return end();
      }
      const isOwn = frame.actor === seat;
      const isAnswered = frame.shown && (game.frames[at + 1]?.actor ?? seat) !== seat;
      if (isOwn && !isEventful(frame) && at > 0 && !isAnswered) return tell(at + 1);
      const show = () => {
        draw(at);
        const plain = frame.story.length > 1 || frame.shown || frame.links ? MILLISECONDS.step : MILLISECONDS.glance;
        const time = plain + MILLISECONDS.sentence * frame.story.length * !isOwn + MILLISECONDS.blow * isEventful(frame);
        wait(Math.min(MILLISECONDS.longest, time), () => tell(at + 1));
      };
      this.#timer = null;
      say(at);
      if (!frame.shown || frame.shown.by === seat) return show();
      this.#table.spotlight(game, frame.shown);
      return wait(Math.min(MILLISECONDS.longestCard, MILLISECONDS.card + MILLISECONDS.letter * game.faces[frame.shown.face].text.length), show);
    };
    this.stop();
    tell(from);
  }
}
