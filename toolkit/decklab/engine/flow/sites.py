"""The actions that sites give: playing a card to one, and moving a creature between them."""

from decklab.engine.flow.targets import attacks_left
from decklab.engine.records.actions import SITE_SHIFT, Move, offer, offer_if
from decklab.engine.records.position import (
    HOME,
    NOBODY,
    STRANDED,
    Actions,
    Game,
    Piece,
    Player,
    Sites,
)
from decklab.engine.records.reading import card_of, cards_in_play, hand_of, is_waiting
from decklab.engine.records.sites import (
    can_lay,
    can_rescue,
    free_number,
    is_stranded,
    laid_at,
    size_of,
    takes,
)
from decklab.engine.story.sites import moves_to
from decklab.engine.table.links import count_on_site
from decklab.jit.kernels import inline

_CARD_BITS = 63


@inline
def _list_open_sites(game: Game, sites: Sites) -> int:
    """Gives the most room that any has."""
    listed, count, most = game.scratch.open_sites, 0, 0
    for number in range(sites.count):
        listed[count], most = number, max(most, sites[number].room)
        count += (sites[number].room > 0) | game.setup.has_sizeless
    listed.count = count
    return most


@inline
def list_placeable(game: Game, player: Player) -> int:
    """In place of `list_affordable`. Among sites, most cards in hand are copies or have no place.

    It also lists the scratch's `open_sites`, which are all that a creature might come to.
    """
    side, count, seen = player.side, 0, 0
    room = _list_open_sites(game, game.sites[side])
    for piece in hand_of(game, player):
        card, game.scratch.pieces[count] = card_of(game, piece), piece.id
        if piece.altered or piece.is_changed or piece.owner != side or piece.card >= _CARD_BITS:
            count += 1  # These are left to `offer_plays`.
            continue
        laid = game.board.laid[laid_at(game, side, card)]
        is_first, seen = seen >> piece.card & 1 == 0, seen | 1 << piece.card
        count += is_first & (card.least_room <= room) & (laid < card.most_laid)
    return count


@inline
def offer_sites(game: Game, piece: Piece, actions: Actions) -> None:
    """After `list_placeable`."""
    sites, card = game.sites[piece.side], card_of(game, piece)
    if card.is_creature:
        size, first = size_of(game, piece), HOME + (not game.rules.sites.home_from_hand)
        for number in game.scratch.open_sites:
            fits = takes(sites, number, card.colour, size) & (number >= first)
            offer_if(fits, actions, Move.PLAY, piece.id, NOBODY, number << SITE_SHIFT)
    elif can_lay(game, piece.side, piece):
        free = free_number(sites)
        offer_if(free > HOME, actions, Move.PLAY, piece.id, NOBODY, max(free, 0) << SITE_SHIFT)
        for number in range(HOME + 1, sites.count):
            if is_stranded(sites[number]) and can_rescue(game, piece, sites[number]):
                offer(actions, Move.PLAY, piece.id, NOBODY, number << SITE_SHIFT)


@inline
def can_move(game: Game, piece: Piece) -> bool:
    is_free = (attacks_left(game, piece) > 0) & (not (piece.exhausted | is_waiting(game, piece)))
    return (
        is_free & card_of(game, piece).is_creature & (piece.site > HOME) & (piece.site < STRANDED)
    )


@inline
def offer_moves(game: Game, player: Player, actions: Actions) -> None:
    sites = game.sites[player.side]
    for piece in cards_in_play(game, player):
        if can_move(game, piece):
            colour, size = card_of(game, piece).colour, size_of(game, piece)
            for number in range(sites.count):
                fits = takes(sites, number, colour, size) & (number != piece.site)
                offer_if(fits, actions, Move.SWITCH, piece.id, NOBODY, number << SITE_SHIFT)


@inline
def move_to_site(game: Game, piece: Piece, site: int) -> None:
    """It takes the place of an attack."""
    moves_to(game, piece, site)
    count_on_site(game, piece, -1)
    piece.site, piece.attacks = site, piece.attacks + 1
    count_on_site(game, piece, 1)
