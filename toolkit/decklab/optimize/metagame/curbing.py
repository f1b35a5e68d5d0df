"""Chooses the few edits that cut the best deck's lead over the lists most, and keep those even."""

from collections.abc import Mapping, Sequence

import numpy as np

from decklab.model.pool import Deck
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.metagame.forecast import EVEN, Forecast, Gain
from decklab.optimize.metagame.known_decks import best_under, refitted
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.patches.aims import log_odds
from decklab.optimize.patches.review import Review
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.studies import efforts
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.field import play_pairs

_STAGE = "Rating cards in the best decks"
_FIRST_RATINGS = 2
_SPARE_TRIES = 5  # For edits that turn out to spoil their card, or to upset the lists.
_SHORTLIST, _MOST_TRIED = 8, 32
_UNEVEN = 2 * EVEN


def curb(rounds: Rounds, review: Review, built: Deck, most: int) -> list[Deck]:
    """Makes at most so many edits, and gives the decks that were met, the `built` one first."""
    for _ in range(_FIRST_RATINGS):
        rounds.rate(_STAGE)
    met, earlier = [built, rounds.rivals.strongest(rounds.ratings)], rounds.revision.edited
    odds, gains = _odds_of_lists(rounds.revision), dict[Edit, float]()
    for _ in range(most + _SPARE_TRIES):
        was = rounds.revision
        if len(was.edited - earlier) == most:
            break
        if not gains:
            best = best_under(was.space.study.with_pool(was.pool), met)
            if _is_fair(was, best):
                break
            gains = _tried(was, best, Forecast(rounds, odds).gains())
        wanted = sorted((at for at in gains if gains[at] > 0), key=lambda at: -gains[at])
        if not (made := next(filter(rounds.make, wanted), None)):
            break
        rounds.take(rounds.revision.with_patch(review.harmless(rounds.revision.patch)))
        after = odds if rounds.revision.patch == was.patch else _odds_of_lists(rounds.revision)
        if rounds.revision == was or _upsets(odds, after):
            if made.steps:
                was.space.bar_change(made.number, made.steps // abs(made.steps))
            del gains[made]
            rounds.take(was)
            was.space.admit(was.patch)  # An earlier edit may have been blamed beside this one.
        else:
            odds, gains = after, {}
            rounds.rate(_STAGE)
            met.append(rounds.rivals.strongest(rounds.ratings))
    return [*met, *rounds.rivals.decks]


def _tried(now: Revision, best: Deck, foreseen: Mapping[Edit, Gain]) -> dict[Edit, float]:
    """Ratings miss what cards do together, and one deck's games that players build anew.

    So the likeliest edits, and those to the deck's own cards, are judged by the mean of the two.
    """
    ranked = sorted(filter(now.allows, foreseen), key=lambda at: -sum(foreseen[at]))
    edits = [at for n, at in enumerate(ranked) if n < _SHORTLIST or at.card in best.counts]
    edits = edits[:_MOST_TRIED]
    losses = _losses(now, best, [at for at in edits if at.card in best.counts])
    return {at: (losses.get(at, 0) + foreseen[at].loss) / 2 + foreseen[at].besides for at in edits}


def _losses(now: Revision, best: Deck, edits: Sequence[Edit]) -> dict[Edit, float]:
    """Against itself with no edit. Against the lists it would win too often to show any."""
    study, requests = now.space.study.screening, {}
    seed, blocks = derive_seed(study.seed, _STAGE), study.blocks(efforts.CURB_TRIED)
    for edit in edits:
        pool = now.after(edit).pool
        if deck := refitted(study.with_pool(pool), best):
            edited = Deck(best.name, best.pool, deck.counts)._detached(
                edits=[pool.by_id[edit.card]]
            )
            requests[edit] = Request(Match([edited, best], [study.agents[0]] * 2, seed), blocks)
    (played,) = evaluate([Variant()], list(requests.values()), study.runner, _STAGE)
    scores = (games.score().value for games in played)
    return dict(zip(requests, -log_odds(np.fromiter(scores, float)), strict=True))


def _odds_of_lists(revision: Revision) -> list[float]:
    """Of each against the others, always on the same deals."""
    study = revision.space.patched_study(revision.patch).sample
    if not study.pairs:
        return [0.0]
    blocks = study.blocks(efforts.CURBED_LISTS, parts=len(study.pairs))
    field = play_pairs(study, _STAGE, study.pairs, [blocks] * len(study.pairs))
    scores = (field.deck_score(deck).value for deck in range(len(study.decks)))
    return list(log_odds(np.fromiter(scores, float)))


def _upsets(before: Sequence[float], after: Sequence[float]) -> bool:
    """Even lists may each drift a little. Of uneven ones, only the worst is watched."""
    was = np.abs(before)
    if was.max() > 2 * _UNEVEN:
        was[:] = was.max()
    return bool((np.abs(after) > np.maximum(_UNEVEN, was + EVEN)).any())


def _is_fair(revision: Revision, built: Deck) -> bool:
    """A few games show most built decks to be far from it."""
    study = revision.space.study.with_pool(revision.pool)
    opponents, most = Opponents(study, "fair"), study.pool.balance.band[1]
    if opponents.score(_STAGE, built, efforts.CURB_GLANCE).low > most:
        return False
    return opponents.score(_STAGE, built, efforts.CURBED_LISTS).high < most
