"""The strongest deck that we could build: players will bring that, and not the listed ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from decklab.games.generation import swapped
from decklab.games.legality import is_legal
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.hill_climb import HillClimb
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.patches.rebuilding import STAGE, limits_for, score_of
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.findings import Finding
from decklab.studies.field import Field
from decklab.studies.results import Internal, Score
from decklab.studies.study import Study
from decklab.studies.validation import DeckEntry, deck_entries

_CARRIERS = 3
_SWAPS_BETWEEN_STARTS, _MOST_LISTS, _MOST_CARDS = 6, 8, 100
# The copies that each step tries at once. The deck is mended for a patch in fewer.
_STEPS, _STEPS_AFTER_PATCH = (3, 3, 3, 2, 2), (3, 2)


@dataclass(frozen=True)
class BestDeck:
    """Its score is against the listed decks. `patched` is that of one built for the advised pool.

    `carried_by` has the ids of the cards whose copies add the most.
    """

    deck: Internal[Deck]
    cards: Sequence[DeckEntry]
    score: Estimate
    carried_by: list[str]
    patched: Score | None


def best_deck(field: Field, impacts: Mapping[str, Estimate], patched: Pool) -> BestDeck:
    study = field.study
    best_lists = sorted(range(len(study.decks)), key=lambda n: -field.deck_score(n).value)
    lists = [study.decks[n] for n in best_lists[:_MOST_LISTS]]
    limits = _shortlist(study, lists, impacts)
    starts = [at for listed in lists for at in _starts(study, limits, listed, impacts)]
    deck = _improved(study, limits, starts, _STEPS)
    added = {at: impacts[at].value * copies for at, copies in deck.counts.items() if at in impacts}
    carriers = sorted((at for at in added if impacts[at].low > 0), key=lambda at: -added[at])
    after = None
    if patched is not study.pool:
        later = study.with_pool(patched)
        starts = [replace(start, pool=patched) for start in (deck, *starts)]
        mended = _improved(later, replace(limits, pool=patched), starts, _STEPS_AFTER_PATCH)
        after = Score(score_of(later, mended, efforts.BEST_DECK_SCORE))
    score = score_of(study, deck, efforts.BEST_DECK_SCORE)
    return BestDeck(deck, deck_entries(deck), score, carriers[:_CARRIERS], after)


def _shortlist(study: Study, lists: Sequence[Deck], impacts: Mapping[str, Estimate]) -> Constraints:
    """Of a large pool, only the strongest cards and the lists' own are tried."""
    held = {card_id for deck in lists for card_id in deck.counts}
    best_first = sorted(impacts, key=lambda card_id: -impacts[card_id].value)
    limits = limits_for(study)
    return replace(
        limits, most={**limits.most, **dict.fromkeys({*best_first[_MOST_CARDS:]} - held, 0)}
    )


def _starts(
    study: Study, limits: Constraints, listed: Deck, impacts: Mapping[str, Estimate]
) -> Iterator[Deck]:
    """A listed deck, and then with ever more of its weakest cards swapped for the strongest.

    The impacts are known already, so this saves most of a search.
    """
    limits, deck = replace(limits, size=study.rules.deck_size(listed)), listed
    tried = [card.id for card in limits.cards if card.id in impacts]
    worst_first = sorted(tried, key=lambda card_id: impacts[card_id].value)
    yield listed
    for swaps in range(1, study.rules.deck_size(listed) * 2 // 3):
        best_first = sorted(limits.addable(deck), key=lambda card: -_value(impacts, card.id))
        options = (
            swapped(deck, out, card.id)
            for out in worst_first
            if out in deck.counts
            for card in best_first
            if card.type == study.pool.by_id[out].type
            and _value(impacts, card.id) > impacts[out].value
        )
        if not (better := next(filter(limits.allow, options), None)):
            break
        deck = better
        if swaps % _SWAPS_BETWEEN_STARTS == 0:
            yield deck
    yield deck


def _value(impacts: Mapping[str, Estimate], card_id: str) -> float:
    return impacts[card_id].value if card_id in impacts else -1


def _improved(
    study: Study, limits: Constraints, starts: Sequence[Deck], steps: Sequence[int]
) -> Deck:
    opponents = Opponents(study.screening, "best deck")
    blocks = opponents.blocks(efforts.BEST_DECK_STEP)
    (deck,) = opponents.best_of(STAGE, None, list(filter(is_legal, starts)), blocks)
    limits = replace(limits, size=study.rules.deck_size(deck))
    climb = HillClimb(opponents, limits, replace(deck, name="best deck"), Random(study.seed))
    for copies in steps:
        climb.step(STAGE, blocks, copies)
    return climb.deck


def best_deck_findings(study: Study, best: BestDeck, band: Band) -> Iterator[Finding]:
    if best.score.low > band.high:
        text = f"A deck that we built beats the listed ones: it scores {best.score.as_percent()}."
        if names := [study.pool.label(study.pool.by_id[card_id]) for card_id in best.carried_by]:
            text += f" The cards that carry it: {', '.join(names)}."
        if best.patched:
            text += f" With the advised changes, our best scores {best.patched.score.value:.1%}."
        size = best.score.value - 0.5
        yield Finding("best-deck", "best deck", text, size, best.score, cards=best.carried_by)
