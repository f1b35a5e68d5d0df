"""The moves that the learned player tries: every legal one, with the script to finish the turn."""

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice
from decklab.games.living_hell.heuristic.decisions import scripted_action
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.rules.legal import list_actions
from decklab.games.living_hell.rules.state import FACE_DOWN, Board, View
from decklab.jit.kernels import inline

PLANS = 1
ROLLOUTS_PER_EFFORT = 2.0


@inline
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    return scripted_action(view, memory, dice)


@inline
def is_worth_trying(plan: int, view: View, usual: Board) -> bool:
    return False


@inline
def list_alternatives(
    view: View, memory: Memory, planned: int, thorough: bool, actions: Actions
) -> None:
    list_actions(view, actions)
    if actions.count == 1:
        actions.count = 0


@inline
def may_be_surprised(view: View) -> bool:
    """By a Trap, or by the rest of the opponent's turn."""
    surprised = view.board.to_move != view.board.on_turn
    for support in view.players[1 - view.board.to_move].supports:
        surprised |= support.card == FACE_DOWN
    return surprised
