"""The reference's selectors, amounts and conditions, read straight from the tree."""

import operator
from dataclasses import dataclass, field

from tests.living_hell import reference_tree as tree
from tests.living_hell.reference_tree import Gauge, Price
from tests.living_hell.reference_words import CREATURES, Pick, Sides, Zone

MOST = 1_000_000
ZONES = {
    Zone.DECK: "library",
    Zone.HAND: "hand",
    Zone.GRAVEYARD: "graveyard",
    Zone.DISCARD: "discards",
}
_SIGNS = {"<": "lt", "<=": "le", "=": "eq", ">=": "ge", ">": "gt"}


def _compare(one, sign, other):
    return getattr(operator, _SIGNS[sign])(one, other)


@dataclass
class Reading:
    """What the words of one ability mean. `source` is its card, and `other` is `trigger`."""

    player: object
    source: object = None
    me: object = None
    other: object = None
    printed: bool = False
    it: list = field(default_factory=list)

    def follow(self, copy, piece):
        """Its mentions of that copy are now of this piece."""
        for name in ("source", "me", "other"):
            if (known := getattr(self, name)) and known.copy is copy:
                setattr(self, name, piece)

    # Selectors

    def _sides(self, selector):
        both = [self.player, self.player.opponent]
        return {Sides.OWN: both[:1], Sides.ENEMY: both[1:], Sides.BOTH: both}[selector.sides]

    def _stat(self, piece, stat):
        return piece.printed(stat) if self.printed else piece.stat(stat)

    def _passes(self, card, filters, stat, position=None):
        for test in filters:
            if isinstance(test, tree.LabelFilter):
                labels = card.tags if test.column == "tag" else [card.name]
                passes = (test.label.lower() in map(str.lower, labels)) == test.wanted
            elif isinstance(test, tree.PositionFilter):
                passes = position == test.position
            else:
                has_stats = card.type in (*CREATURES, "Weapon")
                bound = self.amount(test.bound)
                passes = has_stats and _compare(stat(test.stat), test.comparison, bound)
            if not passes:
                return False
        return True

    def pieces(self, selector):
        """All that fit, before any is chosen. A mention may be out of play."""
        if selector.is_mention:
            pieces = {Pick.SELF: [self.me], Pick.TRIGGER: [self.other], Pick.IT: self.it}
            pieces = filter(None, pieces[selector.pick])
        else:
            areas = [getattr(side, str(selector.zone)) for side in self._sides(selector)]
            pieces = [p for area in areas for p in area if not (selector.others and p is self.me)]
        pieces = [
            piece
            for piece in pieces
            if not (selector.filters and piece.is_face_down)
            if self._passes(
                piece.card, selector.filters, lambda s, p=piece: self._stat(p, s), piece.position
            )
        ]
        if pieces and selector.pick in (Pick.STRONGEST, Pick.WEAKEST):
            best = max if selector.pick == Pick.STRONGEST else min
            return [best(pieces, key=lambda piece: self._stat(piece, "attack"))]
        return pieces

    def in_play(self, selector):
        return [piece for piece in self.pieces(selector) if piece.in_play]

    def pile(self, selector):
        (side,) = self._sides(selector)
        return getattr(side, ZONES[selector.zone])

    def copies(self, selector):
        def kind(card):
            return "creature" if card.type in CREATURES else card.type.lower()

        return [
            copy
            for copy in self.pile(selector)
            if selector.kind in ("card", kind(copy.card))
            if self._passes(copy.card, selector.filters, copy.card.stat)
        ]

    # Amounts

    def amount(self, amount):
        match amount:
            case Gauge.LIFE | Gauge.ENEMY_LIFE:
                return (self.player if amount == Gauge.LIFE else self.player.opponent).life
            case Gauge.COUNTERS:
                return self.source.counters
            case Gauge.BURIED:
                return sum(copy.card.type in CREATURES for copy in self.player.graveyard)
            case tree.Count(of):
                return len(self.copies(of) if of.kind else self.pieces(of))
            case tree.StatOf(stat, of) if of.kind:
                return sum(copy.card.stat(stat) for copy in self.copies(of))
            case tree.StatOf(stat, of):
                return sum(self._stat(piece, stat) for piece in self.pieces(of))
            case tree.Half(of):
                return self.amount(of) // 2
            case tree.Minus(of):
                return -self.amount(of)
        return amount

    def number(self, step, amount):
        """One of a step's numbers."""
        times = self.amount(tree.Count(step.each)) if step.each else 1
        return max(-MOST, min(self.amount(amount) * times, MOST))

    # Conditions and costs

    def holds(self, condition):
        return not condition or any(all(map(self._is_true, way)) for way in condition.ways)

    def _is_true(self, test):
        if isinstance(test, tree.Absence):
            return self.amount(tree.Count(test.of)) == 0
        return _compare(self.amount(test.left), test.comparison, self.amount(test.right))

    def tributes(self, cost, costs):
        spares_self = any(other.price == Price.SELF for other in costs)
        return self.pieces(
            tree.Selector(Pick.EACH, Sides.OWN, others=spares_self, filters=cost.filters)
        )

    def can_pay(self, costs, from_hand=False):
        def means(cost):
            match cost.price:
                case Price.LIFE:
                    is_ability = self.source is not None
                    return self.player.life - 1 if cost.amount or is_ability else 0
                case Price.CARDS:
                    return len(self.player.hand) - from_hand
                case Price.COUNTERS:
                    return self.source.counters
                case Price.SELF:
                    return self.me in self.player.field
            return len(self.tributes(cost, costs))

        return all(means(cost) >= cost.amount for cost in costs)
