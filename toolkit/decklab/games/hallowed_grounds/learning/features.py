"""What the learned player's network is told of a position.

Side 0 is its own, 1 the next player's, and 2 the third's.
"""

from typing import Annotated

from decklab.engine.state import MAX_PLAYERS
from decklab.games.hallowed_grounds.heuristic.forces import field_attack
from decklab.games.hallowed_grounds.learning.traits import DECK_FACTS, DECK_LEVELS, Traits
from decklab.games.hallowed_grounds.rules.board import can_act
from decklab.games.hallowed_grounds.rules.state import CASTLE_SITE, Player, Rules, Type, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I32, Array, Record
from decklab.players.learned.features import (
    LEVELS,
    SIGNED_LEVELS,
    FeatureNames,
    Features,
    capped,
    level,
    note,
    noted_as_pack,
    scaled,
    signed_level,
)

_SIDES = MAX_PLAYERS
_STATS, _COSTS, _COUNTS, _PLACES = 8, 6, 16, 3

FEATURES = FeatureNames()
_TURN = FEATURES.add("whose turn it is, by players left", 2, _SIDES)
_RULE = FEATURES.add("rulings read the other way", 6)
_DECK = FEATURES.add("deck list", _SIDES, DECK_FACTS, DECK_LEVELS)
_LIFE = FEATURES.add("life", _SIDES, LEVELS)
_HAND = FEATURES.add("cards in hand", _SIDES, LEVELS)
_LIBRARY = FEATURES.add("cards in library", _SIDES, LEVELS)
_LASTS = FEATURES.add("library less the next player's, on turn and waiting", 2, 7)
_POWER = FEATURES.add("Attack on Grounds", _SIDES, LEVELS)
_TOUGHNESS = FEATURES.add("Attack that clearing the Grounds takes", _SIDES, LEVELS)
_GUARD = FEATURES.add("guard", _SIDES, LEVELS)
_SHELTER = FEATURES.add("Area free in the Castle", _SIDES, _COUNTS)
_ROOM = FEATURES.add("Area free on Grounds", _SIDES, LEVELS)
_BRAVE = FEATURES.add("a Brave, by place, Attack and Defense", _SIDES, _PLACES, _STATS, _STATS)
_GROUND = FEATURES.add("a Ground, by Defense with its Braves", _SIDES, LEVELS)
_THREAT = FEATURES.add("Attack less the other's guard and life", _SIDES, 2, SIGNED_LEVELS)
_SWEEP = FEATURES.add(
    "Attack less what clearing the other's Grounds takes", _SIDES, 2, SIGNED_LEVELS
)
_SURVIVING = FEATURES.add("Attack that would outlive the other's", _SIDES, 2, LEVELS)
_BRAVE_IN_HAND = FEATURES.add(
    "a Brave in hand, by Attack, and by Defense, with its Cost", 2, _STATS, _COSTS
)
_GROUND_IN_HAND = FEATURES.add("a Ground in hand, by Area, playable or not", 2, _COUNTS)
_RESERVE = FEATURES.add("Attack in hand that has room, and that has none", 2, LEVELS)
_SPARE = FEATURES.add("Area left after that", LEVELS)
_BURST = FEATURES.add(
    "Attack with the hand, less the next player's guard and life", 2, SIGNED_LEVELS
)
_ANSWER = FEATURES.add(
    "Attack in hand less what clearing the next player's Grounds takes", 2, SIGNED_LEVELS
)
_FEARED = FEATURES.add(
    "the next player's likely Attack less guard and life, what clearing takes, and own Attack",
    3,
    2,
    SIGNED_LEVELS,
)
_LEFT = FEATURES.add("Attack that would outlive that, with the hand", 2, LEVELS)

_MOST_COLOURS = 4


class _Forces(Record):
    """In points: one player's Attack on Grounds, and what would clear those, or fell the Castle."""

    attack: I32
    toughness: I32
    endurance: I32


class _Rooms(Record):
    by_colour: Annotated[Array[I32], _MOST_COLOURS]


@kernel
def unpack(traits: Traits, pack: int, features: Features) -> None:
    """The only packs are the deck lists, each on each side."""
    place, side = pack // _SIDES, pack % _SIDES
    for fact in range(DECK_FACTS):
        group = _DECK + (side * DECK_FACTS + fact) * DECK_LEVELS
        note(features, group + traits.decks[place * DECK_FACTS + fact])


