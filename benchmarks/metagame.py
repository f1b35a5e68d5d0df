"""Whether `tune --goal meta` and a report's advice hold up against players who build.

Each pool is judged as it is written, by `meta` or `build` with a seed that the search never had.
"""

import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.games.registry import all_games, game_of
from decklab.model.pool import Pool

FEWEST_DECKS, FEWEST_CARDS, BEST_REPLY = 3, 35, 0.58
SPOILED_SHARE, SPOILED_BY = 1 / 3, (-3, -2, 2, 3)
_JUDGING_SEED = 9_000


def living_hell(board: Scoreboard) -> None:
    _tune_and_judge(board, decklab.load_pool("living-hell"), 40)


def spoiled_costs(board: Scoreboard) -> None:
    pool, rng = decklab.load_pool("mana-duel"), Random(_JUDGING_SEED)
    cards = list(filter(game_of(pool).is_shuffled, pool.cards))
    spoiled = []
    for card in rng.sample(cards, round(SPOILED_SHARE * len(cards))):
        costs = [cost for by in SPOILED_BY if 0 <= (cost := card.stat("cost") + by) <= 10]
        spoiled.append(card.with_value("cost", rng.choice(costs)))
        board.note(f"  spoiled: {card.name}", f"{card.stat('cost')} to {spoiled[-1].stat('cost')}")
    _tune_and_judge(board, pool.with_cards(spoiled), 30, only_stats=["cost"])


def _tune_and_judge(board: Scoreboard, pool: Pool, size: int, **options: Any) -> None:
    with TemporaryDirectory() as name:
        started = time.perf_counter()
        tuned = decklab.tune(pool, goals=["meta"], out=Path(name, "tuned"), **options)
        board.note(f"{pool.name}: seconds to tune", f"{time.perf_counter() - started:.0f}")
        print(tuned.figures.notes)
        written = decklab.load_pool(Path(name, "tuned"))
        found = decklab.meta(written, size=size, seed=_JUDGING_SEED).figures
    assert found.variety and found.best_reply
    board.at_least("  unlike decks that score 45%", len(found.variety.decks), FEWEST_DECKS)
    board.at_least("  cards in them", found.variety.cards, FEWEST_CARDS)
    board.at_most("  the best reply's score", found.best_reply.score.value, BEST_REPLY)


def advice_against_builders(board: Scoreboard) -> None:
    for game in all_games():
        pool = decklab.load_pool(game)
        advice = decklab.balance_report(pool).figures.advice
        board.note(f"{game}: advice", "; ".join(edit.change.text for edit in advice.changes))
        built = (decklab.build(at, seed=_JUDGING_SEED).to_dict() for at in (pool, advice.pool))
        before, after = (100 * deck["score"] for deck in built)
        detail = f"from {before:.1f}% to {after:.1f}%"
        board.at_least("  points that the best deck loses", before - after, 10, detail)
