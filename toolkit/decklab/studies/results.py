"""What the public functions return: one JSON document, whose lists of rows are also frames."""

import copy
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl

Json = dict[str, Any]


class Result:
    def __init__(self, data: Json) -> None:
        self._data = data

    def to_dict(self) -> Json:
        """The JSON that the command prints with `--json`."""
        return copy.deepcopy(self._data)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self._data)}>"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying what had been found by then, marked as partial or unconfirmed."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result


class Rows:
    """Declares that a result's list of this name can be had as a polars frame."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result | None, owner: type) -> "pl.DataFrame":
        return self if result is None else frame_of(result._data[self._name])  # type: ignore[return-value]


def each_matchup_once(rows: list[Json]) -> list[Json]:
    """Matchup rows without those that only turn an earlier one round."""
    once: dict[frozenset[str], Json] = {}
    for row in rows:
        once.setdefault(frozenset((row["deck"], row["opponent"])), row)
    return list(once.values())


def frame_of(rows: list[Json]) -> "pl.DataFrame":
    import polars as pl

    return pl.DataFrame(rows, infer_schema_length=None)
