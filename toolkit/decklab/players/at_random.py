"""The random player among sites, where a turn has too many actions to list at every decision.

Each ready creature is paired with each opposing piece and each open site. A legal action is exactly
one such pair, one play or the end of the turn, so drawing until one is legal is uniform.
"""

from typing import Annotated

from decklab.engine.dice import Dice, roll_at_once
from decklab.engine.flow.offers import NOT_ANSWERING, offer_plays
from decklab.engine.flow.sites import list_placeable
from decklab.engine.flow.targets import can_attack, is_exposed
from decklab.engine.records.actions import (
    NO_ACTION,
    SITE_SHIFT,
    Move,
    action_of,
    move_of,
    offer,
    subject_of,
)
from decklab.engine.records.position import (
    HOME,
    MAX_PIECES,
    NOBODY,
    STRANDED,
    Actions,
    Game,
    Piece,
    Player,
    Question,
    SiteNumbers,
)
from decklab.engine.records.reading import card_of, everyone, in_play, is_player, opponents_of
from decklab.engine.records.sites import can_fight_from, is_home, size_of, takes
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.records import I16, I32, I64, U64, Array, List, Record
from decklab.rulebook.limits import MAX_SEATS

_Ids = Annotated[List[I16], MAX_PIECES]


class _Roster(Record):
    """One side's, kept from turn to turn. Those that have gone are dropped when they are met."""

    fighters: _Ids
    targets: _Ids


class Pairings(Record):
    """They hold if the action that was `chosen`, by the ready creature `at`, was the `taken`-th.

    They are for so many `players`. The `others` are the plays, and the end of the turn.
    """

    chosen: I64
    taken: I32
    at: I32
    players: I32
    ready: _Ids
    sites: SiteNumbers
    rosters: Annotated[Array[_Roster], MAX_SEATS]
    others: Actions


@inline
def can_be_paired(game: Game) -> bool:
    is_open = game.rules.sites.zone != 0 and not game.setup.restricts_actions
    return is_open and game.board.question == Question.ACTION


@inline
def _add_if(is_wanted: bool, ids: _Ids, piece: Piece) -> None:
    ids[ids.count], ids.count = piece.id, ids.count + is_wanted


@inline
def _drop(ids: _Ids, index: int) -> None:
    ids[index], ids.count = ids[ids.count - 1], ids.count - 1


@inline
def _can_fight(game: Game, piece: Piece) -> bool:
    return piece.in_play & can_fight_from(game, piece.site)


@inline
def _enrol(game: Game, piece: Piece, pairings: Pairings) -> None:
    card = card_of(game, piece)
    is_fighter = card.is_creature & _can_fight(game, piece)
    is_target = is_player(piece) | card.needs_site & (not is_home(game, piece))
    _add_if(is_fighter, pairings.rosters[piece.side].fighters, piece)
    _add_if(can_attack(game, piece) & (piece.side == game.board.to_move), pairings.ready, piece)
    for opponent in opponents_of(game, piece.side):
        _add_if(is_target, pairings.rosters[opponent.side].targets, piece)


@inline
def _list_ready(game: Game, fighters: _Ids, ready: _Ids) -> None:
    """As a turn begins, when all are free."""
    count = 0
    for index in fighters:
        fighters[count] = ready[count] = index
        count += _can_fight(game, game.pieces[index])
    fighters.count = ready.count = count


@seldom
def _list_anew(game: Game, pairings: Pairings) -> None:
    pairings.players, pairings.ready.count = game.board.players_left, 0
    for player in everyone(game):
        roster = pairings.rosters[player.side]
        roster.fighters.count = roster.targets.count = 0
    for player in everyone(game):
        for piece in in_play(game, player):
            _enrol(game, piece, pairings)


@kernel
def _list_others(game: Game, player: Player, pairings: Pairings) -> None:
    """And the open sites."""
    pairings.others.count = 0
    offer(pairings.others, Move.DONE, NOBODY, NOBODY, 0)
    offer_plays(game, player, list_placeable(game, player), NOT_ANSWERING, pairings.others)
    pairings.sites = game.scratch.open_sites


@inline
def _has_come_alone(game: Game, piece: Piece) -> bool:
    """Whether a card that was played is in play, and has rescued and replaced no other."""
    is_crowded = game.sites[piece.side][piece.site % STRANDED].creatures > 0
    has_rescued = is_crowded & (not card_of(game, piece).is_creature)
    return piece.in_play & (not (has_rescued | game.rules.zones[piece.zone].replaces))


@inline
def _is_undisturbed(game: Game) -> bool:
    """Whether no text can have moved a card as this turn began."""
    return not (game.board.abilities_resolved | game.setup.has_plans | game.setup.has_control)


@inline
def _bring_up_to_date(game: Game, player: Player, pairings: Pairings) -> None:
    board, ready = game.board, pairings.ready
    follows = (board.last_action == pairings.chosen) & (board.actions_taken == pairings.taken)
    follows &= board.players_left == pairings.players
    move, piece = move_of(board.last_action) * follows, game.pieces[subject_of(board.last_action)]
    if move in (Move.ATTACK, Move.SWITCH):
        _drop(ready, pairings.at)
    elif move == Move.DONE and _is_undisturbed(game):
        _list_ready(game, pairings.rosters[player.side].fighters, ready)
    elif move == Move.PLAY and _has_come_alone(game, piece):
        _enrol(game, piece, pairings)
    else:
        _list_anew(game, pairings)
    if move != Move.ATTACK or not piece.in_play:  # An attacker that falls leaves room for a play.
        _list_others(game, player, pairings)


@inline
def _in_grid(cell: U64, width: U64) -> tuple[int, int]:
    """Its row and its column. Without signs, a division is quicker."""
    return cell // width, cell % width


@inline
def _attack_with(game: Game, piece: Piece, targets: _Ids, index: int) -> int:
    target = game.pieces[targets[index]]
    if not target.in_play:
        _drop(targets, index)
        return NO_ACTION
    if game.rules.sites.shelter and not (is_player(target) or is_exposed(game, target)):
        return NO_ACTION
    return action_of(Move.ATTACK, piece.id, target.id, 0)


@inline
def _move_with(game: Game, piece: Piece, site: int) -> int:
    fits = takes(game.sites[piece.side], site, card_of(game, piece).colour, size_of(game, piece))
    is_legal = fits & (site != piece.site) & (piece.site != HOME)
    return action_of(Move.SWITCH, piece.id, NOBODY, site << SITE_SHIFT) * is_legal


@inline
def paired_action(game: Game, pairings: Pairings, dice: Dice) -> int:
    side, ready, others = game.board.to_move, pairings.ready, pairings.others
    _bring_up_to_date(game, game.players[side], pairings)
    targets, sites, action = pairings.rosters[side].targets, pairings.sites, NO_ACTION
    while action == NO_ACTION:
        attacks, moves = ready.count * targets.count, ready.count * sites.count
        drawn = roll_at_once(dice, attacks + moves + others.count)
        if drawn < attacks:
            pairings.at, index = _in_grid(drawn, targets.count)
            action = _attack_with(game, game.pieces[ready[pairings.at]], targets, index)
        elif drawn < attacks + moves:
            pairings.at, index = _in_grid(drawn - attacks, sites.count)
            action = _move_with(game, game.pieces[ready[pairings.at]], sites[index])
        else:
            action = others[drawn - attacks - moves]
    pairings.chosen, pairings.taken = action, game.board.actions_taken + 1
    return action
