"""The stack of things waiting to happen, and the questions that interrupt it.

The latest task goes first, so what a step sets off is over before the next step is taken.
"""

from decklab.engine.compiling import inline
from decklab.games.living_hell.compiled.field import bury, has_ability, remove_creature
from decklab.games.living_hell.compiled.state import (
    ABILITY,
    GAME_OVER,
    NOBODY,
    SPRING,
    Game,
    Task,
)
from decklab.games.living_hell.effects.language import Trigger


@inline
def ask(game: Game, player: int, question: int) -> None:
    game.to_move, game.question = player, question


@inline
def end_game(game: Game, winner: int, ending: int) -> None:
    game.winner, game.ending, game.question = winner, ending, GAME_OVER


@inline
def push(game: Game, type_: int, owner: int, me: int, other: int) -> Task:
    task = game.tasks[game.depth]
    game.depth += 1
    task.type, task.owner, task.me, task.other = type_, owner, me, other
    return task


@inline
def push_ability(game: Game, owner: int, kind: int, trigger: int, me: int) -> Task:
    task, card = push(game, ABILITY, owner, me, NOBODY), game.players[owner].cards[kind]
    task.kind, task.step, task.end = kind, card.starts[trigger], card.starts[trigger + 1]
    return task


@inline
def fire(game: Game, owner: int, kind: int, trigger: int, me: int) -> None:
    if has_ability(game.players[owner].cards[kind], trigger):
        push_ability(game, owner, kind, trigger, me)


@inline
def is_trapped(game: Game, actor: int, event: int) -> bool:
    """Whether the other player gets to answer an event. Nothing that a Trap causes is answered."""
    return bool(game.players[1 - actor].trap_events >> event & 1) and not game.trap_resolving


@inline
def offer_traps(game: Game, actor: int, event: int, serial: int) -> None:
    game.event, game.event_serial = event, serial
    ask(game, 1 - actor, SPRING)


@inline
def destroy(game: Game, owner: int, index: int) -> None:
    kind = remove_creature(game, owner, index)
    bury(game.players[owner], kind)
    fire(game, owner, kind, Trigger.DESTROYED, NOBODY)
