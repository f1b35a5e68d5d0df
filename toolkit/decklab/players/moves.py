"""The features of a move, for a player who looks nowhere ahead.

A move is known by a glance at the table, by the card that acts and the one acted on, and by how
their numbers compare with each other and with the creatures around them.
"""

from typing import Annotated

from decklab.engine.records.actions import (
    DEFENDING,
    LANE,
    Move,
    is_own_move,
    move_of,
    nth_number_of,
    option_of,
    own_move_of,
    site_of,
    subject_of,
    target_of,
)
from decklab.engine.records.position import HOME, NOBODY, Game, Piece, Player, Question
from decklab.engine.records.program import NONE, OWN_TALLY, Op, Step
from decklab.engine.records.reading import card_of, cards_in, cards_in_play, is_player, stat_of
from decklab.engine.records.setup import HAND, NO_COMBAT, POSITIONS
from decklab.jit.kernels import inline, kernel
from decklab.jit.native import clear, lowest_bit
from decklab.jit.records import I32, U8, Array, List, Record
from decklab.players.armies import (
    Army,
    Held,
    describe_army,
    describe_outlook,
    describe_site_move,
    describe_threat,
    hold,
)
from decklab.players.features import (
    Forces,
    add_hidden_to_forces,
    add_to_forces,
    bar_of,
    deed_of,
    describe_duels,
    describe_forces,
    describe_moment,
    describe_player,
    life_of,
    rival_of,
    second_stat_of,
    signed_step,
    states_of,
    step_of,
)
from decklab.players.guide import (
    AIMS,
    ATTACK,
    CLASHES,
    COUNT,
    DEEDS,
    FRONTS,
    GAPS,
    GUARD,
    IN_HAND,
    OTHER,
    OUTCOMES,
    OWN,
    READY,
    RIVAL,
    SIGNED_STEPS,
    STEPS,
    SUMS,
    WAYS,
    Guide,
)
from decklab.players.levels import LEVELS, level, scaled
from decklab.players.network import Features, note
from decklab.players.sieges import Force, muster

_QUESTIONS, _SUMS = len(Question), len(SUMS)
_MOST_CREATURES, _MOST_STEPS_READ, _DEEDS_NOTED = 16, 10, 3
# What the card that acts does to the other: it attacks, blocks, or a step of its text does.
_ATTACKS, _BLOCKS, _HURTS, _AFFECTS = range(CLASHES)
# Aims, after the roles of cards in hand and in play.
_IN_PILE, _NO_AIM, _PLAYERS = OTHER + 1, OTHER + 2, OTHER + 3


class _Creature(Record):
    attack: I32
    second: I32
    lane: U8


class _Side(Record):
    """Its `creatures` are those that could fight back, in points."""

    forces: Forces
    creatures: Annotated[List[_Creature], _MOST_CREATURES + 1]


class Glance(Record):
    """What the player to move has taken in of their own side, and of their rival's."""

    sides: Annotated[Array[_Side], 2]
    force: Force
    rival: U8


@inline
def is_seen(game: Game, piece: Piece) -> bool:
    return piece.seen_by >> game.board.to_move & 1 != 0


@inline
def role_of(game: Game, glance: Glance, piece: Piece) -> int:
    """A card in a pile is described as one in hand is."""
    if not (piece.in_play or is_player(piece)):
        return IN_HAND
    return (
        OWN if piece.side == game.board.to_move else RIVAL if piece.side == glance.rival else OTHER
    )


@inline
def actor_of(game: Game, action: int) -> Piece:
    """The card that is played or used, or else the one whose text asks. A siege has none."""
    if Question.TARGET <= game.board.question <= Question.AMOUNT:
        return game.pieces[game.tasks[game.tasks.count - 1].holder]
    is_siege = game.rules.sites.zone != 0 and move_of(action) == Move.ATTACK
    return game.pieces[NOBODY if is_siege else subject_of(action)]


@inline
def _in_points(guide: Guide, amount: int) -> int:
    return scaled(amount, guide.stat_scales[guide.second_stat])


@inline
def _measure(game: Game, guide: Guide, piece: Piece, creature: _Creature) -> _Creature:
    creature.attack = _in_points(guide, stat_of(game, piece, guide.first_stat))
    creature.second, creature.lane = (
        _in_points(guide, second_stat_of(game, guide, piece)),
        piece.lane,
    )
    if game.rules.combat.style == POSITIONS:
        creature.second = bar_of(game, guide, piece, piece.defending)
    return creature


