"""Whether a player has won or lost, and stopping cards that set each other off without end."""

from decklab.engine.machine.amounts import holds, stand_for
from decklab.engine.records.position import NOBODY, Game, Player, Task
from decklab.engine.records.reading import everyone, piece_of
from decklab.engine.records.setup import FIRST_ENDING
from decklab.engine.table.tasks import give_up
from decklab.jit.kernels import inline, seldom

# Abilities in one turn.
_SUSPECT, _MOST = 100, 10_000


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
    return game.board.abilities_resolved <= _SUSPECT or _is_still_open(game)


@seldom
def _is_still_open(game: Game) -> bool:
    for player in everyone(game):
        if fate_of(game, player):
            return False
    if game.board.abilities_resolved > _MOST:
        give_up(game)
    return game.board.abilities_resolved <= _MOST
