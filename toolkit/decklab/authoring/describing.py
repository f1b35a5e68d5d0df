"""Makes a `Script` of a file's declarations, and says how the engine is to call each function."""

import ast
import inspect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from string import Formatter
from types import FunctionType

from decklab.authoring.declaring import Chosen, Declaration, Lane
from decklab.authoring.loading import blaming, refuse, run_source
from decklab.authoring.views import Player
from decklab.effects.tree import LabelFilter
from decklab.effects.words import OwnSort, OwnWord
from decklab.errors import read_each
from decklab.model.spelling import one_line
from decklab.rulebook.limits import MAX_FUNCTIONS, MAX_MOVE_NUMBERS
from decklab.rulebook.script import Entry, MoveText, Script, attribute_for

PLAYER, FIRST, SECOND, NUMBER = range(4)
"""What the engine hands to a function."""

_SLOTS = {
    "step": {"this": FIRST, "target": SECOND, "amount": NUMBER},
    "on": {"trigger": SECOND, "amount": NUMBER},
    "condition": {"this": FIRST},
    "amount": {"this": FIRST},
}
# By whether a step takes an amount and a target: its sort, and how `on` gives it those.
_STEPS = {
    (False, False): (OwnSort.STEP, ""),
    (True, False): (OwnSort.STEP_OF, "amount"),
    (False, True): (OwnSort.STEP_ON, "trigger"),
    (True, True): (OwnSort.STEP_OF_ON, "amount to trigger"),
}
_WAYS = {True: 1, False: -1}
_SORTS_OF_PARAMETER = 'Mine("hand"), Theirs("field"), Chosen("enemy"), Lane("field") or range(1, 4)'


@dataclass(frozen=True)
class Call:
    """`slots` are by parameter."""

    function: FunctionType
    slots: dict[str, int]
    may_act: bool = False
    is_amount: bool = False


@dataclass(frozen=True)
class LaneTotal:
    """The number that the table shows on each lane of a zone. No rule reads it."""

    name: str
    line: int
    call: Call


