"""The stack of things waiting to happen, and the questions that interrupt it.

The latest task goes first, so what a step sets off is over before the next step is taken.
"""

from decklab.games.living_hell.effects.language import Trigger
from decklab.games.living_hell.rules.field import bury, has_ability, remove_creature
from decklab.games.living_hell.rules.state import NOBODY, Game, Question, Task, TaskType
from decklab.jit.kernels import inline


@inline
def ask(game: Game, player: int, question: int) -> None:
    game.board.to_move, game.board.question = player, question


@inline
def end_game(game: Game, winner: int, ending: int) -> None:
    game.board.winner, game.board.ending, game.board.question = winner, ending, Question.GAME_OVER


@inline
def push(game: Game, type_: int, owner: int, me: int, other: int) -> Task:
    task = game.board.tasks[game.board.tasks.count]
    game.board.tasks.count += 1
    task.type, task.owner, task.me, task.other = type_, owner, me, other
    return task


@inline
def push_ability(game: Game, owner: int, number: int, trigger: int, me: int) -> Task:
    task, card = push(game, TaskType.ABILITY, owner, me, NOBODY), game.cards[number]
    task.card, task.step, task.end = number, card.starts[trigger], card.starts[trigger + 1]
    return task


@inline
def fire(game: Game, owner: int, number: int, trigger: int, me: int) -> None:
    if has_ability(game.cards[number], trigger):
        push_ability(game, owner, number, trigger, me)


@inline
def is_trapped(game: Game, actor: int, event: int) -> bool:
    """Whether the other player gets to answer an event. Nothing that a Trap causes is answered."""
    return bool(game.hands[1 - actor].trap_events >> event & 1) and not game.board.trap_resolving


@inline
def offer_traps(game: Game, actor: int, event: int, serial: int) -> None:
    game.board.event, game.board.event_serial = event, serial
    ask(game, 1 - actor, Question.SPRING)


@inline
def destroy(game: Game, owner: int, index: int) -> None:
    number = remove_creature(game, owner, index)
    bury(game, owner, number)
    fire(game, owner, number, Trigger.DESTROYED, NOBODY)
