"""Deals anew, at random, the cards that one player cannot see."""

from decklab.engine.dice import Dice, roll
from decklab.engine.records.position import FIRST_CARD, Game, Piece
from decklab.engine.records.reading import card_of
from decklab.engine.records.setup import GONE, SPARE, Card
from decklab.engine.table.links import watch_with
from decklab.jit.kernels import inline, kernel

_PATIENCE = 200
# All know the type of a face-down card, so those are dealt while every type is still to be had.
_FACE_DOWN_FIRST = True, False


@inline
def _stock_of(game: Game, piece: Piece) -> int:
    """The cards that it could be mistaken for: its owner's, of the zone that it started in."""
    home = card_of(game, piece).starts_in
    return home << 8 | (0 if game.rules.zones[home].shared else piece.owner)


@kernel
def deal_unseen(game: Game, side: int, dice: Dice) -> None:
    """The result depends on which cards are unseen, and not on where each really lies."""
    picked, first = game.picked, game.picked.count
    end = first
    for index in range(FIRST_CARD, game.pieces.count):
        piece = game.pieces[index]
        picked[end] = index
        end += not (piece.seen_by >> side & 1 or GONE <= piece.zone <= SPARE)
    while first < end:
        stock, rest = _stock_of(game, game.pieces[picked[first]]), first
        for at in range(first, end):
            if _stock_of(game, game.pieces[picked[at]]) == stock:
                picked[rest], picked[at] = picked[at], picked[rest]
                rest += 1
        _deal_stock(game, first, rest, end, dice)
        first = rest
    game.board.unsettled = True


@kernel
def _deal_stock(game: Game, first: int, end: int, cards_at: int, dice: Dice) -> None:
    """To the pieces in `picked` from `first` to `end`. Their cards are listed from `cards_at`."""
    picked, copies, left = game.picked, game.scratch.copies, 0
    for at in range(first, end):
        copies[game.pieces[picked[at]].card] += 1
    for card in range(game.cards.count):
        for _ in range(copies[card]):
            picked[cards_at + left], left = card, left + 1
        copies[card] = 0
    for is_face_down in _FACE_DOWN_FIRST:
        for at in range(first, end):
            piece = game.pieces[picked[at]]
            if piece.face_down == is_face_down:
                _deal_one(game, piece, cards_at, left, dice)
                left -= 1


@inline
def _could_be(game: Game, face_down: Piece, card: Card, tries: int) -> bool:
    """One that nobody could ever pay for is a last resort."""
    is_bought = card.tally < game.rules.resources
    is_too_dear = is_bought and card.due > game.rules.tallies[card.tally].most_supply
    return card.type == card_of(game, face_down).type and (tries > _PATIENCE or not is_too_dear)


@inline
def _deal_one(game: Game, piece: Piece, cards_at: int, left: int, dice: Dice) -> None:
    picked, at, tries = game.picked, cards_at + roll(dice, left), 0
    while piece.face_down and not _could_be(game, piece, game.cards[picked[at]], tries):
        at, tries = cards_at + roll(dice, left), tries + 1
    card, picked[at] = picked[at], picked[cards_at + left - 1]
    if not piece.face_down:
        piece.keywords = piece.own_keywords = game.cards[card].keywords
    piece.card, piece.printed = card, card if piece.printed == piece.card else piece.printed
    if piece.in_play:
        watch_with(game, piece)
