"""Which of the cards that fit a selector a step acts on."""

from decklab.effects.words import Pick, Verb
from tests.rulebook_engine.reference.settling import Settling

SUMMONING = (Verb.SUMMON, Verb.REVIVE, Verb.RECOVER)
_MOVING = (*SUMMONING, Verb.DISCARD, Verb.BURY, Verb.EXILE, Verb.TAKE, Verb.PUT, Verb.SHUFFLE)


class Choosing(Settling):
    def choose(self, player, candidates, count, up_to=False):
        if len(candidates) <= count and not (up_to or self.is_one_by_one):
            return list(candidates)
        chosen = []
        while len(chosen) < count and (left := [c for c in candidates if c not in chosen]):
            # Of copies, the topmost is meant.
            left.sort(key=lambda t: -t.side.zones[t.zone].index(t) if t.zone else 0)
            options = [({"type": "choose", "target": self.spot(thing)}, thing) for thing in left]
            options += [({"type": "done"}, None)] * up_to
            if not (thing := (yield from self.ask("target", player, options))):
                break
            chosen.append(thing)
        return chosen

    def candidates(self, selector, use, verb):
        things = self.fitting(selector, use)
        if selector.is_mention:
            return things
        if use.is_spent and verb in (*SUMMONING, Verb.TAKE):
            things = [t for t in things if t is not use.this or t.in_play]
        if verb in SUMMONING:
            things = [thing for thing in things if self.can_come(thing, use.you)]
        if verb is Verb.CONTROL:
            things = [thing for thing in things if self.can_control(thing, use.you)]
        return self.choosable(things, use) if selector.pick is Pick.CHOSEN else things

    def can_control(self, thing, player):
        if thing.is_player or not thing.in_play or thing.side is player:
            return False
        return self.lane_with_room(player, thing.zone, 0) is not None

    def select(self, selector, use, verb=None):
        """What a step acts on, which is then `it`."""
        count = max(0, self.amount(selector.count, use))
        searched = self.searched(selector, use) if selector.zone else []
        things = self.candidates(selector, use, verb)
        if selector.pick is Pick.RANDOM:
            things = self.at_random(self._counted_off(things, selector, use), count)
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
        if selector.top is not None:
            use.rest = [card for card in searched if card not in things]
        use.it = things
        return things

    def _counted_off(self, things, selector, use):
        if not self.is_in_piles(selector):
            return self.from_own_side(things, use.you)
        return self.by_deck_and_id(things) if selector.top is None else things

    def _shuffle_searched(self, selector, use, targets):
        zone = self.book.zones.get(selector.zone)
        if zone and zone.seen_by == "nobody" and selector.top is None:
            for pile in self.piles(selector, use):
                others = [card for card in pile if card not in targets]
                self.shuffle(others)
                pile[:] = others + [card for card in targets if card in pile]
