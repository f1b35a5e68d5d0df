"""The steps that bring a card into play, or into being."""

from decklab.effects.words import Cause, Event, Pick
from decklab.engine.machine.choosing import ASKED, ask_for_targets, find_targets
from decklab.engine.machine.finding import add_picked, value_of
from decklab.engine.machine.room import can_come, first_bearer, keep_possible
from decklab.engine.records.actions import FACE_DOWN, SITE_SHIFT
from decklab.engine.records.position import (
    EVERYONE,
    MAX_PIECES,
    NO_SITE,
    NOBODY,
    NOT_BEGUN,
    Game,
    Job,
    Piece,
    Task,
)
from decklab.engine.records.program import NONE, Op, Step
from decklab.engine.records.reading import card_of, cards_in, is_player, pile_of
from decklab.engine.records.setup import ALWAYS, GONE, SPARE
from decklab.engine.records.sites import site_for
from decklab.engine.story.moves import is_brought
from decklab.engine.table.links import link_to_pile, new_piece, unlink
from decklab.engine.table.moves import (
    arrive,
    become,
    begin_to_play,
    lane_with_room,
    owner_for,
    start_afresh,
    to_pile,
)
from decklab.engine.table.triggers import happen_by
from decklab.jit.kernels import inline, kernel, seldom

# The stages of a step that has found its targets.
_BRINGING, _ASKED_FOR_NEXT = ASKED + 1, ASKED + 2


@kernel
def bring_to(game: Game, piece: Piece, side: int, how: int, cause: int, source: int) -> None:
    """At once and for nothing: into a lane with room, if it has a bearer or needs none."""
    card = card_of(game, piece)
    bearer = first_bearer(game, piece, side, NOBODY) if card.bearer else NOBODY
    site = site_for(game, piece, side, NO_SITE) if card.needs_site else 0
    if site != NO_SITE and (bearer or not card.bearer):
        how |= FACE_DOWN * (card.face_down == ALWAYS)
        how = site << SITE_SHIFT if card.needs_site else how
        arrive(game, piece, side, how, bearer, cause, source)
        if not piece.face_down:
            happen_by(game, Event.PLAY, piece, NOBODY, Cause.BY_EFFECT, 0)


@inline
def brings(step: Step) -> bool:
    return step.op in (Op.SUMMON, Op.COPY, Op.CREATE)


@kernel
def bring_next(game: Game, task: Task, step: Step) -> bool:
    """One card each time. Gives True after the last, and those that came are then the targets."""
    picked = game.picked
    if task.stage < _BRINGING and not _begin(game, task, step):
        return False
    is_asked = game.rules.asks_one_by_one and game.selectors[step.selector].pick == Pick.EACH
    if is_asked and step.op == Op.SUMMON and not _choose_next(game, task, step):
        return False
    if task.left:
        came, task.left = _bring_one(game, task, step), task.left - 1
        if came:
            picked[task.came_at], task.came_at = came, task.came_at + 1
            picked.count = max(picked.count, task.came_at)
        elif step.op == Op.CREATE:
            task.left = 0
    if not task.left:
        picked.count, task.stage = task.came_at, 0
    return not task.left


@inline
def _begin(game: Game, task: Task, step: Step) -> bool:
    if step.op == Op.CREATE:
        task.targets_at = game.picked.count
        task.left = max(0, min(value_of(game, task, step.amount), MAX_PIECES))
    elif find_targets(game, task, step):
        task.left = game.picked.count - task.targets_at
    else:
        return False
    task.stage, task.came_at = _BRINGING, task.targets_at
    return True


@inline
def _choose_next(game: Game, task: Task, step: Step) -> bool:
    """It is put first among those that are left. Gives False if the player must be asked."""
    picked, end = game.picked, game.picked.count
    if task.stage == _ASKED_FOR_NEXT:
        task.stage, picked.count, first = _BRINGING, end - 1, end - 1 - task.left
        for at in range(first, end - 1):
            if picked[at] == picked[end - 1]:
                picked[first], picked[at] = picked[at], picked[first]
        return True
    for at in range(end - task.left, end):
        add_picked(game, picked[at])
    keep_possible(game, task, step, end)
    if picked.count == end:
        task.left = 0
        return True
    for at in range(end, picked.count):
        game.pieces[picked[at]].seen_by |= 1 << task.side
    task.stage = _ASKED_FOR_NEXT
    ask_for_targets(game, task.side, end, 1, False)
    return False


