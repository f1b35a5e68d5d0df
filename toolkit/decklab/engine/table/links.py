"""Links pieces into piles and into play. No rule is applied here, and nothing is told."""

from decklab.engine.dice import roll
from decklab.engine.records.position import EVERYONE, NOBODY, Game, Piece, Pile
from decklab.engine.records.reading import bonus_at, cards_in, pile_of, viewers_of
from decklab.engine.records.setup import SEAT
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear


@inline
def _insert(game: Game, pile: Pile, piece: Piece, before: int) -> None:
    after = game.pieces[before].after if before else pile.first
    piece.before, piece.after = before, after
    # NOBODY has links too, which are never read.
    game.pieces[before].after = game.pieces[after].before = piece.id
    pile.first = pile.first if before else piece.id
    pile.last = pile.last if after else piece.id
    pile.count += 1


@inline
def _remove(game: Game, pile: Pile, piece: Piece) -> None:
    before, after = piece.before, piece.after
    game.pieces[before].after, game.pieces[after].before = after, before
    pile.first = pile.first if before else after
    pile.last = pile.last if after else before
    pile.count -= 1


@inline
def touch(game: Game, piece: Piece) -> None:
    """A piece has changed in a way that an `always` ability, or a resource, may have to follow."""
    board = game.board
    if board.has_auras | game.rules.has_sources:
        supplies = game.rules.zones[piece.zone].supplies
        board.to_recount |= supplies * (
            EVERYONE if game.rules.zones[piece.zone].shared else 1 << piece.side
        )
        board.unsettled |= board.has_auras | supplies


@inline
def unlink(game: Game, piece: Piece) -> None:
    zone, player = game.rules.zones[piece.zone], game.players[piece.side]
    touch(game, piece)
    if piece.in_play:
        _remove(game, player.piles[SEAT], piece)
        player.crowds[zone.first_lane + piece.lane] -= 1
    else:
        _remove(game, pile_of(game, piece.side, piece.zone), piece)


@inline
def link_to_pile(game: Game, piece: Piece, side: int, zone: int, on_bottom: bool) -> None:
    pile = pile_of(game, side, zone)
    _insert(game, pile, piece, NOBODY if on_bottom else pile.last)
    piece.side, piece.zone, piece.in_play = side, zone, False
    touch(game, piece)


@inline
def link_into_play(game: Game, piece: Piece, side: int, zone: int, lane: int) -> None:
    """Behind the cards of its own zone, and of those before it."""
    player, area = game.players[side], game.rules.zones[zone]
    before = player.piles[SEAT].last
    while before and game.pieces[before].zone > zone:
        before = game.pieces[before].before
    _insert(game, player.piles[SEAT], piece, before)
    piece.side, piece.zone, piece.lane, piece.in_play = side, zone, lane, True
    player.crowds[area.first_lane + lane] += 1
    touch(game, piece)


@inline
def new_piece(game: Game, card: int, owner: int) -> Piece:
    """It is linked to nothing yet."""
    piece = game.pieces[game.pieces.count]
    clear(piece)
    piece.id, piece.card, piece.printed, piece.owner = game.pieces.count, card, card, owner
    piece.keywords = piece.own_keywords = game.cards[card].keywords
    game.pieces.count += 1
    game.board.bonuses.count += game.rules.stats
    for stat in range(game.rules.stats):
        game.board.bonuses[bonus_at(game, piece, stat)] = 0
    return piece


@kernel
def shuffle(game: Game, side: int, zone: int) -> None:
    picked, first, pile = game.picked, game.picked.count, pile_of(game, side, zone)
    end = first
    for piece in cards_in(game, side, zone):
        picked[end], piece.seen_by = piece.id, viewers_of(game, piece.side, zone)
        end += 1
    for index in range(first + 1, end):
        other = first + roll(game.board.chance, index - first + 1)
        picked[index], picked[other] = picked[other], picked[index]
    clear(pile)
    for index in range(first, end):
        _insert(game, pile, game.pieces[picked[index]], pile.last)
