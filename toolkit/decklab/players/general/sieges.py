"""The moves that are worth weighing among sites, where there are many and most are alike.

Attacks add up, so one alone shows little. A player chooses a target that can be felled, and then
sends the creatures that waste least until it is.
"""

from typing import Annotated

from decklab.effects.words import Event
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.flow.targets import can_attack
from decklab.engine.records.actions import (
    NO_ACTION,
    Move,
    action_of,
    move_of,
    site_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import HOME, STRANDED, Actions, Game, Piece, Question
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    hand_of,
    is_player,
    number_of,
)
from decklab.engine.records.setup import HEALS_AT_ONCE
from decklab.engine.records.sites import size_of
from decklab.engine.state import PLAYING
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import I16, I32, I64, List, Record

STANDINGS = IN_FIELD, AT_HOME, IS_STRANDED = range(3)
_MOST_ATTACKERS, _MOST_TARGETS = 24, 32


class _Attacker(Record):
    attack: I32
    piece: I16


class Force(Record):
    """The creatures that can still attack, the weakest first."""

    total: I32
    attackers: Annotated[List[_Attacker], _MOST_ATTACKERS + 1]


class _Attacks(Record):
    each: Annotated[List[I64], _MOST_TARGETS + 1]


@inline
def standing_of(piece: Piece) -> int:
    return (piece.site == HOME) * AT_HOME + (piece.site >= STRANDED) * IS_STRANDED


@kernel
def muster(game: Game, side: int, force: Force) -> None:
    listed, count, total = force.attackers, 0, 0
    for piece in cards_in_play(game, game.players[side]):
        if can_attack(game, piece):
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


@inline
def _attack_on(game: Game, force: Force, target: Piece) -> int:
    needed = needed_for(game, target)
    first = spending_on(game, force, needed)[1] if needed <= force.total else -1
    if first < 0 or not force.attackers.count:
        return NO_ACTION
    return action_of(Move.ATTACK, force.attackers[first].piece, target.id, 0)


@inline
def _as_listed(legal: Actions, attack: int) -> int:
    """Where a text bars that attack, any other on its target."""
    found = NO_ACTION
    for action in legal:
        is_alike = move_of(action) == Move.ATTACK and target_of(action) == target_of(attack)
        found = action if action == attack or (is_alike and not found) else found
    return found


@inline
def _is_under_siege(game: Game) -> bool:
    board = game.board
    if not game.rules.sites.zone or move_of(board.last_action) != Move.ATTACK:
        return False
    target = game.pieces[target_of(board.last_action)]
    is_open = board.question == Question.ACTION and board.winner == PLAYING
    return is_open and target.in_play and not game.players[target.side].is_out


@kernel
def _next_in_siege(game: Game, legal: Actions) -> int:
    force = Force()
    muster(game, game.board.to_move, force)
    action = _attack_on(game, force, game.pieces[target_of(game.board.last_action)])
    if action and game.setup.restricts_actions:
        list_actions(game, legal)
        return _as_listed(legal, action)
    return action


@inline
def besiege_further(game: Game, spare: Actions) -> bool:
    """Gives whether there was another attack to make."""
    action = _next_in_siege(game, spare) if _is_under_siege(game) else NO_ACTION
    if action:
        apply(game, action)
    return action != NO_ACTION


@inline
def is_forced_by_siege(candidates: Actions) -> bool:
    return move_of(candidates[0]) == Move.ATTACK


@kernel
def list_candidates(game: Game, actions: Actions) -> None:
    """In a game with no sites, every legal action."""
    action = _next_in_siege(game, actions) if _is_under_siege(game) else NO_ACTION
    if action:
        actions[0], actions.count = action, 1
        return
    list_actions(game, actions)
    if game.rules.sites.zone and game.board.question == Question.ACTION and actions.count > 1:
        _narrow(game, actions)


@inline
def _are_alike(game: Game, one: Piece, other: Piece) -> bool:
    is_same = (one.card == other.card) & (one.damage == other.damage) & (one.side == other.side)
    is_plain = card_of(game, one).is_creature & (not (one.is_changed | other.is_changed))
    return (one.id == other.id) | is_same & is_plain & (standing_of(one) == standing_of(other))


@inline
def _list_attacks(game: Game, legal: Actions, attacks: _Attacks) -> None:
    """One for each sort of target. A text may make it worth attacking a player in vain."""
    force, listed, first = Force(), attacks.each, 0
    muster(game, game.board.to_move, force)
    for action in legal:
        if move_of(action) != Move.ATTACK:
            continue
        first = first or subject_of(action)
        if subject_of(action) != first and not game.setup.restricts_actions:
            continue
        target, is_repeat = game.pieces[target_of(action)], False
        for earlier in listed:
            is_repeat |= _are_alike(game, target, game.pieces[target_of(earlier)])
        attack = NO_ACTION if is_repeat else _attack_on(game, force, target)
        if attack and game.setup.restricts_actions:
            attack = _as_listed(legal, attack)
        elif game.board.heard >> Event.ATTACKS & 1 and is_player(target) and not is_repeat:
            attack = action
        listed[listed.count] = attack
        listed.count = min(listed.count + (attack != NO_ACTION), _MOST_TARGETS)


@inline
def _is_wanted(game: Game, site: Piece) -> bool:
    """A site that nothing would stand on is safer in hand."""
    area, is_wanted = number_of(game, site, game.rules.sites.area), game.setup.interrupts_plays
    for piece in hand_of(game, game.players[site.side]):
        card = card_of(game, piece)
        is_kin = card.is_creature & (card.colour == card_of(game, site).colour)
        is_wanted |= is_kin & (size_of(game, piece) <= area)
    return is_wanted


@inline
def _goes_to_field(action: int) -> bool:
    return move_of(action) == Move.PLAY and site_of(action) != HOME


@inline
def _is_new_retreat(game: Game, actions: Actions, kept: int, action: int) -> bool:
    is_new, piece = site_of(action) == HOME, game.pieces[subject_of(action)]
    for at in range(kept * is_new):
        other = game.pieces[subject_of(actions[at])]
        is_new &= not ((move_of(actions[at]) == Move.SWITCH) & _are_alike(game, piece, other))
    return is_new


@kernel
def _narrow(game: Game, actions: Actions) -> None:
    """A creature goes home, or from hand to the site that it fills best."""
    attacks, kept, sites = _Attacks(), 1, game.sites[game.board.to_move]
    _list_attacks(game, actions, attacks)
    for index in range(1, actions.count):
        action, last = actions[index], actions[kept - 1]
        piece, site, actions[kept] = game.pieces[subject_of(action)], site_of(action), action
        if move_of(action) == Move.SWITCH:
            kept += _is_new_retreat(game, actions, kept, action)
        elif not _goes_to_field(action):
            kept += move_of(action) != Move.ATTACK
        elif not card_of(game, piece).is_creature:
            kept += (site < sites.count and sites[site].creatures > 0) or _is_wanted(game, piece)
        elif not (_goes_to_field(last) and subject_of(last) == piece.id):
            kept += 1
        elif sites[site].room < sites[site_of(last)].room:
            actions[kept - 1] = action
    for action in attacks.each:
        actions[kept], kept = action, kept + 1
    actions.count = kept
