"""Finds what is wrong with a card's text, so that no part of it is ever ignored."""

from collections.abc import Iterator, Sequence

from decklab.errors import Problem
from decklab.games.living_hell import card_types as types
from decklab.games.living_hell.effects.language import MAX_STEPS
from decklab.games.living_hell.effects.program import MAX_PROGRAM
from decklab.games.living_hell.effects.scanner import EffectError
from decklab.games.living_hell.loops import loop_in, loops_among
from decklab.games.living_hell.misplaced import effect_faults, requirement_faults
from decklab.model.card import TAGS, Card
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean, fold, nearest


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
    known = {
        "tag": {fold(tag): tag for card in pool for tag in card.tag_names},
        "name": {fold(card.name): card.name for card in pool},
        "token": {fold(card.name): card.name for card in pool if card.type == types.TOKEN},
    }
    for card in cards:
        for column, what, label in _asked_by(card):
            if fold(label) not in known[what]:
                hint = did_you_mean(nearest(label, known[what].values()))
                lack = "No Token is named" if what == "token" else f"No card has the {what}"
                message = f"{lack} {quoted(label)}.{hint or _REMEDIES[what]}"
                yield card, Problem(f"bad-{column}", message, column=column)


def check_together(cards: Sequence[Card]) -> Iterator[tuple[Card, Problem]]:
    """The loops that `check_card` cannot see."""
    for loop in loops_among(cards):
        if len(loop.cards) > 1 or not loop_in(loop.cards[0]):
            yield loop.cards[0], _can_loop(str(loop))


_REMEDIES = {
    "tag": ' Give it to some card, in a column headed "tags".',
    "name": "",
    "token": " Add a row for it, with the type Token.",
}


def _asked_by(card: Card) -> list[tuple[str, str, str]]:
    asked = [("effect", "token", name) for name in types.tokens_named_by(card)]
    for column, text in ("effect", types.effect_of(card)), ("requires", types.requirement_of(card)):
        asked += [(column, at.column, at.label) for at in text.labels]
    return list(dict.fromkeys(asked))
