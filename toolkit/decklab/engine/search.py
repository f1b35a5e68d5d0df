"""Search over what a player can know, written once and compiled for each game (see `verbs`).

The hidden cards are dealt anew, every candidate move is tried in that same deal, and the scripted
player finishes each game. The worse half of the candidates is dropped after each round (sequential
halving). The scripted move stays in throughout and gives way only to a move that beats it by more
than noise.
"""

from __future__ import annotations

from decklab.engine import verbs
from decklab.engine.compiling import kernel
from decklab.engine.dice import Dice, random_bits, roll
from decklab.engine.lineup import Entrant
from decklab.engine.records import Array
from decklab.engine.tabletop import PLAYING
from decklab.engine.verbs import Game, Style
from decklab.engine.workspace import MAX_CANDIDATES, Workspace

_REAL, _DEALT, _IMAGINED = range(3)
# How many standard errors a move must gain to replace the scripted one.
_CONFIDENCE = 0.5
# The least a candidate needs for its first round to mean anything.
_ITERATIONS_PER_CANDIDATE = 4
# Where no move has changed any result after a quarter of the budget, none is likely to.
_SHARE_FOR_AGREEMENT = 4
_FEWEST_DEALS = 4
# An imagined game that lasts this many more turns is scored as a tie.
_HORIZON = 100


@kernel
def _roll_out(game: Game, action: int, style: Style, dice: Dice) -> float:
    """What the player to move scores by taking `action`, if everyone plays by `style` after it."""
    player, last_turn = game.to_move, game.turn + _HORIZON
    while True:
        verbs.apply(game, action)
        if game.winner != PLAYING or game.turn > last_turn:
            break
        action = verbs.scripted_action(game, style, dice)
    if game.winner < 0:
        return 1 / game.seats
    return 1.0 if game.winner == player else 0.0


@kernel
def _pick_candidates(game: Game, scripted: int, entrant: Entrant, workspace: Workspace) -> int:
    """The scripted move first, then the others: a random few if the budget cannot cover them."""
    actions, candidates = workspace.actions, workspace.candidates
    actions.count = 0
    verbs.list_candidates(game, actions)
    room = min(MAX_CANDIDATES, max(2, entrant.iterations // _ITERATIONS_PER_CANDIDATE))
    candidates[0].action = scripted
    count = 1
    while actions.count and count < room:
        index = roll(entrant.dice, actions.count)
        candidate = candidates[count]
        candidate.action, candidate.gain, candidate.gain_squared = actions.items[index], 0.0, 0.0
        count += candidate.action != scripted
        actions.count -= 1
        actions.items[index] = actions.items[actions.count]
    return count


@kernel
def _try_one_deal(
    games: Array[Game], count: int, style: Style, dice: Dice, workspace: Workspace
) -> None:
    verbs.copy_position(games[_DEALT], games[_REAL])
    verbs.resample(games[_DEALT], dice)
    shared_stream = random_bits(dice)
    scripted_score = 0.0
    for index in range(count):
        candidate = workspace.candidates[index]
        verbs.copy_position(games[_IMAGINED], games[_DEALT])
        workspace.dice.state = shared_stream
        score = _roll_out(games[_IMAGINED], candidate.action, style, workspace.dice)
        if index == 0:
            scripted_score = score
        candidate.gain += score - scripted_score
        candidate.gain_squared += (score - scripted_score) ** 2


@kernel
def _rank_challengers(workspace: Workspace, count: int) -> None:
    candidates = workspace.candidates
    for index in range(1, count):
        for other in range(index + 1, count):
            a, b = candidates[index], candidates[other]
            if b.gain > a.gain:
                a.action, b.action = b.action, a.action
                a.gain, b.gain = b.gain, a.gain
                a.gain_squared, b.gain_squared = b.gain_squared, a.gain_squared


@kernel
def _all_agree(workspace: Workspace, count: int) -> bool:
    differences = 0.0
    for index in range(1, count):
        differences += workspace.candidates[index].gain_squared
    return differences == 0


@kernel
def improve(
    games: Array[Game], scripted: int, style: Style, entrant: Entrant, workspace: Workspace
) -> int:
    """The best move found in about `entrant.iterations` imagined games."""
    count = _pick_candidates(games[_REAL], scripted, entrant, workspace)
    if count == 1:
        return scripted
    rounds = 1
    while 1 << rounds < count - 1:
        rounds += 1
    patience = max(_FEWEST_DEALS, entrant.iterations // (_SHARE_FOR_AGREEMENT * count))
    for _ in range(rounds):
        for deal in range(max(1, entrant.iterations // (rounds * count))):
            if workspace.stopped or (deal == patience and _all_agree(workspace, count)):
                return scripted
            _try_one_deal(games, count, style, entrant.dice, workspace)
        _rank_challengers(workspace, count)
        count = 1 + count // 2
    best = workspace.candidates[1]
    return best.action if best.gain > _CONFIDENCE * best.gain_squared**0.5 else scripted
