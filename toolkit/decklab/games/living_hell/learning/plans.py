"""The moves that the learned player tries: every legal one, with the script to finish the turn.

A plan is the set of cards that the script is to leave in hand.
"""

from decklab.engine.actions import Actions, subject_of, verb_of
from decklab.engine.dice import Dice
from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.heuristic.decisions import scripted_action
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.plays import bit_of
from decklab.games.living_hell.rules.combat import is_ready
from decklab.games.living_hell.rules.field import attack_of, defense_of, find_creature
from decklab.games.living_hell.rules.legal import list_actions
from decklab.games.living_hell.rules.state import FACE_DOWN, NOBODY, Board, Creature, Move, View
from decklab.jit.kernels import inline

PLANS = 1
ROLLOUTS_PER_EFFORT = 2.0

_ALL_TRIGGERS = len(Trigger)


@inline
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    memory.notes.held_back = plan
    return scripted_action(view, memory, dice)


@inline
def plan_without(view: View, planned: int, plan: int) -> int:
    if verb_of(planned) != Move.PLAY:
        return plan
    return plan | bit_of(view.hand.choices[subject_of(planned)])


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
def _adds_nothing(view: View, memory: Memory, number: int, bearer: Creature) -> bool:
    """Of a Weapon that gives only keywords, and only those that its bearer has without it."""
    card, gives = view.cards[number], memory.valuations[number]
    spare = gives.guard * (bearer.guard > 1) + gives.pierce * (bearer.pierce > 1)
    spare += gives.direct * (bearer.direct > 1)
    return not (card.attack or card.defense) and card.starts[_ALL_TRIGGERS] == spare


@inline
def count_waste(view: View, memory: Memory, after: Board) -> int:
    """Weapons put where they add nothing, and idle creatures that defense would make safer."""
    if view.board.to_move != view.board.on_turn:
        return 0
    player, waste = after.players[view.board.to_move], 0
    for creature in player.creatures:
        waste += is_ready(creature) & (defense_of(creature) > attack_of(creature))
    for support in player.supports:
        if support.bearer != NOBODY and support.serial > view.board.last_serial:
            bearer = player.creatures[find_creature(player, support.bearer)]
            waste += _adds_nothing(view, memory, support.card, bearer)
    return waste


@inline
def may_be_surprised(view: View) -> bool:
    """By a Trap, or by the rest of the opponent's turn."""
    surprised = view.board.to_move != view.board.on_turn
    for support in view.players[1 - view.board.to_move].supports:
        surprised |= support.card == FACE_DOWN
    return surprised
