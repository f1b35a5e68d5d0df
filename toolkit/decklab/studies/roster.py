"""Which decks a study plays: the legal ones that it was given, or generated ones."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from random import Random

from decklab.decks.generation import generate_field
from decklab.decks.legality import errors_in, warn_about
from decklab.errors import IllegalDeckError, InputError, Problem
from decklab.model.pool import Deck, Pool
from decklab.players.agents import Agent, AgentNames, parse_agents
from decklab.run.match import derive_seed

_GENERATED_DECKS = 6

_log = logging.getLogger("decklab")


@dataclass(frozen=True)
class Roster:
    """`listed` is every deck that was considered, the illegal ones too."""

    decks: list[Deck]
    agents: list[Agent]
    listed: list[Deck]
    left_out: list[str]
    generated: bool


def roster_of(pool: Pool, decks: Sequence[Deck], agent: AgentNames | None, seed: int) -> Roster:
    """An illegal deck is named and left out. If none is legal, some are generated."""
    listed = named_apart([replace(deck, pool=pool) for deck in decks])
    errors = [errors_in(deck) for deck in listed]
    for deck, found in zip(listed, errors, strict=True):
        if found:
            _log.warning(f"{deck.name} is not legal and is left out. {found[0]}")
    left_out = [deck.name for deck, found in zip(listed, errors, strict=True) if found]
    if len(left_out) == len(listed):
        made = _generated(pool, seed, [error for found in errors for error in found])
        return Roster(made, parse_agents(agent, len(made)), listed + made, left_out, True)
    agents = parse_agents(agent, len(listed))
    legal = [index for index, found in enumerate(errors) if not found]
    warn_about(listed[index] for index in legal)
    return Roster([listed[n] for n in legal], [agents[n] for n in legal], listed, left_out, False)


def named_apart(decks: Sequence[Deck]) -> list[Deck]:
    """Results are keyed by name, and files in two folders may share one."""
    given = {deck.name for deck in decks}
    named: dict[str, Deck] = {}
    for deck in decks:
        if deck.name in named:
            numbered = (f"{deck.name} ({number})" for number in count(2))
            deck = replace(deck, name=next(n for n in numbered if n not in given | named.keys()))
        named[deck.name] = deck
    return list(named.values())


def _generated(pool: Pool, seed: int, errors: list[Problem]) -> list[Deck]:
    decks = generate_field(pool, _GENERATED_DECKS, Random(derive_seed(seed, "decks")))
    if not decks and errors:
        raise IllegalDeckError(*errors)
    if not decks:
        raise InputError(
            f"No legal deck can be made from the cards of {pool.name}. Add some cards."
        )
    _log.warning(f"The pool has no legal deck, so {len(decks)} were generated.")
    return decks
