"""What the learned player's network is told of a position. Side 0 is its own, and 1 the other."""

from decklab.games.living_hell.effects.language import Keyword
from decklab.games.living_hell.learning.traits import (
    DECK_FACTS,
    DECK_LEVELS,
    STATS,
    TRAITS,
    Traits,
)
from decklab.games.living_hell.rules.cards import FACE_DOWN, Type
from decklab.games.living_hell.rules.combat import wall_of
from decklab.games.living_hell.rules.payments import can_enter
from decklab.games.living_hell.rules.pieces import attack_of
from decklab.games.living_hell.rules.state import Piece, Player, View
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import lowest_bit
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

_TRAITS = TRAITS.count
_COUNTS, _MARGINS, _KEYWORDS = 9, 9, len(Keyword)
_FAR_OFF = 5  # What a card in hand is hardly matters, if its graveyard is short of more than this.

FEATURES = FeatureNames()
_TURN = FEATURES.add("turn, own and waiting", 2, _COUNTS)
_RULE = FEATURES.add("rulings read the other way", 2)
_DECK = FEATURES.add("deck list", 2, DECK_FACTS, DECK_LEVELS)
_LIFE = FEATURES.add("life", 2, LEVELS)
_HAND = FEATURES.add("cards in hand", 2, _COUNTS)
_LIBRARY = FEATURES.add("cards in library", 2, LEVELS)
_BURIED = FEATURES.add("creatures in the graveyard", 2, _COUNTS)
_SLOTS = FEATURES.add("creatures, and whether their slots are full", 2, 2, _COUNTS)
_SUPPORT = FEATURES.add("face-down cards, and whether support slots are full", 2, 2, 4)
_THREAT = FEATURES.add("Attack less the other's life, on turn and waiting", 2, 2, SIGNED_LEVELS)
_ATTACK = FEATURES.add("a creature's Attack, by position", 2, 2, STATS)
_DEFENSE = FEATURES.add("a creature's Defense, by position", 2, 2, STATS)
_KEYWORD = FEATURES.add("a creature's keyword, by Attack", 2, _KEYWORDS, STATS)
_COUNTERS = FEATURES.add("counters on a card", 2, _COUNTS)
_WALL = FEATURES.add(
    "a creature against the other's strongest, on turn and waiting", 2, 2, 2, _MARGINS
)
_IN_PLAY = FEATURES.add("a trait of a card in play", 2, _TRAITS)
_IN_HAND = FEATURES.add("a trait of a card in hand", _TRAITS)
_WAITING = FEATURES.add("a card in hand that is short of graveyard, life, tributes or else", 4, 4)
_BEST = FEATURES.add("the best creature in hand against the other's highest wall", _MARGINS + 1)
_REACH = FEATURES.add("creatures in hand, and enemy creatures", 4, 4)

# Packs: each deck list on each side, and then each card in play on each side, or in hand.
_DECK_PACKS, _HELD, _CARD_PLACES = 4, 2, 3


