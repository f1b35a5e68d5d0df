"""The quick player: a network weighs each legal move, and it takes the best."""

from typing import Annotated

from decklab.engine.records.actions import target_of
from decklab.engine.records.position import FIRST_CARD, Actions, Game, Piece
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import add_lanes, clear, copy
from decklab.jit.records import I32, Array, Record
from decklab.players.examples import Examples, add_example, add_rows
from decklab.players.features import describe_card, states_of
from decklab.players.judging import Judge, key_of, sum_of_card
from decklab.players.moves import (
    Glance,
    actor_of,
    describe_move,
    describe_table,
    is_seen,
    role_of,
)
from decklab.players.network import (
    ACTED_ON,
    ACTING,
    Sum,
    add_features,
    output_for,
    output_of,
)

# It cannot tell that it is going round in circles, so it ends a turn with so many abilities.
_MOST_ABILITIES = 200
MOST_KEPT = 250


class Doubts(Record):
    """How much less each of some moves weighs than the best."""

    each: Annotated[Array[I32], MOST_KEPT + 1]


@inline
def _is_described(game: Game, piece: Piece) -> bool:
    return piece.id >= FIRST_CARD and is_seen(game, piece)


@inline
def _add_card(
    game: Game, judge: Judge, glance: Glance, piece: Piece, part: int, total: Sum
) -> None:
    if _is_described(game, piece):
        role = role_of(game, glance, piece)
        states = states_of(game, piece, role)
        key = key_of(game, piece, role, states, part)
        add_lanes(total.row, sum_of_card(game, judge, piece, role, states, part, key).row)


@inline
def glance_at(game: Game, judge: Judge, glance: Glance) -> None:
    describe_table(game, judge.traits, glance, judge.features)
    clear(judge.hidden)
    add_features(judge.network[0], judge.features, ACTING, judge.hidden)


@kernel
def weigh(game: Game, judge: Judge, glance: Glance, action: int) -> int:
    """After `glance_at`."""
    total = Sum()
    copy(total, judge.hidden)
    _add_card(game, judge, glance, actor_of(game, action), ACTING, total)
    _add_card(game, judge, glance, game.pieces[target_of(action)], ACTED_ON, total)
    describe_move(game, judge.traits, glance, action, judge.features)
    add_features(judge.network[0], judge.features, ACTING, total)
    return output_of(judge.network[0], total, output_for(action))


@inline
def is_going_round(game: Game) -> bool:
    """The first legal action is then to stop, if anything is."""
    return game.board.abilities_resolved > _MOST_ABILITIES


@kernel
def quick_action(game: Game, legal: Actions, judge: Judge) -> int:
    if legal.count == 1 or is_going_round(game):
        return legal[0]
    glance, best, most = Glance(), legal[0], -(1 << 40)
    glance_at(game, judge, glance)
    for action in legal:
        weight = weigh(game, judge, glance, action)
        if weight > most:
            best, most = action, weight
    return best


@kernel
def keep_likeliest(game: Game, actions: Actions, judge: Judge, most: int, doubts: Doubts) -> None:
    """Leave only so many moves: the first, which is to stop if any is, and the best of the rest."""
    glance, weights, kept = Glance(), doubts.each, 1
    weights[0] = 0
    if actions.count == 1:
        return
    glance_at(game, judge, glance)
    weights[0] = weigh(game, judge, glance, actions[0])
    for index in range(1, actions.count):
        action, at = actions[index], kept
        weight = weigh(game, judge, glance, action)
        while at > 1 and weights[at - 1] < weight:
            actions[at], weights[at], at = actions[at - 1], weights[at - 1], at - 1
        actions[at], weights[at], kept = action, weight, min(kept + 1, most)
    actions.count, best = kept, max(weights[0], weights[1])
    for index in range(kept):
        weights[index] = best - weights[index]


@kernel
def _write_card(
    game: Game, judge: Judge, glance: Glance, piece: Piece, part: int, examples: Examples
) -> None:
    if _is_described(game, piece):
        role, judge.spare.count = role_of(game, glance, piece), 0
        describe_card(game, judge.traits, piece, role, states_of(game, piece, role), judge.spare)
        add_rows(examples, judge.spare, part)


@kernel
def write_choice(game: Game, moves: Actions, judge: Judge, examples: Examples) -> None:
    """The rows that `weigh` would add for each move."""
    glance = Glance()
    describe_table(game, judge.traits, glance, judge.spare)
    add_example(examples, True).moves = moves.count
    add_rows(examples, judge.spare, ACTING)
    for action in moves:
        add_example(examples, False).output = output_for(action)
        _write_card(game, judge, glance, actor_of(game, action), ACTING, examples)
        _write_card(game, judge, glance, game.pieces[target_of(action)], ACTED_ON, examples)
        describe_move(game, judge.traits, glance, action, judge.spare)
        add_rows(examples, judge.spare, ACTING)
