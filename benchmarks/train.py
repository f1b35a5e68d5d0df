"""Trains the learned player's weights for one game: `python -m benchmarks.train GAME`.

The same source gives the same weights on any machine, so they replace the shipped ones unchanged.
"""

import sys
from itertools import chain, pairwise

from joblib import cpu_count

import decklab
from benchmarks.pools import UNSEEN, scripted_games, varied_decks
from decklab.engine.contract import GameDefinition
from decklab.games.bundled import bundled_pools
from decklab.model.pool import Deck
from decklab.players.dispatch import SCRIPTED
from decklab.players.learned.weights import Weights, save_as_shipped
from decklab.render.progress import progress_display
from decklab.run.progress import Meter
from decklab.run.training import Stage, Training, matches_within

# For each game: the matches of each bundled pool's decks beside its UNSEEN varied ones, and the
# rounds of self-play.
RECIPES = {"hallowed-grounds": (3_000, 1_300)}
# The script plays the first rounds, since it is far quicker and an untrained network is no better.
WARM_UP = Stage(60, 200, 0.02, 0.01, SCRIPTED)


def train(game: GameDefinition, seed: int = 0) -> Weights:
    bundled, rounds = RECIPES[game.name]
    fields: list[list[Deck]] = []
    for name in bundled_pools():
        if (pool := decklab.load_pool(name)).schema.game == game.name:
            fields += [pool.decks()] * bundled + [varied_decks(name, n) for n in range(UNSEEN)]
    training = Training(matches_within(fields, seed), seed, start=None)
    stages = WARM_UP, Stage(rounds, 200, 0.01, 0.0002)
    with progress_display() as display:
        meter, total = Meter(display), sum(stage.games for stage in stages)
        meter.begin(total)
        played = chain.from_iterable(training.run(stage, cpu_count()) for stage in stages)
        for before, games in pairwise(played):
            meter.count(games - before)
            meter.tell("Training", games, total)
    return training.weights


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in scripted_games():
        sys.exit(f"Name one game: {', '.join(scripted_games())}.")
    chosen = scripted_games()[sys.argv[1]]
    print(f"Wrote {save_as_shipped(train(chosen), chosen)}")
