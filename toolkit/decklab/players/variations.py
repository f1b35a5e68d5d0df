"""Plans a turn among sites, where a position halfway through an attack says little.

The quick player plays the turn out. Then its likeliest other moves are tried, each finished in the
same way, and only the ends are judged.
"""

from typing import Annotated

from decklab.engine.dice import Dice, substream, top_bits
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.actions import NO_ACTION, Move, move_of, subject_of
from decklab.engine.records.position import Actions, Game, Piece
from decklab.engine.records.reading import everyone, hand_of, in_play, number_of
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import copy
from decklab.jit.records import I64, Array, List, Record
from decklab.players.beam import (
    DOUBT_SHARE,
    MOST_DEPTH,
    MOST_DOUBT,
    MOST_STEPS,
    Beam,
    Node,
    add_step,
    begin_plan,
    cuts_corners,
    has_found_a_win,
    is_new,
    offer_end,
)
from decklab.players.candidates import goes_to_field, list_candidates
from decklab.players.features import life_of
from decklab.players.judging import Judge, key_of_choice, key_of_numbers
from decklab.players.network import ONE
from decklab.players.quick import is_going_round, keep_likeliest
from decklab.players.scores import go_by_default, score_of
from decklab.players.sieges import attack_if_forced, guard_left, standing_of

_BREADTH, _MOST_BRANCHES, _KEY_BITS = 4, 64, 48
_OF_BRANCHING = ONE * ONE  # A doubt that is added for each departure from the quick player.
# A way that is so doubted all but never changes the result, unless it could win at once.
_TOO_DOUBTFUL = 3 * ONE * ONE
_MORE_WAYS = 2  # Than a beam is wide.


class _Branch(Record):
    """A move that has yet to be tried, and where."""

    action: I64
    node: Node


class _Branches(Record):
    each: Annotated[List[_Branch], _MOST_BRANCHES + 1]
    path: Annotated[Array[I64], MOST_DEPTH]


@inline
def _key_of(piece: Piece) -> int:
    place = piece.card << 16 | piece.side << 12 | piece.attacks << 4 | standing_of(piece)
    return top_bits(substream(place, piece.damage + 1), _KEY_BITS)


@kernel
def key_of_table(game: Game, judge: Judge) -> int:
    """Stands for what the player to move sees, at a fraction of the cost of judging it."""
    key = key_of_choice(game)
    for player in everyone(game):
        key += key_of_numbers(game, judge.traits, player)
        for piece in in_play(game, player):
            key += _key_of(piece) * (piece.seen_by >> game.board.to_move & 1)
    return key


@kernel
def _take_step(game: Game, beam: Beam, action: int) -> bool:
    """With the attacks that it forces. Gives whether the player's decisions go on."""
    board, side, turn = game.board, game.board.to_move, game.board.turn
    apply(game, action)
    go_by_default(game, beam, side, turn)
    while board.to_move == side and board.turn == turn and attack_if_forced(game, beam.defaults):
        go_by_default(game, beam, side, turn)
    return board.winner == UNDECIDED and board.to_move == side and board.turn == turn


@inline
def _go_to(game: Game, beam: Beam, step: int, branches: _Branches) -> int:
    """From the first position. Gives how many steps that took."""
    depth = 0
    while step >= 0:
        branches.path[depth], depth = beam.steps[step].action, depth + 1
        step = beam.steps[step].before
    copy(game.board, beam.positions[0])
    for at in range(depth - 1, -1, -1):
        _take_step(game, beam, branches.path[at])
    return depth


@inline
def _branch_out(game: Game, beam: Beam, judge: Judge, node: Node, branches: _Branches) -> int:
    """Gives the quick player's own move, and lists the others."""
    actions, listed = beam.actions, branches.each
    list_candidates(game, actions)
    keep_likeliest(game, actions, judge, _BREADTH, beam.doubts)
    usual = 1 if beam.doubts.each[0] and not is_going_round(game) else 0
    for index in range(actions.count):
        branch = listed[listed.count]
        branch.action, branch.node = actions[index], node
        branch.node.doubt += beam.doubts.each[index] + _OF_BRANCHING
        listed.count = min(listed.count + (index != usual), _MOST_BRANCHES)
    return actions[usual]


