"""What the play loop asks of players: a view goes in, and an action comes out.

The loop is specialised with `players.dispatch` in this module's place.
"""

from decklab.engine.actions import Actions
from decklab.engine.rules_interface import View
from decklab.jit.records import U64, Record


class Agent(Record):
    """Who plays one seat, with all that they remember."""


class Workspace(Record):
    """Room to think in. `stopped` is set from another thread, to abandon the games."""

    stopped: bool
    actions: Actions


def sit_down(agent: Agent, stream: U64) -> None:
    """Forget the last game, and take this stream of random numbers for the next."""
    raise NotImplementedError


def choose(view: View, agent: Agent, workspace: Workspace) -> int:
    """A legal action."""
    raise NotImplementedError
