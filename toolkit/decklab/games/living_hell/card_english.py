"""A card's text in plain English, in this game's terms."""

from typing import Any

from decklab.effects import tree as written
from decklab.effects.english import Setting, sentences, steps_in_english
from decklab.effects.words import DISCARD, Event
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.effects.narrowing import NAMES
from decklab.model.card import Card

_MEANINGS = {
    Keyword.GUARD: "it must be attacked before other creatures",
    Keyword.PIERCE: "when it beats a Defense, the opponent loses the difference in life",
    Keyword.DIRECT: "it may attack the opponent past any creatures",
    Keyword.WARD: "the opponent's effects cannot choose it",
    Keyword.TOUGH: "combat does not destroy it",
    Keyword.DEADLY: "it destroys any creature that it fights",
    Keyword.DRAIN: "its owner gains the life that its attacks take",
    Keyword.TWICE: "it may attack twice a turn",
    Keyword.HARMLESS: "it cannot attack",
}


def in_english(card: Card) -> str:
    """Its whole text, and what its keywords mean."""
    used = dict.fromkeys(tree.every(Keyword, types.effect_of(card)))
    meanings = (f"{str(keyword).title()} means that {_MEANINGS[keyword]}." for keyword in used)
    return " ".join([text_in_english(card), *meanings]).strip()


def text_in_english(card: Card) -> str:
    effect, needs = types.as_written(card)
    return sentences(effect, _setting(card), needs)


def abilities_in_english(card: Card) -> str:
    return sentences(types.as_written(card)[0], _setting(card))


def activation_in_english(card: Card, number: int) -> str:
    ability = types.as_written(card)[0].under(Event.ACTIVATE)[number]
    return sentences(written.Effect((ability,)), _setting(card))


def part_in_english(card: Card, part: tree.Part, option: int | None = None) -> str:
    """A part of its effect, or one option of a choice."""
    # Narrowing keeps each part's place, and the name of its class.
    place = list(tree.every(type(part), types.effect_of(card))).index(part)
    kind = getattr(written, type(part).__name__)
    source: Any = list(tree.every(kind, types.as_written(card)[0]))[place]
    return steps_in_english((source,) if option is None else source.options[option], _setting(card))


def _setting(card: Card) -> Setting:
    return Setting(
        NAMES,
        damage_is_life=True,
        always_reads_printed=True,
        quotas=("summons",),
        zone_words={DISCARD: "discard area"},
        card_words={"supports": "support card"},
        type=card.type,
        is_creature=card.type in types.CREATURES,
        is_attached=card.type == types.WEAPON,
        is_instant=types.is_instant(card),
        springs="may" if card.type == types.TRAP else "",
    )
