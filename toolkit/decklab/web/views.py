"""The open pool as the page is told it."""

from functools import lru_cache

from decklab.engine.contract import number_rule
from decklab.errors import Problem
from decklab.formats import Json
from decklab.games.bundled import shown_path
from decklab.games.legality import copy_limit
from decklab.games.registry import all_games, game_of
from decklab.model.card import Card
from decklab.model.card_edits import cells_of
from decklab.model.headers import FOR_ANY_CARD
from decklab.model.limits import MAX_POOL_CARDS
from decklab.model.pool import Deck, Pool
from decklab.model.schema import Schema
from decklab.model.tokens import tokens_of
from decklab.players.agents import JUDGE
from decklab.render.colours import deck_colours
from decklab.run.adviser import THINKER
from decklab.studies.results import to_json
from decklab.studies.validation import describe_deck
from decklab.web.edits import EditedPool
from decklab.web.workspace import Workspace


def pool_view(workspace: Workspace) -> Json:
    edited, history = workspace.now, workspace.history
    pool, game = edited.pool, game_of(edited.pool)
    colours = deck_colours(dict.fromkeys([*edited.saved_decks, *edited.decks]))
    return {
        "revision": workspace.revision,
        "name": pool.name,
        "path": shown_path(str(workspace.source.resolve())),
        "title": pool.schema.title,
        "schema": _schema_view(pool.schema),
        "seats": game.max_players,
        "agents": opponents_offered(pool),
        "cards": [card_view(edited, card) for card in pool.cards],
        "decks": [
            _deck_view(edited, at) | {"colour": colours[at.name]} for at in edited.decks.values()
        ],
        "warnings": list(map(str, edited.saved.pool.warnings)),
        "unsaved": len(edited.edits),
        "undo": history.to_undo,
        "redo": history.to_redo,
        "conflict": workspace.both_versions() if workspace.is_outdated() else None,
    }


def opponents_offered(pool: Pool) -> list[str]:
    return [JUDGE, THINKER, "search", *game_of(pool).styles, "random"]


def card_view(edited: EditedPool, card: Card) -> Json:
    """`saved` has the saved cells that an edit has changed. A new card has None there."""
    pool, saved = edited.pool, edited.saved.pool.by_id.get(card.id)
    changed = edited.edits.cards.get(card.id, {})
    return {
        "id": card.id,
        "label": pool.label(card),
        "cells": cells_of(card),
        "text": _rules_text(pool.schema.game, card),
        "most": copy_limit(pool, card),
        "saved": saved and {column: cells_of(saved)[column] for column in changed},
    }


def problem_view(problem: Problem) -> Json:
    return {"message": problem.message, "column": problem.column, "line": problem.line}


@lru_cache(MAX_POOL_CARDS)
def _rules_text(game: str, card: Card) -> str:
    return all_games()[game].rules_text(card)


def _deck_view(edited: EditedPool, deck: Deck) -> Json:
    check = describe_deck(deck)
    # A deck that is still being built opens in some way too.
    has_hand = check.size >= number_rule(deck.pool.rules, "opening_hand")
    odds = game_of(deck.pool).opening_odds(deck) if has_hand and not check.legal else check.odds
    return {
        **to_json(check),
        "odds": to_json(odds),
        "copies": dict(deck.counts),
        "tokens": [token.id for token in tokens_of(deck)],
        "edited": deck.name in edited.edits.decks,
        "is_new": deck.name not in edited.saved_decks,
    }


def _schema_view(schema: Schema) -> Json:
    for_any = [column.name for column in FOR_ANY_CARD]
    return {
        "columns": [{"name": at.name, "kind": at.kind} for at in (*schema.columns, *FOR_ANY_CARD)],
        "for_any": for_any,
        "types": {kind.name: [*kind.needs, *kind.may_have, *for_any] for kind in schema.types},
    }
