"""Changes to a piece where it stands: its stats, its keywords and its face."""

from decklab.effects.words import Event
from decklab.engine.records.position import EVERYONE, NOBODY, Effect, Game, Piece
from decklab.engine.records.program import FOR_GOOD, MAX_AMOUNT, NONE, THIS_TURN, WHILE_IN_PLAY
from decklab.engine.records.reading import bonus_at, card_of, health_of, listens_for
from decklab.engine.story.cards import exhausts, keyword_changes, stat_changes, turns_over
from decklab.engine.table.links import count_on_site, touch, watch_with
from decklab.engine.table.tasks import forget, note
from decklab.engine.table.triggers import happen
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.native import lowest_bit

KEYWORD_EFFECTS = 1 << Effect.GIVEN | 1 << Effect.REMOVED
# Far above any amount, and far enough below what a bonus can hold.
_MOST_BONUS = 100 * MAX_AMOUNT


@inline
def ending_for(until: int, side: int) -> int:
    """The `ends` of a brief change that this side makes."""
    return NONE if until == THIS_TURN else side


@inline
def add_bonus(game: Game, piece: Piece, stat: int, amount: int) -> int:
    """Gives the change."""
    at, piece.is_changed = bonus_at(game, piece, stat), True
    old = game.board.bonuses[at]
    if piece.in_play:
        count_on_site(game, piece, -1)
    game.board.bonuses[at] = max(-_MOST_BONUS, min(old + amount, _MOST_BONUS))
    if piece.in_play:
        count_on_site(game, piece, 1)
    return game.board.bonuses[at] - old


@inline
def check_health(game: Game, piece: Piece) -> None:
    """Has the position settled, if the piece may have none left."""
    if game.rules.combat.health != NONE:
        game.board.unsettled |= card_of(game, piece).is_creature & (health_of(game, piece) <= 0)


@kernel
def buff(game: Game, piece: Piece, stat: int, amount: int, until: int, side: int) -> None:
    if not amount:
        return
    if until == WHILE_IN_PLAY:
        note(game, game.board.lent, piece.id, Effect.STAT, stat, amount)
        return
    amount = add_bonus(game, piece, stat, amount)
    piece.altered = True
    check_health(game, piece)
    is_read = game.setup.auras_read_stats or piece.bearer != 0
    game.board.unsettled |= game.board.has_auras & is_read
    stat_changes(piece, stat, amount, until)
    if until != FOR_GOOD:
        change = note(game, game.board.brief, piece.id, Effect.STAT, stat, amount)
        change.ends = ending_for(until, side)
    game.board.has_changed |= until == FOR_GOOD


@inline
def with_keyword(game: Game, keywords: int, effect: int, keyword: int) -> int:
    """A keyword is removed with all that give it."""
    if effect == Effect.GIVEN:
        return keywords | 1 << keyword
    return keywords & ~game.setup.giving[keyword]


@kernel
def change_keyword(
    game: Game, piece: Piece, effect: int, keyword: int, until: int, side: int
) -> None:
    if piece.face_down:
        return
    if until == WHILE_IN_PLAY:
        note(game, game.board.lent, piece.id, effect, keyword, 0)
        return
    keyword_changes(piece, keyword, effect, until)
    piece.keywords = with_keyword(game, piece.keywords, effect, keyword)
    piece.altered = piece.is_changed = True
    check_health(game, piece)
    look_for_auras(game, piece)
    changed = 1 << keyword if effect == Effect.GIVEN else game.setup.giving[keyword]
    if until == FOR_GOOD:
        keywords = with_keyword(game, piece.own_keywords, effect, keyword)
        game.board.has_changed |= keywords != piece.own_keywords
        piece.own_keywords = keywords
        forget(game.board.brief, piece.id, KEYWORD_EFFECTS, changed)
        return
    # A change for each keyword, since a lasting one may override any of them.
    while changed:
        change = note(game, game.board.brief, piece.id, effect, lowest_bit(changed), 0)
        change.ends, changed = ending_for(until, side), changed & changed - 1


@kernel
def reset_keywords(game: Game, piece: Piece, keywords: int) -> None:
    piece.keywords = piece.own_keywords = keywords
    forget(game.board.brief, piece.id, KEYWORD_EFFECTS, -1)
    game.board.unsettled = True
    look_for_auras(game, piece)
    touch(game, piece)
    watch_with(game, piece)


@inline
def look_for_auras(game: Game, piece: Piece) -> None:
    game.board.has_auras |= listens_for(game, piece, Event.ALWAYS)
    game.board.unsettled |= game.board.has_auras


@seldom
def turn_face_up(game: Game, piece: Piece) -> None:
    card = card_of(game, piece)
    piece.face_down, piece.seen_by = False, EVERYONE
    reset_keywords(game, piece, card.type_keywords if piece.silenced else card.keywords)
    turns_over(piece)
    happen(game, Event.REVEALED, piece, NOBODY)


@kernel
def turn_face_down(game: Game, piece: Piece) -> None:
    piece.face_down = game.board.has_face_down = True
    turns_over(piece)
    piece.seen_by = 1 << piece.side
    reset_keywords(game, piece, 0)


@seldom
def exhaust(game: Game, piece: Piece) -> None:
    if piece.in_play and not piece.exhausted:
        piece.exhausted = True
        exhausts(piece)
        happen(game, Event.EXHAUSTED, piece, NOBODY)
