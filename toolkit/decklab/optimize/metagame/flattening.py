"""Edits a pool round by round, until the built decks are even and no card stands far out."""

from collections.abc import Sequence
from math import copysign, hypot

import numpy as np

from decklab.model.pool import Deck
from decklab.optimize.metagame.beliefs import Belief
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.metagame.standings import Standings
from decklab.optimize.patches.aims import log_odds
from decklab.studies import efforts

_EDITED_AT_ONCE = 0.3  # Of the cards. Each edit changes what the others are worth.
_DOUBT = 0.4  # Taken off a lead, since the cards that stand out most have had luck.
# A card's harm is its lead squared, times the share of a deck that it fills. This is the harm that
# its first step must undo. Each further step must undo more.
_PRICE, _STEEPNESS = 0.02, 1.5
_USUAL_SHARE = 0.1  # Of a deck, for a card that no limit holds back.
_WEAK_WEIGHT = 0.6  # A weak card is only left out. A strong one crowds out others.
# Scores against the mix are the goal itself, and are measured, where ratings only stand in for it.
_MEASURED_WEIGHT = 5


def flatten(rounds: Rounds) -> None:
    rounds.rate("Rating cards")
    for number in range(1, efforts.META_ROUNDS + 1):
        for _ in range(efforts.RATINGS_IN_A_ROUND):
            rounds.rate(f"Round {number}")
        decks = rounds.rivals.decks
        odds = list(map(rounds.ratings.of_deck, range(len(decks))))
        if not _edit(rounds, Standings(rounds, decks, odds)):
            break


def mend(rounds: Rounds, contenders: Sequence[tuple[Deck, float]]) -> bool:
    """One more round, for the decks of a real search and their scores. Gives whether it edited."""
    decks, scores = zip(*contenders, strict=True)
    odds = list(log_odds(np.array(scores)))
    return _edit(rounds, Standings(rounds, decks, odds, _MEASURED_WEIGHT))


def _edit(rounds: Rounds, standings: Standings) -> bool:
    """Makes the edits that gain the most, one to a card. Gives whether there were any."""
    gains, space, made = _gains(rounds), rounds.revision.space, 0
    edits, for_cards = list(gains), np.fromiter(gains.values(), float)
    moves = np.array([standings.moved_by(edit) for edit in edits])
    while edits and made < _EDITED_AT_ONCE * len(space.study.cards):
        totals = for_cards + standings.gains(moves)
        if totals[best := totals.argmax()] <= 0:
            break
        for_cards[best] = -np.inf
        if rounds.make(edits[best]):
            for_cards[[edit.card == edits[best].card for edit in edits]] = -np.inf
            standings.move(moves[best])
            made += 1
    rounds.take(rounds.revision.with_patch(rounds.pacing.kept(rounds.revision.patch)))
    return made > 0


def _gains(rounds: Rounds) -> dict[Edit, float]:
    gains, now = {}, rounds.revision
    for card_id, lead in rounds.leads().items():
        held, lead = rounds.rivals.most_held(card_id), copysign(max(0, abs(lead) - _DOUBT), lead)
        wanted = min(now.first_limit(card_id), max(held, _USUAL_SHARE * rounds.size))
        before = _loss(now, card_id, lead, wanted, rounds.size)
        for edit in now.options(card_id, held):
            each = rounds.ratings.of_step(edit.number) if edit.steps else Belief(0, 0)
            moved = lead + edit.steps * each.mean
            # A step of unknown size may overshoot.
            moved = copysign(hypot(moved, edit.steps * each.spread), moved)
            gains[edit] = before - _loss(now.after(edit), card_id, moved, wanted, rounds.size)
    return gains


def _loss(revision: Revision, card_id: str, lead: float, wanted: float, size: int) -> float:
    """The harm that a card does, and the price of its edits."""
    copies = (
        min(wanted, revision.limits.get(card_id, wanted)) if lead > 0 else _WEAK_WEIGHT * wanted
    )
    price = _PRICE * revision.size_of(card_id, wanted) ** _STEEPNESS
    return float(lead**2 * copies / size + price)
