"""The events of a card that moves."""

from decklab.engine.events import Event, event
from decklab.engine.records.position import Game, Piece
from decklab.engine.records.reading import viewers_of
from decklab.engine.records.setup import DECK, EXILE, GONE, GRAVEYARD, HAND, PLAYING, SPARE
from decklab.engine.story.cast import BookCast

_SENTENCES = {
    "draw": "{1} draws {0:bare}",
    "burn": "{1} has no room in hand for {0:bare}",
    "destroy": "{0} is destroyed",
    "create": "{0:bare} is created in {2} {3}",
    "vanish": "{0} vanishes",
    "discard": "{1} discards {0:bare}",
    "bounce": "{0} returns to {2} hand",
    "take": "{1} takes {0:bare} from the {4}",
    "exile": "{0} is exiled",
    "bury": "{0} goes to the graveyard",
    "top": "{0:bare} goes on top of {2} {3}",
    "bottom": "{0:bare} goes to the bottom of {2} {3}",
    "put": "{0:bare} goes to {2} {3}",
}


def _zone_key(cast: BookCast, zone: int) -> str:
    return {DECK: "library", SPARE: "nowhere"}.get(zone) or cast.numbering.zones[zone]


def _sort_of_move(game: Game, piece: Piece, zone: int, on_bottom: bool) -> str:
    if piece.zone == SPARE:
        return "create"
    if zone == HAND:
        return "bounce" if piece.in_play else "take"
    if piece.zone == HAND and zone == game.rules.discard:
        return "discard"
    if on_bottom:
        return "bottom"
    return {GONE: "vanish", EXILE: "exile", GRAVEYARD: "bury", DECK: "top"}.get(zone, "put")


@event
def goes_to_pile(
    cast: BookCast, game: Game, piece: Piece, side: int, zone: int, on_bottom: bool
) -> Event:
    """Told just before it goes."""
    hint, zones = cast.take_hint(), cast.numbering.zones
    sort = hint if hint in _SENTENCES else _sort_of_move(game, piece, zone, on_bottom)
    sort = "burn" if sort == "draw" and zone != HAND else sort
    whose = "the" if game.rules.zones[zone].shared else cast.possessive(side)
    moved = cast.mention(piece, viewers_of(game, side, zone))
    is_spent = hint == "spring" or (piece.zone == PLAYING and zone in (GRAVEYARD, GONE))
    return cast.say(
        "put" if sort in ("top", "bottom") else sort,
        side,
        _SENTENCES[sort],
        *(moved, cast.names[side], whose, zones[zone], zones[piece.zone]),
        source=_zone_key(cast, piece.zone),
        destination=_zone_key(cast, zone),
        minor=is_spent,
    )


@event
def arrives(cast: BookCast, game: Game, piece: Piece, old_zone: int) -> Event:
    """The action that played a card has said all this."""
    sentence = "{0} is created" if old_zone == SPARE else "{0} comes into play"
    has_lanes = game.rules.zones[piece.zone].lanes > 1
    sentence += " in lane {1}" * has_lanes + ", attached to {2}" * bool(piece.bearer)
    parts = piece, piece.lane + 1, *[game.pieces[piece.bearer]] * bool(piece.bearer)
    zones = {"source": _zone_key(cast, old_zone), "destination": _zone_key(cast, piece.zone)}
    return cast.say("summon", piece.side, sentence, *parts, minor=old_zone == PLAYING, **zones)


@event
def changes_place(cast: BookCast, piece: Piece, old_side: int) -> Event:
    if old_side == piece.side:
        return cast.say("lane", piece.side, "{0} moves to lane {1}", piece, piece.lane + 1)
    parts = piece, cast.names[old_side], cast.names[piece.side]
    return cast.say("control", piece.side, "{0:bare} passes from {1} to {2}", *parts)


@event
def draw_fails(cast: BookCast, side: int, zone: int) -> Event:
    why = "their hand is full" if zone == HAND else "their {1} is empty"
    parts = cast.names[side], cast.numbering.zones[zone]
    return cast.say("no-draw", side, "{0} cannot draw: " + why, *parts)


@event
def is_shuffled(cast: BookCast, game: Game, side: int, zone: int) -> Event:
    whose = "the" if game.rules.zones[zone].shared else "their"
    parts = cast.names[side], whose, cast.numbering.zones[zone]
    return cast.say("shuffle", side, "{0} shuffles {1} {2}", *parts)


@event
def is_cancelled(cast: BookCast, piece: Piece) -> Event:
    sentence = "The attack of {0} is cancelled" if piece.in_play else "{0} is cancelled"
    return cast.say("cancel", piece.side, sentence, piece)
