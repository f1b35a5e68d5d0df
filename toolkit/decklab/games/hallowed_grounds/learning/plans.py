"""The ways of playing a turn that the learned player tries.

Attacks add up, so one alone shows little. A plan is a whole turn by the script, which may hold back
the cards in hand, and may go for the Castle whatever else there is to attack.
"""

from decklab.engine.actions import NO_ACTION, Actions, make_action, side_of, target_of, verb_of
from decklab.engine.dice import Dice
from decklab.games.hallowed_grounds.heuristic.candidates import list_candidates
from decklab.games.hallowed_grounds.heuristic.decisions import scripted_action
from decklab.games.hallowed_grounds.heuristic.deploy import develop
from decklab.games.hallowed_grounds.heuristic.forces import muster
from decklab.games.hallowed_grounds.heuristic.lethal import lethal_action
from decklab.games.hallowed_grounds.heuristic.memory import Memory
from decklab.games.hallowed_grounds.rules.state import Board, Move, View
from decklab.games.hallowed_grounds.styles import AGGRESSIVE, HEURISTIC
from decklab.jit.kernels import inline, kernel

_HOLDS_BACK, _ALL_IN = 1, 2  # The bits of a plan.
PLANS = 4
ROLLOUTS_PER_EFFORT = 0.2

_USUAL_LIFE, _USUAL_WARINESS = HEURISTIC["life"], HEURISTIC["wariness"]
_ALL_IN_LIFE, _ALL_IN_WARINESS = AGGRESSIVE["life"], AGGRESSIVE["wariness"]


@kernel
def _lethal(view: View) -> int:
    board, (power, _) = view.board, muster(view)
    action, side = NO_ACTION, board.after[board.to_move]
    while board.may_attack and action == NO_ACTION and side != board.to_move:
        action, side = lethal_action(view, side, power), board.after[side]
    return action


@kernel
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    board, style = view.board, memory.style
    # With a big hand the search for a lethal is slow, so one that fails is not repeated that turn.
    if memory.notes.no_lethal_turn != board.turn:
        action = _lethal(view)
        if action != NO_ACTION:
            return action
        memory.notes.no_lethal_turn = board.turn
    if not plan & _HOLDS_BACK and board.last_attack == NO_ACTION:
        action = develop(view, view.players[board.to_move], style)
        if action != NO_ACTION:
            return action
    style.life = _ALL_IN_LIFE if plan & _ALL_IN else _USUAL_LIFE
    style.wariness = _ALL_IN_WARINESS if plan & _ALL_IN else _USUAL_WARINESS
    # That leaves the script nothing to prepare, so it goes on to fight.
    memory.notes.idle_until = board.peaceful_actions + 1
    return scripted_action(view, memory, dice)


@inline
def plan_without(view: View, planned: int, plan: int) -> int:
    return plan


@inline
def is_worth_trying(plan: int, view: View, usual: Board) -> bool:
    seat = view.board.to_move
    if usual.winner == seat:
        return False
    if plan & _HOLDS_BACK and usual.players[seat].hand_size == view.players[seat].hand_size:
        return False
    if not plan & _ALL_IN:
        return True
    other_targets = 0
    for side in range(view.rules.seats):
        enemy = view.players[side]
        other_targets += (side != seat) * (enemy.braves.count + enemy.ground_count)
    return other_targets > 0 and (view.board.ready.count > 0 or not plan & _HOLDS_BACK)


@inline
def _lays_a_card(action: int) -> bool:
    return Move.PLAY_GROUND <= verb_of(action) <= Move.PLAY_BRAVE


@inline
def _aim_of(action: int) -> int:
    return make_action(verb_of(action), 0, target_of(action), side_of(action))


@inline
def _is_close_rival(action: int, planned: int) -> bool:
    """Another target for an attack, or one more card before the turn ends."""
    ends = verb_of(planned) == Move.END_TURN
    return verb_of(action) >= Move.ATTACK_SITE or (ends and _lays_a_card(action))


@inline
def list_alternatives(
    view: View, memory: Memory, planned: int, thorough: bool, actions: Actions
) -> None:
    last = view.board.last_attack
    has_lethal = memory.notes.no_lethal_turn != view.board.turn
    keeps_aim = last != NO_ACTION and _aim_of(last) == _aim_of(planned)
    if has_lethal or keeps_aim or (_lays_a_card(planned) and not thorough):
        return
    list_candidates(view, actions)
    kept = 0
    for action in actions:
        actions[kept] = action
        kept += action != planned and (thorough or _is_close_rival(action, planned))
    actions.count = kept


@inline
def count_waste(view: View, memory: Memory, after: Board) -> int:
    return 0


@inline
def may_be_surprised(view: View) -> bool:
    return False
