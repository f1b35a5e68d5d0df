"""What a selector finds. It is added to the position's `picked`, for the caller to take off."""

from decklab.effects.words import Pick, Relation, Sides, State, Trait
from decklab.engine.records.position import MAX_PICKED, MAX_PIECES, NOBODY, Game, Piece, Task
from decklab.engine.records.program import (
    EARLIER_TERM,
    NONE,
    OWN_PILE,
    OWN_ROUND,
    OWN_TALLY,
    Filter,
    Selector,
    Test,
)
from decklab.engine.records.reading import (
    cards_in,
    everyone,
    has,
    in_play,
    is_of_sort,
    is_player,
    last_number_on,
    number_on,
    piece_of,
    pile_of,
    players_from,
)
from decklab.engine.records.setup import DECK, SEAT
from decklab.engine.table.tasks import give_up
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.records import chain


@inline
def value_of(game: Game, task: Task, operand: int) -> int:
    if operand < OWN_TALLY:
        return operand
    if operand < OWN_PILE:
        return game.players[task.side].tallies[operand - OWN_TALLY]
    if operand < OWN_ROUND:
        return game.players[task.side].piles[operand - OWN_PILE].count
    if operand == OWN_ROUND:
        return game.players[task.side].rounds
    return game.scratch.values[operand - EARLIER_TERM]


@inline
def compares(left: int, accepts: int, right: int) -> int:
    """1 or 0. LESS, EQUAL and MORE are the bits in that order."""
    return accepts >> (left >= right) + (left > right) & 1


@inline
def add_picked(game: Game, piece: int) -> None:
    game.picked[game.picked.count] = piece
    game.picked.count += 1


# Filters


@kernel
def _is_in_state(game: Game, piece: Piece, state: int) -> bool:
    match state:
        case State.EXHAUSTED:
            return piece.exhausted
        case State.DAMAGED:
            return piece.damage > 0
        case State.NEW:
            return piece.is_new
        case State.ATTACKING:
            return piece.is_attacking
        case State.BLOCKING:
            return piece.foe != NOBODY and not piece.is_attacking
        case _:
            return piece.face_down


@kernel
def _neighbour(game: Game, piece: Piece, forwards: bool) -> int:
    other = game.pieces[piece.after if forwards else piece.before]
    while other.id and other.zone == piece.zone:
        if other.lane == piece.lane:
            return other.id
        other = game.pieces[other.after if forwards else other.before]
    return NOBODY


@kernel
def _relates(game: Game, piece: Piece, relation: int, to: Piece) -> bool:
    if relation == Relation.ATTACHED_TO:
        return piece.in_play and to.id != NOBODY and piece.bearer == to.id
    if relation == Relation.BESIDE:
        is_next = _neighbour(game, to, True) == piece.id or _neighbour(game, to, False) == piece.id
        return to.in_play and is_next
    # A card that has left play is still of the lane where it was.
    is_in_lane = piece.in_play and not is_player(piece)
    return is_in_lane and (piece.lane == to.lane) == (relation == Relation.IN_THIS_LANE)


@inline
def mentioned(game: Game, task: Task, pick: int) -> int:
    """The first, where `it` or `rest` is several."""
    if pick == Pick.IT:
        return game.picked[task.it_at] if task.it_at < task.rest_at else NOBODY
    if pick == Pick.REST:
        return game.picked[task.rest_at] if task.rest_at < task.found_at else NOBODY
    if pick == Pick.TRIGGER:
        return task.trigger
    return game.pieces[task.holder].bearer if pick == Pick.BEARER else task.holder


@kernel
def _passes(game: Game, task: Task, piece: Piece, check: Filter, is_mention: bool) -> bool:
    if check.test == Test.STAT:
        number = (
            last_number_on(game, piece, check.index)
            if is_mention
            else number_on(game, piece, check.index)
        )
        return compares(number, check.accepts, value_of(game, task, check.bound)) != 0
    if check.test == Test.KEYWORD:
        return has(game, piece, check.index) == check.wanted
    if check.test == Test.STATE:
        return _is_in_state(game, piece, check.index) == check.wanted
    if check.bound != Pick.IT:
        return _relates(game, piece, check.index, game.pieces[mentioned(game, task, check.bound)])
    is_related = False
    for at in range(task.it_at, task.rest_at):
        is_related |= _relates(game, piece, check.index, game.pieces[game.picked[at]])
    return is_related


@inline
def fits(game: Game, task: Task, selector: Selector, piece: Piece) -> bool:
    """Wherever it is."""
    if not is_of_sort(game, piece, selector.sort) or (selector.reads_face and piece.face_down):
        return False
    for index in range(selector.first_filter, selector.end_filter):
        if not _passes(game, task, piece, game.setup.filters[index], selector.pick < Pick.EACH):
            return False
    return True


# Where a selector looks


@kernel
def _consider(game: Game, task: Task, selector: Selector, piece: Piece) -> None:
    holder = game.pieces[task.holder]
    is_self = piece.id == holder.id or (piece.in_play and piece.id == holder.bearer)
    if selector.others and is_self:
        return
    is_others = selector.pick == Pick.CHOSEN and piece.in_play and piece.side != task.side
    if is_others and has(game, piece, Trait.CANNOT_BE_CHOSEN):
        return
    if fits(game, task, selector, piece):
        add_picked(game, piece.id)


