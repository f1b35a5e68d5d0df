"""The cards that a player can play, and the abilities that they can activate."""

from decklab.effects.words import Event, Sides, Trait
from decklab.engine.flow.sites import list_placeable, offer_sites
from decklab.engine.machine.abilities import is_usable
from decklab.engine.machine.amounts import holds, stand_for
from decklab.engine.machine.room import options_of, will_have_bearer, will_have_room
from decklab.engine.records.actions import DEFENDING, FACE_DOWN, Move, offer, offer_if
from decklab.engine.records.position import NOBODY, Actions, Game, Piece, Player, Task
from decklab.engine.records.program import NONE, Selector
from decklab.engine.records.reading import (
    abilities_of,
    are_copies,
    card_of,
    cards_in,
    everyone,
    hand_of,
    has,
    has_used,
    in_play,
    is_of_sort,
    listens_for,
    names_position,
)
from decklab.engine.records.setup import ALWAYS, NEVER, SEAT, Card
from decklab.engine.table.tallies import can_pay
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.native import lowest_bit

NOT_ANSWERING = -1
"""In place of the piece that is being answered, which may be NOBODY."""


@seldom
def _follows_a_copy(game: Game, piece: Piece, ability: int) -> bool:
    """In its pile, one that has not used the ability."""
    other, own = game.pieces[piece.before], card_of(game, piece).abilities[Event.ACTIVATE]
    while other.id:
        if are_copies(game, piece, other):
            # A copy from another deck has the same text under other numbers.
            shift = card_of(game, other).abilities[Event.ACTIVATE].first - own.first
            same = ability + shift * (own.first <= ability < own.end)
            if not has_used(game, other, other.side, same):
                return True
        other = game.pieces[other.before]
    return False


@kernel
def _offer_with_choice(
    game: Game, task: Task, step: int, move: int, option: int, actions: Actions
) -> None:
    """An action for each target that it can name, or else one if there is any to choose."""
    base = game.picked.count
    start = options_of(game, task, game.steps[step])
    if game.steps[step].is_aimed:
        for at in range(start, game.picked.count):
            offer(actions, move, task.holder, game.picked[at], option)
    elif start < game.picked.count:
        offer(actions, move, task.holder, NOBODY, option)
    game.picked.count = base


@inline
def list_affordable(game: Game, player: Player) -> int:
    """Lists the cards in hand that they may afford in the scratch's `pieces`. Gives how many.

    Most cost too much, and passing over those with no branch is far quicker.
    """
    if game.rules.sites.zone:
        return list_placeable(game, player)
    count = 0
    for piece in hand_of(game, player):
        card, game.scratch.pieces[count] = card_of(game, piece), piece.id
        count += (max(0, player.tallies[card.tally]) >= card.due) | piece.is_changed
    return count


@inline
def offer_plays(game: Game, player: Player, count: int, answered: int, actions: Actions) -> None:
    """Of the `count` cards that have been listed as affordable."""
    seen, phase = 0, 1 << game.board.phase if answered == NOT_ANSWERING else 0
    prices_met = 0 if game.rules.sites.zone else 1  # By every card that is listed.
    for index in range(count):
        piece = game.pieces[game.scratch.pieces[index]]
        card = card_of(game, piece)
        if not (card.phases & phase or has(game, piece, Trait.QUICK)):
            continue
        is_in_doubt = piece.is_changed | (card.prices.count > prices_met)
        if is_in_doubt and not can_pay(game, player, piece, card.prices):
            continue
        bit = 1 << (card.same & 63)
        if seen & bit and _repeats(game, piece, index):
            continue
        seen |= bit
        if card.is_plain & card.needs_site:
            if player.open_lanes[card.goes_to]:
                offer_sites(game, piece, actions)
        elif card.is_plain:
            _offer_lanes(player, piece, card, actions)
        elif card.aim:
            _offer_aims(game, piece, game.selectors[card.aim], actions)
        else:
            _offer_play(game, piece, card, answered, actions)


@inline
def _repeats(game: Game, piece: Piece, index: int) -> bool:
    """Whether a copy is listed before it."""
    for earlier in range(index):
        if are_copies(game, piece, game.pieces[game.scratch.pieces[earlier]]):
            return True
    return False


