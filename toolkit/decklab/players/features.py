"""The features that hold in a position, from one player's view."""

from typing import Annotated

from decklab.effects.words import Trait
from decklab.engine.flow.targets import can_attack
from decklab.engine.machine.amounts import holds, stand_for
from decklab.engine.records.position import NOBODY, Game, Piece, Player, Question, Task
from decklab.engine.records.program import NONE, Step
from decklab.engine.records.reading import (
    card_of,
    cards_in_play,
    has,
    opponents_of,
    pile_of,
    stat_of,
)
from decklab.engine.records.setup import POSITIONS
from decklab.engine.table.tallies import can_pay
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I32, Array, Record
from decklab.players.guide import (
    AFFORDABLE,
    ATTACK,
    ATTACKING,
    BLOCKING,
    CAN_ATTACK,
    COUNT,
    DEEDS,
    DEFENDING,
    DUELS,
    EXHAUSTED,
    FACE_DOWN,
    GUARD,
    HEALTH,
    IN_HAND,
    OUT_OF_REACH,
    PHRASES,
    READY,
    SIGNED_STEPS,
    STATES,
    STEPS,
    SUMS,
    THREATS,
    UNMET,
    Guide,
)
from decklab.players.levels import LEVELS, SIGNED_LEVELS, level, scaled, signed_level
from decklab.players.network import Features, note
from decklab.players.sieges import standing_of
from decklab.rulebook.limits import MAX_LANES

_STATES, _SUMS = len(STATES), len(SUMS)
_MOMENTS = len(Question)
_STEP_OF = (0, 1, 2, 3, 4, 5, 6, 7, 8, 8, 9, 9, 9, 10)
_SIGNED_STEP_OF = tuple(STEPS - 1 + at for at in (*(-at for at in _STEP_OF[:0:-1]), *_STEP_OF))
_TOP_AMOUNT = len(_STEP_OF) - 1


class Forces(Record):
    """One side's sums over its creatures, by lane.

    Where they stand in position, an attack must reach their `lowest_bar` to destroy any.
    """

    sums: Annotated[Array[I32], MAX_LANES * _SUMS]
    strongest: I32
    lowest_bar: I32
    highest_bar: I32


@inline
def step_of(amount: int) -> int:
    return _STEP_OF[max(0, min(amount, _TOP_AMOUNT))]


@inline
def signed_step(amount: int) -> int:
    return _SIGNED_STEP_OF[_TOP_AMOUNT + max(-_TOP_AMOUNT, min(amount, _TOP_AMOUNT))]


@inline
def bar_of(game: Game, guide: Guide, piece: Piece, is_defending: bool) -> int:
    """In points, the least attack that destroys a creature in position."""
    number = stat_of(game, piece, guide.second_stat if is_defending else guide.first_stat)
    return scaled(number, guide.stat_scales[guide.second_stat]) + is_defending


@inline
def second_stat_of(game: Game, guide: Guide, piece: Piece) -> int:
    """Its health that is left, or its defense."""
    return stat_of(game, piece, guide.second_stat) - piece.damage


@inline
def lane_of(game: Game, piece: Piece) -> int:
    """Among sites, how it stands takes the place of a lane."""
    return standing_of(piece) if game.rules.sites.zone else piece.lane


@inline
def rival_of(game: Game, side: int) -> int:
    """The opponent with the best score, and of equals the next."""
    rival, score = game.players[side].after, game.rules.score
    for player in opponents_of(game, side):
        if score != NONE and player.tallies[score] > game.players[rival].tallies[score]:
            rival = player.side
    return rival


@inline
def life_of(game: Game, side: int) -> int:
    return 0 if game.rules.life == NONE else game.players[side].tallies[game.rules.life]


@kernel
def _is_met(game: Game, piece: Piece) -> bool:
    return holds(game, stand_for(Task(), piece, piece.side, NOBODY), card_of(game, piece).condition)


