"""What follows every step: `always` abilities, deaths and bearers that are gone."""

from decklab.effects import tree
from decklab.effects.words import GRAVEYARD, Cause, Event, Trait, Verb
from tests.rulebook_engine.reference.moving import Moving
from tests.rulebook_engine.reference.noticing import IN_COMBAT, use_of
from tests.rulebook_engine.reference.printed import is_plain_keyword
from tests.rulebook_engine.reference.reading import MILLION
from tests.rulebook_engine.reference.things import Change, Use

_SIGNED = (Verb.ADD, Verb.MAX, Verb.COUNTERS, Verb.BUFF)


class Settling(Moving):
    def times(self, step, use):
        return len(self.found(step.each, use)) if step.each else 1

    def lasting_steps(self, thing):
        """Its `always` steps that hold now, each with what it knows."""
        for ability, key in [] if thing.face_down else self.abilities(thing):
            use = use_of(thing, thing.side, key, reads_printed=self.book.always_reads == "printed")
            if ability.event is Event.ALWAYS and self.holds(ability.condition, use):
                for step in self._branches_taken(ability.steps, use):
                    if not is_plain_keyword(ability, step) or step not in ability.steps:
                        yield step, use

    def _branches_taken(self, steps, use):
        for part in steps:
            if isinstance(part, tree.Branch):
                taken = part.then if self.holds(part.condition, use) else part.otherwise
                yield from self._branches_taken(taken, use)
            else:
                yield part

    def refresh(self):
        for player in self.round_from(self.on_turn):
            for name, resource in self.book.resources.items():
                if resource.source:
                    count = len(self.found(resource.source, Use(player, player)))
                    gain = min(count, resource.max or count) - player.supply[name]
                    player.supply[name] += gain
                    if gain:
                        player.numbers[name] = max(0, player.numbers[name] + gain)
        self._lend_numbers(-1)  # One that has been spent is then owed.
        for thing in self.all_things():
            thing.gifts = []
        gifts = [gift for thing in self.things_in_play() for gift in self._gifts_from(thing)]
        for thing, gift in gifts:
            thing.gifts.append(gift)
        self._lend_numbers(1)

    def _lend_numbers(self, sign):
        for player in self.players:
            for name in self.book.resources:
                player.numbers[name] += sign * self.lent_to(player, name)

    def lent_to(self, player, name):
        """Of a resource, by `always` abilities."""
        return sum(
            gift.amount for gift in player.gifts if (gift.what, gift.name) == ("number", name)
        )

    def _gifts_from(self, thing):
        if self.attaches(thing) and thing.bearer and not thing.face_down:
            prices = [resource.stat for resource in self.book.resources.values()]
            for name in self.type_of(thing).stats:
                if name not in prices:
                    yield thing.bearer, Change("stat", name, self._lent(thing, name))
            for keyword, number in [] if thing.silenced else self.print.lent[thing.face.id]:
                yield from ((thing.bearer, c) for c in self.giving(thing.bearer, keyword, number))
        for step, use in self.lasting_steps(thing):
            if step.verb is Verb.ADD:
                yield use.you, Change("number", step.name, *self.amounts_of(step, use))
            elif not step.other:
                amounts = self.amounts_of(step, use)
                targets = self.found(step.target or tree.SELF, use)
                use.it = targets if step.target else use.it
                for target in targets:
                    yield from (
                        (target, change) for change in self.changes_by(step, target, amounts)
                    )

    def _lent(self, card, name):
        return card.face.stat(name) if card.face.stat(name) < 0 else self.stat(card, name)

    def amounts_of(self, step, use):
        """One for each stat of a buff, and otherwise one."""
        written = [change.by for change in step.changes] or [step.amount or 0]
        least = -MILLION if step.verb in _SIGNED else 0
        amounts = [self.amount(amount, use) * self.times(step, use) for amount in written]
        return [max(least, min(amount, MILLION)) for amount in amounts]

    def changes_by(self, step, thing, amounts):
        if step.verb is Verb.BUFF:
            pairs = zip(step.changes, amounts, strict=True)
            return [Change("stat", change.stat, by) for change, by in pairs if by]
        if step.verb is Verb.GIVE:
            return self.giving(thing, step.keyword, amounts[0])
        return [] if thing.face_down else [Change("remove", step.keyword)]

    def giving(self, thing, keyword, number):
        """A keyword's numbers add up for as long as the card has it."""
        if thing.face_down:
            return []
        if number and not self.has(thing, keyword):
            number -= self.total(thing, keyword)
        return [Change("give", keyword), *[Change("stat", keyword, number)] * bool(number)]

    def _is_dead(self, card):
        health = self.book.combat.health if self.book.combat else ""
        has_fallen = health and self.is_creature(card) and self.health_of(card) <= 0
        has_fallen = has_fallen or card.is_razed
        return has_fallen and not self.has(card, Trait.CANNOT_BE_DESTROYED)

    def settle(self):
        while True:
            self.refresh()
            cards = self.cards_in_play()
            loose = [card for card in cards if card.bearer and not card.bearer.in_play]
            dead = {card: card.felled_by for card in cards if self._is_dead(card)}
            for card in cards:
                card.felled_by, card.is_razed = None, False
            if not dead and not loose:
                return
            for card in cards:
                if card in loose:
                    self.send(card, GRAVEYARD, None, Cause.BY_RULE)
                elif card in dead:
                    killer, cause = dead[card] or (None, Cause.BY_RULE)
                    self.destroy(card, killer, cause)
                    if cause in IN_COMBAT and killer.in_play and killer not in dead:
                        self.note(Event.KILLS, killer, card, cause=cause)
