"""What a search needs: cheap copies, and new deals of the cards that a player cannot see."""

from decklab.engine.compiling import kernel
from decklab.engine.dice import Dice
from decklab.engine.native import copy_bytes
from decklab.engine.tabletop import (
    add_to_hand,
    return_hand,
    shuffle_pile,
    sort_pile,
    take_top,
)
from decklab.games.hallowed_grounds.compiled.state import Brave, Game, Player

_GAME_BYTES = Game.offset("players")
_BYTES_BEFORE_BRAVES = Player.offset("braves")
_BRAVE_BYTES = Brave.dtype.itemsize


@kernel
def copy_position(target: Game, source: Game) -> None:
    copy_bytes(target, source, _GAME_BYTES)
    for place in range(source.seats):
        player = source.players[place]
        used = _BYTES_BEFORE_BRAVES + player.brave_count * _BRAVE_BYTES
        copy_bytes(target.players[place], player, used)


@kernel
def resample(game: Game, dice: Dice) -> None:
    for place in range(game.seats):
        player = game.players[place]
        hidden = 0 if place == game.to_move else player.hand.count
        if hidden:
            return_hand(player.hand, player.library)
        sort_pile(player.library)
        shuffle_pile(player.library, dice)
        for _ in range(hidden):
            add_to_hand(player.hand, take_top(player.library))
