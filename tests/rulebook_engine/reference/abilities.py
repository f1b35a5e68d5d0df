"""Fires the abilities that have been set off."""

from dataclasses import replace
from itertools import groupby

from decklab.effects import tree
from decklab.effects.words import GRAVEYARD, PLAYER_EVENTS, Cause, Event, Trait, Who
from tests.rulebook_engine.reference.costs import Costs
from tests.rulebook_engine.reference.noticing import MOVES
from tests.rulebook_engine.reference.things import Runaway

_LONG_TURN = 100
_DEEPEST, _MOST_FOLLOWED = 40, 150
_ACTIVATED = (Event.ACTIVATE, Event.ANSWER)
_FLEETING = (Event.ATTACKS, Event.ATTACKED, Event.KILLS)
_OF_ALL_COPIES = (Event.PLAY, Event.SUMMONED, *MOVES)


def _is_dropped(use):
    return use.upsets != use.this.upsets


class Abilities(Costs):
    depth, begun, is_springing = 0, 0, False

    def resolve(self):
        """Settle the table, and then all that has happened, in order."""
        self.settle()
        happenings, self.happenings = self.happenings, []
        for happening in happenings:
            yield from self.fire(happening)

    def fire(self, happening):
        event, self.depth = happening.event, self.depth + 1
        if self.depth > _DEEPEST:
            raise Runaway
        is_fleeting = event in _FLEETING or (event is Event.HITS and self.has_positions)
        if event is Event.DESTROYED:
            yield from self._let_notice(happening)
        yield from self._offer_each(happening.own, is_fleeting, happening.subject)
        if event is Event.DECK_EMPTY:
            yield from self.run_out(happening.subject)
        if event is not Event.DESTROYED:
            yield from self._let_notice(happening)
        self.depth -= 1

    def _let_notice(self, happening):
        for player, entries in groupby(happening.noticed, lambda entry: entry[2].you):
            entries = list(entries)
            traps = [entry for entry in entries if entry[2].springs_alone]
            yield from self._spring_one(player, traps)
            yield from self._offer_each([entry for entry in entries if entry not in traps], True)

    def _offer_each(self, entries, may_drop, subject=None):
        for _, text in groupby(entries, lambda entry: (entry[2].this, entry[1][:2])):
            text = list(text)
            if may_drop and _is_dropped(text[0][2]):
                continue
            for ability, key, use in text:
                is_hidden = use.this.face_down and use.this is not subject
                if not (is_hidden and self.is_creature(use.this)):
                    yield from self.offer(ability, key, use, springs=is_hidden)

    def _spring_one(self, player, entries):
        options = [
            ({"type": "spring", "source": self.spot(use.this)}, use.this)
            for ability, key, use in entries
            if use.this.face_down
            and not (self.is_springing or _is_dropped(use))
            and self.can_fire(ability, key, use)
        ]
        if not options:
            return
        if trap := (yield from self.ask("spring", player, [({"type": "pass"}, None), *options])):
            self.is_springing = True
            yield from self._spring(trap)
            for ability, key, use in entries:
                if use.this is trap and self.can_fire(ability, key, use):
                    yield from self.use(ability, key, use, springs=False)
            self.is_springing = False

    def limit_of(self, ability, key, use):
        """Where its `once per turn` is counted, and as what."""
        trigger, card = ability.trigger, use.this
        is_shared = key[0] == "text" and trigger.event in _ACTIVATED
        mark = (*key[:2], self.book.zone_named(trigger.name)) if is_shared else key
        is_of_copies = trigger.who is Who.SELF and trigger.event in _OF_ALL_COPIES
        if not card.is_player and (is_of_copies or self.is_trap(card.face)):
            return use.you.used, (card.deck, card.face.id, mark)
        return card.used, mark

    def mark_used(self, ability, key, use):
        if ability.once:
            used, mark = self.limit_of(ability, key, use)
            used.add(mark)

    def can_fire(self, ability, key, use):
        used, mark = self.limit_of(ability, key, use)
        if not use.you.alive or (ability.once and mark in used):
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
        self.mark_used(ability, key, use)
        use.is_spent = key[0] == "text" and self._is_spent(ability, use)
        if springs:
            yield from self._spring(use.this)
        yield from self.pay(ability.costs, use)
        yield from self.run(ability.steps, use)

    def _is_spent(self, ability, use):
        trigger = ability.trigger
        if trigger.event is Event.PLAY:
            return not self.print.types[use.face.id].goes_to
        if trigger.event in _ACTIVATED:
            return self.is_trap(use.face) and not trigger.name
        is_own = trigger.who is Who.SELF and trigger.event not in PLAYER_EVENTS
        return self.is_trap(use.face) and (not is_own or self.is_bearers(ability, use))

    def _spring(self, trap):
        self.turn_up(trap)
        if not self.has(trap, Trait.STAYS_IN_PLAY):
            self.send(trap, GRAVEYARD, None, Cause.BY_RULE)
        yield from self.resolve()

    def may_go_on(self):
        """Counts an ability, or a round of a `while`."""
        self.begun += 1
        if self.begun > _MOST_FOLLOWED:
            raise Runaway
        return self.begun <= _LONG_TURN or not any(map(self.fate_of, self.round_from(self.on_turn)))
