"""What every part of a study shares: the decks, who plays them, the workers, effort and seed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from random import Random
from statistics import fmean

from decklab.decks.generation import generate_field
from decklab.errors import InputError
from decklab.games.definition import GameDefinition
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.players.agents import HEURISTIC, Agent, AgentNames, parse_agent
from decklab.players.kept import layout_of
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.run.practice import NO_PRACTICE, Practice
from decklab.run.progress import Meter, Progress
from decklab.run.runner import Runner
from decklab.run.simulator import Simulator
from decklab.studies.efforts import DEFAULT_EFFORT, EFFORTS, Budget, Effort
from decklab.studies.roster import Roster

Pair = tuple[int, int]
Table = tuple[int, ...]
"""The decks that meet in a match, by their indices."""

SAMPLED_TABLES = 80
_PACE_DECKS, _PACE_GAMES = 4, 32


@dataclass(frozen=True)
class Options:
    """What every study and search takes. Only the first four can change a result."""

    effort: Effort = EFFORTS[DEFAULT_EFFORT]
    seed: int = 0
    agent: AgentNames | None = None
    practice: int | None = None
    jobs: int | None = None
    cluster: str | None = None
    progress: Progress | None = None


@dataclass(frozen=True)
class Players:
    """Who played a result, and the games that the learned player had practised on the pool."""

    agents: list[str]
    practice: int

    @classmethod
    def of(cls, agents: Sequence[Agent]) -> "Players":
        return cls([at.name for at in agents], max(at.practice for at in agents))


@dataclass(frozen=True)
class Study:
    """Legal decks of one pool, each with its agent. Unless the user chose those, it `screens`.

    In a `sample`, `only` some pairs of decks meet.
    """

    pool: Pool
    decks: Sequence[Deck]
    agents: Sequence[Agent]
    runner: Runner
    effort: Effort
    seed: int
    practice: Practice = NO_PRACTICE
    screens: bool = False
    only: Sequence[Pair] = ()

    @property
    def game(self) -> GameDefinition:
        return game_of(self.pool)

    @cached_property
    def cards(self) -> list[Card]:
        """The cards that decks shuffle, in order of id."""
        return sorted(filter(self.game.is_shuffled, self.pool.cards), key=lambda card: card.id)

    @property
    def pairs(self) -> list[Pair]:
        return list(self.only or combinations(range(len(self.decks)), 2))

    @property
    def sample(self) -> "Study":
        """For what is played many times over, since pairs grow with the square of the decks.

        The decks sit in a ring in random order, and each meets as many of its neighbours.
        """
        count = len(self.decks)
        if len(self.pairs) <= SAMPLED_TABLES:
            return self
        ring = Random(self.seed).sample(range(count), count)
        reach = range(1, max(1, SAMPLED_TABLES // count) + 1)
        met = ((deck, ring[seat - away]) for seat, deck in enumerate(ring) for away in reach)
        return replace(self, only=sorted((min(pair), max(pair)) for pair in met))

    @property
    def mirrors(self) -> list[Pair]:
        return [(deck, deck) for deck in range(len(self.decks))]

    @property
    def meetings(self) -> list[Pair]:
        """The pairs, or the mirror of a deck that is alone."""
        return self.pairs or self.mirrors

    def opponents(self, deck: int) -> list[int]:
        """The field that a deck is measured against: the others, or itself if it is alone."""
        if self.only:
            return [sum(pair) - deck for pair in self.only if deck in pair]
        return [other for other in range(len(self.decks)) if other != deck] or [deck]

    def match(self, purpose: str, *decks: int) -> Match:
        """A match on a seed of its own, so that it is independent of every other."""
        seed = derive_seed(self.seed, purpose, *(self.decks[deck].name for deck in decks))
        return Match([self.decks[d] for d in decks], [self.agents[d] for d in decks], seed)

    @property
    def other_style(self) -> str:
        """The fast player under which results are checked."""
        return (
            "heuristic" if {agent.name for agent in self.agents} == {"aggressive"} else "aggressive"
        )

    @property
    def players(self) -> Players:
        return Players.of(self.agents)

    @property
    def search_rechecks(self) -> int:
        """The judge is as strong as the search, so it leaves that to the highest effort."""
        return self.effort.search_rechecks if self.effort.scale > 1 or not self.screens else 0

    @property
    def screening(self) -> "Study":
        """For games that only find candidates, and are never shown: `heuristic` is far quicker."""
        return self.played_by(HEURISTIC) if self.screens else self

    def agent(self, name: str) -> Agent:
        """A study that is not open yet, as in a forecast, has no practice to give."""
        agent = parse_agent(name)
        return self.practice.given_to(agent) if self.practice.pool else agent

    def played_by(self, agent: str) -> "Study":
        return replace(self, agents=[self.agent(agent)] * len(self.agents), screens=False)

    def with_pool(self, pool: Pool) -> "Study":
        """The same lists under other cards or rules, with the same players if they can play so."""
        study = replace(self, pool=pool, decks=[replace(deck, pool=pool) for deck in self.decks])
        if pool.schema is self.pool.schema or _layout(pool) == _layout(self.pool):
            return study
        return study.practised(replace(self.practice, pool=pool))

    def begun_anew(self, pool: Pool) -> "Study":
        """As `with_pool`, with the practice and the effort that a study of that pool would have."""
        return self.with_pool(pool).practised(replace(self.practice, pool=pool)).paced()

    def paced(self) -> "Study":
        """The longer its games are, the fewer are played."""
        if not any(agent.weights for agent in self.agents):
            return self
        return replace(self, effort=self.effort.for_games_of(_usual_decisions(self)))

    def practised(self, practice: Practice) -> "Study":
        study = replace(self, practice=practice)
        return replace(study, agents=[study.agent(agent.name) for agent in self.agents])

    def blocks(self, budget: Budget, *others: Agent, parts: float = 1) -> int:
        """Blocks for each of some parts: fewer for a player whose games take longer."""
        divisor = max(map(budget.divisor_for, (*self.agents, *others)))
        return self.effort.blocks(budget, parts, divisor)

    def field(self, purpose: str, tables: Sequence[Table], blocks: int) -> list[Request]:
        """Some matches, as a field for `evaluate`."""
        return [Request(self.match(purpose, *table), blocks) for table in tables]


@contextmanager
def open_study(
    pool: Pool,
    roster: Roster,
    options: Options,
    forecast: Callable[[Study], float] | None = None,
) -> Iterator[Study]:
    """A study of a roster's decks, whose workers last as long as the `with` block.

    `forecast` says how much work is to come.
    """
    game, effort, meter = game_of(pool), options.effort, Meter(options.progress)
    if game.min_players > 2:
        raise InputError(
            f"{pool.schema.title} takes at least {game.min_players} players, and this command "
            "plays decks two at a time. Use matchup, which seats any number."
        )
    # Practice that the user has set is not added to.
    effort = effort if options.practice is None else replace(effort, training_on=0)
    practice = Practice(pool, options.practice or 0, options.jobs, meter)
    screens = options.agent is None
    with Runner(options.jobs, meter, options.cluster) as runner:
        study = Study(
            pool, roster.decks, roster.agents, runner, effort, options.seed, screens=screens
        )
        meter.expect(forecast(study) if forecast else 0)
        study = study.practised(replace(practice, workers=runner.workers)).paced()
        meter.expect(forecast(study) if forecast else 0)
        yield study


def _usual_decisions(study: Study) -> float:
    """In one of the quick player's games. They stand for its time, which no result may rest on."""
    decks = study.decks[:_PACE_DECKS] or generate_field(study.pool, _PACE_DECKS, Random(0))
    pairs = zip(decks, [*decks[1:], *decks[:1]], strict=True)
    matches = [Match(pair, [study.agent(HEURISTIC)] * 2, seed=0) for pair in pairs]
    played = [Simulator(match.pack()).play(0, _PACE_GAMES) for match in matches]
    return fmean([games.outcomes["decisions"].mean() for games in played] or [0])


def _layout(pool: Pool) -> str:
    """Weights that were taught for one layout of features mean nothing in another."""
    return layout_of(game_of(pool).book)
