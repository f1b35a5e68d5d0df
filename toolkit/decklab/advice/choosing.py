"""Chooses the few edits to advise: first for a broken card, and then for the worst matchups."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from decklab.model.card import Card
from decklab.optimize.patches.aims import Aims, log_odds
from decklab.optimize.patches.levelling import levelled
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import Limits, Patch, PatchSpace
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.standouts import Standing, Standout
from decklab.studies.field import Field
from decklab.studies.study import Pair

MOST_CARDS = 5
BROKEN = 0.04
"""The impact at which a card is worth an edit for its own sake, whatever the matchups say."""

_SURELY_AT_LEAST = BROKEN / 2
_MOST_BROKEN, _MOST_STEPS = 2, 3
# A large pool's advice looks at its worst matchups, and at the commonest cards in them.
_MOST_MATCHUPS, _MOST_CANDIDATES = 15, 80


def broken_cards(
    field: Field, standing: Standing, standouts: Sequence[Standout], band: Band
) -> list[Standout]:
    """But for one that only weak decks hold: it is all that keeps them in the game."""
    decks = field.study.decks

    def props_up_weak_decks(card: Card) -> bool:
        holders = [n for n, deck in enumerate(decks) if card.id in deck.counts]
        return bool(holders) and all(field.deck_score(n).value < band.low for n in holders)

    def is_broken(found: Standout) -> bool:
        if found.duel:
            return True
        impact = min(found.judged.value, standing.impacts[found.card.id].value)
        return impact >= BROKEN and found.judged.low >= _SURELY_AT_LEAST

    broken = filter(is_broken, standouts)
    return [found for found in broken if not props_up_weak_decks(found.card)][:_MOST_BROKEN]


def choose_patch(
    field: Field, standing: Standing, broken: Sequence[Standout], pairs: Sequence[Pair], band: Band
) -> tuple[PatchSpace, Patch]:
    """`pairs` are the matchups to balance: all the study's, or none."""
    study = field.study
    pairs = sorted(pairs, key=lambda pair: -abs(field.score(*pair).value - 0.5))[:_MOST_MATCHUPS]
    cards = {card.id: card for card in (*_commonest_cards(field, pairs), *(b.card for b in broken))}
    space = PatchSpace(study, cards.values(), Limits(most_cards=MOST_CARDS, most_steps=_MOST_STEPS))
    patch = space.no_change
    for found in broken:
        patch = levelled(space, patch, found)
    if pairs:
        impacts = {card: impact.value for card, impact in standing.impacts.items()}
        search = PatchSearch(space, Aims.of(pairs, [], band), impacts, efforts.ADVISING, patch)
        scores = np.array([field.score(*pair).value for pair in pairs])
        search.run(None if any(patch) else log_odds(scores))
        patch = min(search.finalists, key=search.cost).patch
    return space, patch


def _commonest_cards(field: Field, pairs: Sequence[Pair]) -> list[Card]:
    study, copies = field.study, Counter[str]()
    for deck in sorted({deck for pair in pairs for deck in pair}):
        copies.update(study.decks[deck].counts)
    cards = (study.pool.by_id[card_id] for card_id, _ in copies.most_common(_MOST_CANDIDATES))
    return list(filter(study.rules.is_shuffled, cards))
