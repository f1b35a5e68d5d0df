"""Teaches the weights that an example ships with: `python -m benchmarks.teach POOL`.

The same source gives the same weights on any machine, so they replace the shipped ones unchanged.
"""

import sys

from joblib import cpu_count

import decklab
from decklab.games.registry import game_of
from decklab.games.rulebook_game import RulebookGame
from decklab.players.general import kept
from decklab.players.general.points import points_of
from decklab.render.progress import progress_display
from decklab.run.lessons import FROM_NOTHING, SHIPPED
from decklab.run.progress import Meter
from decklab.run.schooling import teach
from decklab.run.workers import local_workers

if __name__ == "__main__":
    pool = decklab.load_pool(sys.argv[1]) if len(sys.argv) == 2 else None
    if not (pool and isinstance(game := game_of(pool), RulebookGame)):
        sys.exit("Name one bundled pool that has a rulebook.")
    blank = kept.untaught(points_of(game.book, pool.cards))
    with progress_display() as display, local_workers(cpu_count()) as workers:
        weights = teach(pool, blank, FROM_NOTHING, workers, Meter(display))
    file = SHIPPED / f"{pool.name}.xz"
    file.write_bytes(kept.encode(weights, game.book, kept.Subject.of(pool)))
    print(f"Wrote {file}")
