"""Which actions are legal: the whole list, and a uniform draw that never makes the list.

The draw is from numbered possibilities, among which each legal action stands exactly once. Drawing
until one is legal is therefore uniform.
"""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer, offer_if_legal
from decklab.engine.dice import Dice, roll
from decklab.engine.state import MAX_DECK_CARDS
from decklab.games.living_hell.effects.language import Target
from decklab.games.living_hell.rules.arrivals import can_enter
from decklab.games.living_hell.rules.combat import attacks_allowed, can_reach, is_ready
from decklab.games.living_hell.rules.state import (
    THE_PLAYER,
    Card,
    Move,
    Need,
    Player,
    Public,
    Question,
    View,
    player_off_turn,
    player_to_move,
)
from decklab.games.living_hell.rules.steps import current_step
from decklab.games.living_hell.rules.targets import (
    can_return,
    candidates,
    has_candidates,
    returnable,
    side_chosen_from,
)
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import U8, Array, List, Record


class Shortlist(Record):
    """The choices in hand that lack nothing, and the creatures that are ready to attack."""

    choices: Annotated[List[U8], MAX_DECK_CARDS]
    attackers: Annotated[Array[U8], MAX_SLOTS]


@inline
def lacking(game: Public, player: Player) -> int:
    """Which of the things that cards need the player on turn does not have."""
    return (
        Need.SUMMON * (game.board.summons_left + player.lasting_summons <= 0)
        | Need.CREATURE_SLOT * (player.creatures.count >= game.rules.creature_slots)
        | Need.SUPPORT_SLOT * (player.supports.count >= game.rules.support_slots)
        | Need.ALLY * (player.creatures.count == 0)
        | Need.ENEMY * (player_off_turn(game).creatures.count == 0)
    )


@inline
def meets_conditions(game: Public, player: Player, card: Card) -> bool:
    if not card.conditional:
        return True
    if not can_enter(game, player, card):
        return False
    return not card.needs_candidates or has_candidates(game, game.board.on_turn, card)


@inline
def shortlist_hand(view: View, player: Player, shortlist: Shortlist) -> int:
    """List the choices in hand that lack nothing, and return how many they are."""
    lacks, count = lacking(view, player), 0
    for choice, number in enumerate(view.hand.choices):
        shortlist.choices[count] = choice
        count += view.cards[number].needs & lacks == 0
    shortlist.choices.count = count
    return count


@inline
def _play_action(view: View, player: Player, choice: int) -> int:
    legal = meets_conditions(view, player, view.cards[view.hand.choices[choice]])
    return make_action(Move.PLAY, choice, 0, 0) if legal else NO_ACTION


@inline
def attack_action(game: Public, player: Player, index: int, target: int) -> int:
    """One past the opponent's last creature stands for the opponent."""
    attacker, enemy = player.creatures[index], player_off_turn(game)
    target = THE_PLAYER if target == enemy.creatures.count else target
    legal = is_ready(attacker) and can_reach(attacker, enemy, target)
    return make_action(Move.ATTACK, index, target, 0) if legal else NO_ACTION


@inline
def answer(index: int) -> int:
    return make_action(Move.CHOOSE, index, 0, 0)


@kernel
def possible_answers(view: View, player: Player) -> int:
    question = view.board.question
    if question <= Question.ARRIVAL:
        return 2
    if question == Question.TARGET:
        step = current_step(view)
        side = view.players[side_chosen_from(step, view.board.to_move)]
        if step.target == Target.ENEMY_BOOST:
            return 1
        return side.supports.count if step.target == Target.ENEMY_SUPPORT else side.creatures.count
    if question == Question.SPRING:
        return player.supports.count + 1
    if question == Question.DISCARD:
        return view.hand.choices.count
    if question >= Question.RECOVER:
        return returnable(player, question == Question.REVIVE).choices.count
    return player.creatures.count


@kernel
def is_answer(view: View, player: Player, index: int) -> bool:
    question = view.board.question
    if question == Question.TARGET:
        return bool(candidates(view, current_step(view), view.board.to_move) >> index & 1)
    if question == Question.SPRING and index < player.supports.count:
        return bool(view.cards[view.hand.traps[index]].events >> view.board.event & 1)
    reviving = question == Question.REVIVE
    return question < Question.RECOVER or can_return(view, player, reviving, index)


@kernel
def list_actions(view: View, actions: Actions) -> None:
    player = player_to_move(view)
    if view.board.question != Question.ACTION:
        for index in range(possible_answers(view, player)):
            if is_answer(view, player, index):
                offer(actions, answer(index))
        return
    offer(actions, Move.END_TURN)
    shortlist = Shortlist()
    shortlist_hand(view, player, shortlist)
    for choice in shortlist.choices:
        offer_if_legal(actions, _play_action(view, player, choice))
    for index in range(player.creatures.count * attacks_allowed(view)):
        for target in range(player_off_turn(view).creatures.count + 1):
            offer_if_legal(actions, attack_action(view, player, index, target))


@inline
def _random_on_turn(view: View, player: Player, dice: Dice) -> int:
    shortlist = Shortlist()
    plays, ready, direct = shortlist_hand(view, player, shortlist), 0, 0
    # To the last slot, occupied or not: a loop of fixed length is one that the processor foresees.
    for index in range(view.rules.creature_slots):
        able = (index < player.creatures.count) & is_ready(player.creatures[index])
        shortlist.attackers[ready] = index
        ready += able
        direct |= player.creatures[index].direct * able
    blockers = player_off_turn(view).creatures.count
    targets = blockers + ((blockers == 0) | (direct > 0))
    attacks = ready * targets * attacks_allowed(view)
    action = NO_ACTION
    while action == NO_ACTION:
        number = roll(dice, plays + attacks + 1)
        if number < plays:
            action = _play_action(view, player, shortlist.choices[number])
        elif number < plays + attacks:
            index = shortlist.attackers[roll(dice, ready)]
            action = attack_action(view, player, index, roll(dice, targets))
        else:
            action = Move.END_TURN
    return action


@inline
def random_action(view: View, dice: Dice) -> int:
    player = player_to_move(view)
    if view.board.question == Question.ACTION:
        return _random_on_turn(view, player, dice)
    if view.board.question <= Question.ARRIVAL:
        return answer(roll(dice, 2))
    count = possible_answers(view, player)
    index = roll(dice, count)
    while not is_answer(view, player, index):
        index = roll(dice, count)
    return answer(index)
