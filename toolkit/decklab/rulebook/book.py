"""A rulebook, with its defaults filled in and its texts parsed. docs/rulebook.md has the keys."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from decklab.effects.names import Names
from decklab.effects.tree import Amount, Condition, Effect, Requirement, Selector, Steps, every
from decklab.effects.words import DISCARD, GRAVEYARD, LIFE, Gauge
from decklab.rulebook.script import MoveText, Script

BySeat = tuple[int, ...]
"""A value for the player who starts, the next, and so on. The last holds for any others."""

PLAY, ACTIVATE, ATTACK = "play", "activate", "attack"
STALEMATE = "stalemate"
OTHER_ENDINGS = "unfinished", "tie-break", "effect", "deck-out"


def for_seat(values: BySeat, seat: int) -> int:
    """Seats count from 0."""
    return values[min(seat, len(values) - 1)]


@dataclass(frozen=True)
class DeckRules:
    """A deck has at most `factions` different values of the label `faction`, but for `neutral`."""

    least: int
    most: int
    copies: int | None
    faction: str
    factions: int
    neutral: tuple[str, ...]


@dataclass(frozen=True)
class Hand:
    start: BySeat
    limit: int | None
    when_full: Literal["discard", "burn", "skip"]
    mulligan: Literal["none", "any", "all"]


@dataclass(frozen=True)
class Resource:
    """`source` counts the cards that supply it. `stat` is the one that is paid in it, if any."""

    start: BySeat
    each_turn: int
    grows: int
    max: int | None
    carries_over: bool
    source: Selector | None
    stat: str


@dataclass(frozen=True)
class Zone:
    """With lanes, `limit` is for each."""

    in_play: bool
    limit: int | None = None
    lanes: int = 1
    when_full: Literal["refuse", "replace"] = "refuse"
    seen_by: Literal["all", "owner", "nobody"] = "all"
    shared: bool = False


@dataclass(frozen=True)
class Type:
    """A type of card. It has all that it takes from the type that it is `like`.

    With no `goes_to`, a card does what it says and goes to the graveyard, unless its text needs it
    in play and the type has a zone that it `lasts_in`.
    """

    stats: tuple[str, ...]
    goes_to: str
    lasts_in: str
    starts_in: str
    per_deck: tuple[int, int] | None
    keywords: Effect
    pays: Mapping[str, int] = field(hash=False)
    requires: Requirement
    attaches_to: Selector | None
    face_down: Literal["never", "may", "always"]
    springs: Literal["may", "must", "one"]
    is_token: bool
    is_creature: bool
    like: str


@dataclass(frozen=True)
class Combat:
    """`attack`, `health` and `defense` name stats. Those that the style does without are ""."""

    style: Literal["targets", "blockers", "positions"]
    attack: str
    health: str
    defense: str
    damage: Literal["stays", "heals", "heals at once"]
    falls: Literal["at 0", "below 0"]
    targets: Selector | None
    creatures_first: bool
    waits: bool
    exhausts: bool
    strikes_back: bool
    positions: Literal["switched", "set each turn"]
    rebound: bool
    from_turn: int
    pays: Mapping[str, int] = field(hash=False)


@dataclass(frozen=True)
class Sites:
    """Creatures stand on the cards in a `zone`, and one that starts there is its player's home.

    `area`, `size` and `capacity` name stats, and `match` a label. The last two may be "".
    """

    zone: str
    area: str
    size: str
    match: str
    capacity: str
    capacity_counts: Literal["copies", "all"]
    home_from_hand: bool
    home_attacks: bool
    shelter: bool


@dataclass(frozen=True)
class End:
    """Each condition is under the name of its ending. `score` is the player's number to show."""

    lose: Mapping[str, Condition] = field(hash=False)
    win: Mapping[str, Condition] = field(hash=False)
    tie: Mapping[str, Condition] = field(hash=False)
    stalemate: bool
    at_once: Literal["tie", "turn player wins"]
    turn_limit: int
    tie_break: Amount | None
    score: str


@dataclass(frozen=True)
class Move:
    """One of a game's Python. It is made with the `choices`, and with one of the `numbers`."""

    text: MoveText
    phases: tuple[str, ...]
    choices: tuple[tuple[str, Selector], ...]
    numbers: range


@dataclass(frozen=True)
class Rulebook:
    """Every mapping is in the order written. `zones` begin with the four of every game.

    `phases` allow PLAY, ACTIVATE, ATTACK, or the playing of some types.
    """

    name: str
    players: tuple[int, int]
    names: Names
    deck: DeckRules
    life: BySeat | None
    max_life: int | None
    numbers: Mapping[str, BySeat] = field(hash=False)
    hand: Hand
    empty_deck: Literal["lose", "nothing", "reshuffle"] | Steps
    draw: int
    first_draw: bool
    choices: Literal["with the action", "one by one"]
    arrival: Literal["after answers", "at once"]
    always_reads: Literal["present", "printed"]
    phases: Mapping[str, tuple[str, ...]] = field(hash=False)
    resources: Mapping[str, Resource] = field(hash=False)
    zones: Mapping[str, Zone] = field(hash=False)
    types: Mapping[str, Type] = field(hash=False)
    combat: Combat | None
    sites: Sites | None
    keywords: Mapping[str, Effect] = field(hash=False)
    rules: Mapping[str, Effect] = field(hash=False)
    end: End
    moves: Mapping[str, Move] = field(hash=False)
    script: Script | None

    def __hash__(self) -> int:
        """Quick, since many caches are by rulebook."""
        return hash((self.name, self.players, self.life, self.draw, self.end.turn_limit))

    @cached_property
    def tallies(self) -> tuple[str, ...]:
        """A player's numbers, the resources first."""
        return *self.resources, *[LIFE] * (self.life is not None), *self.numbers

    @cached_property
    def numbered_keywords(self) -> tuple[str, ...]:
        """Those whose text uses N, as in "armour 2"."""
        return tuple(name for name, text in self.keywords.items() if Gauge.N in every(Gauge, text))

    def zone_named(self, name: str) -> str:
        return GRAVEYARD if name == DISCARD and name not in self.zones else name

    def is_site(self, type_name: str) -> bool:
        return self.sites is not None and self.types[type_name].goes_to == self.sites.zone

    def is_home(self, type_name: str) -> bool:
        kind = self.types[type_name]
        return self.is_site(type_name) and kind.starts_in == kind.goes_to and not kind.is_token

    def is_of_type(self, own: str, wanted: str) -> bool:
        return wanted in (own, self.types[own].like)


def endings_of(book: Rulebook) -> tuple[str, ...]:
    """Those of every game, and then its own."""
    end = book.end
    own = dict.fromkeys([*end.lose, *end.win, *end.tie, *[STALEMATE] * end.stalemate])
    return *OTHER_ENDINGS, *own
