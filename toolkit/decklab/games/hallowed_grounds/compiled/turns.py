"""Setting up, passing the turn, and losing."""

from decklab.engine.actions import NO_ACTION
from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import MAX_KINDS, PLAYING, clear_hand, draw
from decklab.games.hallowed_grounds.compiled.board import can_act, lay_card, make_ready, open_site
from decklab.games.hallowed_grounds.compiled.state import DECKED_OUT, Game, Player


@kernel
def eliminate(game: Game, loser: int, ending: int) -> None:
    """Take a player's cards off the board and close the circle of seats behind them."""
    player = game.players[loser]
    player.alive = False
    player.site_count = player.brave_count = player.ground_count = player.ground_attack = 0
    for other in range(game.seats):
        if game.after[other] == loser:
            game.after[other] = game.after[loser]
    game.survivors -= 1
    if game.survivors == 1:
        game.winner, game.ending = game.after[loser], ending


@inline
def start_turn(game: Game, next_player: int) -> None:
    game.turn += 1
    game.to_move = next_player
    game.ready_count = 0
    game.last_attack, game.hand_is_idle = NO_ACTION, False
    if game.turn > 1 or game.rules.first_player_draws:
        while game.players[game.to_move].library.count == 0:
            eliminate(game, game.to_move, DECKED_OUT)
            if game.winner != PLAYING:
                return
            game.turn += 1
            game.to_move = game.after[game.to_move]
        player = game.players[game.to_move]
        draw(player.library, player.hand, player.usage)
    game.may_attack = game.rules.first_round_attacks | (game.turn > game.seats)
    player = game.players[game.to_move]
    for index in range(player.brave_count):
        make_ready(game, index, can_act(game, player.sites[player.braves[index].site]))


@kernel
def _set_up(player: Player, opening_hand: int) -> None:
    player.alive = True
    player.life = player.cards[player.castle].defense
    player.site_count = player.brave_count = player.ground_count = player.ground_attack = 0
    for kind in range(MAX_KINDS):
        player.in_play[kind] = 0
    lay_card(player, open_site(player), player.castle)
    clear_hand(player.hand, player.usage)
    for _ in range(opening_hand):
        draw(player.library, player.hand, player.usage)


@kernel
def begin(game: Game) -> None:
    game.turn = 0
    game.winner = PLAYING
    game.survivors = game.seats
    for place in range(game.seats):
        _set_up(game.players[place], game.opening_hand)
    start_turn(game, game.to_move)
