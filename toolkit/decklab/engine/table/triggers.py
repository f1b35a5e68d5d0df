"""Finds the abilities that an event sets off, and leaves a task for each."""

from decklab.effects.words import Cause, Event
from decklab.engine.records.position import NOBODY, Game, Job, Piece, Player
from decklab.engine.records.program import ALLY, BEARER, ENEMY, NONE, OPPONENT, SELF, YOU
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    everyone,
    in_play,
    is_of_sort,
    is_player,
    listens_for,
    piece_of,
    players_from,
)
from decklab.engine.table.tasks import push
from decklab.jit.kernels import inline, kernel, seldom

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
    if game.board.heard >> event & 1:
        _tell_its_own(game, (event, cause, detail, other, amount), subject)
        if game.setup.watched >> event & 1:
            _tell_the_table(game, (event, cause, detail, other, amount), subject)


@inline
def happen_unnoticed(game: Game, event: int, subject: Piece, other: int, cause: int) -> None:
    """With `be_noticed`, for an event whose two halves do not come in the usual order."""
    if game.board.heard >> event & 1:
        _tell_its_own(game, (event, cause, subject.zone, other, 0), subject)


@inline
def be_noticed(game: Game, event: int, subject: Piece, other: int, cause: int) -> None:
    if (game.board.heard & game.setup.watched) >> event & 1:
        _tell_the_table(game, (event, cause, subject.zone, other, 0), subject)


@inline
def _tell_its_own(game: Game, occasion: _Occasion, subject: Piece) -> None:
    if listens_for(game, subject, occasion[0]):
        _tell(game, occasion, subject, subject, SELF | YOU if is_player(subject) else SELF)
    if subject.has_borne:
        _tell_attached(game, occasion, subject)


@seldom
def _tell_attached(game: Game, occasion: _Occasion, subject: Piece) -> None:
    for player in everyone(game):
        for piece in cards_in_play(game, player):
            is_told = piece.bearer == subject.id and listens_for(game, piece, occasion[0])
            if is_told and (not piece.face_down or _can_spring(game, piece, occasion[0])):
                _tell(game, occasion, subject, piece, BEARER)


@inline
def _tell_the_table(game: Game, occasion: _Occasion, subject: Piece) -> None:
    for player in players_from(game, game.players[subject.side].after):
        if player.watched >> occasion[0] & 1:
            _tell_side(game, occasion, subject, player)


@kernel
def _tell_side(game: Game, occasion: _Occasion, subject: Piece, player: Player) -> None:
    event = occasion[0]
    own, others = (YOU, OPPONENT) if is_player(subject) else (ALLY, ENEMY)
    whom = own if player.side == subject.side else others
    if game.setup.has_lone_traps and game.board.has_face_down and not game.board.in_trap:
        _tell_lone_traps(game, occasion, subject, player, whom)
    for piece in in_play(game, player):
        if listens_for(game, piece, event) and piece.id != subject.id:
            is_alone = card_of(game, piece).springs_alone
            if not piece.face_down or (_can_spring(game, piece, event) and not is_alone):
                _tell(game, occasion, subject, piece, whom)


@inline
def _tell_lone_traps(
    game: Game, occasion: _Occasion, subject: Piece, player: Player, whom: int
) -> None:
    first = game.tasks.count
    for piece in cards_in_play(game, player):
        is_set = piece.face_down and card_of(game, piece).springs_alone and piece.id != subject.id
        if (
            is_set
            and listens_for(game, piece, occasion[0])
            and _can_spring(game, piece, occasion[0])
        ):
            if game.tasks.count == first:
                push(game, Job.SPRING, player.side)
            _tell(game, occasion, subject, piece, whom)
    if game.tasks.count > first + 1:
        push(game, Job.SPRUNG, player.side)
    else:
        game.tasks.count = first


@inline
def _can_spring(game: Game, piece: Piece, event: int) -> bool:
    is_at_once = event == Event.WOULD_TAKE_DAMAGE or event == Event.WOULD_DEAL_DAMAGE
    return not (is_at_once or card_of(game, piece).is_creature)


@kernel
def _tell(game: Game, occasion: _Occasion, subject: Piece, holder: Piece, whom: int) -> None:
    """As `abilities_of` lists them."""
    span, first = card_of(game, holder).abilities[occasion[0]], game.tasks.count
    is_silent = holder.silenced and occasion[0] != Event.PLAY
    for index in range(span.first, span.first if is_silent else span.end):
        _set_off(game, occasion, subject, holder, whom, index)
    for at in range(first + 1, game.tasks.count):
        game.tasks[at].follows = True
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
    task.needs_play = ability.needs_play or (notices and whom != BEARER)
