"""How long games last. Each matchup has the same weight, however many games it was given."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from math import hypot

import numpy as np

from decklab.stats.intervals import Estimate
from decklab.stats.paired import mean_difference
from decklab.studies.field import Field
from decklab.studies.study import Pair

_GAMES_IN_BLOCK = 2


@dataclass(frozen=True)
class MeanTurns:
    before: float
    after: float


def mean_length(turns: Iterable[np.ndarray]) -> Estimate:
    """From the turns of each game, in some matches of two players."""
    means = [mean_difference(at.reshape(-1, _GAMES_IN_BLOCK).mean(axis=1)) for at in turns]
    error = hypot(*(mean.variance**0.5 for mean in means))
    return Estimate.normal(sum(mean.value for mean in means) / len(means), error / len(means))


def turns_in(field: Field) -> Mapping[Pair, np.ndarray]:
    """Of those of the study's meetings that were played."""
    played = (pair for pair in field.study.meetings if pair in field.played)
    return {pair: field.played[pair].outcomes["turns"] for pair in played}


def in_turns(length: Estimate) -> str:
    return f"{length.value:.1f} turns ({length.low:.1f} to {length.high:.1f})"


def range_text(wanted: tuple[float, float]) -> str:
    return "{:g} to {:g} turns".format(*wanted)
