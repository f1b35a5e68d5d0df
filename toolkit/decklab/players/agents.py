"""The players a deck can be given to, by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from decklab.engine.contract import GameDefinition
from decklab.errors import InputError
from decklab.model.spelling import nearest
from decklab.players.learned.weights import Weights, shipped_weights

RANDOM = "random"
SCRIPT = "heuristic"
"""The script in its usual style. It screens for searches."""
AGGRESSIVE, SEARCH = "aggressive", "search"
JUDGE = "learned"
"""Plays whatever a command shows, unless a player is named."""
TRAINING_SPREAD = 0.02
"""About how far a matchup moves between training seeds. The `judging` benchmark checks it."""
MAX_ITERATIONS = 1_000_000
UNTAUGHT = Weights.of(b"")
"""Stands for the weights of a game that is taught for each pool, until `Practice` gives them."""
_THINKING = "a multiple of its usual thinking time"

AgentNames = str | Sequence[str]


@dataclass(frozen=True)
class Agent:
    """Random without a style, and scripted with one. A search has iterations too.

    The learned player has weights, which have had `practice` games on the pool. Its iterations say
    how many times as long it thinks. In a game that teaches itself, weights stand for a style too.
    """

    name: str
    style: Mapping[str, float] = field(default_factory=dict, hash=False)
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


def parse_agent(name: str, rules: GameDefinition) -> Agent:
    name = name.strip().lower()
    kind = name.partition(":")[0]
    if name == RANDOM:
        return Agent(name)
    # A game that teaches itself has networks in place of styles.
    styles = {SCRIPT: {}, AGGRESSIVE: {}} if rules.teaches_itself else rules.styles
    taught = UNTAUGHT if rules.teaches_itself else None
    if not styles:
        raise InputError(f'{rules.schema.title} has no agent "{name}". It is played by {RANDOM}.')
    if name in styles:
        return Agent(name, styles[name], weights=taught)
    if kind == SEARCH:
        iterations = _number_in(name, "a number of iterations", rules.search_budget)
        return Agent(name, styles[SCRIPT], iterations or rules.search_budget, taught)
    learns = taught or rules.learning_module
    if kind == JUDGE and learns:
        times = _number_in(name, _THINKING, 20)
        return Agent(name, styles[SCRIPT], times, taught or shipped_weights(rules))
    known = [RANDOM, *styles, SEARCH, f"{SEARCH}:N", *([JUDGE, f"{JUDGE}:N"] if learns else [])]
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


def parse_agents(names: AgentNames | None, rules: GameDefinition, decks: int) -> list[Agent]:
    """One agent for each deck, from one name for all or a name for each. None means the judge."""
    names = JUDGE if names is None else names
    names = [names] if isinstance(names, str) else list(names)
    if len(names) not in (1, decks):
        raise InputError(
            f"{len(names)} agents were given for {decks} decks. Give one for all, or one for each."
        )
    return [parse_agent(name, rules) for name in names] * (decks // len(names))
