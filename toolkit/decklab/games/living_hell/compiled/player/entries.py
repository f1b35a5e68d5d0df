"""What it is worth to put a card into play, from hand or back from where it lies."""

from decklab.engine.compiling import kernel
from decklab.games.living_hell.compiled.player.worth import (
    WINNING,
    creature_worth,
    printed_worth,
)
from decklab.games.living_hell.compiled.state import (
    BOOST,
    Card,
    Game,
    Style,
)
from decklab.games.living_hell.compiled.targets import can_return


@kernel
def tribute_cost(game: Game, style: Style, side: int, count: int) -> float:
    """The worth of a player's `count` least valuable creatures."""
    player = game.players[side]
    total, given = 0.0, 0
    for _ in range(min(count, player.creature_count)):
        least, cheapest = WINNING, 0
        for index in range(player.creature_count):
            worth = creature_worth(game, style, player, player.creatures[index])
            if not given >> index & 1 and worth < least:
                least, cheapest = worth, index
        total, given = total + least - game.mind.graveyard_bonus, given | 1 << cheapest
    return total


@kernel
def entry_worth(game: Game, style: Style, owner: int, card: Card) -> float:
    """What a card in play is worth, less what must go to put it there."""
    player = game.players[owner]
    worth = printed_worth(game, style, player, card)
    if card.type == BOOST and player.boost_count:
        worth -= printed_worth(game, style, player, player.cards[player.boost.kind])
    return worth - tribute_cost(game, style, owner, card.tribute) if card.tribute else worth


@kernel
def return_worth(game: Game, style: Style, owner: int, reviving: bool, choice: int) -> float:
    player = game.players[owner]
    card = player.cards[(player.graveyard if reviving else player.discards).kinds[choice]]
    return entry_worth(game, style, owner, card) + style.ability * card.play_worth


@kernel
def best_return_worth(game: Game, style: Style, owner: int, reviving: bool) -> float:
    player, best = game.players[owner], 0.0
    for choice in range((player.graveyard if reviving else player.discards).choices):
        if can_return(game, player, reviving, choice):
            best = max(best, return_worth(game, style, owner, reviving, choice))
    return best
