"""The scores that a patch should bring inside a band, and how far a patch is from doing so."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from decklab.model.pool import Pool
from decklab.optimize.patches.pacing import LengthAim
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

_Played = Mapping[Table, Games]


class Figures(NamedTuple):
    """One for each score."""

    values: np.ndarray
    variances: np.ndarray


@dataclass(frozen=True)
class Aims:
    """Each of `scores` is a table of decks, and the place there whose score counts.

    With a `length`, each array of figures has one more at its end, for the length of a game.
    The first scores may be `held`: they stand at those values, and need only get no worse.
    """

    scores: Sequence[tuple[Table, int]]
    band: Band
    length: LengthAim | None = None
    held: Sequence[float] = ()

    @classmethod
    def of(
        cls,
        matchups: Sequence[Table],
        mirrors: Sequence[Table],
        band: Band,
        length: LengthAim | None = None,
    ) -> "Aims":
        # With two decks, one score says it all.
        places = [(t, place) for t in matchups for place in range(len(t) if len(t) > 2 else 1)]
        return cls([*places, *((table, FIRST_PLAYER) for table in mirrors)], band, length)

    @cached_property
    def tables(self) -> list[Table]:
        timed = self.length.tables if self.length else ()
        return list(dict.fromkeys([*(table for table, _ in self.scores), *timed]))

    @property
    def even(self) -> float:
        return 1 / len(self.tables[0])

    @cached_property
    def _edges(self) -> np.ndarray:
        low, high = self.band.edges(len(self.tables[0]))
        cushion, count = (high - low) * _CUSHION, len(self.scores)
        turns = (self.length.low, self.length.high) if self.length else (0, 0)
        edges = zip((low + cushion, high - cushion), turns, strict=True)
        least, most = (self.odds([score] * count, length) for score, length in edges)
        for index, odds in enumerate(log_odds(np.array(self.held))):
            least[index], most[index] = min(least[index], odds), max(most[index], odds)
        return np.array([least, most])

    def odds(self, scores: Sequence[float], turns: float) -> np.ndarray:
        """Of some scores and a mean length that were measured elsewhere."""
        timed = [self.length.figure(turns)] if self.length else []
        return self._as_odds(np.array([*scores, *timed]))

    def _as_odds(self, figures: np.ndarray) -> np.ndarray:
        scores, timed = np.split(figures, [len(self.scores)])
        return np.concatenate([log_odds(scores), timed / SCORE_PER_LOG_ODDS])

    def leads(self, figures: np.ndarray) -> np.ndarray:
        """How far each score lies from even. The length, or a held score, counts from its aim."""
        odds, evened = self._as_odds(figures), slice(len(self.held), len(self.scores))
        leads = (odds - np.clip(odds, *self._edges)) * SCORE_PER_LOG_ODDS
        leads[evened] = figures[evened] - self.even
        return np.asarray(leads)

    def miss(self, odds: np.ndarray) -> np.ndarray:
        """How far in all the log-odds along the last axis lie outside the aim, as a score."""
        low, high = self._edges
        outside = np.maximum(0, np.maximum(low - odds, odds - high)) * SCORE_PER_LOG_ODDS
        # A length never glares, or one that is out of reach would be worth any lopsided matchup.
        glare = (outside[..., : len(self.scores)] ** 2).sum(axis=-1) / _GLARING
        return np.asarray(outside.sum(axis=-1) + glare)

    def play(
        self, study: Study, pools: Sequence[Pool], budget: Budget, purpose: str, stage: str
    ) -> np.ndarray:
        """The log-odds of each score with each pool's cards, all on the same deals."""
        blocks = study.blocks(budget, parts=len(pools) * len(self.tables))
        played = self._games(study, pools, blocks, purpose, stage)
        return np.array([self._as_odds(self._figures(games).values) for games in played])

    def changes(
        self, study: Study, pools: Iterable[Pool], blocks: int, stage: str
    ) -> tuple[Figures, list[Figures]]:
        """The scores with the first pool's cards, and how far each other pool moves them."""
        first, *others = self._games(study, pools, blocks, stage, stage)
        return self._figures(first), [self._moves(first, played) for played in others]

    def _figures(self, played: _Played) -> Figures:
        scores = (played[table].score(place) for table, place in self.scores)
        figures = [(at.value, at.error**2) for at in scores]
        if self.length:
            figures.append(self.length.measured([played[at] for at in self.length.tables]))
        return Figures(*np.array(figures).T)

    def _moves(self, old: _Played, new: _Played) -> Figures:
        changes = (
            _UNTOUCHED if new[table] is old[table] else new[table].score_change(old[table], place)
            for table, place in self.scores
        )
        moves = [(at.value, at.variance) for at in changes]
        if self.length:
            before, after = ([games[at] for at in self.length.tables] for games in (old, new))
            moves.append(self.length.moved(before, after))
        return Figures(*np.array(moves).T)

    def shifts(
        self, study: Study, pools: Iterable[Pool], blocks: int, stage: str
    ) -> list[np.ndarray]:
        """For each pool after the first: how far it moves each log-odds, and their variances."""
        (before, _), changes = self.changes(study, pools, blocks, stage)
        shifts = []
        for moves, variances in changes:
            middle = np.clip(before + moves / 2, *_EXTREMES)
            middle[len(self.scores) :] = 0.5  # A length is scaled as an even score is.
            shift = self._as_odds(before + moves) - self._as_odds(before)
            shifts.append(np.array([shift, variances / (middle * (1 - middle)) ** 2]))
        return shifts

    def _games(
        self, study: Study, pools: Iterable[Pool], blocks: int, purpose: str, stage: str
    ) -> list[_Played]:
        field = study.field(purpose, self.tables, blocks)
        variants = (Variant(pool=pool) for pool in pools)
        played = evaluate(variants, field, study.runner, stage, lengths=bool(self.length))
        return [dict(zip(self.tables, games, strict=True)) for games in played]

    def strengths(
        self, study: Study, impacts: Mapping[str, float], odds: np.ndarray
    ) -> dict[str, float]:
        """An impact compares a card with its own deck. This adds its share of that deck's lead."""
        leads: dict[int, list[float]] = defaultdict(list)
        for (table, place), lead in zip(self.scores, odds - self._edges.mean(axis=0), strict=False):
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
        outside = odds - np.clip(odds, *self._edges)
        # Any copy may change the length of a game, whichever side holds it.
        held = fmean(deck.counts.get(card_id, 0) for deck in study.decks)
        on_length = held * np.abs(outside[len(self.scores) :]).sum()
        return float(abs(self.copies_ahead(study, card_id) @ outside) + on_length)

    def copies_ahead(self, study: Study, card_id: str) -> np.ndarray:
        """For each score, the copies that its deck holds less those of an average opponent."""
        ahead = []
        for table, place in self.scores:
            held = [study.decks[deck].counts.get(card_id, 0) for deck in table]
            ahead.append(held[place] - (sum(held) - held[place]) / (len(held) - 1))
        return np.array(ahead + [0.0] * bool(self.length))


def log_odds(scores: np.ndarray) -> np.ndarray:
    clipped = np.clip(scores, *_EXTREMES)
    return np.asarray(np.log(clipped / (1 - clipped)))
