"""Finds the member that an attribute stands for, and the number for a name, in one rulebook."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any, get_args

from decklab.authoring.loading import Refusal
from decklab.authoring.members import cards, players
from decklab.authoring.members.kinds import CARD, NOTHING, NUMBER, PLAYER
from decklab.effects.words import OwnSort
from decklab.engine.assembly.numbering import Numbering
from decklab.engine.assembly.own_rules import columns_of, hash_of
from decklab.engine.records.position import NOBODY
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean, nearest
from decklab.rulebook.book import Rulebook
from decklab.rulebook.script import attribute_for

_UNCALLED = "game", "found"
# These serve the rulebook's own names.
_UNNAMED = cards.stat, cards.set_stat, cards.set_counters, players.tally, players.set_tally


@dataclass(frozen=True)
class Member:
    """Its kernel takes the game, the card or player, any `given` index, and then its parameters."""

    kernel: Callable[..., Any]
    given: tuple[int, ...] = ()
    setter: Callable[..., None] | None = None

    @cached_property
    def signature(self) -> inspect.Signature:
        parameters = inspect.signature(self.kernel).parameters.values()
        own = [at for at in parameters if at.name not in _UNCALLED][1 + len(self.given) :]
        return inspect.Signature(list(map(_for_the_author, own)))

    @cached_property
    def gives(self) -> str:
        return _kind_of(inspect.get_annotations(self.kernel)["return"])

    @property
    def acts(self) -> bool:
        """Even a roll moves the dice on."""
        return self.gives == NOTHING or self.kernel is players.roll

    @property
    def is_attribute(self) -> bool:
        return not (self.acts or self.signature.parameters)


def _kind_of(hint: object) -> str:
    return NOTHING if hint is None else str((*get_args(hint), NUMBER, NUMBER)[1])


def _for_the_author(parameter: inspect.Parameter) -> inspect.Parameter:
    kind = _kind_of(parameter.annotation)
    is_none = (kind, parameter.default) == (CARD, NOBODY)
    return parameter.replace(annotation=kind, default=None if is_none else parameter.default)


def _members_in(module: ModuleType) -> dict[str, Member]:
    return {
        name: Member(value)
        for name, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__ and not name.startswith("_")
        if value not in _UNNAMED
    }


class Vocabulary:
    """A name of the rulebook's hides a member that is spelled the same."""

    def __init__(self, book: Rulebook) -> None:
        numbering = Numbering(book)
        zones = {name: numbering.zone(name) for name in (*book.names.piles, *book.names.areas)}
        of_card = _members_in(cards) | {"counters": Member(cards.counters, (), cards.set_counters)}
        of_player = _members_in(players)
        of_card |= {
            attribute_for(name): Member(cards.stat, (numbering.stat(name),), cards.set_stat)
            for name in book.names.stats
        }
        of_player |= {
            attribute_for(name): Member(players.cards_in, (at,)) for name, at in zones.items()
        }
        of_player |= {
            attribute_for(name): Member(players.tally, (at,), players.set_tally)
            for at, name in enumerate(book.tallies)
        }
        self.members = {CARD: of_card, PLAYER: of_player}
        self._names: dict[str, Mapping[str, int]] = {
            "zone": zones,
            "pile": {name: zones[name] for name in book.names.piles},
            "type": {name: _bits_of_type(name, book) for name in book.types},
            "keyword": {str(name): at for at, name in enumerate(numbering.keywords) if name},
            "column": {name: at for at, name in enumerate(columns_of(book))},
            "trigger": {at.name: at.index for at in book.names.own if at.sort is OwnSort.EVENT},
        }

    def member(self, kind: str, name: str) -> Member:
        members = self.members[kind]
        if name not in members:
            hint = did_you_mean(nearest(name, members)) or f" It has: {', '.join(sorted(members))}."
            raise Refusal(f"A {kind} has no {quoted(name)}.{hint}")
        return members[name]

    def takes_text(self, kind: str) -> bool:
        return kind == "label" or kind in self._names

    def number_for(self, kind: str, text: str) -> int:
        if kind == "label":
            return hash_of(text)
        names = self._names[kind]
        numbers = {attribute_for(name): number for name, number in names.items()}
        if attribute_for(text) not in numbers:
            hint = did_you_mean(nearest(text, names)) or f" There are: {', '.join(names)}."
            raise Refusal(f"{quoted(text)} is not a {kind} of the rulebook.{hint}")
        return numbers[attribute_for(text)]


def _bits_of_type(wanted: str, book: Rulebook) -> int:
    return sum(book.is_of_type(name, wanted) << bit for bit, name in enumerate(book.types))
