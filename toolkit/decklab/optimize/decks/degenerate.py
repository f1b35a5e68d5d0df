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
from decklab.optimize.decks.constraints import Constraints, copies_allowed
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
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
    """An option and a sentence: the other reading that brings the deck down, if one does."""
    readings = [{option.name: other} for option, other in other_readings(deck.pool).items()]

    def score_under(rules: Rules, purpose: str) -> float:
        study = given.with_pool(deck.pool.with_rules(rules))
        return (
            Opponents(study, purpose)
            .score(_STAGE, replace(deck, pool=study.pool), META_REMEDIES)
            .value
        )

    best = min(readings, key=lambda rules: score_under(rules, "remedy"), default=None)
    if best and (score := score_under(best, "remedy again")) < 0.5:
        return next(
            iter(best)
        ), f"{_written(best)} would stop it: it then scores {score:.0%} against the given decks."
    return None


def _limit(given: Study, kind: Kind, size: int | None) -> tuple[str, str]:
    """A limit bars one deck, and players build the next, so that one is built and played."""
    smallest = min(map(given.game.deck_size, given.decks))
    limits: dict[Kind, Rules] = {
        "one-card-deck": {given.pool.deck_limits.copies_option: _SUGGESTED_COPIES},
        "tiny-deck": given.pool.schema.with_fewest_cards(
            max(smallest, int(usual_size(given.pool) * _TINY_SHARE) + 1)
        ),
    }
    rules = dict(limits[kind])
    while True:
        study = given.with_pool(given.pool.with_rules(rules))
        opponents = Opponents(study, f"remedy {_written(rules)}")
        is_resized = limits["tiny-deck"].keys() <= rules.keys()
        allowed = Constraints(study.pool, None if is_resized else size, copies_allowed(study.pool))
        try:
            deck = DeckSearch(opponents, allowed, "reply").run(_STAGE, META_REMEDY_REPLY)
        except InputError:
            return next(
                iter(rules)
            ), f"Under {_written(rules)} no legal deck was found, so the pool needs more cards."
        more = {
            name: value
            for fault, _ in _faults(study, deck)
            for name, value in limits[fault].items()
        }
        if more.keys() <= rules.keys():
            break
        rules |= more
    score = opponents.score(_STAGE, deck, META_REMEDIES).as_percent()
    return next(iter(rules)), (
        f"Under {_written(rules)}, the best deck that we built has {study.game.deck_size(deck)} "
        f"cards and scores {score} against the given decks."
    )


def _written(rules: Rules) -> str:
    return " and ".join(f"{name}={rule_text(at)}".replace('"', "") for name, at in rules.items())
