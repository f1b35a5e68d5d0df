"""Whether `cost` puts a card of an example back where it was, after its cost was moved.

`python -m benchmarks.cost CARDS EFFORT [AGENT]` tries so many cards of each example, on one core.
"""

import sys
from collections.abc import Iterator
from random import Random
from typing import Any, NamedTuple

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.games.bundled import bundled_pools
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Pool
from decklab.studies.cost.trials import trials_of
from decklab.studies.efforts import Budget
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

CARDS_OF_EACH, MOVED_BY, WITHIN = 20, 3, 1
MATTERS = 0.04
"""A cost matters if the move changes the card's score by this much."""
_SEED, _SHIFT = 8_000, Budget(1_000, is_paced=False)


class _Trial(NamedTuple):
    is_back: bool
    was_even: bool


def _scores(pool: Pool, card: Card, moved: Card, jobs: int | None) -> tuple[float, float]:
    """From games of its own, so that which cards count does not hang on the answer."""
    roster = roster_of(pool, pool.decks(), None, _SEED)
    with open_study(pool, roster, Options(seed=_SEED, jobs=jobs)) as study:
        trials = trials_of(study, card)
        before, after = trials.scores(study.screening, "Moving", [card, moved], _SHIFT)
    return before.value, after.value


def _trial(board: Scoreboard, pool: Pool, card: Card, rng: Random, **options: Any) -> _Trial | None:
    """None if its cost hardly matters."""
    first, highest = card.stat("cost"), max(other.stat("cost") for other in pool.cards)
    moves = [at for at in (first - MOVED_BY, first + MOVED_BY) if 0 <= at <= highest]
    moved = card.with_value("cost", rng.choice(moves or [first + MOVED_BY]))
    seed, name = rng.getrandbits(32), f"  {pool.name}: {card.name}, {first} to {moved.stat('cost')}"
    before, after = _scores(pool, card, moved, options.get("jobs"))
    if (shift := abs(after - before)) < MATTERS:
        board.note(name, f"left out: the move is worth {shift * 100:.1f} points")
        return None
    curve = decklab.cost(pool.with_cards([moved]), card.id, seed=seed, **options)
    is_back = curve.fair is not None and abs(curve.fair - first) <= WITHIN
    # A card that is surely not even at its first cost was never fair there.
    score = curve.figures.scores.get(first)
    at_first = f", and {score.as_percent()} at {first}" if score else ""
    board.note(name, f"{'back' if is_back else 'MISSED'}: fair at {curve.fair}{at_first}")
    return _Trial(is_back, was_even=abs(before - 0.5) < MATTERS / 2)


def _trials(board: Scoreboard, cards: int, **options: Any) -> Iterator[_Trial | None]:
    for name, home in bundled_pools().items():
        if (home / "game.toml").exists():
            pool, rng = decklab.load_pool(name), Random(f"{_SEED} {name}")
            paid = [at for at in filter(game_of(pool).is_shuffled, pool.cards) if at.stat("cost")]
            rng.shuffle(paid)
            yield from (_trial(board, pool, card, rng, **options) for card in paid[:cards])


def run(board: Scoreboard, cards: int = CARDS_OF_EACH, **options: Any) -> None:
    trials = list(_trials(board, cards, **options))
    mattering = [trial for trial in trials if trial]
    were_even = [trial for trial in mattering if trial.was_even]
    for what, some in ("cards put back", mattering), ("  of those that were even", were_even):
        back = sum(trial.is_back for trial in some)
        detail = f"{back} of {len(some)}, among {len(trials)} tried"
        board.at_least(what, back / max(1, len(some)), 0.9, detail)


if __name__ == "__main__":
    count, effort, *agent = sys.argv[1:]
    run(Scoreboard(), int(count), effort=effort, agent=next(iter(agent), None), jobs=1)
