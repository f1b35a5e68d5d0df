"""How many kinds of deck are worth playing in a field, and how many cards they use."""

from collections.abc import Sequence
from dataclasses import dataclass

from decklab.model.pool import Deck
from decklab.optimize.decks.likeness import are_alike
from decklab.studies.field import Field

WORTH_PLAYING = 0.45


@dataclass(frozen=True)
class Variety:
    """No two of the `decks` are alike. Between them they hold `cards` of the `pool_cards`."""

    decks: Sequence[str]
    cards: int
    pool_cards: int


def variety_of(field: Field, mix: Sequence[float]) -> Variety:
    study = field.study

    def against_mix(deck: int) -> float:
        others = (at for at in range(len(mix)) if at != deck and mix[at])
        return 0.5 + sum(mix[at] * (field.score(deck, at).value - 0.5) for at in others)

    unlike: list[Deck] = []
    for index in sorted(range(len(mix)), key=lambda at: (-mix[at], -against_mix(at))):
        deck = study.decks[index]
        is_new = not any(are_alike(deck, at) or are_alike(at, deck) for at in unlike)
        if is_new and against_mix(index) >= WORTH_PLAYING:
            unlike.append(deck)
    held = sum(any(card.id in deck.counts for deck in unlike) for card in study.cards)
    return Variety([deck.name for deck in unlike], held, len(study.cards))
