"""Works out amounts and conditions."""

from decklab.effects.words import Pick
from decklab.engine.machine.finding import compares, find, keep_extreme, value_of
from decklab.engine.machine.own_rules import call_for_text
from decklab.engine.records.position import NOBODY, Game, Piece, Task
from decklab.engine.records.program import MAX_AMOUNT, Calculation, Formula, Step, Term
from decklab.engine.records.reading import is_player, is_waiting, last_number_on, number_on
from decklab.jit.kernels import inline, kernel, seldom


@inline
def held(amount: int) -> int:
    return max(-MAX_AMOUNT, min(amount, MAX_AMOUNT))


@inline
def _of_operands(term: Term, left: int, right: int) -> int:
    match term.calculation:
        case Calculation.PLUS:
            return held(left + right)
        case Calculation.MINUS:
            return held(left - right)
        case Calculation.TIMES:
            return held(left * right)
        case Calculation.HIGHER:
            return max(left, right)
        case Calculation.LOWER:
            return min(left, right)
        case _:
            return left >> 1


@inline
def _of_piece(game: Game, term: Term, piece: Piece, is_mention: bool) -> int:
    match term.calculation:
        case Calculation.COUNT:
            return 1
        case Calculation.STAT:
            if is_mention:
                return last_number_on(game, piece, term.index)
            return number_on(game, piece, term.index)
        case Calculation.TALLY:
            return game.players[piece.side].tallies[term.index]
        case Calculation.SUPPLY:
            return game.players[piece.side].supply[term.index]
        case Calculation.IN_PLAY:
            return 1 if piece.in_play else 0
        case _:
            return 1 if piece.in_play and not (piece.exhausted or is_waiting(game, piece)) else 0


@seldom
def _of_found(game: Game, task: Task, term: Term) -> int:
    """The sum over cards, or the highest over players."""
    selector, base = game.selectors[term.left], game.picked.count
    start = find(game, task, selector)
    if selector.pick >= Pick.STRONGEST:
        keep_extreme(game, selector, start)
    is_of_players = Calculation.TALLY <= term.calculation <= Calculation.SUPPLY
    total, counted = 0, 0
    for at in range(start, game.picked.count):
        piece = game.pieces[game.picked[at]]
        amount = _of_piece(game, term, piece, selector.pick < Pick.EACH)
        if not is_of_players:
            total += amount
        elif is_player(piece):
            total, counted = max(total, amount) if counted else amount, 1
    game.picked.count = base
    return held(total)


@inline
def _of_moment(game: Game, task: Task, term: Term) -> int:
    match term.calculation:
        case Calculation.AMOUNT:
            return task.amount
        case Calculation.TURN:
            return game.board.turn
        case Calculation.SEAT:
            return game.players[task.side].seat + 1
        case Calculation.ON_TURN:
            return 1 if task.side == game.board.on_turn else 0
        case Calculation.PHASE:
            return game.board.phase
        case _:
            return held(call_for_text(game, task, term.index, NOBODY, 0))


@inline
def work_out(game: Game, task: Task, formula: Formula) -> int:
    """Gives the last term, and leaves them all for `value_of`."""
    value = 0
    for index in range(formula.count):
        term = game.setup.terms[formula.first + index]
        if term.calculation < Calculation.COUNT:
            left, right = value_of(game, task, term.left), value_of(game, task, term.right)
            is_comparison = term.calculation == Calculation.COMPARE
            value = (
                compares(left, term.index, right)
                if is_comparison
                else _of_operands(term, left, right)
            )
        elif term.calculation < Calculation.AMOUNT:
            value = _of_found(game, task, term)
        else:
            value = _of_moment(game, task, term)
        if value == 0 and term.is_needed:
            break
        game.scratch.values[index] = value
    return value


@inline
def holds(game: Game, task: Task, condition: Formula) -> bool:
    """Most conditions begin with a comparison that settles them, and that needs no call."""
    if condition.count == 0:
        return True
    term = game.setup.terms[condition.first]
    if term.calculation == Calculation.COMPARE and term.is_needed:
        left, right = value_of(game, task, term.left), value_of(game, task, term.right)
        if not compares(left, term.index, right):
            return False
        if condition.count == 1:
            return True
    return work_out(game, task, condition) != 0


@inline
def prepare(game: Game, task: Task, step: Step) -> None:
    """Work out the operands of a step and of its selector."""
    if step.formula.count:
        work_out(game, task, step.formula)


@kernel
def candidates_of(game: Game, task: Task, step: Step) -> int:
    """Gives where they begin in `picked`."""
    prepare(game, task, step)
    return find(game, task, game.selectors[step.selector])


@inline
def stand_for(task: Task, piece: Piece, side: int, trigger: int) -> Task:
    """Fill a blank task, to ask about a piece's text outside any ability."""
    task.holder, task.side, task.trigger = piece.id, side, trigger
    return task
