"""The events of a card that changes where it stands."""

from decklab.engine.events import Event, event
from decklab.engine.records.position import EVERYONE, Change, Effect, Game, Piece
from decklab.engine.records.program import MAX_AMOUNT, THIS_TURN, UNTIL_YOUR_TURN
from decklab.engine.story.cast import BookCast, Shown

_UNTIL = {THIS_TURN: " for this turn", UNTIL_YOUR_TURN: " for a round"}


@event
def stat_changes(cast: BookCast, piece: Piece, stat: int, amount: int, until: int) -> Event:
    name, sentence = cast.numbering.stats[stat], "{0} gets {1}" + _UNTIL.get(until, "")
    details = {"stat": name, "amount": amount}
    return cast.say(
        "stats", piece.side, sentence, piece, f"{amount:+} {name}", many=1, details=details
    )


@event
def keyword_changes(cast: BookCast, piece: Piece, keyword: int, effect: int, until: int) -> Event:
    name, is_given = str(cast.numbering.keywords[keyword]), effect == Effect.GIVEN
    is_idle = bool(piece.keywords & cast.numbering.giving[keyword]) == is_given
    sentence = ("{0} gains {1}" if is_given else "{0} loses {1}") + _UNTIL.get(until, "")
    details = {"keyword": name, "given": is_given}
    return cast.say(
        "keyword", piece.side, sentence, piece, f'"{name}"', many=1, details=details, minor=is_idle
    )


@event
def wears_off(cast: BookCast, game: Game, change: Change) -> Event:
    piece = game.pieces[change.piece]
    return cast.say("expire", piece.side, "A change to {0} wears off", piece, minor=True)


@event
def counters_change(cast: BookCast, piece: Piece, amount: int) -> Event | None:
    change = min(max(amount, -piece.counters), MAX_AMOUNT - piece.counters)
    parts = (
        piece,
        "gains" if change > 0 else "loses",
        abs(change),
        "counter" + "s" * (abs(change) != 1),
    )
    details = {"amount": change, "counters": piece.counters + change}
    told = cast.say("counters", piece.side, "{0} {1} {2} {3}", *parts, details=details)
    return told if change else None


@event
def heals(cast: BookCast, piece: Piece, amount: int) -> Event | None:
    told = cast.say(
        "heal", piece.side, "{0} heals {1} damage", piece, amount, details={"amount": amount}
    )
    return told if amount else None


@event
def turns_over(cast: BookCast, piece: Piece) -> Event:
    type_, face = ("conceal", "down") if piece.face_down else ("reveal", "up")
    return cast.say(
        type_, piece.side, "{0} is turned face {1}", piece, face, minor=cast.hint == "spring"
    )


@event
def exhausts(cast: BookCast, piece: Piece) -> Event:
    is_routine = not cast.reason or cast.reason.type == "cost"
    return cast.say("exhaust", piece.side, "{0} is exhausted", piece, minor=is_routine)


@event
def readies(cast: BookCast, piece: Piece) -> Event | None:
    is_news = piece.exhausted or piece.attacks
    return cast.say("ready", piece.side, "{0} is ready again", piece) if is_news else None


@event
def is_silenced(cast: BookCast, piece: Piece) -> Event:
    return cast.say("silence", piece.side, "{0} is silenced", piece)


@event
def switches(cast: BookCast, piece: Piece) -> Event:
    position = "defense" if piece.defending else "attack"
    sentence = "{0} turns to {1} position"
    return cast.say(
        "position", piece.side, sentence, piece, position, details={"position": position}
    )


@event
def is_transformed(cast: BookCast, piece: Piece, card: int) -> Event:
    details = {"into": cast.id(card)}
    return cast.say(
        "transform", piece.side, "{0} becomes {1}", piece, cast.label(card), details=details
    )


@event
def is_attached(cast: BookCast, game: Game, piece: Piece) -> Event:
    return cast.say(
        "attach", piece.side, "{0} is attached to {1}", piece, game.pieces[piece.bearer]
    )


@event
def is_looked_at(cast: BookCast, piece: Piece, side: int, by_all: bool) -> Event:
    if by_all:
        return cast.say("show", piece.side, "{0} is shown", Shown(piece, EVERYONE))
    return cast.say("look", side, "{0} looks at {1}", cast.names[side], piece, many=1)
