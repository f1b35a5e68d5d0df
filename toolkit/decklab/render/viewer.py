"""Packs a recorded game for the replay viewer (`templates/viewer.js`)."""

import json
from dataclasses import asdict
from typing import Any

from decklab.engine.narration import Area
from decklab.formats import Json
from decklab.model.escaping import printable
from decklab.studies.replay import Recording, story


class _Shelf:
    """Keeps each distinct value once. Most of a table is the same from one frame to the next."""

    def __init__(self) -> None:
        self.items: list[object] = []
        self._places: dict[str, int] = {}

    def place(self, item: object) -> int:
        place = self._places.setdefault(json.dumps(item), len(self.items))
        if place == len(self.items):
            self.items.append(item)
        return place


def _visible(value: Any) -> Any:
    """Control characters are spelled out, as on the rest of the page."""
    if isinstance(value, dict):
        return {key: _visible(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_visible(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def viewer_data(game: Recording, when: str = "") -> Json:
    """It has a frame for the opening, and one for the table after each decision."""
    narrator, faces, areas = game.narrator, _Shelf(), _Shelf()
    names = narrator.cast.names

    def shelved(area: Area) -> int:
        return areas.place({**vars(area), "faces": [faces.place(asdict(f)) for f in area.faces]})

    def side(state: Json, place: int) -> Json:
        player = state["players"][place]
        hand = Area("Hand", "", [narrator.face(place, card) for card in player["hand"]])
        shown = [shelved(area) for area in (*narrator.areas(state, place), hand)]
        return {"life": player["life"], "deck": len(player["library"]), "areas": shown}

    def frame(turn: int, actor: int, sentences: list[str], state: Json) -> Json:
        sides = [side(state, place) for place in range(len(names))]
        return {"turn": turn, "actor": actor, "story": sentences, "sides": sides}

    first = game.first_player
    frames = [frame(game.opening["turn"], first, [f"{names[first]} goes first."], game.opening)]
    frames += (frame(d.turn, d.player, story(d.events), d.state) for d in game.decisions)
    frames[-1]["story"].append(game.verdict)
    agents = ", ".join(dict.fromkeys(agent.name for agent in game.match.agents))
    data = {
        "title": " vs ".join(names) + f", {when}" * bool(when),
        "about": f"Game {game.index} of seed {game.match.seed}, played by {agents}",
        "names": names,
        "verdict": game.verdict,
        "frames": frames,
        "areas": areas.items,
        "faces": faces.items,
    }
    return {key: _visible(value) for key, value in data.items()}
