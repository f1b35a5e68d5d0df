"""Cards move between zones and sides."""

from decklab.effects.words import Cause, Event
from decklab.engine.records.actions import DEFENDING, FACE_DOWN, LANE, SITE_SHIFT
from decklab.engine.records.position import (
    EVERYONE,
    IN_OPENING_HAND,
    LATER,
    NO_SITE,
    NOBODY,
    UNSEEN,
    Effect,
    Game,
    Job,
    Piece,
    Pile,
    Question,
    Task,
)
from decklab.engine.records.program import COUNTERS, STANCE
from decklab.engine.records.reading import (
    bonus_at,
    card_of,
    cards_in,
    cards_in_play,
    everyone,
    has_room,
    number_on,
    piece_of,
    pile_of,
    viewers_of,
)
from decklab.engine.records.setup import (
    BY_NOBODY,
    DECK,
    DISCARDS,
    EXILE,
    GONE,
    GRAVEYARD,
    HAND,
    PLAYING,
    POSITIONS,
    SKIPS,
)
from decklab.engine.story.causes import about_to
from decklab.engine.story.moves import arrives, draw_fails, goes_to_pile
from decklab.engine.table.changes import KEYWORD_EFFECTS, check_health, look_for_auras
from decklab.engine.table.links import link_into_play, link_to_pile, unlink, unlink_top
from decklab.engine.table.standing import rescue_creatures, site_on_changing_sides, strand_creatures
from decklab.engine.table.tasks import drop_waiting, forget, note, push
from decklab.engine.table.triggers import happen_by
from decklab.jit.kernels import inline, kernel, seldom

_ALL_EFFECTS = -1
ON_TOP, ON_BOTTOM = 0, 32
"""Added to a zone."""


@inline
def become(game: Game, piece: Piece, card: int) -> None:
    """Make a piece a card as printed. It keeps its place."""
    piece.card, piece.damage, piece.counters = card, 0, 0
    piece.keywords = piece.own_keywords = game.cards[card].keywords
    piece.face_down = piece.silenced = piece.is_doomed = False
    piece.felled_by = NOBODY
    if piece.altered | piece.is_changed:
        _drop_bonuses(game, piece)


@seldom
def _drop_bonuses(game: Game, piece: Piece) -> None:
    piece.altered = piece.is_changed = False
    for stat in range(game.rules.stats):
        game.board.bonuses[bonus_at(game, piece, stat)] = 0
    forget(game.board.brief, piece.id, ~(1 << Effect.BORROWED), -1)
    forget(game.board.lent, piece.id, _ALL_EFFECTS, -1)


@seldom
def drop_plans(game: Game, piece: Piece) -> None:
    """What was to happen to a card later does not, once it has changed zone."""
    later, kept = game.board.later, 0
    for task in later:
        later[kept] = task
        kept += task.aim != piece.id
    later.count = kept


@inline
def start_afresh(game: Game, piece: Piece) -> None:
    become(game, piece, piece.printed)
    if game.board.later.count:
        drop_plans(game, piece)


@kernel
def break_off(game: Game, piece: Piece) -> None:
    """Take a piece out of combat, with any that it was the foe of."""
    was_blocked = piece.is_blocked
    piece.foe, piece.is_attacking, piece.is_blocked = NOBODY, False, False
    for index in game.board.attackers:
        attacker = game.pieces[index]
        if attacker.foe == piece.id:
            attacker.foe, attacker.is_attacking = NOBODY, False
    if was_blocked:
        for player in everyone(game):
            for blocker in cards_in_play(game, player):
                blocker.foe *= blocker.foe != piece.id


@kernel
def _remember(game: Game, piece: Piece) -> None:
    departed = game.board.departed
    for stat in range(game.rules.stats):
        note(game, departed, piece.id, Effect.STAT, stat, number_on(game, piece, stat))
    for number in range(COUNTERS, STANCE + 1):
        note(game, departed, piece.id, Effect.STAT, number, number_on(game, piece, number))


@inline
def _leave_play(game: Game, piece: Piece, cause: int, source: int) -> None:
    happen_by(game, Event.LEAVES, piece, source, cause, 0)
    if game.setup.remembers:
        _remember(game, piece)
    if game.board.attackers.count:
        break_off(game, piece)
    if game.board.brief.count:
        forget(game.board.brief, piece.id, 1 << Effect.BORROWED, -1)
    if game.board.used.count:
        forget(game.board.used, piece.id, _ALL_EFFECTS, -1)
    strand_creatures(game, piece)
    drop_waiting(game, piece)
    piece.exhausted = piece.is_new = piece.defending = piece.switched = False
    game.board.unsettled |= game.setup.has_bearers


