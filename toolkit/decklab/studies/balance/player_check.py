"""How good the report's own player is: what a deeper search gains on it, and moves."""

from dataclasses import dataclass, replace
from math import hypot

from decklab.players.agents import LEARNED, MAX_ITERATIONS, Agent
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.skill import SKILL_MATTERS, played_by, score_against
from decklab.studies.field import Field, play_field
from decklab.studies.study import Study

FAR_AHEAD = 0.6
"""About the most that the deeper search scores against a bundled player."""

_CHANCE = 0.05
_STAGE = "Checking the player"


@dataclass(frozen=True)
class PlayerCheck:
    """`score` is the deeper `agent`'s against the report's player.

    `worst_shift` is the largest difference from the report's matchups, luck and all. `far` allows
    for luck. `trained_on` counts the games of practice that an earlier check led to.
    """

    agent: str
    score: Estimate
    worst_shift: float
    far: bool
    text: str
    trained_on: int = 0


def checked_field(study: Study, band: Band) -> tuple[Field, Field, PlayerCheck]:
    """The matchups, the deeper search's, and the check.

    The first field's study has the player that is to play the rest.
    """
    field = play_field(study, band)
    (deeper, check), games = _check(field, _STAGE), study.effort.training_on
    if not (check.far and games and all(agent.kind == LEARNED for agent in study.agents)):
        return field, deeper, _with_verdict(check, "")
    trained = study.practised(replace(study.practice, games=study.practice.games + games))
    if score_against(study, "Training on", trained.agents[0], efforts.PLAYER_CHECK).value <= 0.5:
        return field, deeper, _with_verdict(check, " More practice did not help.")
    field = play_field(trained, band)
    # On fresh deals, since those of the first check were picked for looking bad.
    deeper, check = _check(field, f"{_STAGE} again")
    training = f" That is after it trained on for {games:,} games."
    return field, deeper, _with_verdict(replace(check, trained_on=games), training)


def _with_verdict(check: PlayerCheck, training: str) -> PlayerCheck:
    doubt = " Strong players may find another balance than this report's." * check.far
    return replace(check, text=check.text + training + doubt)


def _check(field: Field, stage: str) -> tuple[Field, PlayerCheck]:
    study = field.study
    deeper = _deeper_than_any(study)
    score = score_against(study, stage, deeper, efforts.PLAYER_CHECK)
    theirs = played_by(study.sample, deeper.name, efforts.BY_DEEPER, stage)
    shifts = {pair: _shift(field.score(*pair), theirs.score(*pair)) for pair in theirs.tallies}
    text = f"A deeper search, {deeper.name}, scores {score.as_percent()} against this player."
    worst = max((shift.value for shift in shifts.values()), default=0.0)
    if moved := [pair for pair, shift in shifts.items() if _is_far(shift, len(shifts))]:
        pair = max(moved, key=lambda pair: shifts[pair].value)
        deck, opponent = (study.decks[n].name for n in pair)
        text += (
            f" When it plays both decks, {deck} scores {theirs.score(*pair).as_percent()} against "
            f"{opponent}, and not {field.score(*pair).value:.1%}."
        )
    elif shifts:
        text += f" It was not seen to move any matchup by over {SKILL_MATTERS * 100:g} points."
    is_far = bool(moved) or score.low > FAR_AHEAD
    return theirs, PlayerCheck(deeper.name, score, worst, is_far, text)


def _deeper_than_any(study: Study) -> Agent:
    """The learned player is deeper already than one that looks nowhere ahead."""
    if not any(agent.kind == LEARNED or agent.iterations for agent in study.agents):
        return study.agent(LEARNED)
    longest = max(max(1, agent.iterations * (agent.kind == LEARNED)) for agent in study.agents)
    return study.agent(f"{LEARNED}:{min(longest * study.effort.thinking, MAX_ITERATIONS)}")


def _shift(before: Estimate, after: Estimate) -> Estimate:
    return Estimate.normal(abs(after.value - before.value), hypot(before.error, after.error))


def _is_far(shift: Estimate, among: int) -> bool:
    """The largest of several shifts is partly luck, so this allows for their number."""
    excess = Estimate.normal(shift.value - SKILL_MATTERS, shift.error)
    return excess.value > 0 and excess.p_value * among < _CHANCE
