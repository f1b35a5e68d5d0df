"""The steps that bring a card into play, or into being."""

from decklab.effects.words import Cause, Event
from decklab.engine.machine.amounts import candidates_of, holds, stand_for
from decklab.engine.machine.finding import add_picked
from decklab.engine.records.actions import FACE_DOWN
from decklab.engine.records.position import EVERYONE, MAX_PIECES, NOBODY, Game, Piece, Task
from decklab.engine.records.program import NONE, Step
from decklab.engine.records.reading import card_of, cards_in, pile_of
from decklab.engine.records.setup import ALWAYS, GONE, PLAYING, SPARE
from decklab.engine.table.links import link_to_pile, new_piece, unlink
from decklab.engine.table.moves import arrive, become, lane_with_room, to_pile
from decklab.engine.table.triggers import happen_by
from decklab.jit.kernels import inline, kernel, seldom


@inline
def is_in_a_pile(piece: Piece) -> bool:
    return not piece.in_play and not PLAYING <= piece.zone <= SPARE


@seldom
def first_bearer(game: Game, piece: Piece, side: int, wanted: int) -> int:
    """The first that fits, or the one that is wanted if it does."""
    task, base, found = stand_for(Task(), piece, side, NOBODY), game.picked.count, NOBODY
    start = candidates_of(game, task, game.steps[card_of(game, piece).bearer])
    for at in range(game.picked.count - 1, start - 1, -1):
        if wanted == NOBODY or game.picked[at] == wanted:
            found = game.picked[at]
    game.picked.count = base
    return found


@kernel
def bring_to(game: Game, piece: Piece, side: int, how: int, cause: int, source: int) -> None:
    """Into a lane with room, if it has a bearer or needs none."""
    card = card_of(game, piece)
    bearer = first_bearer(game, piece, side, NOBODY) if card.bearer else NOBODY
    if bearer or not card.bearer:
        how |= FACE_DOWN * (card.face_down == ALWAYS)
        arrive(game, piece, side, how, bearer, cause, source)
        if not piece.face_down:
            happen_by(game, Event.PLAY, piece, NOBODY, Cause.BY_EFFECT, 0)


@kernel
def bring_into_play(game: Game, task: Task, piece: Piece, cause: int) -> None:
    """If it has room there."""
    zone, holder = card_of(game, piece).goes_to, game.pieces[task.holder]
    lane = -1 if zone == NONE else lane_with_room(game, task.side, zone, holder.lane)
    if lane >= 0:
        bring_to(game, piece, task.side, lane, cause, task.holder)


@inline
def summon(game: Game, task: Task, piece: Piece, cause: int) -> None:
    asking = stand_for(Task(), piece, task.side, NOBODY)
    if is_in_a_pile(piece) and holds(game, asking, card_of(game, piece).condition):
        bring_into_play(game, task, piece, cause)


@inline
def _spare_piece(game: Game) -> Piece:
    """One that is in the first player's SPARE, or NOBODY."""
    spares = pile_of(game, 0, SPARE)
    if not spares.count and game.pieces.count < MAX_PIECES:
        link_to_pile(game, new_piece(game, 0, 0), 0, SPARE, False)
    return game.pieces[spares.last]


@kernel
def create(game: Game, task: Task, step: Step, card: int, seen_by: int) -> int:
    """Gives the new piece, or NOBODY if there was no room. It starts out `seen_by` these."""
    piece = _spare_piece(game)
    if piece.id == NOBODY:
        return NOBODY
    piece.printed, piece.owner, piece.seen_by, piece.lane = card, task.side, seen_by, 0
    piece.bearer = NOBODY
    become(game, piece, card)
    if step.index == NONE:
        bring_into_play(game, task, piece, step.cause)
    else:
        to_pile(game, piece, task.side, step.index, step.cause, task.holder)
    return NOBODY if GONE <= piece.zone <= SPARE else piece.id


@seldom
def create_several(game: Game, task: Task, step: Step, count: int) -> None:
    """They are then the step's targets."""
    task.targets_at = game.picked.count
    for _ in range(count):
        made = create(game, task, step, game.cards[step.other].for_side[task.side], EVERYONE)
        if made == NOBODY:
            break
        add_picked(game, made)


@seldom
def free_the_vanished(game: Game) -> None:
    """A token whose steps are waiting for a later turn must stay what it is."""
    for player in game.players:
        for piece in cards_in(game, player.side, GONE):
            is_needed = False
            for task in game.board.later:
                is_needed |= task.holder == piece.id or task.aim == piece.id
            if not is_needed:
                unlink(game, piece)
                link_to_pile(game, piece, 0, SPARE, False)
