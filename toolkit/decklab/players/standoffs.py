"""Where both sides can shelter in defense position, no fight gains anything and none would start.

People play such a game out. So once nobody's life has moved for a while, a player who has a safe
wall offers and takes even fights with their other creatures.
"""

from decklab.engine.records.actions import (
    DEFENDING,
    Move,
    move_of,
    option_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import FIRST_CARD, Actions, Game, Piece
from decklab.engine.records.reading import card_of, cards_in_play, opponents_of, pile_of, stat_of
from decklab.engine.records.setup import DECK, POSITIONS
from decklab.jit.kernels import inline, kernel
from decklab.players.guide import Guide
from decklab.players.quick import is_going_round

_PATIENCE = 8  # In turns. With an empty deck there is nothing to wait for.
_UNKNOWN = 1 << 40


@inline
def is_standoff(game: Game) -> bool:
    board = game.board
    if game.rules.combat.style != POSITIONS or is_going_round(game):
        return False
    patience = _PATIENCE if pile_of(game, board.to_move, DECK).count else 1
    return board.turn - board.life_moved_on > patience


@kernel
def bolder_action(game: Game, legal: Actions, guide: Guide, chosen: int) -> int:
    """In place of one that would come to nothing, if there is a safe one."""
    stops = move_of(chosen) == Move.DONE
    if stops or _is_idle(game, guide, chosen):
        threat = _threat(game, guide)
        for action in legal:
            piece = game.pieces[subject_of(action)]
            is_instead = stops or piece.id == subject_of(chosen)
            is_bold = is_instead and _is_even(game, guide, action, threat)
            is_play = move_of(action) == Move.PLAY
            if is_bold and (is_play or _has_other_wall(game, guide, piece, threat)):
                return action
    return chosen


@inline
def _is_idle(game: Game, guide: Guide, action: int) -> bool:
    """Whether a creature takes shelter, or attacks a wall that it cannot pass."""
    if move_of(action) == Move.ATTACK:
        attack = stat_of(game, game.pieces[subject_of(action)], guide.first_stat)
        return _withstands(game, guide, game.pieces[target_of(action)], attack)
    return move_of(action) == Move.SWITCH and option_of(action) == DEFENDING


@inline
def _withstands(game: Game, guide: Guide, piece: Piece, attack: int) -> bool:
    is_seen = piece.seen_by >> game.board.to_move & 1 != 0
    return piece.defending and is_seen and stat_of(game, piece, guide.second_stat) >= attack


@inline
def _threat(game: Game, guide: Guide) -> int:
    """The greatest Attack among the opponents' creatures."""
    side, most = game.board.to_move, 0
    for player in opponents_of(game, side):
        for piece in cards_in_play(game, player):
            if card_of(game, piece).is_creature:
                is_seen = piece.seen_by >> side & 1
                most = max(most, stat_of(game, piece, guide.first_stat) if is_seen else _UNKNOWN)
    return most


@inline
def _is_even(game: Game, guide: Guide, action: int, threat: int) -> bool:
    """Whether it brings a creature nearer to a fight that no enemy would win."""
    piece, target = game.pieces[subject_of(action)], game.pieces[target_of(action)]
    if piece.id < FIRST_CARD or not card_of(game, piece).is_creature:
        return False
    if stat_of(game, piece, guide.first_stat) < max(threat, 1):
        return False
    if move_of(action) == Move.ATTACK:
        return target.id >= FIRST_CARD and not target.defending
    if move_of(action) == Move.PLAY:
        return not card_of(game, piece).costs
    return move_of(action) == Move.SWITCH and option_of(action) != DEFENDING


@inline
def _has_other_wall(game: Game, guide: Guide, spare: Piece, threat: int) -> bool:
    for piece in cards_in_play(game, game.players[game.board.to_move]):
        if piece.id != spare.id and _withstands(game, guide, piece, threat):
            return True
    return False
