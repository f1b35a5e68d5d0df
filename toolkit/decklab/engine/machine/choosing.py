"""Narrows what a step's selector finds to its targets, asking the player if need be."""

from decklab.effects.words import Pick
from decklab.engine.dice import roll
from decklab.engine.machine.finding import add_picked, find, keep_extreme, looks_at, value_of
from decklab.engine.machine.room import keep_possible
from decklab.engine.records.position import Game, Question, Task
from decklab.engine.records.program import NONE, Op, Selector, Step
from decklab.engine.records.reading import are_copies, cards_in, everyone
from decklab.engine.records.setup import BY_NOBODY
from decklab.engine.story.moves import is_shuffled
from decklab.engine.table.links import link_to_pile, shuffle, unlink
from decklab.engine.table.tasks import ask
from decklab.jit.kernels import inline, kernel, seldom

ASKED = 1
"""The stage of a task whose step has put its question."""


@inline
def find_targets(game: Game, task: Task, step: Step) -> bool:
    """They are then in `picked`, from `targets_at`. Gives False if a player must choose first."""
    selector = game.selectors[step.selector]
    if task.stage != ASKED:
        task.targets_at = find(game, task, selector)
        keep_possible(game, task, step, task.targets_at)
        if selector.pick > Pick.EACH and not _narrow(game, task, step, selector):
            task.stage = ASKED
            return False
    task.stage = 0
    if selector.zone != NONE and game.rules.zones[selector.zone].seen_by == BY_NOBODY:
        _shuffle_searched(game, task, step, selector)
    return True


@inline
def ask_for_targets(game: Game, side: int, start: int, wanted: int, may_stop: bool) -> None:
    """Among those in `picked` from `start`."""
    game.board.chosen_at = game.board.options_at = start
    game.board.wanted, game.board.may_stop = wanted, may_stop
    ask(game, side, Question.TARGET)


@kernel
def _narrow(game: Game, task: Task, step: Step, selector: Selector) -> bool:
    start = task.targets_at
    wanted, found = max(0, value_of(game, task, selector.count)), game.picked.count - start
    if selector.pick >= Pick.STRONGEST:
        keep_extreme(game, selector, start)
    elif selector.pick == Pick.RANDOM:
        _pick_at_random(game, selector, start, min(wanted, found))
    elif step.is_aimed and task.aim:
        _keep_aim(game, task)
    else:
        _show_piles(game, task, selector)
        is_asked = wanted < found or selector.up_to or game.rules.asks_one_by_one
        if min(wanted, found) > 0 and is_asked:
            ask_for_targets(game, task.side, start, wanted, selector.up_to)
            return False
        game.picked.count = start + min(wanted, found)
    return True


@kernel
def _pick_at_random(game: Game, selector: Selector, start: int, count: int) -> None:
    """A pile's order does not matter, so that two games which differ in it can stay alike."""
    picked, pieces = game.picked, game.pieces
    is_pile = not (selector.zone == NONE or game.rules.zones[selector.zone].in_play)
    is_sorted = is_pile and not selector.has_top
    for at in range(start, picked.count if is_sorted else start):
        to = at
        while to > start and pieces[picked[to - 1]].card >= pieces[picked[at]].card:
            to -= 1
        _bring_forward(game, at, to)
    for to in range(start, start + count):
        at = to + roll(game.board.chance, picked.count - to)
        while (
            is_sorted and at > to and are_copies(game, pieces[picked[at - 1]], pieces[picked[at]])
        ):
            at -= 1
        _bring_forward(game, at, to)
    picked.count = start + count


@inline
def _bring_forward(game: Game, at: int, to: int) -> None:
    """The others keep their order."""
    picked, piece = game.picked, game.picked[at]
    for index in range(at, to, -1):
        picked[index] = picked[index - 1]
    picked[to] = piece


@inline
def _keep_aim(game: Game, task: Task) -> None:
    picked, still_fits = game.picked, False
    for at in range(task.targets_at, picked.count):
        still_fits |= picked[at] == task.aim
    picked[task.targets_at], picked.count = task.aim, task.targets_at + still_fits


@kernel
def choose(game: Game, piece: int) -> None:
    """Take one option, or with NOBODY no more. The question stands until enough are taken."""
    board, picked = game.board, game.picked
    for at in range(board.options_at, picked.count):
        if picked[at] == piece:
            _bring_forward(game, at, board.options_at)
            board.options_at, board.wanted = board.options_at + 1, board.wanted - 1
            break
    if piece and board.wanted and board.options_at < picked.count:
        board.question = Question.TARGET
    else:
        picked.count = board.options_at


@inline
def _show_piles(game: Game, task: Task, selector: Selector) -> None:
    if selector.has_top:
        for at in range(task.found_at, task.targets_at):
            game.pieces[game.picked[at]].seen_by |= 1 << task.side
    elif selector.zone != NONE and not game.rules.zones[selector.zone].in_play:
        for player in everyone(game):
            if looks_at(game, task, selector, player.side):
                for piece in cards_in(game, player.side, selector.zone):
                    piece.seen_by |= 1 << task.side


@seldom
def _shuffle_searched(game: Game, task: Task, step: Step, selector: Selector) -> None:
    """The targets end up on top."""
    moves_cards = step.op in (Op.PUT, Op.SUMMON) and selector.pick in (Pick.EACH, Pick.RANDOM)
    if selector.has_top or not (selector.pick == Pick.CHOSEN or moves_cards):
        return
    for at in range(task.targets_at, game.picked.count):
        unlink(game, game.pieces[game.picked[at]])
    for player in everyone(game):
        if looks_at(game, task, selector, player.side):
            shuffle(game, player.side, selector.zone)
            is_shuffled(game, player.side, selector.zone)
    for at in range(task.targets_at, game.picked.count):
        piece = game.pieces[game.picked[at]]
        link_to_pile(game, piece, piece.side, piece.zone, False)
        piece.seen_by = (selector.pick == Pick.CHOSEN) << task.side


@inline
def let_go(game: Game, task: Task, step: Step) -> None:
    """After a step, keep of what it found only what later steps can mention."""
    if step.is_named:
        _name_targets(game, task, game.selectors[step.selector].has_top)
    game.picked.count = task.found_at


@kernel
def _name_targets(game: Game, task: Task, is_from_top: bool) -> None:
    picked, end = game.picked, game.picked.count
    first, last = (task.found_at, task.targets_at) if is_from_top else (task.rest_at, task.found_at)
    for at in range(first, last):
        is_target = False
        for target in range(task.targets_at, end if is_from_top else 0):
            is_target |= picked[target] == picked[at]
        if not is_target:
            add_picked(game, picked[at])
    shift = task.targets_at - task.it_at
    for at in range(task.targets_at, picked.count):
        picked[at - shift] = picked[at]
    task.rest_at, task.found_at = end - shift, picked.count - shift
