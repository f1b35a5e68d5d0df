"""The players a deck can be given to, by name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from decklab.engine.contract import GameDefinition
from decklab.errors import InputError
from decklab.model.spelling import nearest

DEFAULT_AGENT = "heuristic"
MAX_ITERATIONS = 1_000_000

AgentNames = str | Sequence[str]


@dataclass(frozen=True)
class Agent:
    """Random without a style, scripted with one, and a search with iterations too."""

    name: str
    style: Mapping[str, float] = field(default_factory=dict, hash=False)
    iterations: int = 0


def parse_agent(name: str, rules: GameDefinition) -> Agent:
    name = name.strip().lower()
    if name == "random":
        return Agent(name)
    if name in rules.styles:
        return Agent(name, rules.styles[name])
    if name == "search":
        return Agent(name, rules.styles[DEFAULT_AGENT], rules.search_budget)
    if name.startswith("search:"):
        budget = re.fullmatch(r"search:([0-9]{1,9})", name)
        if not budget or not 1 <= int(budget[1]) <= MAX_ITERATIONS:
            raise InputError(
                f'"{name}" needs a number of iterations from 1 to {MAX_ITERATIONS:,}, '
                f"as in search:{rules.search_budget}."
            )
        return Agent(name, rules.styles[DEFAULT_AGENT], int(budget[1]))
    known = ["random", *rules.styles, "search", "search:N"]
    guess = nearest(name, known)
    hint = f"Did you mean {guess}?" if guess else f"The agents are: {', '.join(known)}."
    raise InputError(f'There is no agent "{name}". {hint}')


def parse_agents(names: AgentNames, rules: GameDefinition, decks: int) -> list[Agent]:
    """One agent for each deck, from one name for all or a name for each."""
    names = [names] if isinstance(names, str) else list(names)
    if len(names) not in (1, decks):
        raise InputError(
            f"{len(names)} agents were given for {decks} decks. Give one for all, or one for each."
        )
    return [parse_agent(name, rules) for name in names] * (decks // len(names))
