"""Teaches the weights that a bundled pool ships with: `python -m benchmarks.teach POOL`.

The same source gives the same weights on any machine.
"""

import sys
import time
from collections.abc import Iterator
from random import Random

from joblib import cpu_count

import decklab
from benchmarks.pools import varied_decks
from decklab.formats.drafts import draft_of
from decklab.games.bundled import bundled_pools
from decklab.games.registry import all_games, game_of
from decklab.jit.cache import cache_file
from decklab.model.pool import Pool
from decklab.players import kept
from decklab.players.agents import LEARNED, Agent
from decklab.players.points import points_of
from decklab.players.weights import Weights
from decklab.render.progress import progress_display
from decklab.run.code_digest import code_digest
from decklab.run.lessons import FROM_NOTHING, PRACTICE, SHIPPED
from decklab.run.machine import machine_for
from decklab.run.match import Match, PackedMatch
from decklab.run.progress import Meter
from decklab.run.schooling import Syllabus, decks_of, matches_among, teach, teach_in
from decklab.run.workers import local_workers

THOROUGH, AMONG_SITES = FROM_NOTHING.times(3), FROM_NOTHING.times(7)
_VARIATIONS, _VARIATIONS_AMONG_SITES, _SPREADS = 200, 1_200, (4, 4, 2, 1)


def taught(pool: Pool, syllabus: Syllabus | None = None, seed: int = 0) -> Weights:
    """From nothing, whatever weights there are for its rulebook. They are cached."""
    game = game_of(pool)
    syllabus = syllabus or (AMONG_SITES if game.book.sites else THOROUGH)
    points = points_of(game.book, pool.cards)
    inputs = repr([kept.layout_of(game.book), kept.Subject.of(pool, points), syllabus, seed])
    path = cache_file("thorough", [], {"code": code_digest(), "inputs": inputs})
    if path.exists() and (found := kept.decode(path.read_bytes(), game.book)):
        return found[0]
    machine_for(game)
    blank, started = kept.untaught(points), time.perf_counter()
    matches = matches_among(decks_of(pool, Random(seed)), blank, seed)
    varied = list(_varied_matches(pool, blank)) if game.name in all_games() else []
    matches = matches * max(1, len(varied) // len(matches) - 1) + varied
    with progress_display() as display, local_workers(cpu_count()) as workers:
        weights = teach_in(matches, blank, syllabus, workers, Meter(display), seed)
    print(f"Taught {pool.name} in {time.perf_counter() - started:.0f} s.", flush=True)
    with draft_of(path) as draft:
        draft.write_bytes(kept.encode(weights, game.book))
    return weights


def _varied_matches(pool: Pool, blank: Weights) -> Iterator[PackedMatch]:
    """A game that decklab comes with is played with other cards than ours, and other rulings."""
    names = [at for at in bundled_pools() if decklab.load_pool(at).schema.game == pool.schema.game]
    has_sites, learners = game_of(pool).book.sites, [Agent(LEARNED, weights=blank)] * 2
    for seed in range(_VARIATIONS_AMONG_SITES if has_sites else _VARIATIONS):
        if has_sites:
            decks = varied_decks(pool.name, seed, 1, _SPREADS[seed % len(_SPREADS)]) * 2
        else:
            decks = varied_decks(names[seed % len(names)], seed)
        if len(decks) == 2:
            yield Match(decks, learners, seed).pack()


def _for_shipping(pool: Pool) -> Weights:
    """A game's second pool is practised from the weights of its first."""
    if pool.name == pool.schema.game or pool.schema.rulebook:
        return taught(pool)
    book = game_of(pool).book
    first = kept.decode((SHIPPED / f"{pool.schema.game}.xz").read_bytes(), book)
    assert first, "Teach the game's first pool before this one."
    with progress_display() as display, local_workers(cpu_count()) as workers:
        return teach(pool, first[0], PRACTICE.times(3), workers, Meter(display))


if __name__ == "__main__":
    pool = decklab.load_pool(sys.argv[1]) if len(sys.argv) == 2 else None
    if not pool:
        sys.exit("Name one bundled pool.")
    game = game_of(pool)
    file, subject = (
        SHIPPED / f"{pool.name}.xz",
        kept.Subject.of(pool, points_of(game.book, pool.cards)),
    )
    file.write_bytes(kept.encode(_for_shipping(pool), game.book, subject))
    print(f"Wrote {file}")
