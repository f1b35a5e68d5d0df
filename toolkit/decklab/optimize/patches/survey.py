"""Measures what one step on each number does to each score.

Hundreds of moves share the games, so each measurement is noisy, and a search would seize on the
luckiest. But a move mostly makes its card better or worse by one amount for each copy, in every
matchup and in both directions. That amount is fitted first, and only what clearly departs from it
is kept besides.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np

from decklab.optimize.patches.aims import SCORE_PER_LOG_ODDS, Aims
from decklab.optimize.patches.space import Patch, PatchSpace, extended
from decklab.studies.efforts import Budget

# A departure counts for nothing until its square is this many times its variance.
_CLEARLY = 3


class Move(NamedTuple):
    """A change, mostly of one step, to the parameter of this index."""

    parameter: int
    change: int


@dataclass(frozen=True)
class Survey:
    """`effects` are on the log-odds of each score.

    `pushes` are the score that one point on each parameter adds, for each copy of its card.
    """

    effects: Mapping[Move, np.ndarray]
    pushes: Mapping[int, float]


def neighbours(
    space: PatchSpace, patch: Patch, cards: Collection[str], stride: int
) -> dict[Move, int]:
    """Each move from a patch on one of some cards, and how many times over to try it."""
    # A move is surveyed even where it breaks a limit, since it might replace another.
    found = {}
    for index, target in enumerate(space.parameters):
        for change in (target.step, -target.step) if target.card.id in cards else ():
            for times in range(1, int(target.reach(stride) if stride > 1 else 1) + 1):
                if space.can_play(extended(patch, {index: change * times}), since=patch):
                    found[Move(index, change)] = times
    return found


def ways_back(space: PatchSpace, patch: Patch, cards: Collection[str]) -> Iterator[Move]:
    """Longer moves that shrink an edit: its last step says little about its first."""
    for index, (target, edit) in enumerate(zip(space.parameters, patch, strict=True)):
        back = -target.step if edit > 0 else target.step
        for change in range(2 * back, back - edit, back) if target.card.id in cards else ():
            if space.can_play(extended(patch, {index: change}), since=patch):
                yield Move(index, change)


def survey(
    space: PatchSpace,
    aims: Aims,
    patch: Patch,
    tried: Mapping[Move, int],
    budget: Budget,
    stage: str,
) -> Survey:
    study = space.study.screening
    if not tried:
        return Survey({}, {})
    cards = [space.parameters[move.parameter].card.id for move in tried]
    # A token is in no list, and a table without the card is not played again.
    tables = sum(aims.tables_with(study, card_id) or len(aims.tables) for card_id in cards)
    blocks = study.blocks(budget, parts=tables + len(aims.tables))
    moved = (extended(patch, {index: change * times}) for (index, change), times in tried.items())
    pools = map(space.patched_pool, chain([patch], moved))
    measured = dict(zip(tried, aims.shifts(study, pools, blocks, stage), strict=True))
    effects: dict[Move, np.ndarray] = {}
    pushes = {}
    for index in sorted({move.parameter for move in tried}):
        moves = [move for move in tried if move.parameter == index]
        ahead = aims.copies_ahead(study, space.parameters[index].card.id)
        shifts, variances = np.stack(
            [measured[m] / [[tried[m]], [tried[m] ** 2]] for m in moves], axis=1
        )
        points = np.outer([move.change for move in moves], ahead)
        push = _fitted(points, shifts, variances)
        cleaned = push * points + _shrunk(shifts - push * points, _CLEARLY * variances)
        effects |= dict(zip(moves, cleaned, strict=True))
        pushes[index] = push * SCORE_PER_LOG_ODDS
    return Survey(effects, pushes)


def _fitted(points: np.ndarray, shifts: np.ndarray, variances: np.ndarray) -> float:
    """The shift for each point, by least squares."""
    weights = points / max(1, (points**2).sum())
    return float(_shrunk((weights * shifts).sum(), (weights**2 * variances).sum()))


def _shrunk(values: np.ndarray, noise: np.ndarray) -> np.ndarray:
    """Towards 0, and to 0 itself where the square is no more than the noise."""
    squares = np.maximum(values**2, np.finfo(float).eps)
    return np.asarray(values * np.maximum(0, 1 - noise / squares))
