"""Plays games, and writes down each position with its result, and each choice with its answer."""

from decklab.engine.dice import Dice, roll, substream
from decklab.engine.flow.dealing import begin
from decklab.engine.flow.legal import list_actions
from decklab.engine.flow.running import apply
from decklab.engine.records.position import Game, Question
from decklab.engine.state import PLAYING
from decklab.jit.kernels import entry, inline, kernel
from decklab.players.general.beam import is_steady
from decklab.players.general.examples import MOST_MOVES, Examples, add_example, add_rows, has_room
from decklab.players.general.judging import Judge, judge_position, look_around
from decklab.players.general.network import ONE
from decklab.players.general.quick import quick_action, write_choice
from decklab.players.learned.network import chance_of
from decklab.run.session import Session, choose, deal_game, game_of

# How much of a position's target comes from what followed it, and not from the next position alone.
_TRACE = 0.85
# A result counts for a little less with each position before it, or a sure winner would not hurry.
_FADING = 0.998
# To a hasty player, a win counts for much less with each.
_HASTE = 0.96
_PER_THOUSAND = 1000
_EXPLORING_STREAM = 1 << 40
# Moves in a thousand that are random, and in a game of choices that are the quick player's. Each
# player must learn about the positions that its own mistakes lead to.
_RANDOM_MOVES, _QUICK_MOVES = 40, 400
# A lesson begins no game once the beam has tried so many moves, and gives one up at ten times that.
_MOST_TRIED = 400_000


@kernel
def _write_down(game: Game, judge: Judge, examples: Examples) -> None:
    """For now its target is what the network says."""
    example, judge.lists_all = add_example(examples, True), True
    example.target = chance_of(judge_position(game, judge) / (ONE * ONE))
    example.side, example.part, judge.lists_all = judge.side, judge.part, False
    add_rows(examples, judge.features, judge.part)


@inline
def _write_views(session: Session, examples: Examples, acted: int) -> int:
    """As those who have acted foresaw it, and as the player to move sees it.

    `acted` has a bit for each side that has decided something since its last example.
    """
    game = game_of(session)
    for player in game.players:
        judge = session.agents[player.side].learner.judge
        is_to_act = player.side == game.board.to_move and game.board.question == Question.ACTION
        if acted >> player.side & 1 and is_steady(game, player.side) and not player.is_out:
            _write_down(game, judge, examples)
            acted &= ~(1 << player.side)
            is_to_act &= judge.has_unknown
        if is_to_act:
            look_around(game, judge)
            _write_down(game, judge, examples)
    return acted


@kernel
def _set_targets(game: Game, examples: Examples, first: int, is_hasty: bool) -> None:
    """Temporal differences, from the end backwards. Nothing is learned where a side strayed."""
    even, winner = 1 / game.rules.seats, game.board.winner
    for player in game.players:
        later = even if winner < 0 and not player.is_out else 1.0 * (winner == player.side)
        for index in range(examples.positions.count - 1, first - 1, -1):
            example = examples.listed[examples.positions[index]]
            if example.side == player.side and not example.moves:
                guess = example.target
                if not example.strayed:
                    example.target = _HASTE * later if is_hasty else even + _FADING * (later - even)
                later = guess + _TRACE * (example.target - guess)


@inline
def _mark_straying(examples: Examples, first: int, seats: int) -> None:
    marked, end = 0, examples.positions.count
    for index in range(end - 1, max(first, end - 32 * seats) - 1, -1):
        example = examples.listed[examples.positions[index]]
        if not example.moves:
            example.strayed |= marked >> example.side & 1 == 0
            marked |= 1 << example.side


@kernel
def _write_choice(session: Session, chosen: int, examples: Examples, dice: Dice) -> None:
    """The chosen move comes first, with as many others as there is room for."""
    game, actions = game_of(session), session.workspace.legal
    list_actions(game, actions)
    for index in range(actions.count):
        if actions[index] == chosen:
            actions[index], actions[0] = actions[0], chosen
    while actions.count > MOST_MOVES:
        actions.count -= 1
        actions[1 + roll(dice, actions.count)] = actions[actions.count]
    learner = session.agents[game.board.to_move].learner
    write_choice(game, actions, learner.judge, examples)


@inline
def _move_made(session: Session, planned: int, has_choices: bool, dice: Dice) -> int:
    game, legal, chance = game_of(session), session.workspace.legal, roll(dice, _PER_THOUSAND)
    if chance >= _RANDOM_MOVES + has_choices * _QUICK_MOVES:
        return planned
    list_actions(game, legal)
    if chance < _RANDOM_MOVES:
        return legal[roll(dice, legal.count)]
    return quick_action(game, legal, session.agents[game.board.to_move].learner.judge)


@kernel
def _record_game(session: Session, number: int, is_hasty: bool, examples: Examples) -> bool:
    """Gives False if it had to give up. Choices are written down in half of the games."""
    game, dice, start, acted = game_of(session), Dice(), examples.positions.count, 0
    deal_game(session, number)
    begin(game)
    dice.state = substream(session.lineup.seed, _EXPLORING_STREAM + number)
    has_choices, room = roll(dice, 2) == 0, session.workspace
    while game.board.winner == PLAYING:
        if room.stopped or not has_room(examples) or room.beam.tried > 10 * _MOST_TRIED:
            examples.positions.count = start
            return False
        acted = _write_views(session, examples, acted) | 1 << game.board.to_move
        list_actions(game, room.legal)
        has_choice = room.legal.count > 1
        action = planned = choose(session)
        if has_choice:
            if has_choices:
                _write_choice(session, planned, examples, dice)
            action = _move_made(session, planned, has_choices, dice)
        if action != planned:
            _mark_straying(examples, start, game.rules.seats)
        apply(game, action)
    _set_targets(game, examples, start, is_hasty)
    return True


@entry
def record_games(
    session: Session, first: int, count: int, is_hasty: bool, examples: Examples
) -> None:
    beam = session.workspace.beam
    beam.tried = examples.positions.count = examples.listed.count = examples.rows.count = 0
    for number in range(first, first + count):
        if beam.tried > _MOST_TRIED or not _record_game(session, number, is_hasty, examples):
            break
    examples.tried = beam.tried
