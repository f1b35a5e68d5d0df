"""Turns states into what each side of the table shows, for the replay viewer and the studio."""

import json

from decklab.engine.narration import CARD_BACK, Area, Spot
from decklab.engine.story.narrator import Narrator
from decklab.formats import Json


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


class Board:
    """A side lists its `areas` by number, with the hand last, and an area its `faces`."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self.faces, self.areas = narrator, _Shelf(), _Shelf()

    def sides(self, state: Json) -> list[Json]:
        return [self._side(state, place) for place in range(len(state["players"]))]

    def after(self, before: Json, action: Json, after: Json) -> Json:
        """An attack marks its attacker and its target. One that it removes is shown a last time."""
        sides, marks = self.sides(after), []
        for role, spot in zip(
            ("attacker", "target"),
            self._narrator.clash(before, action) or (),
            strict=False,
        ):
            was, now = (self._narrator.areas(state, spot.place) for state in (before, after))
            if shifted := spot.area is not None and _outline(was, spot.area) != _outline(
                now, spot.area
            ):
                sides[spot.place]["areas"][:-1] = map(self._shelved, was)
            marks.append(
                {**spot._asdict(), "role": role, "falls": shifted and _falls(was, now, spot)}
            )
        return {"sides": sides, "marks": marks}

    def _side(self, state: Json, place: int) -> Json:
        player, narrator = state["players"][place], self._narrator
        held = [
            CARD_BACK if card is None else narrator.face(place, card) for card in player["hand"]
        ]
        hand = Area("Hand", "", held)
        return {
            "life": narrator.score(player),
            "gauges": narrator.gauges(player),
            "out": not player["alive"] or player.get("life", 1) <= 0,
            "deck": narrator.cards_to_draw(state, place),
            "areas": [self._shelved(area) for area in (*narrator.areas(state, place), hand)],
        }

    def _shelved(self, area: Area) -> int:
        faces = [self.faces.place(vars(face)) for face in area.faces]
        return self.areas.place({**vars(area), "faces": faces})


def _outline(areas: list[Area], index: int) -> object:
    return len(areas), [(area.title, _names(area)) for area in areas[index : index + 1]]


def _names(area: Area) -> list[str]:
    return [face.name for face in area.faces]


def _falls(was: list[Area], now: list[Area], spot: Spot) -> bool:
    """Whether what stood on a spot has gone, and not just a neighbour of it."""
    if spot.area is None or spot.face is None:
        return True
    name = was[spot.area].faces[spot.face].name
    before, after = (sum(_names(area).count(name) for area in areas) for areas in (was, now))
    return after < before
