"""The members of a player."""

from decklab.authoring.members.cards import announce as _announce
from decklab.authoring.members.kinds import Card, Cards, Found, Pile, Player, Players, Trigger, Zone
from decklab.authoring.members.steps import cause_of, take_step
from decklab.engine.dice import roll as _roll
from decklab.engine.machine.amounts import held
from decklab.engine.records.position import FIRST_PLAYER, NOBODY, Game
from decklab.engine.records.program import NONE, Op
from decklab.engine.records.reading import cards_in as _cards_in
from decklab.engine.records.reading import cards_in_play, opponents_of
from decklab.engine.records.reading import has_room as _has_room
from decklab.engine.records.setup import DECK
from decklab.engine.story.moves import is_shuffled
from decklab.engine.table.links import shuffle as _shuffle
from decklab.engine.table.moves import draw as _draw
from decklab.engine.table.tallies import add_to_tally
from decklab.jit.kernels import inline, kernel


@inline
def _side(game: Game, player: Player) -> int:
    return game.pieces[player].side


@inline
def tally(game: Game, player: Player, index: int) -> int:
    return game.players[_side(game, player)].tallies[index]


@kernel
def set_tally(game: Game, player: Player, index: int, value: int) -> None:
    change = held(value) - tally(game, player, index)
    if change:
        add_to_tally(game, _side(game, player), index, change)


@kernel
def cards_in(game: Game, player: Player, zone: Zone, found: Found) -> Cards:
    side, items = _side(game, player), found.items
    is_in_play = game.rules.zones[zone].in_play
    game.board.has_searched_decks |= zone == DECK
    for piece in (
        cards_in_play(game, game.players[side]) if is_in_play else _cards_in(game, side, zone)
    ):
        items[items.count] = piece.id
        items.count += piece.zone == zone
    return found


@inline
def opponent(game: Game, player: Player) -> Player:
    return FIRST_PLAYER + game.players[_side(game, player)].after


@kernel
def opponents(game: Game, player: Player, found: Found) -> Players:
    for other in opponents_of(game, _side(game, player)):
        found.items[found.items.count] = FIRST_PLAYER + other.side
        found.items.count += 1
    return found


@inline
def round(game: Game, player: Player) -> int:
    return game.players[_side(game, player)].rounds


@inline
def seat(game: Game, player: Player) -> int:
    return game.players[_side(game, player)].seat + 1


@inline
def on_turn(game: Game, player: Player) -> bool:
    return _side(game, player) == game.board.on_turn


@inline
def has_room(game: Game, player: Player, zone: Zone, lane: int = 0) -> bool:
    area = game.rules.zones[zone]
    is_there = 0 <= lane < area.lanes
    return is_there and (not area.in_play or _has_room(game, _side(game, player), zone, lane, 0))


@kernel
def hurt(game: Game, player: Player, amount: int, by: Card = NOBODY) -> None:
    take_step(game, Op.DAMAGE, player, NONE, amount, by)


@kernel
def draw(game: Game, player: Player, count: int = 1) -> None:
    _draw(game, _side(game, player), DECK, held(count), cause_of(game), game.scratch.own.holder)


@kernel
def shuffle(game: Game, player: Player, pile: Pile) -> None:
    _shuffle(game, _side(game, player), pile)
    is_shuffled(game, _side(game, player), pile)


@kernel
def roll(game: Game, player: Player, sides: int) -> int:
    return 1 + _roll(game.board.chance, max(1, held(sides)))


@kernel
def announce(game: Game, player: Player, trigger: Trigger, other: Card, amount: int) -> None:
    _announce(game, player, trigger, other, amount)
