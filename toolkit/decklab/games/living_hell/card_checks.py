"""Finds what is wrong with a card's text, so that no part of it is ever ignored."""

from collections.abc import Iterator, Sequence

from decklab.effects import rewording
from decklab.effects.lacking import TOKEN, Known
from decklab.effects.scanner import EffectError
from decklab.effects.words import MAX_STEPS, NAME, TAG
from decklab.errors import Problem
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.narrowing import NAMES
from decklab.games.living_hell.effects.program import MAX_PROGRAM
from decklab.games.living_hell.loops import loop_in, loops_among
from decklab.games.living_hell.misplaced import effect_faults, requirement_faults
from decklab.model.card import TAGS, Card


def check_card(card: Card) -> Iterator[Problem]:
    errors = [
        Problem(f"bad-{column}", fault, column=column)
        for column in ("effect", "requires")
        for fault in _faults(card, column)
    ]
    if not errors and len(types.program_for(card).instructions) > MAX_PROGRAM:
        message = "The text has too many parts. Make it simpler."
        errors.append(Problem("bad-effect", message, column="effect"))
    yield from errors or _warnings(card)


def _faults(card: Card, column: str) -> list[str]:
    try:
        if column == "requires":
            return list(dict.fromkeys(requirement_faults(card, types.requirement_of(card))))
        effect = types.effect_of(card)
    except EffectError as error:
        return [str(error)]
    if (count := len(effect.steps())) > MAX_STEPS:
        return [f"An effect may have {MAX_STEPS} steps, and this has {count}."]
    return list(dict.fromkeys(effect_faults(card, effect)))


def _warnings(card: Card) -> Iterator[Problem]:
    if not types.effect_of(card).abilities and card.type not in types.WITH_STATS:
        yield Problem("no-effect", f"This {card.type} does nothing.", "warning", column="effect")
    if card.type == types.ELITE and types.requirement_of(card).is_free:
        message = "This Elite requires nothing, so it plays as any creature does."
        yield Problem("no-requires", message, "warning", column="requires")
    if card.type != types.TOKEN and types.has_label(card, "tag", types.TOKEN):
        message = "This is in decks and packs, despite its tag. For a token, write the type Token."
        yield Problem("not-a-token", message, "warning", column=TAGS)
    if loop := loop_in(card):
        yield _can_loop(f'"{loop}" can bring about its own trigger again and again.')


def _can_loop(how: str) -> Problem:
    message = f'{how} Unless that is meant, add "once per turn" or a cost.'
    return Problem("can-loop", message, "warning", column="effect")


def check_names(cards: Sequence[Card], pool: Sequence[Card]) -> Iterator[tuple[Card, Problem]]:
    """The tags, names and tokens that some sound cards ask for, and that the pool lacks."""
    known = _known_in(pool)
    for card in cards:
        for column, text in zip(("effect", "requires"), types.as_written(card), strict=True):
            for message in known.lacked_by(text):
                yield card, Problem(f"bad-{column}", message, column=column)


def without_lacking(card: Card, pool: Sequence[Card]) -> dict[str, str]:
    return rewording.without_lacking(card, _known_in(pool), NAMES, check_card)


def _known_in(pool: Sequence[Card]) -> Known:
    labels = {
        TAG: [tag for card in pool for tag in card.tag_names],
        NAME: [card.name for card in pool],
        TOKEN: [card.name for card in pool if card.type == types.TOKEN],
    }
    return Known(labels, [types.TOKEN])


def check_together(cards: Sequence[Card]) -> Iterator[tuple[Card, Problem]]:
    """The loops that `check_card` cannot see."""
    for loop in loops_among(cards):
        if len(loop.cards) > 1 or not loop_in(loop.cards[0]):
            yield loop.cards[0], _can_loop(str(loop))
