"""What ends, or comes due, as a turn begins or ends."""

from decklab.effects.words import Cause
from decklab.engine.records.position import NOBODY, Change, Effect, Game, Job, Task
from decklab.engine.records.program import THIS_TURN
from decklab.engine.story.cards import wears_off
from decklab.engine.story.moves import changes_place
from decklab.engine.table.changes import add_bonus
from decklab.engine.table.moves import bury, change_place
from decklab.engine.table.tallies import set_quietly
from decklab.engine.table.tasks import push
from decklab.jit.kernels import inline, seldom
from decklab.jit.native import copy

_DUE = 1
"""The stage of a plan whose time has come."""


@seldom
def end_changes(game: Game, ends: int) -> None:
    """The latest first."""
    brief, change, at = game.board.brief, Change(), game.board.brief.count
    while at > 0:
        at -= 1
        if brief[at].ends == ends:
            copy(change, brief[at])
            brief.count -= 1
            for index in range(at, brief.count):
                brief[index] = brief[index + 1]
            _undo(game, change)
            at = min(at, brief.count)  # A card that was buried has taken its changes along.


@inline
def _undo(game: Game, change: Change) -> None:
    piece = game.pieces[change.piece]
    player, old_side = game.players[piece.side], piece.side
    game.board.unsettled = True
    wears_off(game, change)
    match change.effect:
        case Effect.STAT:
            add_bonus(game, piece, change.index, -change.amount)
        case Effect.TALLY:
            set_quietly(game, player, change.index, player.tallies[change.index] - change.amount)
        case Effect.BORROWED if change.amount != piece.side:
            is_wanted = not game.players[change.amount].is_out
            if is_wanted and change_place(game, piece, change.amount, piece.lane):
                changes_place(piece, old_side)
            else:
                bury(game, piece, Cause.BY_RULE, NOBODY)
        case _:
            piece.keywords = piece.own_keywords  # Settling adds the other changes again.


@seldom
def take_up_plans(game: Game, when: int) -> None:
    """The steps that waited for the end of this turn, or for the start of this player's."""
    for plan in game.board.later:
        is_due = plan.option == when and (when == THIS_TURN or plan.side == game.board.on_turn)
        plan.stage = _DUE if is_due else 0
    push(game, Job.PLANS, game.board.on_turn)


@seldom
def take_up_next_plan(game: Game, task: Task) -> None:
    """One at a time, since one may move the card that another is about."""
    later, kept, task.job = game.board.later, 0, Job.DONE
    for plan in later:
        if game.players[plan.side].is_out:
            continue
        if plan.stage == _DUE and task.job == Job.DONE:
            task.job = Job.PLANS
            copy(push(game, Job.STEPS, plan.side), plan)
        else:
            later[kept] = plan
            kept += 1
    later.count = kept