class Description:
    """The engine knows each function by its index among the `calls`. `totals` are by zone."""

    def __init__(self, text: str, file: str) -> None:
        self.source = source = run_source(text, file)
        self.calls: list[Call] = []
        self.totals: dict[str, LaneTotal] = {}
        self._lines: list[tuple[OwnWord, int]] = []
        self._moves, self._entries = list[MoveText](), list[Entry]()
        with source.at_line(None):
            count = sum(1 + bool(at.when) for at in source.declarations) + len(source.triggers)
            refuse(count > MAX_FUNCTIONS, f"The file declares over {MAX_FUNCTIONS} things.")
        read_each(self._add, source.declarations)
        nodes = list(ast.walk(source.tree))
        constants = {at.value: at.lineno for at in nodes[::-1] if isinstance(at, ast.Constant)}
        for index, trigger in enumerate(source.triggers):
            word = OwnWord(trigger.name, OwnSort.EVENT, index, trigger.name)
            self._lines.append((word, constants.get(trigger.name, 1)))
        attributes = (at.attr for at in nodes if isinstance(at, ast.Attribute))
        self.script = Script(
            source=text,
            file=file,
            digest=self._digest(nodes),
            words=tuple(word for word, _ in self._lines),
            lines=tuple(line for _, line in self._lines),
            moves=tuple(self._moves),
            entries=tuple(self._entries),
            mentioned=frozenset(attribute_for(str(at)) for at in (*attributes, *constants)),
            labels=tuple(_labels_in(nodes)),
            deck_checks=tuple(at.sentence for at in source.declarations if at.sort == "deck_check"),
        )

    def _digest(self, nodes: Sequence[ast.AST]) -> str:
        """What is only shown is left out, so that the players need not practise for it."""
        used = {at.id for at in nodes if isinstance(at, ast.Name)}
        shown = (at.call.function for at in self.totals.values())
        idle = [self.source.definition_of(at) for at in shown if at.__name__ not in used]
        rules = ast.Module([at for at in self.source.tree.body if at not in idle], [])
        return sha256(ascii(ast.unparse(rules)).encode()).hexdigest()[:16]

    def _add(self, declared: Declaration) -> None:
        code = getattr(declared.function, "__code__", None)
        with self.source.at_line(code and code.co_firstlineno):
            functions = declared.function, declared.when or declared.function
            why = f"@game.{declared.sort} takes only functions that are written in this file."
            refuse(not all(map(self.source.definition_of, functions)), why)
            with blaming(self.source.file):
                hints = inspect.get_annotations(declared.function, eval_str=True)
            player, *others = list(inspect.signature(declared.function).parameters) or [""]
            if declared.sort == "deck_check":
                refuse(others or not player, "Its one parameter must be the deck.")
                return
            refuse(not player, "Its first parameter must be the player, as in (me).")
            if declared.sort == "move":
                self._add_move(declared, player, {name: hints.get(name) for name in others})
            elif declared.sort == "lane_total":
                self._add_total(declared, player, {name: hints.get(name) for name in others})
            else:
                self._add_word(declared, player, others, Player in map(hints.get, others))

    def _add_total(self, declared: Declaration, player: str, hints: dict[str, object]) -> None:
        zones = [at.zone for at in hints.values() if isinstance(at, Lane)]
        why = 'After the player, it must have one parameter, as in lane: Lane("field").'
        refuse(len(hints) != 1 or not zones, why)
        refuse(zones[0] in self.totals, "These lanes have a total already.")
        slots = {player: PLAYER, **dict.fromkeys(hints, NUMBER)}
        call = Call(declared.function, slots, is_amount=True)
        self.totals[zones[0]] = LaneTotal(declared.sentence, declared.line, call)

    def _add_word(
        self, declared: Declaration, player: str, others: list[str], is_for_players: bool
    ) -> None:
        known, name, line = _SLOTS.get(declared.sort, {}), declared.name, declared.line
        why = f"After the player, its parameters may be: {', '.join(known) or 'none'}."
        refuse(set(others) - set(known), why)
        slots = {player: PLAYER, **{at: known[at] for at in others}}
        is_step, is_amount = declared.sort in ("step", "on"), declared.sort == "amount"
        sort, parts = _STEPS[NUMBER in slots.values(), SECOND in slots.values()]
        if is_step:
            _check_sentence(declared, [at for at in others if at != "this"])
        word = OwnWord(
            name=name,
            sort=sort if is_step else OwnSort.AMOUNT if is_amount else OwnSort.CONDITION,
            index=len(self.calls),
            english=declared.sentence.replace("{trigger}", "{target}"),
            reads_this="this" in others,
            is_for_players=is_for_players,
            way=0 if declared.helps is None else _WAYS[bool(declared.helps)],
        )
        self._lines.append((word, line))
        self.calls.append(Call(declared.function, slots, is_step, is_amount))
        if declared.sort == "on":
            self._entries.append(Entry("rules", name, f"{declared.event}: {name} {parts}", line))
        elif declared.sort in ("win", "lose"):
            self._entries.append(Entry(f"end.{declared.sort}", name, name, line))

    def _add_move(self, declared: Declaration, player: str, hints: dict[str, object]) -> None:
        is_taken = declared.name in (move.name for move in self._moves)
        refuse(is_taken, "There is a move of this name already.")
        _check_parameters(hints)
        _check_sentence(declared, [player, *hints])
        choices = {name: at.selector for name, at in hints.items() if isinstance(at, Chosen)}
        move = MoveText(
            name=declared.name,
            line=declared.line,
            sentence=declared.sentence,
            english=one_line(declared.function.__doc__ or ""),
            phase=declared.phase,
            rule=len(self.calls),
            test=len(self.calls) + 1 if declared.when else None,
            player=player,
            choices=tuple(choices.items()),
        )
        for name, hint in hints.items():
            if isinstance(hint, Lane):
                move = replace(move, number=name, lane_of=hint.zone)
            elif isinstance(hint, range):
                move = replace(move, number=name, numbers=hint)
        self._moves.append(move)
        slots = dict(zip(choices, (FIRST, SECOND), strict=False))
        slots = {player: PLAYER, **{name: slots.get(name, NUMBER) for name in hints}}
        self.calls.append(Call(declared.function, slots, may_act=True))
        if declared.when:
            names = inspect.signature(declared.when).parameters
            why = f"The parameters of its when must be among its own: {', '.join(slots)}."
            refuse(set(names) - set(slots), why)
            self.calls.append(Call(declared.when, {name: slots[name] for name in names}))


def _check_parameters(hints: dict[str, object]) -> None:
    for name, hint in hints.items():
        why = f"Say what {name} can be, as in {name}: {_SORTS_OF_PARAMETER}."
        refuse(not isinstance(hint, Chosen | Lane | range), why)
        refuse(name in ("type", "name"), f'A replay keeps "{name}" for itself. Rename it.')
        if isinstance(hint, range):
            is_sound = hint.step == 1 and 0 <= hint.start < hint.stop <= MAX_MOVE_NUMBERS + 1
            refuse(not is_sound, f"{name} must count up by ones, within 0 to {MAX_MOVE_NUMBERS}.")
    chosen = sum(isinstance(hint, Chosen) for hint in hints.values())
    why = "A move is made with at most two cards or players, and one lane or number."
    refuse(chosen > 2 or len(hints) > chosen + 1, f"{why} A trigger of your own can ask for more.")


def _check_sentence(declared: Declaration, names: Sequence[str]) -> None:
    try:
        fields = [field for _, *field in Formatter().parse(declared.sentence)]
    except ValueError:
        fields = [[]]
    plain = [[None, None, None], *([name, "", None] for name in names)]
    allowed = ", ".join(f"{{{name}}}" for name in names) or "none"
    why = f"Its words have braces that cannot be filled in. They may have {allowed}."
    refuse(any(field not in plain for field in fields), why)


def _labels_in(nodes: Sequence[ast.AST]) -> Iterator[LabelFilter]:
    for node in nodes:
        match node:
            case ast.Call(
                ast.Attribute(_, "has_label"), [ast.Constant() as of, ast.Constant(label)]
            ):
                yield LabelFilter(str(of.value), str(label))