@inline
def _is_known_creature(game: Game, guide: Guide, piece: Piece) -> bool:
    is_creature = guide.second_stat != NONE and card_of(game, piece).is_creature
    return is_creature and is_seen(game, piece) and not guide.is_dead[piece.card]


@inline
def _describe_holding(
    game: Game, guide: Guide, piece: Piece, role: int, features: Features
) -> None:
    card, price = card_of(game, piece), STEPS
    if is_seen(game, piece) and not guide.is_dead[piece.card]:
        price = step_of(scaled(card.due, guide.tally_scales[card.tally]))
    note(features, guide.holdings + (role * guide.types + card.type) * (STEPS + 1) + price)


@inline
def _describe_side(
    game: Game, guide: Guide, player: Player, role: int, side: _Side, features: Features
) -> None:
    describe_player(game, guide, player, role - OWN, features)
    clear(side.forces)
    creatures, creatures.count = side.creatures, 0
    for piece in cards_in_play(game, player):
        if _is_known_creature(game, guide, piece):
            add_to_forces(game, guide, piece, states_of(game, piece, role), side.forces)
            _measure(game, guide, piece, creatures[creatures.count])
            creatures.count = min(creatures.count + (not piece.exhausted), _MOST_CREATURES)
        else:
            _describe_holding(game, guide, piece, role, features)
            if not is_seen(game, piece):
                add_hidden_to_forces(game, guide, piece, side.forces)


@inline
def _describe_armies(game: Game, guide: Guide, glance: Glance, features: Features) -> None:
    side, rival, held, ours, theirs = game.board.to_move, glance.rival, Held(), Army(), Army()
    muster(game, side, glance.force)
    for piece in cards_in(game, side, HAND):
        hold(game, held, piece)
    describe_player(game, guide, game.players[side], 0, features)
    describe_player(game, guide, game.players[rival], 1, features)
    describe_army(game, guide, game.players[side], 0, glance.force.total, ours, features)
    describe_army(game, guide, game.players[rival], 1, 0, theirs, features)
    describe_threat(guide, ours, theirs, 0, features)
    describe_threat(guide, theirs, ours, 1, features)
    describe_outlook(game, guide, side, rival, held, ours, theirs, features)


@kernel
def describe_table(game: Game, guide: Guide, glance: Glance, features: Features) -> None:
    side = game.board.to_move
    glance.rival, features.count = rival_of(game, side), 0
    describe_moment(game, guide, side, features)
    if game.rules.sites.zone:
        _describe_armies(game, guide, glance, features)
        return
    for piece in cards_in(game, side, HAND):
        _describe_holding(game, guide, piece, IN_HAND, features)
    for index in range(2):
        player = game.players[glance.rival if index else side]
        _describe_side(game, guide, player, OWN + index, glance.sides[index], features)
    if guide.second_stat != NONE:
        ours, theirs = glance.sides[0].forces, glance.sides[1].forces
        describe_forces(game, guide, ours, theirs, 0, life_of(game, glance.rival), features)
        describe_forces(game, guide, theirs, ours, 1, life_of(game, side), features)
        if game.rules.combat.style == POSITIONS:
            describe_duels(game, guide, game.players[side], theirs, 0, features)
            describe_duels(game, guide, game.players[glance.rival], ours, 1, features)


@inline
def _aim_of(game: Game, glance: Glance, target: Piece) -> int:
    role = role_of(game, glance, target)
    if is_player(target):
        return _PLAYERS + role - OWN
    if target.in_play or (target.zone == HAND and target.side == game.board.to_move):
        return role if target.id else _NO_AIM
    return _IN_PILE if target.id else _NO_AIM


@inline
def _first_step_of(game: Game, action: int, actor: Piece) -> int:
    """Of those that the move sets going. Of a card that is played, only the one that is aimed."""
    if Question.TARGET <= game.board.question <= Question.AMOUNT:
        step, reply = game.tasks[game.tasks.count - 1].step, option_of(action)
        if game.board.question == Question.CHOICE:
            return step + 1 + reply  # A jump to each option follows.
        return step
    if is_own_move(action):
        return 0
    if move_of(action) == Move.ACTIVATE:
        ability = game.abilities[option_of(action)]
        return ability.first_choice or ability.start
    return card_of(game, actor).first_choice if move_of(action) == Move.PLAY else 0


@kernel
def _describe_deeds(game: Game, guide: Guide, at: int, aim: int, features: Features) -> None:
    """The first few steps from there that do anything."""
    noted = 0
    for _ in range(_MOST_STEPS_READ):
        step = game.steps[at]
        if step.op == Op.END or noted == _DEEDS_NOTED:
            return
        if step.op >= Op.ADD:
            note(features, guide.deeds + deed_of(step, noted == 0) * AIMS + aim)
            noted += 1
        at = step.other if step.op == Op.JUMP else at + 1


