"""What the network makes of a position, for one player."""

from typing import Annotated

from decklab.engine.dice import substream, top_bits
from decklab.engine.records.position import FIRST_CARD, MAX_PIECES, Game, Piece, Player, Question
from decklab.engine.records.program import NONE
from decklab.engine.records.reading import (
    bonus_at,
    card_of,
    cards_in,
    cards_in_play,
    everyone,
    pile_of,
)
from decklab.engine.records.setup import HAND, POSITIONS
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import add_lanes, clear, lowest_bit
from decklab.jit.records import I64, U8, Array, Link, Record
from decklab.players.armies import (
    Army,
    Held,
    describe_army,
    describe_outlook,
    describe_threat,
    hold,
)
from decklab.players.features import (
    Forces,
    add_hidden_to_forces,
    add_to_forces,
    describe_card,
    describe_duels,
    describe_forces,
    describe_moment,
    describe_player,
    lane_of,
    life_of,
    rival_of,
    states_of,
)
from decklab.players.guide import IN_HAND, OTHER, OWN, READY, RIVAL, Guide
from decklab.players.network import (
    ON_TURN,
    WAITING,
    Features,
    Network,
    Sum,
    add_features,
    note,
    output_of,
)
from decklab.rulebook.limits import MAX_SEATS

_KEPT_BITS = 11
_MIXING, _MIXED = 1_021, (1 << 50) - 1
_HASH_BITS, _PART_BITS = 62, 40
HASH = (1 << _HASH_BITS) - 1
"""Hashes are kept to so few bits that Python and machine code agree on their sums."""


class _Sides(Record):
    forces: Annotated[Array[Forces], MAX_SEATS]


class _Armies(Record):
    each: Annotated[Array[Army], MAX_SEATS]


class Judge(Record):
    """A network for one match. It keeps the sum of each card's rows, under a hash of its state.

    `knew` says which cards the player could see when they began to think. After `judge`, `hash`
    stands for all that it saw, and if it `lists_all` then `features` has every one.
    """

    sums: Annotated[Array[Sum], 1 << _KEPT_BITS]
    hidden: Sum
    keys: Annotated[Array[I64], 1 << _KEPT_BITS]
    network: Link[Network]
    hash: I64
    side: U8
    part: U8
    lists_all: bool
    has_unknown: bool
    features: Features
    spare: Features
    knew: Annotated[Array[bool], MAX_PIECES]
    traits: Guide


@kernel
def look_around(game: Game, judge: Judge) -> None:
    """A card that comes to hand in an imagined future is then judged as an unknown one."""
    for index in range(game.pieces.count):
        judge.knew[index] = game.pieces[index].seen_by >> judge.side & 1 != 0


@inline
def is_guess(game: Game, judge: Judge, piece: Piece) -> bool:
    return FIRST_CARD <= piece.id < game.board.dealt and not judge.knew[piece.id]


@inline
def key_of(game: Game, piece: Piece, role: int, states: int, part: int) -> int:
    place = (
        piece.card << 16
        | states << 8
        | lane_of(game, piece) * (role != IN_HAND) << 4
        | role << 2
        | part
    )
    key = substream(substream(place, piece.damage << 24 | piece.counters), piece.keywords)
    for stat in range(game.rules.stats if piece.is_changed else 0):
        key = substream(key, game.board.bonuses[bonus_at(game, piece, stat)])
    return top_bits(key, _HASH_BITS)


@kernel
def _sum_card(
    game: Game, judge: Judge, piece: Piece, role: int, states: int, part: int, total: Sum
) -> None:
    judge.spare.count = 0
    describe_card(game, judge.traits, piece, role, states, judge.spare)
    clear(total)
    add_features(judge.network[0], judge.spare, part, total)


@inline
def sum_of_card(
    game: Game, judge: Judge, piece: Piece, role: int, states: int, part: int, key: int
) -> Sum:
    at = key >> _HASH_BITS - _KEPT_BITS
    if judge.keys[at] != key:
        _sum_card(game, judge, piece, role, states, part, judge.sums[at])
        judge.keys[at] = key
    return judge.sums[at]


@inline
def _add_card(game: Game, judge: Judge, piece: Piece, role: int, states: int) -> None:
    key = key_of(game, piece, role, states, judge.part)
    judge.hash = judge.hash + key & HASH
    if judge.lists_all:
        describe_card(game, judge.traits, piece, role, states, judge.features)
    else:
        add_lanes(
            judge.hidden.row, sum_of_card(game, judge, piece, role, states, judge.part, key).row
        )


