"""`validate`: whether decks are legal, what is in them, and how often they open well."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from decklab.errors import Problem
from decklab.games.legality import SHARED_CHECKS, check_deck
from decklab.games.loading import shown_path
from decklab.games.registry import game_of
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.studies.results import Json, Result, Rows

_SEVERITIES = ("error", "warning", "note")


class ValidationResult(Result):
    cards = Rows()
    decks = Rows()

    @property
    def legal(self) -> bool:
        """Whether every deck is legal."""
        return all(deck["legal"] for deck in self.figures["decks"])


def validate(pool: Pool, decks: Sequence[Deck] | None = None) -> ValidationResult:
    """Check some decks, or all of the pool's."""
    return ValidationResult(
        {
            "game": pool.schema.game,
            "pool": pool.name,
            "cards": [card.to_dict() for card in pool.cards],
            "drafts": [asdict(draft) for draft in pool.drafts],
            "warnings": [_problem(problem) for problem in pool.warnings],
            "decks": [describe_deck(deck) for deck in (pool.decks() if decks is None else decks)],
        }
    )


def describe_deck(deck: Deck) -> Json:
    rules, problems = game_of(deck.pool), check_deck(deck)
    legal = all(problem.severity != "error" for problem in problems)
    labels = [column.name for column in deck.pool.schema.columns if column.kind == "label"]
    return {
        "name": deck.name,
        "legal": legal,
        "size": rules.deck_size(deck),
        "cards": deck_rows(deck),
        "problems": [_problem(problem) for problem in problems],
        "checks": {
            check: _worst([problem for problem in problems if problem.code in codes])
            for check, codes in {**SHARED_CHECKS, **rules.checks}.items()
        },
        "counts": {group: _counts(deck, group) for group in ["type", *labels]},
        "odds": [asdict(odds) for odds in rules.opening_odds(deck)] if legal else [],
    }


def deck_rows(deck: Deck) -> list[Json]:
    return [{"id": card.id, "name": card.name, "count": count} for card, count in deck.entries()]


def _problem(problem: Problem) -> Json:
    told = {name: getattr(problem, name) for name in ("severity", "code", "message")}
    return {**told, "file": problem.file and shown_path(problem.file), "line": problem.line}


def _worst(problems: list[Problem]) -> str:
    found = {problem.severity for problem in problems}
    return next((severity for severity in _SEVERITIES if severity in found), "ok")


def _counts(deck: Deck, group: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for card, count in deck.entries():
        counts[card.type if group == "type" else card.text(group)] += count
    return dict(counts.most_common())
