"""The strongest deck that we could build: players will bring that, and not the listed ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.build import BuiltDeck, best_against_lists
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.opponents import Opponents
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.balance.findings import Finding
from decklab.studies.efforts import CARRIER
from decklab.studies.results import Internal
from decklab.studies.study import Study
from decklab.studies.validation import DeckEntry

_CARRIERS, _SHARE_OF_FIRST = 3, 0.25


@dataclass(frozen=True)
class PatchedBest:
    deck: Internal[Deck]
    cards: Sequence[DeckEntry]
    score: Estimate


@dataclass(frozen=True)
class BestDeck:
    """Its score is against the listed decks. `patched` is one built for the advised pool.

    `carried_by` has the ids of the cards that it loses most without.
    """

    deck: Internal[Deck]
    cards: Sequence[DeckEntry]
    score: Estimate
    carried_by: list[str]
    patched: PatchedBest | None


def best_deck(study: Study, built: BuiltDeck, patched: Pool) -> BestDeck:
    after = None
    if patched is not study.pool:
        rebuilt = best_against_lists(study.begun_anew(patched))
        assert rebuilt.score
        after = PatchedBest(rebuilt.deck, rebuilt.cards, rebuilt.score)
    assert built.score
    return BestDeck(built.deck, built.cards, built.score, _carriers(study, built.deck), after)


def _carriers(study: Study, built: Deck) -> list[str]:
    """A card with no number, such as a basic land, is needed and carries nothing."""
    limits = Constraints.of(study.pool, study.game.deck_size(built))
    without = {}
    for card, copies in built.entries():
        if study.game.parameters(card) and copies > mean_copies(study, card.id):
            banned = replace(limits, most={**limits.most, card.id: 0})
            if deck := banned.fitted(built, Random(0)):
                without[card.id] = deck
    opponents, decks = Opponents(study, "carriers").screening, [built, *without.values()]
    whole, *others = opponents.measure("What carries the best deck", decks, CARRIER)
    losses = {at: whole.gain_over(other) for at, other in zip(without, others, strict=True)}
    sure = sorted((at for at in losses if losses[at].low > 0), key=lambda at: -losses[at].value)
    chief = [at for at in sure if losses[at].value >= _SHARE_OF_FIRST * losses[sure[0]].value]
    return chief[:_CARRIERS]


def mean_copies(study: Study, card_id: str) -> float:
    return fmean(deck.counts.get(card_id, 0) for deck in study.decks)


def best_deck_findings(study: Study, best: BestDeck, band: Band) -> Iterator[Finding]:
    if best.score.low > band.high:
        text = f"A deck that we built beats the listed ones: it scores {best.score.as_percent()}."
        if names := [study.pool.label(study.pool.by_id[card_id]) for card_id in best.carried_by]:
            text += f" The cards that carry it: {', '.join(names)}."
        if best.patched:
            text += (
                f" One built after the advised changes scores {best.patched.score.as_percent()}."
            )
        size = best.score.value - 0.5
        yield Finding("best-deck", "best deck", text, size, best.score, cards=best.carried_by)