@inline
def states_of(game: Game, piece: Piece, role: int) -> int:
    """As bits."""
    if role == IN_HAND:
        player, card = game.players[piece.side], card_of(game, piece)
        if card.requires.count and not _is_met(game, piece):
            return 1 << UNMET
        if can_pay(game, player, piece, card.prices):
            return 1 << AFFORDABLE
        most = game.rules.tallies[card.tally].most_supply
        is_far = card.tally < game.rules.resources and card.due > most + most // 2
        return (is_far and not piece.is_changed) << OUT_OF_REACH
    is_ready = piece.side == game.board.on_turn and can_attack(game, piece)
    is_blocking = piece.is_blocked if piece.is_attacking else piece.foe != 0
    states = is_ready << CAN_ATTACK | piece.exhausted << EXHAUSTED | piece.is_attacking << ATTACKING
    return (
        states
        | is_blocking << BLOCKING
        | piece.defending << DEFENDING
        | piece.face_down << FACE_DOWN
    )


@inline
def add_to_forces(game: Game, guide: Guide, piece: Piece, states: int, forces: Forces) -> None:
    if guide.second_stat != NONE and card_of(game, piece).is_creature:
        at, attack = piece.lane * _SUMS, stat_of(game, piece, guide.first_stat)
        forces.sums[at + ATTACK] += attack
        is_coming = states & (1 << CAN_ATTACK | 1 << ATTACKING) != 0 and not piece.is_blocked
        forces.sums[at + READY] += attack * is_coming
        is_in_the_way = has(game, piece, Trait.GUARD) or (
            game.rules.combat.exhausts and not piece.exhausted
        )
        forces.sums[at + GUARD] += second_stat_of(game, guide, piece) * is_in_the_way
        forces.sums[at + HEALTH] += second_stat_of(game, guide, piece)
        forces.sums[at + COUNT] += 1
        if game.rules.combat.style == POSITIONS:
            bar = bar_of(game, guide, piece, piece.defending) + 1  # So that 0 is for none.
            forces.strongest, forces.highest_bar = (
                max(forces.strongest, attack),
                max(forces.highest_bar, bar),
            )
            forces.lowest_bar = min(forces.lowest_bar or bar, bar)


@inline
def add_hidden_to_forces(game: Game, guide: Guide, piece: Piece, forces: Forces) -> None:
    if card_of(game, piece).is_creature:
        at = piece.lane * _SUMS
        forces.sums[at + ATTACK] += guide.usual_size
        forces.sums[at + HEALTH] += guide.usual_size
        forces.sums[at + COUNT] += 1


@kernel
def describe_card(
    game: Game, guide: Guide, piece: Piece, role: int, states: int, features: Features
) -> None:
    """One that the player can see."""
    if role == IN_HAND and (guide.is_dead[piece.card] or states >> OUT_OF_REACH):
        note(features, guide.dead)
        return
    for phrase in guide.cards[piece.card]:
        note(features, guide.phrases + role * PHRASES + phrase)
    first = second = 0
    for stat in range(game.rules.stats):
        is_second = stat == guide.second_stat
        amount = second_stat_of(game, guide, piece) if is_second else stat_of(game, piece, stat)
        points = scaled(amount, guide.stat_scales[stat])
        first = step_of(points) if stat == guide.first_stat else first
        second = step_of(points) if is_second else second
        if amount > 0:
            note(features, guide.stats + (role * game.rules.stats + stat) * LEVELS + level(points))
    if first | second:
        note(features, guide.pairs + (role * STEPS + first) * STEPS + second)
    lane = 0 if role == IN_HAND else lane_of(game, piece)
    if guide.lanes > 1 and role != IN_HAND:
        note(features, guide.lanes_of + (role * guide.lanes + lane) * 2 * STEPS + first)
        note(features, guide.lanes_of + ((role * guide.lanes + lane) * 2 + 1) * STEPS + second)
    keywords = piece.keywords
    while keywords:
        at = role * guide.keyword_count + lowest_bit(keywords)
        note(features, guide.keywords + at * 2 * STEPS + first)
        note(features, guide.keywords + (at * 2 + 1) * STEPS + second)
        note(features, guide.keyword_lanes + at * guide.lanes + lane)
        keywords &= keywords - 1
    while states:
        size = second if lowest_bit(states) == DEFENDING else first
        note(features, guide.states + (role * _STATES + lowest_bit(states)) * STEPS + size)
        states &= states - 1
    if piece.counters:
        note(features, guide.counters + role * STEPS + step_of(piece.counters))


