"""The cards and keywords of a game with a rulebook, in plain English."""

from dataclasses import replace

from decklab.effects.english import Setting, sentences
from decklab.effects.tree import Effect, Step
from decklab.effects.words import DISCARD, GRAVEYARD, Event, Verb
from decklab.model.card import Card
from decklab.rulebook.book import Rulebook
from decklab.rulebook.card_text import effect_of, requirement_of, type_of


def card_in_english(card: Card, book: Rulebook) -> str:
    """Its own text. What its type and its keywords mean is told with the rules."""
    return sentences(effect_of(card, book), setting_on(card, book), requirement_of(card, book))


def bare_keywords(card: Card, book: Rulebook) -> list[Step]:
    """The game's keywords that it always has."""
    always = (at for at in effect_of(card, book).under(Event.ALWAYS) if not at.condition)
    steps = (step for ability in always for step in ability.steps if isinstance(step, Step))
    return [step for step in steps if step.keyword in book.keywords and _is_bare(step)]


def _is_bare(step: Step) -> bool:
    number = step.amount if isinstance(step.amount, int) else None
    return step == Step(Verb.GIVE, keyword=step.keyword, amount=number)


def keyword_label(step: Step) -> str:
    return f"{step.keyword} {step.amount}" if isinstance(step.amount, int) else str(step.keyword)


def printed_text(card: Card, book: Rulebook) -> str:
    """Its own text as a card would have it, which opens with a bare list of its keywords."""
    bare = bare_keywords(card, book)
    abilities = (
        replace(at, steps=tuple(step for step in at.steps if step not in bare))
        if at.event == Event.ALWAYS and not at.condition
        else at
        for at in effect_of(card, book).abilities
    )
    rest = Effect(tuple(at for at in abilities if at.steps or at.event != Event.ALWAYS))
    listed = ", ".join(dict.fromkeys(map(keyword_label, bare)))
    told = sentences(rest, setting_on(card, book), requirement_of(card, book))
    return f"{listed[:1].upper()}{listed[1:]}. {told}".strip() if listed else told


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
