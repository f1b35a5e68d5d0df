"""Judges some changes to a pool by the best deck that is known under them, against the lists."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from random import Random

from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.opponents import Measurement, Opponents
from decklab.optimize.patches.space import Change
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.study import Study

_STAGE = "Playing the best deck"
_SURE = 2.33  # In standard errors.

Changes = tuple[Change, ...]
"""At most one to a card."""


def changed_pool(pool: Pool, changes: Changes) -> Pool:
    for change in changes:
        if change.kind == "rule":
            pool = pool.with_rules({change.stat: change.after})
        elif change.kind == "limit":
            pool = pool.with_cards([replace(pool.by_id[change.id], limit=change.after)])
        else:
            value = change.cell or change.after
            pool = pool.with_cards([pool.by_id[change.id].with_value(change.stat, value)])
    return pool


def without(changes: Changes, change: Change) -> Changes:
    return tuple(other for other in changes if other != change)


def refitted(study: Study, deck: Deck) -> Deck | None:
    """Of the study's cards, and within their limits."""
    limits = Constraints.of(study.pool, study.game.deck_size(deck))
    return limits.fitted(deck, Random(0))


def best_under(study: Study, decks: Sequence[Deck]) -> Deck:
    """Against the lists, under the quick player."""
    fitted = [deck for at in decks if (deck := refitted(study, at))] or study.decks
    opponents = Opponents(study, "known").screening
    return opponents.best_of(_STAGE, None, fitted, opponents.blocks(efforts.CURB_CHOICE))[0]


class KnownDecks:
    """The `decks` are of one size, and were built with some of the changes or with none."""

    def __init__(self, study: Study, decks: Sequence[Deck]) -> None:
        self._study, self.decks = study, decks
        self._best, self._measured = cache(self._best_under), cache(self._measure)

    def helpful(self, changes: Changes, beside: Changes) -> Changes:
        """Those that surely cost the best deck, under the quick player and under the judge."""
        while changes:
            every = (*beside, *changes)
            for least_loss in (self._least_quick_loss, self._least_judged_loss):
                bounds = {at: least_loss(at, every) for at in changes}
                if min(bounds.values()) <= 0:
                    break
            else:
                return changes
            # One at a time: it may have been doing another's work, which then counts.
            changes = without(changes, min(changes, key=bounds.__getitem__))
        return changes

    def effect(self, before: Changes, after: Changes, is_shown: bool = True) -> Estimate:
        """On the best deck's score. Shown figures are the judge's, whose games found no edit."""
        both = frozenset(before), frozenset(after)

        def of_better_deck(changes: frozenset[Change]) -> Measurement:
            # Or luck in choosing the two decks could outweigh a small edit.
            home = max(both, key=lambda at: self._played(at, changes, False).score().value)
            return self._played(home, changes, is_shown)

        return of_better_deck(both[1]).gain_over(of_better_deck(both[0]))

    def _least_quick_loss(self, change: Change, every: Changes) -> float:
        """No more than is left once a builder has turned to another deck."""
        before = without(every, change)
        old, new = (self._played(frozenset(before), frozenset(at), False) for at in (before, every))
        loss = old.gain_over(new)
        return min(loss.value - _SURE * loss.error, -self.effect(before, every, False).value)

    def _least_judged_loss(self, change: Change, every: Changes) -> float:
        """By the figures that are shown. It helps beside the others, and surely there or alone."""
        effects = self.effect(without(every, change), every), self.effect((), (change,))
        return min(max(-at.high for at in effects), -effects[0].value)

    def _played(
        self, home: frozenset[Change], changes: frozenset[Change], is_shown: bool
    ) -> Measurement:
        """The deck that is best under the changes `home`."""
        deck = refitted(self._under(changes), self._best(home)) or self._best(changes)
        # A limit changes a game only through the deck, so many sets of changes share their games.
        numbers = frozenset(at for at in changes if at.kind == "number")
        return self._measured(tuple(deck.counts.items()), numbers, is_shown)

    def _measure(
        self, counts: tuple[tuple[str, int], ...], numbers: frozenset[Change], is_shown: bool
    ) -> Measurement:
        """Every call gets the same deals."""
        study = self._under(numbers)
        opponents, budget = Opponents(study, "shown"), efforts.CURB_SHOWN
        if not is_shown:
            opponents, budget = Opponents(study, "weighed").screening, efforts.CURB_WEIGHED
        deck = Deck("built", study.pool, dict(counts))
        return opponents.measure(_STAGE, [deck], budget, baseline=self.decks[0])[0]

    def _best_under(self, changes: frozenset[Change]) -> Deck:
        return best_under(self._under(changes), self.decks)

    def _under(self, changes: frozenset[Change]) -> Study:
        return self._study.with_pool(changed_pool(self._study.pool, tuple(changes)))
