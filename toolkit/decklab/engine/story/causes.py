"""Keeps track of why things are happening."""

from decklab.effects.words import Cause
from decklab.engine.events import Event, event
from decklab.engine.records.position import EVERYONE, Game, Task
from decklab.engine.records.program import Op, Step
from decklab.engine.story.cast import BookCast, Reason, Shown


def reason_of(cast: BookCast, game: Game, task: Task, is_cost: bool = False) -> Reason:
    origin = cast.origins[task.ability]
    type_ = "cost" if is_cost else "rule" if origin.rule else "ability"
    return Reason(game.pieces[task.holder], origin.keyword or origin.rule, type_)


@event
def rules_act(cast: BookCast) -> None:
    cast.reason, cast.is_shuffling_in, cast.going_out = None, False, None


@event
def about_to(cast: BookCast, hint: str) -> None:
    cast.hint = hint


@event
def step_begins(cast: BookCast, game: Game, task: Task, step: Step) -> None:
    cast.reason = reason_of(cast, game, task, step.cause == Cause.BY_COST)
    cast.is_shuffling_in = step.op == Op.SHUFFLE_IN


@event
def chance_decides(cast: BookCast, game: Game, task: Task, option: int) -> Event:
    cast.reason = reason_of(cast, game, task)
    return cast.say("chance", task.side, "Chance picks option {0}", option + 1)


@event
def ability_begins(cast: BookCast, game: Game, task: Task, springs: bool) -> Event:
    holder = game.pieces[task.holder]
    if springs:
        cast.hint, cast.actor = "spring", holder.id
        trap = Shown(holder, EVERYONE)
        return cast.say("spring", task.side, "{0} springs {1:bare}", cast.names[task.side], trap)
    cast.reason = reason_of(cast, game, task)
    return cast.say("ability", task.side, "An ability of {0} resolves", holder, minor=True)
