"""Playing a card, and activating an ability."""

from decklab.effects.words import Cause, Event
from decklab.engine.flow.answers import A_CARD, await_answers
from decklab.engine.machine.abilities import begin
from decklab.engine.machine.amounts import candidates_of
from decklab.engine.machine.choosing import ask_for_targets
from decklab.engine.machine.room import first_bearer
from decklab.engine.machine.settling import settle
from decklab.engine.machine.steps import begin_steps
from decklab.engine.records.actions import DEFENDING, FACE_DOWN, LANE, SITE_SHIFT
from decklab.engine.records.position import NO_SITE, NOBODY, Game, Job, Piece, Task
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import card_of, has_room
from decklab.engine.records.setup import PLAYING
from decklab.engine.records.sites import site_for
from decklab.engine.story.actions import activates, plays
from decklab.engine.table.moves import arrive, begin_to_play, bury, drop_plans, lane_with_room
from decklab.engine.table.tallies import pay
from decklab.engine.table.tasks import is_clear, push
from decklab.engine.table.triggers import happen, happen_by
from decklab.jit.kernels import inline, kernel, seldom

_PAID, _ASKED_FOR_BEARER, _ARRIVE, _RESOLVE, _FINISH = range(5)


@inline
def play(game: Game, piece: Piece, aim: int, how: int, answered: int) -> None:
    card = card_of(game, piece)
    plays(game, piece, aim, how)
    pay(game, piece, card.prices)
    if card.is_plain and not (game.setup.interrupts_plays or piece.altered):
        piece.was_played = True
        arrive(game, piece, piece.side, how, NOBODY, Cause.BY_RULE, NOBODY)
        return
    if game.board.later.count:
        drop_plans(game, piece)
    task, piece.was_played = begin_to_play(game, piece, piece.side, how), True
    task.aim, task.trigger, task.cause = aim, answered, Cause.BY_RULE
    if card.costs:
        begin_steps(game, task, card.costs)


@inline
def is_paying(task: Task) -> bool:
    """Only the costs of a card are steps of no ability."""
    return task.job == Job.STEPS and task.ability == 0


@inline
def resolve(game: Game, task: Task) -> None:
    """Goes on from stage to stage for as long as nothing comes between."""
    piece, waiting = game.pieces[task.holder], game.tasks.count
    if task.stage < _ARRIVE:
        is_asked = game.rules.asks_one_by_one and card_of(game, piece).bearer != 0
        if is_asked and not _choose_bearer(game, task, piece):
            return
        _announce(game, task, piece)
    if task.stage == _ARRIVE and is_clear(game, waiting):
        task.stage = _RESOLVE if piece.zone == PLAYING and _arrives(game, task, piece) else _FINISH
        task.is_open = False
        settle(game)
    if task.stage == _RESOLVE and is_clear(game, waiting):
        _take_effect(game, task, piece)
    if task.stage == _FINISH and is_clear(game, waiting):
        task.job, task.is_open = Job.DONE, False
        if piece.zone == PLAYING:
            bury(game, piece, Cause.BY_RULE, NOBODY)


@kernel
def _choose_bearer(game: Game, task: Task, piece: Piece) -> bool:
    """It is then the task's `aim`. Gives False if the player must be asked."""
    picked = game.picked
    if task.stage == _ASKED_FOR_BEARER:
        task.aim, picked.count = picked[picked.count - 1], task.found_at
        return True
    task.step, task.found_at = card_of(game, piece).bearer, picked.count
    start = candidates_of(game, task, game.steps[task.step])
    if start == picked.count:
        return True
    task.stage = _ASKED_FOR_BEARER
    ask_for_targets(game, task.side, start, 1, False)
    return False


@inline
def _announce(game: Game, task: Task, piece: Piece) -> None:
    task.stage, task.is_open = _ARRIVE, piece.zone == PLAYING
    if not task.is_open:
        return
    if game.rules.arrives_at_once:
        task.stage = _RESOLVE if _arrives(game, task, piece) else _FINISH
        if piece.zone == PLAYING:
            bury(game, piece, Cause.BY_RULE, NOBODY)
        settle(game)
    if not task.source or card_of(game, piece).is_announced:
        side, piece.side = piece.side, task.side  # It may lie in its owner's graveyard by now.
        happen(game, Event.PLAYED, piece, NOBODY)
        piece.side = side
        await_answers(game, task.side, A_CARD, piece.id)


@kernel
def _arrives(game: Game, task: Task, piece: Piece) -> bool:
    """A card that does not stay in play has nowhere to arrive, and nothing can stop it."""
    card, lane = card_of(game, piece), task.option & LANE
    if card.goes_to == NONE:
        return True
    bearer = first_bearer(game, piece, task.side, task.aim) if card.bearer else NOBODY
    if task.source:
        lane = max(0, lane_with_room(game, task.side, card.goes_to, lane))
    site = _site_on_arrival(game, task, piece) if card.needs_site else 0
    has_place = site != NO_SITE and has_room(game, task.side, card.goes_to, lane, 0)
    if has_place and (bearer != NOBODY or not card.bearer):
        how = task.option & (DEFENDING | FACE_DOWN) | lane | site << SITE_SHIFT
        arrive(game, piece, task.side, how, bearer, task.cause, task.source)
    return piece.in_play


@inline
def _site_on_arrival(game: Game, task: Task, piece: Piece) -> int:
    """The one that the action named needs no second look, unless a text could have come between."""
    if task.source:
        return site_for(game, piece, task.side, NO_SITE)
    named = task.option >> SITE_SHIFT
    return site_for(game, piece, task.side, named) if game.setup.interrupts_plays else named


@inline
def _take_effect(game: Game, task: Task, piece: Piece) -> None:
    waiting, is_cancelled = game.tasks.count, game.rules.arrives_at_once and not task.is_open
    task.stage, task.is_open = _FINISH, False
    if is_cancelled and piece.in_play:
        bury(game, piece, Cause.BY_RULE, NOBODY)
    elif not (is_cancelled or task.option & FACE_DOWN):
        cause = Cause.BY_EFFECT if task.source else Cause.BY_RULE
        happen_by(game, Event.PLAY, piece, task.trigger, cause, task.amount)
        for index in range(waiting, game.tasks.count):
            game.tasks[index].aim, game.tasks[index].side = task.aim, task.side
    if piece.zone != PLAYING:  # It need not wait to be buried.
        task.job = Job.DONE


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
