"""Which of the cards that fit a selector a step acts on."""

from decklab.effects import tree
from decklab.effects.words import (
    DISCARD,
    GRAVEYARD,
    Kind,
    Pick,
    Sides,
    Verb,
)
from tests.rulebook_engine.reference.settling import Settling


class Choosing(Settling):
    def choose(self, player, candidates, count, up_to=False):
        if len(candidates) <= count and not up_to:
            return list(candidates)
        chosen = []
        while len(chosen) < count and (left := [c for c in candidates if c not in chosen]):
            options = [({"type": "choose", "target": self.spot(thing)}, thing) for thing in left]
            options += [({"type": "done"}, None)] * up_to
            if not (thing := (yield from self.ask("target", player, options))):
                break
            chosen.append(thing)
        return chosen

    def select(self, selector, use):
        """What a step acts on, which is then `it`."""
        count = max(0, self.amount(selector.count, use))
        searched = self.searched(selector, use) if selector.zone else []
        if selector.pick is Pick.RANDOM:
            things = self.at_random(self.fitting(selector, use), count)
        elif selector.pick is not Pick.CHOSEN:
            things = self.found(selector, use)
        elif use.target:
            things, use.target = [t for t in self.choosable(selector, use) if t is use.target], None
        else:
            for card in searched:
                card.known_to |= set() if card.in_play else {use.you}
            things = yield from self.choose(
                use.you, self.choosable(selector, use), count, selector.up_to
            )
            self._shuffle_searched(selector, use, things)
        if selector.top is not None:
            use.rest = [card for card in searched if card not in things]
        use.it = things
        return things

    def _shuffle_searched(self, selector, use, chosen):
        zone = self.book.zones.get(selector.zone)
        if zone and zone.seen_by == "nobody" and selector.top is None:
            for pile in self.piles(selector, use):
                self.shuffle(pile)
            for card in chosen:
                card.known_to.add(use.you)


def first_choice(steps):
    """The selector by which the first of some steps chooses, if it does."""
    step = steps[0]
    if not isinstance(step, tree.Step):
        return None
    target = target_of(step)
    return target if target and target.pick is Pick.CHOSEN else None


def target_of(step):
    if step.verb in (Verb.REVIVE, Verb.RECOVER):
        kind, zone = (
            (Kind.CREATURE, GRAVEYARD) if step.verb is Verb.REVIVE else (Kind.CARD, DISCARD)
        )
        return tree.Selector(Pick.CHOSEN, Sides.OWN, kind, zone)
    return step.target
