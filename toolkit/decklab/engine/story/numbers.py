"""The events of damage, and of a player's numbers."""

from decklab.effects.names import one_of
from decklab.effects.words import LIFE
from decklab.engine.events import Event, event
from decklab.engine.records.position import HOME, Game, Piece, Task
from decklab.engine.records.reading import is_player
from decklab.engine.story.cast import BookCast


@event
def tally_changes(cast: BookCast, game: Game, side: int, index: int, change: int) -> Event | None:
    name, now = cast.book.tallies[index], game.players[side].tallies[index]
    is_damage = cast.take_hint() == "damage"
    is_payment = not is_damage and (not cast.reason or cast.reason.type == "cost")
    if not change:
        return None
    is_counted = name in (LIFE, cast.book.end.score, *cast.book.resources)
    is_one = is_counted and abs(change) == 1
    if is_payment and name == LIFE and change < 0:
        sentence = "{0} pays {1} {2}, and has {3} left"
    elif is_counted:
        sentence = "{0} gains {1} {2}, to {3}" if change > 0 else "{0} loses {1} {2}, to {3}"
    else:
        sentence = "{0} raises {2} to {3}" if change > 0 else "{0} lowers {2} to {3}"
    return cast.say(
        "life" if name == LIFE else "number",
        side,
        sentence,
        *(cast.names[side], abs(change), one_of(name) if is_one else name, now),
        details={"name": name, "amount": change},
        minor=is_damage or (is_payment and name != LIFE),
    )


@event
def supply_changes(cast: BookCast, game: Game, side: int, index: int) -> Event:
    name, supply = cast.book.tallies[index], game.players[side].supply[index]
    parts = cast.possessive(side), name, supply
    details = {"name": name, "supply": supply}
    return cast.say(
        "supply",
        side,
        "{0} supply of {1} is now {2}",
        *parts,
        details=details,
        minor=not cast.reason,
    )


@event
def damage_changes(cast: BookCast, game: Game, task: Task, prevented: int) -> Event | None:
    change = min(prevented, task.amount)
    if not change:
        return None
    sentence = "{0} prevents {1} damage" if change > 0 else "{0} adds {1} damage"
    parts = game.pieces[task.holder], abs(change)
    return cast.say("prevent", task.side, sentence, *parts, details={"amount": change})


@event
def damage_lands(cast: BookCast, game: Game, source: Piece, target: Piece, amount: int) -> Event:
    sentence, left = ("{0}" if is_player(source) else "{0:bare}") + " deals {2} damage to {1}", 0
    is_blow = cast.blow[:2] == (source.id, target.id) and not cast.reason
    is_told, guard = is_blow and cast.blow == (source.id, target.id, amount), 0
    if is_player(target):
        cast.hint, left = "damage", game.players[target.side].tallies[game.rules.life] - amount
        sentence += ", who has {3} life left"
        if is_blow:
            is_told, guard = False, game.sites[target.side][HOME].guard
            sentence = "Behind a guard of {4}, " * bool(guard) + "{1} loses {2} life, to {3}"
    # Its source says why, and any ability that changed the amount has been told.
    reason, cast.reason = cast.reason, cast.reason if is_player(source) else None
    parts, details = (source, target, amount, left, guard), {"amount": amount}
    told = cast.say("damage", target.side, sentence, *parts, details=details, minor=is_told)
    cast.reason = reason
    return told
