"""Where everything is, and what each card is at this moment."""

from decklab.effects.words import COUNTERS, DAMAGE, Kind
from decklab.engine.dice import roll
from decklab.model.tokens import tokens_of
from decklab.rulebook.book import for_seat
from tests.rulebook_engine.reference.printed import Print
from tests.rulebook_engine.reference.things import Card, Player


class Table:
    def __init__(self, book, decks, seating, dice):
        self.book, self.pool, self.dice = book, decks[0].pool, dice
        self.tokens = [tokens_of(deck) for deck in decks]
        self.shared = {name: [] for name, zone in book.zones.items() if zone.shared}
        self.areas = [name for name, zone in book.zones.items() if zone.in_play]
        self.seated = [self._new_player(place, seat) for seat, place in enumerate(seating)]
        self.players = sorted(self.seated, key=lambda player: player.place)
        self.on_turn, self.turn, self.phase = self.seated[0], 0, next(iter(book.phases))
        self.playing, self.answerable, self.attacks = [], [], []
        self.is_one_by_one, self.has_changed = book.choices == "one by one", False
        self.print = Print(book, self.pool.cards)

    def _new_player(self, place, seat):
        book, player = self.book, Player(place=place, seat=seat)
        for name, resource in book.resources.items():
            player.numbers[name] = for_seat(resource.start, seat)
            player.supply[name] = resource.each_turn
        if book.life is not None:
            player.numbers["life"] = for_seat(book.life, seat)
        player.numbers |= {name: for_seat(values, seat) for name, values in book.numbers.items()}
        player.zones = {name: self.shared.get(name, []) for name in book.zones}
        return player

    def new_card(self, printed, deck, player):
        card = Card(printed=printed, printed_deck=deck, owner=player, side=player)
        card.wipe()
        return card

    # Places

    def round_from(self, player):
        order = self.seated[player.seat :] + self.seated[: player.seat]
        return [each for each in order if each.alive]

    def round_after(self, player):
        """From the next player round to this one."""
        return self.round_from(self.seated[(player.seat + 1) % len(self.seated)])

    def cards_of(self, player):
        return [card for zone in self.areas for card in player.zones[zone]]

    def things_in_play(self):
        return [t for p in self.round_from(self.on_turn) for t in (p, *self.cards_of(p))]

    def cards_in_play(self):
        return [thing for thing in self.things_in_play() if not thing.is_player]

    def all_things(self):
        piles = [*self.shared.values()]
        piles += [c for p in self.players for z, c in p.zones.items() if z not in self.shared]
        return [*self.players, *(card for pile in piles for card in pile), *self.playing]

    def attack_of(self, card):
        return next((attack for attack in self.attacks if attack.attacker is card), None)

    def open_arrival(self, card):
        return next((each for each in self.answerable[::-1] if each.card is card), None)

    def blocked_by(self, card):
        return next((attack for attack in self.attacks if card in attack.blockers), None)

    def shuffle(self, pile):
        for index in range(1, len(pile)):
            other = roll(self.dice, index + 1)
            pile[index], pile[other] = pile[other], pile[index]
        for card in pile:
            card.known_to = set()

    def at_random(self, candidates, count):
        left = list(candidates)
        return [left.pop(roll(self.dice, len(left))) for _ in range(min(count, len(left)))]

    def from_own_side(self, things, player):
        """And then round the table."""
        count = len(self.seated)
        return sorted(
            things, key=lambda t: (t.zone not in self.shared) * (t.side.seat - player.seat) % count
        )

    # What a card is

    def type_of(self, card):
        return self.print.types[card.face.id]

    def is_creature(self, thing):
        return not thing.is_player and self.type_of(thing).is_creature

    def is_trap(self, face):
        """Of a type that is always one."""
        kind = self.print.types[face.id]
        return kind.face_down == "always" and not kind.is_creature

    def is_in_pile(self, thing):
        return bool(thing.zone) and not thing.in_play and thing not in self.playing

    def is_kind(self, thing, kind):
        if kind is Kind.TARGET:
            return thing.is_player or self.is_creature(thing)
        if kind is Kind.PLAYER or thing.is_player:
            return kind is Kind.PLAYER and thing.is_player
        if kind is Kind.CREATURE:
            return self.is_creature(thing)
        return kind is Kind.CARD or self.book.is_of_type(thing.face.type, kind)

    def has_stat(self, thing, name):
        is_printed = not thing.is_player and name in self.type_of(thing).stats
        return is_printed or name in (COUNTERS, DAMAGE)

    def attaches(self, thing):
        return not thing.is_player and self.type_of(thing).attaches_to is not None

    def stat(self, card, name):
        """Before damage."""
        return max(0, self.total(card, name))

    def total(self, thing, name):
        """Of a stat, or of a keyword's number. It may be below 0."""
        printed = sum(number for keyword, number in self.printed_keywords(thing) if keyword == name)
        printed += 0 if thing.is_player else thing.face.stat(name)
        changes = [c for c in thing.changes + thing.gifts if c.what == "stat" and c.name == name]
        return printed + sum(change.amount for change in changes)

    def health_of(self, card):
        """The damage that would fell it."""
        combat = self.book.combat
        return max(0, self.total(card, combat.health) + (combat.falls == "below 0") - card.damage)

    def number_on(self, card, name):
        """As a text reads it."""
        if name == COUNTERS:
            return card.counters
        if name == DAMAGE:
            return card.damage
        if card.face_down:
            return 0
        is_health = self.book.combat and name == self.book.combat.health
        return max(0, self.stat(card, name) - card.damage * bool(is_health))

    def printed_keywords(self, thing, silenced=False):
        if thing.is_player:
            return self.print.of_players
        of_type = self.print.of_types[thing.face.type]
        return of_type if silenced else of_type + self.print.kept[thing.face.id]

    def keywords(self, thing):
        if thing.face_down and thing.in_play:
            return set()
        held = {keyword for keyword, _ in self.printed_keywords(thing, thing.silenced)}
        for change in thing.changes + thing.gifts:
            if change.what == "give":
                held.add(change.name)
            elif change.what == "remove":
                held = {
                    keyword for keyword in held if change.name not in self.print.meaning[keyword]
                }
        return held

    def has(self, thing, keyword):
        return any(keyword in self.print.meaning[held] for held in self.keywords(thing))

    def abilities(self, thing, despite_silence=False):
        """Each with where it is written: (source, name, index)."""
        if thing.is_player:
            texts = [("rule", name, text) for name, text in self.book.rules.items()]
        else:
            texts = (
                []
                if thing.silenced and not despite_silence
                else [("text", thing.face.id, self.print.effects[thing.face.id])]
            )
        held = {part for keyword in self.keywords(thing) for part in self.print.meaning[keyword]}
        texts += [("keyword", k, text) for k, text in self.book.keywords.items() if k in held]
        return [
            (ability, (source, name, index))
            for source, name, text in texts
            for index, ability in enumerate(text.abilities)
        ]
