"""Which of the first deck's cards had a part in a game, so that a swap of others can skip it."""

from decklab.engine.lineup import ChangedSlots, DeckSlots, count_above
from decklab.engine.outcomes import Outcome
from decklab.engine.records.position import FIRST_CARD, UNSEEN, Game
from decklab.engine.records.reading import cards_in
from decklab.engine.records.setup import DECK
from decklab.jit.kernels import inline, kernel
from decklab.jit.records import U64

_BITS = 62


@inline
def _acts_from_deck(game: Game) -> bool:
    return game.setup.used_from >> DECK & 1 != 0


@kernel
def note_reach(game: Game, size: int, outcome: Outcome) -> None:
    """Once the game is over. The deck had `size` cards."""
    outcome.depth, outcome.unseen = size, 0
    if game.board.has_searched_decks or game.rules.zones[DECK].shared or _acts_from_deck(game):
        return
    lies_at = size
    for piece in cards_in(game, 0, DECK):
        dealt_at, lies_at = size - 1 - (piece.id - FIRST_CARD), lies_at - 1
        if dealt_at >= 0 and piece.first_seen == UNSEEN and not piece.seen_by:
            outcome.unseen |= (dealt_at < _BITS) << dealt_at % _BITS
            outcome.depth -= dealt_at == lies_at == outcome.depth - 1


@kernel
def comes_up(
    game: Game, deck: DeckSlots, stream: U64, changed: ChangedSlots, earlier: Outcome
) -> bool:
    """Whether a changed card might. Only decks of the same slots are shuffled again alike."""
    for slot in changed.slots:
        dealt_at = count_above(deck, stream, slot)
        is_unseen = dealt_at < _BITS and earlier.unseen >> dealt_at & 1 != 0
        # One card's margin, since a deck that is a card shorter may be empty.
        if not (dealt_at > earlier.depth or (is_unseen and changed.are_all_filled)):
            return True
    return _acts_from_deck(game)
