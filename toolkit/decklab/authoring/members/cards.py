"""The members of a card. One that the rule's player cannot see, or that is face down, is blank."""

from decklab.authoring.members.kinds import (
    Card,
    Cards,
    Column,
    Found,
    Keyword,
    Label,
    Pile,
    Player,
    Trigger,
    Truth,
    Type,
    Zone,
)
from decklab.authoring.members.steps import cause_of, take_step
from decklab.engine.assembly.own_rules import COLUMN_SHIFT
from decklab.engine.machine.acting import attach
from decklab.engine.machine.amounts import held
from decklab.engine.machine.bringing import bring_to
from decklab.engine.records.actions import FACE_DOWN
from decklab.engine.records.position import FIRST_PLAYER, NOBODY, Game
from decklab.engine.records.program import NONE, Op
from decklab.engine.records.reading import card_of, cards_in_play, everyone, is_in_a_pile, number_on
from decklab.engine.records.reading import has as _has
from decklab.engine.records.reading import has_room as _has_room
from decklab.engine.story.moves import changes_place
from decklab.engine.table.moves import change_place
from decklab.engine.table.triggers import happen_own
from decklab.jit.kernels import inline, kernel


@inline
def hidden(game: Game, card: Card) -> bool:
    piece = game.pieces[card]
    return piece.face_down or piece.seen_by >> game.scratch.own.side & 1 == 0


@kernel
def stat(game: Game, card: Card, index: int) -> int:
    return 0 if hidden(game, card) else number_on(game, game.pieces[card], index)


@kernel
def set_stat(game: Game, card: Card, index: int, value: int) -> None:
    """A hidden card's stats read as 0, so for one of those the value is the change."""
    take_step(game, Op.BUFF if hidden(game, card) else Op.SET, card, index, value, NOBODY)


@inline
def counters(game: Game, card: Card) -> int:
    return game.pieces[card].counters


@kernel
def set_counters(game: Game, card: Card, value: int) -> None:
    take_step(game, Op.COUNTERS, card, NONE, value - counters(game, card), NOBODY)


@inline
def damage(game: Game, card: Card) -> int:
    return game.pieces[card].damage


@inline
def lane(game: Game, card: Card) -> int:
    return game.pieces[card].lane


@inline
def in_play(game: Game, card: Card) -> bool:
    return game.pieces[card].in_play


@inline
def exhausted(game: Game, card: Card) -> bool:
    return game.pieces[card].exhausted


@inline
def new(game: Game, card: Card) -> bool:
    return game.pieces[card].is_new


@inline
def face_down(game: Game, card: Card) -> bool:
    return game.pieces[card].face_down


@inline
def player(game: Game, card: Card) -> Player:
    return FIRST_PLAYER + game.pieces[card].side


@inline
def owner(game: Game, card: Card) -> Player:
    return FIRST_PLAYER + game.pieces[card].owner


@inline
def bearer(game: Game, card: Card) -> Card:
    return game.pieces[card].bearer if in_play(game, card) else NOBODY


@kernel
def attached(game: Game, card: Card, found: Found) -> Cards:
    for side in everyone(game):
        for piece in cards_in_play(game, side):
            found.items[found.items.count] = piece.id
            found.items.count += piece.bearer == card
    return found


@inline
def is_in(game: Game, card: Card, zone: Zone) -> bool:
    return game.pieces[card].zone == zone


@inline
def is_a(game: Game, card: Card, type: Type) -> bool:
    """`type` has a bit for each that counts as it. All know the type of a face-down card."""
    is_known = card != NOBODY and (face_down(game, card) or not hidden(game, card))
    return is_known and type >> card_of(game, game.pieces[card]).type & 1 != 0


@inline
def has(game: Game, card: Card, keyword: Keyword) -> bool:
    return not hidden(game, card) and _has(game, game.pieces[card], keyword)


@inline
def is_copy_of(game: Game, card: Card, other: Card) -> bool:
    is_same = card_of(game, game.pieces[card]).same == card_of(game, game.pieces[other]).same
    return is_same and not (hidden(game, card) or hidden(game, other))


@kernel
def has_label(game: Game, card: Card, column: Column, label: Label) -> bool:
    setup, number = game.setup, game.pieces[card].card
    for at in range(setup.labels_at[number], setup.labels_at[number + 1]):
        if setup.labels[at] == column << COLUMN_SHIFT | label:
            return not hidden(game, card)
    return False


@kernel
def shares(game: Game, card: Card, column: Column, other: Card) -> bool:
    setup, number = game.setup, game.pieces[other].card
    for at in range(setup.labels_at[number], setup.labels_at[number + 1]):
        label = setup.labels[at] - (column << COLUMN_SHIFT)
        if label >> COLUMN_SHIFT == 0 and has_label(game, card, column, label):
            return not hidden(game, other)
    return False


@kernel
def hurt(game: Game, card: Card, amount: int, by: Card = NOBODY) -> None:
    take_step(game, Op.DAMAGE, card, NONE, amount, by)


@kernel
def heal(game: Game, card: Card, amount: int) -> None:
    take_step(game, Op.HEAL, card, NONE, max(0, amount), NOBODY)


@kernel
def destroy(game: Game, card: Card, by: Card = NOBODY) -> None:
    take_step(game, Op.DESTROY, card, NONE, 0, by)


@kernel
def exhaust(game: Game, card: Card) -> None:
    take_step(game, Op.EXHAUST, card, NONE, 0, NOBODY)


@kernel
def ready(game: Game, card: Card) -> None:
    take_step(game, Op.READY, card, NONE, 0, NOBODY)


@kernel
def reveal(game: Game, card: Card) -> None:
    take_step(game, Op.REVEAL, card, NONE, 0, NOBODY)


@kernel
def conceal(game: Game, card: Card) -> None:
    take_step(game, Op.CONCEAL, card, NONE, 0, NOBODY)


@kernel
def give(game: Game, card: Card, keyword: Keyword) -> None:
    take_step(game, Op.GIVE, card, keyword, 0, NOBODY)


@kernel
def remove(game: Game, card: Card, keyword: Keyword) -> None:
    take_step(game, Op.REMOVE, card, keyword, 0, NOBODY)


@kernel
def put_into(game: Game, card: Card, pile: Pile) -> None:
    take_step(game, Op.PUT, card, pile, 0, NOBODY)


@inline
def _fits(game: Game, side: int, zone: int, lane: int) -> bool:
    return 0 <= lane < game.rules.zones[zone].lanes and _has_room(game, side, zone, lane, 0)


@kernel
def move_to(game: Game, card: Card, lane: int) -> None:
    piece = game.pieces[card]
    can_go = piece.in_play and _fits(game, piece.side, piece.zone, lane)
    if can_go and change_place(game, piece, piece.side, lane):
        changes_place(piece, piece.side)


@kernel
def attach_to(game: Game, card: Card, bearer: Card) -> None:
    attach(game, game.pieces[card], game.pieces[bearer])


@kernel
def summon(game: Game, card: Card, lane: int = 0, face_down: Truth = False) -> None:
    piece, own = game.pieces[card], game.scratch.own
    zone = card_of(game, piece).goes_to
    if is_in_a_pile(piece) and zone != NONE and _fits(game, own.side, zone, lane):
        bring_to(game, piece, own.side, lane | FACE_DOWN * face_down, cause_of(game), own.holder)


@kernel
def announce(game: Game, card: Card, trigger: Trigger, other: Card, amount: int) -> None:
    if card:
        happen_own(game, trigger, game.pieces[card], other, max(0, held(amount)))
