"""What can be read off a position."""

from decklab.effects.words import Trait
from decklab.engine.records.position import (
    EVERYONE,
    FIRST_CARD,
    FIRST_PLAYER,
    Abilities,
    Game,
    Piece,
    Pile,
    Player,
)
from decklab.engine.records.program import COUNTERS, DAMAGE, IN_ATTACK, MAX_AMOUNT, PRINTED, STANCE
from decklab.engine.records.setup import (
    BY_ALL,
    BY_OWNER,
    HAND,
    MAX_ABILITIES,
    PLAYING,
    POSITIONS,
    SEAT,
    SPARE,
    Card,
)
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.records import Chain, chain

# Players and zones


@inline
def players_from(game: Game, side: int) -> Chain[Player]:
    """Those who are not out, in the order that they sit."""
    first = game.players[side].after if game.players[side].is_out else side
    return chain(game.players, first, game.board.players_left)


@inline
def everyone(game: Game) -> Chain[Player]:
    return players_from(game, game.board.on_turn)


@inline
def opponents_of(game: Game, side: int) -> Chain[Player]:
    return chain(game.players, game.players[side].after, game.board.players_left - 1)


@inline
def piece_of(game: Game, side: int) -> Piece:
    return game.pieces[FIRST_PLAYER + side]


@inline
def is_player(piece: Piece) -> bool:
    return FIRST_PLAYER <= piece.id < FIRST_CARD


@inline
def pile_of(game: Game, side: int, zone: int) -> Pile:
    """The first player keeps the shared ones."""
    return game.players[0 if game.rules.zones[zone].shared else side].piles[zone]


@inline
def cards_in(game: Game, side: int, zone: int) -> Chain[Piece]:
    pile = pile_of(game, side, zone)
    return chain(game.pieces, pile.first, pile.count)


@inline
def hand_of(game: Game, player: Player) -> Chain[Piece]:
    return chain(game.pieces, player.piles[HAND].first, player.piles[HAND].count)


@inline
def in_play(game: Game, player: Player) -> Chain[Piece]:
    """The player, and then their cards."""
    return chain(game.pieces, player.piles[SEAT].first, player.piles[SEAT].count)


@inline
def cards_in_play(game: Game, player: Player) -> Chain[Piece]:
    return chain(game.pieces, piece_of(game, player.side).after, player.piles[SEAT].count - 1)


@inline
def has_room(game: Game, side: int, zone: int, lane: int, freed: int) -> bool:
    area = game.rules.zones[zone]
    return game.players[side].crowds[area.first_lane + lane] - freed < area.room


@inline
def viewers_of(game: Game, side: int, zone: int) -> int:
    seen_by = game.rules.zones[zone].seen_by
    return EVERYONE if seen_by == BY_ALL else 1 << side if seen_by == BY_OWNER else 0


# A piece


@inline
def card_of(game: Game, piece: Piece) -> Card:
    return game.cards[piece.card]


@inline
def has(game: Game, piece: Piece, keyword: int) -> bool:
    return piece.keywords & game.setup.giving[keyword] != 0


@inline
def bonus_at(game: Game, piece: Piece, stat: int) -> int:
    return piece.id * game.rules.stats + stat


@inline
def total_of(game: Game, piece: Piece, stat: int) -> int:
    """It may be below 0."""
    return card_of(game, piece).stats[stat] + game.board.bonuses[bonus_at(game, piece, stat)]


@inline
def stat_of(game: Game, piece: Piece, stat: int) -> int:
    return max(0, total_of(game, piece, stat))


@inline
def number_of(game: Game, piece: Piece, stat: int) -> int:
    """The same, held low enough for a whole table's to be added up."""
    if not piece.is_changed:
        return card_of(game, piece).stats[stat]
    return min(stat_of(game, piece, stat), MAX_AMOUNT)


@inline
def health_of(game: Game, piece: Piece) -> int:
    combat = game.rules.combat
    return total_of(game, piece, combat.health) + combat.grace - piece.damage


@kernel
def number_on(game: Game, piece: Piece, index: int) -> int:
    """As a text reads it."""
    if index == COUNTERS:
        return piece.counters
    if index == DAMAGE:
        return piece.damage
    if index == STANCE:
        return (IN_ATTACK + piece.defending) * (piece.in_play and card_of(game, piece).is_creature)
    if piece.face_down:
        return 0
    if index >= PRINTED:
        return max(0, card_of(game, piece).stats[index - PRINTED])
    damage = piece.damage if index == game.rules.combat.health else 0
    return min(max(0, total_of(game, piece, index) - damage), MAX_AMOUNT)


@kernel
def last_number_on(game: Game, piece: Piece, index: int) -> int:
    """The same, or what it was as the card left play in this action."""
    departed = game.board.departed
    for at in range(0 if piece.in_play else departed.count, 0, -1):
        if departed[at - 1].piece == piece.id and departed[at - 1].index == index:
            return departed[at - 1].amount
    return number_on(game, piece, index)


@inline
def is_in_a_pile(piece: Piece) -> bool:
    return not piece.in_play and not PLAYING <= piece.zone <= SPARE


@inline
def is_waiting(game: Game, piece: Piece) -> bool:
    waits = piece.is_new & game.rules.combat.waits & card_of(game, piece).is_creature
    return waits & (not has(game, piece, Trait.CAN_ATTACK_AT_ONCE))


@inline
def names_position(game: Game, card: Card) -> bool:
    """Whether the action that plays a card does."""
    return (
        card.is_creature and game.rules.combat.style == POSITIONS and not game.rules.asks_one_by_one
    )


@inline
def is_of_sort(game: Game, piece: Piece, sort: int) -> bool:
    return game.setup.sorts[sort].has[piece.card]


@inline
def are_copies(game: Game, one: Piece, other: Piece) -> bool:
    """In a pile, where they count as one choice."""
    is_same = card_of(game, one).same == card_of(game, other).same and one.zone == other.zone
    is_alike = game.rules.zones[one.zone].shared or (
        one.side == other.side and one.owner == other.owner
    )
    return is_same and is_alike and not (one.in_play or one.altered or other.altered)


# Abilities


@inline
def listens_for(game: Game, piece: Piece, event: int) -> bool:
    own = card_of(game, piece).events >> event & 1
    return own | piece.keywords & game.setup.keywords_for[event] != 0


@inline
def abilities_of(game: Game, piece: Piece, event: int) -> Abilities:
    """Those of its text, and then of its keywords. The list lasts until the next call."""
    found, count, span = game.scratch.abilities, 0, card_of(game, piece).abilities[event]
    for index in range(span.first, span.first if piece.silenced else span.end):
        found[count], count = index, count + 1
    span = game.setup.keyword_abilities[event]
    for index in range(span.first, span.end):
        found[count] = index
        count += piece.keywords & game.abilities[index].keywords != 0
    found.count = count
    return found


@inline
def use_of(game: Game, piece: Piece, side: int, ability: int) -> tuple[int, int]:
    """The piece and the number under which an ability's once in a turn is noted."""
    shared = game.abilities[ability].shares
    if game.abilities[ability].counts_copies or card_of(game, piece).is_trap:
        return FIRST_PLAYER + side, piece.card * MAX_ABILITIES + shared
    return piece.id, shared


@seldom
def has_used(game: Game, piece: Piece, side: int, ability: int) -> bool:
    user, number = use_of(game, piece, side, ability)
    for use in game.board.used:  # noqa: SIM110
        if use.piece == user and use.amount == number:
            return True
    return False
