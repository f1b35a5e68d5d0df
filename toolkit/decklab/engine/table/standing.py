"""Sites come and go under their creatures."""

from decklab.engine.records.position import HOME, NO_SITE, STRANDED, Game, Piece
from decklab.engine.records.reading import card_of, cards_in_play
from decklab.engine.records.sites import free_number, is_site, site_for, sites_of
from decklab.engine.story.sites import is_rescued, is_stranded
from decklab.jit.kernels import kernel, seldom


@kernel
def strand_creatures(game: Game, site: Piece) -> None:
    for piece in cards_in_play(game, game.players[site.side]):
        if piece.site == site.site and card_of(game, piece).is_creature:
            piece.site += STRANDED
            is_stranded(piece)


@kernel
def rescue_creatures(game: Game, site: Piece) -> None:
    for piece in cards_in_play(game, game.players[site.side]):
        if piece.site == site.site + STRANDED:
            piece.site = site.site
            is_rescued(piece)


@seldom
def take_site_on(game: Game, piece: Piece, side: int) -> bool:
    """For a card that is about to change sides. Gives False if every number there is in use.

    A site leaves its creatures behind, and a creature that no site takes is stranded alone.
    """
    number = site_for(game, piece, side, NO_SITE) if card_of(game, piece).is_creature else NO_SITE
    if number == NO_SITE:
        number = free_number(sites_of(game, side))
        if number < HOME:
            return False
        number += STRANDED * card_of(game, piece).is_creature
    if is_site(game, piece):
        strand_creatures(game, piece)
    piece.site = number
    return True
