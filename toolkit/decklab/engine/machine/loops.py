"""Whether a player has won or lost, and stopping cards that set each other off without end."""

from decklab.engine.machine.amounts import holds, stand_for
from decklab.engine.records.position import LONG_TURN, NOBODY, Game, Player, Task
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import everyone, piece_of
from decklab.engine.records.setup import FIRST_ENDING
from decklab.engine.table.tallies import add_to_tally
from decklab.jit.kernels import inline, seldom

# A loop is stopped at so many abilities in one turn, or so many waiting tasks.
_MOST_ABILITIES, _MOST_WAITING = 1_000, 500
# A drain has made so many new lows, the last within so many abilities of the stop.
_LOWS_OF_A_DRAIN, _LATELY = 8, 250


@inline
def fate_of(game: Game, player: Player) -> int:
    """As `Player.fate` has it. The endings that lose come first."""
    if player.fate < 0:
        return player.fate
    task = stand_for(Task(), piece_of(game, player.side), player.side, NOBODY)
    for index in range(game.rules.endings.count):
        ending = game.rules.endings[index]
        if holds(game, task, ending.condition):
            fate = FIRST_ENDING + ending.name + 1
            return player.fate or fate if ending.wins else -fate
    return player.fate


@inline
def may_go_on(game: Game) -> bool:
    """Counts one more ability, or one more round of a `while`."""
    game.board.abilities_resolved += 1
    return game.board.abilities_resolved <= LONG_TURN or _is_still_open(game)


@seldom
def _is_still_open(game: Game) -> bool:
    board = game.board
    if board.abilities_resolved == LONG_TURN + 1 and game.rules.life != NONE:
        for player in game.players:
            player.life_before = player.lowest = player.tallies[game.rules.life]
            player.lows = 0
    for player in everyone(game):
        if fate_of(game, player):
            return False
    board.is_looping = (
        board.abilities_resolved > _MOST_ABILITIES or game.tasks.count > _MOST_WAITING
    )
    return not board.is_looping


@seldom
def finish_draining(game: Game) -> None:
    """The player whom a stopped loop would have killed first loses all their life."""
    side, life, lost = -1, 0, 0
    for player in everyone(game):
        is_lately = game.board.abilities_resolved - player.low_at <= _LATELY
        if player.lows >= _LOWS_OF_A_DRAIN and is_lately:
            own_life, own_lost = player.tallies[game.rules.life], player.life_before - player.lowest
            if side < 0 or own_life * lost < life * own_lost:
                side, life, lost = player.side, own_life, own_lost
    if life > 0:
        add_to_tally(game, side, game.rules.life, -life)
