"""The strongest deck that we could build: players will bring that, and not the listed ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.build import BuiltDeck, best_against_lists
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies.balance.findings import Finding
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

    `carried_by` has the ids of the cards whose copies add the most.
    """

    deck: Internal[Deck]
    cards: Sequence[DeckEntry]
    score: Estimate
    carried_by: list[str]
    patched: PatchedBest | None


def best_deck(
    study: Study, built: BuiltDeck, impacts: Mapping[str, Estimate], patched: Pool
) -> BestDeck:
    after = None
    if patched is not study.pool:
        rebuilt = best_against_lists(study.begun_anew(patched))
        assert rebuilt.score
        after = PatchedBest(rebuilt.deck, rebuilt.cards, rebuilt.score)
    added = {at: impacts[at].value * n for at, n in built.deck.counts.items() if at in impacts}
    carriers = sorted((at for at in added if impacts[at].low > 0), key=lambda at: -added[at])
    carriers = [at for at in carriers if added[at] >= _SHARE_OF_FIRST * added[carriers[0]]]
    assert built.score
    return BestDeck(built.deck, built.cards, built.score, carriers[:_CARRIERS], after)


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
