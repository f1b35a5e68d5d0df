"""The machine that runs the cards' programs, one instruction at a time."""

from decklab.engine.events import Cause
from decklab.games.living_hell.effects.language import Pick, Trigger, Zone
from decklab.games.living_hell.effects.program import Op
from decklab.games.living_hell.rules import effect_events, events
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.arrivals import go_on_paying
from decklab.games.living_hell.rules.cards import Step
from decklab.games.living_hell.rules.combat import resume_attack
from decklab.games.living_hell.rules.field import change_life, remove
from decklab.games.living_hell.rules.long_turns import (
    end_loop,
    is_overflowing,
    note_looping,
    someone_is_down,
)
from decklab.games.living_hell.rules.mentions import note_use
from decklab.games.living_hell.rules.pieces import find_slot
from decklab.games.living_hell.rules.selectors import spots_named
from decklab.games.living_hell.rules.state import (
    LONG_TURN,
    MAX_STEPS_IN_TURN,
    NOBODY,
    WATCHED_TURN,
    Discarding,
    Game,
    Question,
    Task,
    TaskType,
    current_step,
    next_serial,
    step_at,
    view_of,
)
from decklab.games.living_hell.rules.steps import add_counters, take_step
from decklab.games.living_hell.rules.tasks import (
    ask,
    begin_at,
    go_on_at,
    push,
)
from decklab.games.living_hell.rules.triggers import can_begin, offer_traps
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import count_bits, lowest_bit


@kernel
def _pay(game: Game, cost: Step, task: Task) -> None:
    board, owner = game.board, task.owner
    if cost.verb == Op.PAY_LIFE:
        events.life_changes(game, owner, -cost.amount, Cause("cost", task.card))
        change_life(game, owner, -cost.amount)
    elif cost.verb == Op.PAY_COUNTERS:
        add_counters(game, -cost.amount)
    elif cost.verb == Op.PAY_CARDS:
        board.discards_left, board.discarding = cost.amount, Discarding.AS_COST
    elif cost.pick == Pick.SELF:
        slot = lowest_bit(spots_named(game, cost, task))
        events.leaves(game, "tribute", owner, slot, Cause("tribute", task.card))
        remove(game, owner, slot, Zone.GRAVEYARD)
    else:
        board.eligible = spots_named(game, cost, task)
        board.tributes_left = min(cost.amount, count_bits(board.eligible))
    go_on_paying(game, owner)


@kernel
def _steer(game: Game, step: Step, task: Task) -> None:
    """Carry out an instruction that is no step."""
    board, view = game.board, view_of(game, task.owner)
    if step.verb == Op.UNLESS:
        go_on_at(board, task.step + 1 if is_open(view, step, task) else step.jump)
    elif step.verb == Op.USE:
        note_use(board, step, task)
        go_on_at(board, task.step + 1)
    elif step.verb <= Op.CHOOSE:
        ask(game, task.owner, Question.MAY if step.verb == Op.MAY else Question.CHOICE)
    else:
        go_on_at(board, task.step + 1)
        _pay(game, worked_out(view, step, task, board.worked_out), task)


@kernel
def answer_may(game: Game, declines: bool) -> None:
    effect_events.may_answered(game, declines)
    go_on_at(game.board, current_step(game).jump if declines else game.board.current.step + 1)


@kernel
def answer_choice(game: Game, option: int) -> None:
    effect_events.option_chosen(game, option)
    go_on_at(game.board, game.board.current.step + 1 + option)


@kernel
def activate(game: Game, side: int, slot: int, gate: int) -> None:
    task = push(game, TaskType.ABILITY, side, NOBODY, NOBODY)
    begin_at(game, task, side, slot, Trigger.ACTIVATE)
    task.step, task.end = gate + 1, step_at(game, game.cards[task.card], gate).jump
    effect_events.activated(game, side, slot, gate)


@inline
def _run_instruction(game: Game, waiting: Task) -> None:
    board, step = game.board, step_at(game, game.cards[waiting.card], waiting.step)
    is_step = step.verb < Op.UNLESS
    board.steps_taken += is_step
    is_long = is_step and board.steps_taken > LONG_TURN
    if is_step and board.steps_taken > WATCHED_TURN:
        note_looping(board, waiting.card)
    is_endless = board.steps_taken > MAX_STEPS_IN_TURN or is_overflowing(board)
    if is_endless or (is_long and someone_is_down(board)):
        end_loop(game, waiting)
        return
    waiting.type = TaskType.ABILITY
    board.current = waiting
    task = board.current
    if not is_step:
        _steer(game, step, task)
        return
    if step.noted and not task.left:
        task.acted = waiting.it = next_serial(board)
    waiting.step += 1
    board.tasks.count += waiting.step < waiting.end
    take_step(game, worked_out(view_of(game, task.owner), step, task, board.worked_out))


@kernel
def _bury_if_lasting(game: Game, spell: Task) -> None:
    slot = find_slot(game.players[spell.owner], spell.source)
    if spell.type == TaskType.SPELL and slot != NOBODY:
        events.leaves(game, "bury", spell.owner, slot, Cause("cancel", spell.cancelled_by))
        remove(game, spell.owner, slot, Zone.GRAVEYARD)


@inline
def do_next_task(game: Game) -> None:
    game.board.tasks.count -= 1
    task = game.board.tasks[game.board.tasks.count]
    if task.cancelled:
        _bury_if_lasting(game, task)
    elif task.type == TaskType.COMBAT:
        resume_attack(game, task)
    elif task.type == TaskType.OFFER:
        offer_traps(game, task)
    elif task.type == TaskType.TRAP_ENDS:
        game.board.trap_resolving = False
    elif task.step < task.end and can_begin(game, task):
        _run_instruction(game, task)
