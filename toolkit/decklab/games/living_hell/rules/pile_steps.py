"""The steps that fetch, move or make cards that are not in play."""

from decklab.engine.dice import roll
from decklab.engine.state import MAX_DECK_CARDS
from decklab.engine.zones import shuffle
from decklab.games.living_hell.effects.language import Pick, Verb, Zone
from decklab.games.living_hell.rules import effect_events
from decklab.games.living_hell.rules.arrivals import bring_in, note_tributes
from decklab.games.living_hell.rules.cards import Step, fits_as_printed
from decklab.games.living_hell.rules.mentions import (
    note_acted_on,
    note_whereabouts,
    serial_out_of_play,
)
from decklab.games.living_hell.rules.payments import can_enter
from decklab.games.living_hell.rules.piles import copies_in, put, send, take_out
from decklab.games.living_hell.rules.selectors import is_named_absent, pile_side
from decklab.games.living_hell.rules.state import (
    NOBODY,
    Game,
    Question,
    View,
    current_step,
    view_of,
)
from decklab.games.living_hell.rules.table_steps import destination_of
from decklab.games.living_hell.rules.tasks import ask
from decklab.jit.kernels import inline, kernel


@inline
def brings_in(step: Step) -> bool:
    return step.verb >= Verb.SUMMON


@kernel
def _has_room_for_theirs(view: View, side: int) -> bool:
    """A player's unseen cards must fit in a deck, even when their own have all come back."""
    held = view.setup.deck_sizes[side]
    for card in view.cards:
        held += view.players[side].unseen[card.number] * (card.owner != side)
    return held < MAX_DECK_CARDS


@inline
def can_fetch(view: View, step: Step, owner: int, number: int, is_held: bool) -> bool:
    """Whether a card that a step has found can go where the step would put it."""
    card = view.cards[number]
    if brings_in(step):
        return can_enter(view, view.players[owner], card, is_held)
    return step.verb != Verb.TAKE or card.owner == owner or _has_room_for_theirs(view, owner)


@kernel
def _fetchable_copies(game: Game, step: Step, number: int) -> int:
    task = game.board.current
    side = pile_side(step, task)
    copies = copies_in(view_of(game, side), side, step.zone, number)
    copies = max(0, copies - (step.others & (number == task.card)))
    is_held = (step.zone == Zone.HAND) & (side == task.owner)
    return copies * can_fetch(view_of(game, task.owner), step, task.owner, number, is_held)


@inline
def _copies_found(game: Game, step: Step, number: int) -> int:
    return _fetchable_copies(game, step, number) if fits_as_printed(step, game.cards[number]) else 0


@kernel
def _all_found(game: Game, step: Step) -> int:
    total = 0
    for number in range(game.cards.count):
        total += _copies_found(game, step, number)
    return total


@kernel
def _move(game: Game, step: Step, side: int, zone: int, number: int, serial: int) -> None:
    """`serial` is NOBODY unless the card is already known to some ability."""
    owner = game.board.current.owner
    effect_events.fetched(game, step, side, zone, number)
    if brings_in(step):
        note_tributes(game, owner, number)
        take_out(game, side, zone, number)
        note_whereabouts(game.board, serial, number, owner, Zone.IN_PLAY)
        bring_in(game, owner, number)
        return
    take_out(game, side, zone, number)
    if step.noted:
        serial = serial_out_of_play(game, number) if serial == NOBODY else serial
        note_acted_on(game.board, serial)
    if step.verb == Verb.TAKE:
        game.hands[owner].drawn[number] += (zone == Zone.DECK) & (side == owner)
        put(game, owner, Zone.HAND, number, serial)
    else:
        send(game, destination_of(step.verb), number, serial)


@kernel
def _end_search(game: Game, step: Step) -> None:
    if step.zone == Zone.DECK:
        side = pile_side(step, game.board.current)
        shuffle(game.players[side], game.libraries[side], game.chance)
        effect_events.shuffled(game, side)


@inline
def _move_found(game: Game, step: Step, number: int) -> None:
    _move(game, step, pile_side(step, game.board.current), step.zone, number, NOBODY)


@kernel
def _offer(game: Game, step: Step) -> bool:
    """Hidden zones are listed by number, so that no order shows."""
    task, found = game.board.current, 0
    player, offered = game.players[pile_side(step, task)], game.hands[task.owner].offered
    heap = player.graveyard if step.zone == Zone.GRAVEYARD else player.discards
    is_hidden, offered.count = step.zone <= Zone.HAND, 0
    for index in range(game.cards.count if is_hidden else heap.choices.count):
        number = index if is_hidden else heap.choices[index]
        is_found = _copies_found(game, step, number) > 0
        offered[offered.count] = number if is_found else NOBODY
        offered.count += is_found | (not is_hidden)
        found += is_found
    if found and step.verb >= Verb.RECOVER:
        ask(game, task.owner, Question.REVIVE if step.verb == Verb.REVIVE else Question.RECOVER)
    elif found:
        ask(game, task.owner, Question.CARD)
    return found > 0


@kernel
def take_offered(game: Game, answer: int) -> None:
    step, offered = current_step(game), game.hands[game.board.current.owner].offered
    number, offered.count = offered[answer], 0
    # In an imagined game, what was seen in the opponent's hand or deck may have been dealt
    # elsewhere.
    if _copies_found(game, step, number):
        _move_found(game, step, number)
    _end_search(game, step)


@kernel
def _move_one_at_random(game: Game, step: Step) -> None:
    total = _all_found(game, step)
    if total:
        number, left = -1, roll(game.chance, total)
        while left >= 0:
            number += 1
            left -= _copies_found(game, step, number)
        _move_found(game, step, number)


@kernel
def _repeat(game: Game, times: int) -> None:
    """Cards arrive one at a time, so the step is taken again once this one has."""
    board = game.board
    board.tasks[board.tasks.count] = board.current
    again = board.tasks[board.tasks.count]
    again.end, again.left = again.step + 1, times - 1
    board.tasks.count += times > 1


@kernel
def take_pile_step(game: Game, step: Step) -> None:
    if step.pick == Pick.RANDOM:
        _move_one_at_random(game, step)
    elif step.pick == Pick.EACH and not brings_in(step):
        for number in range(game.cards.count):
            while _copies_found(game, step, number):
                _move_found(game, step, number)
    elif _offer(game, step):
        if step.pick == Pick.EACH:
            _repeat(game, game.board.current.left or _all_found(game, step))
        return
    _end_search(game, step)


@kernel
def move_mentioned(game: Game, step: Step) -> None:
    """`self`, `trigger` or `it`, if it is out of play and still where it went."""
    task, destination = game.board.current, destination_of(step.verb)
    for absent in game.board.absent:
        side, zone, number = absent.side, absent.zone, absent.card
        if not (Zone.HAND <= zone <= Zone.DISCARD and is_named_absent(game, step, task, absent)):
            continue
        is_there = copies_in(view_of(game, side), side, zone, number) > 0
        is_held = (zone == Zone.HAND) & (side == task.owner)
        stays = is_held if step.verb == Verb.TAKE else zone == destination and not brings_in(step)
        if (
            is_there
            and not stays
            and can_fetch(view_of(game, task.owner), step, task.owner, number, is_held)
        ):
            _move(game, step, side, zone, number, absent.serial)
            if brings_in(step):
                return


@kernel
def create(game: Game, step: Step) -> None:
    task = game.board.current
    times = task.left or step.amount
    if times and game.players[task.owner].creatures.count < game.rules.creature_slots:
        _repeat(game, times)
        effect_events.created(game, step.token)
        bring_in(game, task.owner, step.token)
