"""The card types of Living Hell, and a card's parsed text."""

from functools import lru_cache

from decklab.effects import parser
from decklab.effects import tree as written
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.narrowing import NAMES, parse_effect, parse_requirement
from decklab.games.living_hell.effects.program import Program, program_of
from decklab.model.card import TAGS, Card, tag_names
from decklab.model.spelling import fold

CREATURE, ELITE, TOKEN = "Creature", "Elite", "Token"
SPELL, TRAP, WEAPON, BOOST = "Spell", "Trap", "Weapon", "Boost"
CREATURES = (CREATURE, ELITE, TOKEN)
WITH_STATS = (*CREATURES, WEAPON)

_CARDS_KEPT = 4096


def effect_of(card: Card) -> tree.Effect:
    return parse_effect(card.text("effect"))


def requirement_of(card: Card) -> tree.Requirement:
    return parse_requirement(card.text("requires"))


def as_written(card: Card) -> tuple[written.Effect, written.Requirement]:
    """In the tree of the whole language."""
    effect, requires = card.text("effect"), card.text("requires")
    return parser.parse_effect(effect, NAMES), parser.parse_requirement(requires, NAMES)


def is_instant(card: Card) -> bool:
    return card.type == SPELL and not effect_of(card).lasts


@lru_cache(_CARDS_KEPT)
def program_for(card: Card) -> Program:
    return program_of(effect_of(card), requirement_of(card), is_instant(card), card.type == TRAP)


def tokens_named_by(card: Card) -> tuple[str, ...]:
    return effect_of(card).tokens


def labels_asked_by(card: Card) -> tuple[tree.LabelFilter, ...]:
    return effect_of(card).labels + requirement_of(card).labels


def has_label(card: Card, column: str, label: str) -> bool:
    return _is_among(label, card.text(TAGS)) if column == "tag" else fold(label) == fold(card.name)


@lru_cache(_CARDS_KEPT)
def _is_among(tag: str, tags: str) -> bool:
    return fold(tag) in map(fold, tag_names(tags))


def is_of_sort(card: Card, selector: tree.Selector) -> bool:
    """Whether its type, tags and name fit. Only a card with stats fits a filter on them."""
    kind = "creature" if card.type in CREATURES else card.type.lower()
    if selector.kind not in ("", "card", kind):
        return False
    for narrowing in selector.filters:
        if not isinstance(narrowing, tree.LabelFilter):
            if card.type not in WITH_STATS:
                return False
        elif has_label(card, narrowing.column, narrowing.label) != narrowing.wanted:
            return False
    return True


def could_be_found(card: Card, selector: tree.Selector) -> bool:
    """The same, and whether its printed stats are within any plain numbers."""
    return is_of_sort(card, selector) and all(
        tree.COMPARISONS[narrowing.comparison](card.stat(narrowing.stat), narrowing.bound)
        for narrowing in selector.filters
        if isinstance(narrowing, tree.StatFilter) and isinstance(narrowing.bound, int)
    )
