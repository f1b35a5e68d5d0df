"""The random player among sites, where a turn has too many actions to list at every decision.

Each ready creature is paired with each opposing piece and each of its own sites. A legal action is
exactly one such pair, one play or the end of the turn, so drawing until one is legal is uniform.
"""

from typing import Annotated

from decklab.engine.dice import Dice, roll
from decklab.engine.flow.offers import NOT_ANSWERING, list_affordable, offer_plays
from decklab.engine.flow.targets import is_exposed
from decklab.engine.records.actions import (
    NO_ACTION,
    SITE_SHIFT,
    Move,
    action_of,
    move_of,
    subject_of,
)
from decklab.engine.records.position import HOME, MAX_PIECES, NOBODY, Actions, Game, Piece, Player
from decklab.engine.records.reading import card_of, cards_in_play, in_play, is_player, opponents_of
from decklab.engine.records.sites import can_fight_from, is_home, size_of, takes
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import I16, I32, I64, List, Record


class Pairings(Record):
    """They hold if the action that was `chosen`, by the ready creature `at`, was the `taken`-th.

    They are for so many `players`.
    """

    chosen: I64
    taken: I32
    at: I32
    players: I32
    ready: Annotated[List[I16], MAX_PIECES]
    targets: Annotated[List[I16], MAX_PIECES]
    plays: Actions


@inline
def can_be_paired(game: Game) -> bool:
    return game.rules.sites.zone != 0 and not game.setup.restricts_actions


@inline
def _is_ready(game: Game, piece: Piece) -> bool:
    """As `can_attack` says, where no card has a keyword."""
    is_busy = piece.exhausted | (piece.attacks > 0) | piece.is_new & game.rules.combat.waits
    return card_of(game, piece).is_creature & can_fight_from(game, piece.site) & (not is_busy)


@inline
def _list_pieces(game: Game, player: Player, pairings: Pairings) -> None:
    ready = targets = 0
    for piece in cards_in_play(game, player):
        pairings.ready[ready] = piece.id
        ready += _is_ready(game, piece)
    for opponent in opponents_of(game, player.side):
        for piece in in_play(game, opponent):
            pairings.targets[targets] = piece.id
            targets += not is_home(game, piece)
    pairings.ready.count, pairings.targets.count = ready, targets
    pairings.players = game.board.players_left


@inline
def _has_rescued(game: Game, piece: Piece) -> bool:
    is_crowded = game.sites[piece.side][piece.site].creatures > 0
    return is_crowded & (not card_of(game, piece).is_creature)


@inline
def _bring_up_to_date(game: Game, player: Player, pairings: Pairings) -> None:
    board, ready = game.board, pairings.ready
    follows = (board.last_action == pairings.chosen) & (board.actions_taken == pairings.taken)
    follows &= board.players_left == pairings.players
    move, piece = move_of(board.last_action) * follows, game.pieces[subject_of(board.last_action)]
    if move in (Move.ATTACK, Move.SWITCH):
        ready[pairings.at], ready.count = ready[ready.count - 1], ready.count - 1
    elif move == Move.PLAY and not _has_rescued(game, piece):
        ready[ready.count] = piece.id
        ready.count += _is_ready(game, piece)
    else:
        _list_pieces(game, player, pairings)
    if move != Move.ATTACK:
        pairings.plays.count = 0
        offer_plays(game, player, list_affordable(game, player), NOT_ANSWERING, pairings.plays)


@inline
def _action_with(game: Game, piece: Piece, pairings: Pairings, index: int) -> int:
    site = index - pairings.targets.count
    if site < 0:
        target = game.pieces[pairings.targets[index]]
        is_legal = target.in_play & (is_player(target) | is_exposed(game, target))
        return action_of(Move.ATTACK, piece.id, target.id, 0) * is_legal
    fits = takes(game.sites[piece.side], site, card_of(game, piece).colour, size_of(game, piece))
    is_legal = fits & (site != piece.site) & (piece.site != HOME)
    return action_of(Move.SWITCH, piece.id, NOBODY, site << SITE_SHIFT) * is_legal


@kernel
def paired_action(game: Game, pairings: Pairings, dice: Dice) -> int:
    player, ready, plays = game.players[game.board.to_move], pairings.ready, pairings.plays
    _bring_up_to_date(game, player, pairings)
    width, action = pairings.targets.count + game.sites[player.side].count, NO_ACTION
    while action == NO_ACTION:
        play = roll(dice, ready.count * width + plays.count + 1) - ready.count * width
        if play >= 0:
            action = plays[play] if play < plays.count else Move.DONE
        else:
            pairings.at = roll(dice, ready.count)
            action = _action_with(
                game, game.pieces[ready[pairings.at]], pairings, roll(dice, width)
            )
    pairings.chosen, pairings.taken = action, game.board.actions_taken + 1
    return action
