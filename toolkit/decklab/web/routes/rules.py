"""Changing the rules: as text, by a choice, or by declaring a name."""

from fastapi import APIRouter
from pydantic import BaseModel

from decklab.errors import InputError
from decklab.formats import Json
from decklab.web.routes import PoolRevision, TheStudio
from decklab.web.rules.choosing import choice_at, chosen, declared, undeclared
from decklab.web.views import pool_view

router = APIRouter(prefix="/rules")


class Typed(BaseModel):
    """`at` is a file, or a choice's path. Edits with one `typing` are undone together."""

    at: str
    text: str
    typing: str | None = None


class Name(BaseModel):
    table: str
    name: str
    text: str = ""


@router.post("/text")
def edit_text(studio: TheStudio, revision: PoolRevision, typed: Typed) -> Json:
    with studio.workspace(revision) as workspace:
        edited = workspace.now.with_rule_texts({typed.at: typed.text})
        workspace.edit(edited, f"Edit {typed.at}", typed.typing)
        return {"pool": pool_view(workspace)}


@router.post("/choice")
def choose(studio: TheStudio, revision: PoolRevision, typed: Typed) -> Json:
    with studio.workspace(revision) as workspace:
        # From before the typing, since a field that was blank on the way took its key out.
        start = workspace.now.saved.under(workspace.history.before(typed.typing).rules)
        choice = choice_at(start, typed.at)
        edited = workspace.now.with_rule_texts(chosen(start, choice, typed.text))
        workspace.edit(edited, f"Change {typed.at}", typed.typing)
        return {"pool": pool_view(workspace)}


@router.post("/declare")
def declare(studio: TheStudio, revision: PoolRevision, new: Name) -> Json:
    with studio.workspace(revision) as workspace:
        texts = declared(workspace.now.saved, new.table, new.name, new.text)
        workspace.edit(workspace.now.with_rule_texts(texts), f"Add {new.name}")
        return {"pool": pool_view(workspace)}


@router.post("/remove")
def remove(studio: TheStudio, revision: PoolRevision, old: Name) -> Json:
    with studio.workspace(revision) as workspace:
        texts = undeclared(workspace.now.saved, old.table, old.name)
        edited = workspace.now.with_rule_texts(texts)
        if edited.saved.card_data != workspace.now.saved.card_data:
            # A new name stands beside it, but this was not meant as a rename.
            raise InputError("Cards still use it. Change those, and save first.")
        workspace.edit(edited, f"Remove {old.name}")
        return {
            "notes": [f"Removed {old.name}. Undo brings it back."],
            "pool": pool_view(workspace),
        }


@router.post("/revert")
def revert(studio: TheStudio, revision: PoolRevision) -> Json:
    with studio.workspace(revision) as workspace:
        edited = workspace.now.with_rule_texts(workspace.now.saved.original.rule_texts)
        workspace.edit(edited, "Revert the rules")
        return {"pool": pool_view(workspace)}
