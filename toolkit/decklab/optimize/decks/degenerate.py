"""Warns of winning decks that nobody meant to allow, and plays the rules that might stop them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from decklab.decks.generation import usual_size
from decklab.errors import InputError
from decklab.model.pool import Deck
from decklab.model.rules import rule_text
from decklab.model.schema import Rules
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.rulebook.options import Asked
from decklab.studies.balance.rulings import other_readings
from decklab.studies.efforts import META_REMEDIES, META_REMEDY_REPLY
from decklab.studies.study import Study

Kind = Literal["one-card-deck", "tiny-deck"]

_STAGE = "Remedies"
_TINY_SHARE = 0.5
_ONE_CARD_SHARE = 0.6
_SUGGESTED_COPIES = 4


@dataclass(frozen=True)
class DeckWarning:
    """`option` is the first rule option of the remedy that `text` names."""

    kind: Kind
    deck: str
    option: str
    text: str


def degenerate_warnings(
    given: Study, strong: Sequence[Deck], size: int | None = None
) -> list[DeckWarning]:
    """About some strong decks, built to a `size` or to any. Remedies play the study's decks."""
    limit = cache(lambda kind: _limit(given, kind, size))
    warnings = []
    for deck in strong:
        for kind, fault in _faults(given, deck):
            reading = _other_reading(given, deck) if kind == "tiny-deck" else None
            option, remedy = reading or limit(kind)
            warnings.append(
                DeckWarning(kind, deck.name, option, f"{deck.name} wins with {fault}. {remedy}")
            )
    return warnings


def _faults(study: Study, deck: Deck) -> Iterator[tuple[Kind, str]]:
    size = study.game.deck_size(deck)
    card, copies = max(deck.entries(), key=lambda entry: entry[1])
    if copies >= size * _ONE_CARD_SHARE and copies > _SUGGESTED_COPIES:
        yield "one-card-deck", f"little but {deck.pool.label(card)}: {copies} of its {size} cards"
    if size <= usual_size(deck.pool) * _TINY_SHARE:
        yield "tiny-deck", f"only {size} cards"


def _other_reading(given: Study, deck: Deck) -> tuple[str, str] | None:
    """An option and some sentences: the other reading that brings the deck down, if one does."""
    readings = other_readings(deck.pool)

    def score_under(option: Asked, purpose: str) -> float:
        study = given.with_pool(deck.pool.with_rules({option.name: readings[option]}))
        moved = replace(deck, pool=study.pool)
        return Opponents(study, purpose).score(_STAGE, moved, META_REMEDIES).value

    best = min(readings, key=lambda option: score_under(option, "remedy"), default=None)
    if not best or (score := score_under(best, "remedy again")) >= 0.5:
        return None
    now, other = deck.pool.rules[best.name], readings[best]
    return best.name, (
        f'A ruling would stop it: {best.question} We played "{best.answer(now)}". '
        f'With "{best.answer(other)}" ({_written({best.name: other})}), '
        f"it scores {score:.0%} against the given decks."
    )


def _limit(given: Study, kind: Kind, size: int | None) -> tuple[str, str]:
    """A limit bars one deck, and players build the next, so that one is built and played."""
    smallest = min(map(given.game.deck_size, given.decks))
    least = max(smallest, int(usual_size(given.pool) * _TINY_SHARE) + 1)
    limits: dict[Kind, tuple[Rules, str]] = {
        "one-card-deck": (
            {given.pool.deck_limits.copies_option: _SUGGESTED_COPIES},
            f"at most {_SUGGESTED_COPIES} copies of a card",
        ),
        "tiny-deck": (given.pool.schema.with_fewest_cards(least), f"at least {least} cards"),
    }
    kinds = [kind]
    while True:
        rules = {name: value for at in kinds for name, value in limits[at][0].items()}
        option, words = next(iter(rules)), " and ".join(limits[at][1] for at in kinds)
        opening = f"If decks have {words} ({_written(rules)})"
        study = given.with_pool(given.pool.with_rules(rules))
        opponents = Opponents(study, f"remedy {_written(rules)}")
        allowed = Constraints.of(study.pool, None if "tiny-deck" in kinds else size)
        try:
            deck = DeckSearch(opponents, allowed, "reply").run(_STAGE, META_REMEDY_REPLY)
        except InputError:
            return option, f"{opening}, no legal deck was found, so the pool needs more cards."
        if not (more := [fault for fault, _ in _faults(study, deck) if fault not in kinds]):
            break
        kinds += more
    score = opponents.score(_STAGE, deck, META_REMEDIES).as_percent()
    return option, (
        f"{opening}, the best that we built has {study.game.deck_size(deck)} "
        f"cards and scores {score} against the given decks."
    )


def _written(rules: Rules) -> str:
    return " and ".join(f"{name}={rule_text(at)}".replace('"', "") for name, at in rules.items())
