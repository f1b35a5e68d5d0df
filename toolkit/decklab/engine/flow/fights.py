"""Combat damage: between attackers and their targets or blockers, at sites, or by positions."""

from decklab.effects.words import Cause, Event, Trait
from decklab.engine.machine.damage import deal, wound
from decklab.engine.machine.settling import destroy, settle_fight
from decklab.engine.records.position import NOBODY, Game, Piece
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    has,
    health_of,
    is_player,
    number_of,
    piece_of,
    stat_of,
)
from decklab.engine.records.setup import POSITIONS
from decklab.engine.records.sites import toughness_of
from decklab.engine.story.actions import meets_in_position
from decklab.engine.story.numbers import damage_lands
from decklab.engine.story.sites import is_struck, withstands
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.triggers import happen, happen_by
from decklab.jit.kernels import inline, kernel, seldom


@inline
def _attack_of(game: Game, piece: Piece, is_first: bool) -> int:
    """What it deals in this round of strikes."""
    is_due = piece.strikes_first == is_first
    return stat_of(game, piece, game.rules.combat.attack) if is_due else 0


@inline
def strike(game: Game, is_first: bool) -> None:
    for index in game.board.attackers:
        attacker = game.pieces[index]
        if attacker.is_attacking:
            strike_with(game, attacker, game.pieces[attacker.foe], is_first)


@inline
def strike_with(game: Game, attacker: Piece, target: Piece, is_first: bool) -> None:
    amount = _attack_of(game, attacker, is_first)
    if attacker.is_blocked:
        _strike_blockers(game, attacker, target, is_first)
    elif game.rules.sites.zone and not card_of(game, target).is_creature:
        if attacker.strikes_first == is_first:
            _besiege(game, attacker, target, amount)
    elif is_player(target):
        _hit(game, attacker, target, deal(game, attacker, target, amount, Cause.BY_ATTACK, False))
    elif game.rules.combat.style != POSITIONS:
        _fight(game, attacker, target, amount, is_first)
    elif not is_first:
        _compare(game, attacker, target)


@inline
def strike_at_once(game: Game, attacker: Piece, target: Piece) -> None:
    """All that follows from an attack, where no text can come between."""
    combat = game.rules.combat
    if combat.strikes_back or is_player(target):
        _strike_and_settle(game, attacker, target)
        return
    amount = number_of(game, attacker, combat.attack)
    if amount > 0:
        damage_lands(game, attacker, target, amount)
        wound(game, target, amount)
    bar = toughness_of(game, target)
    if target.damage >= bar + combat.grace:
        _fell(game, attacker, target)
    else:
        withstands(target, bar)


@kernel
def _fell(game: Game, attacker: Piece, target: Piece) -> None:
    destroy(game, target, Cause.BY_ATTACK, attacker.id)


@kernel
def _strike_and_settle(game: Game, attacker: Piece, target: Piece) -> None:
    strike_with(game, attacker, target, False)
    settle_fight(game, attacker, target)


@inline
def _fight(game: Game, attacker: Piece, defender: Piece, amount: int, is_first: bool) -> None:
    back = _attack_of(game, defender, is_first) if game.rules.combat.strikes_back else 0
    is_early = attacker.strikes_first | defender.strikes_first
    deal(game, attacker, defender, amount, Cause.BY_ATTACK, has(game, attacker, Trait.PIERCE))
    is_struck(game, defender, attacker.strikes_first == is_first)
    if back:
        deal(game, defender, attacker, back, Cause.BY_DEFENDER, False)
    if is_early == is_first:
        _have_fought(game, attacker, defender)


@inline
def _have_fought(game: Game, attacker: Piece, defender: Piece) -> None:
    happen(game, Event.FIGHTS, attacker, defender.id)
    happen(game, Event.FIGHTS, defender, attacker.id)