@inline
def _describe_price(game: Game, guide: Guide, played: Piece, features: Features) -> None:
    """What is left once it is paid for, and what would still be left after the dearest other."""
    card = card_of(game, played)
    left, other = game.players[played.side].tallies[card.tally] - card.due, 0
    for piece in cards_in(game, played.side, HAND):
        held = card_of(game, piece)
        if piece.id != played.id and held.tally == card.tally and held.due <= left:
            other = max(other, held.due * (not guide.is_dead[piece.card]))
    scale = guide.tally_scales[card.tally]
    note(features, guide.leftovers + step_of(scaled(left, scale)))
    note(features, guide.leftovers + STEPS + step_of(scaled(left - other, scale)))


@kernel
def _describe_front(
    guide: Guide, glance: Glance, creature: _Creature, row: int, foes: int, features: Features
) -> None:
    """How a creature stands in its lane against one side's, and what each side has there."""
    killers = victims = 0
    for foe in glance.sides[foes].creatures:
        killers += (foe.lane == creature.lane) & (foe.attack >= creature.second)
        victims += (foe.lane == creature.lane) & (foe.second <= creature.attack)
    at, lane = guide.fronts + row * FRONTS * STEPS, creature.lane * _SUMS
    theirs, ours = glance.sides[foes].forces.sums, glance.sides[1 - foes].forces.sums
    note(features, at + min(killers, 2) * 3 + min(victims, 2))
    note(features, at + STEPS + min(theirs[lane + COUNT], 2) * 3 + min(ours[lane + COUNT], 2))
    note(features, at + 2 * STEPS + step_of(_in_points(guide, theirs[lane + ATTACK])))
    note(features, at + 3 * STEPS + step_of(_in_points(guide, ours[lane + ATTACK])))
    note(features, at + 4 * STEPS + step_of(_in_points(guide, ours[lane + GUARD])))
    note(features, at + 5 * STEPS + step_of(_in_points(guide, theirs[lane + GUARD])))


@inline
def _describe_keywords(guide: Guide, keywords: int, row: int, features: Features) -> None:
    while keywords:
        note(features, guide.outcomes + row * guide.keyword_count + lowest_bit(keywords))
        keywords &= keywords - 1


@kernel
def _describe_clash(
    guide: Guide, clash: int, own: _Creature, other: _Creature, ready: int, features: Features
) -> int:
    """Gives the outcome: whether the other would fall, and whether the one that acts would."""
    outcome = 2 * (own.attack >= other.second) + (other.attack >= own.second)
    at = guide.gaps + clash * GAPS * SIGNED_STEPS
    note(features, at + signed_step(own.attack - other.second))
    note(features, at + SIGNED_STEPS + signed_step(other.attack - own.second))
    note(features, at + 2 * SIGNED_STEPS + signed_step(own.attack - other.attack))
    note(features, at + 3 * SIGNED_STEPS + signed_step(ready - other.second))
    worth = other.attack + other.second - own.attack - own.second
    note(features, at + (4 + outcome) * SIGNED_STEPS + signed_step(worth))
    return outcome


@inline
def _blow_of(game: Game, guide: Guide, step: Step) -> int:
    """The damage that a step deals, where that is a plain number."""
    return _in_points(guide, step.amount) if step.op == Op.DAMAGE and step.amount < OWN_TALLY else 0


@inline
def _lane_after(game: Game, action: int, actor: Piece) -> int:
    if is_own_move(action) and game.setup.moves[own_move_of(action)].is_lane:
        return nth_number_of(action)
    return option_of(action) & LANE if move_of(action) == Move.PLAY else actor.lane


@inline
def _lead_in(guide: Guide, glance: Glance, lane: int) -> int:
    ours, theirs = glance.sides[0].forces.sums, glance.sides[1].forces.sums
    return _in_points(guide, ours[lane * _SUMS + ATTACK] - theirs[lane * _SUMS + ATTACK])


@kernel
def _describe_leads(
    guide: Guide, glance: Glance, actor: Piece, own: _Creature, features: Features
) -> None:
    """Without and with a creature, in the lane that it goes to and in any that it leaves.

    Nothing blocks in a game with no combat, so those features are free.
    """
    at, lead = guide.gaps + _BLOCKS * GAPS * SIGNED_STEPS, _lead_in(guide, glance, own.lane)
    note(features, at + signed_step(lead))
    note(features, at + SIGNED_STEPS + signed_step(lead + own.attack))
    if actor.in_play:
        lead = _lead_in(guide, glance, actor.lane)
        note(features, at + 2 * SIGNED_STEPS + signed_step(lead))
        note(features, at + 3 * SIGNED_STEPS + signed_step(lead - own.attack))