@kernel
def _follow(game: Game, beam: Beam, judge: Judge, branch: _Branch, branches: _Branches) -> bool:
    """To its end, unless it meets an earlier way. Gives whether it got there."""
    node, action = branch.node, branch.action
    depth = _go_to(game, beam, node.step, branches)
    if not action:
        action = _branch_out(game, beam, judge, node, branches)
    while _take_step(game, beam, action) and depth < MOST_DEPTH - 2:
        node.step, node.hash, depth = (
            add_step(beam, node, action),
            key_of_table(game, judge),
            depth + 1,
        )
        beam.tried += 1
        if not is_new(beam, node.hash) and beam.ends.count:
            return False
        action = _branch_out(game, beam, judge, node, branches)
    score, is_over = score_of(game, judge), game.board.winner != UNDECIDED
    doubt = min(node.doubt, MOST_DOUBT) // DOUBT_SHARE * (not is_over)
    offer_end(beam, node, action, score - depth - doubt, 0 if is_over else judge.hash)
    return True


@inline
def _take_likeliest(branches: _Branches, branch: _Branch) -> None:
    listed, best = branches.each, 0
    for index in range(listed.count):
        best = index if listed[index].node.doubt < listed[best].node.doubt else best
    copy(branch, listed[best])
    listed[best], listed.count = listed[listed.count - 1], listed.count - 1


@inline
def _holds_enough(game: Game) -> bool:
    """Whether all their attack, in hand and in play, comes to the next player's life."""
    player, attack = game.players[game.board.to_move], 0
    for piece in hand_of(game, player):
        attack += number_of(game, piece, game.rules.combat.attack)
    for site in game.sites[player.side]:
        attack += site.attack
    return attack >= life_of(game, player.after) + guard_left(game, player.after)


@inline
def _strongest_play(game: Game, candidates: Actions) -> int:
    """To the field: a creature, or failing that a site."""
    best, most = NO_ACTION, -1
    for action in candidates:
        attack = number_of(game, game.pieces[subject_of(action)], game.rules.combat.attack)
        if goes_to_field(action) and attack >= most:
            best, most = action, attack
    return best


@inline
def _repeated(candidates: Actions, wanted: int) -> int:
    for action in candidates:
        if action == wanted:
            return action
    return NO_ACTION


@kernel
def _try_for_a_win(game: Game, beam: Beam, judge: Judge, ability: int) -> None:
    """The quick player may hold back where it would win to repeat an ability, or to field all."""
    node = Node()
    copy(node, beam.frontier[0])
    copy(game.board, beam.positions[0])
    for depth in range(MOST_DEPTH - 2):
        list_candidates(game, beam.actions)
        action = (
            _repeated(beam.actions, ability) if ability else _strongest_play(game, beam.actions)
        )
        if not action:
            return
        if not _take_step(game, beam, action):
            if game.board.winner == judge.side:
                offer_end(beam, node, action, score_of(game, judge) - depth, 0)
            return
        node.step, node.hash = add_step(beam, node, action), key_of_table(game, judge)


@inline
def _try_each_ability(game: Game, trial: Game, beam: Beam, judge: Judge) -> None:
    for nth in range(_MOST_BRANCHES):
        list_candidates(game, beam.actions)
        if nth >= beam.actions.count or beam.steps.count > MOST_STEPS // 2:
            return
        if move_of(beam.actions[nth]) == Move.ACTIVATE:
            _try_for_a_win(trial, beam, judge, beam.actions[nth])


@kernel
def vary_turn(game: Game, beam: Beam, judge: Judge, width: int, dice: Dice) -> None:
    """As `make_plan` does. A way that meets another counts half."""
    begin_plan(game, beam, judge, width, dice)
    trial, branches, branch = Game(game.setup, beam.trial, game.scratch), _Branches(), _Branch()
    may_win = _holds_enough(game)
    if may_win:
        _try_for_a_win(trial, beam, judge, NO_ACTION)
    if game.setup.used_from:
        _try_each_ability(game, trial, beam, judge)
    branch.node, halves = beam.frontier[0], 0
    while not has_found_a_win(beam) and beam.steps.count < MOST_STEPS - MOST_DEPTH:
        halves += 1 + _follow(trial, beam, judge, branch, branches)
        if halves >= 2 * (width + _MORE_WAYS) or not branches.each.count:
            return
        _take_likeliest(branches, branch)
        if branch.node.doubt > _TOO_DOUBTFUL and cuts_corners(beam) and not may_win:
            return
