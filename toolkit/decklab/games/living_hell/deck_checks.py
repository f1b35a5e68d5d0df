"""The deck checks of Living Hell, and the odds of opening with a creature."""

from collections.abc import Iterator
from math import comb

from decklab.engine.contract import Odds, deck_problem, number_rule
from decklab.errors import Problem
from decklab.games.living_hell.card_types import CREATURES, WEAPON, requirement_of
from decklab.model.card import Card
from decklab.model.pool import Deck

_EARLY_TURN = 3


def check_deck(deck: Deck) -> Iterator[Problem]:
    creatures = summonable_copies(deck)
    for card, _ in deck.entries():
        if reason := unmet_requirement(deck, card, creatures):
            message = f"{deck.pool.label(card)} can never be played: {reason}."
            yield deck_problem(deck, "cannot-summon", message, card, "warning")
        if card.type == WEAPON and not creatures:
            message = f"No creature can bear {deck.pool.label(card)}. Add some, or take it out."
            yield deck_problem(deck, "cannot-equip", message, card, "warning")


def summonable_copies(deck: Deck) -> int:
    """A creature counts once others can meet its requirement: two cannot pay for each other."""
    waiting = [(card, count) for card, count in deck.entries() if card.type in CREATURES]
    copies = 0
    while ready := [entry for entry in waiting if not unmet_requirement(deck, entry[0], copies)]:
        copies += sum(count for _, count in ready)
        waiting = [entry for entry in waiting if entry not in ready]
    return copies


def unmet_requirement(deck: Deck, card: Card, creatures: int) -> str | None:
    """Why a card cannot be played with the help of so many creatures, and how to mend that."""
    needs, slots = requirement_of(card), number_rule(deck.pool.rules, "creature_slots")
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
    return card.type in CREATURES and low_enough and not (needs.graveyard or needs.tribute)
