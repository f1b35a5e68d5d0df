"""Runs an ability's program, until it ends, asks something, or sets something off."""

from decklab.effects.words import Pick
from decklab.engine.dice import roll
from decklab.engine.machine.acting import act_alone, act_on_targets
from decklab.engine.machine.amounts import holds, prepare
from decklab.engine.machine.bringing import bring_next, brings
from decklab.engine.machine.changing import change_number, change_targets
from decklab.engine.machine.choosing import ASKED, find_targets, let_go
from decklab.engine.machine.finding import add_picked, value_of
from decklab.engine.machine.loops import may_go_on
from decklab.engine.machine.settling import settle
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import NOBODY, NOT_BEGUN, Game, Job, Question, Task
from decklab.engine.records.program import Op, Step
from decklab.engine.story.causes import chance_decides, step_begins
from decklab.engine.table.tasks import add_task, ask
from decklab.jit.kernels import inline, kernel, seldom

MOST_X = 100


@inline
def begin_steps(game: Game, task: Task, step: int) -> None:
    task.job, task.stage, task.step = Job.STEPS, 0, step
    task.it_at = task.rest_at = task.found_at = game.picked.count


@kernel
def run_steps(game: Game, task: Task) -> None:
    board, waiting = game.board, game.tasks.count
    if task.it_at == NOT_BEGUN:
        _take_up(game, task)
    while game.tasks.count == waiting and task.job == Job.STEPS and board.winner == UNDECIDED:
        step = game.steps[task.step]
        if board.is_looping and not _outlasts_a_loop(game, step):
            task.job = Job.DONE
            return
        step_begins(game, task, step)
        if not (_steer(game, task, step) if step.op < Op.ADD else _take(game, task, step)):
            return
        # An ability ends before what its last step sets off, so that a loop does not pile up.
        if game.steps[task.step].op == Op.END and task.job == Job.STEPS:
            task.job, game.picked.count = Job.DONE, task.it_at


@inline
def _outlasts_a_loop(game: Game, step: Step) -> bool:
    is_hit = step.op == Op.DAMAGE and game.selectors[step.selector].pick != Pick.CHOSEN
    return is_hit or step.op in (Op.JUMP, Op.UNLESS, Op.ADD)


@inline
def _take_up(game: Game, task: Task) -> None:
    """Steps that were left for another player, or for later. Their `it` is at most one card."""
    begin_steps(game, task, task.step)
    if task.aim:
        add_picked(game, task.aim)
        task.rest_at = task.found_at = game.picked.count


@inline
def _take(game: Game, task: Task, step: Step) -> bool:
    prepare(game, task, step)
    if step.op < Op.HEAL:
        change_number(game, task, step)
    elif brings(step):
        if not bring_next(game, task, step):
            return False
    elif step.op >= Op.DRAW and not step.selector:
        act_alone(game, task, step)
    elif not find_targets(game, task, step):
        return False
    elif step.op < Op.DAMAGE:
        change_targets(game, task, step)
    else:
        act_on_targets(game, task, step)
    let_go(game, task, step)
    task.step += 1
    settle(game)
    return True


@inline
def _steer(game: Game, task: Task, step: Step) -> bool:
    following = task.step + 1
    match step.op:
        case Op.END:
            following = task.step
        case Op.JUMP:
            following = step.other
        case Op.UNLESS:
            following = following if holds(game, task, step.formula) else step.other
        case Op.REPEAT:
            following = step.other if may_go_on(game) else following
        case Op.TOSS:
            option = roll(game.board.chance, step.amount + 1)
            chance_decides(game, task, option)
            following += option  # A jump to each option follows.
        case Op.LATER:
            _leave_for_later(game, task, step)
            following = step.other
        case Op.RESOLVE:
            task.job, game.picked.count = Job.RESOLVE, task.it_at
        case _:
            return _put_question(game, task, step)
    task.step = following
    return True


@seldom
def _put_question(game: Game, task: Task, step: Step) -> bool:
    board = game.board
    if task.stage != ASKED:
        task.stage = ASKED
        prepare(game, task, step)
        board.wanted = max(0, min(value_of(game, task, step.amount), MOST_X)) + 1
        is_may, is_choice = step.op == Op.MAY, step.op == Op.CHOOSE
        ask(
            game,
            task.side,
            Question.MAY if is_may else Question.CHOICE if is_choice else Question.AMOUNT,
        )
        return False
    task.stage, task.step = 0, task.step + 1
    if step.op == Op.ASK_X:
        task.amount = board.reply
    elif step.op == Op.CHOOSE:
        task.step += board.reply  # A jump to each option follows.
    elif not board.reply:
        task.step = step.other
    return True


@seldom
def _leave_for_later(game: Game, task: Task, step: Step) -> None:
    """Once for each card that is `it`, if the steps name that."""
    for at in range(task.it_at, task.rest_at if step.is_named else task.it_at + 1):
        plan = add_task(game, game.board.later, Job.STEPS, task.side)
        plan.holder, plan.ability, plan.option = task.holder, task.ability, step.until
        plan.step, plan.it_at = task.step + 1, NOT_BEGUN
        plan.aim = game.picked[at] if step.is_named else NOBODY
