"""How a `game.py` says what each of its functions is for."""

from collections.abc import Callable
from dataclasses import dataclass
from types import FunctionType
from typing import Any, Literal, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])
Sort = Literal[
    "move", "step", "on", "condition", "amount", "win", "lose", "deck_check", "lane_total"
]


@dataclass(frozen=True)
class Chosen:
    """A move's parameter: one card or player that fits a selector of the effect language."""

    selector: str


@dataclass(frozen=True)
class Lane:
    """A move's parameter: a lane of some zone, from 0."""

    zone: str


def Mine(
    zone: str, type: str = "card", *, ready: bool | None = None, face_down: bool | None = None
) -> Chosen:
    return _in_zone(f"{type} in your {zone}", ready, face_down)


def Theirs(
    zone: str, type: str = "card", *, ready: bool | None = None, face_down: bool | None = None
) -> Chosen:
    return _in_zone(f"{type} in enemy {zone}", ready, face_down)


def _in_zone(cards: str, ready: bool | None, face_down: bool | None) -> Chosen:
    states = {"ready": ready, "face down": face_down}.items()
    filters = (f"that is {'not ' * (not so)}{state}" for state, so in states if so is not None)
    return Chosen(f"{cards} {' and '.join(filters)}".strip())


@dataclass(frozen=True)
class Declaration:
    sort: Sort
    function: FunctionType
    sentence: str = ""
    event: str = ""
    phase: str = ""
    when: Any = None
    helps: bool | None = None

    @property
    def name(self) -> str:
        return self.function.__name__.replace("_", " ").strip()

    @property
    def line(self) -> int:
        return self.function.__code__.co_firstlineno


@dataclass(frozen=True)
class Trigger:
    name: str

    def __call__(self, subject: Any, other: Any = None, amount: int = 0) -> None:
        subject.announce(self.name, other, amount)


class Declarations:
    """Each method gives a decorator, which leaves its function as it is."""

    def __init__(self) -> None:
        self.found: list[Declaration] = []
        self.triggers: list[Trigger] = []

    def move(
        self, sentence: str, *, phase: str = "", when: Callable[..., object] | None = None
    ) -> Callable[[F], F]:
        return self._decorator("move", sentence, phase=phase, when=when)

    def step(self, sentence: str, *, helps: bool | None = None) -> Callable[[F], F]:
        return self._decorator("step", sentence, helps=helps)

    def on(self, event: str, sentence: str) -> Callable[[F], F]:
        return self._decorator("on", sentence, event=event)

    def condition(self, clause: str) -> Callable[[F], F]:
        return self._decorator("condition", clause)

    def amount(self, phrase: str) -> Callable[[F], F]:
        return self._decorator("amount", phrase)

    def win(self, clause: str) -> Callable[[F], F]:
        return self._decorator("win", clause)

    def lose(self, clause: str) -> Callable[[F], F]:
        return self._decorator("lose", clause)

    def deck_check(self, sentence: str) -> Callable[[F], F]:
        return self._decorator("deck_check", sentence)

    def lane_total(self, name: str) -> Callable[[F], F]:
        return self._decorator("lane_total", name)

    def trigger(self, name: str) -> Trigger:
        self.triggers.append(Trigger(str(name)))
        return self.triggers[-1]

    def _decorator(self, sort: Sort, sentence: object, **details: Any) -> Callable[[F], F]:
        if not isinstance(sentence, str) or not sentence.strip():
            raise TypeError(f'@game.{sort} needs its words, as in @game.{sort}("...")')

        def declare(function: F) -> F:
            words = sentence.strip().removesuffix(".")
            self.found.append(Declaration(sort, cast(FunctionType, function), words, **details))
            return function

        return declare


game = Declarations()
"""`loading` empties it before it runs a file."""
