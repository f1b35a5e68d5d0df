"""One hit, from a card or a player to a creature or a player."""

from decklab.effects.words import LIFE, Cause, Event
from tests.rulebook_engine.reference.abilities import Abilities
from tests.rulebook_engine.reference.reading import MILLION


class Damage(Abilities):
    def can_be_damaged(self, thing):
        if thing.is_player:
            return self.book.life is not None and thing.alive
        has_health = self.book.combat and self.book.combat.health
        return thing.in_play and self.is_creature(thing) and bool(has_health)

    def hit(self, source, target, amount, cause, pierces=False):
        """Says how much the target has taken."""
        is_besieged = self.is_site(target) and cause is Cause.BY_ATTACK
        if amount <= 0 or not (is_besieged or self.can_be_damaged(target)):
            return 0
        if target.face_down:
            self.turn_up(target)
        amount = self._changed(Event.WOULD_DEAL_DAMAGE, source, target, amount, cause)
        amount = self._changed(Event.WOULD_TAKE_DAMAGE, target, source, amount, cause)
        beyond = 0
        if pierces and not target.is_player and self.book.life:
            beyond = max(0, amount - self.health_of(target))
        amount -= beyond
        self._land(source, target, amount, cause)
        beyond = self._changed(Event.WOULD_TAKE_DAMAGE, target.side, source, beyond, cause)
        self._land(source, target.side, beyond, cause)
        return amount

    def _land(self, source, target, amount, cause):
        if not amount:
            return
        if target.is_player:
            self.change_number(target, LIFE, -amount)
        else:
            if 0 < self.health_of(target) <= amount:
                target.felled_by = source, cause
            target.damage = min(MILLION, target.damage + amount)
            self.has_changed = True
        self.note(Event.DAMAGED, target, source, amount, cause=cause)
        self.note(Event.DEALS_DAMAGE, source, target, amount, cause=cause)
        if target.is_player and cause is Cause.BY_ATTACK and not self.has_positions:
            self.note(Event.HITS, source, target, amount, cause=cause)

    def _changed(self, event, subject, other, amount, cause):
        hit = self.happening(event, subject, other, amount, cause=cause)
        for ability, key, use in hit.own + hit.noticed:
            use.hit, is_hidden = hit, use.this.face_down and use.this is not subject
            if hit.amount > 0 and not is_hidden and self.can_fire(ability, key, use):
                self.mark_used(ability, key, use)
                assert not list(self.run(ability.steps, use)), "These abilities ask nothing."
        return hit.amount
