"""Each matchup at each level of skill. One may be even for beginners and lopsided for experts."""

from dataclasses import dataclass, replace

from decklab.players.agents import HEURISTIC, Agent
from decklab.run.batches import Request
from decklab.run.simulator import joined
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import Field, play_pairs
from decklab.studies.study import Study
from decklab.studies.tally import Tally

SKILL_MATTERS = 0.05


@dataclass(frozen=True)
class SkillRow:
    deck: str
    opponent: str
    agent: str
    score: Estimate


def matchups_by_skill(field: Field, deeper: Field) -> list[SkillRow]:
    """The weakest player's rows come first. A study with named players has only its own."""
    study, fields = field.study, [field]
    if study.screens:
        quick = played_by(study, HEURISTIC, efforts.BY_HEURISTIC, f"Matchups under {HEURISTIC}")
        fields = [quick, field, *([] if deeper.study.only else [deeper])]
    by_name = {" and ".join(dict.fromkeys(at.study.players.agents)): at for at in fields}
    return [
        SkillRow(row.deck, row.opponent, agent, row.score)
        for agent, games in by_name.items()
        for row in games.matchups(Band())
    ]


def played_by(study: Study, agent: str, budget: efforts.Budget, stage: str) -> Field:
    other = study.played_by(agent)
    blocks = [other.blocks(budget, parts=len(study.pairs))] * len(study.pairs)
    return play_pairs(other, stage, study.pairs, blocks)


def score_against(study: Study, stage: str, agent: Agent, budget: efforts.Budget) -> Estimate:
    """An agent's score against the study's own, with equal decks."""
    mirrors = (study.match(stage, *pair) for pair in study.mirrors)
    matches = [replace(match, agents=[agent, match.agents[1]]) for match in mirrors]
    each = study.blocks(budget, agent, parts=len(matches))
    played = study.runner.play(stage, [Request(match, each) for match in matches])
    # Pooled, since each mirror alone may have too few blocks for an interval.
    return Tally(matches[0], joined(played).outcomes).score()
