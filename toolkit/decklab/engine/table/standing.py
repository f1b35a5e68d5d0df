"""Sites come and go under their creatures."""

from decklab.engine.records.position import NO_SITE, STRANDED, Game, Piece
from decklab.engine.records.reading import card_of, cards_in_play
from decklab.engine.records.sites import free_number, is_site, site_for
from decklab.engine.story.sites import changes_footing
from decklab.jit.kernels import inline, kernel, seldom


@inline
def strand_creatures(game: Game, leaving: Piece) -> None:
    if is_site(game, leaving) and game.sites[leaving.side][leaving.site].creatures:
        _renumber(game, leaving.side, leaving.site, leaving.site + STRANDED)


@inline
def rescue_creatures(game: Game, arriving: Piece) -> None:
    if is_site(game, arriving) and game.sites[arriving.side][arriving.site].creatures:
        _renumber(game, arriving.side, arriving.site + STRANDED, arriving.site)


@kernel
def _renumber(game: Game, side: int, old: int, new: int) -> None:
    for piece in cards_in_play(game, game.players[side]):
        if piece.site == old and card_of(game, piece).is_creature:
            piece.site = new
            changes_footing(piece)


@seldom
def site_on_changing_sides(game: Game, piece: Piece, side: int) -> int:
    """A creature that no site there takes is stranded alone. NO_SITE if no number is free."""
    free = free_number(game.sites[side])
    if not card_of(game, piece).is_creature:
        return free
    number = site_for(game, piece, side, NO_SITE)
    return free + STRANDED if number == NO_SITE and free != NO_SITE else number
