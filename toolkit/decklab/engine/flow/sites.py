"""The actions that sites give: playing a card to one, and moving a creature between them."""

from decklab.engine.flow.targets import attacks_left
from decklab.engine.records.actions import SITE_SHIFT, Move, offer_if
from decklab.engine.records.position import HOME, NOBODY, STRANDED, Actions, Game, Piece, Player
from decklab.engine.records.reading import card_of, cards_in_play, is_waiting
from decklab.engine.records.sites import can_lay, can_rescue, free_number, size_of, takes
from decklab.engine.story.sites import moves_to
from decklab.engine.table.links import count_on_site
from decklab.jit.kernels import inline


@inline
def keep_placeable(game: Game, player: Player, count: int) -> int:
    """Most cards that are listed as affordable have no site. They are dropped with no branch."""
    sites, listed, laid = game.sites[player.side], game.scratch.pieces, game.scratch.copies
    kept = room = 0
    for site in sites:
        room = max(room, site.room)
        laid[site.card] += site.holder != 0
    laid[sites[HOME].card] -= sites.count > 0 and sites[HOME].holder != 0
    for index in range(count):
        piece, listed[kept] = game.pieces[listed[index]], listed[index]
        card = card_of(game, piece)
        has_room = card.is_creature & (card.stats[game.rules.sites.size] <= room)
        has_spare = card.has_capacity & (laid[card.same] < card.stats[game.rules.sites.capacity])
        is_free = not (card.is_creature | card.has_capacity)
        kept += has_room | has_spare | is_free | piece.is_changed
    for site in sites:
        laid[site.card] = 0
    return kept


@inline
def offer_sites(game: Game, piece: Piece, actions: Actions) -> None:
    sites, card = game.sites[piece.side], card_of(game, piece)
    if card.is_creature:
        size = size_of(game, piece)
        for number in range(not game.rules.sites.home_from_hand, sites.count):
            fits = takes(sites, number, card.colour, size)
            offer_if(fits, actions, Move.PLAY, piece.id, NOBODY, number << SITE_SHIFT)
    elif can_lay(game, sites, piece):
        free = free_number(sites)
        offer_if(free > HOME, actions, Move.PLAY, piece.id, NOBODY, max(free, 0) << SITE_SHIFT)
        for number in range(HOME + 1, sites.count):
            fits = can_rescue(game, piece, sites[number])
            offer_if(fits, actions, Move.PLAY, piece.id, NOBODY, number << SITE_SHIFT)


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
