"""Every deck against every other, and against itself."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any, TypeVar

import numpy as np

from decklab.run.batches import Request
from decklab.run.simulator import Played
from decklab.stats.intervals import Estimate, Z, mean_score
from decklab.stats.nash import nash_mix
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Pair, Study
from decklab.studies.tally import Tally

Row = TypeVar("Row", bound=Any)


@dataclass(frozen=True)
class MatchupRow:
    deck: str
    opponent: str
    score: Estimate
    verdict: Verdict
    games: int
    unfinished: int
    unfinished_could_change_verdict: bool
    mean_turns: float
    seed: int


@dataclass(frozen=True)
class Field:
    """The games of each pair of decks (lower index first) and of each mirror."""

    study: Study
    played: dict[Pair, Played]
    tallies: dict[Pair, Tally]

    def score(self, deck: int, opponent: int) -> Estimate:
        if deck > opponent:
            return self.score(opponent, deck).complement()
        return self.tallies[deck, opponent].score()

    def nash_mix(self, only_if_sure: bool = True) -> list[float]:
        """Each deck's share. A search wants the exact mix of the games, chance and all."""
        size = (len(self.study.decks),) * 2
        scores, errors = np.full(size, 0.5), np.zeros(size)
        for deck, opponent in self.study.pairs:
            score = self.score(deck, opponent)
            scores[deck, opponent], scores[opponent, deck] = score.value, 1 - score.value
            errors[deck, opponent] = errors[opponent, deck] = score.error
        return nash_mix(scores, errors if only_if_sure else None)

    def deck_score(self, deck: int) -> Estimate:
        return mean_score([self.score(deck, other) for other in self.study.opponents(deck)])

    def seat_score(self, deck: int) -> Estimate:
        """The first player's score in a mirror, where nothing but the seat differs."""
        return self.tallies[deck, deck].score(FIRST_PLAYER)

    def matchups(self, band: Band) -> list[MatchupRow]:
        """Each pair of decks, both ways round."""
        return [self._row(*pair, band) for pair in permutations(range(len(self.study.decks)), 2)]

    def _row(self, deck: int, opponent: int, band: Band) -> MatchupRow:
        tally = self.tallies[min(deck, opponent), max(deck, opponent)]
        score = self.score(deck, opponent)
        return MatchupRow(
            deck=self.study.decks[deck].name,
            opponent=self.study.decks[opponent].name,
            score=score,
            verdict=band.verdict(score),
            games=tally.games,
            unfinished=tally.unfinished,
            unfinished_could_change_verdict=tally.unfinished_could_matter(band),
            mean_turns=tally.mean_turns,
            seed=tally.match.seed,
        )


def each_matchup_once(rows: Sequence[Row]) -> list[Row]:
    """Rows of a `deck` and its `opponent`, without those that only turn an earlier one round."""
    once: dict[frozenset[str], Row] = {}
    for row in rows:
        once.setdefault(frozenset((row.deck, row.opponent)), row)
    return list(once.values())


def play_field(study: Study, band: Band) -> Field:
    """A pilot decides where the games go. Only the fresh games that follow it are counted."""
    pairs, pilot = [*study.pairs, *study.mirrors], efforts.MATCHUP_PILOT
    each = study.blocks(efforts.MATCHUPS, parts=len(pairs))
    blocks = [each] * len(pairs)
    if pilot.is_worth_playing(each):
        rough = play_pairs(study, "Pilot", pairs, [pilot.blocks(each)] * len(pairs))
        scores = [rough.seat_score(a) if a == b else rough.score(a, b) for a, b in pairs]
        blocks = pilot.allot(each, [_near_edge(score, band) for score in scores])
    return play_pairs(study, "Matchups", pairs, blocks, detailed=True)


def play_pairs(
    study: Study, stage: str, pairs: Sequence[Pair], blocks: Sequence[int], detailed: bool = False
) -> Field:
    """Play some pairs of decks, on seeds that belong to the stage."""
    matches = [study.match(stage, *pair) for pair in pairs]
    requests = [Request(m, n, detailed=detailed) for m, n in zip(matches, blocks, strict=True)]
    played = dict(zip(pairs, study.runner.play(stage, requests), strict=True))
    tallies = {p: Tally(m, played[p].outcomes) for p, m in zip(pairs, matches, strict=True)}
    return Field(study, played, tallies)


def _near_edge(score: Estimate, band: Band) -> bool:
    return min(abs(score.value - edge) for edge in (band.low, band.high)) < 1.5 * Z * score.error
