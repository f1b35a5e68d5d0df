"""The cards and keywords of a game with a rulebook, in plain English."""

from dataclasses import replace

from decklab.effects.english import Setting, sentences
from decklab.effects.words import DISCARD, GRAVEYARD
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import effect_of, requirement_of, type_of


def card_in_english(card: Card, book: Rulebook) -> str:
    """Its own text. What its type and its keywords mean is told with the rules."""
    return sentences(effect_of(card, book), setting_on(card, book), requirement_of(card, book))


def setting_on(card: Card, book: Rulebook) -> Setting:
    return replace(setting_of(book, card.type), is_instant=not type_of(card, book).goes_to)


def keyword_in_english(name: str, book: Rulebook) -> str:
    told = sentences(book.keywords[name], replace(setting_of(book), is_creature=True))
    return told or "This does nothing by itself, but other texts can ask for it."


def rule_in_english(name: str, book: Rulebook) -> str:
    told = sentences(book.rules[name], replace(setting_of(book), is_rule=True))
    return told or "This does nothing."


def setting_of(book: Rulebook, card_type: str = "") -> Setting:
    """For a text on a card of some type, or with none, for the game."""
    setting = Setting(
        book.names,
        several_opponents=book.players[1] > 2,
        has_lanes=any(zone.lanes > 1 for zone in book.zones.values()),
        damage_is_life=book.combat is not None and book.combat.style == "positions",
        always_reads_printed=book.always_reads == "printed",
        shared=tuple(name for name in book.names.piles if book.zones[book.zone_named(name)].shared),
        zone_words={} if DISCARD in book.zones else {DISCARD: GRAVEYARD},
        quotas=tuple(
            name
            for name, resource in book.resources.items()
            if name.endswith("s") and not (resource.stat or resource.carries_over)
        ),
    )
    if not card_type:
        return setting
    kind = book.types[card_type]
    is_trap = kind.face_down == "always" and not kind.is_creature
    return replace(
        setting,
        type=card_type,
        is_creature=kind.is_creature,
        is_attached=kind.attaches_to is not None,
        is_instant=not kind.goes_to,
        springs=("must" if kind.springs == "must" else "may") if is_trap else "",
    )
