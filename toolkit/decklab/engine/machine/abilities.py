"""Begins an ability that has been set off or activated."""

from decklab.effects.words import Cause, Trait
from decklab.engine.machine.amounts import holds
from decklab.engine.machine.choosing import ASKED
from decklab.engine.machine.loops import may_go_on
from decklab.engine.machine.settling import settle
from decklab.engine.machine.steps import begin_steps
from decklab.engine.records.position import NOBODY, Game, Job, Piece, Question, Task
from decklab.engine.records.program import Ability
from decklab.engine.records.reading import card_of, has, has_used
from decklab.engine.story.causes import ability_begins, about_to
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.moves import bury
from decklab.engine.table.tasks import ask, use_up
from decklab.jit.kernels import inline, seldom

SPRUNG = ASKED + 1
"""The stage of an ability whose trap has been chosen."""


@inline
def is_usable(game: Game, task: Task, ability: Ability) -> bool:
    if ability.once and has_used(game, game.pieces[task.holder], task.side, task.ability):
        return False
    return holds(game, task, ability.condition)


@inline
def fire(game: Game, task: Task) -> None:
    ability, holder = game.abilities[task.ability], game.pieces[task.holder]
    springs = task.notices and holder.face_down
    following, task.needs_play = game.tasks[max(0, game.tasks.count - 2)], False
    following.needs_play &= not following.follows
    if task.stage == ASKED:
        goes_on = game.board.reply != 0
    else:
        is_hidden = springs and card_of(game, holder).is_creature
        goes_on = not (is_hidden or game.players[task.side].is_out)
        goes_on = goes_on and is_usable(game, task, ability)
        is_optional = ability.is_optional or (springs and not card_of(game, holder).must_spring)
        if goes_on and is_optional and task.stage != SPRUNG:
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
        use_up(game, task)
    begin_steps(game, task, ability.start)
    ability_begins(game, task, springs)
    if springs:
        spring(game, game.pieces[task.holder])


@seldom
def spring(game: Game, trap: Piece) -> None:
    turn_face_up(game, trap)
    if not has(game, trap, Trait.STAYS_IN_PLAY):
        bury(game, trap, Cause.BY_RULE, NOBODY)
    about_to("")
    settle(game)