@inline
def _is_full(game: Game, side: int) -> bool:
    rules = game.rules
    is_held_to_it = rules.when_hand_is_full != DISCARDS
    return is_held_to_it and game.players[side].piles[HAND].count >= rules.hand_limit


@seldom
def _forget_hand(game: Game, side: int) -> None:
    """Or others could tell which card has left it unseen."""
    for piece in cards_in(game, side, HAND):
        piece.seen_by = 1 << side


@inline
def owner_for(game: Game, piece: Piece, side: int) -> int:
    """A card in a shared pile belongs to the side that takes it out."""
    return side if game.rules.zones[piece.zone].shared else piece.owner


@inline
def _to_pile(game: Game, piece: Piece, side: int, where: int, cause: int, source: int) -> None:
    zone, old_zone, old_side = where & ~ON_BOTTOM, piece.zone, piece.side
    is_shared = game.rules.zones[zone].shared
    stays = zone == old_zone and (side == old_side or is_shared)
    piece.owner = owner_for(game, piece, side)
    if zone == HAND and not stays and _is_full(game, side):
        side, zone = piece.owner, GRAVEYARD
    is_spent = zone in (GRAVEYARD, EXILE) or zone == game.rules.discard
    if game.cards[piece.printed].is_token and (piece.in_play or is_spent):
        zone = GONE
    goes_to_pile(game, piece, side, zone, where & ON_BOTTOM != 0)
    if piece.in_play:
        _leave_play(game, piece, cause, source)
    else:
        piece.bearer = NOBODY
    unlink(game, piece)
    link_to_pile(game, piece, side, zone, where & ON_BOTTOM != 0)
    if not stays:
        game.board.has_changed = True
        start_afresh(game, piece)
        _show(game, piece, old_side, old_zone)
        happen_by(game, Event.ENTERS, piece, source, cause, 0)
        if old_zone == HAND and zone == game.rules.discard:
            happen_by(game, Event.DISCARDED, piece, source, cause, 0)


@kernel
def to_pile(game: Game, piece: Piece, side: int, where: int, cause: int, source: int) -> None:
    """`where` is a zone, and ON_TOP or ON_BOTTOM. The card may end up in another."""
    _to_pile(game, piece, side, where, cause, source)


@inline
def _show(game: Game, piece: Piece, old_side: int, old_zone: int) -> None:
    """To those who see into its new pile. If nobody does, those who knew it still do."""
    viewers = viewers_of(game, piece.side, piece.zone)
    if old_zone == HAND and viewers != EVERYONE:
        piece.seen_by &= 1 << old_side
        _forget_hand(game, old_side)
    if game.rules.zones[piece.zone].seen_by != BY_NOBODY:
        piece.seen_by = viewers
    if piece.zone == HAND:
        _note_first_sight(game, piece)


@inline
def _note_first_sight(game: Game, piece: Piece) -> None:
    if piece.first_seen == UNSEEN:
        piece.first_seen = LATER if game.board.turn else IN_OPENING_HAND


@kernel
def bury(game: Game, piece: Piece, cause: int, source: int) -> None:
    """The commonest move has machine code of its own."""
    _to_pile(game, piece, piece.owner, GRAVEYARD, cause, source)


@inline
def draw(game: Game, side: int, zone: int, count: int, cause: int, source: int) -> None:
    pile = pile_of(game, side, zone)
    for _ in range(count):
        piece, is_full = game.pieces[pile.last], _is_full(game, side)
        if not pile.count:
            draw_fails(side, zone)
            if not _run_out(game, side, zone, cause):
                return
        elif is_full and game.rules.when_hand_is_full == SKIPS:
            draw_fails(side, HAND)
            return
        else:
            about_to("draw")
            if is_full | piece.altered | piece.is_changed or game.board.later.count:
                to_pile(game, piece, side, HAND, cause, source)
            else:
                _take_as_it_is(game, pile, side, cause, source)
            if piece.zone == HAND:
                happen_by(game, Event.DRAWN, piece, source, cause, 0)


@inline
def _take_as_it_is(game: Game, pile: Pile, side: int, cause: int, source: int) -> None:
    """All that `to_pile` does, for the usual draw."""
    piece = game.pieces[pile.last]
    goes_to_pile(game, piece, side, HAND, False)
    piece.owner, piece.seen_by = owner_for(game, piece, side), viewers_of(game, side, HAND)
    unlink_top(game, pile)
    link_to_pile(game, piece, side, HAND, False)
    _note_first_sight(game, piece)
    game.board.has_changed = True
    happen_by(game, Event.ENTERS, piece, source, cause, 0)


