"""The players a deck can be given to, by name."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from decklab.errors import InputError
from decklab.model.spelling import nearest
from decklab.players.weights import Weights

RANDOM, HEURISTIC, AGGRESSIVE, SEARCH = "random", "heuristic", "aggressive", "search"
LEARNED = "learned"
"""Plays whatever a command shows, unless a player is named."""
TRAINING_SPREAD = 0.02
"""About how far a matchup moves between training seeds. The `seeds` benchmark checks it."""
MAX_ITERATIONS = 1_000_000
UNTAUGHT = Weights.of(b"")
"""Stands for a pool's weights, until `Practice` gives them."""
_SEARCH_BUDGET = 120
_THINKING = "a multiple of its usual thinking time"

AgentNames = str | Sequence[str]


@dataclass(frozen=True)
class Agent:
    """All but the random one have weights, which have had `practice` more games on the pool.

    `iterations` are a search's games, or how many times as long the learned player thinks.
    """

    name: str
    iterations: int = 0
    weights: Weights | None = None
    practice: int = 0

    @property
    def kind(self) -> str:
        """Its name without a number."""
        return self.name.partition(":")[0]

    def identity(self) -> list[object]:
        """What a stored run knows the agent by."""
        learning = [self.practice, self.weights.digest] if self.weights else []
        return [self.name, self.iterations, *learning]


def parse_agent(name: str) -> Agent:
    name = name.strip().lower()
    kind = name.partition(":")[0]
    if name == RANDOM:
        return Agent(name)
    if name in (HEURISTIC, AGGRESSIVE):
        return Agent(name, weights=UNTAUGHT)
    if kind == SEARCH:
        iterations = _number_in(name, "a number of iterations", _SEARCH_BUDGET)
        return Agent(name, iterations or _SEARCH_BUDGET, UNTAUGHT)
    if kind == LEARNED:
        return Agent(name, _number_in(name, _THINKING, 20), UNTAUGHT)
    known = [RANDOM, HEURISTIC, AGGRESSIVE, SEARCH, f"{SEARCH}:N", LEARNED, f"{LEARNED}:N"]
    guess = nearest(name, known)
    hint = f"Did you mean {guess}?" if guess else f"The agents are: {', '.join(known)}."
    raise InputError(f'There is no agent "{name}". {hint}')


def _number_in(name: str, meaning: str, example: int) -> int:
    """The N of "search:N", or 0 if the name has none."""
    kind, colon, digits = name.partition(":")
    if colon and not (re.fullmatch("[0-9]{1,9}", digits) and 1 <= int(digits) <= MAX_ITERATIONS):
        raise InputError(
            f'"{name}" needs {meaning} from 1 to {MAX_ITERATIONS:,}, as in {kind}:{example}.'
        )
    return int(digits or 0)


def parse_agents(names: AgentNames | None, decks: int) -> list[Agent]:
    """One agent for each deck, from one name for all or a name for each. None means `learned`."""
    names = LEARNED if names is None else names
    names = [names] if isinstance(names, str) else list(names)
    if len(names) not in (1, decks):
        raise InputError(
            f"{len(names)} agents were given for {decks} decks. Give one for all, or one for each."
        )
    return [parse_agent(name) for name in names] * (decks // len(names))
