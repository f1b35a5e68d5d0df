"""Whether a card could come into play, or to another side."""

from decklab.effects.words import Pick
from decklab.engine.machine.amounts import candidates_of, holds, prepare, stand_for
from decklab.engine.records.position import NO_SITE, NOBODY, Game, Piece, Task
from decklab.engine.records.program import NONE, Op, Step
from decklab.engine.records.reading import card_of, has_room, is_in_a_pile
from decklab.engine.records.setup import Card
from decklab.engine.records.sites import is_home, site_for
from decklab.engine.table.moves import lane_with_room
from decklab.jit.kernels import inline, kernel, seldom


@kernel
def _freed(game: Game, task: Task, card: Card, lane: int) -> int:
    """How many places in a lane of its zone a card's tributes could free."""
    at, freed, base = card.costs, 0, game.picked.count
    while game.steps[at].op != Op.RESOLVE:
        selector, count = game.selectors[game.steps[at].selector], 0
        if selector.pick == Pick.CHOSEN and selector.zone == NONE:
            start = candidates_of(game, task, game.steps[at])
            for index in range(start, game.picked.count):
                other = game.pieces[game.picked[index]]
                count += other.zone == card.goes_to and other.lane == lane
            freed, game.picked.count = freed + min(count, selector.count), base
        at += 1
    return freed


@inline
def will_have_room(game: Game, task: Task, card: Card, lane: int) -> bool:
    """Once its costs are paid."""
    if has_room(game, task.side, card.goes_to, lane, 0):
        return True
    freed = _freed(game, task, card, lane) if card.costs else 0
    return has_room(game, task.side, card.goes_to, lane, freed)


@kernel
def will_have_bearer(game: Game, task: Task, card: Card) -> bool:
    base = game.picked.count
    start = candidates_of(game, task, game.steps[card.bearer])
    count, game.picked.count = game.picked.count - start, base
    return count > card.tributes


@seldom
def first_bearer(game: Game, piece: Piece, side: int, wanted: int) -> int:
    """The first that fits, or the one that is wanted if it does."""
    task, base, found = stand_for(Task(), piece, side, NOBODY), game.picked.count, NOBODY
    start = candidates_of(game, task, game.steps[card_of(game, piece).bearer])
    for at in range(game.picked.count - 1, start - 1, -1):
        if wanted == NOBODY or game.picked[at] == wanted:
            found = game.picked[at]
    game.picked.count = base
    return found


@kernel
def can_come(game: Game, piece: Piece, side: int) -> bool:
    """Whether a step could summon it."""
    card, task = card_of(game, piece), stand_for(Task(), piece, side, NOBODY)
    if not (is_in_a_pile(piece) and holds(game, task, card.condition)):
        return False
    if card.goes_to == NONE:
        return True
    if card.needs_site and site_for(game, piece, side, NO_SITE) == NO_SITE:
        return False
    for lane in range(game.rules.zones[card.goes_to].lanes):
        if will_have_room(game, task, card, lane):
            return not card.bearer or will_have_bearer(game, task, card)
    return False


@inline
def keep_possible(game: Game, task: Task, step: Step, start: int) -> None:
    """Of the cards that a step has found."""
    if step.op == Op.SUMMON or step.op == Op.CONTROL:
        _keep_possible(game, task, step, start)


@kernel
def _keep_possible(game: Game, task: Task, step: Step, start: int) -> None:
    picked, kept = game.picked, start
    for at in range(start, picked.count):
        piece, picked[kept] = game.pieces[picked[at]], picked[at]
        if step.op == Op.SUMMON:
            kept += can_come(game, piece, task.side)
        elif piece.in_play and piece.side != task.side and not is_home(game, piece):
            kept += lane_with_room(game, task.side, piece.zone, 0) >= 0
    picked.count = kept
    prepare(game, task, step)  # Those cards' conditions have overwritten its operands.


@inline
def options_of(game: Game, task: Task, step: Step) -> int:
    """Gives where they begin in `picked`."""
    start = candidates_of(game, task, step)
    keep_possible(game, task, step, start)
    return start
