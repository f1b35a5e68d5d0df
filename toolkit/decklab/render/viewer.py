"""Packs a recorded game for the replay viewer (`templates/viewer.js`)."""

import json
from typing import Any

from decklab.model.text import printable
from decklab.studies.replay import Recording
from decklab.studies.results import Json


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


def viewer_data(recording: Recording, when: str = "") -> Json:
    faces, areas = _Shelf(), _Shelf()
    frames = list(recording.frames())
    for side in (side for frame in frames for side in frame["sides"]):
        side["areas"] = [
            areas.place({**area, "faces": [faces.place(face) for face in area["faces"]]})
            for area in side["areas"]
        ]
    agents = ", ".join(dict.fromkeys(agent.name for agent in recording.match.agents))
    game = {
        "title": " vs ".join(recording.names) + f", {when}" * bool(when),
        "about": f"Game {recording.index} of seed {recording.match.seed}, played by {agents}",
        "names": recording.names,
        "verdict": recording.verdict,
        "frames": frames,
        "areas": areas.items,
        "faces": faces.items,
    }
    return {key: _visible(value) for key, value in game.items()}
