"""The scripted player's answer to each question. It wins if it can; else it plays, then attacks."""

from decklab.engine.actions import NO_ACTION
from decklab.engine.dice import Dice
from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.heuristic.activations import best_activation, option_worth
from decklab.games.living_hell.heuristic.assault import (
    Assault,
    best_damage,
    note_strikers,
    picture_assault,
)
from decklab.games.living_hell.heuristic.attacks import best_attack, should_defend
from decklab.games.living_hell.heuristic.entries import found_worth
from decklab.games.living_hell.heuristic.memory import Memory
from decklab.games.living_hell.heuristic.plays import (
    bearer_worth,
    best_play,
    discard_worth,
    picture_arrival,
    tribute_worth,
)
from decklab.games.living_hell.heuristic.targeting import spots_worth
from decklab.games.living_hell.heuristic.traps import spring_worth
from decklab.games.living_hell.heuristic.worth import graveyard_bonus
from decklab.games.living_hell.rules.legal import answer, is_answer, possible_answers
from decklab.games.living_hell.rules.long_turns import drained_first
from decklab.games.living_hell.rules.selectors import spot_answered
from decklab.games.living_hell.rules.state import (
    MAX_STEPS_IN_TURN,
    NOBODY,
    Creature,
    Move,
    Player,
    Question,
    View,
    current_step,
    player_off_turn,
    player_to_move,
)
from decklab.jit.kernels import inline, kernel

_STEPS_OF_PATIENCE = MAX_STEPS_IN_TURN // 4


@inline
def _is_looping_in_vain(view: View) -> bool:
    """A loop of cards that is not winning by now is left, before it voids the game."""
    board = view.board
    return board.steps_taken > _STEPS_OF_PATIENCE and drained_first(board) != 1 - board.to_move


@inline
def _act(view: View, memory: Memory, player: Player) -> int:
    life = player_off_turn(view).life
    if memory.notes.ready_attack >= life:
        assault = Assault()
        picture_assault(view, assault)
        damage, attack = best_damage(assault, life)
        if damage >= life:
            return attack
    play, attack_first = best_play(view, memory, player)
    if play == NO_ACTION and view.setup.watched >> Trigger.ACTIVATE & 1:
        play, attack_first = best_activation(view, memory, player)
    if _is_looping_in_vain(view):
        play = NO_ACTION
    if play == NO_ACTION or attack_first:
        attack = best_attack(view, memory)
        if attack != NO_ACTION:
            return attack
    return Move.END_TURN if play == NO_ACTION else play


@inline
def _answer_worth(view: View, memory: Memory, player: Player, index: int) -> float:
    task, question = view.board.current, view.board.question
    if question == Question.TARGET:
        step = current_step(view)
        return spots_worth(view, memory, step, task, 1 << spot_answered(view, step, task, index))
    if question == Question.MAY and _is_looping_in_vain(view):
        return 1.0 * index
    if question == Question.MAY or question == Question.CHOICE:
        return option_worth(view, memory, index)
    if question == Question.SPRING:
        return spring_worth(view, memory, index)
    if question == Question.BEARER:
        return bearer_worth(view, memory, view.cards[view.board.arriving], index)
    if question == Question.TRIBUTE:
        return tribute_worth(view, memory, player, index)
    if question == Question.DISCARD:
        return discard_worth(view, memory, player, index)
    return found_worth(view, memory, current_step(view), task, view.hand.offered[index])


@kernel
def _best_answer(view: View, memory: Memory, player: Player) -> int:
    count = possible_answers(view, player)
    chosen, best = NOBODY, 0.0
    for index in range(count):
        if is_answer(view, player, index):
            worth = _answer_worth(view, memory, player, index) if count > 1 else 0.0
            if chosen == NOBODY or worth >= best:  # Passing is last, and wins a tie.
                chosen, best = index, worth
    return answer(chosen)


@kernel
def scripted_action(view: View, memory: Memory, dice: Dice) -> int:
    player = player_to_move(view)
    memory.notes.graveyard_bonus = graveyard_bonus(view, memory)
    note_strikers(view, memory.notes)
    if view.board.question == Question.ACTION:
        return _act(view, memory, player)
    if view.board.question == Question.POSITION:
        return answer(should_defend(view, memory, player.creatures[view.board.positioned], False))
    if view.board.question == Question.ARRIVAL:
        newcomer = Creature()
        picture_arrival(view, memory, view.board.arriving, newcomer)
        return answer(should_defend(view, memory, newcomer, True))
    return _best_answer(view, memory, player)