@inline
def _describe_stance(guide: Guide, glance: Glance, own: _Creature, features: Features) -> None:
    """Of a creature that takes a position. Such a game has no other use for blocks' rows."""
    at, foes = guide.gaps + _BLOCKS * GAPS * SIGNED_STEPS, glance.sides[1].forces
    note(features, at + signed_step(_in_points(guide, foes.strongest) - own.second))
    if foes.lowest_bar:
        note(features, at + SIGNED_STEPS + signed_step(own.attack + 1 - foes.lowest_bar))
        note(features, at + 2 * SIGNED_STEPS + signed_step(own.attack + 1 - foes.highest_bar))


@inline
def _describe_creatures(
    game: Game, guide: Guide, glance: Glance, action: int, step: Step, features: Features
) -> None:
    move, actor, target = move_of(action), actor_of(game, action), game.pieces[target_of(action)]
    own, other = _Creature(), _Creature()
    is_fight = move in (Move.ATTACK, Move.BLOCK) or is_own_move(action)
    if _is_known_creature(game, guide, actor):
        _measure(game, guide, actor, own)
        own.lane = _lane_after(game, action, actor)
        if move in (Move.SWITCH, Move.PLAY) and game.rules.combat.style == POSITIONS:
            own.second = bar_of(game, guide, actor, option_of(action) & DEFENDING != 0)
            _describe_stance(guide, glance, own, features)
        _describe_front(guide, glance, own, 1 + is_player(target) if is_fight else 0, 1, features)
        if game.rules.combat.style == NO_COMBAT:
            _describe_leads(guide, glance, actor, own, features)
    if not (target.in_play and _is_known_creature(game, guide, target)):
        return
    is_own = target.side == game.board.to_move
    _describe_front(
        guide, glance, _measure(game, guide, target, other), 3 + is_own, is_own, features
    )
    clash = _BLOCKS if move == Move.BLOCK else _ATTACKS
    other.attack *= not (is_fight and target.defending)
    if not is_fight:
        own.attack, own.second = _blow_of(game, guide, step), 0
        clash = _HURTS if own.attack else _AFFECTS
    ready = _in_points(guide, glance.sides[0].forces.sums[other.lane * _SUMS + READY])
    row = 2 * (clash * OUTCOMES + _describe_clash(guide, clash, own, other, ready, features))
    _describe_keywords(guide, actor.keywords * is_seen(game, actor), row, features)
    _describe_keywords(guide, target.keywords, row + 1, features)


@inline
def describe_move(
    game: Game, guide: Guide, glance: Glance, action: int, features: Features
) -> None:
    """All but the two cards themselves."""
    board, move, option = game.board, move_of(action), option_of(action)
    actor, target = actor_of(game, action), game.pieces[target_of(action)]
    has_sites = game.rules.sites.zone != 0
    aim, step, features.count = (
        _aim_of(game, glance, target),
        _first_step_of(game, action, actor),
        0,
    )
    note(features, guide.verbs + (board.phase * _QUESTIONS + board.question) * AIMS + move)
    note(features, guide.aims + move * AIMS + aim)
    if move == Move.PLAY:
        note(features, guide.ways + (site_of(action) == HOME if has_sites else option % WAYS))
        if not has_sites or card_of(game, actor).prices.count:
            _describe_price(game, guide, actor, features)
    elif move == Move.SWITCH and not has_sites:
        note(features, guide.ways + option + 1)
    elif is_own_move(action):
        note(features, guide.deeds + own_move_of(action) % DEEDS * AIMS + aim)
        note(features, guide.ways + nth_number_of(action) % WAYS)
    elif move == Move.REPLY:
        is_most = board.question == Question.AMOUNT and option == board.wanted - 1
        note(
            features,
            guide.replies + (board.question - Question.MAY + is_most) * LEVELS + level(option),
        )
        aim = _NO_AIM if option or board.question == Question.CHOICE else _IN_PILE
    if step:
        _describe_deeds(game, guide, step, aim, features)
    if is_player(target) and game.rules.score != NONE:
        score = game.players[target.side].tallies[game.rules.score]
        note(features, guide.scores + level(scaled(score, guide.tally_scales[game.rules.score])))
    if has_sites:
        describe_site_move(game, guide, glance.force, action, features)
    elif guide.second_stat != NONE and move != Move.DONE:
        _describe_creatures(game, guide, glance, action, game.steps[step], features)
