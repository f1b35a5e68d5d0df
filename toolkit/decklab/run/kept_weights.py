"""A stored run keeps the weights that play it, so that it can go on after the shipped ones change.

Its manifest names them by their digest, so a run never goes on with others.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from decklab.formats.drafts import draft_of
from decklab.players import kept
from decklab.players.weights import Weights
from decklab.run.match import Match
from decklab.run.practice import Practice

_FILE = "learned-weights.xz"


def keep_weights(match: Match, folder: Path) -> None:
    weights = next((agent.weights for agent in match.agents if agent.weights), None)
    if weights and weights != _kept(match, folder):
        with draft_of(folder / _FILE) as draft:
            draft.write_bytes(kept.encode(weights, match.game.book))


def with_weights_for(folder: Path | None, match: Match, practice: Practice) -> Match:
    """The match as the folder's weights play it, or after practice if it has none to read."""
    if not (weights := folder and _kept(match, folder)):
        return practice.given_to_all(match)
    agents = [
        replace(agent, weights=weights, practice=practice.games) if agent.weights else agent
        for agent in match.agents
    ]
    return replace(match, agents=agents)


def _kept(match: Match, folder: Path) -> Weights | None:
    with suppress(OSError):
        if found := kept.decode((folder / _FILE).read_bytes(), match.game.book):
            return found[0]
    return None
