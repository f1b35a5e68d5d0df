"""What a game's `game.py` adds to its rulebook. This is only data: `authoring` runs the code."""

from dataclasses import dataclass, field

from decklab.effects.tree import LabelFilter
from decklab.effects.words import OwnWord
from decklab.errors import Problem


@dataclass(frozen=True)
class MoveText:
    """`rule` and `test` are the indexes of its function and of its `when`.

    `player`, each of the `choices` and `number` name its parameters. The number is a lane of the
    zone `lane_of`, or else one of `numbers`.
    """

    name: str
    line: int
    sentence: str
    english: str
    phase: str
    rule: int
    test: int | None
    player: str
    choices: tuple[tuple[str, str], ...]
    number: str = ""
    lane_of: str = ""
    numbers: range = range(1)


@dataclass(frozen=True)
class Entry:
    """A text that counts as written under some name in a table of the rulebook."""

    table: str
    name: str
    text: str
    line: int


@dataclass(frozen=True)
class Script:
    """`digest` stands for all of the `source` but its comments, its layout and what it only shows.

    `lines` are those of the `words`. `mentioned` are all its attributes and strings, folded, and
    `labels` those that it asks cards for. `deck_checks` are in English.
    """

    source: str
    file: str = field(compare=False)
    digest: str
    words: tuple[OwnWord, ...]
    lines: tuple[int, ...]
    moves: tuple[MoveText, ...]
    entries: tuple[Entry, ...]
    mentioned: frozenset[str]
    labels: tuple[LabelFilter, ...]
    deck_checks: tuple[str, ...]

    def line_of(self, path: str) -> int | None:
        """Of what it declares, by the dotted path that a fault is told under."""
        lines = {f"words.{at.name}": line for at, line in zip(self.words, self.lines, strict=True)}
        lines |= {f"moves.{move.name}": move.line for move in self.moves}
        lines |= {f"{entry.table}.{entry.name}": entry.line for entry in self.entries}
        return lines.get(path)

    def mentions(self, name: str) -> bool:
        return attribute_for(name) in self.mentioned


def attribute_for(name: str) -> str:
    """A rulebook's name as Python spells it: "first_strike" for "First strike"."""
    return "_".join("".join(at if at.isalnum() else " " for at in name.lower()).split())


def problem_in(file: str, line: int | None, message: str) -> Problem:
    return Problem("bad-python", message, file=file, line=line)
