"""What the public functions return, and how a study's typed figures become its JSON.

Figures are frozen dataclasses, whose fields are the JSON's keys, in order. A field that is an
`Estimate` gives its value under its own name, followed by `low` and `high`. `Internal`, `Inline`
and `OmittedIfNone` mark the exceptions. Annotations are read, so they must not be quoted.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

from decklab.formats import Json
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band

if TYPE_CHECKING:
    import polars as pl

T = TypeVar("T")

Internal = Annotated[T, "internal"]
"""A field that is left out of the JSON."""
Inline = Annotated[T, "inline"]
"""A field whose own keys stand in its place. None gives no keys."""
OmittedIfNone = Annotated[T, "omitted if none"]
"""A field that has no key while it is None."""


@dataclass(frozen=True)
class Score:
    score: Estimate


@dataclass(frozen=True)
class DeckScore:
    name: str
    score: Estimate


@dataclass(frozen=True)
class Change:
    change: Estimate


def to_json(value: Any) -> Any:
    """A copy of some figures that is made of plain lists and dicts."""
    if isinstance(value, Band):
        return [value.low, value.high]
    if is_dataclass(value):
        return dict(_items(value))
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    return list(map(to_json, value)) if isinstance(value, list | tuple) else value


def _items(figures: Any) -> Iterator[tuple[str, Any]]:
    for field in fields(figures):
        value, marks = getattr(figures, field.name), getattr(field.type, "__metadata__", ())
        if "internal" in marks or (marks and value is None):
            continue
        if "inline" in marks:
            yield from to_json(value).items()
        elif isinstance(value, Estimate):
            yield from {field.name: value.value, "low": value.low, "high": value.high}.items()
        elif field.type == Estimate | None:
            yield from dict.fromkeys([field.name, "low", "high"]).items()
        else:
            yield field.name, to_json(value)


class Result:
    """A study's figures as users get them: as JSON, and with lists of rows as frames.

    A subclass declares the type of its `figures`, and its tables as `Rows()`.
    """

    def __init__(self, figures: Any) -> None:
        self.figures = figures

    def to_dict(self) -> Json:
        """The JSON that the command prints with `--json`."""
        return dict(to_json(self.figures))

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {', '.join(self.to_dict())}>"


class Rows:
    """Declares that a result's list of this name can be had as a polars frame."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, result: Result | None, owner: type) -> "pl.DataFrame":
        if result is None:
            return self  # type: ignore[return-value]
        import polars as pl

        return pl.DataFrame(result.to_dict()[self._name], infer_schema_length=None)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, carrying what had been found by then, marked as partial or unconfirmed."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result
