"""Each matchup at each level of skill. One may be even for beginners and lopsided for experts."""

from dataclasses import dataclass

from decklab.players.agents import JUDGE, SCRIPT
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import Field, play_pairs


@dataclass(frozen=True)
class SkillRow:
    deck: str
    opponent: str
    agent: str
    score: Estimate


def matchups_by_skill(field: Field) -> list[SkillRow]:
    """The weakest player's rows come first. A study with named players has only its own."""
    study = field.study
    names = list(dict.fromkeys(agent.name for agent in study.agents))
    fields = {" and ".join(names): field}

    def played_by(agent: str, budget: efforts.Budget) -> Field:
        other = study.played_by(agent)
        blocks = [other.blocks(budget, parts=len(study.pairs))] * len(study.pairs)
        return play_pairs(other, f"Matchups under {agent}", study.pairs, blocks)

    if study.screens:
        fields = {SCRIPT: played_by(SCRIPT, efforts.BY_SCRIPT), **fields}
        if thinking := study.effort.thinking:
            fields[f"{JUDGE}:{thinking}"] = played_by(f"{JUDGE}:{thinking}", efforts.BY_THINKER)
    return [
        SkillRow(row.deck, row.opponent, agent, row.score)
        for agent, games in fields.items()
        for row in games.matchups(Band())
    ]
