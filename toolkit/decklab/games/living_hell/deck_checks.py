"""The deck checks of Living Hell, and the odds of opening with a creature."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from math import comb

from decklab.engine.contract import Odds, deck_problem, number_rule
from decklab.errors import Problem
from decklab.games.living_hell.card_types import (
    CREATURES,
    WEAPON,
    could_be_found,
    requirement_of,
)
from decklab.games.living_hell.effects import tree
from decklab.games.living_hell.effects.language import Pick, Sides, Trigger, Zone
from decklab.games.living_hell.effects.narrowing import parse_effect, parse_requirement
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of

_EARLY_TURN = 3
MOST_TOKENS = 50
_OWN_EVENTS = {
    Trigger.ALLY_SUMMON: "creature",
    Trigger.ALLY_DESTROYED: "creature",
    Trigger.ALLY_SPELL: "spell",
}


def check_deck(deck: Deck) -> Iterator[Problem]:
    creatures = summonable_copies(deck)
    if len(tokens := tokens_of(deck)) > MOST_TOKENS:
        message = (
            f"The deck creates {len(tokens)} different tokens, and the limit is {MOST_TOKENS}."
        )
        yield deck_problem(deck, "too-many-tokens", message)
    for card, _ in deck.entries():
        for wanted in never_found(deck, card):
            message = f'{deck.pool.label(card)} looks for "{wanted}", and the deck has none.'
            message += " Add some, or take it out."
            yield deck_problem(deck, "cannot-find", message, card, "warning")
        if reason := unmet_requirement(deck, card, creatures):
            message = f"{deck.pool.label(card)} can never be played: {reason}."
            yield deck_problem(deck, "cannot-summon", message, card, "warning")
        if card.type == WEAPON and not creatures:
            message = f"No creature can bear {deck.pool.label(card)}. Add some, or take it out."
            yield deck_problem(deck, "cannot-equip", message, card, "warning")


def never_found(deck: Deck, card: Card) -> list[str]:
    """What a card looks for among its owner's cards, and no other card of the deck is."""
    if not (wanted := _wanted_by(card.text("effect"), card.text("requires"))):
        return []
    cards = deck.pool.by_id
    others = [
        cards[card_id] for card_id, count in deck.counts.items() if count > (card_id == card.id)
    ]

    def is_found(selector: tree.Selector) -> bool:
        if selector.kind:
            return any(could_be_found(other, selector) for other in others)
        pieces = [*others, *tokens_of(deck), *[card] * (not selector.others)]
        return any(at.type in CREATURES and could_be_found(at, selector) for at in pieces)

    return [words for words, selector in wanted.items() if not is_found(selector)]


@lru_cache(maxsize=4096)
def _wanted_by(effect_text: str, requires_text: str) -> dict[str, tree.Selector]:
    """In play, stats can change, so only tags and names are sure not to be found."""
    effect, needs = parse_effect(effect_text), parse_requirement(requires_text)
    absent = [test.of for test in tree.every(tree.Absence, (effect, needs))]
    selectors = [at for at in tree.every(tree.Selector, (effect, needs)) if at not in absent]
    wanted = {str(at): at for at in selectors if at.sides == Sides.OWN}
    for cost in tree.every(tree.Cost, (effect, needs)):
        wanted[str(cost)] = tree.Selector(Pick.EACH, Sides.OWN, others=True, filters=cost.filters)
    for ability in effect.under(*_OWN_EVENTS):
        kind = _OWN_EVENTS[ability.trigger]
        selector = tree.Selector(Pick.EACH, Sides.OWN, kind=kind * (kind == "spell"), others=True)
        wanted[ability.heading] = replace(selector, filters=ability.filters)
    sure = {words: at if at.kind else _labels_only(at) for words, at in wanted.items()}
    return {
        words: at
        for words, at in sure.items()
        if at.kind or (at.filters and at.zone == Zone.CREATURES)
    }


def _labels_only(selector: tree.Selector) -> tree.Selector:
    labels = tuple(at for at in selector.filters if isinstance(at, tree.LabelFilter))
    return replace(selector, filters=labels)


def summonable_copies(deck: Deck) -> int:
    """A creature counts once others can meet its requirement: two cannot pay for each other."""
    waiting = [(card, count) for card, count in deck.entries() if card.type in CREATURES]
    copies = len(tokens_of(deck)) * number_rule(deck.pool.rules, "creature_slots")
    while ready := [entry for entry in waiting if not unmet_requirement(deck, entry[0], copies)]:
        copies += sum(count for _, count in ready)
        done = {card.id for card, _ in ready}
        waiting = [entry for entry in waiting if entry[0].id not in done]
    return copies


def unmet_requirement(deck: Deck, card: Card, creatures: int) -> str | None:
    """Why a card cannot be played with the help of so many creatures, and how to mend that."""
    needs = requirement_of(card)
    if needs.is_free:
        return None
    slots = number_rule(deck.pool.rules, "creature_slots")
    if needs.life == 0:
        return "a player at 0 life has lost. Raise the number"
    if needs.tribute > slots - (card.type == WEAPON):
        return f"{slots} creature slots are too few for a tribute of {needs.tribute}. Lower it"
    spent = needs.graveyard + needs.tribute
    # A Weapon's bearer is one more. With no creature at all, that is `cannot-equip`.
    if spent and (needed := spent + (card.type == WEAPON)) > creatures:
        return f"it takes {needed} other creatures and the deck can summon {creatures}. Add more"
    return None


def opening_odds(deck: Deck) -> list[Odds]:
    hand = number_rule(deck.pool.rules, "opening_hand")
    early = hand + _EARLY_TURN - (not deck.pool.rules["first_player_draws"])
    what = "A creature that can be summoned at once"
    return [
        Odds("opening_hand", f"{what}, in the opening hand", _chance_of_creature(deck, hand)),
        Odds(
            "turn_3", f"{what}, by turn {_EARLY_TURN} going first", _chance_of_creature(deck, early)
        ),
    ]


def _chance_of_creature(deck: Deck, drawn: int) -> float:
    size = sum(deck.counts.values())
    openers = sum(count for card, count in deck.entries() if _is_opener(deck, card))
    drawn = min(drawn, size)
    return 1 - comb(size - openers, drawn) / comb(size, drawn)


def _is_opener(deck: Deck, card: Card) -> bool:
    needs = requirement_of(card)
    low_enough = needs.life is None or number_rule(deck.pool.rules, "life") <= needs.life
    is_waiting = needs.graveyard or needs.tribute or needs.other_condition
    return card.type in CREATURES and low_enough and not is_waiting
