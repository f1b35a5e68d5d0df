"""A card's cells, parsed with its game's names."""

import re
from dataclasses import replace
from functools import lru_cache

from decklab.effects.parser import parse_effect, parse_keywords, parse_requirement
from decklab.effects.tree import NEVER, Ability, Effect, Requirement, Selector, Step, every
from decklab.effects.words import NAME, PLAYER_EVENTS, TAG, Event, Who
from decklab.model.card import Card
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.spelling import fold, one_line
from decklab.rulebook.book import Rulebook, Type

EFFECT, KEYWORDS, REQUIRES = "effect", "keywords", "requires"
_BETWEEN_LABELS = re.compile("[,;/\n、，]")


def effect_of(card: Card, book: Rulebook) -> Effect:
    """Its keywords, and then its text. Those of its type are not among them."""
    text = parse_effect(card.text(EFFECT), book.names)
    return Effect(listed_on(card, book).abilities + text.abilities)


def listed_on(card: Card, book: Rulebook) -> Effect:
    """Its `keywords` cell. A keyword with no meaning yet may have a number, which does nothing."""
    unwritten = [name for name, text in book.keywords.items() if not text.abilities]

    def plain(step: Step) -> Step:
        return replace(step, amount=None) if step.keyword in unwritten else step

    lists = parse_keywords(card.text(KEYWORDS), book.names).abilities
    return Effect(tuple(replace(at, steps=tuple(map(plain, every(Step, at)))) for at in lists))


def requirement_of(card: Card, book: Rulebook) -> Requirement:
    """Its own. Its type may have another."""
    return parse_requirement(card.text(REQUIRES), book.names)


@lru_cache(MAX_POOL_CARDS)
def type_of(card: Card, book: Rulebook) -> Type:
    """Its `goes_to` is where this card stays, if it is one that lasts."""
    type_ = book.types[card.type]
    lasts = type_.lasts_in and any(map(_needs_play, effect_of(card, book).abilities))
    return replace(type_, goes_to=type_.lasts_in) if lasts else type_


def _needs_play(ability: Ability) -> bool:
    trigger = ability.trigger
    if trigger.event is Event.ALWAYS:
        is_bare = (step.keyword and not step.target for step in every(Step, ability))
        return not all(is_bare)
    if trigger.event in (Event.ACTIVATE, Event.ANSWER):
        return not trigger.name
    return trigger.event in PLAYER_EVENTS or trigger.who is not Who.SELF


def bearer_of(card: Card, book: Rulebook) -> Selector | None:
    """What it may be attached to, if it attaches."""
    type_ = book.types[card.type]
    narrower = requirement_of(card, book).bearer or type_.requires.bearer
    return type_.attaches_to and (narrower or type_.attaches_to)


def labels_of(card: Card, column: str) -> list[str]:
    """All that a text may ask for it by, after "with tag", "with name" or a declared label."""
    if column in (TAG, NAME):
        return card.tag_names if column == TAG else [card.name]
    parts = _BETWEEN_LABELS.split(card.text(column).removesuffix("."))
    return list(dict.fromkeys(filter(None, map(one_line, parts))))


def has_label(card: Card, column: str, label: str) -> bool:
    return fold(label) in _folded_labels(card, column)


@lru_cache(MAX_POOL_CARDS)
def _folded_labels(card: Card, column: str) -> frozenset[str]:
    return frozenset(map(fold, labels_of(card, column)))


def can_be_played(card: Card, book: Rulebook) -> bool:
    """Unless it or its type requires "never"."""
    needs = book.types[card.type].requires, requirement_of(card, book)
    return all(need.condition != NEVER for need in needs)
