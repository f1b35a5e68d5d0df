"""The events of sites, and of the creatures that stand on them."""

from decklab.engine.events import Event, event
from decklab.engine.records.position import STRANDED, Game, Piece
from decklab.engine.story.cast import BookCast


@event
def moves_to(cast: BookCast, game: Game, piece: Piece, site: int) -> Event:
    holder = game.pieces[game.sites[piece.side][site].holder]
    parts = cast.names[piece.side], piece, holder
    return cast.say("move", piece.side, "{0} moves {1:bare} to {2:bare}", *parts)


@event
def changes_footing(cast: BookCast, piece: Piece) -> Event:
    if piece.site >= STRANDED:
        return cast.say("strand", piece.side, "{0} is stranded", piece)
    return cast.say("rescue", piece.side, "{0} is rescued", piece)


@event
def withstands(cast: BookCast, site: Piece, bar: int) -> Event:
    """`bar` is the total that must be passed."""
    return cast.say("withstand", site.side, "{0} holds: {1} against {2}", site, site.damage, bar)
