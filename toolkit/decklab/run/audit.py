"""Plays random games, and checks after every decision that the position is whole."""

from enum import IntEnum, auto
from typing import Annotated

from decklab.engine.flow.dealing import begin
from decklab.engine.flow.running import apply
from decklab.engine.outcomes import UNDECIDED
from decklab.engine.records.position import (
    EVERYONE,
    FIRST_CARD,
    HOME,
    NOBODY,
    STRANDED,
    Game,
    Piece,
    Player,
    Site,
)
from decklab.engine.records.program import MAX_CARDS
from decklab.engine.records.reading import (
    card_of,
    cards_in,
    cards_in_play,
    number_of,
    pile_of,
    viewers_of,
)
from decklab.engine.records.setup import DISCARDS, GONE, HAND, MAX_ZONES, PLAYING, SEAT, SPARE
from decklab.engine.records.sites import size_of
from decklab.jit.kernels import entry, inline, kernel
from decklab.jit.records import I8, I16, I32, I64, U8, Array, Record
from decklab.rulebook.limits import MAX_LANES
from decklab.run.session import Session, choose, deal_game, game_in

_MOST_DECISIONS = 1_000_000


class Fault(IntEnum):
    NONE = 0
    LOST_OR_DOUBLED = auto()
    MISPLACED = auto()
    OVER_A_LIMIT = auto()
    WRONGLY_SEEN = auto()
    NEVER_ENDS = auto()
    MISCOUNTED = auto()


class Audit(Record):
    """One game. `zone` and `card` are where its fault was found, if they say anything."""

    fault: U8
    zone: U8
    winner: I8
    card: I16
    turn: I32
    decisions: I32


class Usage(Record):
    """The keywords and the cards that have been in play, or been played."""

    keywords: I64
    cards: Annotated[Array[bool], MAX_CARDS]


class _Crowds(Record):
    counts: Annotated[Array[I16], MAX_ZONES * MAX_LANES]


class _Sums(Record):
    sites: Annotated[Array[Site], STRANDED]


class _Dealt(Record):
    copies: Annotated[Array[I16], MAX_CARDS]


@inline
def _blame(audit: Audit, fault: int, zone: int, card: int) -> None:
    audit.fault, audit.zone, audit.card = fault, zone, card


@kernel
def _check_piece(game: Game, piece: Piece, side: int, zone: int, audit: Audit) -> None:
    area = game.rules.zones[zone]
    is_there = (
        piece.zone == zone and piece.in_play == area.in_play and (piece.side == side or area.shared)
    )
    has_gone = GONE <= zone <= SPARE
    is_stuck = zone == PLAYING and game.tasks.count == 0
    if not is_there or is_stuck or (has_gone and piece.id < game.board.dealt):
        _blame(audit, Fault.MISPLACED, zone, piece.card)
    viewers = 1 << piece.side if piece.face_down else viewers_of(game, piece.side, zone)
    may_be_shown = game.setup.can_show or viewers == 0
    is_shown = piece.seen_by & ~viewers & EVERYONE != 0 and not may_be_shown
    if not has_gone and (piece.seen_by & viewers != viewers or is_shown):
        _blame(audit, Fault.WRONGLY_SEEN, zone, piece.card)


@kernel
def _check_play(game: Game, player: Player, audit: Audit, usage: Usage) -> int:
    """Gives the sum of the squares of the ids, which no loss and no doubling leaves the same."""
    total, crowds = 0, _Crowds().counts
    for piece in cards_in_play(game, player):
        crowds[game.rules.zones[piece.zone].first_lane + piece.lane] += 1
    for piece in cards_in_play(game, player):
        area = game.rules.zones[piece.zone]
        crowd = crowds[area.first_lane + piece.lane]
        _check_piece(game, piece, player.side, piece.zone, audit)
        if crowd != player.crowds[area.first_lane + piece.lane] or piece.lane >= area.lanes:
            _blame(audit, Fault.MISPLACED, piece.zone, piece.card)
        if player.open_lanes[piece.zone] >> piece.lane & 1 != (crowd < area.room):
            _blame(audit, Fault.MISPLACED, piece.zone, piece.card)
        if 0 < area.limit < crowd:
            _blame(audit, Fault.OVER_A_LIMIT, piece.zone, piece.card)
        usage.cards[piece.card], usage.keywords = True, usage.keywords | piece.keywords
        total += piece.id * piece.id
    return total


