"""Runs a `game.py`, which must have been trusted, and puts what goes wrong in it at its line."""

import ast
import traceback
from bdb import BdbQuit
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from threading import Lock
from types import FunctionType

from decklab.authoring.declaring import Declaration, Trigger, game
from decklab.errors import DecklabError, InputError
from decklab.model.escaping import printable
from decklab.rulebook.script import problem_in

Definition = ast.FunctionDef | ast.Lambda

_running = Lock()


class Refusal(AttributeError):
    """Says what to write instead. It is what Python expects of a member that is not there, too."""


def refuse(is_amiss: object, why: str) -> None:
    if is_amiss:
        raise Refusal(why)


@dataclass(frozen=True)
class Source:
    file: str
    tree: ast.Module
    declarations: tuple[Declaration, ...]
    triggers: tuple[Trigger, ...]

    @contextmanager
    def at_line(self, line: int | None) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise InputError(problem_in(self.file, line, str(refusal))) from None

    def definition_of(self, function: object) -> Definition | None:
        """None unless it was written in this file."""
        if not isinstance(function, FunctionType) or function.__code__.co_filename != self.file:
            return None
        wanted = function.__code__.co_firstlineno, function.__code__.co_name
        for node in ast.walk(self.tree):
            if isinstance(node, Definition):
                first = min(at.lineno for at in (node, *getattr(node, "decorator_list", ())))
                if (first, getattr(node, "name", "<lambda>")) == wanted:
                    return node
        return None


@lru_cache(16)
def run_source(text: str, file: str) -> Source:
    with _running, blaming(file):
        tree = ast.parse(text, file)
        game.found, game.triggers = [], []
        exec(compile(tree, file, "exec"), {"__name__": "game", "__file__": file})
        return Source(file, tree, tuple(game.found), tuple(game.triggers))


@contextmanager
def blaming(file: str) -> Iterator[None]:
    """Whatever the author's code raises becomes an error at its line."""
    try:
        yield
    except (DecklabError, BdbQuit):
        raise
    except SyntaxError as error:
        message = f"This is not Python: {error.msg}."
        raise InputError(problem_in(file, error.lineno, message)) from None
    except (Exception, SystemExit) as error:
        frames = reversed(traceback.extract_tb(error.__traceback__))
        line = next((frame.lineno for frame in frames if frame.filename == file), None)
        message = f"{type(error).__name__}: {printable(str(error))}".removesuffix(": ")
        raise InputError(problem_in(file, line, message)) from error