@kernel
def unpack(traits: Traits, pack: int, features: Features) -> None:
    if pack < _DECK_PACKS:
        place, side = pack // 2, pack % 2
        for fact in range(DECK_FACTS):
            group = _DECK + (side * DECK_FACTS + fact) * DECK_LEVELS
            note(features, group + traits.decks[place * DECK_FACTS + fact])
        return
    card = traits.cards[(pack - _DECK_PACKS) // _CARD_PLACES]
    place = (pack - _DECK_PACKS) % _CARD_PLACES
    for trait in card.in_hand if place == _HELD else card.in_play:
        note(features, (_IN_HAND if place == _HELD else _IN_PLAY + place * _TRAITS) + trait)


@inline
def _note_all(traits: Traits, pack: int, features: Features) -> None:
    if not noted_as_pack(features, pack):
        unpack(traits, pack, features)


@inline
def _note_card(traits: Traits, number: int, place: int, features: Features) -> None:
    _note_all(traits, _DECK_PACKS + number * _CARD_PLACES + place, features)


@inline
def _note_piece(piece: Piece, text: int, side: int, traits: Traits, features: Features) -> None:
    _note_card(traits, text, side, features)
    if piece.counters:
        note(features, _COUNTERS + side * _COUNTS + capped(piece.counters - 1, _COUNTS))


@inline
def _margin(difference: int, scale: int) -> int:
    """The least difference decides a combat, so none is rounded away."""
    points = max(scaled(abs(difference), scale), difference != 0)
    return capped(_MARGINS // 2 + (points if difference > 0 else -points), _MARGINS)


@inline
def _strongest(player: Player) -> int:
    strongest = 0
    for creature in player.creatures:
        strongest = max(strongest, creature.attack)
    return strongest


@inline
def _note_creatures(
    view: View, player: Player, side: int, traits: Traits, features: Features
) -> None:
    enemy, scale = view.players[1 - player.place], traits.scale
    moment = 2 * side + (player.place != view.board.on_turn)
    total, strongest = 0, _strongest(enemy)
    for creature in player.creatures:
        posture, attack = (
            2 * side + creature.defending,
            capped(scaled(creature.attack, scale), STATS),
        )
        note(features, _ATTACK + posture * STATS + attack)
        note(features, _DEFENSE + posture * STATS + capped(scaled(creature.defense, scale), STATS))
        margin = _margin(wall_of(creature) - strongest, scale)
        note(features, _WALL + (2 * moment + creature.defending) * _MARGINS + margin)
        keywords = creature.keyword_bits
        while keywords:
            keyword, keywords = lowest_bit(keywords), keywords & keywords - 1
            note(features, _KEYWORD + (_KEYWORDS * side + keyword) * STATS + attack)
        _note_piece(creature, creature.text, side, traits, features)
        total += attack_of(creature)
    note(
        features,
        _THREAT
        + moment * SIGNED_LEVELS
        + signed_level(scaled(total - enemy.life, traits.life_scale)),
    )
    full = player.creatures.count >= view.rules.creature_slots
    note(features, _SLOTS + (2 * side + full) * _COUNTS + player.creatures.count)


@inline
def _note_supports(
    view: View, player: Player, side: int, traits: Traits, features: Features
) -> None:
    face_down = 0
    for slot, support in enumerate(player.supports):
        hidden = support.card == FACE_DOWN
        face_down += hidden
        number = view.hand.traps[slot] if hidden & (side == 0) else support.text
        _note_piece(support, number, side, traits, features)
    if player.boost_count:
        _note_piece(player.boost, player.boost.text, side, traits, features)
    full = player.supports.count >= view.rules.support_slots
    note(features, _SUPPORT + (2 * side + full) * 4 + capped(face_down, 4))


@inline
def _note_hand(view: View, player: Player, traits: Traits, features: Features) -> None:
    enemy, best, creatures = view.players[1 - player.place], -1, 0
    for number in view.hand.choices:
        card = view.cards[number]
        missing = card.graveyard_needed - player.graveyard_creatures
        for _ in range(view.hand.copies[number] * (missing <= _FAR_OFF)):
            _note_card(traits, number, _HELD, features)
        if missing > 0:
            note(features, _WAITING + capped(missing - 1, 4))
        elif player.life > card.most_life:
            note(
                features,
                _WAITING + 4 + capped(scaled(player.life - card.most_life, traits.scale) // 3, 4),
            )
        elif card.tribute > player.creatures.count:
            note(features, _WAITING + 8 + capped(card.tribute - player.creatures.count - 1, 4))
        elif card.demanding and not can_enter(view, player, card, True):
            note(features, _WAITING + 12 + (card.type == Type.CREATURE))
        elif card.type == Type.CREATURE:
            best, creatures = max(best, card.attack), creatures + view.hand.copies[number]
    wall = 0
    for creature in enemy.creatures:
        wall = max(wall, wall_of(creature))
    note(features, _BEST + (_margin(best - wall, traits.scale) if creatures else _MARGINS))
    note(features, _REACH + 4 * capped(creatures, 4) + capped(enemy.creatures.count, 4))


@inline
def describe(view: View, seat: int, traits: Traits, features: Features) -> int:
    waiting = seat != view.board.on_turn
    note(features, _TURN + waiting * _COUNTS + capped(view.board.turn - 1, _COUNTS))
    if view.rules.empty_deck_loses:
        note(features, _RULE)
    if view.rules.defense_rebound:
        note(features, _RULE + 1)
    for side in range(2):
        player = view.players[seat ^ side]
        _note_all(traits, 2 * player.place + side, features)
        note(features, _LIFE + side * LEVELS + level(scaled(player.life, traits.life_scale)))
        note(features, _HAND + side * _COUNTS + capped(player.hand_size, _COUNTS))
        note(features, _LIBRARY + side * LEVELS + level(player.library_size))
        note(features, _BURIED + side * _COUNTS + capped(player.graveyard_creatures, _COUNTS))
        _note_creatures(view, player, side, traits, features)
        _note_supports(view, player, side, traits, features)
    _note_hand(view, view.players[seat], traits, features)
    return waiting
