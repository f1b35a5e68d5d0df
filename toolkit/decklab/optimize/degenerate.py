"""Warns of winning decks that nobody meant to allow, and finds the rule that would stop them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from decklab.games.generation import usual_size
from decklab.model.deck import Deck
from decklab.optimize.arena import Arena
from decklab.studies.results import Json
from decklab.studies.study import Study

_TINY_SHARE = 0.5
_ONE_CARD_SHARE = 0.6
_SUGGESTED_COPIES = 4
_BLOCKS = 2_000


def degenerate_warnings(study: Study, given: int, strong: Sequence[Deck]) -> list[Json]:
    field = replace(study, decks=study.decks[:given], agents=study.agents[:given])
    return [warning for deck in strong for warning in _warnings(field, deck)]


def _warnings(field: Study, deck: Deck) -> Iterator[Json]:
    size = field.rules.deck_size(deck)
    card, copies = max(deck.entries(), key=lambda entry: entry[1])
    if copies >= size * _ONE_CARD_SHARE and copies > _SUGGESTED_COPIES:
        text = (
            f"{deck.name} wins with little but {deck.pool.label(card)}: "
            f"{copies} of its {size} cards. "
            f"max_copies={_SUGGESTED_COPIES} would stop it, or a limit on the card."
        )
        yield {"kind": "one-card-deck", "deck": deck.name, "option": "max_copies", "text": text}
    if size <= usual_size(deck.pool) * _TINY_SHARE:
        option, remedy = _against_tiny(field, deck)
        text = f"{deck.name} wins with only {size} cards. {remedy}"
        yield {"kind": "tiny-deck", "deck": deck.name, "option": option, "text": text}


def _against_tiny(field: Study, deck: Deck) -> tuple[str, str]:
    """The other reading that brings the deck down, if one does, tried against the given decks."""
    readings = [
        (option.name, option.other_reading)
        for option in deck.pool.schema.options
        if option.other_reading not in (None, deck.pool.rules[option.name])
    ]

    def score_under(reading: tuple[str, object], purpose: str) -> float:
        study = field.with_pool(deck.pool.with_rules(dict([reading])))
        arena = Arena(study, [1.0] * len(study.decks), study.agents[0], purpose)
        return (
            arena.measure("Remedies", [replace(deck, pool=study.pool)], study.blocks(_BLOCKS))
            .score(0)
            .value
        )

    if best := min(readings, key=lambda reading: score_under(reading, "remedy"), default=None):
        score = score_under(best, "remedy again")
        if score < 0.5:
            setting = f"{best[0]}={str(best[1]).lower()}"
            return best[
                0
            ], f"{setting} would stop it: it then scores {score:.0%} against the given decks."
    return "opening_hand", (
        "The only floor on a deck's size is opening_hand, so a larger one would stop it. "
        "A lower max_copies makes a small deck less sure of its draws."
    )
