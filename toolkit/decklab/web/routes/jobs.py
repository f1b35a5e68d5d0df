"""Starting, following and cancelling the work that takes games, and the report that it leaves."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import FileResponse, PlainTextResponse, Response
from pydantic import BaseModel

from decklab.formats import Json
from decklab.web.jobs import Job, Work
from decklab.web.questions import Questions
from decklab.web.routes import PoolRevision, TheStudio
from decklab.web.studio import ANSWERS
from decklab.web.workspace import REPORT

router = APIRouter()

_NOT_FOUND = 404


class Question(BaseModel):
    deck: str = ""
    card: str = ""
    stat: str | None = None


@router.post("/jobs/{kind}")
def start(
    studio: TheStudio,
    revision: PoolRevision,
    kind: Literal["matchups", "field", "rules", "trial", "cost", "advice", "swaps", "completion"],
    question: Question,
) -> Json:
    with studio.workspace(revision) as workspace:
        ask = Questions(workspace.now, studio.options, studio.lessons)
        works: dict[str, Work] = {
            "matchups": partial(ask.matchups, studio.known[kind], None),
            "field": partial(ask.matchups, studio.known[kind], question.deck),
            "rules": partial(ask.rules, None),
            "trial": partial(ask.trial, question.card),
            "cost": partial(ask.cost, question.card, question.stat),
            "advice": partial(ask.advice, workspace.store.folder / REPORT),
            "swaps": partial(ask.swaps, question.deck),
            "completion": partial(ask.completion, question.deck),
        }

        def keeping(job: Job) -> Iterator[Json]:
            for result in works[kind](job):
                with studio.workspace() as later:
                    later.keep_answer(kind, result, ask.edited)
                yield result

        return studio.jobs.start(kind, keeping if kind in ANSWERS else works[kind])


@router.get("/jobs/{kind}")
def follow(studio: TheStudio, kind: str) -> Json:
    return studio.jobs.state(kind)


@router.delete("/jobs/{kind}")
def cancel(studio: TheStudio, kind: str, number: int) -> Json:
    if studio.jobs.state(kind).get("number") == number:
        studio.jobs.cancel(kind)
    return studio.jobs.state(kind)


@router.get("/report")
def report(studio: TheStudio) -> Response:
    with studio.workspace() as workspace:
        page = workspace.store.folder / REPORT / "index.html"
    if not page.is_file():
        return PlainTextResponse("There is no report yet. Ask for advice first.", _NOT_FOUND)
    # The page has a policy of its own, which lets its scripts run and fetch nothing.
    return FileResponse(page, headers={"Content-Security-Policy": "frame-ancestors 'none'"})
