"""Setting up, passing the turn, and losing."""

from decklab.engine.actions import NO_ACTION
from decklab.engine.events import Cause, card_drawn, turn_begins
from decklab.engine.state import PLAYING
from decklab.engine.zones import draw
from decklab.games.hallowed_grounds.rules import events
from decklab.games.hallowed_grounds.rules.board import can_act, lay_card, make_ready, open_site
from decklab.games.hallowed_grounds.rules.state import Board, Ending, Game
from decklab.jit.kernels import inline, kernel


@kernel
def eliminate(game: Game, loser: int, ending: int) -> None:
    """Take a player's cards off the board and close the circle of seats behind them."""
    events.eliminated(loser, ending)
    board, player = game.board, game.players[loser]
    player.alive = False
    player.sites.count = player.braves.count = player.ground_count = player.ground_attack = 0
    for other in range(game.rules.seats):
        if board.after[other] == loser:
            board.after[other] = board.after[loser]
    board.survivors -= 1
    if board.survivors == 1:
        board.winner, board.ending = board.after[loser], ending


@inline
def _pass_to(board: Board, place: int) -> None:
    board.turn += 1
    board.to_move = place
    turn_begins(place, board.turn)


@inline
def start_turn(game: Game, next_player: int) -> None:
    board = game.board
    board.ready.count, board.last_attack = 0, NO_ACTION
    _pass_to(board, next_player)
    if board.turn > 1 or game.rules.first_player_draws:
        while game.players[board.to_move].library_size == 0:
            eliminate(game, board.to_move, Ending.DECK_OUT)
            if board.winner != PLAYING:
                return
            _pass_to(board, board.after[board.to_move])
        place = board.to_move
        card_drawn(game.players[place], game.libraries[place], Cause("turn"))
        draw(game.players[place], game.libraries[place], game.hands[place])
    board.may_attack = game.rules.first_round_attacks | (board.turn > game.rules.seats)
    player = game.players[board.to_move]
    for index, brave in enumerate(player.braves):
        make_ready(game, index, can_act(game, player.sites[brave.site]))


@kernel
def begin(game: Game) -> None:
    game.board.survivors = game.rules.seats
    for place in range(game.rules.seats):
        player, castle = game.players[place], game.setup.castles[place]
        player.alive, player.life = True, game.cards[castle].defense
        lay_card(game, open_site(player), castle)
        for _ in range(game.rules.opening_hand):
            draw(game.players[place], game.libraries[place], game.hands[place])
    start_turn(game, game.board.to_move)
