"""Chooses the few edits that cut the best deck's lead over the lists most, and keep those even."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from math import copysign
from operator import sub
from statistics import fmean

import numpy as np

from decklab.model.pool import Deck
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.patches.aims import log_odds
from decklab.optimize.patches.review import Review
from decklab.studies.efforts import CURBED_LISTS
from decklab.studies.field import play_pairs

_STAGE = "Rating cards in the best decks"
_FIRST_RATINGS = 2
_SPARE_TRIES = 5  # For edits that turn out to spoil their card, or to upset the lists.
# All in log-odds. A builder is supposed to stay near a deck that works, and lists so near to their
# mean are even.
_STIFFNESS, _EVEN, _UNEVEN = 6.0, 0.08, 0.16
_UNEVENNESS_WEIGHT, _STEP_PRICE = 1.5, 0.02


def curb(rounds: Rounds, review: Review, most: int) -> list[Deck]:
    """Makes at most so many edits, and gives each deck that was the strongest along the way."""
    for _ in range(_FIRST_RATINGS):
        rounds.rate(_STAGE)
    strongest, earlier = [rounds.rivals.strongest(rounds.ratings)], rounds.revision.edited
    odds = _odds_of_lists(rounds.revision)
    for _ in range(most + _SPARE_TRIES):
        if len(rounds.revision.edited - earlier) == most or _is_fair(rounds, strongest[-1]):
            break
        was = rounds.revision
        if not (made := rounds.edit(_Forecast(rounds, odds).gains(), 1)):
            break
        rounds.take(rounds.revision.with_patch(review.harmless(rounds.revision.patch)))
        if _upsets(odds, after := _odds_of_lists(rounds.revision)):
            was.space.bar_change(made[0].number, made[0].steps)
            rounds.take(was)
        elif rounds.revision != was:
            odds = after
            rounds.rate(_STAGE)
            strongest.append(rounds.rivals.strongest(rounds.ratings))
    return strongest


def _upsets(before: Sequence[float], after: Sequence[float]) -> bool:
    """Whether the least even list is now uneven, and more so than it was."""
    return max(map(abs, after)) > max(_UNEVEN, max(map(abs, before)) + _EVEN)


def _is_fair(rounds: Rounds, built: Deck) -> bool:
    study = rounds.revision.space.study.with_pool(built.pool)
    score = Opponents(study, "fair").score(_STAGE, built, CURBED_LISTS)
    return score.high < study.pool.balance.band[1]


def _odds_of_lists(revision: Revision) -> list[float]:
    """Of each against the others, with the edits so far, and always on the same deals."""
    study = revision.space.patched_study(revision.patch).sample
    if not study.pairs:
        return [0.0]
    blocks = study.blocks(CURBED_LISTS, parts=len(study.pairs))
    field = play_pairs(study, _STAGE, study.pairs, [blocks] * len(study.pairs))
    scores = [field.deck_score(deck).value for deck in range(len(study.decks))]
    return list(log_odds(np.array(scores)))


class _Forecast:
    """What one more edit would do, if ratings add up and players build again."""

    def __init__(self, rounds: Rounds, odds: Sequence[float]) -> None:
        self._rounds, self._now, self._odds = rounds, rounds.revision, odds
        self._lists, built = self._now.space.study.decks, range(len(rounds.rivals.decks))
        self._worths = [rounds.rivals.worth(at, rounds.ratings) for at in built]

    def gains(self) -> dict[Edit, float]:
        before = self._loss(self._now, {})
        return {
            edit: before - self._loss(self._now.after(edit), {edit.card: self._shift(edit)})
            for edit in self._options()
        }

    def _options(self) -> Iterator[Edit]:
        """Strong cards go down and weak ones up, one number each, and every list stays legal."""
        rounds, edited = self._rounds, self._now.edited
        for card_id, lead in rounds.rivals.leads(rounds.ratings).items():
            listed = max(deck.counts.get(card_id, 0) for deck in self._lists)
            options = self._now.options(card_id, rounds.rivals.most_held(card_id))
            for edit in () if card_id in edited else options:
                if edit.limit is None:
                    is_apt = self._shift(edit) * lead < 0 and not self._guts_text(edit)
                else:
                    is_apt = edit.limit >= listed
                if is_apt:
                    yield edit

    def _guts_text(self, edit: Edit) -> bool:
        """`draw 1` in place of `draw 2` is another card. A copy limit leaves it its role."""
        space = self._now.space
        target = space.parameters[edit.number]
        number = target.parameter
        less, more = sorted(map(abs, (number.value, number.value + edit.steps * target.step)))
        is_text = number.column not in space.study.game.directions
        return is_text and edit.steps * number.way < 0 and 2 * less <= more

    def _shift(self, edit: Edit) -> float:
        """No more than is fairly sure."""
        if not edit.steps:
            return 0
        mean, spread = self._rounds.ratings.of_step(edit.number)
        return edit.steps * copysign(max(0, abs(mean) - spread), mean)

    def _loss(self, revision: Revision, shifts: Mapping[str, float]) -> float:
        lists = self._list_odds(revision)
        mean, size = fmean(lists), self._rounds.size
        unevenness = fmean(max(0, abs(odds - mean) - _EVEN) for odds in lists)
        best = max(self._rebuilt(built, revision, shifts) for built in range(len(self._worths)))
        held = self._rounds.rivals.most_held
        steps = sum(revision.size_of(at, min(size, max(1, held(at)))) for at in revision.edited)
        return best - mean + _UNEVENNESS_WEIGHT * unevenness + _STEP_PRICE * steps

    def _list_odds(self, revision: Revision) -> list[float]:
        odds, space = list(self._odds), revision.space
        for number, change in enumerate(map(sub, revision.patch, self._now.patch)):
            target = space.parameters[number]
            for place, deck in enumerate(self._lists if change else ()):
                share = deck.counts.get(target.card.id, 0) / space.study.game.deck_size(deck)
                odds[place] += share * self._shift(Edit("", number, change // target.step))
        return odds

    def _rebuilt(self, built: int, revision: Revision, shifts: Mapping[str, float]) -> float:
        """The log-odds of a built deck, once it holds the best copies that it could."""
        worth, size = self._worths[built], self._rounds.size
        counts = self._rounds.rivals.decks[built].counts
        copies = (
            rating + shifts.get(at, 0) - _STIFFNESS * max(0, copy + 1 - counts.get(at, 0)) / size
            for at, rating in worth.items()
            for copy in range(min(size, revision.limits.get(at) or revision.first_limit(at)))
        )
        held = sum(rating * counts.get(at, 0) for at, rating in worth.items())
        return self._rounds.ratings.of_deck(built) + (sum(nlargest(size, copies)) - held) / size
