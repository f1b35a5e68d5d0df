"""The features of a game with sites: what stands on them, and what a hand could add to that."""

from typing import Annotated

from decklab.engine.records.actions import Move, move_of, site_of, subject_of, target_of
from decklab.engine.records.position import HOME, STRANDED, Game, Piece, Player
from decklab.engine.records.reading import card_of, is_player, number_of, pile_of
from decklab.engine.records.setup import DECK, HAND, HEALS_AT_ONCE
from decklab.engine.records.sites import can_rescue, size_of
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
from decklab.jit.records import I16, I32, List, Record
from decklab.players.features import life_of
from decklab.players.guide import ARMY_GAPS, ARMY_SUMS, PROMISE_SCALE, Guide
from decklab.players.levels import LEVELS, SIGNED_LEVELS, level, scaled, signed_level
from decklab.players.network import Features, note
from decklab.players.sieges import Force, guard_left, needed_for, spending_on, standing_of

_MOST_HELD, _MOST_ROOMS = 30, 16
_HALF = PROMISE_SCALE // 2


class Army(Record):
    """In points: the `attack` on sites, the part that is `ready` in this or its next turn, and the
    attack that would clear those sites or take its player's life."""

    attack: I32
    ready: I32
    toughness: I32
    endurance: I32


class Held(Record):
    """The cards that a player knows they have in hand."""

    creatures: Annotated[List[I16], _MOST_HELD + 1]
    sites: Annotated[List[I16], _MOST_HELD + 1]


class _Room(Record):
    colour: I32
    room: I32
    card: I16


class _Rooms(Record):
    each: Annotated[List[_Room], _MOST_ROOMS + 1]


@inline
def hold(game: Game, held: Held, piece: Piece) -> None:
    card, creatures, sites = card_of(game, piece), held.creatures, held.sites
    creatures[creatures.count] = sites[sites.count] = piece.id
    creatures.count = min(creatures.count + card.is_creature, _MOST_HELD)
    sites.count = min(sites.count + (card.needs_site > card.is_creature), _MOST_HELD)


@inline
def _points(guide: Guide, amount: int) -> int:
    return scaled(amount, guide.stat_scales[guide.second_stat])


@inline
def _area(game: Game, guide: Guide, amount: int) -> int:
    return scaled(amount, guide.stat_scales[game.rules.sites.area])


@inline
def _rounded(guide: Guide, amount: int) -> int:
    """Up in a share of the games, so that one swapped card cannot change how all are played."""
    return (amount + guide.dither) // PROMISE_SCALE


@inline
def _note_sum(first: int, row: int, amount: int, features: Features) -> None:
    note(features, first + row * LEVELS + level(amount))


@inline
def _note_gap(first: int, row: int, amount: int, features: Features) -> None:
    note(features, first + row * SIGNED_LEVELS + signed_level(amount))


@kernel
def describe_army(
    game: Game, guide: Guide, player: Player, side: int, ready: int, army: Army, features: Features
) -> None:
    """`side` counts from the viewer's own. `ready` is the attack that they have left this turn."""
    sites, first = game.sites[player.side], guide.army_sums + side * ARMY_SUMS * LEVELS
    attack = toughness = room = stranded = 0
    for number in range(game.rules.sites.first_fighting, sites.count):
        site, is_held = sites[number], sites[number].holder != 0
        attack, stranded = attack + site.attack * is_held, stranded + site.attack * (not is_held)
        room += site.room * is_held
        clearing = _points(guide, site.guard) + site.creatures
        if is_held and number != HOME:
            bar = _points(
                guide, needed_for(game, game.pieces[site.holder]) - game.rules.combat.grace
            )
            _note_sum(first, 0, bar, features)
            clearing = (bar + 1) * (site.creatures > 0) if game.rules.sites.shelter else clearing
        toughness += clearing * is_held
    army.attack, army.toughness = _points(guide, attack), toughness
    army.ready = _points(guide, ready if player.side == game.board.on_turn else attack)
    army.endurance = _points(guide, life_of(game, player.side) + guard_left(game, player.side))
    _note_sum(first, 1, army.attack, features)
    _note_sum(first, 2, army.toughness, features)
    _note_sum(first, 3, _points(guide, sites[HOME].guard), features)
    _note_sum(first, 4, _area(game, guide, sites[HOME].room), features)
    _note_sum(first, 5, _area(game, guide, room), features)
    _note_sum(first, 6, _points(guide, stranded), features)
    promise = guide.promises[player.side]
    _note_sum(first, 7, army.ready, features)
    _note_sum(first, 8, _rounded(guide, 4 * promise.per_card - _HALF), features)
    _note_sum(first, 9, _rounded(guide, promise.health), features)


@inline
def _surviving(army: Army, attack: int) -> int:
    return int(army.attack * max(0, army.toughness - attack) / max(1, army.toughness))


@inline
def describe_threat(guide: Guide, army: Army, against: Army, side: int, features: Features) -> None:
    first = guide.army_gaps + side * ARMY_GAPS * SIGNED_LEVELS
    _note_gap(first, 0, army.ready - against.endurance, features)
    _note_gap(first, 1, army.ready - against.toughness, features)
    _note_gap(first, 2, _surviving(army, against.ready), features)


@inline
def _add_room(rooms: _Rooms, colour: int, room: int, card: int) -> None:
    added = rooms.each[rooms.each.count]
    added.colour, added.room, added.card = colour, room, card
    rooms.each.count = min(rooms.each.count + 1, _MOST_ROOMS)


