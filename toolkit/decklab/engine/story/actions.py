"""The events that tell what a player has decided."""

from dataclasses import replace
from string import Formatter

from decklab.effects.words import Cause
from decklab.engine.assembly.lowering import MULLIGAN
from decklab.engine.events import Event, Secret, event
from decklab.engine.records.actions import (
    DEFENDING,
    FACE_DOWN,
    LANE,
    SITE_SHIFT,
    Move,
    move_of,
    option_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import EVERYONE, Game, Job, Piece, Question
from decklab.engine.records.program import NONE, Op
from decklab.engine.records.reading import card_of, is_player
from decklab.engine.records.setup import HAND
from decklab.engine.story.cast import BookCast, Shown
from decklab.engine.story.causes import reason_of
from decklab.engine.story.sites import attack_among_sites, holder_of

_DONE = {
    Question.ANSWER: ("pass", "{0} does not answer"),
    Question.SPRING: ("pass", "{0} springs no {2}"),
    Question.ATTACKERS: ("done", "{0} sends no more attackers"),
    Question.BLOCKERS: ("done", "{0} blocks no more"),
    Question.TARGET: ("done", "{0} chooses no more"),
}


@event
def decides(cast: BookCast, game: Game, action: int) -> Event | None:
    """Those moves that tell nothing by themselves."""
    move = move_of(action)
    if subject_of(action):
        # To give a card its position says nothing of what its text then does.
        cast.actor, cast.acting_by = subject_of(action) * (move != Move.SWITCH), ""
    if move == Move.CHOOSE:
        return _choice(cast, game, game.pieces[target_of(action)])
    if move == Move.REPLY:
        return _reply(cast, game, option_of(action))
    return _done(cast, game) if move == Move.DONE else None


def _choice(cast: BookCast, game: Game, chosen: Piece) -> Event:
    """What then becomes of a payment, or of a card in hand, tells that it was chosen."""
    side, task = game.board.to_move, game.tasks[game.tasks.count - 1]
    name, holder = cast.names[side], game.pieces[task.holder]
    if task.job == Job.RESOLVE:
        return cast.say("target", side, "{0} gives {2:bare} to {1}", name, chosen, holder)
    cast.reason, step = reason_of(cast, game, task), game.steps[task.step]
    is_given = step.cause == Cause.BY_COST or (chosen.zone == HAND and step.op == Op.PUT)
    is_aimed = (chosen.in_play or is_player(chosen)) and not is_given
    sentence = "{0} aims {2:bare} at {1}" if is_aimed else "{0} chooses {1} for {2:bare}"
    if is_player(holder):
        sentence = "{0} chooses {1}"
    is_told_next = is_given and game.board.wanted == 1
    cast.actor = cast.actor if is_told_next else holder.id
    return cast.say("target", side, sentence, name, chosen, holder, minor=is_told_next)


def _done(cast: BookCast, game: Game) -> Event:
    board, phases = game.board, list(cast.book.phases)
    if board.question == Question.ACTION:
        is_last = board.phase + 1 == len(phases)
        type_, sentence = (
            ("end-turn", "{0} ends the turn")
            if is_last
            else ("end-phase", "{0} ends the {1} phase")
        )
    else:
        type_, sentence = _DONE[Question(board.question)]
    is_trap = board.question == Question.SPRING  # Their abilities lie under the top task.
    trap = cast.type(game.pieces[game.tasks[game.tasks.count - 2].holder]) if is_trap else ""
    parts = cast.names[board.to_move], phases[board.phase], trap
    told = cast.say(type_, board.to_move, sentence, *parts)
    return _kept_private(told) if type_ == "pass" else told


def _kept_private(told: Event) -> Event:
    """To have been asked at all says that a player holds something."""
    return replace(told, secret=Secret([told.player or 0]))


def _reply(cast: BookCast, game: Game, reply: int) -> Event:
    side, task = game.board.to_move, game.tasks[game.tasks.count - 1]
    holder, origin = game.pieces[task.holder], cast.origins[task.ability]
    what = "the rule {2}" if is_player(holder) else "{1:bare}"
    parts = cast.names[side], holder, origin.rule or origin.keyword
    if game.board.question == Question.CHOICE:
        sentence = "{0} takes option {3} of " + what
        return cast.say("choice", side, sentence, *parts, reply + 1, details={"option": reply})
    if game.board.question == Question.AMOUNT:
        return cast.say("amount", side, "{0} pays {3} for " + what, *parts, reply)
    details = {"accept": bool(reply)}
    if origin.rule == MULLIGAN:
        sentence = "{0} takes a mulligan" if reply else "{0} keeps their hand"
        return cast.say("may", side, sentence, *parts[:1], details=details)
    sentence = ("{0} uses " if reply else "{0} does not use ") + what
    told = cast.say("may", side, sentence, *parts, details=details)
    is_sprung = bool(reply) and task.notices  # Which is told next.
    return _kept_private(replace(told, minor=is_sprung)) if holder.face_down else told


@event
def plays(cast: BookCast, game: Game, piece: Piece, aim: int, how: int) -> Event:
    card, site, is_hidden = card_of(game, piece), how >> SITE_SHIFT, bool(how & FACE_DOWN)
    sentence = "{0} plays {1:bare}" + " face down" * is_hidden
    sentence += " in defense position" * bool(how & DEFENDING)
    sentence += " in lane {2}" * (card.goes_to != NONE and game.rules.zones[card.goes_to].lanes > 1)
    shown = Shown(piece, 0 if is_hidden else EVERYONE)
    parts = [cast.names[piece.side], shown, (how & LANE) + 1]
    is_on_site = card.needs_site and card.is_creature
    if is_on_site:
        sentence += " on {3:bare}"
        parts.append(holder_of(game, piece.side, site))
    if aim:
        sentence += ", aimed at {4}" if is_on_site else " on {3}"
        parts.append(game.pieces[aim])
    details = {"site": site} if card.needs_site else {}
    return cast.say(
        "play", piece.side, sentence, *parts, source="hand", destination="playing", details=details
    )


@event
def activates(cast: BookCast, game: Game, piece: Piece, aim: int, ability: int) -> Event:
    origin = cast.origins[ability]
    name = cast.acting_by = origin.keyword or origin.rule
    what = "{2}" if is_player(piece) else "{2} with {1:bare}" if name else "{1:bare}"
    # To use an ability shows its card, unless the ability is one that every card of the type has.
    parts = cast.names[piece.side], Shown(piece, 0 if name else EVERYONE), name
    is_sprung = piece.face_down and not aim  # Which is told next.
    sentence = "{0} uses " + what + " on {3}" * bool(aim)
    return cast.say(
        "activate", piece.side, sentence, *parts, *[game.pieces[aim]] * bool(aim), minor=is_sprung
    )


@event
def makes_move(cast: BookCast, game: Game, action: int) -> Event:
    side, (move, pieces, number) = game.board.to_move, cast.parts_of_move(action)
    text, form = move.text, ""
    values: dict[str, object] = {name: game.pieces[piece] for name, piece in pieces.items()}
    values |= {text.player: cast.names[side], text.number: number + bool(text.lane_of)}
    parts = [values[text.player]]
    for words, name, _, _ in Formatter().parse(text.sentence):
        form += words.replace("{", "{{").replace("}", "}}") + f"{{{len(parts)}}}" * bool(name)
        parts += [values[name]] if name else []
    return cast.say("move", side, form, *parts, details={"name": text.name})


@event
def attacks(cast: BookCast, attacker: Piece, target: Piece) -> Event:
    if cast.book.sites:
        return attack_among_sites(cast, attacker, target)
    sentence = "{0} attacks {1}" + " in defense position" * target.defending
    return cast.say("attack", attacker.side, sentence, *map(cast.with_numbers, (attacker, target)))


@event
def blocks(cast: BookCast, blocker: Piece, attacker: Piece) -> Event:
    fighters = map(cast.with_numbers, (blocker, attacker))
    return cast.say("block", blocker.side, "{0} blocks {1:bare}", *fighters)


@event
def meets_in_position(cast: BookCast, target: Piece, one_falls: bool) -> Event | None:
    return None if one_falls else cast.say("withstand", target.side, "{0} holds", target)


@event
def stands(cast: BookCast, piece: Piece, is_defending: bool, is_news: bool) -> Event:
    position = "defense" if is_defending else "attack"
    parts = cast.names[piece.side], cast.with_numbers(piece, only_if_changed=True), position
    details = {"position": position}
    sentence = (
        "{0} puts {1:bare} in {2} position" if is_news else "{0} keeps {1:bare} in {2} position"
    )
    return cast.say("position", piece.side, sentence, *parts, many=1, details=details)
