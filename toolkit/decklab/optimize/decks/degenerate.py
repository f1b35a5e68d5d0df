"""Warns of winning decks that nobody meant to allow, and finds the rule that would stop them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from decklab.games.generation import usual_size
from decklab.model.pool import Deck
from decklab.model.schema import Option
from decklab.optimize.decks.opponents import Opponents
from decklab.studies.efforts import META_REMEDIES
from decklab.studies.study import Study

_TINY_SHARE = 0.5
_ONE_CARD_SHARE = 0.6
_SUGGESTED_COPIES = 4


@dataclass(frozen=True)
class DeckWarning:
    """`option` is the rule option that would stop the deck."""

    kind: Literal["one-card-deck", "tiny-deck"]
    deck: str
    option: str
    text: str


def degenerate_warnings(given: Study, strong: Sequence[Deck]) -> list[DeckWarning]:
    """Warnings about some strong decks. Remedies are tried against the study's decks."""
    return [warning for deck in strong for warning in _warnings(given, deck)]


def _warnings(given: Study, deck: Deck) -> Iterator[DeckWarning]:
    size = given.rules.deck_size(deck)
    card, copies = max(deck.entries(), key=lambda entry: entry[1])
    if copies >= size * _ONE_CARD_SHARE and copies > _SUGGESTED_COPIES:
        text = (
            f"{deck.name} wins with little but {deck.pool.label(card)}: "
            f"{copies} of its {size} cards. "
            f"max_copies={_SUGGESTED_COPIES} would stop it, or a limit on the card."
        )
        yield DeckWarning("one-card-deck", deck.name, "max_copies", text)
    if size <= usual_size(deck.pool) * _TINY_SHARE:
        option, remedy = _remedy_for_tiny(given, deck)
        text = f"{deck.name} wins with only {size} cards. {remedy}"
        yield DeckWarning("tiny-deck", deck.name, option, text)


def _remedy_for_tiny(given: Study, deck: Deck) -> tuple[str, str]:
    """An option and a sentence: the other reading that brings the deck down, if one does."""
    pool = deck.pool
    rulings = [
        option
        for option in pool.schema.options
        if option.other_reading not in (None, pool.rules[option.name])
    ]

    def score_under(ruling: Option, purpose: str) -> float:
        study = given.with_pool(pool.with_rules({ruling.name: ruling.other_reading}))
        opponents = Opponents(study, purpose)
        return opponents.score("Remedies", replace(deck, pool=study.pool), META_REMEDIES).value

    best = min(rulings, key=lambda ruling: score_under(ruling, "remedy"), default=None)
    if best and (score := score_under(best, "remedy again")) < 0.5:
        setting = f"{best.name}={str(best.other_reading).lower()}"
        remedy = f"{setting} would stop it: it then scores {score:.0%} against the given decks."
        return best.name, remedy
    return "opening_hand", (
        "The only floor on a deck's size is opening_hand, so a larger one would stop it. "
        "A lower max_copies makes a small deck less sure of its draws."
    )
