"""A stored run keeps the weights that play it, so that it can go on after the shipped ones change.

Its manifest names them by their digest, so a run never goes on with others.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from decklab.formats.drafts import draft_of
from decklab.players.learned.weights import Weights, decode, encode
from decklab.run.match import Match

_FILE = "learned-weights.xz"


def keep_weights(match: Match, folder: Path) -> None:
    weights = next((agent.weights for agent in match.agents if agent.weights), None)
    if weights and weights != _kept(match, folder):
        with draft_of(folder / _FILE) as draft:
            draft.write_bytes(encode(weights, match.game))


def with_kept_weights(match: Match, practice: int, folder: Path) -> Match | None:
    """The match as the folder's weights play it, or None if it has none that can be read."""
    if not (weights := _kept(match, folder)):
        return None
    agents = [
        replace(agent, weights=weights, practice=practice) if agent.weights else agent
        for agent in match.agents
    ]
    return replace(match, agents=agents)


def _kept(match: Match, folder: Path) -> Weights | None:
    with suppress(OSError):
        return decode((folder / _FILE).read_bytes(), match.game)
    return None
