"""Packs a recorded game for the replay viewer (`templates/viewer.js`)."""

from collections.abc import Mapping
from typing import Any

from decklab.engine.story.teaching import ending_in_english
from decklab.formats import Json
from decklab.model.escaping import printable
from decklab.render.board import Board, story_of
from decklab.render.colours import deck_colours
from decklab.run.playthrough import Playthrough
from decklab.studies.replay import Recording


def _visible(value: Any) -> Any:
    """Control characters are spelled out, as on the rest of the page."""
    if isinstance(value, dict):
        return {printable(key): _visible(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_visible(item) for item in value]
    return printable(value) if isinstance(value, str) else value


def viewer_data(
    game: Recording,
    when: str = "",
    colours: Mapping[str, str] | None = None,
    parting: int | None = None,
    start: int | None = None,
) -> Json:
    """It has a frame for the opening, and one for the table after each decision.

    `parting` is the decision at which the game first differs from another that it is compared with.
    The viewer opens at the decision `start`, if one is given.
    """
    # It is played again, since a recording's states do not say which card is which.
    again = Playthrough(game.match, game.index)
    board, names, first = Board(again.narrator), again.cast.names, game.first_player
    opening = {
        "turn": game.opening["turn"],
        "actor": first,
        "story": [f"{names[first]} goes first."],
    }
    frames = [opening | board.frame(scene := again.narrator.scene())]
    for decision in game.decisions:
        events = again.events_of(decision.action)
        told = {"turn": decision.turn, "actor": decision.player, "story": story_of(events, scene)}
        frames.append(told | board.frame(scene := again.narrator.scene(), events))
    frames[-1]["story"].append(game.verdict)
    # A game may end as a turn begins, with no decision made in it.
    frames[-1]["turn"] = game.result["turns"]
    agents = ", ".join(dict.fromkeys(agent.name for agent in game.match.agents))
    data = {
        "title": " vs ".join(names) + f", {when}" * bool(when),
        "about": f"Game {game.index} of seed {game.match.seed}, played by {agents}",
        "colours": _colours(game, colours or {}),
        "verdict": game.verdict,
        "winner": game.result["winner"],
        "reason": ending_in_english(game.match.game.book, game.result["ending"]),
        "parting": None if parting is None else parting + 1,
        "start": 0 if start is None else start + 1,
        "frames": frames,
        **board.to_json(),
    }
    return {key: _visible(value) for key, value in data.items()}


def _colours(game: Recording, colours: Mapping[str, str]) -> list[str]:
    """Each deck's own, unless two seats would then look alike."""
    own = [colours.get(deck.name, "") for deck in game.match.decks]
    are_distinct = all(own) and len(set(own)) == len(own)
    return own if are_distinct else list(deck_colours(game.narrator.cast.names).values())
