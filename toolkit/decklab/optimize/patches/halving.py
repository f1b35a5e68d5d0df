"""Finds the cards that edits leave with under half of what they had.

Play alone does not show this: the players go on using a card that no builder would choose.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from statistics import median_low

from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.design import Parameter
from decklab.model.pool import Pool

_LEAST_LEFT = 0.5


class Halving:
    """The shares that are left of a card's weakened numbers are multiplied.

    A stat may come down to the middle of its type for nothing.
    """

    def __init__(self, pool: Pool) -> None:
        stats = defaultdict(list)
        for card in pool.cards:
            for stat in game_of(pool).directions:
                stats[card.type, stat].append(card.stat(stat))
        self._usual = {key: median_low(values) for key, values in stats.items()}

    def halved(
        self, changes: Iterable[tuple[Card, Parameter, int]], levelled: Collection[str] = ()
    ) -> set[str]:
        """Their ids, from what is added to each of some numbers.

        A `levelled` card may lose more, as its merits shrink or as its drawbacks grow. Not by both:
        it would then cost much and do little.
        """
        left: dict[str, float] = defaultdict(lambda: 1.0)
        shrinks = defaultdict(set)
        for card, parameter, change in changes:
            if (share := self.share_left(card, parameter, change)) < 1:
                left[card.id] *= share
                shrinks[card.id].add(change * parameter.value < 0)
        spared = {at for at in levelled if len(shrinks[at]) == 1}
        return {at for at, share in left.items() if share < _LEAST_LEFT} - spared

    def share_left(self, card: Card, parameter: Parameter, change: int) -> float:
        way, now = parameter.way, parameter.value + change
        usual = self._usual.get((card.type, parameter.column), parameter.value)
        fair = min(parameter.value, usual, key=lambda value: value * way)
        if change * way >= 0 or (now - fair) * way >= 0:
            return 1.0
        # A drawback that was 0 counts as if it had been a half.
        smaller, larger = sorted(max(0.5, abs(value)) for value in (fair, now))
        return smaller / larger
