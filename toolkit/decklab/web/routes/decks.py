"""Making, changing, pasting and exporting decks."""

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
from decklab.web.routes import TheStudio
from decklab.web.views import pool_view

router = APIRouter(prefix="/deck")


class DeckName(BaseModel):
    name: str


class NewDeck(DeckName):
    like: str | None = None


class DeckChange(DeckName):
    """Copies to add or take out, by card id. Quick clicks then add up in any order."""

    by: dict[str, Annotated[int, Field(ge=-MAX_COUNT, le=MAX_COUNT)]]


class PastedList(DeckName):
    text: str


@router.post("/new")
def new_deck(studio: TheStudio, new: NewDeck) -> Json:
    with studio.workspace() as workspace:
        workspace.follow_disk()
        name = workspace.now.free_deck_name(new.name)
        counts = workspace.now.deck(new.like).counts if new.like else {}
        workspace.edit(workspace.now.with_deck(name, counts), f"Make {name}")
        return {"name": name, "pool": pool_view(workspace)}


@router.post("/change")
def change_deck(studio: TheStudio, change: DeckChange) -> Json:
    with studio.workspace() as workspace:
        workspace.follow_disk()
        counts = Counter(workspace.now.deck(change.name).counts)
        counts.update(change.by)
        workspace.edit(workspace.now.with_deck(change.name, +counts), f"Change {change.name}")
        return {"pool": pool_view(workspace)}


@router.post("/paste")
def paste_deck(studio: TheStudio, pasted: PastedList) -> Json:
    """A list with a line that means no card is refused whole, so that no line is lost unseen."""
    with studio.workspace() as workspace:
        name = workspace.now.deck(pasted.name).name
        deck, *others = read_decks(pasted.text.encode(errors="replace"), None, workspace.now.pool)
        if others:
            raise InputError("This table holds several decks. Paste one.")
        if errors := [problem for problem in deck.problems if problem.severity == "error"]:
            raise InputError(*errors)
        workspace.edit(workspace.now.with_deck(name, deck.counts), f"Paste into {name}")
        return {"notes": [at.message for at in deck.problems], "pool": pool_view(workspace)}


@router.post("/revert")
def revert_deck(studio: TheStudio, deck: DeckName) -> Json:
    with studio.workspace() as workspace:
        deed = "Revert" if deck.name in workspace.now.saved_decks else "Remove"
        workspace.edit(workspace.now.with_deck(deck.name, None), f"{deed} {deck.name}")
        return {"pool": pool_view(workspace)}


@router.get("/export")
def export_deck(studio: TheStudio, name: str, suffix: Literal["txt", "csv", "cod"]) -> Response:
    with studio.workspace() as workspace:
        text = deck_file(workspace.now.deck(name), f".{suffix}", comment=name)
    disposition = f"attachment; filename*=UTF-8''{quote(file_stem(name))}.{suffix}"
    return Response(text, media_type="text/plain", headers={"Content-Disposition": disposition})
