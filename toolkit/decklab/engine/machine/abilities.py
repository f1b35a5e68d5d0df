"""Begins an ability that has been set off or activated."""

from decklab.effects.words import Cause, Trait
from decklab.engine.machine.amounts import holds
from decklab.engine.machine.choosing import ASKED
from decklab.engine.machine.loops import may_go_on
from decklab.engine.machine.settling import settle
from decklab.engine.machine.steps import begin_steps
from decklab.engine.records.position import NOBODY, Effect, Game, Job, Piece, Question, Task
from decklab.engine.records.program import BEARER, Ability
from decklab.engine.records.reading import card_of, has, has_used
from decklab.engine.story.causes import ability_begins, about_to
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.moves import bury
from decklab.engine.table.tasks import ask, note
from decklab.jit.kernels import inline, seldom


@inline
def is_usable(game: Game, task: Task, ability: Ability) -> bool:
    if ability.once and has_used(game, game.pieces[task.holder], task.ability):
        return False
    return holds(game, task, ability.condition)


@inline
def _still_notices(game: Game, task: Task, ability: Ability, holder: Piece) -> bool:
    is_there = holder.in_play and holder.side == task.side
    is_hidden = holder.face_down and card_of(game, holder).is_creature
    return ability.whom == BEARER or (is_there and not is_hidden)


@inline
def fire(game: Game, task: Task) -> None:
    ability, holder = game.abilities[task.ability], game.pieces[task.holder]
    springs = task.notices and holder.face_down
    if task.stage == ASKED:
        goes_on = game.board.reply != 0
    else:
        goes_on = not task.notices or _still_notices(game, task, ability, holder)
        goes_on = goes_on and not game.players[task.side].is_out and is_usable(game, task, ability)
        if goes_on and (ability.is_optional or (springs and not card_of(game, holder).must_spring)):
            task.stage = ASKED
            ask(game, task.side, Question.MAY)
            return
    task.job = Job.DONE
    if goes_on:
        begin(game, task, springs)


@inline
def begin(game: Game, task: Task, springs: bool) -> None:
    ability = game.abilities[task.ability]
    if not may_go_on(game):
        return
    game.scratch.fired[task.ability], game.scratch.last_fired = True, task.ability
    if ability.once:
        note(game, game.board.used, task.holder, Effect.STAT, 0, task.ability)
    begin_steps(game, task, ability.start)
    ability_begins(game, task, springs)
    if springs:
        _spring(game, game.pieces[task.holder])


@seldom
def _spring(game: Game, trap: Piece) -> None:
    turn_face_up(game, trap)
    if not has(game, trap, Trait.STAYS_IN_PLAY):
        bury(game, trap, Cause.BY_RULE, NOBODY)
    about_to("")
    settle(game)
