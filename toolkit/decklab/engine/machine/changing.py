"""The steps that neither deal damage nor move a card, and the abilities made only of those."""

from decklab.engine.machine.amounts import holds, prepare
from decklab.engine.machine.choosing import find_targets, let_go
from decklab.engine.machine.finding import value_of
from decklab.engine.records.position import FIRST_PLAYER, Effect, Game, Piece, Task
from decklab.engine.records.program import FOR_GOOD, MAX_AMOUNT, NONE, WHILE_IN_PLAY, Op, Step
from decklab.engine.records.reading import card_of, has, is_in_a_pile, is_player, total_of
from decklab.engine.story.cards import counters_change, heals, is_silenced, readies
from decklab.engine.story.causes import step_begins
from decklab.engine.story.numbers import damage_changes, supply_changes
from decklab.engine.table.changes import buff, change_keyword, ending_for, exhaust, reset_keywords
from decklab.engine.table.tallies import add_to_tally
from decklab.engine.table.tasks import drop_waiting, note
from decklab.jit.kernels import inline, kernel


@inline
def change_number(game: Game, task: Task, step: Step) -> None:
    amount = value_of(game, task, step.amount)
    if step.until == WHILE_IN_PLAY:
        note(game, game.board.lent, FIRST_PLAYER + task.side, Effect.TALLY, step.index, amount)
    elif step.op == Op.ADD:
        gain = add_to_tally(game, task.side, step.index, amount)
        if step.until != FOR_GOOD:
            loan = note(
                game, game.board.brief, FIRST_PLAYER + task.side, Effect.TALLY, step.index, gain
            )
            loan.ends = ending_for(step.until, task.side)
    elif step.op == Op.SUPPLY:
        supply, most = game.players[task.side].supply, game.rules.tallies[step.index].most_supply
        supply[step.index] = max(0, min(supply[step.index] + amount, most))
        supply_changes(game, task.side, step.index)
    else:
        damage_changes(game, task, amount)
        task.amount = max(0, min(task.amount - amount, MAX_AMOUNT))


@kernel
def change_targets(game: Game, task: Task, step: Step) -> None:
    amount = value_of(game, task, step.amount)
    second = 0 if step.other_index == NONE else value_of(game, task, step.other)
    for at in range(task.targets_at, game.picked.count):
        piece = game.pieces[game.picked[at]]
        if step.from_play and is_in_a_pile(piece):
            continue
        if step.op <= Op.SET:
            _change_numbers(game, task, step, piece, amount)
        else:
            _change_state(game, task, step, piece, second)
        if step.op == Op.BUFF and second:
            buff(game, piece, step.other_index, second, step.until, task.side)


@inline
def _change_numbers(game: Game, task: Task, step: Step, piece: Piece, amount: int) -> None:
    if step.op == Op.COUNTERS:
        counters_change(piece, amount)
        counters = max(0, min(piece.counters + amount, MAX_AMOUNT))
        game.board.has_changed |= counters != piece.counters
        piece.counters, piece.altered = counters, True
    elif step.op == Op.BUFF:
        buff(game, piece, step.index, amount, step.until, task.side)
    elif is_player(piece):
        _change_player(game, step, piece.side, amount)
    elif step.op == Op.HEAL:
        heals(piece, min(amount, piece.damage))
        piece.damage = max(0, piece.damage - amount)
    elif step.index != NONE:
        damage = piece.damage if step.index == game.rules.combat.health else 0
        change = amount + damage - total_of(game, piece, step.index)
        buff(game, piece, step.index, change, step.until, task.side)


@inline
def _change_player(game: Game, step: Step, side: int, amount: int) -> None:
    """For `heal` and `set`, whose `other_index` is the tally."""
    if step.other_index != NONE:
        old = game.players[side].tallies[step.other_index] if step.op == Op.SET else 0
        add_to_tally(game, side, step.other_index, amount - old)


@inline
def _change_state(game: Game, task: Task, step: Step, piece: Piece, number: int) -> None:
    match step.op:
        case Op.GIVE if not piece.face_down:
            if number and not has(game, piece, step.index):  # What it once had does not count.
                number -= total_of(game, piece, step.other_index)
            change_keyword(game, piece, Effect.GIVEN, step.index, step.until, task.side)
            buff(game, piece, step.other_index, number, step.until, task.side)
        case Op.REMOVE:
            change_keyword(game, piece, Effect.REMOVED, step.index, step.until, task.side)
        case Op.SILENCE if piece.in_play and not is_player(piece):
            game.board.has_changed |= not piece.silenced
            piece.silenced = True
            drop_waiting(game, piece)
            reset_keywords(
                game, piece, 0 if piece.face_down else card_of(game, piece).type_keywords
            )
            is_silenced(piece)
        case Op.EXHAUST if not is_player(piece):
            exhaust(game, piece)
        case Op.READY:
            readies(piece)
            piece.exhausted, piece.attacks = False, 0


@kernel
def run_at_once(game: Game, task: Task) -> None:
    """An ability that asks nothing, from its condition to its end."""
    ability = game.abilities[task.ability]
    task.it_at = task.rest_at = task.found_at = game.picked.count
    if not holds(game, task, ability.condition):
        return
    game.scratch.fired[task.ability], task.step = True, ability.start
    while game.steps[task.step].op != Op.END:
        step = game.steps[task.step]
        step_begins(game, task, step)
        task.step += 1
        if step.op == Op.JUMP or (step.op == Op.UNLESS and not holds(game, task, step.formula)):
            task.step = step.other
        elif step.op >= Op.HEAL:
            prepare(game, task, step)
            find_targets(game, task, step)
            change_targets(game, task, step)
            let_go(game, task, step)
        elif step.op >= Op.ADD:
            prepare(game, task, step)
            change_number(game, task, step)
    game.picked.count = task.it_at
