"""Fits a game's `heuristic` weights by self-play, and prints them for its `styles.py`.

    python -m benchmarks.fit_style GAME [GENERATIONS]

Each generation nudges the weights in random directions, plays each nudge and its opposite against
the present weights on the same deals, and moves the way that scored better (an evolution strategy).
A third of the games use the bundled decks and the rest use varied pools.
"""

import sys
from random import Random

import numpy as np

import decklab
from benchmarks.pools import scripted_games, varied_decks
from decklab.model.pool import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match
from decklab.run.runner import Runner
from decklab.studies.tally import Tally

DIRECTIONS = 12
TABLES = 9
POOLS = 1_000  # The varied pools that tables are drawn from.
BLOCKS = 150
NUDGE = 0.3  # As a share of a weight's size, or of SMALL_WEIGHT if that is more.
SMALL_WEIGHT = 0.35
STRIDE = 0.2
# Left free, the first two grow until both players pass for a dozen rounds, each waiting for the
# other to commit. That wins self-play, but it is not the game that a designer means to measure.
# The other two matter in few games, and self-play lets them drift to where tactics are missed.
HELD = ("patience", "worth_committing", "ambition", "hold_answer")


def draw_tables(game: str, rng: Random) -> list[list[Deck]]:
    bundled = decklab.load_pool(game).decks()
    fields = [
        bundled if table % 3 == 0 else varied_decks(game, rng.randrange(POOLS), 3)
        for table in range(TABLES)
    ]
    most = scripted_games()[game].max_players
    seats = [most if table == TABLES - 1 else 2 for table in range(TABLES)]
    return [[rng.choice(field)] * count for field, count in zip(fields, seats, strict=True)]


def scores(
    runner: Runner, tables: list[list[Deck]], styles: list[Agent], rival: Agent, seed: int
) -> np.ndarray:
    matches = [
        Match(decks, [style] + [rival] * (len(decks) - 1), seed)
        for style in styles
        for decks in tables
    ]
    played = runner.play(
        "Fitting", [Request(match, 2 * BLOCKS // match.block) for match in matches]
    )
    each = [
        Tally(m, games.outcomes).score().value for m, games in zip(matches, played, strict=True)
    ]
    return np.asarray(np.reshape(each, (len(styles), -1)).mean(axis=1))


def fit(game: str, generations: int) -> dict[str, float]:
    start = scripted_games()[game].styles["heuristic"]
    weights, rng, noise = np.array(list(start.values())), Random(0), np.random.default_rng(0)

    def agent(values: np.ndarray) -> Agent:
        return Agent("fitted", dict(zip(start, values.tolist(), strict=True)))

    history = []
    with Runner() as runner:
        for generation in range(generations):
            sizes = np.maximum(np.abs(weights), SMALL_WEIGHT) * [name not in HELD for name in start]
            directions = noise.standard_normal((DIRECTIONS, len(weights)))
            trials = [
                agent(weights + sign * NUDGE * sizes * d) for sign in (1, -1) for d in directions
            ]
            results = scores(runner, draw_tables(game, rng), trials, agent(weights), generation)
            gains = results[:DIRECTIONS] - results[DIRECTIONS:]
            weights = weights + STRIDE * sizes * (gains @ directions) / (
                DIRECTIONS * gains.std() + 1e-9
            )
            history.append(weights)
    # The last weights wander about the best ones, so their mean is better than any of them.
    return dict(
        zip(start, np.mean(history[-generations // 4 :], axis=0).round(2).tolist(), strict=True)
    )


if __name__ == "__main__":
    print(fit(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 60))
