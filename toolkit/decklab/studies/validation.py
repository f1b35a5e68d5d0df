"""Whether decks are legal, what is in them, and how often they open well."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from decklab.decks.collection import check_against, under_limited_rules
from decklab.decks.legality import SHARED_CHECKS, check_deck
from decklab.errors import Problem, Severity
from decklab.formats import Json
from decklab.games.bundled import shown_path
from decklab.games.registry import game_of
from decklab.model.card import Card, Draft
from decklab.model.design import Odds
from decklab.model.pool import Deck, Pool
from decklab.rulebook.rules_page import Section, rules_in_english
from decklab.rulebook.schema import RulebookSchema
from decklab.studies.results import Internal, OmittedIfNone

_SEVERITIES = ("error", "warning", "note")


@dataclass(frozen=True)
class DeckEntry:
    id: str
    name: str
    count: int


@dataclass(frozen=True)
class ProblemRow:
    severity: Severity
    code: str
    message: str
    file: str | None
    line: int | None
    sheet: OmittedIfNone[str | None] = None


@dataclass(frozen=True)
class DeckCheck:
    """`checks` has the worst severity under each heading, and `counts` the copies by each label."""

    name: str
    legal: bool
    size: int
    cards: list[DeckEntry]
    problems: list[ProblemRow]
    checks: dict[str, str]
    counts: dict[str, dict[str, int]]
    odds: list[Odds]


@dataclass(frozen=True)
class Validation:
    """`rules` are those of a pool with a rulebook."""

    game: str
    title: Internal[str]
    pool: str
    rules: OmittedIfNone[list[Section] | None]
    cards: list[Json]
    drafts: Sequence[Draft]
    warnings: list[ProblemRow]
    decks: list[DeckCheck]


def validate_decks(pool: Pool, decks: Sequence[Deck], owned: Deck | None = None) -> Validation:
    schema = pool.schema
    book = schema.book if isinstance(schema, RulebookSchema) and schema.rulebook else None
    return Validation(
        game=schema.game,
        title=schema.title,
        pool=pool.name,
        rules=rules_in_english(book) if book else None,
        cards=[{**described(pool, card), "tags": card.tags} for card in pool.cards],
        drafts=pool.drafts,
        warnings=[_row(problem) for problem in pool.warnings],
        decks=[describe_deck(deck, owned) for deck in decks],
    )


def described(pool: Pool, card: Card) -> Json:
    """Its columns, and its `text` in plain English."""
    return {**pool.cells_of(card), "text": game_of(pool).rules_text(card)}


def describe_deck(deck: Deck, owned: Deck | None = None) -> DeckCheck:
    deck = replace(deck, pool=under_limited_rules(deck.pool)) if owned else deck
    game, problems = game_of(deck.pool), check_deck(deck)
    checks = {**SHARED_CHECKS, **game.checks}
    if owned:
        problems += check_against(owned, deck)
        checks["Owned"] = ("not-owned",)
    legal = all(problem.severity != "error" for problem in problems)
    labels = [column.name for column in deck.pool.schema.columns if column.kind == "label"]
    return DeckCheck(
        name=deck.name,
        legal=legal,
        size=game.deck_size(deck),
        cards=deck_entries(deck),
        problems=[_row(problem) for problem in problems],
        checks={
            check: _worst([problem for problem in problems if problem.code in codes])
            for check, codes in checks.items()
        },
        counts={group: _counts(deck, group) for group in ["type", *labels]},
        odds=game.opening_odds(deck) if legal else [],
    )


def deck_entries(deck: Deck) -> list[DeckEntry]:
    return [DeckEntry(card.id, card.name, count) for card, count in deck.entries()]


def _row(problem: Problem) -> ProblemRow:
    file = problem.file and shown_path(problem.file)
    return ProblemRow(
        problem.severity, problem.code, problem.message, file, problem.line, problem.sheet
    )


def _worst(problems: list[Problem]) -> str:
    found = {problem.severity for problem in problems}
    return next((severity for severity in _SEVERITIES if severity in found), "ok")


def _counts(deck: Deck, group: str) -> dict[str, int]:
    counts: Counter[str] = Counter()
    for card, count in deck.entries():
        if label := card.type if group == "type" else card.text(group):
            counts[label] += count
    return dict(counts.most_common())
