"""Cards going from place to place, and numbers changing. Each change is noted as an event."""

from dataclasses import replace

from decklab.effects.words import (
    COUNTERS,
    DAMAGE,
    DECK,
    DISCARD,
    EXILE,
    GRAVEYARD,
    HAND,
    LIFE,
    Cause,
    Event,
)
from decklab.rulebook.card_text import bearer_of
from tests.rulebook_engine.reference.reading import MILLION
from tests.rulebook_engine.reference.sites import Sites
from tests.rulebook_engine.reference.things import PLAYING, Use


class Moving(Sites):
    # Numbers

    def change_number(self, player, name, by):
        before = player.numbers[name]
        after = max(-MILLION if name == LIFE else min(0, before), min(MILLION, before + by))
        if name == LIFE and self.book.max_life is not None and by > 0:
            after = max(before, min(after, self.book.max_life))
        player.numbers[name] = after
        spent = max(0, before - after)
        for loan in [c for c in player.changes if c.what == "number" and c.name == name]:
            part = min(spent, max(0, loan.amount))
            loan.amount, spent = loan.amount - part, spent - part
        if after != before:
            self.has_changed |= name not in self.book.resources
            event = Event.GAINS if after > before else Event.LOSES
            self.note(event, player, amount=abs(after - before), name=name)
        return after - before

    def change_counters(self, thing, by):
        before, thing.counters = thing.counters, max(0, min(MILLION, thing.counters + by))
        thing.altered = True
        self.has_changed |= thing.counters != before

    # Leaving

    def take_out(self, card):
        if card.zone == PLAYING:
            self.playing.remove(card)
        elif card.zone:
            card.side.zones[card.zone].remove(card)

    def lift(self, card):
        """Take a card from wherever it is, and make it what is printed on it."""
        if card.in_play:
            names = (*self.book.names.stats, *self.book.numbered_keywords, COUNTERS, DAMAGE)
            card.last = {name: self.number_on(card, name) for name in names}
            card.last["stance"] = self.is_creature(card), card.defending
            card.used, card.upsets = set(), card.upsets + 1
            self.withdraw(card)
            self.strand(card)
        self.take_out(card)
        card.wipe()
        self.has_changed = True

    def withdraw(self, card):
        """From combat."""
        self.attacks = [a for a in self.attacks if card not in (a.attacker, a.target)]
        for attack in self.attacks:
            attack.blockers = [blocker for blocker in attack.blockers if blocker is not card]

    def send(self, card, zone, by, cause, player=None, on_bottom=False):
        """To a pile of its owner's, or of `player`'s."""
        zone, came_from, side = self.book.zone_named(zone), card.zone, card.side
        player = player or card.owner
        card.owner = player if came_from in self.shared else card.owner
        stays = zone == came_from and (player is side or zone in self.shared)
        if zone == HAND and not stays and self.is_hand_full(player):
            zone, player = GRAVEYARD, card.owner
        is_token = self.book.types[card.printed.type].is_token
        vanishes = is_token and (card.in_play or zone in (GRAVEYARD, DISCARD, EXILE))
        knowers = self.knowers(card) if came_from else card.known_to
        if card.in_play:
            self.note(Event.LEAVES, card, by, cause=cause)
        else:
            card.bearer = None
        self.take_out(card) if stays else self.lift(card)
        card.side = player
        if (
            came_from == HAND
            and not stays
            and (not vanishes and self.book.zones[zone].seen_by != "all")
        ):
            knowers &= {side}
            self.forget_hand(side)
        if vanishes:
            return
        card.zone = zone
        player.zones[zone].insert(0 if on_bottom else len(player.zones[zone]), card)
        if stays or self.book.zones[zone].seen_by == "nobody":
            card.known_to = knowers
        if not stays:
            self.note(Event.ENTERS, card, by, name=zone, cause=cause)
        if came_from == HAND and zone == self.book.zone_named(DISCARD):
            self.note(Event.DISCARDED, card, by, cause=cause)

    def send_all(self, things, zone, use, player=None, on_bottom=False):
        for card in [t for t in things if not t.is_player and t.zone and not self.is_home(t)]:
            taker = player or (use.you if card.zone in self.shared else None)
            self.send(card, zone, use.this, use.cause, taker, on_bottom)

    def discard_from_hand(self, cards, use):
        """The last goes first."""
        self.send_all(cards[::-1], DISCARD, use)

    def forget_hand(self, player):
        """The others cannot tell which card has left it."""
        for card in player.zones[HAND]:
            card.known_to = set()

    def is_hand_full(self, player):
        hand = self.book.hand
        is_limited = hand.limit is not None and hand.when_full != "discard"
        return is_limited and len(player.zones[HAND]) >= hand.limit

    def destroy(self, card, by, cause):
        self.note(Event.DESTROYED, card, by, cause=cause)
        self.send(card, GRAVEYARD, by, cause)

    def draw(self, player, by, cause, zone=DECK):
        pile = player.zones[self.book.zone_named(zone)]
        if pile and not (self.book.hand.when_full == "skip" and self.is_hand_full(player)):
            card = pile[-1]
            self.send(card, HAND, by, cause, player)
            if card.zone == HAND:
                self.note(Event.DRAWN, card, by, cause=cause)
        elif not pile and zone == DECK:
            self.note(Event.DECK_EMPTY, player, cause=cause)

    # Arriving

    def in_lane(self, player, zone, lane):
        return [card for card in player.zones[zone] if card.lane == lane]

    def has_room(self, player, zone, lane, leaving=0):
        rules = self.book.zones[zone]
        is_open = rules.limit is None or rules.when_full == "replace"
        return is_open or len(self.in_lane(player, zone, lane)) - leaving < rules.limit

    def lane_with_room(self, player, zone, first):
        count = self.book.zones[zone].lanes
        lanes = [(first + step) % count for step in range(count)]
        return next((lane for lane in lanes if self.has_room(player, zone, lane)), None)

    def make_room(self, player, zone, lane):
        there, limit = self.in_lane(player, zone, lane), self.book.zones[zone].limit
        if limit is not None and len(there) >= limit:
            self.send(there[0], GRAVEYARD, None, Cause.BY_RULE)

    def bearers(self, card, player):
        use = Use(card, player)
        return self.choosable(self.fitting(bearer_of(card.face, self.book), use), use)

    def renew(self, old, use):
        """For a card that `use` summons. To every other ability, the old one has vanished."""
        card = replace(old)
        pile = old.side.zones[old.zone]
        pile[pile.index(old)] = card
        old.wipe()
        for each in (use, *(waiting for _, waiting, _ in self.waiting)):
            each.this = card if each.this is old else each.this
        use.trigger = card if use.trigger is old else use.trigger
        use.rest = [card if each is old else each for each in use.rest]
        for thing in self.all_things():
            thing.bearer = card if thing.bearer is old else thing.bearer
        return card

    def place(self, card, player, lane, bearer, defending):
        zone = self.type_of(card).goes_to
        self.make_room(player, zone, lane)
        self.take_out(card)
        card.visit, card.known_to = card.visit + 1, set()
        if card.face_down:
            self.drop_keywords(card)
        card.side, card.zone, card.in_play, card.new, card.lane = player, zone, True, True, lane
        card.bearer, card.defending = bearer, defending
        player.zones[zone].append(card)

    def announce(self, card, by, cause):
        self.note(Event.ENTERS, card, by, name=card.zone, cause=cause)
        if self.is_creature(card):
            self.note(Event.SUMMONED, card, by, cause=cause)

    def shift(self, card, player, lane):
        """To a side, in this lane or the next with room. Says whether it has moved."""
        lane = self.lane_with_room(player, card.zone, lane)
        if lane is None or (player, lane) == (card.side, card.lane):
            return False
        site = self.place_on_changing_sides(card, player) if self.needs_site(card) else 0
        self.make_room(player, card.zone, lane)
        if player is not card.side:
            self.withdraw(card)
            card.known_to.add(card.side)
            card.upsets += 1
            for attached in [each for each in self.cards_of(card.side) if each.bearer is card]:
                self.send(attached, GRAVEYARD, None, Cause.BY_RULE)
        if self.needs_site(card):
            self.strand(card)
            card.site, card.group_label = site, self.label_of(card)
        self.take_out(card)
        player.zones[card.zone].append(card)
        card.side, card.lane = player, lane
        return True

    # Cards that stay where they are

    def drop_keywords(self, card):
        """Those that it was given. It gets back any that were removed."""
        card.changes = [change for change in card.changes if change.what not in ("give", "remove")]
        card.gifts = [gift for gift in card.gifts if gift.what != "give"]

    def turn_up(self, card):
        if card.face_down:
            card.face_down = False
            self.note(Event.REVEALED, card)

    def exhaust(self, card):
        if card.in_play and not card.exhausted:
            card.exhausted = True
            self.note(Event.EXHAUSTED, card)
