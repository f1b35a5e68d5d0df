"""Packs a recorded game for the replay viewer (`templates/viewer.js`)."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from decklab.engine.narration import Area, Narrator, Spot
from decklab.formats import Json
from decklab.model.escaping import printable
from decklab.render.colours import deck_colours
from decklab.studies.replay import Decision, Recording, story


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


def viewer_data(
    game: Recording,
    when: str = "",
    colours: Mapping[str, str] | None = None,
    parting: int | None = None,
) -> Json:
    """It has a frame for the opening, and one for the table after each decision.

    `parting` is the decision at which the game first differs from another that it is compared with.
    """
    table, names, first = _Table(game.narrator), game.narrator.cast.names, game.first_player
    opening = {
        "turn": game.opening["turn"],
        "actor": first,
        "story": [f"{names[first]} goes first."],
    }
    frames, before = [{**opening, "sides": table.sides(game.opening)}], game.opening
    for decision in game.decisions:
        told = {"turn": decision.turn, "actor": decision.player, "story": story(decision.events)}
        frames.append({**told, **table.after(before, decision)})
        before = decision.state
    frames[-1]["story"].append(game.verdict)
    # A game may end as a turn begins, with no decision made in it.
    frames[-1]["turn"] = game.result["turns"]
    agents = ", ".join(dict.fromkeys(agent.name for agent in game.match.agents))
    data = {
        "title": " vs ".join(names) + f", {when}" * bool(when),
        "about": f"Game {game.index} of seed {game.match.seed}, played by {agents}",
        "names": names,
        "colours": _colours(game, colours or {}),
        "verdict": game.verdict,
        "parting": None if parting is None else parting + 1,
        "frames": frames,
        "areas": table.areas.items,
        "faces": table.faces.items,
    }
    return {key: _visible(value) for key, value in data.items()}


def _colours(game: Recording, colours: Mapping[str, str]) -> list[str]:
    """Each deck's own, unless two seats would then look alike."""
    own = [colours.get(deck.name, "") for deck in game.match.decks]
    are_distinct = all(own) and len(set(own)) == len(own)
    return own if are_distinct else list(deck_colours(game.narrator.cast.names).values())


class _Table:
    """Turns states into what each side shows."""

    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self.faces, self.areas = narrator, _Shelf(), _Shelf()

    def sides(self, state: Json) -> list[Json]:
        return [self._side(state, place) for place in range(len(state["players"]))]

    def after(self, before: Json, decision: Decision) -> Json:
        """An attack marks its attacker and its target. One that it removes is shown a last time."""
        sides, marks = self.sides(decision.state), []
        for role, spot in zip(
            ("attacker", "target"),
            self._narrator.clash(before, decision.action) or (),
            strict=False,
        ):
            was, now = (
                self._narrator.areas(state, spot.place) for state in (before, decision.state)
            )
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
        hand = Area("Hand", "", [narrator.face(place, card) for card in player["hand"]])
        return {
            "life": player["life"],
            "out": not player.get("alive", player["life"] > 0),
            "deck": len(player["library"]),
            "areas": [self._shelved(area) for area in (*narrator.areas(state, place), hand)],
        }

    def _shelved(self, area: Area) -> int:
        faces = [self.faces.place(asdict(face)) for face in area.faces]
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
