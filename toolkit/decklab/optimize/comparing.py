"""The former home of `studies.comparison` and of parts of `api.compare`."""

from typing import Any

from decklab.api.compare import CompareResult, decks_before
from decklab.studies import comparison

__all__ = ["CompareResult", "compare_pools", "decks_before"]


def compare_pools(*arguments: Any) -> "_Pending":
    return _Pending(comparison.compare_pools(*arguments))


class _Pending:
    def __init__(self, figures: comparison.Comparison) -> None:
        self._figures = figures

    def result(self) -> CompareResult:
        return CompareResult(self._figures)
