"""What a parsed text is made of. Declared names are strings, spelled as the rulebook has them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from operator import eq, ge, gt, le, lt
from typing import TypeVar

from decklab.effects.words import (
    DISCARD,
    GRAVEYARD,
    MENTIONS,
    Cause,
    Event,
    Gauge,
    Kind,
    OwnWord,
    Pick,
    Relation,
    Sides,
    State,
    Trait,
    Until,
    Verb,
    Who,
)

T = TypeVar("T")

COMPARISONS = {"<": lt, "<=": le, "=": eq, ">=": ge, ">": gt}

Keyword = str | Trait

# Amounts


class Number(int):
    """A number as it was typed. Its digits are at `span` in the text."""

    span: tuple[int, int] = (0, 0)


@dataclass(frozen=True)
class Count:
    of: Selector


@dataclass(frozen=True)
class StatOf:
    """Summed over the cards. `stat` may also be their counters or their damage."""

    stat: str
    of: Selector


@dataclass(frozen=True)
class Tally:
    """A player's number, or with `is_max` what a resource refills to. Of several, the highest."""

    name: str
    of: Selector
    is_max: bool = False


@dataclass(frozen=True)
class Half:
    of: Amount


@dataclass(frozen=True)
class Minus:
    """Of an amount that is not a plain number."""

    of: Amount


@dataclass(frozen=True)
class Sum:
    """`sign` is "+", "-" or "*"."""

    left: Amount
    sign: str
    right: Amount


Amount = Gauge | int | Count | StatOf | Tally | Half | Minus | Sum | OwnWord

# Selectors


@dataclass(frozen=True)
class StatFilter:
    stat: str
    comparison: str
    bound: Amount


@dataclass(frozen=True)
class LabelFilter:
    """`column` is "tag", "name" or a declared label."""

    column: str
    label: str
    wanted: bool = True


@dataclass(frozen=True)
class KeywordFilter:
    keyword: Keyword
    wanted: bool = True


@dataclass(frozen=True)
class KindFilter:
    kind: Kind | str
    wanted: bool = True


@dataclass(frozen=True)
class StateFilter:
    state: State
    wanted: bool = True


@dataclass(frozen=True)
class RelationFilter:
    relation: Relation
    to: Pick = Pick.SELF


Filter = StatFilter | LabelFilter | KeywordFilter | KindFilter | StateFilter | RelationFilter


@dataclass(frozen=True)
class Selector:
    """Some cards or players. `kind` may be a type, and with no `zone` they are anywhere in play.

    `top` looks only so deep into a pile. `count` is how many are chosen or picked at random.
    With `owners`, a mention stands for the players who have its cards. `by` is the stat or the
    player's number that says which is the strongest or the weakest, if that is not attack.
    """

    pick: Pick
    sides: Sides = Sides.BOTH
    kind: Kind | str = Kind.CREATURE
    zone: str = ""
    top: Amount | None = None
    count: Amount = 1
    up_to: bool = False
    others: bool = False
    owners: bool = False
    filters: tuple[Filter, ...] = ()
    by: str = ""

    @property
    def is_mention(self) -> bool:
        return self.pick in MENTIONS

    @property
    def is_players(self) -> bool:
        return self.kind is Kind.PLAYER or self.owners


SELF, THIS, BEARER, TRIGGER, IT, REST = map(Selector, MENTIONS)
YOU = Selector(Pick.EACH, Sides.OWN, Kind.PLAYER)
OPPONENTS = Selector(Pick.EACH, Sides.ENEMY, Kind.PLAYER)

# Conditions and costs


@dataclass(frozen=True)
class Comparison:
    left: Amount
    comparison: str
    right: Amount


@dataclass(frozen=True)
class Presence:
    """Whether a selector finds anything, or with `wanted` false, nothing."""

    of: Selector
    wanted: bool = True


@dataclass(frozen=True)
class OnTurn:
    """Whether it is your turn, or with `wanted` false, another's."""

    wanted: bool = True


@dataclass(frozen=True)
class During:
    phase: str


Test = Comparison | Presence | OnTurn | During | OwnWord


@dataclass(frozen=True)
class Condition:
    """It holds if every test of some one of its `ways` does."""

    ways: tuple[tuple[Test, ...], ...]


NEVER = Condition(((Comparison(0, "=", 1),),))


class Price(StrEnum):
    """In the order of paying. Cards come last, because discarding can set off abilities."""

    TALLY = "pay"
    COUNTERS = "counters"
    EXHAUST_SELF = "exhaust self"
    TRIBUTE_SELF = "tribute self"
    DISCARD_SELF = "discard self"
    EXILE_SELF = "exile self"
    TRIBUTE = "tribute"
    CARDS = "cards"


