"""Works out the terms of a step: its amounts and conditions, as the ability's owner sees things."""

from typing import Annotated

from decklab.games.living_hell.effects.language import Zone
from decklab.games.living_hell.effects.program import MAX_PROGRAM, Op
from decklab.games.living_hell.rules.cards import BOUNDS, Step, fits_as_printed
from decklab.games.living_hell.rules.mentions import find_absent, is_used
from decklab.games.living_hell.rules.pieces import FIRST_SUPPORT, find_slot, piece_at
from decklab.games.living_hell.rules.piles import copies_in
from decklab.games.living_hell.rules.selectors import (
    is_named_absent,
    pile_side,
    side_at,
    slot_at,
    spots_named,
    stats_read,
)
from decklab.games.living_hell.rules.state import MAX_AMOUNT, NOBODY, Task, View, step_at
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy, lowest_bit
from decklab.jit.records import I64, List, Record


class _Terms(Record):
    values: Annotated[List[I64], MAX_PROGRAM]


@inline
def _share(term: Step, attack: int, defense: int) -> int:
    """What one card adds to a count or a total."""
    return 1 if term.verb == Op.COUNT else max(0, attack if term.verb == Op.ATTACK else defense)


@kernel
def _total_in_pile(view: View, term: Step, task: Task) -> int:
    side, total = pile_side(term, task), 0
    if side != task.owner and term.zone <= Zone.HAND:
        player = view.players[side]
        return player.hand_size if term.zone == Zone.HAND else player.library_size
    for card in view.cards:
        if fits_as_printed(term, card):
            copies = copies_in(view, side, term.zone, card.number)
            total += copies * _share(term, card.attack, card.defense)
    return total


@kernel
def _total_on_table(view: View, term: Step, task: Task) -> int:
    total, spots = 0, spots_named(view, term, task)
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        player, slot = view.players[side_at(task, spot)], slot_at(spot)
        card = view.cards[piece_at(player, slot).card]
        attack, defense = card.attack, card.defense
        if slot < FIRST_SUPPORT:
            attack, defense = stats_read(view, term, player.creatures[slot])
        total += _share(term, attack, defense)
    for index in range(view.board.absent.count * term.away):
        absent = view.board.absent[index]
        if is_named_absent(view, term, task, absent):
            total += _share(term, absent.attack, absent.defense)
    return total


@kernel
def _counters(view: View, serial: int) -> int:
    for side in range(2):
        slot = find_slot(view.players[side], serial)
        if slot != NOBODY:
            return piece_at(view.players[side], slot).counters
    index = find_absent(view.board, serial)
    return 0 if index == NOBODY else view.board.absent[index].counters


@inline
def _arithmetic(op: int, one: int, other: int) -> int:
    if op == Op.HALF:
        return one >> 1
    if op == Op.PLUS:
        return one + other
    if op == Op.TIMES:
        return one * other
    if op == Op.AT_MOST:
        return one <= other
    return min(one, other) if op == Op.LEAST else max(one, other)


@inline
def _value(view: View, term: Step, task: Task) -> int:
    if term.verb >= Op.HALF:
        return _arithmetic(term.verb, term.amount, term.defense)
    if term.verb == Op.COUNTERS:
        return _counters(view, task.source)
    if term.verb <= Op.ENEMY_LIFE:
        return max(0, view.players[task.owner ^ (term.verb == Op.ENEMY_LIFE)].life)
    if term.zone >= Zone.DECK:
        return _total_in_pile(view, term, task)
    return _total_on_table(view, term, task)


@kernel
def _fill_in(step: Step, terms: _Terms, filled: Step) -> None:
    copy(filled, step)
    if step.sources[0]:
        filled.amount = terms.values[step.sources[0] - 1]
    if step.sources[1]:
        filled.defense = terms.values[step.sources[1] - 1]
    for index in range(BOUNDS):
        if step.sources[2 + index]:
            filled.bounds[index] = terms.values[step.sources[2 + index] - 1]


@kernel
def _work_out(view: View, step: Step, task: Task, filled: Step) -> None:
    terms, card = _Terms(), view.cards[task.card]
    for index in range(step.first_term, step.end_term):
        _fill_in(step_at(view, card, index), terms, filled)
        terms.values[index - step.first_term] = _value(view, filled, task)
    _fill_in(step, terms, filled)
    filled.amount = max(-MAX_AMOUNT, min(filled.amount, MAX_AMOUNT))
    filled.defense = max(-MAX_AMOUNT, min(filled.defense, MAX_AMOUNT))


@inline
def worked_out(view: View, step: Step, task: Task, spare: Step) -> Step:
    """The step with a plain value for each of its numbers. That may be written in `spare`."""
    if step.first_term == step.end_term:
        return step
    _work_out(view, step, task, spare)
    return spare


@kernel
def is_open(view: View, gate: Step, task: Task) -> bool:
    """Whether the program goes on past an UNLESS."""
    return not is_used(view.board, gate, task) and worked_out(view, gate, task, Step()).amount != 0