@inline
def _offer_lanes(player: Player, piece: Piece, card: Card, actions: Actions) -> None:
    lanes = player.open_lanes[card.goes_to]
    while lanes:
        offer(actions, Move.PLAY, piece.id, NOBODY, lowest_bit(lanes))
        lanes &= lanes - 1


@inline
def _offer_aims(game: Game, piece: Piece, selector: Selector, actions: Actions) -> None:
    """As `_offer_play` would, without first listing what the selector finds."""
    for player in everyone(game):
        is_own = player.side == piece.side
        if selector.sides & (Sides.OWN if is_own else Sides.ENEMY):
            spared = 0 if is_own else game.setup.giving[Trait.CANNOT_BE_CHOSEN]
            for target in in_play(game, player):
                fits = is_of_sort(game, target, selector.sort) & (target.keywords & spared == 0)
                offer_if(fits, actions, Move.PLAY, piece.id, target.id, 0)


@kernel
def _offer_play(game: Game, piece: Piece, card: Card, answered: int, actions: Actions) -> None:
    task = stand_for(Task(), piece, piece.side, max(answered, NOBODY))
    if not holds(game, task, card.requires):
        return
    if card.goes_to == NONE:
        if _has_candidates(game, task, card):
            _offer_way(game, task, card, 0, actions)
        return
    for lane in range(game.rules.zones[card.goes_to].lanes):
        if not will_have_room(game, task, card, lane):
            continue
        if card.bearer and game.rules.asks_one_by_one and not will_have_bearer(game, task, card):
            return
        if card.needs_site:
            offer_sites(game, piece, actions)
        elif card.face_down != ALWAYS:
            _offer_way(game, task, card, lane, actions)
        if card.face_down != NEVER or names_position(game, card):
            _offer_other_ways(game, task, card, lane, actions)


@inline
def _has_candidates(game: Game, task: Task, card: Card) -> bool:
    base, has_all = game.picked.count, True
    for step in range(card.choices.first, card.choices.first + card.choices.count):
        has_all = has_all and options_of(game, task, game.steps[step]) < game.picked.count
        game.picked.count = base
    return has_all


@kernel
def _offer_other_ways(game: Game, task: Task, card: Card, lane: int, actions: Actions) -> None:
    can_defend = names_position(game, card)
    if can_defend and card.face_down != ALWAYS:
        _offer_way(game, task, card, lane | DEFENDING, actions)
    if card.face_down != NEVER:
        _offer_way(game, task, card, lane | FACE_DOWN, actions)
    if can_defend and card.face_down != NEVER:
        _offer_way(game, task, card, lane | FACE_DOWN | DEFENDING, actions)


@inline
def _offer_way(game: Game, task: Task, card: Card, how: int, actions: Actions) -> None:
    if card.first_choice:
        _offer_with_choice(game, task, card.first_choice, Move.PLAY, how, actions)
    else:
        offer(actions, Move.PLAY, task.holder, NOBODY, how)


@seldom
def offer_abilities(game: Game, player: Player, answered: int, actions: Actions) -> None:
    for piece in in_play(game, player):
        is_hidden = piece.face_down and card_of(game, piece).is_creature
        if listens_for(game, piece, Event.ACTIVATE) and not is_hidden:
            _offer_abilities_of(game, piece, answered, actions)
    piles = game.setup.used_from & ~(1 << SEAT)
    while piles:
        for piece in cards_in(game, player.side, lowest_bit(piles)):
            if listens_for(game, piece, Event.ACTIVATE):
                _offer_abilities_of(game, piece, answered, actions)
        piles &= piles - 1


@kernel
def _offer_abilities_of(game: Game, piece: Piece, answered: int, actions: Actions) -> None:
    for index in abilities_of(game, piece, Event.ACTIVATE):
        ability, task = (
            game.abilities[index],
            stand_for(Task(), piece, piece.side, max(answered, NOBODY)),
        )
        task.ability = index
        is_there = ability.detail == (SEAT if piece.in_play else piece.zone)
        if not (is_there and (answered == NOT_ANSWERING or ability.is_quick)):
            continue
        is_repeat = not piece.in_play and _follows_a_copy(game, piece, index)
        if is_repeat or not is_usable(game, task, ability):
            continue
        if ability.first_choice:
            _offer_with_choice(game, task, ability.first_choice, Move.ACTIVATE, index, actions)
        else:
            offer(actions, Move.ACTIVATE, piece.id, NOBODY, index)
