"""About how much work each command will be, known before any game, for the time left.

Each adds up the budgets of its stages. Where a search decides how far to go, a usual share counts.
"""

from decklab.optimize.decks.meta import MOST_REPLIES
from decklab.optimize.decks.search import JUDGING_SHARE
from decklab.run.batches import WORK_OF_MATCH, work_per_game
from decklab.studies import efforts
from decklab.studies.balance.experiments import most_trials
from decklab.studies.balance.rulings import other_readings
from decklab.studies.cost.curve import USUAL_VALUES
from decklab.studies.efforts import Budget, PatchPlan, RatingPlan
from decklab.studies.limited.events import Format, blocks_in_match
from decklab.studies.study import Study

# A deck search's games, and the matches that it sets up for them, over its budget.
_SEARCH_OVERHEAD = 1.6
_EDITS, _REVIEWS = 4, 2  # Of a usual patch.
_CURBS_TRIED = 25
_REFINING = 0.5  # The share of such steps that a search takes.
_RARITY_REPLAYS = 0.5  # None without a bomb, and one with.
_WITH_PILOT = 1.2


def report_work(study: Study) -> float:
    quick, pairs, sampled = study.screening, len(study.pairs), len(study.sample.pairs)
    decks, readings = len(study.decks), 1 + len(other_readings(study.pool))
    return (
        _work(study, efforts.MATCHUPS, pairs + decks) * _WITH_PILOT
        + _work(study, efforts.BY_DEEPER, sampled)
        + _work(study, efforts.PLAYER_CHECK)
        + _work(study, efforts.THREE_PLAYERS) * (study.game.max_players > 2)
        + _work(quick, efforts.BY_HEURISTIC, pairs) * study.screens
        + _impacts(quick, efforts.CARD_IMPACT)
        + _work(study, efforts.CARD_CONFIRMATION) * 2
        + _patch_search(study, efforts.ADVISING)
        + _review(study, efforts.ADVICE_WEIGHING)
        + _work(study, efforts.ADVICE_PATCH, pairs)
        + _work(study, efforts.ADVICE_EDIT) * _EDITS * 4
        + _ratings(study, efforts.CURBING) * (2 + _EDITS)
        + (_work(quick, efforts.CURB_TRIED) * _CURBS_TRIED + _work(study, efforts.CURBED_LISTS))
        * _EDITS
        + (_work(quick, efforts.CURB_WEIGHED) + _work(study, efforts.CURB_SHOWN)) * 2 * _EDITS
        + _work(quick, efforts.COMBO_SCREEN) * 2
        + (_work(quick, efforts.COMBO_SIFTING) + _work(study, efforts.COMBO_CHECK)) * 4
        + build_work(study) * 2
        + _work(study, efforts.RULINGS, sampled + decks) * readings
    )


def tune_work(study: Study) -> float:
    return (
        _impacts(study.screening, efforts.TUNE_IMPACT)
        + _patch_search(study, efforts.TUNING)
        + _review(study, efforts.TUNE_WEIGHING)
        + build_work(study) * 2
        + _work(study, efforts.TUNE_CONFIRMATION, len(study.pairs)) * 2
    )


def meta_tune_work(study: Study) -> float:
    batches = 1 + efforts.META_ROUNDS * efforts.RATINGS_IN_A_ROUND
    return _ratings(study, efforts.FLATTENING) * batches + 2 * meta_work(study)


def build_work(study: Study) -> float:
    return _deck_search(study, efforts.BUILD_SEARCH) + _work(study, efforts.BUILD_CONFIRMATION)


def meta_work(study: Study) -> float:
    reply = _deck_search(study, efforts.META_REPLY) + _work(study, efforts.META_CONFIRMATION)
    pairs = (len(study.decks) + MOST_REPLIES) ** 2 // 2
    return reply * (2 + MOST_REPLIES) + _work(study, efforts.META_MATCHUPS, pairs)


def cost_work(study: Study) -> float:
    """The decks also play without the card, and with it as it is."""
    runs = USUAL_VALUES + 2
    screening = _work(study.screening, efforts.COST_SCREEN, runs)
    return screening + _work(study, efforts.COST_CURVE, runs)


def events_work(study: Study, format_: Format) -> float:
    def of(at: Study, budget: Budget) -> float:
        games = 2 * blocks_in_match(at) * work_per_game(at.agents)
        return format_.events(at, budget) * len(format_.pairings) * (games + WORK_OF_MATCH)

    return (
        of(study.screening, efforts.EVENT_LESSONS) * study.effort.lesson_rounds
        + of(study, efforts.EVENT_LESSONS_BY_LEARNED)
        + of(study, efforts.EVENTS) * (1 + _RARITY_REPLAYS)
    )


def _work(study: Study, budget: Budget, parts: int = 1) -> float:
    """Of so many matches of two decks."""
    games = 2 * study.blocks(budget, parts=parts)
    return parts * (games * work_per_game([study.agents[0]] * 2) + WORK_OF_MATCH)


def _impacts(study: Study, budget: Budget) -> float:
    """Each card is tried in many matches."""
    cards = len(study.cards)
    blocks = study.blocks(budget, parts=cards)
    trials = most_trials(study, blocks, cards)
    return _work(study, budget, cards) + cards * trials * WORK_OF_MATCH


def _patch_search(study: Study, plan: PatchPlan) -> float:
    quick, work = study.screening, 0.0
    for step in plan.steps:
        race = sum(_work(quick, budget) for budget in step.rounds) + _work(study, plan.final)
        work += (_work(quick, step.survey) + step.races * race) * (_REFINING if step.refines else 1)
    return work * _SEARCH_OVERHEAD


def _ratings(study: Study, plan: RatingPlan) -> float:
    matches = study.effort.blocks(plan.trials) // 2
    judging = _work(study, plan.games, matches) * study.screens
    return _work(study.screening, plan.games, matches) + judging


def _review(study: Study, weighing: Budget) -> float:
    weighed = _work(study, weighing, len(study.sample.pairs)) * _EDITS
    return (_work(study.screening, efforts.EDITED_IMPACT, _EDITS) + weighed) * _REVIEWS


def _deck_search(study: Study, budget: Budget) -> float:
    judging = _work(study, budget) * 2 * JUDGING_SHARE * study.screens
    return _work(study.screening, budget) * _SEARCH_OVERHEAD + judging
