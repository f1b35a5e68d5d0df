"""The pool as a whole and its cards: reading, editing, undoing and saving."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from decklab.formats import Json
from decklab.model.escaping import some_of
from decklab.web.routes import PoolRevision, TheDesk, TheStudio
from decklab.web.saving import FormulasError, UnwritableError, another_place
from decklab.web.views import card_view, pool_view, problem_view
from decklab.web.workspace import Workspace

router = APIRouter()


class CardDeed(BaseModel):
    """`texts` are other cards', by id and column, where they must do without this card."""

    id: str
    texts: dict[str, dict[str, str]] | None = None


class CardEdit(BaseModel):
    """A card with no `id` is new. Edits with one `typing` are undone together."""

    id: str | None = None
    cells: dict[str, str]
    texts: dict[str, dict[str, str]] | None = None
    typing: str | None = None
    preview: bool = False


class Consent(BaseModel):
    replace_formulas: bool = False


class Place(BaseModel):
    folder: str | None = None


class Choices(BaseModel):
    """The subjects of the clashes in which the disk is to win."""

    yielded: list[str] = []


class Resolution(Choices):
    version: str | None
    keep_edits: bool


@router.get("/pool")
def pool(desk: TheDesk) -> Json:
    if desk.is_empty:
        return {"pool": None}
    with desk.studio.workspace() as workspace:
        workspace.follow_disk()
        return {"pool": pool_view(workspace)}


@router.post("/card")
def edit_card(studio: TheStudio, revision: PoolRevision, edit: CardEdit) -> Json:
    with studio.workspace(revision) as workspace:
        edited, card_id = workspace.now.with_card(edit.id, edit.cells, edit.texts)
        card = edited.pool.by_id[card_id]
        formulas = edited.card_file.warnings(card_id, workspace.now.card_file)
        warnings = list(map(problem_view, (*edited.pool.schema.check_card(card), *formulas)))
        answer = {"card": card_view(edited, card), "warnings": warnings}
        if edit.preview:
            return answer
        workspace.edit(edited, f"{'Edit' if edit.id else 'Add'} {card.name}", edit.typing)
        return {**answer, "pool": pool_view(workspace)}


@router.post("/card/revert")
def revert_card(studio: TheStudio, revision: PoolRevision, card: CardDeed) -> Json:
    with studio.workspace(revision) as workspace:
        name = workspace.now.card(card.id).name
        workspace.edit(workspace.now.with_saved_card(card.id, card.texts), f"Revert {name}")
        return {"pool": pool_view(workspace)}


@router.post("/card/remove")
def remove_card(studio: TheStudio, revision: PoolRevision, card: CardDeed) -> Json:
    with studio.workspace(revision) as workspace:
        name = workspace.now.card(card.id).name
        decks = [deck.name for deck in workspace.now.decks.values() if card.id in deck.counts]
        workspace.edit(workspace.now.without_card(card.id, card.texts), f"Remove {name}")
        places = f", from {some_of(decks)} too" if decks else ""
        notes = [f"Removed {name}{places}. Undo brings it back."]
        return {"notes": notes, "pool": pool_view(workspace)}


@router.post("/history/{way}")
def move_in_history(
    studio: TheStudio, revision: PoolRevision, way: Literal["undo", "redo"]
) -> Json:
    with studio.workspace(revision) as workspace:
        workspace.move_in_history(-1 if way == "undo" else 1)
        return {"pool": pool_view(workspace)}


@router.post("/save")
def save(studio: TheStudio, revision: PoolRevision, consent: Consent) -> Json:
    """Where the disk has changed, nothing is saved, and the pool's `conflict` shows both."""
    with studio.workspace(revision) as workspace:
        if workspace.is_outdated():
            return {"notes": [], "pool": pool_view(workspace)}
        return _saved(workspace, partial(workspace.save, consent.replace_formulas))


@router.post("/save-copy")
def save_copy(studio: TheStudio, revision: PoolRevision, place: Place) -> Json:
    with studio.workspace(revision) as workspace:
        if place.folder is None:
            return _saved(workspace, workspace.save_as_copy)
        return {"notes": workspace.save_as_copy(place.folder), "pool": pool_view(workspace)}


def _saved(workspace: Workspace, write: Callable[[], list[str]]) -> Json:
    """`notes` on what was saved, or a question: about `formulas`, or about saving `elsewhere`."""
    answer: Json
    try:
        answer = {"notes": write()}
    except FormulasError as error:
        answer = {"formulas": error.losses}
    except UnwritableError as error:
        folder = another_place(workspace.now.saved)
        answer = {"elsewhere": {"reason": str(error), "folder": str(folder)}}
    return {**answer, "pool": pool_view(workspace)}


@router.post("/both-versions")
def both_versions(studio: TheStudio, revision: PoolRevision, choices: Choices) -> Json:
    """One choice may bring about another clash."""
    with studio.workspace(revision) as workspace:
        return workspace.both_versions(choices.yielded)


@router.post("/take-disk")
def take_disk(studio: TheStudio, revision: PoolRevision, resolution: Resolution) -> Json:
    with studio.workspace(revision) as workspace:
        workspace.take_disk(resolution.version, resolution.keep_edits, resolution.yielded)
        return {"pool": pool_view(workspace)}
