"""Chooses the few edits to advise: for a broken card, the best deck, and the worst matchups."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from decklab.advice.curbs import Curbs, choose_curbs, favourites
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.optimize.patches.aims import Aims
from decklab.optimize.patches.pruning import Pruned
from decklab.optimize.patches.review import Review
from decklab.optimize.patches.search import PatchSearch
from decklab.optimize.patches.space import Limits, PatchSpace, is_locked
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.standouts import Standing, Standout
from decklab.studies.field import Field
from decklab.studies.lengths import mean_length, turns_in
from decklab.studies.study import Pair

MOST_CARDS = 5
BROKEN = 0.04
"""The impact at which a card is worth an edit for its own sake, whatever the matchups say."""

_SURELY_AT_LEAST = BROKEN / 2
_MOST_BROKEN, _KEPT_FOR_LISTS, _MOST_STEPS = 2, 2, 3
# A large pool's advice looks at its worst matchups, and at the commonest cards in them.
_MOST_MATCHUPS, _MOST_CANDIDATES = 15, 80


def broken_cards(
    field: Field, standing: Standing, standouts: Sequence[Standout], band: Band
) -> list[Standout]:
    """But for one that only weak decks hold: it is all that keeps them in the game.

    Those that are locked come last, and take the place of none that can be edited.
    """
    decks = field.study.decks

    def props_up_weak_decks(card: Card) -> bool:
        holders = [n for n, deck in enumerate(decks) if card.id in deck.counts]
        return bool(holders) and all(field.deck_score(n).value < band.low for n in holders)

    def is_broken(found: Standout) -> bool:
        if found.duel:
            return True
        impact = min(found.judged.value, standing.impacts[found.card.id].value)
        return impact >= BROKEN and found.judged.low >= _SURELY_AT_LEAST

    broken = [at for at in standouts if is_broken(at) and not props_up_weak_decks(at.card)]
    locked = [found for found in broken if is_locked(field.study, found.card)]
    return [found for found in broken if found not in locked][:_MOST_BROKEN] + locked


class Chosen(NamedTuple):
    """`pairs` are the matchups that the edits were weighed in, in the order of their gains."""

    space: PatchSpace
    edits: Pruned
    pairs: Sequence[Pair]
    curbs: Curbs | None


def choose_patch(
    field: Field,
    standing: Standing,
    standouts: Sequence[Standout],
    band: Band,
    to_even: bool,
    dominant: Deck | None,
) -> Chosen:
    study, broken = field.study, broken_cards(field, standing, standouts, band)
    worst_first = sorted(study.pairs, key=lambda pair: -abs(field.score(*pair).value - 0.5))
    pairs = worst_first[: _MOST_MATCHUPS * to_even]
    cards = {*_commonest_cards(field, pairs), *(found.card for found in broken)}
    cards |= {*study.cards} if dominant else set()
    space = PatchSpace(study, cards, Limits(most_cards=MOST_CARDS, most_steps=_MOST_STEPS))
    review, search, curbs = Review(space, standing, standouts), None, None
    patch = start = review.levelled(space.no_change, broken)
    if dominant and (room := MOST_CARDS - len(space.edited(patch)) - _KEPT_FOR_LISTS * to_even):
        curbs = choose_curbs(space, review, patch, dominant, room)
        patch = start = curbs.patch
        _protect(space, curbs)
    if pairs:
        impacts = {card: impact.value for card, impact in standing.impacts.items()}
        aims = Aims.of(pairs, [], band, review.pacing.aim())
        search = PatchSearch(space, aims, impacts, efforts.ADVISING, patch)
        scores = [field.score(*pair).value for pair in pairs]
        odds = aims.odds(scores, mean_length(turns_in(field).values()).value)
        patch = search.run(None if any(patch) else odds)
    return Chosen(space, review.passed(patch, search, efforts.ADVICE_WEIGHING, start), pairs, curbs)


def _protect(space: PatchSpace, curbs: Curbs) -> None:
    """Edits for the lists take only the room that is left, and give builders nothing back."""
    space.limits = replace(space.limits, most_cards=MOST_CARDS - len(curbs.besides_numbers))
    for card_id in favourites(space.study, curbs.known.decks[0]) if curbs.changes else ():
        space.bar(card_id, 1, curbs.patch)
    for change, side in product(curbs.besides_numbers, (1, -1)):
        space.bar(change.id, side, curbs.patch)


def _commonest_cards(field: Field, pairs: Sequence[Pair]) -> list[Card]:
    study, copies = field.study, Counter[str]()
    for deck in sorted({deck for pair in pairs for deck in pair}):
        copies.update(study.decks[deck].counts)
    cards = (study.pool.by_id[card_id] for card_id, _ in copies.most_common())
    unlocked = (card for card in cards if not is_locked(study, card))
    return list(filter(study.game.is_shuffled, islice(unlocked, _MOST_CANDIDATES)))
