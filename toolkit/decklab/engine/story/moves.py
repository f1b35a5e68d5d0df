"""The events of a card that moves."""

from typing import Any

from decklab.effects.words import Cause
from decklab.engine.events import Event, event
from decklab.engine.records.actions import FACE_DOWN
from decklab.engine.records.position import EVERYONE, STRANDED, Game, Piece
from decklab.engine.records.reading import card_of, is_player, viewers_of
from decklab.engine.records.setup import DECK, EXILE, GONE, GRAVEYARD, HAND, PLAYING, SPARE
from decklab.engine.story.cast import BookCast, Shown
from decklab.engine.story.sites import holder_of

_SENTENCES = {
    "draw": "{0} draws {1:bare}",
    "burn": "{0} has no room in hand for {1:bare}",
    "create": "{0} creates {1:bare} in {2} {3}",
    "discard": "{0} discards {1:bare}",
    "bounce": "{0} takes {1:bare} back into hand",
    "take": "{0} takes {1:bare} from the {4}",
    "top": "{0} puts {1:bare} on top of {2} {3}",
    "bottom": "{0} puts {1:bare} at the bottom of {2} {3}",
    "shuffle": "{0} shuffles {1:bare} into {2} {3}",
    "put": "{0} puts {1:bare} into {2} {3}",
}
_FATES = {
    "destroy": "is destroyed",
    "vanish": "vanishes",
    "exile": "is exiled",
    "bury": "goes to the graveyard",
}
_TRIBUTE = "{0} gives {1:bare} in tribute for "
_PAYMENTS = {"bury": _TRIBUTE, "vanish": _TRIBUTE, "discard": "{0} discards {1:bare} to pay for "}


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


def _type_of(cast: BookCast, game: Game, piece: Piece, zone: int, sort: str) -> str:
    if sort in ("bury", "vanish"):
        is_paid = piece.in_play and cast.reason and cast.reason.type == "cost"
        return "tribute" if is_paid else "bury"
    if sort == "put" and (piece.zone, zone) == (DECK, game.rules.discard):
        return "mill"
    return "put" if sort in ("top", "bottom", "shuffle") else sort


@event
def goes_to_pile(
    cast: BookCast, game: Game, piece: Piece, side: int, zone: int, on_bottom: bool
) -> Event:
    """Told just before it goes."""
    hint, zones = cast.take_hint(), cast.numbering.zones
    sort = hint if hint in _SENTENCES | _FATES else _sort_of_move(game, piece, zone, on_bottom)
    sort = "burn" if sort == "draw" and zone != HAND else sort
    sort = "shuffle" if cast.is_shuffling_in and zone != GONE else sort
    moved = Shown(piece, viewers_of(game, side, zone))
    is_spent = hint == "spring" or (piece.zone == PLAYING and zone in (GRAVEYARD, GONE))
    fields: dict[str, Any] = {
        "source": _zone_key(cast, piece.zone),
        "destination": _zone_key(cast, zone),
        "minor": is_spent or cast.going_out == piece.side,
    }
    if piece.in_play and card_of(game, piece).needs_site:
        fields["details"] = {"site": piece.site % STRANDED}
    reason, type_ = cast.reason, _type_of(cast, game, piece, zone, sort)
    if reason and reason.type == "cost" and reason.holder.id != piece.id and sort in _PAYMENTS:
        is_rule = is_player(reason.holder)
        parts = cast.names[piece.side], moved, reason.name if is_rule else reason.holder
        sentence = _PAYMENTS[sort] + ("{2}" if is_rule else "{2:bare}")
        return cast.say(type_, piece.side, sentence, *parts, many=1, **fields)
    if sort in _FATES:
        return cast.say(type_, side, "{0} " + _FATES[sort], moved, **fields)
    whose = "the" if game.rules.zones[zone].shared else "their"
    words = cast.names[side], moved, whose, zones[zone], zones[piece.zone]
    return cast.say(type_, side, _SENTENCES[sort], *words, many=1, **fields)


@event
def is_brought(cast: BookCast, game: Game, piece: Piece, side: int, how: int) -> Event:
    """Told just before it leaves its pile."""
    type_, sentence = (
        ("create", "{0} creates {1:bare}")
        if piece.zone == SPARE
        else ("fetch", "{0} brings {1:bare} into play from the {2}")
    )
    shown = Shown(piece, 1 << side if how & FACE_DOWN else EVERYONE)
    parts = cast.names[side], shown, cast.numbering.zones[piece.zone]
    source = _zone_key(cast, piece.zone)
    return cast.say(type_, side, sentence, *parts, many=1, source=source, destination="playing")


@event
def arrives(cast: BookCast, game: Game, piece: Piece, old_zone: int, cause: int) -> Event:
    """It is minor if all of it has been told, by an action or as the card was brought."""
    if old_zone == HAND and not game.setup.interrupts_plays:  # It was told as being played.
        old_zone = PLAYING
    card, has_lanes = card_of(game, piece), game.rules.zones[piece.zone].lanes > 1
    is_on_site = card.needs_site and card.is_creature
    under = holder_of(game, piece.side, piece.site) if is_on_site else game.pieces[piece.bearer]
    sentence = "{0} puts {1:bare} into play" + " in lane {2}" * has_lanes
    sentence += " on {3:bare}" if is_on_site else ", attached to {3}" * bool(piece.bearer)
    is_placed = (has_lanes or under.id) and cause != Cause.BY_RULE
    parts = cast.names[piece.side], piece, piece.lane + 1, *[under] * bool(under.id)
    type_ = "summon" if card.is_creature else "place"
    return cast.say(
        "equip" if piece.bearer else type_,
        piece.side,
        sentence,
        *parts,
        many=1,
        source=_zone_key(cast, old_zone),
        destination=_zone_key(cast, piece.zone),
        details={"site": piece.site} if card.needs_site else {},
        minor=old_zone == PLAYING and not is_placed,
    )


@event
def changes_place(cast: BookCast, piece: Piece, old_side: int) -> Event:
    if old_side == piece.side:
        return cast.say("lane", piece.side, "{0} moves to lane {1}", piece, piece.lane + 1)
    parts = piece, cast.names[old_side], cast.names[piece.side]
    return cast.say("control", piece.side, "{0:bare} passes from {1} to {2}", *parts)


@event
def draw_fails(cast: BookCast, side: int, zone: int) -> Event:
    why = "their hand is full" if zone == HAND else "the {2} is empty"
    parts = cast.names[side], "a card", cast.numbering.zones[zone]
    return cast.say("no-draw", side, "{0} cannot draw {1}: " + why, *parts, many=1)


@event
def is_shuffled(cast: BookCast, game: Game, side: int, zone: int) -> Event:
    whose = "the" if game.rules.zones[zone].shared else "their"
    parts = cast.names[side], whose, cast.numbering.zones[zone]
    return cast.say("shuffle", side, "{0} shuffles {1} {2}", *parts, minor=cast.is_shuffling_in)


@event
def is_cancelled(cast: BookCast, piece: Piece) -> Event:
    sentence = "The attack of {0} is cancelled" if piece.is_attacking else "{0} is cancelled"
    return cast.say("cancel", piece.side, sentence, piece)
