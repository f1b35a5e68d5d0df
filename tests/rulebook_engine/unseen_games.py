"""The players on generated rulebooks: `python -m tests.rulebook_engine.unseen_games FIRST COUNT`.

Each is taught from nothing, as a user's would be. A rulebook is passed over if skill could not show
in it: if it cannot seat two, or if most random games have no winner or hardly a decision.
"""

import sys
from itertools import count, islice

from benchmarks.scoreboard import Scoreboard
from benchmarks.taught import Players, against_search
from benchmarks.teach import taught
from decklab.run.lessons import FROM_NOTHING
from decklab.run.match import checked_match
from decklab.run.simulator import Simulator
from tests.rulebook_engine.generator.games import generate

_FEWEST_DECISIONS = 20


def playable(first):
    for seed in count(first):
        game = generate(seed)
        if game.book.players[0] == 2:
            outcomes = (
                Simulator(checked_match(game.decks[:2], "random", 0).pack()).play(0, 40).outcomes
            )
            if (outcomes["winner"] >= 0).mean() > 0.5 and outcomes[
                "decisions"
            ].mean() > _FEWEST_DECISIONS:
                yield seed, game.decks[:2]


if __name__ == "__main__":
    board = Scoreboard()
    for seed, decks in islice(playable(int(sys.argv[1])), int(sys.argv[2])):
        players = Players(decks, taught(decks[0].pool, FROM_NOTHING))
        score = players.duel("learned", "random", 1_000)[0]
        board.note(f"Rulebook {seed}: learned against random", score.as_percent())
        against_search(board, players)
