"""Deals damage. A creature that it fells is destroyed when the position is next settled."""

from decklab.effects.words import Cause, Event
from decklab.engine.machine.amounts import holds
from decklab.engine.machine.changing import run_at_once
from decklab.engine.records.position import Game, Job, Piece
from decklab.engine.records.program import MAX_AMOUNT, NONE
from decklab.engine.records.reading import card_of, has_used, health_of, is_player, piece_of
from decklab.engine.records.setup import POSITIONS
from decklab.engine.story.numbers import damage_lands
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.tallies import add_to_tally
from decklab.engine.table.tasks import use_up
from decklab.engine.table.triggers import happen_by
from decklab.jit.kernels import inline, kernel


@inline
def _as_changed(
    game: Game, event: int, subject: Piece, other: Piece, cause: int, amount: int
) -> int:
    """What is left of an amount when the `would` abilities have had their say."""
    first = game.tasks.count
    if amount > 0:
        happen_by(game, event, subject, other.id, cause, amount)
    return amount if game.tasks.count == first else _run_from(game, first, amount)


@kernel
def _run_from(game: Game, first: int, amount: int) -> int:
    end = game.tasks.count
    for index in range(first, end):
        task = game.tasks[index]
        ability, holder = game.abilities[task.ability], game.pieces[task.holder]
        task.job, task.amount = Job.DONE, amount
        if amount == 0 or (ability.once and has_used(game, holder, task.side, task.ability)):
            continue
        if ability.once and holds(game, task, ability.condition):
            use_up(game, task)
        run_at_once(game, task)
        amount = task.amount
    if game.tasks.count == end:
        game.tasks.count = first
    return amount


@inline
def can_be_damaged(game: Game, piece: Piece) -> bool:
    if is_player(piece):
        return game.rules.life != NONE
    return piece.in_play and card_of(game, piece).is_creature and game.rules.combat.health != NONE


@kernel
def deal(game: Game, source: Piece, target: Piece, amount: int, cause: int, pierces: bool) -> int:
    """Gives what the target takes."""
    is_besieged = cause == Cause.BY_ATTACK and card_of(game, target).needs_site
    if amount <= 0 or not (is_besieged or can_be_damaged(game, target)):
        return 0
    if target.face_down:
        turn_face_up(game, target)
    amount = _as_changed(
        game, Event.WOULD_DEAL_DAMAGE, source, target, cause, min(amount, MAX_AMOUNT)
    )
    amount = _as_changed(game, Event.WOULD_TAKE_DAMAGE, target, source, cause, amount)
    excess = 0
    if pierces and not is_player(target) and game.rules.life != NONE:
        excess = max(0, amount - max(0, health_of(game, target)))
    _land(game, source, target, amount - excess, cause)
    if excess:
        player = piece_of(game, target.side)
        passed = _as_changed(game, Event.WOULD_TAKE_DAMAGE, player, source, cause, excess)
        _land(game, source, player, passed, cause)
    return amount - excess


@inline
def wound(game: Game, card: Piece, amount: int) -> None:
    card.damage = min(card.damage + amount, MAX_AMOUNT)
    game.board.has_changed |= amount > 0
    game.board.damaged |= 1 << card.side


@inline
def _land(game: Game, source: Piece, target: Piece, amount: int, cause: int) -> None:
    if amount == 0:
        return
    damage_lands(game, source, target, amount)
    if is_player(target):
        add_to_tally(game, target.side, game.rules.life, -amount)
    else:
        was_standing = health_of(game, target) > 0
        wound(game, target, amount)
        if was_standing and health_of(game, target) <= 0:
            target.felled_by, target.felled_how, game.board.unsettled = source.id, cause, True
    happen_by(game, Event.DAMAGED, target, source.id, cause, amount)
    happen_by(game, Event.DEALS_DAMAGE, source, target.id, cause, amount)
    if is_player(target) and cause == Cause.BY_ATTACK and game.rules.combat.style != POSITIONS:
        happen_by(game, Event.HITS, source, target.id, cause, amount)
