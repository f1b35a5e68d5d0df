"""The ways a game ends."""

from decklab.engine.state import TIE, UNFINISHED
from decklab.games.living_hell.rules.cards import Type
from decklab.games.living_hell.rules.pieces import attack_of
from decklab.games.living_hell.rules.state import NOBODY, Ending, Game, Player
from decklab.games.living_hell.rules.tasks import end_game
from decklab.jit.kernels import inline, kernel

_QUIET_TURNS_TO_STALEMATE = 2


@inline
def _cards_held(player: Player) -> int:
    return player.hand_size + player.creatures.count + player.supports.count + player.boost_count


@inline
def is_out_of_cards(game: Game, player: Player) -> bool:
    if game.rules.empty_deck_loses:
        return player.failed_to_draw
    return player.library_size + _cards_held(player) == player.token_count


@kernel
def _settle_losses(game: Game) -> bool:
    first, second = game.players[0], game.players[1]
    lost, ending = (first.life <= 0, second.life <= 0), Ending.LIFE
    if not (lost[0] or lost[1]):
        lost = is_out_of_cards(game, first), is_out_of_cards(game, second)
        ending = Ending.OUT_OF_CARDS
    if lost[0] or lost[1]:
        end_game(game, TIE if lost[0] and lost[1] else int(lost[0]), ending)
    return lost[0] or lost[1]


@inline
def someone_has_lost(game: Game) -> bool:
    first, second = game.players[0], game.players[1]
    least = min(min(first.life, second.life), min(first.library_size, second.library_size))
    return least <= 0 and _settle_losses(game)


@inline
def decks_are_empty(game: Game) -> bool:
    return game.players[0].library_size + game.players[1].library_size == 0


@kernel
def _last_creature_attack(game: Game, player: Player) -> int:
    """The Attack of a player's only card. NOBODY unless they hold just one, a creature."""
    if _cards_held(player) != 1:
        return NOBODY
    if player.creatures.count:
        return attack_of(player.creatures[0])
    card = game.cards[game.hands[player.place].choices[0]]
    return card.attack if player.hand_size and card.type == Type.CREATURE else NOBODY


@inline
def last_creatures_tie(game: Game) -> bool:
    if not decks_are_empty(game):
        return False
    attack = _last_creature_attack(game, game.players[0])
    tied = attack != NOBODY and attack == _last_creature_attack(game, game.players[1])
    if tied:
        end_game(game, TIE, Ending.LAST_CREATURE)
    return tied


@inline
def is_last_turn(game: Game) -> bool:
    """At the end of a turn: whether it brought a stalemate, or reached the turn limit."""
    quiet = decks_are_empty(game) & (not game.board.eventful)
    game.board.quiet_turns = (game.board.quiet_turns + 1) * quiet
    if game.board.quiet_turns == _QUIET_TURNS_TO_STALEMATE:
        end_game(game, TIE, Ending.STALEMATE)
        return True
    if game.board.turn >= game.rules.turn_limit:
        end_game(game, UNFINISHED, Ending.UNFINISHED)
        return True
    return False
