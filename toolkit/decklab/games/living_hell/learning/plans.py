"""The moves that the learned player tries: most legal ones, with the script to finish the turn.

A plan is the set of cards that the script is to leave in hand, or not to activate.
"""

from decklab.engine.actions import Actions, subject_of, target_of, verb_of
from decklab.engine.dice import Dice
from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.effects.program import REQUIRES
from decklab.games.living_hell.heuristic.attacks import attack_worth
from decklab.games.living_hell.heuristic.decisions import scripted_action
from decklab.games.living_hell.heuristic.memory import Memory, bit_of
from decklab.games.living_hell.rules.cards import FACE_DOWN, Type
from decklab.games.living_hell.rules.combat import is_ready, wall_of
from decklab.games.living_hell.rules.legal import answer, list_actions
from decklab.games.living_hell.rules.pieces import attack_of, defense_of, find_creature, piece_at
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Board,
    Creature,
    Move,
    Player,
    Question,
    View,
    opponent,
    player_off_turn,
    player_to_move,
)
from decklab.jit.kernels import inline

PLANS = 1
ROLLOUTS_PER_EFFORT = 2.0

_KEYWORDS = len(Keyword)
_LONG_TURN = 60


@inline
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    memory.notes.held_back = plan
    return scripted_action(view, memory, dice)


@inline
def plan_without(view: View, planned: int, plan: int) -> int:
    if verb_of(planned) == Move.ACTIVATE:
        return plan | bit_of(piece_at(player_to_move(view), subject_of(planned)).text)
    if verb_of(planned) != Move.PLAY:
        return plan
    card = view.cards[view.hand.choices[subject_of(planned)]]
    # A creature is not kept back from an empty board, nor if it is only a body. With decks unlike
    # those that it has met, the network would sooner lose than empty its hand.
    is_plain = card.starts[REQUIRES] == 0 and not card.conditional
    is_needed = card.type == Type.CREATURE and (
        is_plain or not player_to_move(view).creatures.count
    )
    return plan if is_needed else plan | bit_of(card.number)


@inline
def is_worth_trying(plan: int, view: View, usual: Board) -> bool:
    return False


@inline
def _is_futile(view: View, memory: Memory, attack: int) -> bool:
    """Whether an attack meets a stronger creature, and the script sees nothing to gain by that."""
    attacker, target = player_to_move(view).creatures[subject_of(attack)], target_of(attack)
    blockers = player_off_turn(view).creatures
    if target >= blockers.count or attack_of(attacker) >= wall_of(blockers[target]):
        return False
    return attack_worth(view, memory, attacker, target) <= 0


@inline
def _is_wall(memory: Memory, creature: Creature, enemy: Player) -> bool:
    """Whether in defense it would stop any of the enemy's creatures, in play or to come."""
    holds = defense_of(creature) >= memory.decks[enemy.place].top_attack
    for attacker in enemy.creatures:
        holds &= defense_of(creature) >= attack_of(attacker)
    return holds


@inline
def _breaks_deadlock(view: View, memory: Memory, planned: int) -> bool:
    """Whether the script sends out a creature that can be spared, when each side has a wall.

    The network sees only the risk in that, and would sit behind its wall to the end.
    """
    board, player, enemy = view.board, player_to_move(view), opponent(view)
    is_placing = board.question == Question.POSITION or board.question == Question.ARRIVAL
    if not (planned == answer(0) if is_placing else verb_of(planned) == Move.ATTACK):
        return False
    placed = board.positioned if board.question == Question.POSITION else NOBODY
    is_safe = is_barred = False
    for index, creature in enumerate(player.creatures):
        is_safe |= creature.defending and index != placed and _is_wall(memory, creature, enemy)
    for creature in enemy.creatures:
        is_barred |= _is_wall(memory, creature, player)
    return is_safe and is_barred


@inline
def _rivals(view: View, memory: Memory, planned: int, thorough: bool, action: int) -> bool:
    if action == Move.END_TURN:
        # Doing without the planned card is tried anyway, and keeps the rest of the turn.
        return verb_of(planned) != Move.PLAY
    return thorough or verb_of(action) != Move.ATTACK or not _is_futile(view, memory, action)


@inline
def list_alternatives(
    view: View, memory: Memory, planned: int, thorough: bool, actions: Actions
) -> None:
    list_actions(view, actions)
    is_forced, kept = actions.count == 1, 0
    for action in actions:
        actions[kept] = action
        kept += _rivals(view, memory, planned, thorough, action)
    actions.count = kept
    # Deep in a loop of cards, each move tried would play out all the rest of it.
    if is_forced or view.board.steps_taken > _LONG_TURN or _breaks_deadlock(view, memory, planned):
        actions.count = 0


@inline
def _adds_nothing(view: View, memory: Memory, number: int, bearer: Creature) -> bool:
    """Of a Weapon that gives only keywords, and only those that its bearer has without it."""
    card, gives, spare = view.cards[number], memory.valuations[number].own_keywords, 0
    for keyword in range(_KEYWORDS):
        spare += gives >> keyword & (bearer.keywords[keyword] > 1)
    return not (card.attack or card.defense) and card.starts[REQUIRES] == spare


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
