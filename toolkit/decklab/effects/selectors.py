"""Builds a selector from its words. Each word settles one thing, so any can join any other."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from lark import Token

from decklab.effects.tree import RelationFilter, Selector
from decklab.effects.words import Kind, Pick, Relation, Sides

_EACH: dict[str, Any] = {"pick": Pick.EACH}
_OWN: dict[str, Any] = {"sides": Sides.OWN}
_ENEMY: dict[str, Any] = {"sides": Sides.ENEMY}
_PLAYERS = {"kind": Kind.PLAYER, **_EACH}

_SETTLES: dict[str, dict[str, Any]] = {
    "ally": _OWN,
    "enemy": _ENEMY,
    "any": {"sides": Sides.BOTH},
    "allies": _OWN | _EACH,
    "enemies": _ENEMY | _EACH,
    "your": _OWN,
    "all": _EACH,
    "each": _EACH,
    "other": {"others": True},
    "up to": {"up_to": True},
    "from": _OWN,
    "in": _OWN,
    "card": {"kind": Kind.CARD},
    "cards": {"kind": Kind.CARD, **_EACH},
    "creatures": _EACH,
    "target": {"kind": Kind.TARGET},
    "targets": {"kind": Kind.TARGET, **_EACH},
    "anything": {"kind": Kind.TARGET},
    "you": _PLAYERS | _OWN,
    "player": {"kind": Kind.PLAYER},
    "players": _PLAYERS,
    "each player": _PLAYERS,
    "opponent": {"kind": Kind.PLAYER, **_ENEMY},
    "opponents": _PLAYERS | _ENEMY,
    "each opponent": _PLAYERS | _ENEMY,
    "neighbours": {"filters": (RelationFilter(Relation.BESIDE),), **_OWN, **_EACH},
}
_LEADS = {str(pick): pick for pick in (Pick.RANDOM, Pick.STRONGEST, Pick.WEAKEST)}
_ONE_CREATURE = Selector(Pick.CHOSEN)


def selector_from(words: Iterable[Any], selector: Selector = _ONE_CREATURE) -> Selector:
    """Among the words may be a count, and a selector for the top of a pile."""
    lead = None
    for word in words:
        if isinstance(word, Selector):
            selector = replace(selector, sides=word.sides, zone=word.zone, top=word.top)
        elif not isinstance(word, Token):
            selector, lead = replace(selector, count=word), Pick.CHOSEN
        else:
            selector, lead = replace(selector, **_settled_by(word)), _LEADS.get(word, lead)
    return selector if lead is None else replace(selector, pick=lead)


def _settled_by(word: Token) -> dict[str, Any]:
    several = _EACH if word.type in ("TYPES", "AREAS") else {}
    if word.type in ("TYPE", "TYPES"):
        return {"kind": word.value, **several}
    if word.type in ("AREA", "AREAS"):
        return {"kind": Kind.CARD, "zone": word.value, **several}
    return {"zone": word.value} if word.type in ("ZONE", "PILE") else _SETTLES.get(word, {})
