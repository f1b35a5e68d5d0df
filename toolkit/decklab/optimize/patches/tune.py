"""The smallest patch that meets a designer's goals: for matchups, cards, seats and length."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, count
from random import Random
from typing import NamedTuple

import numpy as np

from decklab.model.tokens import tokens_of
from decklab.optimize.decks.build import best_against_lists
from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.review import Review
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import Limits, Patch, PatchSpace, is_locked, points
from decklab.optimize.patches.tuned_pool import (
    OtherPlayer,
    RebuiltDeck,
    StandingCard,
    TunedLength,
    TunedMatchup,
    TunedPool,
    TunedScore,
)
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.standouts import Standout, screen_cards
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.field import MatchupRow, play_pairs
from decklab.studies.lengths import mean_length, turns_in
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import SAMPLED_TABLES, Study, Table

GOALS = ("matchups", "cards", "seats", "length")

_LEVELLING_PASSES, _MENDS = 3, 2


@dataclass(frozen=True)
class Goals:
    """Some of GOALS, in games of so many `players`."""

    names: Sequence[str]
    band: Band
    players: int = 2


class _Confirmation(NamedTuple):
    patch: Patch
    stage: str
    budget: efforts.Budget
    rows: list[MatchupRow]
    turns: Estimate

    @property
    def is_balanced(self) -> bool:
        return all(row.verdict == "balanced" for row in self.rows)


class Tuning:
    """Tunes a study's pool, changing only the cards whose ids are `free`."""

    def __init__(self, study: Study, free: Collection[str], goals: Goals, limits: Limits) -> None:
        self._study, self._goals = study, goals
        decks, names = range(len(study.decks)), goals.names
        self._groups = list(combinations(decks, goals.players)) * ("matchups" in names)
        self._mirrors = [(deck,) * goals.players for deck in decks] * ("seats" in names)
        held = {card_id for deck in study.decks for card_id in deck.counts}
        held |= {token.id for deck in study.decks for token in tokens_of(deck)}
        cards = [study.pool.by_id[at] for at in free if at in held or "cards" in names]
        self._space = PatchSpace(study, cards, limits)
        self._patch = self._space.no_change
        self._search: PatchSearch | None = None
        self._attempts = chain([""], (f", attempt {number}" for number in count(2)))

    def so_far(self) -> TunedPool:
        patch, study = self._search.best if self._search else self._patch, self._study
        return TunedPool(
            pool=self._space.patched_pool(patch),
            band=self._goals.band,
            goals=self._goals.names,
            seed=study.seed,
            players=study.players,
            points=points(patch),
            changes=self._space.changes(patch),
        )

    def run(self) -> TunedPool:
        standing = screen_cards(self._study, efforts.TUNE_IMPACT, "Cards")
        standouts = standing.confirmed("Confirming cards")
        review, search = Review(self._space, standing, standouts), None
        self._level_cards(review, standouts if "cards" in self._goals.names else [])
        if self._groups or self._mirrors or "length" in self._goals.names:
            aims = self._aims(review)
            impacts = {card: impact.value for card, impact in standing.impacts.items()}
            search = PatchSearch(self._space, aims, impacts, efforts.TUNING, self._patch)
            self._search = search
            self._patch, self._search = search.run(), None
        self._patch = review.passed(self._patch, search, efforts.TUNE_WEIGHING).patch
        confirmation = self._confirmation(self._patch)
        if search and self._is_for_pairs and not self._mirrors:
            confirmation = self._best_attempt(search, review, confirmation)
            self._patch = confirmation.patch
        return self._confirmed(review, confirmation)

    def _aims(self, review: Review) -> Aims:
        goals, is_timed = self._goals, "length" in self._goals.names
        length = review.pacing.aim(is_goal=is_timed)
        if self._groups or not is_timed or goals.players > 2:
            return Aims.of(self._searched_groups(), self._mirrors, goals.band, length)
        # The easiest way to shorten games is to let one deck crush the others.
        study, pairs = self._study, self._study.sample.pairs
        blocks = [study.blocks(efforts.TUNE_CONFIRMATION, parts=len(pairs))] * len(pairs)
        field = play_pairs(study, "Measuring", pairs, blocks)
        held = [field.score(*pair).value for pair in pairs]
        return replace(Aims.of(pairs, self._mirrors, goals.band, length), held=held)

    @property
    def _is_for_pairs(self) -> bool:
        return bool(self._groups) and self._goals.players == 2

    def _confirmation(self, patch: Patch) -> _Confirmation:
        """The search's own scores flatter what it picked, so all that is shown is measured anew."""
        attempt = next(self._attempts)
        is_goal = self._is_for_pairs or "length" in self._goals.names
        budget = efforts.TUNE_CONFIRMATION if is_goal else efforts.TUNE_SIDE_CHECK
        played = self._played(patch, f"Confirming{attempt}", budget)
        if self._is_too_close_to_call(played):
            return self._played(patch, f"Settling{attempt}", efforts.TUNE_SETTLING)
        return played

    def _best_attempt(
        self, search: PatchSearch, review: Review, first: _Confirmation
    ) -> _Confirmation:
        """A search that came near and then failed may have been unlucky, so it is made again."""
        first = self._mended(search, review, first)
        self._patch = first.patch  # For a run that is interrupted from here on.
        if first.is_balanced or not search.has_come_near:
            return first
        patch = review.passed(search.restarted(), search, efforts.TUNE_WEIGHING).patch
        second = self._mended(search, review, self._confirmation(patch))
        return self._better(search.aims, first, second)

    def _mended(self, search: PatchSearch, review: Review, played: _Confirmation) -> _Confirmation:
        for _ in range(_MENDS):
            if played.is_balanced:
                break
            patch = played.patch
            mend = search.mended(patch, self._odds(search.aims, played), efforts.TUNE_MEND)
            if mend != patch:
                # A mend is small, so it takes more games to show that it helps.
                mend = review.passed(mend, search, efforts.TUNE_MEND_WEIGHING, since=patch).patch
            if mend == patch:
                break
            played = self._better(search.aims, played, self._confirmation(mend))
        return played

    def _better(self, aims: Aims, *played: _Confirmation) -> _Confirmation:
        return min(played, key=lambda at: (not at.is_balanced, aims.miss(self._odds(aims, at))))

    def _odds(self, aims: Aims, played: _Confirmation) -> np.ndarray:
        scores = {(row.deck, row.opponent): row.score.value for row in played.rows}
        names = [deck.name for deck in self._study.decks]
        searched = [scores[names[deck], names[other]] for deck, other in self._searched_groups()]
        return aims.odds(searched, played.turns.value)

    def _searched_groups(self) -> Sequence[Table]:
        """A sample, if there are many. A patch for pairs is still confirmed on them all."""
        if len(self._groups) <= SAMPLED_TABLES:
            return self._groups
        if self._goals.players == 2:
            return self._study.sample.pairs
        return sorted(Random(self._study.seed).sample(self._groups, SAMPLED_TABLES))

    def _level_cards(self, review: Review, standouts: Sequence[Standout]) -> None:
        """Levelling some makes others stand out in turn."""
        for number in range(1, _LEVELLING_PASSES + 1):
            before, self._patch = self._patch, review.levelled(self._patch, standouts)
            if self._patch == before or number == _LEVELLING_PASSES:
                break
            standing = review.spoiling.standing(self._patch)
            standouts = standing.confirmed(f"Confirming cards, round {number + 1}")

    def _confirmed(self, review: Review, after: _Confirmation) -> TunedPool:
        tuned = self._space.patched_study(self._patch)
        goals, of_two = self._goals, self._goals.players == 2
        # On the same deals, so that a matchup which the patch does not touch shows no change.
        unchanged = self._space.no_change
        before = self._played(unchanged, after.stage, after.budget) if any(self._patch) else after
        groups = self._scores(
            tuned, [] if of_two else self._searched_groups(), range(goals.players)
        )
        seats = self._scores(tuned, self._mirrors, [FIRST_PLAYER])
        standing_out = self._standing_out(review) if "cards" in goals.names else []
        verdicts = [row.verdict for row in after.rows if self._is_for_pairs]
        verdicts += [row.verdict for row in (*groups, *seats)]
        agent = "heuristic" if tuned.screens else tuned.other_style
        other = self._played(self._patch, f"Under {agent}", efforts.TUNE_SIDE_CHECK, agent)
        rows, wanted = zip(after.rows, before.rows, strict=True), tuned.pool.balance.length
        is_inside = self._is_wanted(after.turns.low, after.turns.high)
        is_timely = is_inside or "length" not in goals.names
        return replace(
            self.so_far(),
            confirmed=True,
            reached=set(verdicts) <= {"balanced"} and not standing_out and is_timely,
            matchups=[TunedMatchup(**vars(now), before=was.score.value) for now, was in rows],
            groups=groups,
            seats=seats,
            standing_out=standing_out,
            mean_turns=TunedLength(before.turns.value, after.turns, wanted, is_inside),
            other_player=OtherPlayer(agent, other.rows),
            rebuilt_deck=self._rebuilt(tuned),
        )

    def _is_wanted(self, *turns: float) -> bool:
        wanted = self._study.pool.balance.length
        return not wanted or all(wanted[0] <= at <= wanted[1] for at in turns)

    def _is_too_close_to_call(self, played: _Confirmation) -> bool:
        """Every figure is where it should be, and only some interval reaches out."""
        band, rows, turns = self._goals.band, played.rows * self._is_for_pairs, played.turns
        are_inside = all(band.low < row.score.value < band.high for row in rows)
        is_sure = played.is_balanced or not self._is_for_pairs
        if "length" in self._goals.names:
            are_inside &= self._is_wanted(turns.value)
            is_sure &= self._is_wanted(turns.low, turns.high)
        return are_inside and not is_sure

    def _played(
        self, patch: Patch, stage: str, budget: efforts.Budget, agent: str | None = None
    ) -> _Confirmation:
        study = self._space.patched_study(patch)
        study, pairs = study.played_by(agent) if agent else study, study.meetings
        blocks = [study.blocks(budget, parts=len(pairs))] * len(pairs)
        field = play_pairs(study, stage, pairs, blocks)
        turns = mean_length(turns_in(field).values())
        return _Confirmation(patch, stage, budget, field.matchups(self._goals.band), turns)

    def _scores(
        self, tuned: Study, tables: Sequence[Table], places: Sequence[int]
    ) -> list[TunedScore]:
        study, stage = self._study, "Confirming"
        field = study.field(
            stage, tables, study.blocks(efforts.TUNE_CONFIRMATION, parts=len(tables))
        )
        played = evaluate(
            [Variant(pool=study.pool), Variant(pool=tuned.pool)], field, study.runner, stage
        )
        rows = []
        for table, before, after in zip(tables, *played, strict=True):
            for place in places:
                names, score = [study.decks[deck].name for deck in table], after.score(place)
                verdict = self._goals.band.verdict(score, len(table))
                rows.append(
                    TunedScore(names.pop(place), names, before.score(place).value, score, verdict)
                )
        return rows

    def _standing_out(self, review: Review) -> list[StandingCard]:
        standing = review.spoiling.standing(self._patch)
        pool = standing.study.pool
        return [
            StandingCard(
                found.card.id,
                pool.label(found.card),
                found.flag,
                found.judged,
                is_locked(self._study, found.card),
            )
            for found in standing.confirmed("Confirming cards")
        ]

    def _rebuilt(self, tuned: Study) -> RebuiltDeck:
        before = after = best_against_lists(self._study)
        if any(self._patch):
            after = best_against_lists(self._study.begun_anew(tuned.pool))
        assert before.score and after.score
        beats_the_lists = after.score.low > self._goals.band.high
        return RebuiltDeck(beats_the_lists, before.score.value, after.score, after.cards)
