"""The options that every study and search takes."""

from dataclasses import dataclass

from decklab.players.agents import DEFAULT_AGENT, AgentNames
from decklab.run.runner import Progress, Runner
from decklab.studies.efforts import DEFAULT_EFFORT, EFFORTS, Effort


@dataclass(frozen=True)
class Options:
    """The first three decide which games are played. The others change no result."""

    effort: Effort = EFFORTS[DEFAULT_EFFORT]
    seed: int = 0
    agent: AgentNames = DEFAULT_AGENT
    jobs: int | None = None
    cluster: str | None = None
    progress: Progress | None = None

    def runner(self) -> Runner:
        return Runner(self.jobs, self.progress, self.cluster)
