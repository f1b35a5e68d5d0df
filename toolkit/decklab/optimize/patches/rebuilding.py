"""The best deck that a player could build against the lists, which are no use if it beats them."""

from decklab.model.pool import Deck
from decklab.optimize.decks.constraints import Constraints, copies_allowed
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import Budget
from decklab.studies.study import Study

STAGE = "Building a deck"


def limits_for(study: Study) -> Constraints:
    """Any cards, and as many as the first list has."""
    return Constraints(
        study.pool, study.rules.deck_size(study.decks[0]), copies_allowed(study.pool)
    )


def rebuilt(study: Study, budget: Budget) -> Deck:
    return DeckSearch(Opponents(study, "rebuild"), limits_for(study), "rebuilt").run(STAGE, budget)


def score_of(study: Study, deck: Deck, budget: Budget, purpose: str = "rebuilt") -> Estimate:
    return Opponents(study, purpose).score(STAGE, deck, budget)