@inline
def _run_out(game: Game, side: int, zone: int, cause: int) -> bool:
    """Whether anything comes of it."""
    waiting = game.tasks.count
    if zone == DECK:
        happen_by(game, Event.DECK_EMPTY, piece_of(game, side), NOBODY, cause, 0)
    return game.tasks.count > waiting


@seldom
def make_room(game: Game, side: int, zone: int, lane: int) -> None:
    """In a zone where a new card replaces the oldest."""
    player, area = game.players[side], game.rules.zones[zone]
    for piece in cards_in_play(game, player):
        is_full = 0 < area.limit <= player.crowds[area.first_lane + lane]
        if is_full and piece.zone == zone and piece.lane == lane:
            bury(game, piece, Cause.BY_RULE, NOBODY)


@kernel
def lane_with_room(game: Game, side: int, zone: int, first: int) -> int:
    """This lane or the next that has room, or -1."""
    lanes = game.rules.zones[zone].lanes
    for lane in range(first, first + lanes):
        if has_room(game, side, zone, lane % lanes, 0):
            return lane % lanes
    return -1


@inline
def begin_to_play(game: Game, piece: Piece, side: int, how: int) -> Task:
    """Takes a card out of its pile, and gives the task that will resolve it."""
    was_held, old_side = piece.zone == HAND, piece.side
    unlink(game, piece)
    link_to_pile(game, piece, side, PLAYING, False)
    piece.seen_by, game.board.has_changed = EVERYONE, True
    if how & FACE_DOWN:
        piece.face_down, piece.seen_by = True, 1 << side
        if was_held:
            _forget_hand(game, old_side)
    task = push(game, Job.RESOLVE, side)
    task.holder, task.option = piece.id, how
    return task


@inline
def await_position(game: Game, piece: Piece, side: int, question: int) -> None:
    task = push(game, Job.STAND, side)
    task.holder, task.option = piece.id, question


@inline
def arrive(
    game: Game, piece: Piece, side: int, how: int, bearer: int, cause: int, source: int
) -> None:
    """Into play, where there is room. `how` is as in the action that plays a card."""
    card, old_zone = card_of(game, piece), piece.zone
    if game.rules.asks_one_by_one and card.is_creature and game.rules.combat.style == POSITIONS:
        await_position(game, piece, side, Question.ARRIVAL)
    if game.rules.zones[card.goes_to].replaces:
        make_room(game, side, card.goes_to, how & LANE)
    piece.owner = owner_for(game, piece, side)
    if old_zone != PLAYING:  # A card that is played keeps what it was given in hand.
        start_afresh(game, piece)
    unlink(game, piece)
    piece.seen_by = EVERYONE
    if how & FACE_DOWN:
        piece.face_down, piece.keywords, piece.own_keywords = True, 0, 0
        forget(game.board.brief, piece.id, KEYWORD_EFFECTS, -1)
        piece.seen_by, game.board.has_face_down = 1 << side, True
        if old_zone == HAND:
            _forget_hand(game, piece.side)
    piece.site = how >> SITE_SHIFT
    link_into_play(game, piece, side, card.goes_to, how & LANE)
    piece.is_new, piece.attacks, piece.bearer = True, 0, bearer
    game.pieces[bearer].has_borne = game.board.has_changed = True
    piece.defending = how & DEFENDING != 0
    check_health(game, piece)
    look_for_auras(game, piece)
    arrives(game, piece, old_zone, cause)
    rescue_creatures(game, piece)
    happen_by(game, Event.ENTERS, piece, source, cause, 0)
    if card.is_creature:
        happen_by(game, Event.SUMMONED, piece, source, cause, 0)


@kernel
def change_place(game: Game, piece: Piece, side: int, lane: int) -> bool:
    """To a side, in this lane or the next with room. Gives whether there was one."""
    lane = lane_with_room(game, side, piece.zone, lane)
    if lane < 0 or (side == piece.side and lane == piece.lane):
        return False
    site = site_on_changing_sides(game, piece, side) if card_of(game, piece).needs_site else 0
    if site == NO_SITE:
        return False
    if game.rules.zones[piece.zone].replaces:
        make_room(game, side, piece.zone, lane)
    if side != piece.side:
        break_off(game, piece)
        drop_waiting(game, piece)
        for attached in cards_in_play(game, game.players[piece.side]):
            if attached.bearer == piece.id:
                bury(game, attached, Cause.BY_RULE, NOBODY)
        piece.seen_by |= 1 << side
        game.board.damaged |= 1 << side
        strand_creatures(game, piece)
    unlink(game, piece)
    piece.site = site
    link_into_play(game, piece, side, piece.zone, lane)
    game.board.unsettled = True
    return True
