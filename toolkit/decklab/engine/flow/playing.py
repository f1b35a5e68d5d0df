"""Playing a card, and activating an ability."""

from decklab.effects.words import Cause, Event
from decklab.engine.flow.answers import A_CARD, await_answers
from decklab.engine.machine.abilities import begin
from decklab.engine.machine.bringing import first_bearer
from decklab.engine.machine.settling import settle
from decklab.engine.machine.steps import begin_steps
from decklab.engine.records.actions import FACE_DOWN, LANE
from decklab.engine.records.position import EVERYONE, NOBODY, Game, Job, Piece, Task
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import card_of, has_room
from decklab.engine.records.setup import PLAYING
from decklab.engine.story.actions import activates, plays
from decklab.engine.table.links import link_to_pile, unlink
from decklab.engine.table.moves import arrive, bury, drop_plans, hide_from_others
from decklab.engine.table.tallies import pay
from decklab.engine.table.tasks import is_clear, push
from decklab.engine.table.triggers import happen, happen_by
from decklab.jit.kernels import inline, seldom

_ANNOUNCE, _ARRIVE, _RESOLVE, _FINISH = range(4)


@inline
def play(game: Game, piece: Piece, aim: int, how: int, answered: int) -> None:
    card = card_of(game, piece)
    plays(game, piece, aim, how)
    pay(game, piece, card.prices)
    unlink(game, piece)
    link_to_pile(game, piece, piece.side, PLAYING, False)
    piece.was_played, piece.seen_by = True, EVERYONE
    if how & FACE_DOWN:
        piece.face_down = True
        hide_from_others(game, piece, piece.side)
    if game.board.later.count:
        drop_plans(game, piece)
    task = push(game, Job.RESOLVE, piece.side)
    task.holder, task.aim, task.option, task.trigger = piece.id, aim, how, answered
    if card.costs:
        begin_steps(game, task, card.costs)


@inline
def resolve(game: Game, task: Task) -> None:
    """Goes on from stage to stage for as long as nothing comes between."""
    piece, waiting = game.pieces[task.holder], game.tasks.count
    if task.stage == _ANNOUNCE:
        task.stage = _ARRIVE
        if piece.zone == PLAYING:
            happen(game, Event.PLAYED, piece, NOBODY)
            await_answers(game, task.side, A_CARD, piece.id)
    if task.stage == _ARRIVE and is_clear(game, waiting):
        task.stage = _RESOLVE if piece.zone == PLAYING and _arrives(game, task, piece) else _FINISH
        settle(game)
    if task.stage == _RESOLVE and is_clear(game, waiting):
        task.stage = _FINISH
        if not task.option & FACE_DOWN:
            happen_by(game, Event.PLAY, piece, task.trigger, Cause.BY_RULE, task.amount)
        for index in range(waiting, game.tasks.count):
            game.tasks[index].aim, game.tasks[index].side = task.aim, task.side
        if piece.in_play:
            task.job = Job.DONE  # It need not wait to be buried.
            return
    if task.stage == _FINISH and is_clear(game, waiting):
        task.job = Job.DONE
        if piece.zone == PLAYING:
            bury(game, piece, Cause.BY_RULE, NOBODY)


@inline
def _arrives(game: Game, task: Task, piece: Piece) -> bool:
    """A card that does not stay in play has nowhere to arrive, and nothing can stop it."""
    card = card_of(game, piece)
    if card.goes_to == NONE:
        return True
    bearer = first_bearer(game, piece, task.side, task.aim) if card.bearer else NOBODY
    can_stay = has_room(game, task.side, card.goes_to, task.option & LANE, 0)
    if can_stay and (bearer != NOBODY or not card.bearer):
        arrive(game, piece, task.side, task.option, bearer, Cause.BY_RULE, NOBODY)
    return piece.in_play


@seldom
def activate(game: Game, piece: Piece, aim: int, ability: int, answered: int) -> None:
    activates(game, piece, aim, ability)
    task = push(game, Job.ACTIVATE, piece.side)
    task.holder, task.aim, task.ability, task.trigger = piece.id, aim, ability, answered
    task.notices = piece.face_down  # It is then sprung.


@inline
def begin_activated(game: Game, task: Task) -> None:
    task.job = Job.DONE
    begin(game, task, task.notices)
