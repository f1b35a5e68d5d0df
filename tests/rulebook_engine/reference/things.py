"""The plain objects that the reference plays with."""

from dataclasses import dataclass, field
from itertools import count

from decklab.effects.words import Cause, Event, Until

PLAYING = "playing"


@dataclass(eq=False, repr=False)
class Thing:
    """A card or a player. `gifts` are from `always` abilities and attached cards."""

    changes: list = field(default_factory=list)
    gifts: list = field(default_factory=list)
    counters: int = 0
    altered: bool = False
    used: set = field(default_factory=set)


@dataclass(eq=False, repr=False)
class Player(Thing):
    place: int = 0
    seat: int = 0
    alive: bool = True
    turns: int = 0
    past_guard: int = 0
    numbers: dict = field(default_factory=dict)
    supply: dict = field(default_factory=dict)
    zones: dict = field(default_factory=dict)
    has_won: str = ""
    has_lost: str = ""

    is_player, in_play, face_down, silenced, zone, visit = True, True, False, False, None, 0
    bearer, lane, damage, last, upsets = None, 0, 0, None, 0

    @property
    def side(self):
        return self


@dataclass(eq=False, repr=False)
class Card(Thing):
    """`side` is who has it, `owner` whose piles it goes to, and `deck` the place that it came from.

    `visit` counts its changes of zone, and `upsets` how often it has left play, changed sides or
    been silenced. `last` are its numbers as it left play in this action, and out of play `lane` and
    `bearer` are those that it last had. While it is stranded, its group has the `group_label`.
    """

    printed: object = None
    face: object = None
    deck: int = 0
    printed_deck: int = 0
    owner: Player = None
    side: Player = None
    zone: str = None
    in_play: bool = False
    visit: int = 0
    upsets: int = 0
    last: dict = None
    damage: int = 0
    felled_by: tuple = None
    exhausted: bool = False
    new: bool = False
    face_down: bool = False
    silenced: bool = False
    lane: int = 0
    site: int = 0
    group_label: str = ""
    is_razed: bool = False
    defending: bool = False
    bearer: object = None
    attacks: int = 0
    switched: bool = False
    known_to: set = field(default_factory=set)

    is_player = False

    def wipe(self):
        """Back to what is printed on it."""
        names = (
            "printed",
            "printed_deck",
            "owner",
            "side",
            "used",
            "upsets",
            "last",
            "lane",
            "bearer",
        )
        kept = {name: getattr(self, name) for name in names}
        fresh = Card(**kept, face=self.printed, deck=self.printed_deck, visit=self.visit + 1)
        vars(self).update(vars(fresh))


@dataclass(eq=False)
class Change:
    """`what` is "stat", "give", "remove", "control" or "number". `by` is whose step made it."""

    what: str
    name: object
    amount: int = 0
    until: Until = Until.FOR_GOOD
    by: Player = None
    age: int = field(default_factory=count().__next__)


@dataclass(eq=False)
class Happening:
    """An event. It has set off its subject's `own` abilities, and those that have `noticed` it."""

    event: Event
    subject: Thing
    other: Thing
    amount: int
    name: str
    cause: Cause
    own: list = field(default_factory=list)
    noticed: list = field(default_factory=list)


@dataclass(eq=False)
class Use:
    """What an ability knows while it resolves. It was written on the card `face` of that `deck`.

    `upsets` are its card's as it was set off. A card that `is_spent` cannot fetch itself,
    and none is a candidate for its own `first_choice`.
    """

    this: Thing
    you: Player
    trigger: Thing = None
    amount: int = 0
    x: int = 0
    keyword: str = ""
    cause: Cause = Cause.BY_EFFECT
    it: list = field(default_factory=list)
    rest: list = field(default_factory=list)
    target: Thing = None
    hit: Happening = None
    face: object = None
    deck: int = 0
    ending: str = "effect"
    upsets: int = 0
    first_choice: object = None
    is_spent: bool = False
    springs_alone: bool = False
    reaches_piles: bool = False
    reads_printed: bool = False

    def __post_init__(self):
        if not (self.face or self.this.is_player):
            self.face, self.deck = self.this.face, self.this.deck


@dataclass(eq=False)
class Arrival:
    """A card on its way. `use` pays for it, and `by` is the ability that brings it, if any."""

    card: Card
    use: Use
    lane: int
    face_down: bool
    target: Thing = None
    defending: bool = False
    by: Use = None
    site: int = None


@dataclass(eq=False)
class Attack:
    attacker: Card
    target: Thing
    blockers: list = field(default_factory=list)
    is_blocked: bool = False


@dataclass
class Question:
    """`options` are pairs of an action as JSON and what it means."""

    name: str
    player: Player
    options: list
    chosen: list


class GameOver(Exception):
    pass


class Runaway(Exception):
    """A loop has gone on for longer than the reference follows one."""
