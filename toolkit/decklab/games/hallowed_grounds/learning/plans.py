"""The ways of playing a turn that the learned player tries.

Attacks add up, so one alone shows little. A plan is a whole turn by the script, which may stop
after fielding a few Braves or none, and may go for the Castle or the Grounds whatever else there is
to attack. Or it first walls the Castle with its sturdiest Braves.
"""

from decklab.engine.actions import NO_ACTION, Actions, make_action, side_of, target_of, verb_of
from decklab.engine.dice import Dice
from decklab.games.hallowed_grounds.heuristic.candidates import list_candidates
from decklab.games.hallowed_grounds.heuristic.decisions import scripted_action
from decklab.games.hallowed_grounds.heuristic.deck_lists import Units
from decklab.games.hallowed_grounds.heuristic.deploy import develop
from decklab.games.hallowed_grounds.heuristic.lethal import lethal_action
from decklab.games.hallowed_grounds.heuristic.memory import Memory
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Board, Move, Player, Type, View
from decklab.games.hallowed_grounds.styles import AGGRESSIVE, HEURISTIC
from decklab.jit.kernels import inline, kernel

# A plan's lowest bit says whether it is all in. The rest is the Brave that it stops short of:
# 1 to field none, 2 to field one, and so on, or 0 to field all that it can.
_ALL_IN = 1
# These come after all of those.
_AT_GROUNDS, _WALL, _WALL_ONLY = 10, 11, 12
PLANS = 13
ROLLOUTS_PER_EFFORT = 0.08

_USUAL_LIFE, _USUAL_WARINESS = HEURISTIC["life"], HEURISTIC["wariness"]
_ALL_IN_LIFE, _ALL_IN_WARINESS = AGGRESSIVE["life"], AGGRESSIVE["wariness"]
_USUAL_GROUND, _PRIZED_GROUND = HEURISTIC["ground"], 1.5
# A Brave is fit for a wall if its Defense is this many times its Attack, and this many cards in
# hand leave some to spare.
_STURDY, _AMPLE_HAND = 2, 6


@kernel
def _lethal(view: View, units: Units) -> int:
    board = view.board
    action, side = NO_ACTION, board.after[board.to_move]
    while board.may_attack and action == NO_ACTION and side != board.to_move:
        action, side = lethal_action(view, side, units), board.after[side]
    return action


@kernel
def _add_to_wall(view: View, player: Player, units: Units) -> int:
    action, best, room = NO_ACTION, 0.0, player.sites[CASTLE_SITE].room
    for choice, number in enumerate(view.hand.choices):
        card = view.cards[number]
        if card.type == Type.BRAVE and card.defense >= _STURDY * card.attack and card.cost <= room:
            merit = card.defense / (units.point * (1 + card.cost / units.area) + card.attack)
            if merit > best:
                action, best = make_action(Move.PLAY_BRAVE, choice, CASTLE_SITE, 0), merit
    return action if view.rules.deploy_to_castle else NO_ACTION


@inline
def _card_to_lay(view: View, memory: Memory, plan: int) -> int:
    player = view.players[view.board.to_move]
    if plan >= _WALL:
        action = _add_to_wall(view, player, memory.units)
        if action != NO_ACTION or plan == _WALL_ONLY:
            return action
    stop = plan >> 1 if plan < _AT_GROUNDS else 0
    next_brave = player.braves.count - memory.notes.first_braves + 1
    return develop(view, player, memory) if not stop or next_brave < stop else NO_ACTION


@kernel
def planned_action(view: View, memory: Memory, plan: int, dice: Dice) -> int:
    board, player, style = view.board, view.players[view.board.to_move], memory.style
    # With a big hand the search for a lethal is slow, so one that fails is not repeated that turn.
    if memory.notes.no_lethal_turn != board.turn:
        action = _lethal(view, memory.units)
        if action != NO_ACTION:
            return action
        memory.notes.no_lethal_turn, memory.notes.first_braves = board.turn, player.braves.count
    if board.last_attack == NO_ACTION:
        action = _card_to_lay(view, memory, plan)
        if action != NO_ACTION:
            return action
    is_all_in = plan < _AT_GROUNDS and plan & _ALL_IN > 0
    style.life = _ALL_IN_LIFE if is_all_in else _USUAL_LIFE
    style.wariness = _ALL_IN_WARINESS if is_all_in else _USUAL_WARINESS
    style.ground = _PRIZED_GROUND if plan == _AT_GROUNDS else _USUAL_GROUND
    # That leaves the script nothing to prepare, so it goes on to fight.
    memory.notes.idle_until = board.peaceful_actions + 1
    return scripted_action(view, memory, dice)


@inline
def plan_without(view: View, planned: int, plan: int) -> int:
    return plan


@inline
def is_worth_trying(plan: int, view: View, usual: Board) -> bool:
    seat, stop = view.board.to_move, plan >> 1
    now, then = view.players[seat], usual.players[seat]
    fielded = max(then.braves.count - now.braves.count, then.hand_size < now.hand_size)
    if usual.winner == seat:
        return False
    if plan == _AT_GROUNDS:
        return view.players[view.board.after[seat]].ground_count > 0 and then.ground_attack > 0
    if plan >= _WALL:
        can_spare = now.sites[CASTLE_SITE].room > 0 and now.hand_size >= _AMPLE_HAND
        return can_spare and (plan == _WALL or fielded > 0)
    if stop > fielded or not plan & _ALL_IN:
        return stop <= fielded
    other_targets = 0
    for side in range(view.rules.seats):
        enemy = view.players[side]
        other_targets += (side != seat) * (enemy.braves.count + enemy.ground_count)
    return other_targets > 0 and (view.board.ready.count > 0 or stop != 1)


@inline
def _lays_a_card(action: int) -> bool:
    return Move.PLAY_GROUND <= verb_of(action) <= Move.PLAY_BRAVE


@inline
def _aim_of(action: int) -> int:
    return make_action(verb_of(action), 0, target_of(action), side_of(action))


@inline
def _is_close_rival(action: int, planned: int) -> bool:
    """Another target for an attack, or one more Brave or rescue before the turn ends."""
    ends, verb = verb_of(planned) == Move.END_TURN, verb_of(action)
    return verb >= Move.ATTACK_SITE or (ends and _lays_a_card(action) and verb != Move.PLAY_GROUND)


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
    """Grounds that were laid and left empty. They were safer in hand, and might have rescued."""
    seat, waste = view.board.to_move, 0
    sites = after.players[seat].sites
    for index in range(view.players[seat].sites.count, sites.count):
        waste += sites[index].braves == 0
    return waste


@inline
def may_be_surprised(view: View) -> bool:
    return False
