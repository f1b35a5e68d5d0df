"""Whether costs can be paid, and the paying."""

from dataclasses import replace

from decklab.effects.tree import Price
from decklab.effects.words import (
    COUNTERS,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    Cause,
    Gauge,
    Pick,
    Trait,
)
from tests.rulebook_engine.reference.choosing import Choosing

MOST_X = 100


class Costs(Choosing):
    def spendable(self, player, name):
        return player.numbers[name] - (name == LIFE)

    def _means(self, cost, use, costs):
        """How much of a cost could be paid."""
        own = next(iter(self.mentioned(Pick.SELF, use)), None)
        match cost.price:
            case Price.TALLY:
                return self.spendable(use.you, cost.name)
            case Price.COUNTERS:
                return self.read(use.this, COUNTERS, use)
            case Price.CARDS:
                return len([card for card in use.you.zones[HAND] if card is not use.this])
            case Price.TRIBUTE:
                is_spent = any(other.price is Price.TRIBUTE_SELF for other in costs)
                return len(self.fitting(replace(cost.among, others=is_spent), use))
            case Price.EXHAUST_SELF:
                return bool(own and own.in_play and not own.exhausted and not self.is_waiting(own))
            case Price.TRIBUTE_SELF:
                return bool(own and own.in_play)
        return 1

    def is_waiting(self, card):
        waits = self.book.combat and self.book.combat.waits and self.is_creature(card)
        return waits and card.new and not self.has(card, Trait.CAN_ATTACK_AT_ONCE)

    def can_pay(self, costs, use):
        return all(c.amount is Gauge.X or self._means(c, use, costs) >= c.amount for c in costs)

    def pay(self, costs, use, waits=False):
        """With `waits`, gives what they have set off, the last cost's first."""
        waiting = []
        for cost in sorted(costs, key=lambda cost: list(Price).index(cost.price)):
            if cost.amount is Gauge.X:
                most = max(0, min(MOST_X, self._means(cost, use, costs)))
                options = [({"type": "amount", "amount": n}, n) for n in range(most + 1)]
                use.x = yield from self.ask("amount", use.you, options)
            yield from self.pay_one(cost, self.amount(cost.amount, use), use)
            if waits:
                self.settle()
                waiting, self.happenings = self.happenings + waiting, []
            else:
                yield from self.resolve()
        return waiting

    def pay_one(self, cost, amount, use):
        cards, zone, paying = [], GRAVEYARD, replace(use, cause=Cause.BY_COST)
        match cost.price:
            case Price.TALLY:
                self.change_number(use.you, cost.name, -amount)
            case Price.COUNTERS if use.reaches_piles or not self.is_in_pile(use.this):
                self.change_counters(use.this, -amount)
            case Price.EXHAUST_SELF:
                self.exhaust(*self.mentioned(Pick.SELF, use))
            case Price.TRIBUTE_SELF:
                cards = self.mentioned(Pick.SELF, use)
            case Price.DISCARD_SELF | Price.EXILE_SELF:
                cards, zone = [use.this], EXILE if cost.price is Price.EXILE_SELF else DISCARD
            case Price.TRIBUTE:
                cards = yield from self.choose(use.you, self.fitting(cost.among, use), amount)
            case Price.CARDS:
                hand = [card for card in use.you.zones[HAND] if card is not use.this]
                self.discard_from_hand((yield from self.choose(use.you, hand, amount)), paying)
        self.send_all(cards, zone, paying)
