"""The start page: opening a pool, copying an example, and making a game of a card sheet."""

import os
from collections import Counter
from pathlib import Path, PureWindowsPath
from typing import Literal

from fastapi import APIRouter
from pydantic import Base64Bytes, BaseModel, Field

from decklab.api.init import init
from decklab.errors import InputError
from decklab.formats import Json
from decklab.model.escaping import printable
from decklab.start.game import game_of_survey
from decklab.start.survey import Survey, read_any_game
from decklab.web import start_page
from decklab.web.routes import TheDesk
from decklab.web.saving import unused_folder, write_files
from decklab.web.views import problem_view

router = APIRouter(prefix="/start")


class Place(BaseModel):
    path: str


class Example(BaseModel):
    name: str
    folder: str


class Upload(BaseModel):
    key: str
    name: str = Field(min_length=1, max_length=255)

    @property
    def file(self) -> Path:
        """Only for messages, and for its suffix."""
        return Path(PureWindowsPath(printable(self.name)).name or "cards")


class Piece(Upload):
    start: int
    data: Base64Bytes


class Sheet(Upload):
    """`example` has the rules that the sheet cannot show. By default it is the nearest.

    `columns` says which has some role, where the headers are not to decide that.
    """

    size: int
    title: str = Field("", max_length=255)
    example: str | None = None
    columns: dict[Literal["cost", "attack", "health", "points", "faction", "text"], int | None] = {}

    @property
    def game_name(self) -> str:
        from_file = self.file.stem.replace("-", " ").replace("_", " ").title()
        return printable(self.title).strip() or from_file.strip() or "My Game"

    def survey(self, data: bytes) -> Survey:
        return Survey(
            read_any_game(data, str(self.file)), {str(k): n for k, n in self.columns.items()}
        )


class NewGame(Sheet):
    folder: str


@router.get("")
def offers(desk: TheDesk) -> Json:
    recent = [{"name": at.name, "path": str(at)} for at in desk.recent if os.path.lexists(at)]
    return {"examples": start_page.examples(), "recent": recent}


@router.post("/folder")
def list_folder(place: Place) -> Json:
    return start_page.listing(start_page.typed_path(place.path))


@router.post("/open")
def open_pool(desk: TheDesk, place: Place) -> Json:
    desk.open(str(start_page.typed_path(place.path)))
    return {}


@router.post("/example")
def copy_example(desk: TheDesk, example: Example) -> Json:
    desk.open(init(unused_folder(example.folder), example.name))
    return {}


@router.post("/piece")
def take_piece(desk: TheDesk, piece: Piece) -> Json:
    desk.upload.add(piece.key, str(piece.file), piece.start, piece.data)
    return {}


@router.post("/sheet")
def look_at_sheet(desk: TheDesk, sheet: Sheet) -> Json:
    """Nothing is written. With `faults`, other columns or another example may still do."""
    data = desk.upload.whole(sheet.key, sheet.size)
    survey = sheet.survey(data)
    found = {
        "headers": list(survey.free_columns.items()),
        "columns": survey.columns,
        "title": sheet.game_name,
        "folder": str(start_page.place_for(sheet.game_name.lower())),
    }
    try:
        game = game_of_survey(sheet.game_name, data, survey, sheet.example)
    except InputError as error:
        return {**found, "faults": list(map(problem_view, error.problems))}
    types = list(Counter(game.types).items())
    return {
        **found,
        "types": types,
        "example": game.example,
        "changes": game.changes,
        "left": game.left,
    }


@router.post("/game")
def make_game(desk: TheDesk, new: NewGame) -> Json:
    folder, data = unused_folder(new.folder), desk.upload.whole(new.key, new.size)
    files = game_of_survey(new.game_name, data, new.survey(data), new.example).files
    write_files(folder, {k: at.encode() if isinstance(at, str) else at for k, at in files.items()})
    desk.open(folder)
    return {}
