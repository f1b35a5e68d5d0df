"""Search over what a player can know, written once and specialised for each game.

The hidden cards are dealt anew, every candidate move is tried in that same deal, and the scripted
player finishes each game.
"""

from decklab.engine.actions import Actions
from decklab.engine.dice import Dice, random_bits, roll
from decklab.engine.player_interface import Workspace
from decklab.engine.rules_interface import Game, Position, View, apply, imagine
from decklab.engine.state import PLAYING
from decklab.jit.kernels import kernel
from decklab.jit.records import Record
from decklab.players.challengers import (
    HORIZON,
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
from decklab.players.script_interface import Memory, Notes, list_candidates, scripted_action

_CONFIDENCE = 0.5


class _Search(Record):
    """The scripted move is the first candidate. Each is played out in `rollout`.

    `notes` are the player's real ones, which no imagined game may change.
    """

    candidates: Candidates
    notes: Notes
    rollout: Position


@kernel
def _roll_out(game: Game, action: int, memory: Memory, dice: Dice) -> float:
    """What the player to move scores by taking `action`, if everyone plays like them after it."""
    board = game.board
    player, last_turn = board.to_move, board.turn + HORIZON
    while True:
        apply(game, action)
        if board.winner != PLAYING or board.turn > last_turn:
            break
        view = View(game.setup, board, game.position.hands[board.to_move])
        action = scripted_action(view, memory, dice)
    if board.winner < 0:
        return 1 / game.setup.rules.seats
    return 1.0 if board.winner == player else 0.0


@kernel
def _add_challengers(candidates: Candidates, actions: Actions, room: int, dice: Dice) -> None:
    """All the other moves, or a random few if there is not room for them."""
    while actions.count and candidates.count < room:
        index = roll(dice, actions.count)
        if actions[index] != candidates[0].action:
            add_candidate(candidates, actions[index])
        actions.count -= 1
        actions[index] = actions[actions.count]


@kernel
def _try_one_deal(view: View, search: _Search, memory: Memory, dice: Dice) -> None:
    dealt, rollout_dice = Position(), Dice()
    imagine(view, dealt, dice)
    shared_stream = random_bits(dice)
    game, scripted_score = Game(view.setup, search.rollout.board, search.rollout), 0.0
    for index, candidate in enumerate(search.candidates):
        search.rollout, rollout_dice.state = dealt, shared_stream
        score = _roll_out(game, candidate.action, memory, rollout_dice)
        memory.notes = search.notes
        if index == 0:
            scripted_score = score
        add_gain(candidate, score - scripted_score)


@kernel
def improve(
    view: View, scripted: int, memory: Memory, iterations: int, dice: Dice, workspace: Workspace
) -> int:
    """The best move found in about so many imagined games."""
    search = _Search()
    candidates = search.candidates
    add_candidate(candidates, scripted)
    search.notes, workspace.actions.count = memory.notes, 0
    list_candidates(view, workspace.actions)
    _add_challengers(candidates, workspace.actions, room_for(iterations), dice)
    if candidates.count == 1:
        return scripted
    rounds, patience = rounds_for(candidates), patience_for(candidates, iterations)
    for _ in range(rounds):
        for deal in range(max(1, iterations // (rounds * candidates.count))):
            if workspace.stopped or (deal == patience and all_agree(candidates)):
                return scripted
            _try_one_deal(view, search, memory, dice)
        drop_worse_half(candidates)
    return best_of(candidates, _CONFIDENCE)
