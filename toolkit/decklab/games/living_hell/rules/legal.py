"""Which actions are legal: the whole list, and a uniform draw that never makes the list.

The draw is from numbered possibilities, among which each legal action stands exactly once. Drawing
until one is legal is therefore uniform.
"""

from typing import Annotated

from decklab.engine.actions import NO_ACTION, Actions, make_action, offer, offer_if_legal
from decklab.engine.dice import Dice, roll
from decklab.games.living_hell.effects.language import MAX_STEPS, Keyword, Trigger, Zone
from decklab.games.living_hell.rules.amounts import is_open, worked_out
from decklab.games.living_hell.rules.cards import Card, Step, fits_as_printed
from decklab.games.living_hell.rules.combat import attacks_allowed, can_reach, is_ready
from decklab.games.living_hell.rules.payments import can_enter
from decklab.games.living_hell.rules.pieces import taken_slots
from decklab.games.living_hell.rules.pile_steps import can_fetch
from decklab.games.living_hell.rules.selectors import pile_side, possible_targets, spots_named
from decklab.games.living_hell.rules.shortlist import (
    count_shortlisted,
    lacking,
    nth_shortlisted,
    shortlisted,
)
from decklab.games.living_hell.rules.state import (
    NOBODY,
    THE_PLAYER,
    Move,
    Player,
    Public,
    Question,
    Task,
    View,
    current_step,
    player_off_turn,
    player_to_move,
    step_at,
)
from decklab.games.living_hell.rules.tasks import begin_at
from decklab.games.living_hell.schema import MAX_SLOTS
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import count_bits, lowest_bit, nth_bit, padded_range
from decklab.jit.records import I32, List, Record


class Activations(Record):
    actions: Annotated[List[I32], (2 * MAX_SLOTS + 1) * MAX_STEPS]


@kernel
def _finds_a_card(view: View, step: Step, task: Task) -> bool:
    """In a graveyard or a discard area."""
    player = view.players[pile_side(step, task)]
    heap = player.graveyard if step.zone == Zone.GRAVEYARD else player.discards
    for number in heap.choices:
        if fits_as_printed(step, view.cards[number]) and can_fetch(
            view, step, task.owner, number, False
        ):
            return True
    return False


@kernel
def _has_candidates(view: View, owner: int, card: Card) -> bool:
    """Whether each sure choice in an instant Spell has something to choose, as the table stands."""
    task, spare = Task(), Step()
    task.owner, task.card = owner, card.number
    for index in range(card.starts[Trigger.PLAY], card.starts[Trigger.PLAY + 1]):
        if step_at(view, card, index).essential:
            step = worked_out(view, step_at(view, card, index), task, spare)
            is_in_pile = step.zone >= Zone.DECK
            if not (
                _finds_a_card(view, step, task) if is_in_pile else spots_named(view, step, task) > 0
            ):
                return False
    return True


@inline
def meets_requirements(view: View, player: Player, card: Card) -> bool:
    return not card.conditional or can_enter(view, player, card, True)


@inline
def has_candidates(view: View, player: Player, card: Card) -> bool:
    return not card.needs_candidates or _has_candidates(view, player.place, card)


@kernel
def _list_activations(view: View, player: Player, activations: Activations) -> None:
    actions, slots, task = activations.actions, taken_slots(player), Task()
    while slots:
        slot, slots = lowest_bit(slots), slots & slots - 1
        begin_at(view, task, player.place, slot, Trigger.ACTIVATE)
        while task.step < task.end:
            gate = step_at(view, view.cards[task.card], task.step)
            actions[actions.count] = make_action(Move.ACTIVATE, slot, task.step, 0)
            actions.count += is_open(view, gate, task)
            task.step = gate.jump


@inline
def list_activations(view: View, player: Player, activations: Activations) -> int:
    """Returns how many they are."""
    if view.setup.watched >> Trigger.ACTIVATE & 1:
        _list_activations(view, player, activations)
    return activations.actions.count


@inline
def _play_action(view: View, player: Player, choice: int) -> int:
    card = view.cards[view.hand.choices[choice]]
    legal = meets_requirements(view, player, card) and has_candidates(view, player, card)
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
    if question <= Question.MAY:
        return 2
    if question == Question.TARGET:
        return possible_targets(view, current_step(view), view.board.current)
    if question == Question.SPRING:
        return player.supports.count + 1
    if question == Question.DISCARD:
        return view.hand.choices.count
    if question == Question.CHOICE:
        return current_step(view).amount
    return view.hand.offered.count if question >= Question.RECOVER else player.creatures.count


@inline
def is_answer(view: View, player: Player, index: int) -> bool:
    question = view.board.question
    if question == Question.TARGET or question == Question.TRIBUTE:
        return bool(view.board.eligible >> index & 1)
    if question == Question.SPRING and index < player.supports.count:
        return bool(view.hand.springable >> index & 1)
    return question < Question.RECOVER or view.hand.offered[index] != NOBODY


@kernel
def list_actions(view: View, actions: Actions) -> None:
    player = player_to_move(view)
    if view.board.question != Question.ACTION:
        for index in range(possible_answers(view, player)):
            if is_answer(view, player, index):
                offer(actions, answer(index))
        return
    offer(actions, Move.END_TURN)
    for choice in range(view.hand.choices.count):
        if not view.hand.needs[choice] & lacking(view, player):
            offer_if_legal(actions, _play_action(view, player, choice))
    for index in range(player.creatures.count * attacks_allowed(view)):
        for target in range(player_off_turn(view).creatures.count + 1):
            offer_if_legal(actions, attack_action(view, player, index, target))
    activations = Activations()
    list_activations(view, player, activations)
    for action in activations.actions:
        offer(actions, action)


@inline
def _random_on_turn(view: View, player: Player, dice: Dice) -> int:
    lacks, ready, keywords = lacking(view, player), 0, 0
    first = shortlisted(view.hand, lacks, 0)
    plays = count_shortlisted(view.hand, lacks, first)
    for index in padded_range(player.creatures.count):
        able = is_ready(player.creatures[index])
        ready |= able << index
        keywords |= player.creatures[index].keyword_bits * able
    blockers = player_off_turn(view).creatures.count
    targets = blockers + ((blockers == 0) | keywords >> Keyword.DIRECT & 1)
    attacks = count_bits(ready) * targets * attacks_allowed(view)
    action, activations = NO_ACTION, Activations()
    others = 1 + list_activations(view, player, activations)
    while action == NO_ACTION:
        number = roll(dice, plays + attacks + others)
        if number < plays:
            action = _play_action(view, player, nth_shortlisted(view.hand, lacks, first, number))
        elif number < plays + attacks:
            index = nth_bit(ready, roll(dice, count_bits(ready)))
            action = attack_action(view, player, index, roll(dice, targets))
        elif number == plays + attacks:
            action = Move.END_TURN
        else:
            action = activations.actions[number - plays - attacks - 1]
    return action


@inline
def random_action(view: View, dice: Dice) -> int:
    player = player_to_move(view)
    if view.board.question == Question.ACTION:
        return _random_on_turn(view, player, dice)
    if view.board.question <= Question.MAY:
        return answer(roll(dice, 2))
    count = possible_answers(view, player)
    index = roll(dice, count)
    while not is_answer(view, player, index):
        index = roll(dice, count)
    return answer(index)
