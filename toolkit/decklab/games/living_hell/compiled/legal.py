"""Which actions are legal: the whole list, and a uniform draw that never makes the list.

The draw is from numbered possibilities, among which each legal action stands exactly once. Drawing
until one is legal is therefore uniform.
"""

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer, offer_if_legal
from decklab.engine.compiling import inline, kernel
from decklab.engine.dice import Dice, roll
from decklab.games.living_hell.compiled.arrivals import can_enter
from decklab.games.living_hell.compiled.combat import attacks_allowed, can_reach, is_ready
from decklab.games.living_hell.compiled.state import (
    A_CREATURE_SLOT,
    A_SUMMON,
    A_SUPPORT_SLOT,
    ACTION,
    AN_ALLY,
    AN_ENEMY,
    ARRIVAL,
    ATTACK,
    CHOOSE,
    DISCARD,
    END_TURN,
    PLAY,
    RECOVER,
    REVIVE,
    SPRING,
    TARGET,
    THE_PLAYER,
    Card,
    Game,
    Player,
)
from decklab.games.living_hell.compiled.steps import current_step
from decklab.games.living_hell.compiled.targets import (
    can_return,
    candidates,
    has_candidates,
    side_chosen_from,
)
from decklab.games.living_hell.effects.language import Target


@inline
def lacking(game: Game, player: Player) -> int:
    """Which of the things that cards need the player on turn does not have."""
    return (
        A_SUMMON * (game.summons_left + player.lasting_summons <= 0)
        | A_CREATURE_SLOT * (player.creature_count >= game.rules.creature_slots)
        | A_SUPPORT_SLOT * (player.support_count >= game.rules.support_slots)
        | AN_ALLY * (player.creature_count == 0)
        | AN_ENEMY * (game.players[1 - game.on_turn].creature_count == 0)
    )


@inline
def meets_conditions(game: Game, player: Player, card: Card) -> bool:
    if not card.conditional:
        return True
    return can_enter(game, player, card) and (
        not card.needs_candidates or has_candidates(game, game.on_turn, card)
    )


@inline
def shortlist_hand(game: Game, player: Player) -> int:
    """List the choices in hand that lack nothing, and return how many they are."""
    lacks, count = lacking(game, player), 0
    for choice in range(player.hand.choices):
        game.shortlist[count] = choice
        count += player.cards[player.hand.kinds[choice]].needs & lacks == 0
    return count


@inline
def _play_action(game: Game, player: Player, choice: int) -> int:
    legal = meets_conditions(game, player, player.cards[player.hand.kinds[choice]])
    return make_action(PLAY, choice, 0, 0) if legal else NO_ACTION


@inline
def attack_action(game: Game, player: Player, index: int, target: int) -> int:
    """One past the opponent's last creature stands for the opponent."""
    attacker, enemy = player.creatures[index], game.players[1 - game.on_turn]
    target = THE_PLAYER if target == enemy.creature_count else target
    legal = is_ready(attacker) and can_reach(attacker, enemy, target)
    return make_action(ATTACK, index, target, 0) if legal else NO_ACTION


@inline
def answer(index: int) -> int:
    return make_action(CHOOSE, index, 0, 0)


@kernel
def possible_answers(game: Game, player: Player) -> int:
    question = game.question
    if question <= ARRIVAL:
        return 2
    if question == TARGET:
        step = current_step(game)
        side = game.players[side_chosen_from(step, game.to_move)]
        if step.target == Target.ENEMY_BOOST:
            return 1
        return side.support_count if step.target == Target.ENEMY_SUPPORT else side.creature_count
    if question == SPRING:
        return player.support_count + 1
    if question == DISCARD:
        return player.hand.choices
    if question >= RECOVER:
        return (player.graveyard if question == REVIVE else player.discards).choices
    return player.creature_count


@kernel
def is_answer(game: Game, player: Player, index: int) -> bool:
    if game.question == TARGET:
        return bool(candidates(game, current_step(game), game.to_move) >> index & 1)
    if game.question == SPRING and index < player.support_count:
        return bool(player.cards[player.supports[index].kind].events >> game.event & 1)
    return game.question < RECOVER or can_return(game, player, game.question == REVIVE, index)


@kernel
def list_actions(game: Game, actions: Actions) -> None:
    player = game.players[game.to_move]
    if game.question != ACTION:
        for index in range(possible_answers(game, player)):
            if is_answer(game, player, index):
                offer(actions, answer(index))
        return
    offer(actions, END_TURN)
    for listed in range(shortlist_hand(game, player)):
        offer_if_legal(actions, _play_action(game, player, game.shortlist[listed]))
    for index in range(player.creature_count * attacks_allowed(game)):
        for target in range(game.players[1 - game.on_turn].creature_count + 1):
            offer_if_legal(actions, attack_action(game, player, index, target))


@inline
def _random_on_turn(game: Game, player: Player, dice: Dice) -> int:
    plays, ready, direct = shortlist_hand(game, player), 0, 0
    # To the last slot, occupied or not: a loop of fixed length is one that the processor foresees.
    for index in range(game.rules.creature_slots):
        able = (index < player.creature_count) & is_ready(player.creatures[index])
        game.shortlist[plays + ready] = index
        ready += able
        direct |= player.creatures[index].direct * able
    blockers = game.players[1 - game.on_turn].creature_count
    targets = blockers + ((blockers == 0) | (direct > 0))
    attacks = ready * targets * attacks_allowed(game)
    action = NO_ACTION
    while action == NO_ACTION:
        number = roll(dice, plays + attacks + 1)
        if number < plays:
            action = _play_action(game, player, game.shortlist[number])
        elif number < plays + attacks:
            index = game.shortlist[plays + roll(dice, ready)]
            action = attack_action(game, player, index, roll(dice, targets))
        else:
            action = END_TURN
    return action


@inline
def random_action(game: Game, dice: Dice) -> int:
    player = game.players[game.to_move]
    if game.question == ACTION:
        return _random_on_turn(game, player, dice)
    if game.question <= ARRIVAL:
        return answer(roll(dice, 2))
    count = possible_answers(game, player)
    index = roll(dice, count)
    while not is_answer(game, player, index):
        index = roll(dice, count)
    return answer(index)
