"""Gives the players, one after another, the chance to answer."""

from decklab.engine.flow.legal import offer_answers
from decklab.engine.records.position import NOBODY, Game, Job, Question, Task
from decklab.engine.records.setup import PLAYING
from decklab.engine.table.tasks import ask, push, resolving
from decklab.jit.kernels import inline, seldom

# What is answered.
A_CARD, AN_ATTACK, THE_END = range(3)


@inline
def await_answers(game: Game, side: int, occasion: int, card: int) -> None:
    """From the others, and to an attack from the attacker too. `stage` counts who is left."""
    if game.setup.has_answers:
        task = push(game, Job.ANSWERS, game.players[side].after)
        task.option, task.trigger = occasion, card
        task.stage = game.board.players_left - (occasion != AN_ATTACK)


@inline
def first_attacker(game: Game) -> int:
    for index in game.board.attackers:
        if game.pieces[index].is_attacking:
            return index
    return NOBODY


@inline
def pass_on(game: Game, task: Task) -> None:
    task.side, task.stage = game.players[task.side].after, task.stage - 1


@inline
def _is_answerable(game: Game, card: int) -> bool:
    is_there = game.rules.arrives_at_once or game.pieces[card].zone == PLAYING
    return is_there and resolving(game, card) >= 0


@seldom
def seek_answer(game: Game, task: Task) -> None:
    if task.option == AN_ATTACK:
        task.trigger = first_attacker(game)
    is_open = task.trigger != NOBODY or task.option == THE_END
    if task.option == A_CARD:
        is_open = _is_answerable(game, task.trigger)
    answers = game.scratch.actions
    while is_open and task.stage > 0:
        answers.count = 0
        offer_answers(game, game.players[task.side], task.trigger, answers)
        if answers.count:
            ask(game, task.side, Question.ANSWER)
            return
        pass_on(game, task)
    task.job = Job.DONE
