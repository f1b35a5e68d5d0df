"""What the page may ask of the server. These routes are the page's own, and not public."""

from typing import Annotated

from fastapi import Depends, Request

from decklab.web.studio import Studio


def _studio(request: Request) -> Studio:
    studio: Studio = request.app.state.studio
    return studio


TheStudio = Annotated[Studio, Depends(_studio)]
