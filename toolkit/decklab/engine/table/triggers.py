"""Finds the abilities that an event sets off, and leaves a task for each."""

from decklab.effects.words import Cause, Event
from decklab.engine.records.position import NOBODY, Game, Job, Piece
from decklab.engine.records.program import ALLY, BEARER, ENEMY, NONE, OPPONENT, SELF, YOU
from decklab.engine.records.reading import (
    card_of,
    in_play,
    is_of_sort,
    is_player,
    listens_for,
    piece_of,
    players_from,
)
from decklab.engine.table.tasks import push
from decklab.jit.kernels import inline, seldom

_Occasion = tuple[int, int, int, int, int]
"""An event, its cause and its detail, the other piece in it, and its amount."""


@inline
def happen(game: Game, event: int, subject: Piece, other: int) -> None:
    _happen(game, event, subject, other, Cause.BY_RULE, 0, subject.zone)


@inline
def happen_by(game: Game, event: int, subject: Piece, other: int, cause: int, amount: int) -> None:
    _happen(game, event, subject, other, cause, amount, subject.zone)


@inline
def happen_to_player(game: Game, event: int, side: int, detail: int, amount: int) -> None:
    """`detail` is a tally or a phase."""
    _happen(game, event, piece_of(game, side), NOBODY, Cause.BY_RULE, amount, detail)


@inline
def happen_own(game: Game, index: int, subject: Piece, other: int, amount: int) -> None:
    """An event of the game's Python."""
    _happen(game, Event.OWN, subject, other, Cause.BY_RULE, amount, index)


@inline
def _happen(
    game: Game, event: int, subject: Piece, other: int, cause: int, amount: int, detail: int
) -> None:
    if not game.board.heard >> event & 1:
        return
    occasion = event, cause, detail, other, amount
    if listens_for(game, subject, event):
        _tell(game, occasion, subject, subject, SELF | YOU if is_player(subject) else SELF)
    if game.setup.watched >> event & 1:
        _tell_the_table(game, occasion, subject)


@seldom
def _tell_the_table(game: Game, occasion: _Occasion, subject: Piece) -> None:
    event = occasion[0]
    own, others = (YOU, OPPONENT) if is_player(subject) else (ALLY, ENEMY)
    for player in players_from(game, game.players[subject.side].after):
        for piece in in_play(game, player):
            if listens_for(game, piece, event) and piece.id != subject.id:
                if piece.face_down and not _can_spring(game, piece, event):
                    continue
                whom = own if player.side == subject.side else others
                _tell(game, occasion, subject, piece, whom | BEARER * (piece.bearer == subject.id))


@inline
def _can_spring(game: Game, piece: Piece, event: int) -> bool:
    is_at_once = event == Event.WOULD_TAKE_DAMAGE or event == Event.WOULD_DEAL_DAMAGE
    return not (is_at_once or card_of(game, piece).is_creature)


@inline
def _tell(game: Game, occasion: _Occasion, subject: Piece, holder: Piece, whom: int) -> None:
    """As `abilities_of` lists them."""
    span = card_of(game, holder).abilities[occasion[0]]
    for index in range(span.first, span.first if holder.silenced else span.end):
        _set_off(game, occasion, subject, holder, whom, index)
    span = game.setup.keyword_abilities[occasion[0]]
    for index in range(span.first, span.end):
        if holder.keywords & game.abilities[index].keywords:
            _set_off(game, occasion, subject, holder, whom, index)


@inline
def _set_off(
    game: Game, occasion: _Occasion, subject: Piece, holder: Piece, whom: int, index: int
) -> None:
    ability, (_, cause, detail, trigger, amount) = game.abilities[index], occasion
    is_meant = ability.whom & whom != 0 and ability.causes >> cause & 1 != 0
    if not (is_meant and ability.detail in (NONE, detail)):
        return
    notices = holder.id != subject.id
    if is_player(subject):
        trigger = trigger or subject.id
    elif notices and ability.whom != BEARER:
        if not is_of_sort(game, subject, ability.sort):
            return
        trigger = subject.id
    task = push(game, Job.FIRE, holder.side)
    task.holder, task.ability, task.amount = holder.id, index, amount
    task.notices, task.trigger = notices, trigger
