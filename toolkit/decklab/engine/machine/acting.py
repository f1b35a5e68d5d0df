"""The steps that deal damage, move a card or end something."""

from decklab.effects.words import Event, Trait
from decklab.engine.machine.damage import deal
from decklab.engine.machine.finding import mentioned, value_of
from decklab.engine.machine.own_rules import call_for_text
from decklab.engine.machine.settling import destroy
from decklab.engine.records.position import (
    EVERYONE,
    NOBODY,
    NOT_BEGUN,
    Effect,
    Game,
    Job,
    Piece,
    Task,
)
from decklab.engine.records.program import FOR_GOOD, Op, Step
from decklab.engine.records.reading import card_of, everyone, has, is_player
from decklab.engine.records.setup import BY_EFFECT, DECK_OUT, GONE, HAND, PLAYING
from decklab.engine.records.sites import can_stand_for, is_home
from decklab.engine.story.cards import is_attached, is_looked_at, is_transformed, switches
from decklab.engine.story.moves import changes_place, is_cancelled, is_shuffled
from decklab.engine.table.changes import (
    ending_for,
    reset_keywords,
    turn_face_down,
    turn_face_up,
)
from decklab.engine.table.links import count_on_site, shuffle
from decklab.engine.table.moves import (
    ON_BOTTOM,
    become,
    break_off,
    bury,
    change_place,
    draw,
    owner_for,
    to_pile,
)
from decklab.engine.table.tasks import forget, note, push, resolving
from decklab.jit.kernels import inline, kernel, seldom


@inline
def act_alone(game: Game, task: Task, step: Step) -> None:
    """For a step with no targets."""
    amount = value_of(game, task, step.amount)
    match step.op:
        case Op.DRAW:
            draw(game, task.side, step.index, amount, step.cause, task.holder)
        case Op.SHUFFLE:
            shuffle(game, task.side, step.index)
            is_shuffled(game, task.side, step.index)
        case Op.CANCEL_TRIGGER:
            if not _cancel(game, task, step, game.pieces[task.trigger]):
                holder = game.pieces[task.holder]
                _cancel_attack(game, game.pieces[holder.bearer] if holder.bearer else holder)
        case Op.OWN:
            call_for_text(game, task, step.index, NOBODY, amount)
        case _:
            _seal_fate(game, task, step)


@seldom
def _seal_fate(game: Game, task: Task, step: Step) -> None:
    """To lose comes before to win."""
    player, is_deck = (
        game.players[task.side],
        game.abilities[task.ability].event == Event.DECK_EMPTY,
    )
    fate = (DECK_OUT if is_deck else BY_EFFECT) + 1
    if player.fate == 0 or (player.fate > 0 and step.op == Op.FORFEIT):
        player.fate, game.board.may_end = fate if step.op == Op.WIN else -fate, True


@seldom
def _cancel_attack(game: Game, piece: Piece) -> bool:
    if not piece.is_attacking:
        return False
    is_cancelled(piece)
    break_off(game, piece)
    return True


@seldom
def _cancel(game: Game, task: Task, step: Step, piece: Piece) -> bool:
    at = resolving(game, piece.id)
    if at < 0:
        return _cancel_attack(game, piece)
    is_cancelled(piece)
    game.tasks[at].is_open = False
    if piece.zone == PLAYING:
        bury(game, piece, step.cause, task.holder)
    return True


@kernel
def act_on_targets(game: Game, task: Task, step: Step) -> None:
    picked, amount, end = game.picked, value_of(game, task, step.amount), game.picked.count
    receivers, zone = 0, game.selectors[step.selector].zone
    is_last_first = step.op == Op.PUT and zone == HAND and step.index == game.rules.discard
    for at in range(task.targets_at, end):
        piece = game.pieces[picked[task.targets_at + end - 1 - at if is_last_first else at]]
        if step.op == Op.DAMAGE:
            deal(game, game.pieces[task.holder], piece, amount, step.cause, False)
        elif step.op == Op.OWN:
            if is_player(piece) == step.other and piece.zone != GONE:
                call_for_text(game, task, step.index, piece.id, amount)
        elif is_player(piece):
            _act_on_player(game, task, step, piece, amount)
        elif piece.zone != GONE and not is_home(game, piece):
            _act_on_card(game, task, step, piece)
            receivers |= (piece.zone == step.index) << piece.side
    picked.count = end
    if step.op == Op.SHUFFLE_IN:
        _shuffle_each(game, receivers, step.index)


