"""Combat damage: between attackers and their targets or blockers, or by positions."""

from decklab.effects.words import Cause, Event, Trait
from decklab.engine.machine.damage import deal, fell
from decklab.engine.records.position import NOBODY, Game, Piece
from decklab.engine.records.reading import (
    cards_in_play,
    has,
    health_of,
    is_player,
    piece_of,
    stat_of,
)
from decklab.engine.records.setup import POSITIONS
from decklab.engine.story.actions import meets_in_position
from decklab.engine.table.changes import turn_face_up
from decklab.engine.table.triggers import happen
from decklab.jit.kernels import inline, seldom


@inline
def _attack_of(game: Game, piece: Piece, is_first: bool) -> int:
    """What it deals in this round of strikes."""
    is_due = piece.strikes_first == is_first
    return stat_of(game, piece, game.rules.combat.attack) if is_due else 0


@inline
def strike(game: Game, is_first: bool) -> None:
    for index in game.board.attackers:
        attacker = game.pieces[index]
        target = game.pieces[attacker.foe]
        if not attacker.is_attacking:
            continue
        if attacker.is_blocked:
            _strike_blockers(game, attacker, target, is_first)
        elif is_player(target):
            deal(
                game, attacker, target, _attack_of(game, attacker, is_first), Cause.BY_ATTACK, False
            )
        elif game.rules.combat.style != POSITIONS:
            _fight(game, attacker, target, _attack_of(game, attacker, is_first), is_first)
        elif not is_first:
            _compare(game, attacker, target)


@inline
def _fight(game: Game, attacker: Piece, defender: Piece, amount: int, is_first: bool) -> None:
    back = _attack_of(game, defender, is_first) if game.rules.combat.strikes_back else 0
    is_early = attacker.strikes_first | defender.strikes_first
    deal(game, attacker, defender, amount, Cause.BY_ATTACK, has(game, attacker, Trait.PIERCE))
    deal(game, defender, attacker, back, Cause.BY_DEFENDER, False)
    if is_early == is_first:
        _have_fought(game, attacker, defender)


@inline
def _have_fought(game: Game, attacker: Piece, defender: Piece) -> None:
    happen(game, Event.FIGHTS, attacker, defender.id)
    happen(game, Event.FIGHTS, defender, attacker.id)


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


@seldom
def _compare(game: Game, attacker: Piece, target: Piece) -> None:
    combat = game.rules.combat
    if target.face_down:
        turn_face_up(game, target)
    opposed = stat_of(game, target, combat.defense if target.defending else combat.attack)
    gap = stat_of(game, attacker, combat.attack) - opposed
    meets_in_position(target, gap)
    if gap > 0 or (gap == 0 and not target.defending):
        _doom(game, target, attacker, Cause.BY_ATTACK)
    if not target.defending or has(game, attacker, Trait.PIERCE):
        deal(game, attacker, piece_of(game, target.side), gap, Cause.BY_ATTACK, False)
    if gap <= 0 and combat.strikes_back and not target.defending:
        _doom(game, attacker, target, Cause.BY_DEFENDER)
        deal(game, target, piece_of(game, attacker.side), -gap, Cause.BY_DEFENDER, False)
    _have_fought(game, attacker, target)


@inline
def _doom(game: Game, piece: Piece, source: Piece, cause: int) -> None:
    piece.is_doomed = True
    fell(game, piece, source, cause)
