"""Makes a game of a rulebook, and of any Python beside it once that has been trusted."""

import shlex
from pathlib import Path

from decklab.errors import InputError, Problem
from decklab.formats.folders import python_beside
from decklab.formats.rules_toml import read_settings
from decklab.formats.trust import is_trusted
from decklab.games.bundled import comes_trusted
from decklab.model.pool import Pool
from decklab.rulebook.schema import RulebookSchema, rulebook_schema
from decklab.rulebook.script import Script

_UNTRUSTED = (
    "This is a program, which could do anything that you can, so decklab has not run it. "
    "Read it, and if you trust whoever wrote it, run: decklab trust {folder}"
)


def open_rulebook(text: str, file: str, trust: bool = False) -> RulebookSchema:
    if not (python := python_beside(Path(file))):
        return rulebook_schema(text, file)
    if not (trust or comes_trusted(python.parent) or is_trusted(python.parent)):
        message = _UNTRUSTED.format(folder=shlex.quote(str(python.parent)))
        raise InputError(Problem("untrusted", message, file=str(python)))
    # Only such a game waits for numpy.
    from decklab.authoring.describing import Description
    from decklab.authoring.program import program_of

    schema = rulebook_schema(text, file, Description(read_settings(python), str(python)).script)
    program_of(schema.book)
    return schema


def script_of(pool: Pool) -> Script | None:
    return pool.schema.book.script if isinstance(pool.schema, RulebookSchema) else None
