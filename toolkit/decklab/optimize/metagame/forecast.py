"""What one more edit would do to the best deck's lead over the lists, by the cards' ratings."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import nlargest
from math import copysign
from operator import sub
from statistics import fmean
from typing import NamedTuple

from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds

# All in log-odds. A builder is supposed to stay near a deck that works, and lists so near to their
# mean are even.
_STIFFNESS, EVEN = 6.0, 0.08
_UNEVENNESS_WEIGHT, _STEP_PRICE = 1.5, 0.02


class Gain(NamedTuple):
    """The best deck's `loss`. `besides` is for stronger and evener lists, less the edit's price."""

    loss: float
    besides: float


class Forecast:
    """It supposes that ratings add up, and that players build again. `odds` are the lists' now."""

    def __init__(self, rounds: Rounds, odds: Sequence[float]) -> None:
        self._rounds, self._now, self._odds = rounds, rounds.revision, odds
        self._lists, built = self._now.space.study.decks, range(len(rounds.rivals.decks))
        self._worths = [rounds.rivals.worth(at, rounds.ratings) for at in built]

    def gains(self) -> dict[Edit, Gain]:
        was, gains = self._outlook(self._now, {}), {}
        for edit in self._options():
            then = self._outlook(self._now.after(edit), {edit.card: self._shift(edit)})
            gains[edit] = Gain(*map(sub, was, then))
        return gains

    def _options(self) -> Iterator[Edit]:
        """Strong cards go down and weak ones up, one number each, and every list stays legal."""
        rounds, edited = self._rounds, self._now.edited
        for card_id, lead in rounds.leads().items():
            listed = max(deck.counts.get(card_id, 0) for deck in self._lists)
            options = self._now.options(card_id, rounds.rivals.most_held(card_id))
            for edit in () if card_id in edited else options:
                if edit.limit is None:
                    is_apt = self._shift(edit) * lead < 0 and not self._guts(edit)
                else:
                    is_apt = edit.limit >= listed
                if is_apt:
                    yield edit

    def _guts(self, edit: Edit) -> bool:
        """`draw 1` in place of `draw 2` is another card. A copy limit leaves it its role."""
        space = self._now.space
        target = space.parameters[edit.number]
        number = target.parameter
        less, more = sorted(map(abs, (number.value, number.value + edit.steps * target.step)))
        is_text = number.column not in space.study.game.directions
        is_large = is_text or abs(edit.steps) > 1
        return is_large and edit.steps * number.way < 0 and 2 * less <= more

    def _shift(self, edit: Edit) -> float:
        """No more than is fairly sure."""
        if not edit.steps:
            return 0
        mean, spread = self._rounds.ratings.of_step(edit.number)
        return edit.steps * copysign(max(0, abs(mean) - spread), mean)

    def _outlook(self, revision: Revision, shifts: Mapping[str, float]) -> tuple[float, float]:
        """The best deck's log-odds, and all else that should be low."""
        lists = self._list_odds(revision)
        mean, size = fmean(lists), self._rounds.size
        unevenness = fmean(max(0, abs(odds - mean) - EVEN) for odds in lists)
        best = max(self._rebuilt(built, revision, shifts) for built in range(len(self._worths)))
        held = self._rounds.rivals.most_held
        steps = sum(revision.size_of(at, min(size, max(1, held(at)))) for at in revision.edited)
        return best, _UNEVENNESS_WEIGHT * unevenness + _STEP_PRICE * steps - mean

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
