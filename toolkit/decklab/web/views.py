"""The open pool as the page is told it."""

from functools import lru_cache

from decklab.decks.legality import copy_limit
from decklab.engine.story.faces import stat_roles
from decklab.errors import Problem
from decklab.formats import Json
from decklab.games.bundled import shown_path
from decklab.games.definition import GameDefinition
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.card_edits import cells_of
from decklab.model.headers import FOR_ANY_CARD
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.schema import Schema
from decklab.model.tokens import tokens_of
from decklab.players.agents import HEURISTIC, LEARNED, RANDOM
from decklab.render.colours import deck_colours
from decklab.rulebook.english import printed_text
from decklab.run.adviser import DEEPER
from decklab.studies.results import to_json
from decklab.studies.validation import describe_deck
from decklab.web.answers import Basis
from decklab.web.edits import EditedPool
from decklab.web.rules.view import rules_view
from decklab.web.unplayed import prose_to_write, warnings_left
from decklab.web.workspace import Workspace

OPPONENTS = LEARNED, DEEPER, "search", HEURISTIC, "aggressive", RANDOM


def pool_view(workspace: Workspace) -> Json:
    edited, history = workspace.now, workspace.history
    pool, game = edited.pool, game_of(edited.pool)
    colours = deck_colours(dict.fromkeys([*edited.saved.decks, *edited.deck_keys.values()]))
    return {
        "revision": workspace.revision,
        "opening": workspace.opening,
        "name": pool.name,
        "path": shown_path(str(workspace.source.resolve())),
        "title": pool.schema.title,
        "schema": _schema_view(pool.schema),
        "stat_roles": stat_roles(game.book),
        "band": pool.balance.band,
        "length": pool.balance.length,
        "seats": game.max_players,
        "agents": OPPONENTS,
        "prices": _prices(game),
        "cards": [card_view(edited, card) for card in pool.cards],
        "decks": [
            _deck_view(edited, name, key) | {"colour": colours[key]}
            for name, key in edited.deck_keys.items()
        ],
        "rules": rules_view(edited),
        "warnings": list(map(str, warnings_left(edited))),
        "remarks": workspace.remarks,
        "answers": _answers_view(workspace),
        "unplayed": bool(edited.saved.pool.unplayed),
        "unsaved": len(edited.edits),
        "undo": history.to_undo,
        "redo": history.to_redo,
        "conflict": workspace.both_versions() if workspace.is_outdated() else None,
    }


def card_view(edited: EditedPool, card: Card) -> Json:
    """`saved` has the saved cells that an edit has changed. A new card has None there."""
    pool, saved = edited.pool, edited.saved.pool.by_id.get(edited.keys[card.id])
    cells, written = cells_of(card), edited.saved.unplayed_cells.get(edited.keys[card.id], {})
    prose = prose_to_write(card, written, edited.saved.prose_columns)
    return {
        "id": card.id,
        "key": edited.keys[card.id],
        "label": pool.label(card),
        "cells": cells,
        "text": _rules_text(game_of(pool), card),
        "written": written,
        "prose": prose,
        "is_unwritten": bool(prose),
        "most": copy_limit(pool, card),
        "saved": saved and {k: text for k, text in cells_of(saved).items() if text != cells[k]},
        "can_revert": bool(saved) and edited.keys[card.id] in edited.edits.cards,
    }


def problem_view(problem: Problem) -> Json:
    place = {"file": problem.file, "sheet": problem.sheet, "line": problem.line}
    return {"message": problem.message, "column": problem.column, **place}


@lru_cache(MAX_POOL_CARDS)
def _rules_text(game: GameDefinition, card: Card) -> str:
    return printed_text(card, game.book)


def _deck_view(edited: EditedPool, name: str, key: str) -> Json:
    deck, saved = edited.decks[name], edited.saved.decks.get(key)
    check = describe_deck(deck)
    # A deck that is still being built opens in some way too.
    has_hand = check.size >= deck.pool.deck_limits.hand
    odds = game_of(deck.pool).opening_odds(deck) if has_hand and not check.legal else check.odds
    return {
        **to_json(check),
        "key": key,
        "odds": to_json(odds),
        "copies": dict(deck.counts),
        "tokens": [token.id for token in tokens_of(deck)],
        "edited": not saved or key in edited.edits.decks or key != deck.name,
        "can_revert": bool(saved) and key in edited.edits.decks,
    }


def _answers_view(workspace: Workspace) -> list[Json]:
    """One that no longer holds has no `result`, so that its claims cannot be shown."""
    basis, views = Basis(workspace.now), []
    for answer in workspace.answers.latest:
        taken = basis.steps_taken(answer)
        result = None if taken is None else answer.result
        views.append({"kind": answer.kind, "deck": answer.deck, "taken": taken, "result": result})
    return views


def _prices(game: GameDefinition) -> list[str]:
    """The stats that a card pays, in a resource or in room."""
    paid = [resource.stat for resource in game.book.resources.values() if resource.stat]
    return paid + ([game.book.sites.size] if game.book.sites else [])


def _schema_view(schema: Schema) -> Json:
    for_any = [column.name for column in FOR_ANY_CARD]
    return {
        "columns": [{"name": at.name, "kind": at.kind} for at in (*schema.columns, *FOR_ANY_CARD)],
        "for_any": for_any,
        "types": {kind.name: [*kind.needs, *kind.may_have, *for_any] for kind in schema.types},
    }