@inline
def key_of_numbers(game: Game, guide: Guide, player: Player) -> int:
    """And their piles. The features round these, so to take 1 of many would seem to do nothing."""
    key, piles = 0, guide.piles
    while piles:
        count, piles = pile_of(game, player.side, lowest_bit(piles)).count, piles & piles - 1
        key = (key * _MIXING + count) & _MIXED
    for index in range(game.rules.tallies.count):
        key = (key * _MIXING + player.tallies[index]) & _MIXED
    return top_bits(substream(player.side, key), _PART_BITS)


@inline
def _add_side(game: Game, judge: Judge, player: Player, role: int, forces: Forces) -> None:
    guide, features = judge.traits, judge.features
    describe_player(game, guide, player, role - OWN, features)
    judge.hash = judge.hash + key_of_numbers(game, guide, player) & HASH
    for piece in cards_in_play(game, player):
        if piece.seen_by >> judge.side & 1:
            states = states_of(game, piece, role)
            _add_card(game, judge, piece, role, states)
            add_to_forces(game, guide, piece, states, forces)
        else:
            note(features, guide.unknown + role * guide.types + card_of(game, piece).type)
            add_hidden_to_forces(game, guide, piece, forces)


@inline
def _role_of(player: Player, side: int, rival: int) -> int:
    return OWN if player.side == side else RIVAL if player.side == rival else OTHER


@inline
def _add_forces(game: Game, judge: Judge, sides: _Sides, rival: int) -> None:
    side, features = judge.side, judge.features
    for player in everyone(game):
        foe, role = rival if player.side == side else side, _role_of(player, side, rival)
        forces, life = sides.forces[player.side], life_of(game, foe)
        describe_forces(game, judge.traits, forces, sides.forces[foe], role - OWN, life, features)
        if game.rules.combat.style == POSITIONS:
            describe_duels(game, judge.traits, player, sides.forces[foe], role - OWN, features)


@inline
def _add_armies(game: Game, judge: Judge, sides: _Sides, rival: int, held: Held) -> None:
    side, guide, features, armies = judge.side, judge.traits, judge.features, _Armies().each
    for player in everyone(game):
        role, ready = _role_of(player, side, rival), sides.forces[player.side].sums[READY]
        describe_army(game, guide, player, role - OWN, ready, armies[player.side], features)
    for player in everyone(game):
        foe, role = rival if player.side == side else side, _role_of(player, side, rival)
        describe_threat(guide, armies[player.side], armies[foe], role - OWN, features)
    describe_outlook(game, guide, side, rival, held, armies[side], armies[rival], features)


@inline
def _options_of(game: Game) -> int:
    """A choice among cards that a plan only guessed at must be made anew when they are seen."""
    key = 0
    if game.board.question == Question.TARGET:
        for at in range(game.board.options_at, game.picked.count):
            key += top_bits(substream(at, game.pieces[game.picked[at]].card), _PART_BITS)
    return key


@kernel
def key_of_choice(game: Game) -> int:
    """Stands for a choice in the midst of something, where `hash` would cost too much."""
    board, key = game.board, _options_of(game)
    for piece in cards_in(game, board.to_move, HAND):
        key += top_bits(substream(0, piece.card), _PART_BITS)
    return key + (board.abilities_resolved << 16 | board.tasks.count << 4 | board.question)


@kernel
def judge_position(game: Game, judge: Judge) -> int:
    """The log-odds of winning, times ONE * ONE, for a player who is still in the game."""
    side, features, rival = judge.side, judge.features, rival_of(game, judge.side)
    judge.part = ON_TURN if side == game.board.on_turn else WAITING
    judge.hash, judge.has_unknown, features.count = 0, False, 0
    clear(judge.hidden)
    describe_moment(game, judge.traits, side, features)
    held = Held()
    for piece in cards_in(game, side, HAND):
        if is_guess(game, judge, piece):
            judge.has_unknown = True
            note(features, judge.traits.unknown)
        else:
            _add_card(game, judge, piece, IN_HAND, states_of(game, piece, IN_HAND))
            if game.rules.sites.zone:
                hold(game, held, piece)
    sides = _Sides()
    for player in everyone(game):
        _add_side(game, judge, player, _role_of(player, side, rival), sides.forces[player.side])
    if game.rules.sites.zone:
        _add_armies(game, judge, sides, rival, held)
    elif judge.traits.second_stat != NONE:
        _add_forces(game, judge, sides, rival)
    key = judge.hash
    for feature in features:
        key += feature * feature * feature
    judge.hash = key + _options_of(game) & HASH
    add_features(judge.network[0], features, judge.part, judge.hidden)
    return output_of(judge.network[0], judge.hidden, judge.part)
