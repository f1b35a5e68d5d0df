"""The reference's table: the cards in each zone, and what follows from them.

Nothing is cached: stats, keywords and summons are taken afresh from the cards in play.
"""

from dataclasses import dataclass, field

from decklab.model.card import Card
from tests.living_hell import reference_tree as tree
from tests.living_hell.reference_cards import effect_of, requirement_of
from tests.living_hell.reference_reading import Reading
from tests.living_hell.reference_words import CREATURES, Keyword, Trigger, Verb


@dataclass(frozen=True)
class Copy:
    """Copies of one owner's card are equal, but a mention follows the very one."""

    card: Card
    owner: "Player"

    @property
    def rank(self):
        """The order in which chance counts cards off."""
        return self.owner.place, self.card.id


@dataclass(eq=False)
class Piece:
    """One stay of a card in play, or a card out of play that an ability knows of.

    Out of play, it has its `last` stats.
    """

    copy: Copy
    side: "Player"
    position: str | None = None
    attacks: int = 0
    counters: int = 0
    silenced: bool = False
    bearer: "Piece | None" = None
    buffs: list = field(default_factory=list)
    given: list = field(default_factory=list)
    last: dict | None = None

    @property
    def card(self):
        return self.copy.card

    @property
    def in_play(self):
        return self in self.side.field

    @property
    def is_creature(self):
        return self.card.type in CREATURES

    @property
    def is_face_down(self):
        return self.card.type == "Trap" and self.in_play

    @property
    def body(self):
        """What `self` means on this card."""
        return self.bearer or self

    @property
    def weapons(self):
        return [piece for piece in self.side.supports if piece.bearer is self]

    def abilities(self, trigger):
        return () if self.silenced or self.is_face_down else effect_of(self.card).under(trigger)

    def printed(self, stat):
        return max(0, self.card.stat(stat))

    def stat(self, stat):
        if not (self.is_creature and self.in_play):
            return self.last[stat] if self.last else self.printed(stat)
        buffs = [buff[stat] for buff in self.buffs]
        buffs += [
            reading.number(step, step.amount if stat == "attack" else step.defense)
            for reading, step in self._lent(Verb.BUFF)
        ]
        return max(0, sum(buffs) + sum(piece.card.stat(stat) for piece in [self, *self.weapons]))

    @property
    def keywords(self):
        held = {step.keyword for step in self.given + [s for _, s in self._lent(Verb.GIVE)]}
        return [str(keyword) for keyword in Keyword if keyword in held]

    def _lent(self, verb):
        return [
            (reading, step)
            for player in (self.side, self.side.opponent)
            for reading, step in player.holding(verb)
            if self in reading.in_play(step.acts_on)
        ]

    def describe(self):
        told = {"id": self.card.id, "counters": self.counters, "silenced": self.silenced}
        told["bearer"] = self.bearer and self.side.creatures.index(self.bearer)
        if self.is_creature:
            told |= {stat: self.stat(stat) for stat in ("attack", "defense")}
            told |= {"position": self.position, "keywords": sorted(self.keywords)}
        return told


def is_instant(card):
    triggers = {ability.trigger for ability in effect_of(card).abilities}
    return card.type == "Spell" and triggers <= {Trigger.PLAY, Trigger.DISCARDED}


def _steps_that_hold(reading, parts):
    for part in parts:
        if isinstance(part, tree.Branch):
            block = part.then if reading.holds(part.condition) else part.otherwise
            yield from _steps_that_hold(reading, block)
        else:
            yield part


class Player:
    def __init__(self, place, rules, library):
        self.place, self.rules, self.life = place, rules, rules["life"]
        self.library = [Copy(card, self) for card in library]
        self.hand, self.graveyard, self.discards, self.exiled = [], [], [], []
        self.creatures, self.supports, self.boost = [], [], []
        self.opponent = None

    @property
    def field(self):
        return self.creatures + self.supports + self.boost

    @property
    def piles(self):
        return self.library, self.hand, self.graveyard, self.discards, self.exiled

    @property
    def held(self):
        return self.hand + self.field

    @property
    def has_slot(self):
        return len(self.creatures) < self.rules["creature_slots"]

    def area_for(self, card):
        if card.type in CREATURES:
            return self.creatures
        return self.boost if card.type == "Boost" else self.supports

    def holding(self, verb):
        """The steps with this verb that hold under the `always` of its cards."""
        for piece in self.field:
            reading = Reading(self, piece, piece.body, printed=True)
            for ability in piece.abilities(Trigger.ALWAYS):
                if reading.holds(ability.condition):
                    steps = _steps_that_hold(reading, ability.steps)
                    yield from ((reading, step) for step in steps if step.verb == verb)

    def can_bring(self, card, from_hand):
        """Whether `requires` holds and there is room."""
        needs, reading = requirement_of(card), Reading(self)
        if not (reading.holds(needs.condition) and reading.can_pay(needs.costs, from_hand)):
            return False
        left = len(self.creatures) - needs.tribute
        if card.type in CREATURES:
            return left < self.rules["creature_slots"]
        if card.type == "Boost" or is_instant(card):
            return True
        room = len(self.supports) < self.rules["support_slots"]
        return room and (card.type != "Weapon" or left > 0)

    def targets_of(self, attacker):
        """None stands for the player."""
        enemies = self.opponent.creatures
        guards = [enemy for enemy in enemies if "guard" in enemy.keywords]
        return (guards or enemies) + [None] * (not enemies or "direct" in attacker.keywords)

    def describe(self):
        """With the piles sorted whose order does not matter."""
        piles = {"hand": self.hand, "graveyard": self.graveyard}
        piles |= {"discard": self.discards, "exile": self.exiled}
        areas = {"creatures": self.creatures, "supports": self.supports, "boost": self.boost}
        return {
            "life": self.life,
            "library": [copy.card.id for copy in self.library],
            **{name: sorted(copy.card.id for copy in pile) for name, pile in piles.items()},
            **{name: [piece.describe() for piece in area] for name, area in areas.items()},
        }