@inline
def _note_board(
    view: View, player: Player, side: int, traits: Traits, features: Features, forces: _Forces
) -> None:
    scale, room, fighters, walls = traits.scale, 0, 0, 0
    for brave in player.braves:
        site = player.sites[brave.site]
        place = (side * _PLACES + (site.type + 1) // 2) * _STATS
        stats = (place + capped(scaled(brave.attack, scale), _STATS)) * _STATS
        note(features, _BRAVE + stats + capped(scaled(brave.defense, scale) - 1, _STATS))
        acts = can_act(view, site)
        fighters, walls = fighters + acts, walls + brave.defense * acts
    for site in player.sites:
        if site.type == Type.GROUND:
            room += site.room
            defense = view.cards[site.card].defense + site.guard
            note(features, _GROUND + side * LEVELS + level(scaled(defense, scale)))
    castle, first = player.sites[CASTLE_SITE], side * LEVELS
    forces.attack = scaled(field_attack(view, player), scale)
    forces.toughness = scaled(walls, scale) + fighters
    forces.endurance = scaled(player.life + castle.guard, scale)
    note(features, _POWER + first + level(forces.attack))
    note(features, _TOUGHNESS + first + level(forces.toughness))
    note(features, _GUARD + first + level(scaled(castle.guard, scale)))
    note(features, _ROOM + first + level(scaled(room, traits.area_scale)))
    note(
        features,
        _SHELTER + side * _COUNTS + capped(scaled(castle.room, traits.area_scale), _COUNTS),
    )
    note(features, _LIFE + first + level(scaled(player.life, scale)))
    note(features, _HAND + first + level(player.hand_size))
    note(features, _LIBRARY + first + level(player.library_size))
    deck_list = player.place * _SIDES + side
    if not noted_as_pack(features, deck_list):
        unpack(traits, deck_list, features)


@inline
def _surviving(ours: _Forces, attack: int) -> int:
    return int(ours.attack * max(0, ours.toughness - attack) / max(1, ours.toughness))


@inline
def _note_clash(moment: int, ours: _Forces, theirs: _Forces, features: Features) -> None:
    first = moment * SIGNED_LEVELS
    note(features, _THREAT + first + signed_level(ours.attack - theirs.endurance))
    note(features, _SWEEP + first + signed_level(ours.attack - theirs.toughness))
    note(features, _SURVIVING + moment * LEVELS + level(_surviving(ours, theirs.attack)))


@inline
def _note_hand(view: View, player: Player, traits: Traits, features: Features) -> int:
    """Returns about how many points of Attack the hand could field."""
    rooms, scale = _Rooms().by_colour, traits.scale
    for site in player.sites:
        rooms[site.colour % _MOST_COLOURS] += site.room * (site.type == Type.GROUND)
    for number in view.hand.choices:
        card = view.cards[number]
        if card.type == Type.GROUND:
            area = capped(scaled(card.area, traits.area_scale), _COUNTS)
            for copy in range(view.hand.copies[number]):
                playable = player.grounds[number] + copy < card.capacity
                rooms[card.colour % _MOST_COLOURS] += card.area * playable
                note(features, _GROUND_IN_HAND + playable * _COUNTS + area)
    fielded = waiting = 0
    for number in view.hand.choices:
        card = view.cards[number]
        cost = capped(scaled(card.cost, traits.area_scale), _COSTS)
        for _ in range(view.hand.copies[number] * (card.type == Type.BRAVE)):
            fits = card.cost <= rooms[card.colour % _MOST_COLOURS]
            rooms[card.colour % _MOST_COLOURS] -= card.cost * fits
            fielded, waiting = fielded + card.attack * fits, waiting + card.attack * (not fits)
            note(
                features,
                _BRAVE_IN_HAND + capped(scaled(card.attack, scale), _STATS) * _COSTS + cost,
            )
            defense = _STATS + capped(scaled(card.defense, scale) - 1, _STATS)
            note(features, _BRAVE_IN_HAND + defense * _COSTS + cost)
    note(features, _RESERVE + level(scaled(fielded, scale)))
    note(features, _RESERVE + LEVELS + level(scaled(waiting, scale)))
    note(
        features,
        _SPARE + level(scaled(rooms[0] + rooms[1] + rooms[2] + rooms[3], traits.area_scale)),
    )
    return scaled(fielded, scale)


@inline
def _note_second_strike(
    ours: _Forces, reserve: int, likely: int, waiting: int, features: Features
) -> None:
    """Who gains by waiting turns on what the unseen hand can do to whatever is fielded."""
    for index, ground in enumerate((ours.endurance, ours.toughness, ours.attack + reserve)):
        first = _FEARED + (2 * index + waiting) * SIGNED_LEVELS
        note(features, first + signed_level(likely - ground))
    note(features, _LEFT + waiting * LEVELS + level(_surviving(ours, likely) + reserve))


@inline
def _note_rulings(rules: Rules, features: Features) -> None:
    unusual = (
        (not rules.attacks_combine)
        | (not rules.ready_on_arrival) << 1
        | rules.castle_braves_attack << 2
        | (not rules.deploy_to_castle) << 3
        | (not rules.target_sheltered_braves) << 4
        | rules.capacity_counts_all << 5
    )
    while unusual:
        note(features, _RULE + lowest_bit(unusual))
        unusual &= unusual - 1


@inline
def describe(view: View, seat: int, traits: Traits, features: Features) -> int:
    board, player = view.board, view.players[seat]
    if not player.alive:
        note(features, _LIFE)
        return 1
    waiting, rival = seat != board.to_move, view.players[board.after[seat]]
    on_turn = waiting + (waiting & (rival.place != board.to_move))
    note(features, _TURN + (board.survivors - 2) * _SIDES + on_turn)
    note(features, _LASTS + waiting * 7 + capped(player.library_size - rival.library_size + 3, 7))
    _note_rulings(view.rules, features)
    ours, theirs, other = _Forces(), _Forces(), player
    for side in range(board.survivors):
        _note_board(view, other, side, traits, features, theirs if side else ours)
        if side:
            _note_clash(2 * side + waiting, theirs, ours, features)
        if side == 1:
            _note_clash(waiting, ours, theirs, features)
            reserve, first = _note_hand(view, player, traits, features), waiting * SIGNED_LEVELS
            burst = ours.attack + reserve - theirs.endurance
            note(features, _BURST + first + signed_level(burst))
            note(features, _ANSWER + first + signed_level(reserve - theirs.toughness))
            promise = traits.promises[rival.place]
            unseen = int((rival.hand_size + waiting) * promise.per_card)
            likely = min(promise.most, theirs.attack + unseen)
            _note_second_strike(ours, reserve, likely, waiting, features)
        other = view.players[board.after[other.place]]
    return waiting
