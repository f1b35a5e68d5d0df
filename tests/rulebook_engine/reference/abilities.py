"""Fires the abilities that have been set off."""

from dataclasses import replace

from decklab.effects import tree
from decklab.effects.words import (
    GRAVEYARD,
    Cause,
    Event,
    Trait,
)
from tests.rulebook_engine.reference.costs import Costs
from tests.rulebook_engine.reference.things import Runaway

_LONG_TURN = 100
_DEEPEST, _MOST_FOLLOWED = 60, 150


class Abilities(Costs):
    depth = begun = 0

    def resolve(self):
        """Settle the table, and then all that has happened, in order."""
        self.settle()
        happenings, self.happenings = self.happenings, []
        self.depth += 1
        if self.depth > _DEEPEST:
            raise Runaway
        for happening in happenings:
            yield from self.fire(happening)
        self.depth -= 1

    def fire(self, happening):
        own = [entry for entry in happening.set_off if entry[2].this is happening.subject]
        for ability, key, use in own:
            yield from self.offer(ability, key, use, springs=False)
        if happening.event is Event.DECK_EMPTY:
            yield from self.run_out(happening.subject)
        for ability, key, use in happening.set_off[len(own) :]:
            card = use.this
            is_there = card.in_play and card.side is use.you
            is_there = is_there and not (card.face_down and self.is_creature(card))
            if is_there or self.is_bearers(ability, use):
                yield from self.offer(ability, key, use, springs=card.face_down)

    def can_fire(self, ability, key, use):
        if not use.you.alive or (ability.once and key in use.this.used):
            return False
        wanted = replace(tree.TRIGGER, filters=ability.filters)
        if ability.filters and not self.fitting(wanted, use):
            return False
        return self.holds(ability.condition, use) and self.can_pay(ability.costs, use)

    def offer(self, ability, key, use, springs):
        if not self.can_fire(ability, key, use):
            return
        is_optional = ability.costs or (springs and self.type_of(use.this).springs == "may")
        if not is_optional or (yield from self.agrees(use.you)):
            yield from self.use(ability, key, use, springs)

    def use(self, ability, key, use, springs):
        if not self.may_go_on():
            return
        use.this.used.add(key)
        if springs:
            self.turn_up(use.this)
            if not self.has(use.this, Trait.STAYS_IN_PLAY):
                self.send(use.this, GRAVEYARD, None, Cause.BY_RULE)
            yield from self.resolve()
        yield from self.pay(ability.costs, use)
        yield from self.run(ability.steps, use)

    def may_go_on(self):
        """Counts an ability, or a round of a `while`."""
        self.begun += 1
        if self.begun > _MOST_FOLLOWED:
            raise Runaway
        return self.begun <= _LONG_TURN or not any(map(self.fate_of, self.round_from(self.on_turn)))