@inline
def _besiege(game: Game, attacker: Piece, target: Piece, amount: int) -> None:
    """The creatures on a site come to no harm."""
    site = game.sites[target.side][target.site]
    holder = game.pieces[site.holder]
    if not is_player(target):
        deal(game, attacker, target, amount, Cause.BY_ATTACK, False)
        bar = toughness_of(game, target)
        if target.damage < bar + game.rules.combat.grace:
            withstands(target, bar)
        else:
            target.is_doomed = game.board.unsettled = True
            target.felled_by, target.felled_how = attacker.id, Cause.BY_ATTACK
        return
    if holder.id:
        player = game.players[target.side]
        wound(game, holder, amount)
        amount = max(0, holder.damage - site.guard - player.past_guard)
        player.past_guard += amount
        if not amount:
            withstands(holder, site.guard + player.past_guard)
    deal(game, attacker, target, amount, Cause.BY_ATTACK, False)


@seldom
def _strike_blockers(game: Game, attacker: Piece, player: Piece, is_first: bool) -> None:
    left, last = _attack_of(game, attacker, is_first), NOBODY
    for blocker in cards_in_play(game, game.players[player.side]):
        last = blocker.id if blocker.foe == attacker.id else last
    for blocker in cards_in_play(game, game.players[player.side]):
        if blocker.foe == attacker.id:
            share = left if blocker.id == last else min(left, max(0, health_of(game, blocker)))
            _fight(game, attacker, blocker, share, is_first)
            left -= share
    if last == NOBODY and has(game, attacker, Trait.PIERCE):
        deal(game, attacker, player, left, Cause.BY_ATTACK, False)


@inline
def other_in_attack(game: Game, target: Piece) -> int:
    """The `trigger` of the attacker's own events."""
    return NOBODY if game.rules.combat.style == POSITIONS and is_player(target) else target.id


@inline
def _hit(game: Game, attacker: Piece, target: Piece, lost: int) -> None:
    """In other styles, the damage itself tells this."""
    if game.rules.combat.style == POSITIONS and lost and attacker.in_play:
        happen_by(game, Event.HITS, attacker, other_in_attack(game, target), Cause.BY_ATTACK, lost)


@inline
def _falls(game: Game, piece: Piece, foe: Piece, is_beaten: bool) -> bool:
    is_safe = has(game, piece, Trait.SURVIVES_COMBAT) or has(game, piece, Trait.CANNOT_BE_DESTROYED)
    return (is_beaten or has(game, foe, Trait.DESTROYS_WHAT_IT_FIGHTS)) and not is_safe


@kernel
def _compare(game: Game, attacker: Piece, target: Piece) -> None:
    combat, is_clash, lost = game.rules.combat, not target.defending, 0
    if target.face_down:
        turn_face_up(game, target)
    opposed = stat_of(game, target, combat.attack if is_clash else combat.defense)
    gap = stat_of(game, attacker, combat.attack) - opposed
    wins = _falls(game, target, attacker, gap > 0 or (gap == 0 and is_clash))
    loses = _falls(game, attacker, target, gap <= 0 and is_clash and combat.strikes_back)
    meets_in_position(target, wins or loses)
    if is_clash or has(game, attacker, Trait.PIERCE):
        lost = deal(game, attacker, piece_of(game, target.side), gap, Cause.BY_ATTACK, False)
    if combat.strikes_back if is_clash else combat.rebounds:
        deal(game, target, piece_of(game, attacker.side), -gap, Cause.BY_DEFENDER, False)
    if loses:
        destroy(game, attacker, Cause.BY_DEFENDER, target.id)
    if wins:
        destroy(game, target, Cause.BY_ATTACK, attacker.id)
    _hit(game, attacker, target, lost)
    if wins and not loses:
        happen_by(game, Event.KILLS, attacker, target.id, Cause.BY_ATTACK, 0)
    if loses and not wins:
        happen_by(game, Event.KILLS, target, attacker.id, Cause.BY_DEFENDER, 0)
    _have_fought(game, attacker, target)
