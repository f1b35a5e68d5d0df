"""The reference's abilities and steps."""

from dataclasses import replace

from decklab.effects.tree import every
from decklab.engine.dice import roll
from tests.living_hell import reference_tree as tree
from tests.living_hell.reference_board import Copy, Piece, is_instant
from tests.living_hell.reference_cards import effect_of
from tests.living_hell.reference_play import (
    LONG_TURN,
    LongTurnError,
    Play,
    ask,
    ask_for_card,
    take_out,
)
from tests.living_hell.reference_reading import MOST, Reading
from tests.living_hell.reference_tree import Price
from tests.living_hell.reference_words import (
    FOR_CREATURES,
    MOVING,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)

_BRINGING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_DESTINATIONS = {
    Verb.BOUNCE: "hand",
    Verb.TAKE: "hand",
    Verb.BURY: "graveyard",
    Verb.EXILE: "exiled",
}
_OUT_OF_PLAY = (Trigger.PLAY, Trigger.DESTROYED, Trigger.DISCARDED)


def where(piece):
    area = (
        "creatures" if piece.is_creature else "boost" if piece.card.type == "Boost" else "supports"
    )
    return {"area": area, "index": getattr(piece.side, area).index(piece)}


class Effects(Play):
    def __init__(self, players, first, dice, tokens):
        super().__init__(players, first, dice)
        self.tokens = tokens
        self.start_counting()

    def start_counting(self):
        self.steps_taken = self.extra_summons = 0
        self.changed, self.used, self.loans = False, set(), {}

    # Abilities. Each is known by its place among its card's.

    def _use(self, reading, index, ability):
        source = reading.source
        if ability.trigger == Trigger.ACTIVATE:
            return source
        is_shared = ability.trigger in _OUT_OF_PLAY or source.card.type == "Trap"
        return (
            ((source.copy, reading.player) if is_shared else source, index)
            if ability.once
            else None
        )

    def is_open(self, reading, index, ability):
        other = replace(tree.ON_THE_TABLE["trigger"], filters=ability.filters)
        if self._use(reading, index, ability) in self.used - {None}:
            return False
        fits = not ability.filters or reading.pieces(other)
        return bool(fits) and reading.holds(ability.condition) and reading.can_pay(ability.costs)

    def fire(self, reading, trigger, event=None):
        card = reading.source.card
        for index, ability in enumerate(effect_of(card).abilities):
            if ability.trigger == trigger and self.is_open(reading, index, ability):
                is_sprung = card.type == "Trap" and trigger != Trigger.DISCARDED
                if not ability.costs or is_sprung or (yield from self._wishes(reading.player)):
                    yield from self.use(reading, index, ability, event)

    def _wishes(self, player):
        return ask("may", player, [({"accept": wish}, wish) for wish in (True, False)])

    def use(self, reading, index, ability, event=None):
        self.used.add(self._use(reading, index, ability))
        player, costs = reading.player, {cost.price: cost for cost in ability.costs}
        if cost := costs.get(Price.LIFE):
            self.add_life(player, -cost.amount)
        if cost := costs.get(Price.COUNTERS):
            self._add_counters(reading.source, -cost.amount)
        if Price.SELF in costs:
            self.remove(reading.me)
        if cost := costs.get(Price.TRIBUTE):
            yield from self.give_tributes(
                player, cost.amount, reading.tributes(cost, ability.costs)
            )
        if cost := costs.get(Price.CARDS):
            yield from (yield from self.discard(player, cost.amount))
        yield from self._run(reading, ability.steps, ability.trigger, event)

    def _run(self, reading, parts, trigger, event):
        for part in parts:
            match part:
                case tree.May(steps):
                    block = steps if (yield from self._wishes(reading.player)) else ()
                case tree.Branch(condition, then, otherwise):
                    block = then if reading.holds(condition) else otherwise
                case tree.Choose(options):
                    answers = [({"option": n}, option) for n, option in enumerate(options)]
                    block = yield from ask("choice", reading.player, answers)
                case _:
                    yield from self._take(reading, part, trigger, event)
                    continue
            yield from self._run(reading, block, trigger, event)

    # Steps

    def _take(self, reading, step, trigger, event):
        self.steps_taken += 1
        if self.steps_taken > LONG_TURN:
            raise LongTurnError
        amount, acted = reading.number(step, step.amount), []
        amount = amount if step.verb in (Verb.COUNTERS, Verb.SUMMONS) else max(0, amount)
        if step.verb == Verb.CANCEL:
            event.cancelled = True
        elif step.verb == Verb.CREATE:
            yield from self._create(reading, step.token, amount, acted)
        elif not step.acts_on:
            yield from self._count_out(reading, step, amount)
        elif step.acts_on.kind:
            yield from self._search(reading, step, trigger, acted)
        else:
            yield from self._touch(reading, step, acted)
        if step.acts_on or step.token:
            reading.it = acted

    def _count_out(self, reading, step, amount):
        player, opponent = reading.player, reading.player.opponent
        match step.verb:
            case Verb.DAMAGE:
                self.add_life(opponent, -amount)
            case Verb.HEAL | Verb.LOSE:
                self.add_life(player, amount if step.verb == Verb.HEAL else -amount)
            case Verb.DRAW:
                self.take_top(player, amount, player.hand)
            case Verb.MILL:
                self.take_top(opponent, amount, opponent.discards)
            case Verb.DISCARD:
                yield from (yield from self.discard(opponent, amount, step.at_random))
            case Verb.SUMMONS if player is self.on_turn:
                self.extra_summons += amount
            case Verb.COUNTERS:
                self._add_counters(reading.source, amount)

    def _add_counters(self, piece, amount):
        if piece.in_play:
            before, piece.counters = piece.counters, max(0, min(piece.counters + amount, MOST))
            self.changed |= piece.counters != before

    def _create(self, reading, name, count, acted):
        player, token = reading.player, Copy(self.tokens[name.lower()], reading.source.copy.owner)
        for _ in range(count):
            if not player.has_slot:
                return
            yield from self.bring(player, token, acted)

    # Cards out of play

    def _can_fetch(self, player, verb, copy):
        if (pile := self.pile_with(copy)) is None:
            return False
        return verb not in _BRINGING or player.can_bring(copy.card, pile is player.hand)

    def found(self, reading, step, spent=None):
        """`spent` is a copy that cannot fetch itself."""
        copies = reading.copies(step.acts_on)
        if step.verb in (Verb.TAKE, Verb.SUMMON):
            copies = [copy for copy in copies if copy is not spent]
        return [copy for copy in copies if self._can_fetch(reading.player, step.verb, copy)]

    def _search(self, reading, step, trigger, acted):
        source, selector, player = reading.source, step.acts_on, reading.player
        is_spent = (
            is_instant(source.card) or source.card.type == "Trap"
        ) and trigger != Trigger.DISCARDED
        spent = source.copy if is_spent else None
        copies = self.found(reading, step, spent)
        if selector.zone == Zone.DECK:
            copies.reverse()  # A library is listed from the top.
        if copies and selector.pick == Pick.RANDOM:
            copies = [self.at_random(copies)]
        elif copies and selector.pick == Pick.CHOSEN:
            name = "card" if step.target else str(step.verb)
            copies = [(yield from ask_for_card(name, player, copies))]
        if selector.zone == Zone.DECK:
            self.shuffle(player if selector.sides == Sides.OWN else player.opponent, copies[::-1])
        if selector.pick == Pick.EACH and step.verb == Verb.SUMMON:
            yield from self._summon_each(reading, copies, acted)
            return
        for copy in copies:
            yield from self._fetch(reading, step.verb, Piece(copy, player), acted)

    def _summon_each(self, reading, copies, acted):
        player = reading.player
        while able := [at for at in copies if self._can_fetch(player, Verb.SUMMON, at)]:
            take_out(copies, copy := (yield from ask_for_card("card", player, able)))
            yield from self._fetch(reading, Verb.SUMMON, Piece(copy, player), acted)

    def _fetch(self, reading, verb, piece, acted):
        player, copy = reading.player, piece.copy
        take_out(self.pile_with(copy), copy)
        if verb not in _BRINGING:
            self.lay(piece, _DESTINATIONS[verb], player if verb == Verb.TAKE else None)
            acted.append(piece)
            return
        # To all but this ability, the card that comes is a new one.
        yield from self.bring(player, replace(copy), acted)
        reading.follow(copy, acted[-1])

    def _move_mentioned(self, reading, verb, pieces, acted):
        player = reading.player
        for piece in pieces:
            if self._can_fetch(player, verb, piece.copy):
                yield from self._fetch(reading, verb, piece, acted)

    # Cards in play

    def targets(self, reading, step):
        player, pieces = reading.player, reading.in_play(step.target)
        if step.verb in FOR_CREATURES:
            pieces = [piece for piece in pieces if piece.is_creature]
        if step.verb == Verb.CONTROL and step.target.pick in (Pick.STRONGEST, Pick.WEAKEST):
            pieces = reading.in_play(replace(step.target, sides=Sides.ENEMY))
        if step.verb == Verb.CONTROL:
            pieces = [piece for piece in pieces if piece.side is not player and player.has_slot]
        if step.target.pick == Pick.CHOSEN:
            return [
                p
                for p in pieces
                if p.side is player or not p.is_creature or "ward" not in p.keywords
            ]
        return [piece for piece in player.field + player.opponent.field if piece in pieces]

    def _touch(self, reading, step, acted):
        pieces = self.targets(reading, step)
        change = {
            "attack": reading.number(step, step.amount),
            "defense": reading.number(step, step.defense),
        }
        if step.verb in MOVING:
            absent = [piece for piece in reading.pieces(step.target) if not piece.in_play]
            self.remember(
                [piece for piece in pieces if step.target.is_mention and step.verb != Verb.SUMMON]
            )
            yield from self._move_mentioned(reading, step.verb, absent, acted)
        if step.verb == Verb.SUMMON or not pieces:
            return
        if step.target.pick == Pick.CHOSEN:
            answers = [({"player": piece.side.place, **where(piece)}, piece) for piece in pieces]
            pieces = [(yield from ask("target", reading.player, answers))]
        elif step.target.pick == Pick.RANDOM:
            pieces = [pieces[roll(self.dice, len(pieces))]]
        if step.verb == Verb.CONTROL:
            pieces = pieces[
                : reading.player.rules["creature_slots"] - len(reading.player.creatures)
            ]
        acted += pieces
        if step.verb == Verb.DESTROY:
            yield from self.destroy(pieces)
            return
        self.remember(pieces * (step.verb in _DESTINATIONS))
        for piece in pieces:
            self._change(piece, step, change, reading.player)

    def _change(self, piece, step, change, player):
        match step.verb:
            case Verb.BOUNCE | Verb.BURY | Verb.EXILE:
                self.remove(piece, _DESTINATIONS[step.verb])
            case Verb.TAKE:
                self.remove(piece, "hand", player)
            case Verb.SWITCH:
                piece.position = "defense" if piece.position == "attack" else "attack"
            case Verb.BUFF:
                piece.buffs.append({**change, "this_turn": step.this_turn})
                self.changed |= any(change.values()) and not step.this_turn
            case Verb.GIVE:
                lasting = {given.keyword for given in piece.given if not given.this_turn}
                self.changed |= not (step.this_turn or step.keyword in lasting)
                piece.given.append(step)
            case Verb.SILENCE:
                self.changed |= not piece.silenced
                piece.silenced, piece.given = True, []
            case Verb.CONTROL:
                home = self.loans.pop(piece, piece.side)
                self.loans |= {piece: home} if step.this_turn else {}
                self.change_sides(piece)
                piece.position = "attack"
                self.changed |= not step.this_turn

    def has_candidates(self, player, card):
        """For the sure choices of an instant Spell, where everyone can see them."""
        reading = Reading(player)
        abilities = [ability for ability in effect_of(card).under(Trigger.PLAY) if ability.is_sure]
        for step in (part for a in abilities for part in a.steps if isinstance(part, tree.Step)):
            target = step.acts_on
            if not target or target.pick != Pick.CHOSEN or target.zone in (Zone.DECK, Zone.HAND):
                continue
            if any(inner.is_mention for inner in every(tree.Selector, target)):
                continue
            if not (self.found(reading, step) if target.kind else self.targets(reading, step)):
                return False
        return True
