"""Trains the learned player's weights for one game: `python -m benchmarks.train GAME`.

The same source gives the same weights on any machine, so they replace the shipped ones unchanged.
"""

import sys

from joblib import cpu_count

import decklab
from benchmarks.pools import UNSEEN, varied_decks
from decklab.engine.contract import GameDefinition
from decklab.games.registry import all_games
from decklab.players.dispatch import SCRIPTED
from decklab.players.learned.weights import Weights, save_as_shipped
from decklab.render.terminal import progress_bar
from decklab.run.match import PackedMatch
from decklab.run.training import Stage, Training, matches_within

BUNDLED_MATCHES, VARIED_MATCHES = 1_200, UNSEEN
# The script plays the first rounds, since it is far quicker and an untrained network is no better.
STAGES = Stage(60, 200, 0.02, 0.01, SCRIPTED), Stage(200, 200, 0.01, 0.0005)


def training_matches(game: GameDefinition, seed: int) -> list[PackedMatch]:
    """Matches of the bundled decks, and one from each varied pool that is not kept for testing."""
    fields = [decklab.load_pool(game.name).decks()] * BUNDLED_MATCHES
    fields += [varied_decks(game.name, number) for number in range(VARIED_MATCHES)]
    return matches_within(fields, seed)


def train(game: GameDefinition, seed: int = 0) -> Weights:
    training = Training(training_matches(game, seed), seed, start=None)
    total = sum(stage.games for stage in STAGES)
    with progress_bar() as progress:
        for stage in STAGES:
            for games in training.run(stage, cpu_count()):
                progress("Training", games, total)
    return training.weights


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in all_games():
        sys.exit(f"Name one game: {', '.join(all_games())}.")
    chosen = all_games()[sys.argv[1]]
    print(f"Wrote {save_as_shipped(train(chosen), chosen)}")
