"""The reference's table: the cards in each zone, and what follows from them.

Nothing is cached: stats, keywords and summons are taken afresh from the cards in play.
"""

from dataclasses import dataclass, field

from decklab.games.living_hell.card_types import CREATURES, effect_of, requirement_of
from decklab.games.living_hell.effects.language import KEYWORDS, Target, Trigger, Verb
from decklab.model.card import Card


@dataclass(eq=False)
class Piece:
    """One stay of a card in play. A card that returns is another piece."""

    card: Card
    owner: "Player"
    position: str = "attack"
    attacked: bool = False
    bearer: "Piece | None" = None
    buffs: list = field(default_factory=list)

    @property
    def in_play(self):
        return self in self.owner.field

    @property
    def body(self):
        """What `self` means on this card."""
        return self.bearer or self

    def steps(self, trigger):
        return effect_of(self.card).steps(trigger)

    def printed(self, stat):
        return self.card.stat(stat)

    def stat(self, stat):
        changes = list(self.buffs)
        for source in self.owner.field + self.owner.opponent.field:
            for step in source.steps(Trigger.ALWAYS):
                if step.verb == Verb.BUFF and self in source.reach(step, Piece.printed):
                    changes.append(step)
        buffs = sum(step.amount if stat == "attack" else step.defense for step in changes)
        return max(0, buffs + sum(piece.printed(stat) for piece in [self, *self.weapons]))

    @property
    def weapons(self):
        return [piece for piece in self.owner.supports if piece.bearer is self]

    @property
    def keywords(self):
        verbs = {s.verb for piece in [self, *self.weapons] for s in piece.steps(Trigger.ALWAYS)}
        return [str(keyword) for keyword in KEYWORDS if keyword in verbs]

    def reach(self, step, read=stat, trigger=None):
        """The pieces that one of this card's steps could touch."""
        own, other = self.owner, self.owner.opponent
        pieces = {
            Target.SELF: [self.body],
            Target.TRIGGER: [trigger],
            Target.ALLY: own.creatures,
            Target.ALLIES: own.creatures,
            Target.ENEMY: other.creatures,
            Target.ENEMIES: other.creatures,
            Target.ALL: own.creatures + other.creatures,
            Target.ENEMY_SUPPORT: other.supports,
            Target.ENEMY_BOOST: other.boost,
        }[step.target]
        return [piece for piece in pieces if piece.in_play and _passes(piece, step.filter, read)]


def _passes(piece, narrowing, read):
    if narrowing is None:
        return True
    value = read(piece, narrowing.stat)
    return value <= narrowing.bound if narrowing.comparison == "<=" else value >= narrowing.bound


def is_instant(card):
    return card.type == "Spell" and not effect_of(card).steps(Trigger.ALWAYS, Trigger.TURN)


class Player:
    def __init__(self, place, rules, library):
        self.place, self.rules, self.life = place, rules, rules["life"]
        self.library = list(library)
        self.hand, self.graveyard, self.discards = [], [], []
        self.creatures, self.supports, self.boost = [], [], []
        self.opponent = None

    @property
    def field(self):
        return self.creatures + self.supports + self.boost

    @property
    def held(self):
        return self.hand + self.field

    def area_for(self, card):
        if card.type in CREATURES:
            return self.creatures
        return self.boost if card.type == "Boost" else self.supports

    def can_bring(self, card):
        """Whether `requires` holds and there is room."""
        needs = requirement_of(card)
        left = len(self.creatures) - needs.tribute
        if left < 0 or sum(c.type in CREATURES for c in self.graveyard) < needs.graveyard:
            return False
        if needs.life is not None and self.life > needs.life:
            return False
        if card.type in CREATURES:
            return left < self.rules["creature_slots"]
        if card.type == "Boost" or is_instant(card):
            return True
        room = len(self.supports) < self.rules["support_slots"]
        return room and (card.type != "Weapon" or left > 0)

    def returnable(self, verb):
        if verb == Verb.RECOVER:
            return [card for card in self.discards if self.can_bring(card)]
        return [card for card in self.graveyard if card.type in CREATURES and self.can_bring(card)]

    def has_candidates(self, card):
        spell = Piece(card, self)
        return all(
            spell.reach(step) if step.target else self.returnable(step.verb)
            for step in spell.steps(Trigger.PLAY)
            if step.is_choice
        )

    def targets_of(self, attacker):
        """None stands for the player."""
        enemies = self.opponent.creatures
        guards = [enemy for enemy in enemies if "guard" in enemy.keywords]
        return (guards or enemies) + [None] * (not enemies or "direct" in attacker.keywords)

    def describe(self):
        """The player as the narrator would give them, with unordered zones sorted."""
        heaps = {"hand": self.hand, "graveyard": self.graveyard, "discards": self.discards}
        return {
            "life": self.life,
            "library": [card.id for card in self.library],
            **{zone: sorted(card.id for card in cards) for zone, cards in heaps.items()},
            "creatures": [
                {
                    "id": piece.card.id,
                    "position": piece.position,
                    "attack": piece.stat("attack"),
                    "defense": piece.stat("defense"),
                    "keywords": piece.keywords,
                    "attacked": piece.attacked,
                }
                for piece in self.creatures
            ],
            "supports": [
                {"id": piece.card.id, "bearer": piece.bearer and self.creatures.index(piece.bearer)}
                for piece in self.supports
            ],
            "boost": self.boost[0].card.id if self.boost else None,
        }
