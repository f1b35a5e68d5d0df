"""Who may attack whom, and who may block."""

from decklab.effects.words import Event, Trait
from decklab.engine.machine.amounts import holds, prepare, stand_for
from decklab.engine.machine.finding import fits
from decklab.engine.records.actions import Move, offer, offer_if
from decklab.engine.records.position import (
    HOME,
    NOBODY,
    STRANDED,
    Actions,
    Game,
    Piece,
    Player,
    Task,
)
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    abilities_of,
    card_of,
    cards_in_play,
    everyone,
    has,
    is_waiting,
    listens_for,
    opponents_of,
    piece_of,
)
from decklab.engine.records.setup import BLOCKERS
from decklab.engine.records.sites import can_fight_from, is_site
from decklab.engine.table.tallies import can_pay
from decklab.jit.kernels import inline, kernel, seldom


@inline
def attacks_left(game: Game, piece: Piece) -> int:
    return 1 + has(game, piece, Trait.CAN_ATTACK_TWICE) - piece.attacks


@inline
def can_attack(game: Game, piece: Piece) -> bool:
    """With no branch on the piece, since the processor could not foresee one."""
    is_able = card_of(game, piece).can_attack & can_fight_from(game, piece.site)
    if not game.setup.interrupts_attacks:  # Then no card has a keyword or a position.
        is_busy = piece.exhausted | piece.is_attacking | piece.is_new & game.rules.combat.waits
        return is_able & (not (is_busy | piece.attacks))
    is_busy = piece.exhausted | piece.defending | piece.is_attacking | is_waiting(game, piece)
    is_held = has(game, piece, Trait.CANNOT_ATTACK) | (attacks_left(game, piece) <= 0)
    return is_able & (not (is_busy | is_held))


@inline
def _bars(game: Game, piece: Piece, event: int, other: Piece) -> bool:
    """Whether it "cannot be attacked by" the other, or blocked."""
    if not game.board.heard >> event & 1:
        return False
    is_barred = listens_for(game, piece, event) and _has_bar(game, piece, event, other)
    if piece.has_borne:
        for player in everyone(game):
            for holder in cards_in_play(game, player):
                if holder.bearer == piece.id:
                    is_barred |= _has_bar(game, holder, event, other)
    return is_barred


@kernel
def _has_bar(game: Game, holder: Piece, event: int, other: Piece) -> bool:
    if holder.face_down:
        return False
    is_barred = False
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


@kernel
def _is_allowed(game: Game, attacker: Piece, target: Piece) -> bool:
    """By the rulebook's `targets`, and by the target's own text."""
    if game.rules.combat.targets and not _is_among_targets(game, attacker, target):
        return False
    return not _bars(game, target, Event.WOULD_BE_ATTACKED, attacker)


@inline
def is_exposed(game: Game, piece: Piece) -> bool:
    """To attack a home is to attack its player."""
    is_sheltered = game.rules.sites.shelter & (piece.site < STRANDED)
    is_creature = card_of(game, piece).is_creature & (not is_sheltered)
    return is_creature | is_site(game, piece) & (piece.site != HOME)


@inline
def _list_targets(game: Game, attacker: Piece, opponent: Player, is_picky: bool) -> tuple[int, int]:
    """Gives how many creatures it could attack in any lane, and a bit for each group among them.

    A group is a lane's guards, or its other creatures. The scratch lists each with its group.
    """
    listed, count, groups = game.scratch.targets, 0, 0
    for target in cards_in_play(game, opponent):
        is_open = is_exposed(game, target) and not has(game, target, Trait.CANNOT_BE_ATTACKED)
        if is_open and (not is_picky or _is_allowed(game, attacker, target)):
            group = 2 * target.lane + has(game, target, Trait.GUARD)
            listed[count].piece, listed[count].group = target.id, group
            count, groups = count + 1, groups | 1 << group
    return count, groups


@inline
def _offer_attacks_on(
    game: Game, opponent: Player, attackers: int, is_picky: bool, actions: Actions
) -> None:
    """Unless targets are picky about who attacks them, all the attackers have the same."""
    combat, face, count, groups = game.rules.combat, piece_of(game, opponent.side), 0, 0
    has_face = game.rules.life != NONE and not has(game, face, Trait.CANNOT_BE_ATTACKED)
    # The face is open if the groups in the attacker's lane come to less.
    closing = 2 - combat.creatures_first
    for at in range(attackers):
        attacker = game.pieces[game.scratch.attackers[at]]
        if (at == 0 or is_picky) and combat.style != BLOCKERS:
            count, groups = _list_targets(game, attacker, opponent, is_picky)
        in_lane = groups >> 2 * attacker.lane & 3
        wanted = 2 * attacker.lane + (in_lane >> 1)
        for index in range(count):
            target = game.scratch.targets[index]
            offer_if(target.group == wanted, actions, Move.ATTACK, attacker.id, target.piece, 0)
        if has_face and (not is_picky or _is_allowed(game, attacker, face)):
            is_open = (in_lane < closing) | has(game, attacker, Trait.DIRECT)
            offer_if(is_open, actions, Move.ATTACK, attacker.id, face.id, 0)


@seldom
def _offer_picky_attacks(game: Game, opponent: Player, attackers: int, actions: Actions) -> None:
    _offer_attacks_on(game, opponent, attackers, True, actions)


@inline
def list_attackers(game: Game, player: Player) -> int:
    """Lists those that can attack in the scratch's `attackers`. Gives how many."""
    count = 0
    for piece in cards_in_play(game, player):
        game.scratch.attackers[count] = piece.id
        count += can_attack(game, piece)
    return count


@inline
def offer_attacks(game: Game, player: Player, attackers: int, actions: Actions) -> None:
    """By the `attackers` that have been listed."""
    combat = game.rules.combat
    if not (attackers and can_pay(game, player, piece_of(game, player.side), combat.prices)):
        return
    for opponent in opponents_of(game, player.side):
        if combat.targets or game.board.heard >> Event.WOULD_BE_ATTACKED & 1:
            _offer_picky_attacks(game, opponent, attackers, actions)
        else:
            _offer_attacks_on(game, opponent, attackers, False, actions)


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
