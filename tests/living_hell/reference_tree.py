"""The forms of text that the reference plays. `str` prints each part as it could be typed."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from tests.living_hell.reference_words import (
    COUNTED,
    LEADS,
    MENTIONS,
    Keyword,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)

# Amounts


class Gauge(StrEnum):
    LIFE = "life"
    ENEMY_LIFE = "enemy life"
    COUNTERS = "counters"
    BURIED = "graveyard creatures"


@dataclass(frozen=True)
class Count:
    of: Selector

    def __str__(self) -> str:
        return f"count {self.of}"


@dataclass(frozen=True)
class StatOf:
    stat: str
    of: Selector

    def __str__(self) -> str:
        return f"{self.stat} of {self.of}"


@dataclass(frozen=True)
class Half:
    of: Amount

    def __str__(self) -> str:
        return f"half {self.of}"


@dataclass(frozen=True)
class Minus:
    """Of an amount that is not a plain number."""

    of: Amount

    def __str__(self) -> str:
        return f"-{self.of}"


Amount = int | Gauge | Count | StatOf | Half | Minus


def signed(amount: Amount) -> str:
    return str(amount) if str(amount).startswith("-") else f"+{amount}"


# Selectors


@dataclass(frozen=True)
class StatFilter:
    stat: str
    comparison: str
    bound: Amount

    def __str__(self) -> str:
        return f"with {self.stat} {self.comparison} {self.bound}"


@dataclass(frozen=True)
class LabelFilter:
    """`column` is "tag" or "name"."""

    column: str
    label: str
    wanted: bool = True

    def __str__(self) -> str:
        label = self.label if self.column == "tag" and self.label.isalpha() else f'"{self.label}"'
        return f"{'with' if self.wanted else 'without'} {self.column} {label}"


@dataclass(frozen=True)
class PositionFilter:
    position: str

    def __str__(self) -> str:
        return f"in {self.position} position"


Filter = StatFilter | LabelFilter | PositionFilter


def _narrowed(words: str, filters: tuple[Filter, ...]) -> str:
    return f"{words} {' and '.join(map(str, filters))}".rstrip()


@dataclass(frozen=True)
class Selector:
    """Some cards. Off the table they are of a `kind`: "card", "creature", "spell" and so on."""

    pick: Pick
    sides: Sides = Sides.BOTH
    zone: Zone = Zone.CREATURES
    kind: str = ""
    others: bool = False
    filters: tuple[Filter, ...] = ()

    @property
    def is_mention(self) -> bool:
        return self.pick in MENTIONS

    def __str__(self) -> str:
        lead = f"{self.pick} " * (self.pick in LEADS)
        if self.kind:
            owner, plural = "enemy " * (self.sides == Sides.ENEMY), "s" * (self.pick == Pick.EACH)
            return _narrowed(f"{lead}{self.kind}{plural} from {owner}{self.zone}", self.filters)
        plain = Selector(
            Pick.CHOSEN if lead else self.pick, self.sides, self.zone, others=self.others
        )
        words = next(words for words, selector in ON_THE_TABLE.items() if selector == plain)
        return _narrowed(lead + words, self.filters)


ON_THE_TABLE = {
    "self": Selector(Pick.SELF),
    "trigger": Selector(Pick.TRIGGER),
    "it": Selector(Pick.IT),
    "ally": Selector(Pick.CHOSEN, Sides.OWN),
    "enemy": Selector(Pick.CHOSEN, Sides.ENEMY),
    "any": Selector(Pick.CHOSEN),
    "other ally": Selector(Pick.CHOSEN, Sides.OWN, others=True),
    "allies": Selector(Pick.EACH, Sides.OWN),
    "enemies": Selector(Pick.EACH, Sides.ENEMY),
    "all": Selector(Pick.EACH),
    "other allies": Selector(Pick.EACH, Sides.OWN, others=True),
    "ally support": Selector(Pick.CHOSEN, Sides.OWN, Zone.SUPPORTS),
    "enemy support": Selector(Pick.CHOSEN, Sides.ENEMY, Zone.SUPPORTS),
    "ally supports": Selector(Pick.EACH, Sides.OWN, Zone.SUPPORTS),
    "enemy supports": Selector(Pick.EACH, Sides.ENEMY, Zone.SUPPORTS),
    "all supports": Selector(Pick.EACH, zone=Zone.SUPPORTS),
    "ally boost": Selector(Pick.CHOSEN, Sides.OWN, Zone.BOOST),
    "enemy boost": Selector(Pick.CHOSEN, Sides.ENEMY, Zone.BOOST),
}
_RETURNED = {
    Verb.REVIVE: Selector(Pick.CHOSEN, Sides.OWN, Zone.GRAVEYARD, "creature"),
    Verb.RECOVER: Selector(Pick.CHOSEN, Sides.OWN, Zone.DISCARD, "card"),
}

# Conditions and costs


@dataclass(frozen=True)
class Comparison:
    left: Amount
    comparison: str
    right: Amount

    def __str__(self) -> str:
        return f"{self.left} {self.comparison} {self.right}"


@dataclass(frozen=True)
class Absence:
    of: Selector

    def __str__(self) -> str:
        return f"no {self.of}"


Test = Comparison | Absence


@dataclass(frozen=True)
class Condition:
    """It holds if every test of some one of its `ways` does."""

    ways: tuple[tuple[Test, ...], ...]

    def __str__(self) -> str:
        return " or ".join(" and ".join(map(str, way)) for way in self.ways)


class Price(StrEnum):
    LIFE = "life"
    COUNTERS = "counters"
    SELF = "self"
    TRIBUTE = "tribute"
    CARDS = "cards"


@dataclass(frozen=True)
class Cost:
    price: Price
    amount: int = 1
    filters: tuple[Filter, ...] = ()

    def __str__(self) -> str:
        if self.price == Price.TRIBUTE:
            return _narrowed(f"tribute {self.amount}", self.filters)
        return "tribute self" if self.price == Price.SELF else f"pay {self.amount} {self.price}"


# Steps


@dataclass(frozen=True)
class Step:
    """`amount` is the step's N, or a buff's change to Attack. A bare keyword has no `target`."""

    verb: Verb
    target: Selector | None = None
    amount: Amount = 0
    defense: Amount = 0
    keyword: Keyword | None = None
    token: str = ""
    at_random: bool = False
    this_turn: bool = False
    each: Selector | None = None

    @property
    def acts_on(self) -> Selector | None:
        """Its target, written or not."""
        implied = ON_THE_TABLE["self"] if self.verb == Verb.GIVE else _RETURNED.get(self.verb)
        return self.target or implied

    @property
    def has_numbers(self) -> bool:
        return self.verb in (*COUNTED, Verb.BUFF, Verb.CREATE)

    def __str__(self) -> str:
        if self.verb == Verb.GIVE and not self.target:
            return str(self.keyword)
        words = [str(self.verb), str(self.target or ""), self._numbers()]
        words += [f'"{self.token}"' * bool(self.token), "at random" * self.at_random]
        words += [str(self.keyword) * (self.verb == Verb.GIVE), "this turn" * self.this_turn]
        return " ".join(filter(None, [*words, f"for each {self.each}" * bool(self.each)]))

    def _numbers(self) -> str:
        if self.verb == Verb.BUFF:
            return f"{signed(self.amount)}/{signed(self.defense)}"
        if self.verb in (Verb.SUMMONS, Verb.COUNTERS):
            return signed(self.amount)
        return str(self.amount) * self.has_numbers


@dataclass(frozen=True)
class May:
    steps: Steps

    def __str__(self) -> str:
        return f"may {_block(self.steps)}"


@dataclass(frozen=True)
class Branch:
    condition: Condition
    then: Steps
    otherwise: Steps = ()

    def __str__(self) -> str:
        otherwise = f" else {_block(self.otherwise)}" if self.otherwise else ""
        return f"if {self.condition} then {_block(self.then)}{otherwise}"


@dataclass(frozen=True)
class Choose:
    options: tuple[Steps, ...]

    def __str__(self) -> str:
        return f"choose {' or '.join(map(_block, self.options))}"


Part = Step | May | Branch | Choose
Steps = tuple[Part, ...]


def _block(steps: Steps) -> str:
    text = ", ".join(map(str, steps))
    return text if len(steps) == 1 and isinstance(steps[0], Step) else f"({text})"


# Whole cells


@dataclass(frozen=True)
class Ability:
    """`filters` are on the other card that its trigger involves."""

    trigger: Trigger
    filters: tuple[Filter, ...] = ()
    costs: tuple[Cost, ...] = ()
    once: bool = False
    condition: Condition | None = None
    steps: Steps = ()

    @property
    def is_sure(self) -> bool:
        """Whether its steps are taken whenever its trigger fires."""
        return not (self.filters or self.costs or self.once or self.condition)

    def __str__(self) -> str:
        costs = f" ({' and '.join(map(str, self.costs))})" * bool(self.costs)
        limits = " once per turn" * self.once + f" if {self.condition}" * bool(self.condition)
        heading = _narrowed(self.trigger, self.filters) + costs + limits
        return f"{heading}: {', '.join(map(str, self.steps))}"


@dataclass(frozen=True)
class Effect:
    abilities: tuple[Ability, ...] = ()

    def under(self, trigger: Trigger) -> tuple[Ability, ...]:
        return tuple(ability for ability in self.abilities if ability.trigger == trigger)


@dataclass(frozen=True)
class Requirement:
    costs: tuple[Cost, ...] = ()
    condition: Condition | None = None

    def cost(self, price: Price) -> Cost:
        """A cost that is not written has the amount 0."""
        return next((cost for cost in self.costs if cost.price == price), Cost(price, 0))

    @property
    def tribute(self) -> int:
        return self.cost(Price.TRIBUTE).amount

    def __str__(self) -> str:
        return " and ".join(map(str, filter(None, (*self.costs, self.condition))))
