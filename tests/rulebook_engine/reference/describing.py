"""Spots, states and views, as the JSON of docs/playing.md."""

from decklab.effects.words import DECK, HAND, Trait
from tests.rulebook_engine.reference.reading import Reading
from tests.rulebook_engine.reference.things import PLAYING, Question


class Describing(Reading):
    question = None

    def ask(self, name, player, options, chosen=()):
        """Options with the same JSON are one, and mean the first of them."""
        distinct = {repr(action): (action, meaning) for action, meaning in reversed(options)}
        return (yield Question(name, player, list(distinct.values())[::-1], chosen))

    def agrees(self, player):
        options = [({"type": "may", "accept": accept}, accept) for accept in (True, False)]
        return (yield from self.ask("may", player, options))

    def spot(self, thing):
        if thing.is_player:
            return {"player": thing.place}
        place = None if thing.zone in self.shared else thing.side.place
        spot = {"player": place, "zone": thing.zone}
        index = thing.side.zones[thing.zone].index(thing)
        if thing.in_play:
            return {**spot, "index": index}
        spot["card"] = thing.face.id
        if thing.altered:
            size = len(thing.side.zones[thing.zone])
            spot["index"] = size - 1 - index if thing.zone == DECK else index
        if place not in (None, thing.owner.place):
            spot["owner"] = thing.owner.place
        return spot

    def can_see(self, place, card):
        if place is None or self.players[place] in card.known_to:
            return True
        viewer = self.players[place]
        if card.in_play or card in self.playing:
            return not card.face_down or card.side is viewer
        seen_by = self.book.zones[card.zone].seen_by
        return seen_by == "all" or (seen_by == "owner" and card.side is viewer)

    def knowers(self, card):
        """Of a token that has vanished, all."""
        return {each for each in self.players if not card.zone or self.can_see(each.place, card)}

    def state(self, seen_by=None):
        question = self.question
        chosen = question.chosen if question and seen_by in (None, question.player.place) else ()
        return {
            "turn": self.turn,
            "phase": self.phase,
            "on_turn": self.on_turn.place,
            "to_move": question and question.player.place,
            "question": question and question.name,
            "chosen": [self.spot(thing) for thing in chosen],
            "playing": self._zone(PLAYING, self.playing, seen_by),
            "shared": {name: self._zone(name, pile, seen_by) for name, pile in self.shared.items()},
            "players": [self._player(player, seen_by) for player in self.players],
        }

    def _player(self, player, seen_by):
        zones = {
            name: self._zone(name, cards, seen_by)
            for name, cards in player.zones.items()
            if name not in self.shared
        }
        life = {"life": player.numbers["life"]} if self.book.life else {}
        return {
            "alive": player.alive,
            "score": player.numbers.get(self.book.end.score, 0),
            **life,
            "numbers": dict(player.numbers),
            "supply": dict(player.supply),
            "counters": player.counters,
            "keywords": self._keywords(player),
            "hand": zones.pop(HAND),
            "library": zones.pop(DECK, []),
            "zones": zones,
        }

    def _zone(self, name, cards, seen_by):
        cards = cards[::-1] if name == DECK else cards
        return [self._card(card, self.can_see(seen_by, card)) for card in cards]

    def _keywords(self, thing):
        held = self.keywords(thing)
        return [
            f"{keyword} {self.stat(thing, keyword)}"
            if keyword in self.book.numbered_keywords
            else str(keyword)
            for keyword in (*Trait, *self.book.keywords)
            if keyword in held
        ]

    def _card(self, card, is_seen):
        if not card.in_play:
            return card.face.id if is_seen else None
        stats = {name: self.stat(card, name) for name in self.type_of(card).stats}
        has_position = self.has_positions and self.is_creature(card)
        attack, block = self.attack_of(card), self.blocked_by(card)
        foe = attack.target if attack else block and block.attacker
        return {
            "id": card.face.id if is_seen else None,
            "type": card.face.type,
            "owner": card.owner.place,
            "stats": stats if is_seen else None,
            "damage": card.damage,
            "counters": card.counters,
            "keywords": self._keywords(card),
            "exhausted": card.exhausted,
            "attacked": card.attacks > 0 and card in self.cards_of(self.on_turn),
            "new": card.new,
            "face_down": card.face_down,
            "silenced": card.silenced,
            "lane": card.lane,
            **({"site": card.site} if self.needs_site(card) else {}),
            "position": ("defense" if card.defending else "attack") if has_position else None,
            "bearer": self.spot(card.bearer) if card.bearer and card.bearer.in_play else None,
            "foe": self.spot(foe) if foe and foe.in_play else None,
        }
