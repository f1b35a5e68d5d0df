"""How a game ends, and how a player goes out of one that goes on."""

from decklab.effects.words import Cause
from decklab.engine.flow.expiry import end_changes
from decklab.engine.machine.amounts import holds, stand_for, work_out
from decklab.engine.machine.loops import fate_of, finish_draining
from decklab.engine.outcomes import TIE, UNDECIDED
from decklab.engine.records.position import NOBODY, Game, Player, Task
from decklab.engine.records.program import MAX_AMOUNT
from decklab.engine.records.reading import cards_in_play, everyone, piece_of, pile_of
from decklab.engine.records.setup import DECK, EXILE, FIRST_ENDING, TIE_BREAK
from decklab.engine.story.turns import goes_out
from decklab.engine.table.moves import to_pile
from decklab.engine.table.tasks import give_up
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.native import count_bits, lowest_bit


@inline
def may_have_ended(game: Game) -> bool:
    may_end = game.board.may_end | game.rules.always_check
    if game.rules.checks_empty_decks:
        for player in game.players:
            may_end |= pile_of(game, player.side, DECK).count == 0
    return may_end


@inline
def check_endings(game: Game) -> None:
    if may_have_ended(game):
        _check_endings(game)


@kernel
def _check_endings(game: Game) -> None:
    board, winners, losers, staying, won_by, lost_by = game.board, 0, 0, 0, 0, 0
    board.may_end = False
    for player in everyone(game):
        fate, bit = fate_of(game, player), 1 << player.side
        if fate > 0:
            winners, won_by = winners | bit, won_by or fate
        elif fate < 0:
            losers, lost_by = losers | bit, lost_by or -fate
        else:
            staying |= bit
    if winners:
        _end(game, winners, won_by - 1)
    elif losers and count_bits(staying) < 2:
        _end(game, staying or losers, lost_by - 1)
    elif losers:
        _put_out(game, losers)


@inline
def _end(game: Game, best: int, ending: int) -> None:
    """`best` has a bit for each player who has done no worse than any other."""
    board = game.board
    board.ending, board.winner = ending, lowest_bit(best) if count_bits(best) == 1 else TIE
    if game.rules.turn_player_wins and best >> board.on_turn & 1:
        board.winner = board.on_turn


@seldom
def _put_out(game: Game, sides: int) -> None:
    board, heard = game.board, game.board.heard
    board.heard = 0
    for player in everyone(game):
        if sides >> player.side & 1:
            _clear_side(game, player)
    for player in game.players:
        player.is_out |= sides >> player.side & 1 != 0
    for player in game.players:
        while game.players[player.after].is_out:
            player.after = game.players[player.after].after
    board.players_left -= count_bits(sides)
    for side in range(game.rules.seats):
        if sides >> side & 1:
            end_changes(game, side)
    board.heard, board.unsettled, board.may_end = heard, True, True


@inline
def _clear_side(game: Game, player: Player) -> None:
    goes_out(player.side)
    for piece in cards_in_play(game, player):
        to_pile(game, piece, piece.owner, EXILE, Cause.BY_RULE, NOBODY)


@seldom
def end_the_loop(game: Game) -> None:
    finish_draining(game)
    _check_endings(game)
    if game.board.winner == UNDECIDED:
        give_up(game)


@kernel
def check_ties(game: Game) -> None:
    for tie in game.rules.ties:
        is_tied = True
        for player in everyone(game):
            task = stand_for(Task(), piece_of(game, player.side), player.side, NOBODY)
            is_tied = is_tied and holds(game, task, tie.condition)
        if is_tied:
            game.board.winner, game.board.ending = TIE, FIRST_ENDING + tie.name
            return


@inline
def check_stalemate(game: Game) -> None:
    board, is_still = game.board, not game.board.has_changed
    for player in everyone(game):
        is_still &= pile_of(game, player.side, DECK).count == 0
    board.still_turns = board.still_turns + 1 if is_still else 0
    if board.still_turns >= board.players_left:
        board.winner, board.ending = TIE, game.rules.stalemate


@seldom
def stop_at_the_limit(game: Game) -> None:
    if not game.rules.tie_break.count:
        give_up(game)
        return
    most, best = -MAX_AMOUNT - 1, 0
    for player in everyone(game):
        task = stand_for(Task(), piece_of(game, player.side), player.side, NOBODY)
        amount = work_out(game, task, game.rules.tie_break)
        best = best if amount < most else 1 << player.side | (best if amount == most else 0)
        most = max(most, amount)
    game.board.ending = TIE_BREAK
    game.board.winner = lowest_bit(best) if count_bits(best) == 1 else TIE
