"""Search by whole games: the unseen cards are dealt anew, and the quick player plays for everyone.

The challengers are the moves that the quick player likes best after its own, and stopping.
"""

from decklab.engine.dice import Dice, random_bits
from decklab.engine.flow.imagining import deal_unseen
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import Actions, Game
from decklab.jit.kernels import kernel
from decklab.jit.native import copy
from decklab.players.candidates import list_candidates
from decklab.players.challengers import (
    HORIZON,
    MAX_CANDIDATES,
    Candidates,
    add_candidate,
    add_gain,
    all_agree,
    best_of,
    drop_worse_half,
    patience_for,
    room_for,
    rounds_for,
)
from decklab.players.deeper import Deeper
from decklab.players.judging import Judge
from decklab.players.quick import Doubts, is_going_round, keep_likeliest, quick_action

# Over 1, so that one lucky deal cannot overrule the quick player.
_CONFIDENCE = 1.1


@kernel
def _play_out(game: Game, action: int, judge: Judge, legal: Actions) -> float:
    board = game.board
    side, last_turn = board.to_move, board.turn + HORIZON
    apply(game, action)
    while board.winner == UNDECIDED and board.turn <= last_turn and not game.players[side].is_out:
        list_candidates(game, legal)
        apply(game, quick_action(game, legal, judge))
    if board.winner < 0 and not game.players[side].is_out:
        return 1 / game.rules.seats
    return 1.0 * (board.winner == side)


@kernel
def _try_one_deal(
    game: Game, judge: Judge, candidates: Candidates, room: Deeper, dice: Dice
) -> None:
    copy(room.dealt, game.board)
    deal_unseen(Game(game.setup, room.dealt, game.scratch), game.board.to_move, dice)
    room.dealt.chance.state = random_bits(dice)
    played, usual = Game(game.setup, room.played, game.scratch), 0.0
    for index, candidate in enumerate(candidates):
        room.played = room.dealt
        score = _play_out(played, candidate.action, judge, room.legal)
        usual = usual if index else score
        add_gain(candidate, score - usual)


@kernel
def searched_action(
    game: Game,
    legal: Actions,
    judge: Judge,
    candidates: Candidates,
    room: Deeper,
    games: int,
    dice: Dice,
) -> int:
    """The best move found in about so many imagined games."""
    if legal.count == 1 or is_going_round(game):
        return legal[0]
    candidates.count = 0
    add_candidate(candidates, quick_action(game, legal, judge))
    keep_likeliest(game, legal, judge, min(room_for(games) + 1, MAX_CANDIDATES), Doubts())
    for action in legal:
        if action != candidates[0].action:
            add_candidate(candidates, action)
    rounds, patience = rounds_for(candidates), patience_for(candidates, games)
    for _ in range(rounds):
        for deal in range(max(1, games // (rounds * candidates.count))):
            if room.stopped or (deal == patience and all_agree(candidates)):
                return candidates[0].action
            _try_one_deal(game, judge, candidates, room, dice)
        drop_worse_half(candidates)
    return best_of(candidates, _CONFIDENCE)
