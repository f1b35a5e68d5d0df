"""What abilities remember during a turn: what `it` means, what has been used, and who has left."""

from decklab.games.living_hell.effects.language import Pick, Zone
from decklab.games.living_hell.rules.cards import ATTACKING, DEFENDING, NO_POSITION, Step
from decklab.games.living_hell.rules.pieces import FIRST_SUPPORT, attack_of, defense_of, piece_at
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Absent,
    Board,
    Creature,
    Public,
    Task,
    next_serial,
)
from decklab.jit.kernels import inline, kernel


@kernel
def _add_mark(board: Board, label: int, serial: int) -> None:
    mark = board.marks[board.marks.count]
    mark.label, mark.serial = label, serial
    board.marks.count += 1


@kernel
def _is_marked(board: Board, label: int, serial: int) -> bool:
    found = False
    for mark in board.marks:
        found |= (mark.label == label) & (mark.serial == serial)
    return found


@inline
def note_acted_on(board: Board, serial: int) -> None:
    if board.current.acted:
        _add_mark(board, board.current.acted, serial)


@inline
def is_mentioned(board: Board, step: Step, task: Task, serial: int) -> bool:
    """A player who only pictures an ability may set its `it` to a serial, with no mark."""
    if step.pick == Pick.IT:
        return serial == task.it or _is_marked(board, task.it, serial)
    return serial == (task.me if step.pick == Pick.SELF else task.other)


@inline
def _user(step: Step, task: Task) -> int:
    # Labels and serials are positive, which leaves the negative numbers for uses and for cards.
    return -1 - 2 * task.card - task.owner if step.shared else task.source


@inline
def note_use(board: Board, step: Step, task: Task) -> None:
    _add_mark(board, -step.use, _user(step, task))


@inline
def is_used(board: Board, step: Step, task: Task) -> bool:
    return step.use > 0 and _is_marked(board, -step.use, _user(step, task))


@inline
def position_of(creature: Creature) -> int:
    return DEFENDING if creature.defending else ATTACKING


@kernel
def find_absent(board: Board, serial: int) -> int:
    for index in range(board.absent.count - 1, -1, -1):
        if board.absent[index].serial == serial:
            return index
    return NOBODY


@kernel
def _add_absent(game: Public, serial: int, number: int) -> Absent:
    absent, card = game.board.absent[game.board.absent.count], game.cards[number]
    game.board.absent.count += 1
    absent.serial, absent.card, absent.counters = serial, number, 0
    absent.attack, absent.defense = max(0, card.attack), max(0, card.defense)
    absent.zone, absent.position = Zone.IN_PLAY, NO_POSITION
    return absent


@kernel
def _remember(game: Public, side: int, slot: int) -> None:
    piece = piece_at(game.players[side], slot)
    if find_absent(game.board, piece.serial) == NOBODY:
        absent = _add_absent(game, piece.serial, piece.card)
        absent.counters = piece.counters
        if slot < FIRST_SUPPORT:
            creature = game.players[side].creatures[slot]
            absent.attack, absent.defense = attack_of(creature), defense_of(creature)
            absent.position = position_of(creature)


@inline
def remember(game: Public, side: int, slot: int) -> None:
    """A card that is about to leave play. Of several, all are remembered before any leaves."""
    if game.setup.looks_back:
        _remember(game, side, slot)


@kernel
def serial_out_of_play(game: Public, number: int) -> int:
    """For a card that has not been in play, so that it can be mentioned."""
    if not game.setup.looks_back:
        return NOBODY
    return _add_absent(game, next_serial(game.board), number).serial


@kernel
def note_whereabouts(board: Board, serial: int, number: int, side: int, zone: int) -> None:
    index = find_absent(board, serial)
    if index != NOBODY:
        absent = board.absent[index]
        absent.card, absent.side, absent.zone = number, side, zone
