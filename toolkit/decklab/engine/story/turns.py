"""The events of a turn's passing."""

from decklab.engine.events import Event, event
from decklab.engine.records.position import Game, Piece
from decklab.engine.story.cast import BookCast


@event
def turn_begins(cast: BookCast, game: Game) -> Event:
    side, turn, cast.actor, cast.acting_by = game.board.on_turn, game.board.turn, 0, ""
    sentence = "{0} begins turn {1}"
    return cast.say(
        "turn", side, sentence, cast.names[side], turn, details={"turn": turn}, minor=True
    )


@event
def phase_begins(cast: BookCast, game: Game) -> Event:
    phase = list(cast.book.phases)[game.board.phase]
    return cast.say(
        "phase",
        game.board.on_turn,
        "The {0} phase begins",
        phase,
        details={"phase": phase},
        minor=True,
    )


@event
def refills(cast: BookCast, game: Game, side: int) -> Event | None:
    amounts = dict(zip(cast.book.resources, game.players[side].tallies[:], strict=False))
    listed = ", ".join(f"{amount} {name}" for name, amount in amounts.items())
    told = cast.say(
        "refill",
        side,
        "{0} has {1}",
        cast.names[side],
        listed,
        details={"numbers": amounts},
        minor=True,
    )
    return told if amounts else None


@event
def damage_heals(cast: BookCast, piece: Piece) -> Event | None:
    told = cast.say(
        "heal", piece.side, "{0} heals", piece, details={"amount": piece.damage}, minor=True
    )
    return told if piece.damage else None


@event
def goes_out(cast: BookCast, side: int) -> Event:
    cast.going_out = side
    return cast.say("eliminate", side, "{0} has lost, and is out", cast.names[side])
