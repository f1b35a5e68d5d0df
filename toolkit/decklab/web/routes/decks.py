"""Making, changing, renaming, removing, pasting and exporting decks."""

from collections import Counter
from typing import Annotated, Literal
from urllib.parse import quote

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from decklab.errors import InputError
from decklab.formats import Json
from decklab.formats.decks.reader import read_decks
from decklab.formats.decks.writer import deck_file
from decklab.model.escaping import file_stem
from decklab.model.limits import MAX_COUNT
from decklab.web.answers import Basis
from decklab.web.card_changes import check_storable
from decklab.web.routes import PoolRevision, TheStudio
from decklab.web.views import pool_view
from decklab.web.workspace import StaleError

router = APIRouter(prefix="/deck")


class DeckName(BaseModel):
    name: str


class NewDeck(DeckName):
    like: str | None = None


class DeckChange(DeckName):
    """Copies to add or take out, by card id."""

    by: dict[str, Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]]


class PastedList(DeckName):
    text: str


class Renaming(DeckName):
    to: str


class AnswerStep(DeckName):
    kind: str
    step: int


@router.post("/new")
def new_deck(studio: TheStudio, revision: PoolRevision, new: NewDeck) -> Json:
    with studio.workspace(revision) as workspace:
        counts = workspace.now.deck(new.like).counts if new.like else {}
        edited, name = workspace.now.with_new_deck(new.name, counts)
        workspace.edit(edited, f"Make {name}")
        return {"name": name, "pool": pool_view(workspace)}


@router.post("/change")
def change_deck(studio: TheStudio, revision: PoolRevision, change: DeckChange) -> Json:
    with studio.workspace(revision) as workspace:
        counts = Counter(workspace.now.deck(change.name).counts)
        counts.update(change.by)
        workspace.edit(workspace.now.with_deck(change.name, counts), f"Change {change.name}")
        return {"pool": pool_view(workspace)}


@router.post("/follow")
def follow_answer(studio: TheStudio, revision: PoolRevision, at: AnswerStep) -> Json:
    """Makes the next of the best swaps, or completes the deck."""
    with studio.workspace(revision) as workspace:
        answer = workspace.answers.find(at.kind, at.name)
        taken = answer and Basis(workspace.now).steps_taken(answer)
        if not answer or taken != at.step or at.step + 1 >= len(answer.lists):
            raise StaleError("That was worked out for the deck and the cards as they were.")
        edited = workspace.now.with_deck(at.name, answer.lists[at.step + 1])
        workspace.edit(edited, f"Change {at.name}")
        return {"pool": pool_view(workspace)}


@router.post("/paste")
def paste_deck(studio: TheStudio, revision: PoolRevision, pasted: PastedList) -> Json:
    """A list with a line that means no card is refused whole, so that no line is lost unseen."""
    with studio.workspace(revision) as workspace:
        check_storable(pasted.text)
        deck, *others = read_decks(pasted.text.encode(), None, workspace.now.pool)
        if others:
            raise InputError("This table holds several decks. Paste one.")
        if errors := [problem for problem in deck.problems if problem.severity == "error"]:
            raise InputError(*errors)
        if not deck.counts:
            raise InputError("There is no card in this list, so the deck stays as it is.")
        edited = workspace.now.with_deck(pasted.name, deck.counts)
        workspace.edit(edited, f"Paste into {pasted.name}")
        return {"notes": [at.message for at in deck.problems], "pool": pool_view(workspace)}


@router.post("/rename")
def rename_deck(studio: TheStudio, revision: PoolRevision, deck: Renaming) -> Json:
    with studio.workspace(revision) as workspace:
        edited, name = workspace.now.with_deck_name(deck.name, deck.to)
        workspace.edit(edited, f"Rename {deck.name}")
        return {"name": name, "pool": pool_view(workspace)}


@router.post("/remove")
def remove_deck(studio: TheStudio, revision: PoolRevision, deck: DeckName) -> Json:
    with studio.workspace(revision) as workspace:
        workspace.edit(workspace.now.without_deck(deck.name), f"Remove {deck.name}")
        notes = [f"Removed the deck {deck.name}. Undo brings it back."]
        return {"notes": notes, "pool": pool_view(workspace)}


@router.post("/revert")
def revert_deck(studio: TheStudio, revision: PoolRevision, deck: DeckName) -> Json:
    with studio.workspace(revision) as workspace:
        workspace.edit(workspace.now.with_saved_deck(deck.name), f"Revert {deck.name}")
        return {"pool": pool_view(workspace)}


@router.get("/export")
def export_deck(studio: TheStudio, name: str, suffix: Literal["txt", "csv", "cod"]) -> Response:
    with studio.workspace() as workspace:
        text = deck_file(workspace.now.deck(name), f".{suffix}", comment=name)
    disposition = f"attachment; filename*=UTF-8''{quote(file_stem(name))}.{suffix}"
    return Response(text, media_type="text/plain", headers={"Content-Disposition": disposition})
