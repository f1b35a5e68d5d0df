"""The words of the effect language, and what a parsed text is made of. `str` prints each part."""

from dataclasses import dataclass
from enum import IntEnum, auto

MAX_STEPS = 16


class Word(IntEnum):
    """An enum that is typed as its name and compiled as its number."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    def __str__(self) -> str:
        return self.name.lower().replace("_", " ")


class Trigger(Word):
    PLAY = auto()
    ALWAYS = auto()
    TURN = auto()
    DESTROYED = auto()
    ENEMY_ATTACK = auto()
    ENEMY_SUMMON = auto()
    ENEMY_SPELL = auto()


class Verb(Word):
    DAMAGE = auto()
    HEAL = auto()
    LOSE = auto()
    DRAW = auto()
    DISCARD = auto()
    MILL = auto()
    SUMMONS = auto()
    DESTROY = auto()
    BOUNCE = auto()
    SWITCH = auto()
    BUFF = auto()
    RECOVER = auto()
    REVIVE = auto()
    CANCEL = auto()
    GUARD = auto()
    PIERCE = auto()
    DIRECT = auto()


class Target(Word):
    NONE = auto()
    SELF = auto()
    TRIGGER = auto()
    ALLIES = auto()
    ENEMIES = auto()
    ALL = auto()
    # The owner chooses each target from here on.
    ALLY = auto()
    ENEMY = auto()
    ENEMY_SUPPORT = auto()
    ENEMY_BOOST = auto()


EVENTS = (Trigger.ENEMY_ATTACK, Trigger.ENEMY_SUMMON, Trigger.ENEMY_SPELL)
COUNTED = (Verb.DAMAGE, Verb.HEAL, Verb.LOSE, Verb.DRAW, Verb.DISCARD, Verb.MILL, Verb.SUMMONS)
TARGETED = (Verb.DESTROY, Verb.BOUNCE, Verb.SWITCH, Verb.BUFF)
KEYWORDS = (Verb.GUARD, Verb.PIERCE, Verb.DIRECT)
GROUPS = (Target.ALLIES, Target.ENEMIES, Target.ALL)
NOT_CREATURES = (Target.ENEMY_SUPPORT, Target.ENEMY_BOOST)


@dataclass(frozen=True)
class Filter:
    stat: str
    comparison: str
    bound: int

    def __str__(self) -> str:
        return f"with {self.stat} {self.comparison} {self.bound}"


@dataclass(frozen=True)
class Step:
    """`amount` is the step's N, or a buff's change to Attack."""

    verb: Verb
    amount: int = 0
    target: Target = Target.NONE
    filter: Filter | None = None
    defense: int = 0
    this_turn: bool = False

    @property
    def is_choice(self) -> bool:
        return self.target >= Target.ALLY or self.verb in (Verb.RECOVER, Verb.REVIVE)

    def __str__(self) -> str:
        words = [str(self.verb)]
        if self.verb in COUNTED:
            words.append(f"{self.amount:+}" if self.verb == Verb.SUMMONS else str(self.amount))
        words += [str(part) for part in (self.target, self.filter) if part]
        if self.verb == Verb.BUFF:
            words.append(f"{self.amount:+}/{self.defense:+}" + " this turn" * self.this_turn)
        return " ".join(words)


@dataclass(frozen=True)
class Ability:
    trigger: Trigger
    steps: tuple[Step, ...]

    def __str__(self) -> str:
        return f"{self.trigger!s}: {', '.join(map(str, self.steps))}"


@dataclass(frozen=True)
class Effect:
    abilities: tuple[Ability, ...] = ()

    def steps(self, *triggers: Trigger) -> list[Step]:
        """The steps under these triggers, or under any, in the order written."""
        chosen = (a for a in self.abilities if a.trigger in triggers or not triggers)
        return [step for ability in chosen for step in ability.steps]

    @property
    def lasts(self) -> bool:
        """Whether a Spell with this text stays in the support area."""
        return bool(self.steps(Trigger.ALWAYS, Trigger.TURN))

    def __str__(self) -> str:
        return "; ".join(map(str, self.abilities))


@dataclass(frozen=True)
class Requirement:
    graveyard: int = 0
    tribute: int = 0
    life: int | None = None

    def __str__(self) -> str:
        parts = [
            f"graveyard creatures >= {self.graveyard}" * (self.graveyard > 0),
            f"tribute {self.tribute}" * (self.tribute > 0),
            f"life <= {self.life}" * (self.life is not None),
        ]
        return " and ".join(part for part in parts if part)
