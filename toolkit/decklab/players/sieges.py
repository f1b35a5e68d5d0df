"""Among sites attacks add up, so one alone shows little.

A player chooses a target that can be felled, and sends the creatures that waste least until it is.
"""

from typing import Annotated

from decklab.engine.flow.running import apply
from decklab.engine.flow.targets import list_attackers, offer_attacks
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import (
    NO_ACTION,
    Move,
    action_of,
    move_of,
    target_of,
)
from decklab.engine.records.position import HOME, STRANDED, Actions, Game, Piece, Question
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    card_of,
    is_player,
    number_of,
    piece_of,
)
from decklab.engine.records.setup import HEALS_AT_ONCE
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import I16, I32, List, Record

AT_HOME, IS_STRANDED = 1, 2  # How a creature stands, if not in the field.
_MOST_ATTACKERS = 24


class _Attacker(Record):
    attack: I32
    piece: I16


class Force(Record):
    """The creatures that can still attack, the weakest first."""

    total: I32
    attackers: Annotated[List[_Attacker], _MOST_ATTACKERS + 1]


@inline
def standing_of(piece: Piece) -> int:
    return (piece.site == HOME) * AT_HOME + (piece.site >= STRANDED) * IS_STRANDED


@kernel
def muster(game: Game, side: int, force: Force) -> None:
    listed, count, total = force.attackers, 0, 0
    for index in range(list_attackers(game, game.players[side])):
        piece = game.pieces[game.scratch.attackers[index]]
        attack, at = number_of(game, piece, game.rules.combat.attack), count
        while at > 0 and listed[at - 1].attack > attack:
            listed[at], at = listed[at - 1], at - 1
        listed[at].attack, listed[at].piece = attack, piece.id
        count, total = min(count + 1, _MOST_ATTACKERS), total + attack
    listed.count, force.total = count, total


@inline
def guard_left(game: Game, side: int) -> int:
    """How much more attack would cost a player no life."""
    home = game.sites[side][HOME]
    return home.guard + game.players[side].past_guard - game.pieces[home.holder].damage


@inline
def needed_for(game: Game, target: Piece) -> int:
    """The least attack that fells a card, or that takes any of a player's life."""
    if is_player(target):
        return guard_left(game, target.side) + 1
    combat, site = game.rules.combat, game.sites[target.side][target.site % STRANDED]
    health = number_of(game, target, combat.health) + combat.grace - target.damage
    return health + site.guard * (not card_of(game, target).is_creature)


@kernel
def spending_on(game: Game, force: Force, needed: int) -> tuple[int, int]:
    """About the least attack that comes to so much, and its first attacker. Or 0 and -1."""
    listed, spent, adds_up = force.attackers, 0, game.rules.combat.damage != HEALS_AT_ONCE
    for top in range(listed.count - 1, -1 if adds_up else max(listed.count - 2, -1), -1):
        low, high, least, first = 0, top, 1 << 40, -1
        while high >= 0 and listed[high].attack >= needed - spent:
            least, first, high = listed[high].attack, high, high - 1
        while adds_up and low < high:
            pair = listed[low].attack + listed[high].attack
            if pair < needed - spent:
                low += 1
            else:
                least, first, high = min(pair, least), high if pair < least else first, high - 1
        if first >= 0:
            return spent + least, listed.count - 1 if spent else first
        spent += listed[top].attack
    return 0, -1


@kernel
def _if_legal(game: Game, attack: int, spare: Actions) -> int:
    """Or any other on its target, or NO_ACTION. It leaves the list as it was."""
    player, first, found = game.players[game.board.to_move], spare.count, NO_ACTION
    offer_attacks(game, player, list_attackers(game, player), spare)
    for index in range(first, spare.count):
        is_alike = target_of(spare[index]) == target_of(attack)
        found = spare[index] if spare[index] == attack or (is_alike and not found) else found
    spare.count = first
    return found


@inline
def attack_on(game: Game, force: Force, target: Piece, least: int, spare: Actions) -> int:
    """The next that goes towards so much, or NO_ACTION if the force falls short."""
    first = spending_on(game, force, least)[1] if least <= force.total else -1
    if first < 0:
        return NO_ACTION
    attack = action_of(Move.ATTACK, force.attackers[first].piece, target.id, 0)
    return _if_legal(game, attack, spare) if game.setup.restricts_actions else attack


@inline
def _is_under_siege(game: Game) -> bool:
    last = game.board.last_action
    target = game.pieces[target_of(last)]
    return move_of(last) == Move.ATTACK and target.in_play and not game.players[target.side].is_out


@inline
def _can_finish(game: Game, force: Force, side: int) -> bool:
    """Whether it is sure to take the last of a player's life, and so to win."""
    guard, past = guard_left(game, side), 0
    if game.rules.combat.damage == HEALS_AT_ONCE:
        for attacker in force.attackers:
            past += max(0, attacker.attack - guard)
    else:
        past = force.total - guard
    is_sure = game.board.players_left == 2 and not game.setup.restricts_actions
    return is_sure and past >= game.players[side].tallies[game.rules.life]


@inline
def forced_attack(game: Game, force: Force, spare: Actions) -> int:
    """The next of a sure win or of a siege that has begun, or NO_ACTION."""
    target, spare.count = piece_of(game, game.players[game.board.to_move].after), 0
    if game.rules.life == NONE or not _can_finish(game, force, target.side):
        if not _is_under_siege(game):
            return NO_ACTION
        target = game.pieces[target_of(game.board.last_action)]
    return attack_on(game, force, target, needed_for(game, target), spare)


@kernel
def attack_if_forced(game: Game, spare: Actions) -> bool:
    board, force = game.board, Force()
    if not game.rules.sites.zone or board.question != Question.ACTION or board.winner != UNDECIDED:
        return False
    muster(game, board.to_move, force)
    action = forced_attack(game, force, spare)
    if action:
        apply(game, action)
    return action != NO_ACTION
