"""A player's numbers: life, resources and the rest."""

from decklab.effects.words import Event
from decklab.engine.records.position import FIRST_PLAYER, LONG_TURN, Effect, Game, Piece, Player
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import stat_of
from decklab.engine.records.setup import Price, Prices, Tally
from decklab.engine.story.numbers import tally_changes
from decklab.engine.table.triggers import happen_to_player
from decklab.jit.kernels import inline, kernel, seldom


@inline
def _look_for_ending(game: Game, tally: Tally, value: int) -> None:
    if value < tally.least_safe or value > tally.most_safe:
        game.board.may_end = True


@inline
def add_to_tally(game: Game, side: int, index: int, amount: int) -> int:
    """Gives the change, which the tally's limits may have made smaller."""
    player, tally = game.players[side], game.rules.tallies[index]
    old = player.tallies[index]
    change = max(min(old, tally.least), min(old + amount, max(old, tally.most))) - old
    player.tallies[index] = old + change
    tally_changes(game, side, index, change)
    _look_for_ending(game, tally, old + change)
    game.board.has_changed |= (change != 0) & (index >= game.rules.resources)
    if change and index == game.rules.life:
        game.board.life_moved_on = game.board.turn
        if game.board.abilities_resolved > LONG_TURN:
            _look_for_low(game, player)
    if game.board.brief.count and change < 0:
        _spend_loans(game, side, index, -change)
    if tally.is_heard and change:
        _tell_of_change(game, side, index, change)
    return change


@seldom
def _look_for_low(game: Game, player: Player) -> None:
    if player.tallies[game.rules.life] < player.lowest:
        player.lowest, player.low_at = (
            player.tallies[game.rules.life],
            game.board.abilities_resolved,
        )
        player.lows += 1


@kernel
def _tell_of_change(game: Game, side: int, index: int, change: int) -> None:
    if change > 0:
        happen_to_player(game, Event.GAINS, side, index, change)
    else:
        happen_to_player(game, Event.LOSES, side, index, -change)


@seldom
def _spend_loans(game: Game, side: int, index: int, amount: int) -> None:
    """What was gained for a while is spent first."""
    for loan in game.board.brief:
        if (
            loan.effect == Effect.TALLY
            and loan.piece == FIRST_PLAYER + side
            and loan.index == index
        ):
            spent = min(amount, max(0, loan.amount))
            loan.amount, amount = loan.amount - spent, amount - spent


@inline
def set_quietly(game: Game, player: Player, index: int, value: int) -> None:
    """With no event for abilities to notice."""
    tally = game.rules.tallies[index]
    player.tallies[index] = max(tally.least, min(value, tally.most))
    _look_for_ending(game, tally, player.tallies[index])


@inline
def _due(game: Game, piece: Piece, price: Price) -> int:
    return price.amount + (0 if price.stat == NONE else stat_of(game, piece, price.stat))


@inline
def can_pay(game: Game, player: Player, piece: Piece, prices: Prices) -> bool:
    for price in prices:
        if max(0, player.tallies[price.tally]) < _due(game, piece, price) + price.reserve:
            return False
    return True


@inline
def pay(game: Game, piece: Piece, prices: Prices) -> None:
    for price in prices:
        add_to_tally(game, piece.side, price.tally, -_due(game, piece, price))
