"""The deck checks of Hallowed Grounds: Castle, colour, Area and Capacity."""

from collections.abc import Iterator

from decklab.errors import Problem
from decklab.games.hallowed_grounds.schema import BRAVE, CASTLE, GROUND
from decklab.model.card import Card
from decklab.model.design import deck_problem
from decklab.model.pool import Deck


def of_type(deck: Deck, card_type: str) -> list[Card]:
    return [card for card, _ in deck.entries() if card.type == card_type]


def holds(ground: Card, brave: Card) -> bool:
    return ground.text("colour") == brave.text("colour") and brave.stat("cost") <= ground.stat(
        "area"
    )


def check_deck(deck: Deck) -> list[Problem]:
    return [*_check_castle(deck), *_check_braves(deck), *_check_grounds(deck)]


def _check_castle(deck: Deck) -> Iterator[Problem]:
    castles = of_type(deck, CASTLE)
    count = sum(deck.counts[castle.id] for castle in castles)
    if count == 0:
        example = next((card for card in deck.pool.cards if card.type == CASTLE), None)
        mend = f'Add a line such as "1 {deck.pool.label(example)}"' if example else "Add one"
        yield deck_problem(deck, "castle-count", f"The deck has no Castle. {mend}.")
    elif count > 1:
        last = max(castles, key=lambda castle: deck.lines.get(castle.id, 0))
        yield deck_problem(deck, "castle-count", f"The deck has {count} Castles. Keep one.", last)


def _check_braves(deck: Deck) -> Iterator[Problem]:
    widest: dict[str, int] = {}
    for ground in of_type(deck, GROUND):
        colour = ground.text("colour")
        widest[colour] = max(widest.get(colour, 0), ground.stat("area"))
    braves = of_type(deck, BRAVE)
    for brave in braves:
        colour, cost = brave.text("colour"), brave.stat("cost")
        if colour not in widest:
            message = (
                f"{deck.pool.label(brave)} is {colour} and the deck has no {colour} Ground. "
                "Add one, or take the Brave out."
            )
            yield deck_problem(deck, "colour-unmatched", message, brave)
        elif cost > widest[colour]:
            message = (
                f"{deck.pool.label(brave)} costs {cost} and the deck's widest {colour} Ground has "
                f"Area {widest[colour]}. Add a wider one, or take the Brave out."
            )
            yield deck_problem(deck, "area-exceeded", message, brave)
    if not any(brave.stat("attack") for brave in braves):
        message = "No Brave has any Attack, so the deck can only outlast the others. Add one."
        yield deck_problem(deck, "cannot-attack", message, severity="warning")


def _check_grounds(deck: Deck) -> Iterator[Problem]:
    castle_area = max((castle.stat("area") for castle in of_type(deck, CASTLE)), default=None)
    for ground in of_type(deck, GROUND):
        if castle_area is not None and ground.stat("cost") > castle_area:
            message = (
                f"{deck.pool.label(ground)} costs {ground.stat('cost')} and the Castle has Area "
                f"{castle_area}. Use a wider Castle, or take the Ground out."
            )
            yield deck_problem(deck, "area-exceeded", message, ground)
        if deck.counts[ground.id] > ground.stat("capacity"):
            yield _over_capacity(deck, ground)


def _over_capacity(deck: Deck, ground: Card) -> Problem:
    label, count, capacity = (
        deck.pool.label(ground),
        deck.counts[ground.id],
        ground.stat("capacity"),
    )
    if capacity == 0:
        message = f"{label} has Capacity 0, so it can never be played. Take it out."
    elif deck.pool.rules["capacity_limits_copies"]:
        message = (
            f"The deck has {count} of {label} and its Capacity allows {capacity}. "
            f"Take out {count - capacity}."
        )
    else:
        message = (
            f"Only {capacity} of the {count} {label} can be in play at once. The rest are spares."
        )
        return deck_problem(deck, "over-capacity", message, ground, "note")
    return deck_problem(deck, "over-capacity", message, ground)
