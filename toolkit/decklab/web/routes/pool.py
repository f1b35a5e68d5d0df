"""The pool as a whole and its cards: reading, editing, undoing and saving."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from decklab.formats import Json
from decklab.web.routes import TheStudio
from decklab.web.views import card_view, pool_view, problem_view

router = APIRouter()


class CardEdit(BaseModel):
    """A card with no `id` is new. Edits with one `typing` are undone together."""

    id: str | None = None
    cells: dict[str, str]
    typing: str | None = None
    preview: bool = False


class CardId(BaseModel):
    id: str


class Resolution(BaseModel):
    keep_edits: bool


@router.get("/pool")
def pool(studio: TheStudio) -> Json:
    with studio.workspace() as workspace:
        workspace.follow_disk()
        return {"pool": pool_view(workspace)}


@router.post("/card")
def edit_card(studio: TheStudio, edit: CardEdit) -> Json:
    with studio.workspace() as workspace:
        workspace.follow_disk()
        edited, card_id = workspace.now.with_card(edit.id, edit.cells)
        card = edited.pool.by_id[card_id]
        warnings = list(map(problem_view, edited.pool.schema.check_card(card)))
        answer = {"card": card_view(edited, card), "warnings": warnings}
        if edit.preview:
            return answer
        workspace.edit(edited, f"{'Edit' if edit.id else 'Add'} {card.name}", edit.typing)
        return {**answer, "pool": pool_view(workspace)}


@router.post("/card/revert")
def revert_card(studio: TheStudio, card: CardId) -> Json:
    with studio.workspace() as workspace:
        name = workspace.now.pool.card(card.id).name
        deed = "Revert" if card.id in workspace.now.saved.pool.by_id else "Remove"
        workspace.edit(workspace.now.without_card_edit(card.id), f"{deed} {name}")
        return {"pool": pool_view(workspace)}


@router.post("/history/{way}")
def move_in_history(studio: TheStudio, way: Literal["undo", "redo"]) -> Json:
    with studio.workspace() as workspace:
        workspace.move_in_history(-1 if way == "undo" else 1)
        return {"pool": pool_view(workspace)}


@router.post("/save")
def save(studio: TheStudio) -> Json:
    """Where the disk has changed, nothing is saved, and the pool's `conflict` shows both."""
    with studio.workspace() as workspace:
        notes = [] if workspace.is_outdated() else workspace.save()
        return {"notes": notes, "pool": pool_view(workspace)}


@router.post("/save-copy")
def save_copy(studio: TheStudio) -> Json:
    with studio.workspace() as workspace:
        return {"notes": workspace.save_as_copy(), "pool": pool_view(workspace)}


@router.post("/take-disk")
def take_disk(studio: TheStudio, resolution: Resolution) -> Json:
    with studio.workspace() as workspace:
        workspace.take_disk(resolution.keep_edits)
        return {"pool": pool_view(workspace)}
