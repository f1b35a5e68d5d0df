"""Which of the cards that fit a selector a step acts on."""

from decklab.effects.words import Pick, Verb
from tests.rulebook_engine.reference.settling import Settling

SUMMONING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_MOVING = (*SUMMONING, Verb.DISCARD, Verb.BURY, Verb.EXILE, Verb.TAKE, Verb.PUT, Verb.BOUNCE)


class Choosing(Settling):
    def choose(self, player, candidates, count, up_to=False):
        if len(candidates) <= count and not (up_to or self.is_one_by_one):
            return list(candidates)
        chosen = []
        while len(chosen) < count and (left := [c for c in candidates if c not in chosen]):
            left.reverse()  # Of copies, the topmost is meant.
            options = [({"type": "choose", "target": self.spot(thing)}, thing) for thing in left]
            options += [({"type": "done"}, None)] * up_to
            if not (thing := (yield from self.ask("target", player, options, chosen))):
                break
            chosen.append(thing)
        return chosen

    def candidates(self, selector, use, verb):
        things = self.fitting(selector, use)
        fetches = selector.zone and verb in (*SUMMONING, Verb.TAKE)
        if (use.is_spent and fetches) or selector is use.first_choice:
            things = [thing for thing in things if thing is not use.this]
        if verb in SUMMONING:
            things = [thing for thing in things if self.can_come(thing, use.you)]
        if verb is Verb.CONTROL:
            things = [thing for thing in things if self.can_control(thing, use.you)]
        return self.choosable(things, use) if selector.pick is Pick.CHOSEN else things

    def can_control(self, thing, player):
        if thing.is_player or not thing.in_play or thing.side is player or self.is_home(thing):
            return False
        return self.lane_with_room(player, thing.zone, 0) is not None

    def select(self, selector, use, verb=None):
        """What a step acts on, which is then `it`."""
        count = max(0, self.amount(selector.count, use))
        searched = self.searched(selector, use) if selector.zone else []
        things = self.candidates(selector, use, verb)
        if selector.pick is Pick.RANDOM:
            things = self._by_chance(things, count, selector, use)
        elif selector.pick is not Pick.CHOSEN:
            things = self.narrowed(things, selector, use)
        elif use.target:
            things, use.target = [thing for thing in things if thing is use.target], None
        else:
            for card in searched:
                card.known_to |= set() if card.in_play else {use.you}
            things = yield from self.choose(use.you, things, count, selector.up_to)
        is_taken_unseen = verb in _MOVING and selector.pick in (Pick.RANDOM, Pick.EACH)
        if selector.pick is Pick.CHOSEN or is_taken_unseen:
            self._shuffle_searched(selector, use, things)
        use.it, use.first_choice = things, None
        return things

    def _by_chance(self, things, count, selector, use):
        if selector.top is not None:
            return self.at_random(things, count)
        pick = self.from_piles_at_random if self.is_in_piles(selector) else self.at_random
        return pick(self.from_own_side(things, use.you), count)

    def from_piles_at_random(self, cards, count):
        """Of copies, the topmost."""

        def place(card):
            return self.type_of(card).is_token, card.deck, card.face.id, -cards.index(card)

        left, picked = sorted(cards, key=place), []
        while left and len(picked) < count:
            at = left.index(*self.at_random(left, 1))
            while at and self.spot(left[at - 1]) == self.spot(left[at]):
                at -= 1
            picked.append(left.pop(at))
        return picked

    def _shuffle_searched(self, selector, use, targets):
        zone = self.book.zones.get(selector.zone)
        if zone and zone.seen_by == "nobody" and selector.top is None:
            for pile in self.piles(selector, use):
                others = [card for card in pile if card not in targets]
                self.shuffle(others)
                pile[:] = others + [card for card in targets if card in pile]
            for card in targets:
                card.known_to = {use.you} if selector.pick is Pick.CHOSEN else set()
