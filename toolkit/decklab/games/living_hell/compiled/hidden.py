"""What a search needs: cheap copies, and new deals of the cards that a player cannot see."""

from decklab.engine.compiling import kernel
from decklab.engine.dice import Dice, roll
from decklab.engine.native import copy_bytes
from decklab.engine.tabletop import (
    add_to_hand,
    put_on,
    return_hand,
    shuffle_pile,
    sort_pile,
    take_at,
    take_top,
)
from decklab.games.living_hell.compiled.field import recount_traps
from decklab.games.living_hell.compiled.state import TRAP, Game, Player, Task

_BYTES_BEFORE_TASKS = Game.offset("tasks")
_TASK_BYTES = Task.dtype.itemsize
_PLAYER_BYTES = Player.offset("typical_attack")


@kernel
def copy_position(target: Game, source: Game) -> None:
    copy_bytes(target, source, _BYTES_BEFORE_TASKS + source.depth * _TASK_BYTES)
    for side in range(2):
        copy_bytes(target.players[side], source.players[side], _PLAYER_BYTES)


@kernel
def _take_random_trap(player: Player, dice: Dice) -> int:
    index = roll(dice, player.library.count)
    while player.cards[player.library.cards[index]].type != TRAP:
        index = roll(dice, player.library.count)
    return take_at(player.library, index)


@kernel
def _resample_opponent(player: Player, dice: Dice) -> None:
    """Hand, face-down Traps and library are one unseen heap, from which each is dealt again."""
    in_hand = player.hand.count
    return_hand(player.hand, player.library)
    for slot in range(player.support_count):
        if player.cards[player.supports[slot].kind].type == TRAP:
            put_on(player.library, player.supports[slot].kind)
    sort_pile(player.library)
    for slot in range(player.support_count):
        if player.cards[player.supports[slot].kind].type == TRAP:
            player.supports[slot].kind = _take_random_trap(player, dice)
    recount_traps(player)
    shuffle_pile(player.library, dice)
    for _ in range(in_hand):
        add_to_hand(player.hand, take_top(player.library))


@kernel
def resample(game: Game, dice: Dice) -> None:
    own_library = game.players[game.to_move].library
    sort_pile(own_library)
    shuffle_pile(own_library, dice)
    _resample_opponent(game.players[1 - game.to_move], dice)