@inline
def _bring_one(game: Game, task: Task, step: Step) -> int:
    """Gives the piece that is coming, or NOBODY."""
    if step.op == Op.CREATE:
        return _create(game, task, step, game.cards[step.other].for_side[task.side], EVERYONE)
    piece = game.pieces[game.picked[game.picked.count - task.left]]
    if step.op == Op.COPY:
        return NOBODY if is_player(piece) else _create(game, task, step, piece.card, piece.seen_by)
    if not can_come(game, piece, task.side):
        return NOBODY
    _leave_a_memory(game, task, piece)
    _send_for(game, task, step, piece, card_of(game, piece).summoning_costs)
    return piece.id


@kernel
def _leave_a_memory(game: Game, task: Task, piece: Piece) -> None:
    """A card that comes back is a new card. Waiting abilities keep a vanished one in its place."""
    is_mentioned, waiting = False, game.tasks.count - 1
    for at in range(waiting):
        other = game.tasks[at]
        is_mentioned |= piece.id in (other.holder, other.trigger, other.aim)
    for at in range(task.it_at):
        is_mentioned |= game.picked[at] == piece.id
    memory = _spare_piece(game) if is_mentioned else game.pieces[NOBODY]
    if memory.id == NOBODY:
        return
    become(game, memory, piece.card)
    memory.printed, memory.owner, memory.seen_by = piece.card, piece.owner, piece.seen_by
    memory.lane, memory.bearer = piece.lane, piece.bearer
    unlink(game, memory)
    link_to_pile(game, memory, piece.side, GONE, False)
    for at in range(waiting):
        other = game.tasks[at]
        other.holder = memory.id if other.holder == piece.id else other.holder
        other.trigger = memory.id if other.trigger == piece.id else other.trigger
        other.aim = memory.id if other.aim == piece.id else other.aim
    for at in range(task.it_at):
        game.picked[at] = memory.id if game.picked[at] == piece.id else game.picked[at]
    for number in game.board.departed:
        number.piece = memory.id if number.piece == piece.id else number.piece


@kernel
def _send_for(game: Game, task: Task, step: Step, piece: Piece, costs: int) -> None:
    how = game.pieces[task.holder].lane | FACE_DOWN * (card_of(game, piece).face_down == ALWAYS)
    is_brought(game, piece, task.side, how)
    piece.owner = owner_for(game, piece, task.side)
    start_afresh(game, piece)
    coming = begin_to_play(game, piece, task.side, how)
    coming.cause, coming.source = step.cause, task.holder
    if costs:
        coming.job, coming.step, coming.it_at = Job.STEPS, costs, NOT_BEGUN


@inline
def _spare_piece(game: Game) -> Piece:
    """One that is in the first player's SPARE, or NOBODY."""
    spares = pile_of(game, 0, SPARE)
    if not spares.count and game.pieces.count < MAX_PIECES:
        link_to_pile(game, new_piece(game, 0, 0), 0, SPARE, False)
    return game.pieces[spares.last]


@kernel
def _create(game: Game, task: Task, step: Step, card: int, seen_by: int) -> int:
    """Gives the new piece, or NOBODY if there was no room. It starts out `seen_by` these."""
    piece = _spare_piece(game)
    if piece.id == NOBODY:
        return NOBODY
    piece.printed, piece.owner, piece.seen_by, piece.lane = card, task.side, seen_by, 0
    piece.bearer = NOBODY
    become(game, piece, card)
    if step.index != NONE:
        to_pile(game, piece, task.side, step.index, step.cause, task.holder)
    elif _has_place(game, piece, task.side):
        _send_for(game, task, step, piece, 0)
    return NOBODY if GONE <= piece.zone <= SPARE else piece.id


@inline
def _has_place(game: Game, piece: Piece, side: int) -> bool:
    card = card_of(game, piece)
    if card.goes_to == NONE or lane_with_room(game, side, card.goes_to, 0) < 0:
        return False
    if card.needs_site:
        return site_for(game, piece, side, NO_SITE) != NO_SITE
    return not card.bearer or first_bearer(game, piece, side, NOBODY) != NOBODY


@seldom
def free_the_vanished(game: Game) -> None:
    """A token whose steps are waiting for a later turn must stay what it is."""
    for player in game.players:
        for piece in cards_in(game, player.side, GONE):
            is_needed = False
            for task in game.board.later:
                is_needed |= task.holder == piece.id or task.aim == piece.id
            if not is_needed:
                unlink(game, piece)
                link_to_pile(game, piece, 0, SPARE, False)
