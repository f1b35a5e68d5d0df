"""The scripted player's answer to each question. It wins if it can; else it plays, then attacks."""

from decklab.engine.actions import NO_ACTION
from decklab.engine.compiling import inline, kernel
from decklab.engine.dice import Dice
from decklab.games.living_hell.compiled.legal import answer, is_answer, possible_answers
from decklab.games.living_hell.compiled.player.assault import best_damage, imagine, ready_attack
from decklab.games.living_hell.compiled.player.attacks import best_attack, should_defend
from decklab.games.living_hell.compiled.player.entries import return_worth
from decklab.games.living_hell.compiled.player.plays import (
    bearer_worth,
    best_play,
    discard_worth,
    sketch,
    tribute_worth,
)
from decklab.games.living_hell.compiled.player.targeting import target_worth
from decklab.games.living_hell.compiled.player.traps import spring_worth
from decklab.games.living_hell.compiled.player.worth import note_ambitions
from decklab.games.living_hell.compiled.state import (
    ACTION,
    ARRIVAL,
    BEARER,
    DISCARD,
    END_TURN,
    MAX_STEPS_IN_TURN,
    NOBODY,
    POSITION,
    REVIVE,
    SPRING,
    TARGET,
    TRIBUTE,
    Game,
    Player,
    Style,
)
from decklab.games.living_hell.compiled.steps import current_step

# A loop of cards that has not won by now is left, before it voids the game.
_STEPS_OF_PATIENCE = MAX_STEPS_IN_TURN // 4


@inline
def _act(game: Game, style: Style, player: Player) -> int:
    life, strength = game.players[1 - game.on_turn].life, ready_attack(game)
    if strength >= life:
        imagine(game)
        damage, attack = best_damage(game)
        if damage >= life:
            return attack
    play, attack_first = best_play(game, style, player)
    if game.steps_taken > _STEPS_OF_PATIENCE:
        play = NO_ACTION
    if play == NO_ACTION or attack_first:
        attack = best_attack(game, style)
        if attack != NO_ACTION:
            return attack
    return END_TURN if play == NO_ACTION else play


@inline
def _answer_worth(game: Game, style: Style, player: Player, index: int) -> float:
    if game.question == TARGET:
        return target_worth(game, style, current_step(game), game.to_move, index)
    if game.question == SPRING:
        return spring_worth(game, style, index)
    if game.question == BEARER:
        return bearer_worth(game, style, player.cards[game.arriving], index)
    if game.question == TRIBUTE:
        return tribute_worth(game, style, player, index)
    if game.question == DISCARD:
        return discard_worth(game, style, player, index)
    return return_worth(game, style, game.to_move, game.question == REVIVE, index)


@kernel
def _best_answer(game: Game, style: Style, player: Player) -> int:
    count = possible_answers(game, player)
    chosen, best = NOBODY, 0.0
    for index in range(count):
        if is_answer(game, player, index):
            worth = _answer_worth(game, style, player, index) if count > 1 else 0.0
            if chosen == NOBODY or worth >= best:  # Passing is last, and wins a tie.
                chosen, best = index, worth
    return answer(chosen)


@kernel
def scripted_action(game: Game, style: Style, dice: Dice) -> int:
    player = game.players[game.to_move]
    note_ambitions(game, style)
    if game.question == ACTION:
        return _act(game, style, player)
    if game.question == POSITION:
        return answer(should_defend(game, style, player.creatures[game.positioned], False))
    if game.question == ARRIVAL:
        return answer(should_defend(game, style, sketch(game, game.arriving), True))
    return _best_answer(game, style, player)
