"""Which actions are legal."""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer
from decklab.engine.dice import Dice, roll
from decklab.engine.state import MAX_DECK_CARDS
from decklab.games.living_hell.effects.language import MAX_STEPS, Trigger, Zone
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.cards import Card, Need, Step, fits_as_printed
from decklab.games.living_hell.rules.combat import attacks_allowed, can_reach, is_ready
from decklab.games.living_hell.rules.payments import can_enter
from decklab.games.living_hell.rules.pieces import taken_slots
from decklab.games.living_hell.rules.pile_steps import can_fetch
from decklab.games.living_hell.rules.selectors import pile_side, possible_targets, spots_named
from decklab.games.living_hell.rules.state import (
    NOBODY,
    THE_PLAYER,
    Move,
    Player,
    Public,
    Question,
    Task,
    View,
    current_step,
    player_off_turn,
    player_to_move,
    step_at,
)
from decklab.games.living_hell.rules.tasks import begin_at
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I32, List, Record

_MOST_ATTACKS, _MOST_ACTIVATIONS = MAX_SLOTS * (MAX_SLOTS + 1), (2 * MAX_SLOTS + 1) * MAX_STEPS


class Moves(Record):
    """Actions of the player on turn. Small enough for the stack, which `Actions` is not."""

    actions: Annotated[List[I32], 1 + MAX_DECK_CARDS + _MOST_ATTACKS + _MOST_ACTIVATIONS]


@inline
def _add_if_legal(moves: Moves, action: int) -> None:
    if action != NO_ACTION:
        moves.actions[moves.actions.count] = action
        moves.actions.count += 1


@inline
def lacking(game: Public, player: Player) -> int:
    """Which of the things that cards need the player on turn does not have."""
    return (
        Need.SUMMON * (game.board.summons_left + player.lasting_summons <= 0)
        | Need.CREATURE_SLOT * (player.creatures.count >= game.rules.creature_slots)
        | Need.SUPPORT_SLOT * (player.supports.count >= game.rules.support_slots)
        | Need.ALLY * (player.creatures.count == 0)
        | Need.ENEMY * (player_off_turn(game).creatures.count == 0)
    )


@kernel
def _finds_a_card(view: View, step: Step, task: Task) -> bool:
    """In a graveyard or a discard area."""
    player = view.players[pile_side(step, task)]
    heap = player.graveyard if step.zone == Zone.GRAVEYARD else player.discards
    for number in heap.choices:
        if fits_as_printed(step, view.cards[number]) and can_fetch(
            view, step, task.owner, number, False
        ):
            return True
    return False


@kernel
def _has_candidates(view: View, owner: int, card: Card) -> bool:
    """Whether each sure choice in an instant Spell has something to choose, as the table stands."""
    task, spare = Task(), Step()
    task.owner, task.card = owner, card.number
    for index in range(card.starts[Trigger.PLAY], card.starts[Trigger.PLAY + 1]):
        if step_at(view, card, index).essential:
            step = worked_out(view, step_at(view, card, index), task, spare)
            is_in_pile = step.zone >= Zone.DECK
            if not (
                _finds_a_card(view, step, task) if is_in_pile else spots_named(view, step, task) > 0
            ):
                return False
    return True


@inline
def meets_requirements(view: View, player: Player, card: Card) -> bool:
    return not card.conditional or can_enter(view, player, card, True)


@inline
def has_candidates(view: View, player: Player, card: Card) -> bool:
    return not card.needs_candidates or _has_candidates(view, player.place, card)


@inline
def list_activations(view: View, player: Player, moves: Moves) -> None:
    slots = taken_slots(player) if view.setup.watched >> Trigger.ACTIVATE & 1 else 0
    while slots:
        slot, slots, task = lowest_bit(slots), slots & slots - 1, Task()
        begin_at(view, task, player.place, slot, Trigger.ACTIVATE)
        while task.step < task.end:
            gate = step_at(view, view.cards[task.card], task.step)
            if is_open(view, gate, task):
                _add_if_legal(moves, make_action(Move.ACTIVATE, slot, task.step, 0))
            task.step = gate.jump


@inline
def _play_action(view: View, player: Player, choice: int) -> int:
    card = view.cards[view.hand.choices[choice]]
    legal = meets_requirements(view, player, card) and has_candidates(view, player, card)
    return make_action(Move.PLAY, choice, 0, 0) if legal else NO_ACTION


@inline
def attack_action(game: Public, player: Player, index: int, target: int) -> int:
    """One past the opponent's last creature stands for the opponent."""
    attacker, enemy = player.creatures[index], player_off_turn(game)
    target = THE_PLAYER if target == enemy.creatures.count else target
    legal = is_ready(attacker) and can_reach(attacker, enemy, target)
    return make_action(Move.ATTACK, index, target, 0) if legal else NO_ACTION


@inline
def answer(index: int) -> int:
    return make_action(Move.CHOOSE, index, 0, 0)


@inline
def possible_answers(view: View, player: Player) -> int:
    question = view.board.question
    if question <= Question.MAY:
        return 2
    if question == Question.TARGET:
        return possible_targets(view, current_step(view), view.board.current)
    if question == Question.SPRING:
        return player.supports.count + 1
    if question == Question.DISCARD:
        return view.hand.choices.count
    if question == Question.CHOICE:
        return current_step(view).amount
    return view.hand.offered.count if question >= Question.RECOVER else player.creatures.count


@inline
def is_answer(view: View, player: Player, index: int) -> bool:
    question = view.board.question
    if question == Question.TARGET or question == Question.TRIBUTE:
        return bool(view.board.eligible >> index & 1)
    if question == Question.SPRING and index < player.supports.count:
        return bool(view.hand.springable >> index & 1)
    return question < Question.RECOVER or view.hand.offered[index] != NOBODY


@inline
def _list_moves(view: View, player: Player, moves: Moves) -> None:
    _add_if_legal(moves, Move.END_TURN)
    lacks = lacking(view, player)
    for choice, number in enumerate(view.hand.choices):
        if not view.cards[number].needs & lacks:
            _add_if_legal(moves, _play_action(view, player, choice))
    for index, attacker in enumerate(player.creatures):
        if attacks_allowed(view) and is_ready(attacker):
            for target in range(player_off_turn(view).creatures.count + 1):
                _add_if_legal(moves, attack_action(view, player, index, target))
    list_activations(view, player, moves)


@kernel
def list_actions(view: View, actions: Actions) -> None:
    player = player_to_move(view)
    if view.board.question == Question.ACTION:
        moves = Moves()
        _list_moves(view, player, moves)
        for action in moves.actions:
            offer(actions, action)
    else:
        for index in range(possible_answers(view, player)):
            if is_answer(view, player, index):
                offer(actions, answer(index))


@inline
def random_action(view: View, dice: Dice) -> int:
    player = player_to_move(view)
    if view.board.question == Question.ACTION:
        moves = Moves()
        _list_moves(view, player, moves)
        return moves.actions[roll(dice, moves.actions.count)]
    count = possible_answers(view, player)
    index = roll(dice, count)
    while not is_answer(view, player, index):
        index = roll(dice, count)
    return answer(index)
