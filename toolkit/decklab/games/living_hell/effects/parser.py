"""Parses the `effect` and `requires` cells. No text is ever evaluated as Python."""

from functools import cache, lru_cache
from typing import Any

from decklab.games.living_hell.effects.tree import Effect, Requirement
from decklab.model.limits import MAX_POOL_CARDS


@lru_cache(MAX_POOL_CARDS)
def parse_effect(text: str) -> Effect:
    return _grammar().parse(text, "effect") if text else Effect()


@lru_cache(MAX_POOL_CARDS)
def parse_requirement(text: str) -> Requirement:
    return _grammar().parse(text, "requirement") if text else Requirement()


@cache
def _grammar() -> Any:
    # Only a pool with some text waits for Lark to be imported.
    from decklab.games.living_hell.effects.grammar import Grammar

    return Grammar()
