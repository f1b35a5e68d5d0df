"""Teaches the weights that an example ships with: `python -m benchmarks.teach POOL`.

The same source gives the same weights on any machine, so they replace the shipped ones unchanged.
"""

import sys
import time
from dataclasses import replace
from typing import cast

from joblib import cpu_count

import decklab
from decklab.formats.drafts import draft_of
from decklab.games.registry import game_of
from decklab.games.rulebook_game import RulebookGame
from decklab.jit.cache import cache_file
from decklab.model.pool import Pool
from decklab.players.agents import Agent, parse_agent
from decklab.players.general import kept
from decklab.players.general.points import points_of
from decklab.players.learned.weights import Weights
from decklab.render.progress import progress_display
from decklab.run.code_digest import code_digest
from decklab.run.lessons import FROM_NOTHING, SHIPPED
from decklab.run.machine import machine_for
from decklab.run.progress import Meter
from decklab.run.schooling import Syllabus, teach
from decklab.run.workers import local_workers

THOROUGH = FROM_NOTHING.times(3)


def taught(pool: Pool, syllabus: Syllabus = THOROUGH, seed: int = 0) -> Weights:
    """From nothing, whatever weights there are for its rulebook. They are cached."""
    game, subject = cast(RulebookGame, game_of(pool)), kept.Subject.of(pool)
    inputs = repr([kept.layout_of(game.book), subject, syllabus, seed])
    path = cache_file("thorough", [], {"code": code_digest(), "inputs": inputs})
    if path.exists() and (found := kept.decode(path.read_bytes(), game.book)):
        return found[0]
    machine_for(game)
    blank, started = kept.untaught(points_of(game.book, pool.cards)), time.perf_counter()
    with progress_display() as display, local_workers(cpu_count()) as workers:
        weights = teach(pool, blank, syllabus, workers, Meter(display), seed)
    print(f"Taught {pool.name} in {time.perf_counter() - started:.0f} s.", flush=True)
    with draft_of(path) as draft:
        draft.write_bytes(kept.encode(weights, game.book))
    return weights


def taught_agent(pool: Pool, name: str) -> Agent:
    agent = parse_agent(name, game_of(pool))
    return replace(agent, weights=taught(pool)) if agent.weights else agent


if __name__ == "__main__":
    pool = decklab.load_pool(sys.argv[1]) if len(sys.argv) == 2 else None
    if not (pool and isinstance(game := game_of(pool), RulebookGame)):
        sys.exit("Name one bundled pool that has a rulebook.")
    file = SHIPPED / f"{pool.name}.xz"
    file.write_bytes(kept.encode(taught(pool), game.book, kept.Subject.of(pool)))
    print(f"Wrote {file}")
