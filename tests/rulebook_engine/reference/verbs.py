"""What each verb does. `things` are what its selector has found, or None if it has none."""

from dataclasses import replace
from itertools import filterfalse

from decklab.effects.words import (
    DECK,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    Pick,
    Trait,
    Until,
    Verb,
)
from decklab.model.spelling import fold
from tests.rulebook_engine.reference.damage import Damage
from tests.rulebook_engine.reference.reading import MILLION
from tests.rulebook_engine.reference.things import Change, Runaway

_MOST_AT_ONCE = 200
_NOT_IN_PILES = (Pick.SELF, Pick.THIS, Pick.BEARER, Pick.TRIGGER)


def cards(things):
    """Those that still exist."""
    return [thing for thing in things if not thing.is_player and thing.zone]


def in_play(things):
    return [card for card in cards(things) if card.in_play]


class Verbs(Damage):
    def opponents(self, player):
        return [other for other in self.round_from(self.on_turn) if other is not player]

    # Life, damage and numbers

    def do_damage(self, step, use, things, amount):
        for thing in self.opponents(use.you) if things is None else things:
            self.hit(use.this, thing, amount, use.cause)

    def do_heal(self, step, use, things, amount):
        for thing in [use.you] if things is None else things:
            if not thing.is_player:
                thing.damage = max(0, thing.damage - amount)
            elif self.book.life:
                self.change_number(thing, LIFE, amount)

    def do_lose(self, step, use, things, amount):
        self.change_number(use.you, LIFE, -amount)

    def do_prevent(self, step, use, things, amount):
        use.hit.amount = 0 if step.amount is None else max(0, use.hit.amount - amount)

    def do_increase(self, step, use, things, amount):
        use.hit.amount = min(MILLION, use.hit.amount + amount)

    def do_add(self, step, use, things, amount):
        gain = self.change_number(use.you, step.name, amount)
        if step.until is not Until.FOR_GOOD:
            use.you.changes.append(Change("number", step.name, gain, step.until, use.you))

    def do_max(self, step, use, things, amount):
        self.grow(use.you, step.name, amount)

    def grow(self, player, name, amount):
        most, supply = self.book.resources[name].max, player.supply[name] + amount
        player.supply[name] = max(0, min(supply, MILLION if most is None else most))

    def do_counters(self, step, use, things, amount):
        for thing in self._reached(step, use, [use.this] if things is None else things):
            self.change_counters(thing, amount)

    def do_set(self, step, use, things, amount):
        for thing in [use.you] if things is None else self._reached(step, use, things):
            if thing.is_player:
                if step.name in thing.numbers:
                    self.change_number(thing, step.name, amount - thing.numbers[step.name])
            elif step.name in self.book.names.stats:
                is_health = self.book.combat and step.name == self.book.combat.health
                by = amount + thing.damage * bool(is_health) - self.total(thing, step.name)
                self._change(thing, [Change("stat", step.name, by)] * bool(by), step, use)

    def do_win_the_game(self, step, use, things, amount):
        use.you.has_won = use.you.has_won or use.ending

    def do_lose_the_game(self, step, use, things, amount):
        use.you.has_lost = use.you.has_lost or use.ending

    # Changing cards

    def _reached(self, step, use, things):
        if use.reaches_piles or (step.target and step.target.pick not in _NOT_IN_PILES):
            return things
        return [thing for thing in things if not self.is_in_pile(thing)]

    def _change(self, thing, changes, step, use):
        keywords = self.keywords(thing)
        thing.changes += [replace(change, until=step.until, by=use.you) for change in changes]
        if step.until is Until.FOR_GOOD:
            is_buffed = any(change.what == "stat" for change in changes)
            self.has_changed |= is_buffed or keywords != self.keywords(thing)
        thing.altered |= bool(changes)
        for gift in [gift for gift in thing.gifts if gift.what == "give"]:
            if step.verb is Verb.REMOVE and step.keyword in self.print.meaning[gift.name]:
                thing.gifts.remove(gift)

    def do_buff(self, step, use, things, amounts):
        things = self.mentioned(Pick.SELF, use) if things is None else things
        for thing in self._reached(step, use, things):
            self._change(thing, self.changes_by(step, thing, amounts), step, use)

    def do_give(self, step, use, things, amount):
        self.do_buff(step, use, things, [amount])

    do_remove = do_give

    def do_silence(self, step, use, things, amount):
        for card in in_play(things):
            self.has_changed |= not card.silenced
            card.silenced, card.upsets = True, card.upsets + 1
            self.drop_keywords(card)

    def do_switch(self, step, use, things, amount):
        for card in in_play(things):
            card.defending = self.has_positions and self.is_creature(card) and not card.defending

    def do_exhaust(self, step, use, things, amount):
        for card in in_play(things):
            self.exhaust(card)

    def do_ready(self, step, use, things, amount):
        for card in in_play(things):
            card.exhausted, card.attacks = False, 0

    def do_reveal(self, step, use, things, amount):
        for card in cards(things):
            if card.in_play:
                self.turn_up(card)
            else:
                card.known_to = set(self.players)

    def do_conceal(self, step, use, things, amount):
        for card in in_play(things):
            if not (card.face_down or self.needs_site(card)):
                card.face_down, card.known_to = True, set()
                self.drop_keywords(card)

    def do_look_at(self, step, use, things, amount):
        for card in cards(things):
            card.known_to.add(use.you)

    def do_pick(self, step, use, things, amount):
        """Its selector has done all there is to do."""

    def token(self, name):
        tokens = [card for card in self.pool.cards if self.book.types[card.type].is_token]
        return next(card for card in tokens if fold(card.name) == fold(name))

    def do_transform(self, step, use, things, amount):
        new = self.new_card(self.token(step.token), use.deck, use.you)
        for card in in_play(things):
            is_alike = all(test(card) == test(new) for test in (self.is_site, self.is_creature))
            if self.book.sites and (self.is_home(card) or not is_alike):
                continue
            card.face, card.used, self.has_changed = self.token(step.token), set(), True
            card.deck = use.deck
            card.changes = [change for change in card.changes if change.what == "control"]
            card.damage, card.counters, card.silenced, card.face_down = 0, 0, False, False
            card.gifts, card.bearer = [], card.bearer if self.attaches(card) else None

    def do_control(self, step, use, things, amount):
        for card in filterfalse(self.is_home, cards(things)):
            side = card.side
            if card.in_play and side is not use.you and self.shift(card, use.you, card.lane):
                loans = [change for change in card.changes if change.what == "control"]
                card.changes = [change for change in card.changes if change not in loans]
                card.new, card.defending = step.until is Until.FOR_GOOD, False
                self.has_changed |= card.new
                if not card.new:
                    home = loans[0].name if loans else side
                    card.changes.append(Change("control", home, 0, step.until, use.you))

    def do_attach(self, step, use, things, bearers):
        for card in in_play(things):
            for bearer in in_play(bearers[:1]):
                if bearer is not card and not (self.is_creature(card) or self.is_site(card)):
                    card.bearer = bearer

    def do_move(self, step, use, things, amount):
        for card in cards(things):
            if card.in_play:
                self.shift(card, card.side, card.lane + 1)

    # Moving cards

    def do_draw(self, step, use, things, amount):
        if amount > _MOST_AT_ONCE:
            raise Runaway
        for _ in range(amount):
            self.draw(use.you, use.this, use.cause, step.zone or DECK)

    def _send(self, step, use, things, zone):
        """Of cards that go from a hand to the discard zone, the last goes first."""
        is_discard = self.book.zone_named(zone) == self.book.zone_named(DISCARD)
        things = things[::-1] if is_discard and step.target.zone == HAND else things
        self.send_all(things, zone, use, use.you if step.to_yours else None, step.on_bottom)

    def do_discard(self, step, use, things, amount):
        if things:
            self._send(step, use, things, DISCARD)
        for player in self.opponents(use.you) if things is None else []:
            hand = player.zones[HAND]
            if step.at_random:
                picked = self.from_piles_at_random(hand, amount)
            else:
                picked = yield from self.choose(player, list(hand), amount)
            self.discard_from_hand(picked, use)
            yield from self.resolve()

    def do_mill(self, step, use, things, amount):
        for player in self.opponents(use.you):
            self.send_all(player.zones[DECK][::-1][:amount], DISCARD, replace(use, you=player))
            yield from self.resolve()

    def do_destroy(self, step, use, things, amount):
        for card in in_play(things):
            if not (self.has(card, Trait.CANNOT_BE_DESTROYED) or self.is_home(card)):
                self.destroy(card, use.this, use.cause)

    def do_bury(self, step, use, things, amount):
        self._send(step, use, things, GRAVEYARD)

    def do_exile(self, step, use, things, amount):
        self.send_all(things, EXILE, use)

    def do_bounce(self, step, use, things, amount):
        self.send_all(in_play(things), HAND, use)

    def do_take(self, step, use, things, amount):
        self.send_all(things, HAND, use, player=use.you)

    def do_put(self, step, use, things, amount):
        self._send(step, use, things, step.zone)

    def do_shuffle(self, step, use, things, amount):
        zone = self.book.zone_named(step.zone)
        moved = cards(things or [])
        self.send_all(moved, zone, use, use.you if step.to_yours else None)
        owners = [use.you] if things is None else [card.side for card in moved if card.zone == zone]
        players = [player for player in self.round_from(self.on_turn) if player in owners]
        for player in players[:1] if zone in self.shared else players:
            self.shuffle(player.zones[zone])

    def do_summon(self, step, use, things, amount):
        left, use.it = cards(things), []
        while left:
            coming = [card for card in left if self.can_come(card, use.you)]
            if self.is_one_by_one and step.acts_on.pick is Pick.EACH:
                if not coming:
                    return
                for card in coming:
                    card.known_to.add(use.you)
                (card,) = yield from self.choose(use.you, coming, 1)
                left[left.index(card)], left[0] = left[0], card
            if (card := left.pop(0)) in coming:
                use.it.append(card := self.renew(card, use))
                yield from self.bring(card, use)

    def _make(self, face, deck, knowers, step, use):
        """Says whether a card came of it. `knowers` are the players who know which it is."""
        card = self.new_card(face, deck, use.you)
        card.known_to = set(knowers)
        if step.zone:
            self.send(card, step.zone, use.this, use.cause)
            came = cards([card])
            yield from self.resolve()
        elif came := [card] * bool(
            self.type_of(card).goes_to and self.has_place(card, use.you, [])
        ):
            yield from self.bring(card, use)
        use.it += came
        return bool(came)

    def do_create(self, step, use, things, amount):
        if amount > _MOST_AT_ONCE:
            raise Runaway
        token, use.it = self.token(step.token), []
        deck = use.you.place if token in self.tokens[use.you.place] else use.deck
        for _ in range(amount):
            if not (yield from self._make(token, deck, self.players, step, use)):
                break

    def do_copy(self, step, use, things, amount):
        use.it = []
        for card in [thing for thing in things if not thing.is_player]:
            yield from self._make(card.face, card.deck, self.knowers(card), step, use)

    def do_cancel(self, step, use, things, amount):
        if things is None:
            is_open = self.open_arrival(use.trigger) or self.attack_of(use.trigger)
            own = [card for card in [use.this.bearer or use.this] if card.in_play]
            things = [use.trigger] if is_open else own
        arriving = [card for card in things if self.open_arrival(card)]
        for card in arriving:
            self.answerable.remove(self.open_arrival(card))
            if card in self.playing:
                self.send(card, GRAVEYARD, use.this, use.cause)
        stopped = [thing for thing in things if thing not in arriving]
        self.attacks = [attack for attack in self.attacks if attack.attacker not in stopped]
