"""Takes an action, and plays on to the next decision."""

from decklab.engine.flow.answers import pass_on, seek_answer
from decklab.engine.flow.combat import (
    attack,
    attack_at_once,
    block,
    go_on_fighting,
    needs_no_stages,
    stop_declaring,
)
from decklab.engine.flow.endings import check_endings, end_the_loop, may_have_ended
from decklab.engine.flow.expiry import take_up_next_plan
from decklab.engine.flow.own_moves import make_own_move
from decklab.engine.flow.playing import activate, begin_activated, is_paying, play, resolve
from decklab.engine.flow.sites import move_to_site
from decklab.engine.flow.traps import choose_trap, seek_trap
from decklab.engine.flow.turns import (
    await_positions,
    cut_turn_short,
    heal_all,
    pass_time,
    start_game,
)
from decklab.engine.machine.abilities import fire
from decklab.engine.machine.choosing import choose
from decklab.engine.machine.settling import settle
from decklab.engine.machine.steps import run_steps
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import (
    NO_ACTION,
    Move,
    is_own_move,
    move_of,
    option_of,
    site_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import NOBODY, Game, Job, Piece, Question, Task
from decklab.engine.records.setup import HEALS_AT_ONCE
from decklab.engine.story.actions import decides, stands
from decklab.engine.story.cards import switches
from decklab.engine.story.causes import rules_act
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.tasks import ask, push, put_in_order
from decklab.jit.kernels import inline, kernel, seldom


@inline
def apply(game: Game, action: int) -> None:
    """The action must be legal, or NO_ACTION to go on from the start."""
    if move_of(action) == Move.ATTACK and needs_no_stages(game):
        _announce(game, action)
        attack_at_once(game, game.pieces[subject_of(action)], game.pieces[target_of(action)])
        if not _has_aftermath(game):
            return  # The same player is asked the same question.
        game.board.question, action = Question.NONE, NO_ACTION
        settle(game)
    _take_and_play_on(game, action)


@inline
def _has_aftermath(game: Game) -> bool:
    """Whether settling or `_after_action` could have anything to do, after an attack at once."""
    is_untidy = game.board.unsettled or game.board.departed.count > 0
    return is_untidy or may_have_ended(game) or game.rules.combat.damage == HEALS_AT_ONCE


@kernel
def _take_and_play_on(game: Game, action: int) -> None:
    if action != NO_ACTION:
        _take(game, action)
    _play_on(game)


@inline
def _announce(game: Game, action: int) -> None:
    rules_act()
    decides(game, action)
    if game.board.question == Question.ACTION:
        game.board.last_action, game.board.actions_taken = action, game.board.actions_taken + 1


@inline
def _take(game: Game, action: int) -> None:
    board, waiting, question = game.board, game.tasks.count, game.board.question
    _announce(game, action)
    board.question = Question.NONE
    subject, target = game.pieces[subject_of(action)], game.pieces[target_of(action)]
    answered = game.tasks[waiting - 1].trigger if question == Question.ANSWER else NOBODY
    match move_of(action):
        case Move.DONE:
            _be_done(game, question)
        case Move.PLAY:
            play(game, subject, target.id, option_of(action), answered)
        case Move.ATTACK:
            attack(game, subject, target, question == Question.ACTION)
        case Move.ACTIVATE if question == Question.SPRING:
            choose_trap(game, subject.id)
        case Move.SWITCH:
            _switch(game, subject, action, question)
        case Move.ACTIVATE if is_own_move(action):
            make_own_move(game, action)
        case Move.ACTIVATE:
            activate(game, subject, target.id, option_of(action), answered)
        case _:
            _take_other(game, action, subject, target)
    if board.question == Question.NONE:
        settle(game)
    put_in_order(game, waiting)


@inline
def _switch(game: Game, piece: Piece, action: int, question: int) -> None:
    if game.rules.sites.zone:
        move_to_site(game, piece, site_of(action))
    elif question == Question.ACTION:
        piece.defending, piece.switched = not piece.defending, True
        switches(piece)
    else:
        is_defending = option_of(action) != 0
        stands(piece, is_defending, question == Question.ARRIVAL or is_defending != piece.defending)
        piece.defending, game.tasks[game.tasks.count - 1].job = is_defending, Job.DONE


@inline
def _be_done(game: Game, question: int) -> None:
    if question == Question.ACTION:
        push(game, Job.END_PHASE, game.board.on_turn)
    elif question == Question.TARGET:
        choose(game, NOBODY)
    elif question == Question.SPRING:
        choose_trap(game, NOBODY)
    elif question == Question.ANSWER:
        pass_on(game, game.tasks[game.tasks.count - 1])
    else:
        stop_declaring(game, game.tasks[game.tasks.count - 1])


@seldom
def _take_other(game: Game, action: int, subject: Piece, target: Piece) -> None:
    match move_of(action):
        case Move.BLOCK:
            block(game, subject, target)
        case Move.REVEAL:
            turn_face_up(game, subject)
        case Move.CHOOSE:
            choose(game, target.id)
        case _:
            game.board.reply = option_of(action)


@inline
def _play_on(game: Game) -> None:
    board, tasks = game.board, game.tasks
    while board.question == Question.NONE and board.winner == UNDECIDED:
        top = tasks.count - 1
        rules_act()
        if top < 0:
            _after_action(game)
            put_in_order(game, 0)
            continue
        task = tasks[top]
        if board.is_looping and task.job != Job.STEPS:
            task.job = Job.DONE
        _do(game, task)
        if board.question == Question.NONE:
            settle(game)
        # A task that is done is turned over with those that it pushed, and so comes off the top.
        # So is a card that is being paid for, which thereby stays on top.
        is_done = task.job == Job.DONE
        if tasks.count > top + 1:
            put_in_order(game, top + (not (is_done or is_paying(task))))
        tasks.count -= is_done


@inline
def _after_action(game: Game) -> None:
    board = game.board
    board.departed.count, players = 0, board.players_left
    if board.is_looping:
        end_the_loop(game)
        return
    if board.damaged and game.rules.combat.damage == HEALS_AT_ONCE:
        heal_all(game)
        settle(game)
        if game.tasks.count:  # An `always` that ended with the damage has let a creature fall.
            return
    check_endings(game)
    if game.players[board.on_turn].is_out:
        settle(game)
        cut_turn_short(game)
    elif board.players_left < players:
        settle(game)
    elif board.positions_due:
        await_positions(game)
    elif board.winner == UNDECIDED:
        ask(game, board.on_turn, Question.ACTION)


@inline
def _do(game: Game, task: Task) -> None:
    waiting = game.tasks.count
    if task.job == Job.FIRE:
        fire(game, task)
    match task.job:
        case Job.STEPS if game.tasks.count == waiting:
            run_steps(game, task)
        case Job.RESOLVE:
            resolve(game, task)
        case Job.COMBAT:
            go_on_fighting(game, task)
        case Job.END_PHASE | Job.END_TURN | Job.BEGIN_TURN:
            pass_time(game, task)
        case _:
            _do_other(game, task)


@inline
def _ask_for_position(game: Game, task: Task) -> None:
    if game.pieces[task.holder].in_play:
        ask(game, task.side, task.option)
    else:
        task.job = Job.DONE


@inline
def _do_other(game: Game, task: Task) -> None:
    if task.job == Job.STAND:
        _ask_for_position(game, task)
    elif task.job == Job.SPRING:
        seek_trap(game, task)
    elif task.job == Job.SPRUNG:
        task.job, game.board.in_trap = Job.DONE, False
    elif task.job == Job.ACTIVATE:
        begin_activated(game, task)
    elif task.job == Job.ANSWERS:
        seek_answer(game, task)
    elif task.job == Job.START:
        start_game(game, task)
    elif task.job == Job.PLANS:
        take_up_next_plan(game, task)
