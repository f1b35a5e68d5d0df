"""Cards and players as a `game.py` sees them when it runs as plain Python."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from decklab.authoring.members.kinds import CARD, LIST, PLAYER, TRUTH, Found
from decklab.authoring.vocabulary import Member, Vocabulary
from decklab.engine.records.position import Game


@dataclass(frozen=True)
class Table:
    game: Game
    vocabulary: Vocabulary

    def shown(self, value: Any, kind: str) -> object:
        """A kernel's value, as the author's code is to have it."""
        if kind.startswith(LIST):
            return [self.shown(item, kind.removeprefix(LIST)) for item in value.items]
        if kind in (CARD, PLAYER):
            return (Card if kind == CARD else Player)(self, value) if value else None
        return value

    def call(self, member: Member, piece: int, *arguments: object, **keywords: object) -> object:
        bound = member.signature.bind(*arguments, **keywords)
        bound.apply_defaults()
        parameters = member.signature.parameters
        numbers = [
            self._number(at, parameters[name].annotation) for name, at in bound.arguments.items()
        ]
        room = [Found()] * member.gives.startswith(LIST)
        return self.shown(
            member.kernel(self.game, piece, *member.given, *numbers, *room), member.gives
        )

    def _number(self, value: Any, kind: str) -> int:
        if isinstance(value, str):
            return self.vocabulary.number_for(kind, value)
        if kind == TRUTH:
            return bool(value)
        return int(value._piece if isinstance(value, _View) else value or 0)


class _View:
    _kind: str
    _table: Table
    _piece: int

    def __init__(self, table: Table, piece: int) -> None:
        vars(self).update(_table=table, _piece=piece)

    def __getattr__(self, name: str) -> Any:
        member = self._table.vocabulary.member(self._kind, name)
        call = partial(self._table.call, member, self._piece)
        return call() if member.is_attribute else call

    def __setattr__(self, name: str, value: int) -> None:
        member = self._table.vocabulary.member(self._kind, name)
        if not member.setter:
            raise AttributeError(f"{name} cannot be assigned to.")
        member.setter(self._table.game, self._piece, *member.given, value)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _View) and other._piece == self._piece

    def __hash__(self) -> int:
        return self._piece

    def __dir__(self) -> list[str]:
        return list(self._table.vocabulary.members[self._kind])

    def __repr__(self) -> str:
        """For a debugger: its numbers."""
        members = self._table.vocabulary.members[self._kind].items()
        numbers = (f"{name}={getattr(self, name)}" for name, at in members if at.setter)
        return f"<{self._kind} {self._piece}: {', '.join(numbers)}>"


class Card(_View):
    _kind = CARD


class Player(_View):
    _kind = PLAYER