@kernel
def _check_piles(game: Game, player: Player, audit: Audit, usage: Usage) -> int:
    total, rules = 0, game.rules
    for zone in range(SEAT + 1, rules.zones.count):
        if rules.zones[zone].in_play or (rules.zones[zone].shared and player.side > 0):
            continue
        last = NOBODY
        for piece in cards_in(game, player.side, zone):
            _check_piece(game, piece, player.side, zone, audit)
            if piece.before != last:
                _blame(audit, Fault.MISPLACED, zone, piece.card)
            if piece.was_played:
                usage.cards[piece.card], usage.keywords = True, usage.keywords | piece.keywords
            total, last = total + piece.id * piece.id, piece.id
        if last != pile_of(game, player.side, zone).last:
            _blame(audit, Fault.MISPLACED, zone, 0)
    if rules.when_hand_is_full != DISCARDS and player.piles[HAND].count > rules.hand_limit:
        _blame(audit, Fault.OVER_A_LIMIT, HAND, 0)
    return total


@kernel
def _check_sites(game: Game, player: Player, audit: Audit) -> None:
    """The sums that are kept as cards come, go and change are what the cards now add up to."""
    kept, sums, rules = game.sites[player.side], _Sums().sites, game.rules
    for piece in cards_in_play(game, player):
        card, number = card_of(game, piece), piece.site % STRANDED
        if not card.needs_site:
            continue
        site, size = sums[number], size_of(game, piece)
        is_stranded = number < kept.count and kept[number].holder == NOBODY
        if number >= kept.count or is_stranded != (piece.site >= STRANDED) or piece.face_down:
            _blame(audit, Fault.MISPLACED, piece.zone, piece.card)
        if card.is_creature:
            site.creatures, site.room = site.creatures + 1, site.room - size
            site.guard += number_of(game, piece, rules.combat.health)
            site.attack += number_of(game, piece, rules.combat.attack)
        else:
            if site.holder:
                _blame(audit, Fault.MISPLACED, piece.zone, piece.card)
            site.holder = piece.id
            site.room += number_of(game, piece, rules.sites.area)
            sums[HOME].room -= size * (number != HOME)
    for number in range(kept.count):
        site, other = sums[number], kept[number]
        has_same = site.holder == other.holder and site.creatures == other.creatures
        is_as_strong = site.guard == other.guard and site.attack == other.attack
        if not (has_same and is_as_strong and site.room == other.room):
            _blame(audit, Fault.MISCOUNTED, rules.sites.zone, 0)


@kernel
def check(game: Game, audit: Audit, usage: Usage) -> None:
    total = 0
    for player in game.players:
        total += _check_play(game, player, audit, usage) + _check_piles(game, player, audit, usage)
        if game.rules.sites.zone:
            _check_sites(game, player, audit)
    for index in range(FIRST_CARD, game.pieces.count):
        total -= index * index
    if total:
        _blame(audit, Fault.LOST_OR_DOUBLED, 0, 0)


@kernel
def _count_dealt(game: Game, dealt: _Dealt, sign: int) -> int:
    """Adds the dealt cards to their `copies`, or takes them off. Gives one that is left."""
    copies, left = dealt.copies, -1
    for index in range(FIRST_CARD, game.board.dealt):
        copies[game.pieces[index].printed] += sign
    for card in range(game.cards.count if sign < 0 else 0):
        left = card if copies[card] else left
    return left


@entry
def audit_game(session: Session, number: int, audit: Audit, usage: Usage) -> None:
    game, board, dealt = game_in(session), session.position, _Dealt()
    deal_game(session, number)
    begin(game)
    _count_dealt(game, dealt, 1)
    while board.winner == UNDECIDED and audit.fault == Fault.NONE:
        check(game, audit, usage)
        apply(game, choose(session))
        audit.decisions += 1
        if audit.decisions == _MOST_DECISIONS:
            audit.fault = Fault.NEVER_ENDS
    if board.winner >= 0:
        check(game, audit, usage)
    changed = _count_dealt(game, dealt, -1)
    if changed >= 0:
        _blame(audit, Fault.LOST_OR_DOUBLED, 0, changed)
    audit.winner, audit.turn = board.winner, board.turn
