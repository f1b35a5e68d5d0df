"""The scores that a patch should bring inside a band, and how far a patch is from doing so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from decklab.model.pool import Pool
from decklab.stats.paired import Difference
from decklab.stats.verdicts import Band
from decklab.studies.efforts import Budget
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Study, Table

# How far inside the band to aim, as a share of its width, so that the whole interval fits.
_CUSHION = 0.2
# Near even, a score moves a quarter as far as its log-odds.
SCORE_PER_LOG_ODDS = 0.25
# A miss of this size counts double, so that the worst matchup is not left for the sake of others.
_GLARING = 0.1
_EXTREMES = 0.005, 0.995
_UNTOUCHED = Difference(0.0, 0.0, 0)


class Figures(NamedTuple):
    """One for each score."""

    values: np.ndarray
    variances: np.ndarray


@dataclass(frozen=True)
class Aims:
    """Each of `scores` is a table of decks, and the place there whose score counts."""

    scores: Sequence[tuple[Table, int]]
    band: Band

    @classmethod
    def of(cls, matchups: Sequence[Table], mirrors: Sequence[Table], band: Band) -> "Aims":
        # With two decks, one score says it all.
        places = [(t, place) for t in matchups for place in range(len(t) if len(t) > 2 else 1)]
        return cls([*places, *((table, FIRST_PLAYER) for table in mirrors)], band)

    @cached_property
    def tables(self) -> list[Table]:
        return list(dict.fromkeys(table for table, _ in self.scores))

    @property
    def even(self) -> float:
        return 1 / len(self.tables[0])

    @cached_property
    def _edges(self) -> np.ndarray:
        low, high = self.band.edges(len(self.tables[0]))
        cushion = (high - low) * _CUSHION
        return log_odds(np.array([low + cushion, high - cushion]))

    def miss(self, odds: np.ndarray) -> np.ndarray:
        """How far in all the log-odds along the last axis lie outside the aim, as a score."""
        low, high = self._edges
        outside = np.maximum(0, np.maximum(low - odds, odds - high)) * SCORE_PER_LOG_ODDS
        return np.asarray((outside * (1 + outside / _GLARING)).sum(axis=-1))

    def play(
        self, study: Study, pools: Sequence[Pool], budget: Budget, purpose: str, stage: str
    ) -> np.ndarray:
        """The log-odds of each score with each pool's cards, all on the same deals."""
        blocks = study.blocks(budget, parts=len(pools) * len(self.tables))
        played = self._games(study, pools, blocks, purpose, stage)
        return log_odds(
            np.array([[games.score(place).value for games, place in at] for at in played])
        )

    def changes(
        self, study: Study, pools: Iterable[Pool], blocks: int, stage: str
    ) -> tuple[Figures, list[Figures]]:
        """The scores with the first pool's cards, and how far each other pool moves them."""
        first, *others = self._games(study, pools, blocks, stage, stage)
        scores = [games.score(place) for games, place in first]
        changes = []
        for played in others:
            moves = [
                _UNTOUCHED if new is old else new.score_change(old, place)
                for (new, place), (old, _) in zip(played, first, strict=True)
            ]
            changes.append(Figures(*np.array([(at.value, at.variance) for at in moves]).T))
        return Figures(*np.array([(at.value, at.error**2) for at in scores]).T), changes

    def shifts(
        self, study: Study, pools: Iterable[Pool], blocks: int, stage: str
    ) -> list[np.ndarray]:
        """For each pool after the first: how far it moves each log-odds, and their variances."""
        (before, _), changes = self.changes(study, pools, blocks, stage)
        shifts = []
        for moves, variances in changes:
            middle = np.clip(before + moves / 2, *_EXTREMES)
            shift = log_odds(before + moves) - log_odds(before)
            shifts.append(np.array([shift, variances / (middle * (1 - middle)) ** 2]))
        return shifts

    def _games(
        self, study: Study, pools: Iterable[Pool], blocks: int, purpose: str, stage: str
    ) -> list[list[tuple[Games, int]]]:
        field = study.field(purpose, self.tables, blocks)
        played = evaluate((Variant(pool=pool) for pool in pools), field, study.runner, stage)
        by_table = (dict(zip(self.tables, games, strict=True)) for games in played)
        return [[(games[table], place) for table, place in self.scores] for games in by_table]

    def strengths(
        self, study: Study, impacts: Mapping[str, float], odds: np.ndarray
    ) -> dict[str, float]:
        """An impact compares a card with its own deck. This adds its share of that deck's lead."""
        leads: dict[int, list[float]] = defaultdict(list)
        for (table, place), lead in zip(self.scores, odds - self._edges.mean(), strict=True):
            if place != FIRST_PLAYER:
                leads[table[place]].append(lead)
            if place != FIRST_PLAYER and len(table) == 2:
                leads[table[1]].append(-lead)
        shares = defaultdict(list)
        for index, own in leads.items():
            deck = study.decks[index]
            for card_id in deck.counts:
                shares[card_id].append(fmean(own) * SCORE_PER_LOG_ODDS / study.game.deck_size(deck))
        return {at: impact + fmean(shares[at] or [0]) for at, impact in impacts.items()}

    def tables_with(self, study: Study, card_id: str) -> int:
        return sum(any(card_id in study.decks[at].counts for at in table) for table in self.tables)

    def pull(self, study: Study, card_id: str, odds: np.ndarray) -> float:
        """How far the copies of a card lie on one side of the scores that are outside the aim."""
        return abs(float(self.copies_ahead(study, card_id) @ (odds - np.clip(odds, *self._edges))))

    def copies_ahead(self, study: Study, card_id: str) -> np.ndarray:
        """For each score, the copies that its deck holds less those of an average opponent."""
        ahead = []
        for table, place in self.scores:
            held = [study.decks[deck].counts.get(card_id, 0) for deck in table]
            ahead.append(held[place] - (sum(held) - held[place]) / (len(held) - 1))
        return np.array(ahead)


def log_odds(scores: np.ndarray) -> np.ndarray:
    clipped = np.clip(scores, *_EXTREMES)
    return np.asarray(np.log(clipped / (1 - clipped)))