@inline
def _lay_sites(game: Game, side: int, held: Held, rooms: _Rooms) -> int:
    """Lists the room there would be with those in hand. Gives the attack that they would rescue."""
    sites, rules, rescued, attack = game.sites[side], game.rules.sites, 0, 0
    for number in range(HOME + 1, sites.count):
        if sites[number].holder:
            _add_room(rooms, sites[number].colour, sites[number].room, sites[number].card)
    for index in held.sites:
        piece, laid = game.pieces[index], 0
        card = card_of(game, piece)
        for room in rooms.each:
            laid += rules.counts_all | (room.card == card.same)
        if card.has_capacity and laid >= number_of(game, piece, rules.capacity):
            continue
        area = number_of(game, piece, rules.area)
        for number in range(HOME + 1, min(sites.count, _MOST_ROOMS)):
            if can_rescue(game, piece, sites[number]) and not rescued >> number & 1:
                rescued, area = rescued | 1 << number, area + sites[number].room
                attack += sites[number].attack
                break
        _add_room(rooms, card.colour, area, card.same)
    return attack


@inline
def _describe_hand(game: Game, guide: Guide, side: int, held: Held, features: Features) -> int:
    """Gives about how many points it could add to the next attack."""
    rooms, waiting, spare = _Rooms(), 0, 0
    rescued, fielded, rules = _lay_sites(game, side, held, rooms), 0, game.rules.sites
    at_home = game.sites[side][HOME].room if rules.home_from_hand > rules.first_fighting else -1
    for index in held.creatures:
        piece = game.pieces[index]
        size, is_placed = size_of(game, piece), False
        for room in rooms.each:
            fits = (room.colour == card_of(game, piece).colour) & (size <= room.room)
            room.room, is_placed = room.room - size * (fits > is_placed), is_placed | fits
        if size <= at_home and not is_placed:
            at_home, is_placed = at_home - size, True
        attack = number_of(game, piece, game.rules.combat.attack)
        fielded, waiting = fielded + attack * is_placed, waiting + attack * (not is_placed)
    for room in rooms.each:
        spare += room.room
    _note_sum(guide.reserves, 0, _points(guide, rescued + fielded), features)
    _note_sum(guide.reserves, 1, _points(guide, waiting), features)
    _note_sum(guide.reserves, 2, _area(game, guide, spare), features)
    return _points(guide, rescued + fielded * (not game.rules.combat.waits))


@inline
def _describe_rulings(game: Game, guide: Guide, features: Features) -> None:
    combat, sites = game.rules.combat, game.rules.sites
    unusual = (combat.damage == HEALS_AT_ONCE) | combat.waits << 1 | sites.shelter << 2
    unusual |= (not sites.first_fighting) << 3 | (not sites.home_from_hand) << 4
    unusual |= sites.counts_all << 5 | (game.board.players_left > 2) << 6
    while unusual:
        note(features, guide.rulings + lowest_bit(unusual))
        unusual &= unusual - 1


@kernel
def describe_outlook(
    game: Game,
    guide: Guide,
    side: int,
    rival: int,
    held: Held,
    ours: Army,
    theirs: Army,
    features: Features,
) -> None:
    """Who gains by waiting turns on what each hand can do to whatever the other side fields."""
    reserve, first = _describe_hand(game, guide, side, held, features), guide.outlooks
    promise, unseen = guide.promises[rival], pile_of(game, rival, HAND).count + 1
    unseen *= not game.rules.combat.waits
    likely = theirs.attack + _rounded(guide, max(0, unseen * promise.per_card - _HALF))
    likely = min(likely, max(_rounded(guide, promise.most), theirs.attack))
    _note_gap(first, 0, ours.ready + reserve - theirs.endurance, features)
    _note_gap(first, 1, ours.ready + reserve - theirs.toughness, features)
    _note_gap(first, 2, likely - ours.endurance, features)
    _note_gap(first, 3, likely - ours.toughness, features)
    _note_gap(first, 4, likely - ours.attack - reserve, features)
    _note_gap(first, 5, _surviving(ours, likely) + reserve, features)
    lasts = pile_of(game, side, DECK).count - pile_of(game, rival, DECK).count
    _note_gap(first, 6, max(-3, min(lasts, 3)), features)
    _describe_rulings(game, guide, features)


@inline
def _describe_siege(game: Game, guide: Guide, force: Force, at: Piece, features: Features) -> None:
    needed, first = needed_for(game, at), guide.site_moves
    if is_player(at):
        taken = force.total - needed + 1
        _note_gap(first, 0, _points(guide, taken), features)
        _note_gap(first, 1, _points(guide, taken - life_of(game, at.side)), features)
        return
    spent, site = spending_on(game, force, needed)[0], game.sites[at.side][at.site % STRANDED]
    is_creature = card_of(game, at).is_creature
    row = 2 + 3 * (standing_of(at) + 1 if is_creature else 0)
    _note_gap(first, row, _points(guide, spent), features)
    _note_gap(first, row + 1, _points(guide, force.total - spent), features)
    _note_gap(first, row + 2, _points(guide, site.attack), features)


@inline
def describe_site_move(
    game: Game, guide: Guide, force: Force, action: int, features: Features
) -> None:
    piece, number, first = game.pieces[subject_of(action)], site_of(action), guide.site_moves
    if move_of(action) == Move.ATTACK:
        _describe_siege(game, guide, force, game.pieces[target_of(action)], features)
    elif move_of(action) == Move.PLAY and card_of(game, piece).needs_site:
        sites = game.sites[piece.side]
        if card_of(game, piece).is_creature:
            left = _area(game, guide, sites[number].room - size_of(game, piece))
            _note_gap(first, 14 + (number == HOME), left, features)
        else:
            rescued = sites[number].attack if number < sites.count else 0
            _note_gap(first, 16, _points(guide, rescued), features)
