"""What a sensible Hallowed Grounds deck is made of: a Castle, and Grounds that hold its Braves."""

from collections.abc import Sequence
from random import Random

from decklab.games.hallowed_grounds.deck_checks import holds, of_type
from decklab.games.hallowed_grounds.schema import BRAVE, CASTLE, GROUND
from decklab.model.card import Card
from decklab.model.design import Need, Portion
from decklab.model.pool import Deck

_GROUNDS = (0.28, 0.38)


def can_use(deck: Deck, card: Card) -> bool:
    if card.type == BRAVE:
        return any(holds(ground, card) for ground in of_type(deck, GROUND))
    if card.type == GROUND:
        playable = any(_is_playable(card, castle) for castle in of_type(deck, CASTLE))
        return playable and any(holds(card, brave) for brave in of_type(deck, BRAVE))
    return True


def _is_playable(ground: Card, castle: Card) -> bool:
    return ground.stat("capacity") > 0 and ground.stat("cost") <= castle.stat("area")


def plan_deck(cards: Sequence[Card], around: Card, rng: Random) -> list[Portion]:
    colour = around.text("colour")
    castles = [card for card in cards if card.type == CASTLE]
    if not castles:
        return []
    castle = max(
        castles,
        key=lambda card: (
            around.type != GROUND or _is_playable(around, card),
            card.text("colour") == colour,
            rng.random(),
        ),
    )
    kin = [card for card in cards if card.text("colour") == colour]
    grounds = [card for card in kin if card.type == GROUND and _is_playable(card, castle)]
    if around.type == BRAVE:
        grounds = [ground for ground in grounds if holds(ground, around)]
    widest = max(grounds, key=lambda ground: ground.stat("area"), default=None)
    braves = [card for card in kin if card.type == BRAVE and widest and holds(widest, card)]
    share = rng.uniform(*_GROUNDS)
    return [Portion([castle]), Portion(grounds, share), Portion(braves, 1 - share)]


def need_of(card: Card, cards: Sequence[Card]) -> Need | None:
    if card.type == BRAVE:
        return Need([at for at in cards if at.type == GROUND and holds(at, card)], vital=True)
    if card.type == GROUND:
        return Need([at for at in cards if at.type == BRAVE and holds(card, at)])
    return None


def themes(cards: Sequence[Card]) -> dict[str, list[Card]]:
    colours = dict.fromkeys(card.text("colour") for card in cards)
    return {colour: [at for at in cards if at.text("colour") == colour] for colour in colours}