@inline
def looks_at(game: Game, task: Task, selector: Selector, side: int) -> bool:
    """A shared pile is looked at once, whosever it is called."""
    if selector.zone != NONE and game.rules.zones[selector.zone].shared:
        return side == task.side
    return selector.sides & (Sides.OWN if side == task.side else Sides.ENEMY) != 0


@inline
def _add_mentioned(game: Game, task: Task, selector: Selector, piece: Piece, start: int) -> None:
    if piece.id == NOBODY or game.players[piece.side].is_out:
        return
    found = piece_of(game, piece.side) if selector.owners else piece
    for at in range(start, game.picked.count if selector.owners else start):
        if game.picked[at] == found.id:
            return
    if fits(game, task, selector, found):
        add_picked(game, found.id)


@kernel
def _find_mentioned(game: Game, task: Task, selector: Selector) -> None:
    start, is_it = game.picked.count, selector.pick == Pick.IT
    if is_it or selector.pick == Pick.REST:
        first, end = (task.it_at, task.rest_at) if is_it else (task.rest_at, task.found_at)
        for at in range(first, end):
            _add_mentioned(game, task, selector, game.pieces[game.picked[at]], start)
    else:
        piece = game.pieces[mentioned(game, task, selector.pick)]
        _add_mentioned(game, task, selector, piece, start)


@seldom
def _find_on_top(game: Game, task: Task, selector: Selector) -> int:
    """All the cards that are looked at come first, from the top down."""
    start, depth = game.picked.count, value_of(game, task, selector.top)
    game.board.has_searched_decks |= selector.zone == DECK
    for player in everyone(game):
        if looks_at(game, task, selector, player.side):
            pile = pile_of(game, player.side, selector.zone)
            piece = game.pieces[pile.last]
            for _ in range(min(depth, pile.count)):
                add_picked(game, piece.id)
                piece = game.pieces[piece.before]
    end = game.picked.count
    for at in range(start, end):
        _consider(game, task, selector, game.pieces[game.picked[at]])
    return end


@inline
def _find_on_side(game: Game, task: Task, selector: Selector, side: int) -> None:
    if selector.zone != NONE and not game.rules.zones[selector.zone].in_play:
        for piece in cards_in(game, side, selector.zone):
            _consider(game, task, selector, piece)
        return
    for piece in in_play(game, game.players[side]):
        if piece.zone > selector.zone:
            break
        if selector.zone == NONE or piece.zone == selector.zone:
            _consider(game, task, selector, piece)


@inline
def find(game: Game, task: Task, selector: Selector) -> int:
    """All that it could pick, in table order. Gives where they begin in `picked`."""
    start = game.picked.count
    # A step may find every card twice, keep what it found before, and shuffle a pile.
    if start > MAX_PICKED - 5 * MAX_PIECES:
        give_up(game)
    elif selector.is_simple:
        _find_in_play(game, task.side, selector)
    elif selector.pick < Pick.EACH:
        _find_mentioned(game, task, selector)
    elif selector.has_top:
        return _find_on_top(game, task, selector)
    else:
        _find_anywhere(game, task, selector)
    return start


@inline
def _first_side(game: Game, side: int, selector: Selector) -> int:
    return side if selector.pick >= Pick.RANDOM else game.board.on_turn


@inline
def _find_in_play(game: Game, side: int, selector: Selector) -> None:
    picked, count = game.picked, game.picked.count
    for player in players_from(game, _first_side(game, side, selector)):
        is_own = player.side == side
        if selector.sides & (Sides.OWN if is_own else Sides.ENEMY):
            is_choosing = selector.pick == Pick.CHOSEN and not is_own
            spared = game.setup.giving[Trait.CANNOT_BE_CHOSEN] if is_choosing else 0
            reach = 1 if selector.zone == SEAT else player.piles[SEAT].count
            for piece in chain(game.pieces, player.piles[SEAT].first, reach):
                picked[count] = piece.id
                count += is_of_sort(game, piece, selector.sort) & (piece.keywords & spared == 0)
    picked.count = count


@seldom
def _find_anywhere(game: Game, task: Task, selector: Selector) -> None:
    game.board.has_searched_decks |= selector.zone == DECK
    for player in players_from(game, _first_side(game, task.side, selector)):
        if looks_at(game, task, selector, player.side):
            _find_on_side(game, task, selector, player.side)


@kernel
def _strength(game: Game, selector: Selector, piece: Piece) -> int:
    if selector.zone == SEAT:
        return game.players[piece.side].tallies[selector.by]
    return number_on(game, piece, selector.by)


@kernel
def keep_extreme(game: Game, selector: Selector, start: int) -> None:
    """Leave only the strongest or the weakest of those found."""
    picked, sign = game.picked, 1 if selector.pick == Pick.STRONGEST else -1
    for at in range(start + 1, picked.count):
        best, other = game.pieces[picked[start]], game.pieces[picked[at]]
        if sign * _strength(game, selector, other) > sign * _strength(game, selector, best):
            picked[start] = other.id
    picked.count = min(picked.count, start + 1)
