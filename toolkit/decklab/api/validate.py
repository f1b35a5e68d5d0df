"""`validate`: whether decks are legal."""

from collections.abc import Sequence

from decklab.api import given_or_own
from decklab.model.pool import Deck, Pool
from decklab.studies.results import Result, Rows
from decklab.studies.validation import Validation, validate_decks


class ValidationResult(Result):
    figures: Validation
    cards = Rows()
    decks = Rows()

    @property
    def legal(self) -> bool:
        """Whether every deck is legal."""
        return all(deck.legal for deck in self.figures.decks)


def validate(
    pool: Pool, decks: Sequence[Deck] | None = None, *, owned: Deck | None = None
) -> ValidationResult:
    """Check some decks, or all of the pool's. With `owned`, they may hold only those cards."""
    return ValidationResult(validate_decks(pool, given_or_own(pool, decks), owned))
