"""Chooses the few edits that cut the best deck's lead over the lists most, and keep those even."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from math import copysign
from statistics import fmean

from decklab.model.pool import Deck
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds

_STAGE = "Rating cards in the best decks"
_FIRST_RATINGS = 2
# All in log-odds. A builder is supposed to stay near a deck that works, and lists so near to their
# mean are even.
_STIFFNESS, _EVEN = 6.0, 0.08
_UNEVENNESS_WEIGHT, _STEP_PRICE = 1.5, 0.02


def curb(rounds: Rounds, odds: Sequence[float], most: int) -> list[Deck]:
    """Makes at most so many edits, and gives each deck that was the strongest along the way.

    `odds` are those of each listed deck against the others.
    """
    for _ in range(_FIRST_RATINGS):
        rounds.rate(_STAGE)
    strongest = [rounds.rivals.strongest(rounds.ratings)]
    for _ in range(most):
        if not rounds.edit(_Forecast(rounds, odds).gains(), 1):
            break
        rounds.rate(_STAGE)
        strongest.append(rounds.rivals.strongest(rounds.ratings))
    return strongest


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
                if self._shift(edit) * lead < 0 if edit.limit is None else edit.limit >= listed:
                    yield edit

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
        for number, change in enumerate(revision.patch):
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
