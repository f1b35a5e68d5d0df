"""What follows by itself after each step: `always` abilities, supplies, and deaths."""

from decklab.effects.words import Cause, Event, Trait
from decklab.engine.machine.amounts import candidates_of, stand_for
from decklab.engine.machine.changing import run_at_once
from decklab.engine.machine.finding import add_picked
from decklab.engine.records.position import NOBODY, Effect, Game, Piece, Player, Task
from decklab.engine.records.program import NONE, WHILE_IN_PLAY
from decklab.engine.records.reading import (
    abilities_of,
    card_of,
    cards_in_play,
    everyone,
    has,
    health_of,
    in_play,
    listens_for,
    piece_of,
    stat_of,
)
from decklab.engine.story.causes import about_to, rules_act
from decklab.engine.story.numbers import supply_changes
from decklab.engine.table.changes import add_bonus, buff, with_keyword
from decklab.engine.table.moves import bury
from decklab.engine.table.tallies import set_quietly
from decklab.engine.table.triggers import be_noticed, happen_by, happen_unnoticed
from decklab.jit.kernels import inline, kernel, seldom
from decklab.jit.native import lowest_bit


@inline
def settle(game: Game) -> None:
    if game.board.unsettled:
        _settle(game)


@kernel
def _settle(game: Game) -> None:
    board = game.board
    rules_act()
    while board.unsettled:
        if board.to_recount:
            for player in everyone(game):
                if board.to_recount >> player.side & 1:
                    _recount(game, player)
        if board.has_auras or board.lent.count | board.brief.count:
            _renew_changes(game)
        board.unsettled, board.to_recount = False, 0
        _clear_the_fallen(game)
    board.unsettled = board.has_auras & game.setup.has_fickle_auras


@seldom
def _recount(game: Game, player: Player) -> None:
    task, base = (
        stand_for(Task(), piece_of(game, player.side), player.side, NOBODY),
        game.picked.count,
    )
    for index in range(game.rules.resources):
        if game.rules.tallies[index].source:
            candidates_of(game, task, game.steps[game.rules.tallies[index].source])
            supply = min(game.picked.count - base, game.rules.tallies[index].most_supply)
            change = supply - player.supply[index]
            game.picked.count = base
            if change:
                player.supply[index] += change
                set_quietly(game, player, index, player.tallies[index] + change)
                supply_changes(game, player.side, index)


@kernel
def _renew_changes(game: Game) -> None:
    """Take back all that is lent, and lend it anew."""
    board = game.board
    for change in board.lent:
        piece = game.pieces[change.piece]
        piece.keywords = piece.own_keywords
        if change.effect == Effect.STAT:
            add_bonus(game, piece, change.index, -change.amount)
        elif change.effect == Effect.TALLY:
            game.players[piece.side].tallies[change.index] -= change.amount
    board.lent.count = 0
    _renew_brief_keywords(game)
    _run_auras(game)
    rules_act()
    for change in board.lent:
        piece = game.pieces[change.piece]
        piece.is_changed = True
        if change.effect == Effect.STAT:
            change.amount = add_bonus(game, piece, change.index, change.amount)
        elif change.effect == Effect.TALLY:
            game.players[piece.side].tallies[change.index] += change.amount
        else:
            piece.keywords = with_keyword(game, piece.keywords, change.effect, change.index)


@inline
def _renew_brief_keywords(game: Game) -> None:
    for change in game.board.brief:
        game.pieces[change.piece].keywords = game.pieces[change.piece].own_keywords
    for change in game.board.brief:
        if change.effect == Effect.GIVEN:
            game.pieces[change.piece].keywords |= 1 << change.index
        elif change.effect == Effect.REMOVED:
            game.pieces[change.piece].keywords &= ~(1 << change.index)


@inline
def _run_auras(game: Game) -> None:
    game.board.has_auras = False
    for player in everyone(game):
        for piece in in_play(game, player):
            if listens_for(game, piece, Event.ALWAYS) and not piece.face_down:
                game.board.has_auras = True
                _lend_stats(game, piece)
                for index in abilities_of(game, piece, Event.ALWAYS):
                    task = stand_for(Task(), piece, player.side, NOBODY)
                    task.ability = index
                    run_at_once(game, task)


@inline
def _lend_stats(game: Game, piece: Piece) -> None:
    """A loss is lent as it is printed."""
    card = card_of(game, piece)
    stats = card.lends if piece.bearer else 0
    while stats:
        stat, stats = lowest_bit(stats), stats & stats - 1
        amount = min(card.stats[stat], 0) or stat_of(game, piece, stat)
        buff(game, game.pieces[piece.bearer], stat, amount, WHILE_IN_PLAY, piece.side)


@inline
def _must_go(game: Game, piece: Piece) -> bool:
    if piece.bearer:
        return not game.pieces[piece.bearer].in_play
    has_health = game.rules.combat.health != NONE and card_of(game, piece).is_creature
    if not (piece.is_doomed or (has_health and health_of(game, piece) <= 0)):
        piece.felled_by = NOBODY  # An `always` ability may have just saved it.
        return False
    piece.is_doomed = not has(game, piece, Trait.CANNOT_BE_DESTROYED)
    piece.felled_by *= piece.is_doomed
    return piece.is_doomed


@inline
def _clear_the_fallen(game: Game) -> None:
    picked, base = game.picked, game.picked.count
    for player in everyone(game):
        for piece in cards_in_play(game, player):
            if _must_go(game, piece):
                add_picked(game, piece.id)
    for at in range(base, picked.count):
        piece = game.pieces[picked[at]]
        if piece.is_doomed:
            _fall(game, piece)
        else:
            bury(game, piece, Cause.BY_RULE, NOBODY)
    picked.count = base


@kernel
def _fall(game: Game, piece: Piece) -> None:
    killer = game.pieces[piece.felled_by]
    cause = piece.felled_how if killer.id else Cause.BY_RULE
    destroy(game, piece, cause, killer.id)
    if cause >= Cause.BY_ATTACK and killer.in_play and not killer.is_doomed:
        happen_by(game, Event.KILLS, killer, piece.id, cause, 0)


@inline
def settle_fight(game: Game, attacker: Piece, target: Piece) -> None:
    """Where no text can have touched any other piece."""
    if game.board.unsettled:
        game.board.unsettled = False
        if _must_go(game, attacker):
            _fall(game, attacker)
        if _must_go(game, target):
            _fall(game, target)


@inline
def destroy(game: Game, piece: Piece, cause: int, source: int) -> None:
    be_noticed(game, Event.DESTROYED, piece, source, cause)
    happen_unnoticed(game, Event.DESTROYED, piece, source, cause)
    about_to("destroy")
    bury(game, piece, cause, source)
