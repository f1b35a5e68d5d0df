"""Reading a pool's `rules.toml`."""

import re
import tomllib
from dataclasses import replace
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.encodings import decode
from decklab.formats.files import read_bytes, refusal
from decklab.model.escaping import quoted, shortened
from decklab.model.limits import MAX_RULE_LENGTH, MAX_RULES_BYTES
from decklab.model.rules import default_rules, read_options
from decklab.model.schema import Rules, Schema

_TOML_KEY = re.compile(r"""[\s\["']*([\w-]+)""")
_TOML_LINE = re.compile(r"at line (\d+)")


def read_rules(path: Path, schema: Schema) -> Rules:
    """The game's default rules with those of a `rules.toml` applied."""
    file = str(path)
    lines = _rule_lines(path)
    try:
        overrides = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        found = _TOML_LINE.search(str(error))
        number = int(found[1]) if found else len(lines)
        message = (
            f"{quoted(lines[number - 1])} is not valid TOML: {shortened(str(error))}. Write each "
            'option once, as name = 7, name = true or name = "word".'
        )
        raise refusal("bad-toml", message, file, number) from None
    values, problems = read_options(schema, overrides)
    if problems:
        keys = {found[1]: n for n, line in enumerate(lines, 1) if (found := _TOML_KEY.match(line))}
        raise InputError(*(replace(p, file=file, line=keys.get(k)) for k, p in problems.items()))
    return default_rules(schema) | values


def _rule_lines(path: Path) -> list[str]:
    # tomllib's time and memory grow with the square of a dotted key's length.
    data, file = read_bytes(path), str(path)
    if len(data) > MAX_RULES_BYTES:
        raise refusal("limit", f"The file is over the limit of {MAX_RULES_BYTES // 1024} KB.", file)
    lines = decode(data, file).rstrip().split("\n")
    for number, line in enumerate(lines, 1):
        if len(line) > MAX_RULE_LENGTH and not line.lstrip().startswith("#"):
            message = f"The line is over the limit of {MAX_RULE_LENGTH:,} characters."
            raise refusal("limit", message, file, number)
    return lines
