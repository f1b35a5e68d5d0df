"""The steps that act on cards in play."""

from decklab.engine.dice import roll
from decklab.games.living_hell.effects.language import Keyword, Pick, Verb, Zone
from decklab.games.living_hell.rules import effect_events, events, wording
from decklab.games.living_hell.rules.cards import FACE_DOWN, Step
from decklab.games.living_hell.rules.field import change_sides, remove
from decklab.games.living_hell.rules.lending import LOSE, lend
from decklab.games.living_hell.rules.mentions import note_acted_on, remember
from decklab.games.living_hell.rules.pieces import (
    FIRST_SUPPORT,
    add_keyword,
    piece_at,
)
from decklab.games.living_hell.rules.selectors import (
    ENEMY_SPOTS,
    OWN_SPOTS,
    answers_for,
    side_at,
    slot_at,
    spot_answered,
    spots_named,
)
from decklab.games.living_hell.rules.state import NOBODY, Creature, Game, Question, current_step
from decklab.games.living_hell.rules.tasks import ask
from decklab.games.living_hell.rules.triggers import destroy
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import count_bits, highest_bit, lowest_bit

_KEYWORDS = len(Keyword)


@inline
def _note_duration(game: Game, step: Step) -> None:
    game.board.has_brief_changes |= step.this_turn
    game.board.eventful |= not step.this_turn


@inline
def _buff(game: Game, step: Step, creature: Creature) -> None:
    creature.attack += step.amount
    creature.defense += step.defense
    creature.attack_this_turn += step.amount * step.this_turn
    creature.defense_this_turn += step.defense * step.this_turn
    if step.amount or step.defense:
        _note_duration(game, step)
    events.changed(game, creature, step)


@kernel
def _give(game: Game, step: Step, creature: Creature) -> None:
    bit = 1 << step.keyword
    if not (creature.given | creature.given_this_turn * step.this_turn) & bit:
        add_keyword(creature, step.keyword, 1)
        creature.given |= bit * (not step.this_turn)
        creature.given_this_turn |= bit * step.this_turn
        _note_duration(game, step)
    events.changed(game, creature, step)


@kernel
def take_back(creature: Creature, keywords: int) -> None:
    for keyword in range(_KEYWORDS):
        add_keyword(creature, keyword, -(keywords >> keyword & 1))


@kernel
def _silence(game: Game, step: Step, side: int, slot: int) -> None:
    player = game.players[side]
    piece = piece_at(player, slot)
    effect_events.silenced(game, side, slot)
    game.board.eventful |= piece.text != FACE_DOWN
    lend(game, side, piece.text, piece.me, LOSE)
    piece.text = FACE_DOWN
    if slot < FIRST_SUPPORT:
        creature = player.creatures[slot]
        take_back(creature, creature.given)
        take_back(creature, creature.given_this_turn)
        creature.given = creature.given_this_turn = 0
        events.changed(game, creature, step)


@kernel
def _take_control(game: Game, step: Step, side: int, slots: int) -> None:
    """Of the first so many as there are slots for."""
    ranks, gone = game.players[1 - side].creatures, 0
    while slots and ranks.count < game.rules.creature_slots:
        index, slots, gone = lowest_bit(slots) - gone, slots & slots - 1, gone + 1
        creature = change_sides(game, side, index, game.board.current.card)
        note_acted_on(game.board, creature.serial)
        if creature.goes_back_to == NOBODY or not step.this_turn:
            creature.goes_back_to = side if step.this_turn else NOBODY
        _note_duration(game, step)
        if creature.defending:
            _switch(game, 1 - side, ranks.count - 1)


@inline
def _switch(game: Game, side: int, index: int) -> None:
    creature = game.players[side].creatures[index]
    creature.defending = not creature.defending
    events.switched(game, side, index)


@inline
def destination_of(verb: int) -> int:
    if verb == Verb.BOUNCE or verb == Verb.TAKE:
        return Zone.HAND
    return Zone.EXILE if verb == Verb.EXILE else Zone.GRAVEYARD


@inline
def _act_on(game: Game, step: Step, side: int, slot: int) -> None:
    if step.verb <= Verb.BURY:
        events.leaves(game, str(Verb(step.verb)), side, slot, wording.ability(game))
        if step.verb == Verb.DESTROY and slot < FIRST_SUPPORT:
            destroy(game, side, slot)
        else:
            remove(game, side, slot, destination_of(step.verb))
    elif step.verb == Verb.BUFF:
        _buff(game, step, game.players[side].creatures[slot])
    elif step.verb == Verb.SWITCH:
        _switch(game, side, slot)
    elif step.verb == Verb.GIVE:
        _give(game, step, game.players[side].creatures[slot])
    else:
        _silence(game, step, side, slot)


@kernel
def _note_all(game: Game, step: Step, spots: int) -> None:
    while spots:
        spot, spots = lowest_bit(spots), spots & spots - 1
        side, slot = side_at(game.board.current, spot), slot_at(spot)
        note_acted_on(game.board, piece_at(game.players[side], slot).serial)
        if step.verb <= Verb.BURY:
            remember(game, side, slot)


@kernel
def _act_on_all(game: Game, step: Step, spots: int) -> None:
    owner = game.board.current.owner
    if step.verb == Verb.CONTROL:
        _take_control(game, step, 1 - owner, spots >> ENEMY_SPOTS)
        return
    if game.setup.looks_back:
        _note_all(game, step, spots)
    # Backwards, so that slots hold and the earliest `destroyed` ability ends up on top.
    for side in (1 - game.board.on_turn, game.board.on_turn):
        slots = spots & OWN_SPOTS if side == owner else spots >> ENEMY_SPOTS
        while slots:
            slot = highest_bit(slots)
            slots ^= 1 << slot
            _act_on(game, step, side, slot)


@kernel
def _one_at_random(game: Game, spots: int) -> int:
    for _ in range(roll(game.chance, count_bits(spots))):
        spots &= spots - 1
    return spots & -spots


@inline
def take_table_step(game: Game, step: Step) -> None:
    task = game.board.current
    spots = spots_named(game, step, task)
    if spots and step.pick == Pick.CHOSEN:
        game.board.eligible = answers_for(game, step, task, spots)
        ask(game, task.owner, Question.TARGET)
    elif spots:
        _act_on_all(game, step, _one_at_random(game, spots) if step.pick == Pick.RANDOM else spots)


@kernel
def act_on_target(game: Game, answer: int) -> None:
    step, task = current_step(game), game.board.current
    spot = spot_answered(game, step, task, answer)
    events.target_chosen(game, side_at(task, spot), slot_at(spot))
    _act_on_all(game, step, 1 << spot)
