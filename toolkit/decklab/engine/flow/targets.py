"""Who may attack whom, and who may block."""

from decklab.effects.words import Event, Trait
from decklab.engine.machine.amounts import holds, prepare, stand_for
from decklab.engine.machine.finding import fits
from decklab.engine.records.actions import Move, offer
from decklab.engine.records.position import NOBODY, Actions, Game, Piece, Player, Task
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    abilities_of,
    card_of,
    cards_in_play,
    everyone,
    has,
    in_play,
    is_waiting,
    opponents_of,
    piece_of,
)
from decklab.engine.records.setup import BLOCKERS
from decklab.engine.table.tallies import can_pay
from decklab.jit.kernels import inline, kernel


@inline
def attacks_left(game: Game, piece: Piece) -> int:
    return 1 + has(game, piece, Trait.CAN_ATTACK_TWICE) - piece.attacks


@inline
def _can_attack(game: Game, player: Player, piece: Piece) -> bool:
    if piece.exhausted | piece.defending | piece.is_attacking or attacks_left(game, piece) <= 0:
        return False
    if is_waiting(game, piece) or has(game, piece, Trait.CANNOT_ATTACK):
        return False
    return card_of(game, piece).can_attack and can_pay(
        game, player, piece, game.rules.combat.prices
    )


@inline
def _bars(game: Game, piece: Piece, event: int, other: Piece) -> bool:
    """Whether it "cannot be attacked by" the other, or blocked."""
    return game.board.heard >> event & 1 != 0 and _has_bar(game, piece, event, other)


@kernel
def _has_bar(game: Game, piece: Piece, event: int, other: Piece) -> bool:
    is_barred = False
    for player in everyone(game):
        for holder in in_play(game, player):
            is_its = holder.id == piece.id if holder.bearer == NOBODY else holder.bearer == piece.id
            if is_its and not holder.face_down:
                for index in abilities_of(game, holder, event):
                    task = stand_for(Task(), holder, holder.side, other.id)
                    if holds(game, task, game.abilities[index].condition):
                        game.scratch.fired[index] = is_barred = True
    return is_barred


@kernel
def _is_among_targets(game: Game, attacker: Piece, target: Piece) -> bool:
    step, task = (
        game.steps[game.rules.combat.targets],
        stand_for(Task(), attacker, attacker.side, NOBODY),
    )
    prepare(game, task, step)
    selector = game.selectors[step.selector]
    is_there = selector.zone == NONE or selector.zone == target.zone
    return is_there and fits(game, task, selector, target)


@inline
def _may_attack(game: Game, attacker: Piece, target: Piece) -> bool:
    if game.rules.combat.targets and not _is_among_targets(game, attacker, target):
        return False
    if _bars(game, target, Event.WOULD_BE_ATTACKED, attacker):
        return False
    return not has(game, target, Trait.CANNOT_BE_ATTACKED)


@inline
def _offer_targets(game: Game, attacker: Piece, opponent: Player, actions: Actions) -> None:
    first, is_guarded, combat = actions.count, False, game.rules.combat
    for target in cards_in_play(game, opponent):
        is_near = target.lane == attacker.lane and card_of(game, target).is_creature
        if is_near and combat.style != BLOCKERS and _may_attack(game, attacker, target):
            is_guard = has(game, target, Trait.GUARD)
            if is_guard and not is_guarded:
                actions.count, is_guarded = first, True
            if is_guard or not is_guarded:
                offer(actions, Move.ATTACK, attacker.id, target.id, 0)
    is_in_the_way = is_guarded or (combat.creatures_first and actions.count > first)
    player = piece_of(game, opponent.side)
    is_open = game.rules.life != NONE and (not is_in_the_way or has(game, attacker, Trait.DIRECT))
    if is_open and _may_attack(game, attacker, player):
        offer(actions, Move.ATTACK, attacker.id, player.id, 0)


@inline
def offer_attacks(game: Game, player: Player, actions: Actions) -> None:
    for attacker in cards_in_play(game, player):
        if _can_attack(game, player, attacker):
            for opponent in opponents_of(game, player.side):
                _offer_targets(game, attacker, opponent, actions)


@inline
def _may_block(game: Game, blocker: Piece, attacker: Piece) -> bool:
    if has(game, attacker, Trait.CANNOT_BE_BLOCKED) or blocker.lane != attacker.lane:
        return False
    return not _bars(game, attacker, Event.WOULD_BE_BLOCKED, blocker)


@kernel
def offer_blocks(game: Game, player: Player, actions: Actions) -> None:
    for blocker in cards_in_play(game, player):
        is_free = card_of(game, blocker).is_creature and not (blocker.exhausted or blocker.foe != 0)
        if is_free and not has(game, blocker, Trait.CANNOT_BLOCK):
            for index in game.board.attackers:
                attacker = game.pieces[index]
                is_coming = attacker.is_attacking and game.pieces[attacker.foe].side == player.side
                if is_coming and _may_block(game, blocker, attacker):
                    offer(actions, Move.BLOCK, blocker.id, attacker.id, 0)
