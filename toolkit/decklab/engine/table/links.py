"""Links pieces into piles and into play. No rule is applied here, and nothing is told."""

from decklab.engine.dice import roll
from decklab.engine.lineup import Library
from decklab.engine.records.position import EVERYONE, HOME, NOBODY, STRANDED, Game, Piece, Pile
from decklab.engine.records.reading import card_of, cards_in, number_of, pile_of, viewers_of
from decklab.engine.records.setup import SEAT
from decklab.engine.records.sites import laid_at
from decklab.jit.kernels import inline, kernel, seldom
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
def _put_on_top(game: Game, pile: Pile, piece: Piece) -> None:
    piece.before, piece.after = pile.last, NOBODY
    pile.first = pile.first if pile.count else piece.id
    game.pieces[piece.before].after = pile.last = piece.id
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
        zone = game.rules.zones[piece.zone]
        board.to_recount |= zone.supplies * (EVERYONE if zone.shared else 1 << piece.side)
        board.unsettled |= board.has_auras & zone.is_watched | zone.supplies


@inline
def watch_with(game: Game, piece: Piece) -> None:
    events = game.cards[piece.card].events & game.setup.watched
    game.players[piece.side].watched |= events | game.setup.watched_by_keywords


@inline
def count_on_site(game: Game, piece: Piece, sign: int) -> None:
    """Add a card in play to its site's sums as it now is, or with -1 take it off them."""
    if card_of(game, piece).needs_site:
        _count_on_site(game, piece, sign)


@kernel
def _count_on_site(game: Game, piece: Piece, sign: int) -> None:
    sites, card, number = game.sites[piece.side], card_of(game, piece), piece.site % STRANDED
    while sites.count <= number:
        clear(sites[sites.count])
        sites.count += 1
    site, size = sites[number], sign * number_of(game, piece, game.rules.sites.size)
    if card.is_creature:
        site.creatures, site.room = site.creatures + sign, site.room - size
        site.guard += sign * number_of(game, piece, game.rules.combat.health)
        site.attack += sign * number_of(game, piece, game.rules.combat.attack)
    else:
        site.holder, site.card, site.colour = piece.id * (sign > 0), card.same, card.colour
        site.room += sign * number_of(game, piece, game.rules.sites.area)
        sites[HOME].room -= size * (number != HOME)
        game.board.laid[laid_at(game, piece.side, card)] += sign * (number != HOME)


@inline
def unlink(game: Game, piece: Piece) -> None:
    zone, player = game.rules.zones[piece.zone], game.players[piece.side]
    touch(game, piece)
    if piece.in_play:
        _remove(game, player.piles[SEAT], piece)
        count_on_site(game, piece, -1)
        player.crowds[zone.first_lane + piece.lane] -= 1
        has_room = player.crowds[zone.first_lane + piece.lane] < zone.room
        player.open_lanes[piece.zone] |= has_room << piece.lane
    else:
        _remove(game, pile_of(game, piece.side, piece.zone), piece)


@inline
def unlink_top(game: Game, pile: Pile) -> None:
    piece = game.pieces[pile.last]
    touch(game, piece)
    pile.first = pile.first if piece.before else NOBODY
    pile.last, game.pieces[piece.before].after = piece.before, NOBODY
    pile.count -= 1


@inline
def link_to_pile(game: Game, piece: Piece, side: int, zone: int, on_bottom: bool) -> None:
    pile = pile_of(game, side, zone)
    if on_bottom:
        _insert(game, pile, piece, NOBODY)
    else:
        _put_on_top(game, pile, piece)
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
    watch_with(game, piece)
    count_on_site(game, piece, 1)
    if piece.site >= STRANDED:  # Any other group has the label of the site that it lost.
        game.sites[side][piece.site - STRANDED].colour = card_of(game, piece).colour
    player.crowds[area.first_lane + lane] += 1
    player.open_lanes[zone] &= ~((player.crowds[area.first_lane + lane] >= area.room) << lane)
    touch(game, piece)


@inline
def _add_pieces(game: Game, count: int) -> int:
    """Gives the id of the first. They have no bonuses, and are yet to be printed."""
    first, bonuses = game.pieces.count, game.board.bonuses
    game.pieces.count, bonuses.count = first + count, (first + count) * game.rules.stats
    for at in range(first * game.rules.stats, bonuses.count):
        bonuses[at] = 0
    return first


@inline
def _print(game: Game, number: int, card: int, owner: int) -> Piece:
    piece = game.pieces[number]
    clear(piece)
    piece.id, piece.card, piece.printed, piece.owner = number, card, card, owner
    piece.keywords = piece.own_keywords = game.cards[card].keywords
    return piece


@inline
def new_piece(game: Game, card: int, owner: int) -> Piece:
    """It is linked to nothing yet."""
    return _print(game, _add_pieces(game, 1), card, owner)


@inline
def new_pile(game: Game, side: int, zone: int, cards: Library, count: int) -> None:
    """New pieces on top of a pile, before the game begins."""
    first, pile = _add_pieces(game, count), pile_of(game, side, zone)
    for index in range(count):
        piece = _print(game, first + index, cards[index], side)
        piece.side, piece.zone = side, zone
        _put_on_top(game, pile, piece)


@seldom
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
        _put_on_top(game, pile, game.pieces[picked[index]])
