"""The ways a game ends."""

from decklab.engine.compiling import inline, kernel
from decklab.engine.tabletop import TIE, UNFINISHED
from decklab.games.living_hell.compiled.field import attack_of
from decklab.games.living_hell.compiled.state import (
    CREATURE,
    LAST_CREATURE,
    LIFE,
    NOBODY,
    NOT_FINISHED,
    OUT_OF_CARDS,
    STALEMATE,
    Game,
    Player,
)
from decklab.games.living_hell.compiled.tasks import end_game

_QUIET_TURNS_TO_STALEMATE = 2


@inline
def _cards_held(player: Player) -> int:
    return player.hand.count + player.creature_count + player.support_count + player.boost_count


@inline
def _is_out_of_cards(game: Game, player: Player) -> bool:
    if game.rules.empty_deck_loses:
        return player.failed_to_draw
    return player.library.count + _cards_held(player) == 0


@kernel
def _settle_losses(game: Game) -> bool:
    first, second = game.players[0], game.players[1]
    losers, ending = (first.life <= 0, second.life <= 0), LIFE
    if not (losers[0] or losers[1]):
        losers, ending = (
            (_is_out_of_cards(game, first), _is_out_of_cards(game, second)),
            OUT_OF_CARDS,
        )
    if losers[0] or losers[1]:
        end_game(game, TIE if losers[0] and losers[1] else int(losers[0]), ending)
    return losers[0] or losers[1]


@inline
def someone_has_lost(game: Game) -> bool:
    first, second = game.players[0], game.players[1]
    least = min(min(first.life, second.life), min(first.library.count, second.library.count))
    return least <= 0 and _settle_losses(game)


@inline
def decks_are_empty(game: Game) -> bool:
    return game.players[0].library.count + game.players[1].library.count == 0


@kernel
def _last_creature_attack(player: Player) -> int:
    """The Attack of a player's only card. NOBODY unless they hold just one, a creature."""
    if _cards_held(player) != 1:
        return NOBODY
    if player.creature_count:
        return attack_of(player.creatures[0])
    if player.hand.count and player.cards[player.hand.kinds[0]].type == CREATURE:
        return player.cards[player.hand.kinds[0]].attack
    return NOBODY


@inline
def last_creatures_tie(game: Game) -> bool:
    if not decks_are_empty(game):
        return False
    attack = _last_creature_attack(game.players[0])
    tied = attack != NOBODY and attack == _last_creature_attack(game.players[1])
    if tied:
        end_game(game, TIE, LAST_CREATURE)
    return tied


@inline
def is_last_turn(game: Game) -> bool:
    """At the end of a turn: whether it brought a stalemate, or reached the turn limit."""
    game.quiet_turns = (game.quiet_turns + 1) * (decks_are_empty(game) & (not game.eventful))
    if game.quiet_turns == _QUIET_TURNS_TO_STALEMATE:
        end_game(game, TIE, STALEMATE)
        return True
    if game.turn >= game.rules.turn_limit:
        end_game(game, UNFINISHED, NOT_FINISHED)
        return True
    return False
