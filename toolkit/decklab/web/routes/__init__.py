"""What the page may ask of the server. These routes are the page's own, and not public."""

from typing import Annotated

from fastapi import Depends, Header, Request

from decklab.web.desk import Desk
from decklab.web.studio import Studio


def _desk(request: Request) -> Desk:
    desk: Desk = request.app.state.desk
    return desk


def _studio(request: Request) -> Studio:
    return _desk(request).studio


TheDesk = Annotated[Desk, Depends(_desk)]
TheStudio = Annotated[Studio, Depends(_studio)]

# A request that changes or starts anything names the state that it was made for.
PoolRevision = Annotated[str, Header(alias="Pool-Revision")]
GameState = Annotated[str, Header(alias="Game-State")]
