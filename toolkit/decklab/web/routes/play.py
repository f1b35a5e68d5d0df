"""Taking a seat in a game."""

from collections.abc import Iterator

from fastapi import APIRouter
from pydantic import BaseModel

from decklab.errors import InputError
from decklab.formats import Json
from decklab.web.jobs import Job
from decklab.web.routes import GameState, PoolRevision, TheStudio
from decklab.web.table import Table
from decklab.web.views import OPPONENTS

router = APIRouter(prefix="/game")


class NewGame(BaseModel):
    """The first deck is the person's, and the others have an agent each."""

    decks: list[str]
    agents: list[str]


class Move(BaseModel):
    """`switched` has the keys of the cards that change position, or that a mulligan swaps."""

    move: int
    switched: list[str] = []


class Moves(BaseModel):
    moves: list[int]


def _shown(table: Table) -> Json:
    return {"game": table.seat and table.seat.to_json(), "state": table.state}


@router.get("")
def game(studio: TheStudio) -> Json:
    with studio.table() as table:
        return _shown(table)


@router.post("/new")
def new_game(studio: TheStudio, revision: PoolRevision, state: GameState, new: NewGame) -> Json:
    with studio.workspace(revision) as workspace:
        decks = list(map(workspace.now.deck, new.decks))
        if not set(new.agents) <= set(OPPONENTS):
            raise InputError("Choose each opponent from the list.")
    with studio.table() as table:
        table.check(state)
        table.start(decks, new.agents)
        studio.jobs.cancel("review")
        return _shown(table)


@router.post("/move")
def move(studio: TheStudio, state: GameState, move: Move) -> Json:
    with studio.table() as table:
        seat = table.seat_at(state)
        seat.move(move.move, move.switched)
        table.keep(seat)
        return _shown(table)


@router.post("/outcomes")
def outcomes(studio: TheStudio, state: GameState, asked: Moves) -> Json:
    with studio.table() as table:
        return {"outcomes": table.seat_at(state).outcomes(asked.moves)}


@router.post("/take-back")
def take_back(studio: TheStudio, state: GameState) -> Json:
    with studio.table() as table:
        table.keep(table.seat_at(state).taken_back())
        studio.jobs.cancel("review")
        return _shown(table)


@router.post("/resign")
def resign(studio: TheStudio, state: GameState) -> Json:
    with studio.table() as table:
        seat = table.seat_at(state)
        seat.resigned = not seat.over or seat.resigned
        table.keep(seat)
        return _shown(table)


@router.post("/hint")
def hint(studio: TheStudio, state: GameState) -> Json:
    with studio.table() as table:
        return table.seat_at(state).hint()


@router.post("/review")
def review(studio: TheStudio, state: GameState) -> Json:
    with studio.table() as table:
        seat = table.seat_at(state)
        if not seat.over:
            raise InputError("A game is reviewed once it is over.")

    def work(job: Job) -> Iterator[Json]:
        def tell(share: float) -> None:
            job.foresee(share, None)
            job("Weighing your moves", 0, 0)

        return seat.review(tell)

    return studio.jobs.start("review", work)
