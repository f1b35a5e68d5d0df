"""Puts the studio's table into a page that is one file, so that both draw a game with one code."""

import re
from functools import cache
from pathlib import Path

from markupsafe import Markup

_PACKAGE = Path(__file__).resolve().parents[1]
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:const|function|class) (\w+))", re.MULTILINE)


@cache
def styles(*paths: str) -> Markup:
    """Paths begin at the package."""
    return Markup("".join((_PACKAGE / path).read_text(encoding="utf-8") for path in paths))


@cache
def module(path: str) -> Markup:
    """An expression for what a JavaScript module exports. All that it imports is within it."""
    bodies: dict[Path, str] = {}
    last = _add(_PACKAGE / path, bodies)
    return Markup(
        "\n".join(["(() => {", '"use strict";', *bodies.values(), f"return {last};", "})()"])
    )


def _add(file: Path, bodies: dict[Path, str]) -> str:
    """After those that it imports. Gives the name of the constant that has its exports."""
    if file not in bodies:

        def imported(line: re.Match[str]) -> str:
            return f"const {line[1]} = {_add((file.parent / line[2]).resolve(), bodies)};"

        source = _IMPORT.sub(imported, file.read_text(encoding="utf-8"))
        names = ", ".join(found[2] for found in _EXPORT.finditer(source))
        body = _EXPORT.sub(r"\1", source)
        bodies[file] = f"const module{len(bodies)} = (() => {{\n{body}return {{ {names} }};\n}})();"
    return f"module{list(bodies).index(file)}"
