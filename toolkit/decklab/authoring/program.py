"""A game's Python as the engine calls it: as machine code, and as the author wrote it."""

import linecache
from functools import lru_cache, partial
from hashlib import sha256
from typing import Any

from decklab.authoring.describing import Description
from decklab.authoring.loading import blaming, refuse
from decklab.authoring.members.kinds import CARD, MOST_ITEMS, NUMBER, PLAYER
from decklab.authoring.translating.support import LARGEST, MOST_ROUNDS
from decklab.authoring.translating.unit import Translation
from decklab.authoring.views import Player, Table
from decklab.authoring.vocabulary import Vocabulary
from decklab.engine.machine.own_rules import Fault
from decklab.engine.records.position import FIRST_PLAYER, MAX_ACTIONS, Game, Position, Scratch
from decklab.engine.records.setup import Setup
from decklab.errors import InputError, read_each
from decklab.jit.program import Entries
from decklab.model.escaping import quoted
from decklab.rulebook.book import Rulebook
from decklab.rulebook.script import problem_in

_FAULTS = {
    Fault.NO_CARD: "This is None, where a card or a player is needed. Test for that first.",
    Fault.NO_ITEM: "The list has no such item. Test its length, or give min or max a default.",
    Fault.BY_ZERO: "This divides by 0, or counts in steps of 0.",
    Fault.ASSERTION: "This assertion failed.",
    Fault.ENDLESS: f"The rule's loops went round {MOST_ROUNDS:,} times without an end.",
    Fault.TOO_LARGE: f"A list has over {MOST_ITEMS:,} items, or a number is over {LARGEST:,}.",
    Fault.HIDDEN: "The stat of a hidden card can only be changed by += or -=. Reveal it first.",
    Fault.TOO_MANY_MOVES: f"A player had over {MAX_ACTIONS:,} moves to choose from.",
}


class OwnProgram:
    """Raises InputError for what cannot be compiled. `kernels` is the source of what can."""

    def __init__(self, book: Rulebook) -> None:
        assert book.script
        description = Description(book.script.source, book.script.file)
        self._file, self._calls = book.script.file, description.calls
        self._kinds = [_kinds_of_slots(book, index) for index in range(len(self._calls))]
        self._vocabulary = Vocabulary(book)
        translation = Translation(description.source, self._vocabulary)
        try:
            read_each(partial(self._translate, translation), range(len(self._calls)))
        except InputError as error:  # A helper's fault comes up for each of its callers.
            raise InputError(*dict.fromkeys(error.problems)) from None
        self.kernels, self._totals = translation.text, description.totals
        for zone, total in self._totals.items():
            with description.source.at_line(total.line):
                has_lanes = zone in book.zones and book.zones[zone].lanes > 1
                refuse(not has_lanes, f"The rulebook has no zone {quoted(zone)} with lanes.")
            # It is never compiled, but this refuses one that would change the game.
            translation.add_rule(len(self._calls), total.call, [PLAYER, CARD, CARD, NUMBER])

    def _translate(self, translation: Translation, index: int) -> None:
        translation.add_rule(index, self._calls[index], self._kinds[index])

    def run(self, setup: Setup, board: Position, scratch: Scratch, rule: int, *values: int) -> int:
        call, table = self._calls[rule], Table(Game(setup, board, scratch), self._vocabulary)
        shown = list(
            map(table.shown, (FIRST_PLAYER + scratch.own.side, *values), self._kinds[rule])
        )
        with blaming(self._file):
            result = call.function(*(shown[slot] for slot in call.slots.values()))
        return int(result if call.is_amount else bool(result))

    def lane_total(self, game: Game, viewer: int, zone: str, side: int, lane: int) -> str | None:
        """In words, if the file declares one. Cards that the viewer cannot see are hidden."""
        if not (total := self._totals.get(zone)):
            return None
        own, player = game.scratch.own, Player(Table(game, self._vocabulary), FIRST_PLAYER + side)
        outer, own.side = own.side, viewer
        try:
            with blaming(self._file):
                return f"{total.name} {int(total.call.function(player, lane))}"
        finally:
            own.side = outer

    def error(self, fault: int, line: int, which_game: str) -> InputError:
        return InputError(problem_in(self._file, line, f"{_FAULTS[Fault(fault)]} {which_game}"))


program_of = lru_cache(16)(OwnProgram)


def _kinds_of_slots(book: Rulebook, index: int) -> list[str]:
    moves = (at for at in book.moves.values() if index in (at.text.rule, at.text.test))
    if move := next(moves, None):
        are_players = [*(chosen.is_players for _, chosen in move.choices), False, False][:2]
    else:
        are_players = [False, next(at for at in book.names.own if at.index == index).is_for_players]
    return [PLAYER, *(PLAYER if is_player else CARD for is_player in are_players), NUMBER]


def entries_in(kernels: str) -> Entries:
    """The compiler reads a kernel's source, so that is left where `inspect` looks."""
    file = f"<kernels {sha256(kernels.encode()).hexdigest()}>"
    linecache.cache[file] = len(kernels), None, kernels.splitlines(keepends=True), file
    names: dict[str, Any] = {"__name__": "own_rules"}
    exec(compile(kernels, file, "exec"), names)
    return {"run": names["run"]}
