"""Sets or removes one key of some TOML, and leaves its comments and its layout as they are.

tomlkit is given one statement at a time. In a whole file it takes the comment above a heading for
the end of the table before, and would part it from the heading or remove it with that table.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.items import Table

from decklab.formats.toml_text import statements_of
from decklab.model.rules import option_key

_Keys = tuple[str, ...]


@dataclass(frozen=True)
class _Statement:
    """A heading has no `keys` of its own, and a comment or a blank line has no `table` either."""

    text: str
    table: _Keys | None = None
    keys: _Keys = ()

    @property
    def path(self) -> _Keys:
        return _folded((*(self.table or ()), *self.keys))

    def is_within(self, path: _Keys) -> bool:
        return self.table is not None and self.path[: len(path)] == path

    def holds(self, path: _Keys) -> bool:
        return bool(self.keys) and path[: len(self.path)] == self.path


def with_key(text: str, path: str, value: object) -> str:
    """An empty mapping declares a table."""
    keys, statements = tuple(path.split(".")), list(_statements(text))
    texts = [at.text for at in statements]
    for place, statement in enumerate(statements):
        if statement.holds(_folded(keys)):
            texts[place] = _changed(statement, keys[len(statement.path) :], value)
            return "".join(texts)
    texts.insert(*_new_lines(statements, keys, value))
    return "".join(texts)


def without_key(text: str, path: str) -> str:
    """Or without a table and all its keys."""
    keys = _folded(tuple(path.split(".")))

    def kept(statement: _Statement) -> str:
        if statement.is_within(keys):
            return _comment_on(statement)
        is_inside = statement.holds(keys)
        return (
            _changed(statement, keys[len(statement.path) :], None) if is_inside else statement.text
        )

    return "".join(map(kept, _statements(text)))


def _folded(keys: _Keys) -> _Keys:
    """A whole path may be quoted as one key."""
    return tuple(option_key(part) for key in keys for part in key.split("."))


def _statements(text: str) -> Iterator[_Statement]:
    table: _Keys = ()
    for _, own in statements_of(text.removesuffix("\n")) if text else ():
        keys, _, _ = _leaf(tomlkit.parse(own))
        if own.lstrip().startswith("["):
            yield _Statement(own, table := keys)
        else:
            yield _Statement(own, table if keys else None, keys)


def _leaf(document: tomlkit.TOMLDocument) -> tuple[_Keys, Any, Any]:
    """Of one statement: its keys, the table that holds the last of them, and that one's item."""
    keys: _Keys = ()
    above: Any = None
    item: Any = None
    table: Any = document
    while table:
        keys, above = (*keys, next(iter(table))), table
        item = (table if table is document else table.value).item(keys[-1])
        table = item if isinstance(item, Table) else None
    return keys, above, item


def _comment_on(statement: _Statement) -> str:
    comment = _leaf(tomlkit.parse(statement.text))[2].trivia.comment
    return f"{comment}\n" if comment else ""


def _changed(statement: _Statement, inner: _Keys, value: object) -> str:
    """`inner` are the keys within its inline table. None removes the last of them."""
    keys, table, item = _leaf(document := tomlkit.parse(statement.text))
    if (new := _with_inner(item.unwrap(), inner, value)) != item.unwrap() or not inner:
        table[keys[-1]] = tomlkit.value(_written(new))
    return document.as_string()


def _with_inner(old: object, keys: _Keys, value: object) -> object:
    if not keys:
        return value
    table = dict(old) if isinstance(old, Mapping) else {}
    key = next((at for at in table if _folded(keys)[: len(_folded((at,)))] == _folded((at,))), None)
    if key is None and value is None:
        return old
    key = key or keys[0]
    table[key] = _with_inner(table.get(key), keys[len(_folded((key,))) :], value)
    return {name: at for name, at in table.items() if at is not None}


def _new_lines(statements: list[_Statement], keys: _Keys, value: object) -> tuple[int, str]:
    """Where they go: with the nearest keys, or else under a heading of their own."""

    def shared(statement: _Statement) -> int:
        return max(n for n in range(len(keys) + 1) if statement.is_within(_folded(keys[:n])))

    written = [
        (shared(at), place, at) for place, at in enumerate(statements) if at.table is not None
    ]
    most = max((count for count, _, _ in written), default=0)
    nearest = [(place, at) for count, place, at in written if count == most]
    for place, statement in reversed(nearest):
        depth = len(_folded(statement.table or ()))
        if depth <= most and (most or len(keys) == 1):
            return place + 1, _line(keys[depth:], value)
    if len(keys) == 1:  # It must stand above every heading.
        return (0, _line(keys, value) + "\n") if written else (len(statements), _line(keys, value))
    heading, lines = (keys, "") if value == {} else (keys[:-1], _line(keys[-1:], value))
    place = nearest[-1][0] + 1 if most else len(statements)
    return place, "\n" * bool(statements) + f"[{_dotted(heading)}]\n{lines}"


def _line(keys: _Keys, value: object) -> str:
    return f"{_dotted(keys)} = {_written(value)}\n"


def _dotted(keys: _Keys) -> str:
    return ".".join(tomlkit.key(key).as_string() for key in keys)


def _written(value: Any) -> str:
    """An inline table has a space inside each brace, as in our own files."""
    if not isinstance(value, Mapping):
        is_literal = (
            isinstance(value, str) and '"' in value and "'" not in value and value.isprintable()
        )
        return (
            tomlkit.string(value, literal=True) if is_literal else tomlkit.item(value)
        ).as_string()
    pairs = ", ".join(_line((key,), at).rstrip() for key, at in value.items())
    return f"{{ {pairs} }}" if pairs else "{}"
