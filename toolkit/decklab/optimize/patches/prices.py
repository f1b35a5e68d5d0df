"""What an edit costs a designer, in steps: its size, and more if it makes a card odd."""

from collections import defaultdict
from collections.abc import Mapping
from math import inf

from decklab.optimize.patches.space import Patch, PatchSpace
from decklab.studies.balance.dominance import net_stats

MISS_PER_STEP = 0.01
"""A matchup this far outside the band is as bad as one more step on a card."""

_NOVEL = 3  # For each number that was 0: the card then does something new.
_OUTLANDISH = 2  # For each step by which a card's stats come to pass those of every peer.
# Taking an average card this far either way costs a step, and twice as far costs four.
_NOTABLE_STRENGTH = 0.015
_MOST_DISCOUNT = 0.5  # For an edit that brings a card nearer to its peers.


class Prices:
    """A card's strength is the score that one copy adds, beside an average card of the pool.

    `pushes` say what one point on each parameter adds to that, once it is measured.
    """

    def __init__(self, space: PatchSpace, strengths: Mapping[str, float]) -> None:
        self._space, self.strengths = space, strengths
        self.pushes: Mapping[int, float] = {}
        rules, cards = space.study.game, space.study.pool.cards
        self._most_net: dict[str, float] = defaultdict(lambda: -inf)
        for card in cards:
            self._most_net[card.type] = max(self._most_net[card.type], net_stats(rules, card))

    def of_patch(self, patch: Patch) -> float:
        by_card: dict[str, dict[int, int]] = defaultdict(dict)
        for index, change in enumerate(patch):
            if change:
                by_card[self._space.parameters[index].card.id][index] = change
        return sum(map(self.of_card, by_card.values()))

    def of_card(self, changes: Mapping[int, int]) -> float:
        """Of some changes to one card, each under its parameter's index."""
        steps = sum(map(abs, changes.values())) / self._space.usual_step
        before = self.strengths.get(self._space.parameters[min(changes)].card.id, 0.0)
        after = before + sum(by * self.pushes.get(index, 0.0) for index, by in changes.items())
        spoiling = max(-_MOST_DISCOUNT * steps, (after**2 - before**2) / _NOTABLE_STRENGTH**2)
        novel = sum(
            by != 0 == self._space.parameters[at].parameter.value for at, by in changes.items()
        )
        return steps + spoiling + _NOVEL * novel + _OUTLANDISH * self._beyond_peers(changes)

    def _beyond_peers(self, changes: Mapping[int, int]) -> float:
        rules, targets = self._space.study.game, self._space.parameters
        card = targets[min(changes)].card
        gain = sum(
            by * rules.directions.get(targets[at].parameter.column, 0) for at, by in changes.items()
        )
        excess = net_stats(rules, card) + gain - self._most_net[card.type]
        return max(0.0, excess) / self._space.usual_step