@inline
def deed_of(step: Step, is_first: bool) -> int:
    """What it does, as one of so many DEEDS."""
    return ((step.op * 67 + step.index) * 5 + 2 * (not is_first) + (step.amount < 0)) % DEEDS


@inline
def describe_moment(game: Game, guide: Guide, side: int, features: Features) -> None:
    note(features, guide.moment + game.board.phase * _MOMENTS + game.board.question)
    note(features, guide.turn + level(game.board.turn))
    for task in game.board.later:
        deed = deed_of(game.steps[task.step], True)
        note(features, guide.delayed + (task.side != side) * DEEDS + deed)


@inline
def describe_player(
    game: Game, guide: Guide, player: Player, side: int, features: Features
) -> None:
    """`side` counts from the viewer's own."""
    rules = game.rules
    for index in range(rules.tallies.count):
        points = scaled(player.tallies[index], guide.tally_scales[index])
        note(
            features, guide.tallies + (side * rules.tallies.count + index) * LEVELS + level(points)
        )
    for index in range(rules.resources):
        points = scaled(player.supply[index], guide.tally_scales[index])
        note(features, guide.supply + (side * rules.resources + index) * LEVELS + level(points))
    piles = guide.piles
    while piles:
        zone, piles = lowest_bit(piles), piles & piles - 1
        count = pile_of(game, player.side, zone).count
        note(features, guide.zones + (side * rules.zones.count + zone) * LEVELS + level(count))


@kernel
def describe_duels(
    game: Game, guide: Guide, player: Player, against: Forces, side: int, features: Features
) -> None:
    """How each creature stands against the foes that threaten it and those it could beat."""
    if not against.lowest_bar:
        return
    scale, first = guide.stat_scales[guide.second_stat], guide.duels + side * DUELS * SIGNED_STEPS
    threat = scaled(against.strongest, scale)
    for piece in cards_in_play(game, player):
        if card_of(game, piece).is_creature and not piece.face_down:
            at = first + piece.defending * (DUELS // 2) * SIGNED_STEPS
            blow = scaled(stat_of(game, piece, guide.first_stat), scale) + 1
            note(features, at + signed_step(threat - bar_of(game, guide, piece, piece.defending)))
            note(features, at + SIGNED_STEPS + signed_step(blow - against.lowest_bar))
            note(features, at + 2 * SIGNED_STEPS + signed_step(blow - against.highest_bar))


@inline
def describe_forces(
    game: Game,
    guide: Guide,
    forces: Forces,
    against: Forces,
    side: int,
    life: int,
    features: Features,
) -> None:
    """`against` and `life` are those of the player whom they threaten."""
    scale, attack, ready, past = guide.stat_scales[guide.second_stat], 0, 0, 0
    for lane in range(guide.lanes):
        at, first = lane * _SUMS, guide.sums + (side * guide.lanes + lane) * _SUMS * LEVELS
        attack, ready = attack + forces.sums[at + ATTACK], ready + forces.sums[at + READY]
        past += max(0, forces.sums[at + ATTACK] - against.sums[at + GUARD])
        note(features, first + ATTACK * LEVELS + level(scaled(forces.sums[at + ATTACK], scale)))
        note(features, first + GUARD * LEVELS + level(scaled(forces.sums[at + GUARD], scale)))
        note(features, first + COUNT * LEVELS + level(forces.sums[at + COUNT]))
        lead = scaled(forces.sums[at + ATTACK] - against.sums[at + HEALTH], scale)
        note(features, guide.leads + side * SIGNED_LEVELS + signed_level(lead))
    first = guide.threats + side * THREATS * SIGNED_LEVELS
    note(features, first + signed_level(scaled(attack - life, scale)))
    note(features, first + 2 * SIGNED_LEVELS + signed_level(scaled(past - life, scale)))
    if ready:
        note(features, first + SIGNED_LEVELS + signed_level(scaled(ready - life, scale)))