@dataclass(frozen=True)
class Cost:
    """`amount` is a plain number, or X. `name` is the player's number that is paid.

    `among` is what may be tributed. `at` is where the cost stands in its text.
    """

    price: Price
    amount: Gauge | int = 1
    name: str = ""
    among: Selector | None = None
    at: int = field(default=0, compare=False)


# Steps


@dataclass(frozen=True)
class Change:
    stat: str
    by: Amount


@dataclass(frozen=True)
class Step:
    """One verb, with those of its parts that were written.

    `name` is a stat or a player's number. `other` is the new bearer of `attach`, or the cards after
    the "by" of "cannot be blocked by". A bare keyword is a GIVE with no `target`.
    With `to_yours`, cards go to your `zone` and not to their owner's.
    """

    verb: Verb
    target: Selector | None = None
    amount: Amount | None = None
    name: str = ""
    changes: tuple[Change, ...] = ()
    keyword: Keyword | None = None
    token: str = ""
    zone: str = ""
    on_bottom: bool = False
    other: Selector | None = None
    at_random: bool = False
    until: Until = Until.FOR_GOOD
    each: Selector | None = None
    to_yours: bool = False
    own: OwnWord | None = None

    @property
    def acts_on(self) -> Selector | None:
        """Its target, or the one that its verb implies."""
        return self.target or _IMPLIED.get(self.verb)


_IMPLIED = {
    Verb.REVIVE: Selector(Pick.CHOSEN, Sides.OWN, Kind.CREATURE, GRAVEYARD),
    Verb.RECOVER: Selector(Pick.CHOSEN, Sides.OWN, Kind.CARD, DISCARD),
}


@dataclass(frozen=True)
class May:
    steps: Steps


@dataclass(frozen=True)
class Branch:
    condition: Condition
    then: Steps
    otherwise: Steps = ()


@dataclass(frozen=True)
class While:
    condition: Condition
    steps: Steps


@dataclass(frozen=True)
class Choose:
    options: tuple[Steps, ...]
    at_random: bool = False


@dataclass(frozen=True)
class Does:
    """Each of some players takes the steps, as "you"."""

    players: Selector
    steps: Steps


@dataclass(frozen=True)
class Later:
    """At the end of this turn, or at the start of your next."""

    next_turn: bool
    steps: Steps


Part = Step | May | Branch | While | Choose | Does | Later
Steps = tuple[Part, ...]

# Whole cells


@dataclass(frozen=True)
class Trigger:
    """`kind` narrows `who`. `name` is the event's zone, number or phase, or the game's own event.

    For `activate` and `answer` it is the zone that they are used from, if that is not play.
    """

    event: Event
    who: Who = Who.SELF
    kind: Kind | str = Kind.CREATURE
    name: str = ""
    cause: Cause | None = None


@dataclass(frozen=True)
class Ability:
    """`filters` are on `trigger`, the event's other card. `once` is for each turn."""

    trigger: Trigger
    filters: tuple[Filter, ...] = ()
    costs: tuple[Cost, ...] = ()
    once: bool = False
    condition: Condition | None = None
    steps: Steps = ()

    @property
    def event(self) -> Event:
        return self.trigger.event


@dataclass(frozen=True)
class Effect:
    abilities: tuple[Ability, ...] = ()

    def under(self, *events: Event) -> tuple[Ability, ...]:
        return tuple(ability for ability in self.abilities if ability.event in events)

    def steps(self, *events: Event) -> list[Step]:
        """The steps under these events, or under any, in the order written."""
        return list(every(Step, self.under(*events) if events else self))


@dataclass(frozen=True)
class Requirement:
    """`bearer` is what the card may be attached to, in place of what its type says."""

    costs: tuple[Cost, ...] = ()
    condition: Condition | None = None
    bearer: Selector | None = None


def every(kind: type[T], part: object) -> Iterator[T]:
    """The parts of some kind within a part, or within a tuple of parts, in the order written."""
    return (inner for inner in _flattened(part) if isinstance(inner, kind))


def _flattened(part: object) -> list[object]:
    """A part and all within it. Each keeps what is within it, since every match asks again."""
    if isinstance(part, tuple):
        return [part, *(inner for item in part for inner in _flattened(item))]
    if not (fields := getattr(part, "__dataclass_fields__", None)):
        return [part]
    kept = vars(part)
    if "_within" not in kept:
        kept["_within"] = [inner for name in fields for inner in _flattened(kept[name])]
    return [part, *kept["_within"]]