@kernel
def _shuffle_each(game: Game, sides: int, zone: int) -> None:
    for player in everyone(game):
        if sides >> player.side & 1:
            shuffle(game, player.side, zone)
            is_shuffled(game, player.side, zone)
            if game.rules.zones[zone].shared:
                return


@inline
def _act_on_player(game: Game, task: Task, step: Step, piece: Piece, amount: int) -> None:
    if step.op == Op.DOES:
        part = push(game, Job.STEPS, piece.side)
        part.holder, part.trigger, part.amount = task.holder, task.trigger, amount
        part.ability, part.step, part.it_at = task.ability, step.other, NOT_BEGUN


@inline
def _act_on_card(game: Game, task: Task, step: Step, piece: Piece) -> None:
    match step.op:
        case Op.DESTROY:
            if piece.in_play and not has(game, piece, Trait.CANNOT_BE_DESTROYED):
                destroy(game, piece, step.cause, task.holder)
        case Op.PUT | Op.SHUFFLE_IN:
            side = task.side if step.to_own else owner_for(game, piece, task.side)
            if piece.in_play or not step.from_play:
                where = step.index + ON_BOTTOM * step.on_bottom
                to_pile(game, piece, side, where, step.cause, task.holder)
        case Op.CANCEL:
            _cancel(game, task, step, piece)
        case Op.LOOK | Op.REVEAL:
            _show(game, task, step, piece)
        case _ if piece.in_play:
            _act_in_play(game, task, step, piece)


@kernel
def _show(game: Game, task: Task, step: Step, piece: Piece) -> None:
    if step.op == Op.REVEAL and piece.in_play:
        if piece.face_down:
            turn_face_up(game, piece)
    else:
        piece.seen_by |= 1 << task.side if step.op == Op.LOOK else EVERYONE
        is_looked_at(piece, task.side, step.op == Op.REVEAL)


@kernel
def _act_in_play(game: Game, task: Task, step: Step, piece: Piece) -> None:
    match step.op:
        case Op.TRANSFORM if can_stand_for(game.cards[step.other], card_of(game, piece)):
            is_transformed(piece, step.other)
            count_on_site(game, piece, -1)
            become(game, piece, step.other)
            count_on_site(game, piece, 1)
            forget(game.board.used, piece.id, 1 << Effect.STAT, -1)
            reset_keywords(game, piece, piece.keywords)
            piece.seen_by, game.board.has_changed = EVERYONE, True
            piece.bearer *= card_of(game, piece).bearer != 0
        case Op.CONTROL if piece.side != task.side:
            _control(game, task, step, piece)
        case Op.ATTACH:
            attach(game, piece, game.pieces[mentioned(game, task, step.other)])
        case Op.CHANGE_LANE:
            if change_place(game, piece, piece.side, piece.lane + 1):
                changes_place(piece, piece.side)
        case Op.SWITCH if card_of(game, piece).is_creature:
            piece.defending = not piece.defending
            switches(piece)
        case Op.CONCEAL if not (piece.face_down or card_of(game, piece).needs_site):
            turn_face_down(game, piece)


@inline
def attach(game: Game, piece: Piece, bearer: Piece) -> None:
    can_bear = bearer.in_play and bearer.id != piece.id and not is_player(bearer)
    card = card_of(game, piece)
    if can_bear and piece.in_play and not (card.is_creature or card.needs_site):
        piece.bearer = bearer.id
        bearer.has_borne = game.board.unsettled = True
        is_attached(game, piece)


@inline
def _control(game: Game, task: Task, step: Step, piece: Piece) -> None:
    old_side = piece.side
    if not change_place(game, piece, task.side, piece.lane):
        return
    changes_place(piece, old_side)
    piece.is_new = step.until == FOR_GOOD
    game.board.has_changed |= piece.is_new
    if piece.defending:
        piece.defending = False
        switches(piece)
    for loan in game.board.brief:  # One that is borrowed twice goes back to where it came from.
        if loan.piece == piece.id and loan.effect == Effect.BORROWED:
            old_side = loan.amount
    forget(game.board.brief, piece.id, 1 << Effect.BORROWED, -1)
    if step.until != FOR_GOOD:
        loan = note(game, game.board.brief, piece.id, Effect.BORROWED, 0, old_side)
        loan.ends = ending_for(step.until, task.side)
