"""Completing the effect language, and its reference."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel, Field

from decklab.formats import Json
from decklab.model.limits import MAX_TEXT
from decklab.studies.results import to_json
from decklab.web.language.completion import completion
from decklab.web.language.reference import entries_for
from decklab.web.routes import TheStudio

router = APIRouter(prefix="/language")


class Begun(BaseModel):
    """`text` is what stands before the caret."""

    text: str = Field(max_length=MAX_TEXT)
    part: Literal["effect", "keywords", "requirement", "steps", "condition", "selector", "formula"]


@router.post("/complete")
def complete(studio: TheStudio, begun: Begun) -> Json:
    with studio.workspace() as workspace:
        pool = workspace.now.pool
    return dict(to_json(completion(begun.text, begun.part, pool)))


@router.get("/reference")
def reference(studio: TheStudio) -> Json:
    with studio.workspace() as workspace:
        pool = workspace.now.pool
    return {"entries": to_json(entries_for(pool))}
