"""Finds the best of many candidates cheaply, by dropping the weak after a few games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil, log
from typing import Generic, TypeVar

from decklab.studies.efforts import FEWEST_IN_RACE, Budget

Candidate = TypeVar("Candidate")
Outcome = TypeVar("Outcome")

_KEPT_EACH_ROUND = 1 / 3


@dataclass(frozen=True)
class Round:
    """The blocks that the remaining candidates share, and how many of them go on."""

    budget: Budget
    survivors: int


@dataclass(frozen=True, eq=False)
class Entrant(Generic[Candidate, Outcome]):
    """A candidate, and its outcome in each round so far."""

    candidate: Candidate
    outcomes: tuple[Outcome, ...] = ()


def race(
    candidates: Sequence[Candidate],
    rounds: Sequence[Round],
    play: Callable[[list[Candidate], Budget], Sequence[Outcome]],
    cost: Callable[[Sequence[Outcome]], float],
    wildcard: Callable[[Sequence[Outcome]], float] | None = None,
) -> list[Entrant[Candidate, Outcome]]:
    """The survivors of the last round, lowest `cost` first. Of equals, the earlier wins.

    The candidate with the lowest `wildcard` survives each round too, whatever its cost.
    """
    alive: list[Entrant[Candidate, Outcome]] = [Entrant(candidate) for candidate in candidates]
    for round_ in rounds:
        outcomes = play([entrant.candidate for entrant in alive], round_.budget)
        played = [
            Entrant(entrant.candidate, (*entrant.outcomes, outcome))
            for entrant, outcome in zip(alive, outcomes, strict=True)
        ]
        played.sort(key=lambda entrant: cost(entrant.outcomes))
        alive = played[: round_.survivors]
        if wildcard:
            spared = min(played, key=lambda entrant: wildcard(entrant.outcomes))
            alive += [] if spared in alive else [spared]
    return alive


def rounds_by_thirds(candidates: int, keep: int, blocks: int) -> list[Round]:
    """Rounds that each keep a third, down to `keep`, and share about so many blocks equally."""
    count = max(1, ceil(log(keep / candidates, _KEPT_EACH_ROUND)))
    budget = Budget(in_all=blocks // count, fewest=FEWEST_IN_RACE)
    rounds = []
    for _ in range(count - 1):
        candidates = max(keep, ceil(candidates * _KEPT_EACH_ROUND))
        rounds.append(Round(budget, candidates))
    return [*rounds, Round(budget, keep)]
