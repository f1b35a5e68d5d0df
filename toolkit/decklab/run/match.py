"""A match: decks, agents, rules and a seed, turned into the integer tables the engine plays."""

import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import factorial
from typing import Any

import numpy as np

from decklab.engine import lineup
from decklab.engine.contract import GameDefinition
from decklab.engine.records import fill
from decklab.errors import InputError
from decklab.games.legality import require_legal
from decklab.games.registry import all_games, game_of
from decklab.model.card import Card
from decklab.model.deck import Deck
from decklab.players.agents import Agent, AgentNames, parse_agents
from decklab.run.slots import slots_of

_SEED_SPACE = 1 << 64


@dataclass(frozen=True)
class PackedMatch:
    """All that a worker needs in order to play any game of a match."""

    game_name: str
    state: bytes
    lineup: bytes
    styles: bytes
    seats: int

    @property
    def game(self) -> GameDefinition:
        return all_games()[self.game_name]

    @property
    def block(self) -> int:
        """Games in a block: one for each seating."""
        return factorial(self.seats)

    @cached_property
    def digest(self) -> str:
        """The same for two matches only if they play the same games."""
        heading = f"{self.game_name} {self.game.rules_version}".encode()
        return hashlib.sha256(heading + self.state + self.lineup + self.styles).hexdigest()[:32]


@dataclass(frozen=True)
class Match:
    """Legal decks of one game, played by the first deck's rules.

    A deck with a baseline is dealt as like that baseline as it can be (see `slots_of`).
    """

    decks: Sequence[Deck]
    agents: Sequence[Agent]
    seed: int
    baselines: Sequence[Deck | None] = ()

    @property
    def game(self) -> GameDefinition:
        return game_of(self.decks[0].pool)

    @property
    def block(self) -> int:
        return factorial(len(self.decks))

    @cached_property
    def kinds(self) -> list[list[Card]]:
        """Each deck's distinct cards. The engine knows a card by its index here."""
        return [[card for card, _ in deck.entries()] for deck in self.decks]

    @cached_property
    def packed(self) -> PackedMatch:
        verbs, seats = self.game.verbs(), len(self.decks)
        options = self.decks[0].pool.rules
        game, styles = verbs.Game.array(1), verbs.Style.array(seats)
        fill(game[0], seats=seats, opening_hand=options["opening_hand"])
        self.game.lay_out(game[0], options, self.kinds)
        players = lineup.Lineup.array(1)
        fill(players[0], seed=self.seed % _SEED_SPACE, seating_count=self.block)
        players["seatings"][0, : self.block * seats] = np.ravel(lineup.seatings(seats))
        for place, agent in enumerate(self.agents):
            self._enter(players["entrants"][0, place], place)
            fill(styles[place], **agent.style)
        return PackedMatch(
            self.game.name, game.tobytes(), players.tobytes(), styles.tobytes(), seats
        )

    def identity(self) -> dict[str, object]:
        """All that the games depend on, in the user's terms."""
        return {
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "decks": [{"name": deck.name, "cards": dict(deck.counts)} for deck in self.decks],
            "cards": [[{"type": card.type, **card.values} for card in deck] for deck in self.kinds],
            "rules": dict(self.decks[0].pool.rules),
            "agents": [[agent.name, agent.iterations] for agent in self.agents],
            "seed": self.seed,
        }

    @cached_property
    def key(self) -> str:
        """Names the match's stored games. Unlike a digest, it outlives a change of layout.

        Agents are known by name, so a release that changes their play raises `rules_version`.
        """
        dealt = [
            [list(deck.counts.items()), list(self._slots(place).items())]
            for place, deck in enumerate(self.decks)
        ]
        text = json.dumps({**self.identity(), "decks": dealt}, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def _slots(self, place: int) -> dict[int, str]:
        baseline = self.baselines[place] if place < len(self.baselines) else None
        return slots_of(self.decks[place], baseline)

    def _enter(self, entrant: Any, place: int) -> None:
        agent, slots = self.agents[place], self._slots(place)
        kind_of = {card.id: kind for kind, card in enumerate(self.kinds[place])}
        copies = Counter(slots.values())
        scripted = lineup.SCRIPTED if agent.style else lineup.RANDOM
        fill(
            entrant,
            agent=lineup.SEARCH if agent.iterations else scripted,
            iterations=agent.iterations,
            count=len(slots),
            distinct=len(kind_of),
        )
        entrant["slots"][: len(slots)] = list(slots)
        entrant["kinds"][: len(slots)] = [kind_of[card_id] for card_id in slots.values()]
        entrant["copies"][: len(kind_of)] = [copies[card_id] for card_id in kind_of]


def checked_match(decks: Sequence[Deck], agent: AgentNames, seed: int) -> Match:
    """A match of decks that a user gave, or the reason why they cannot meet."""
    if not decks:
        raise InputError("A match needs at least two decks.")
    rules = game_of(decks[0].pool)
    if not 2 <= len(decks) <= rules.max_players:
        seats = "2" if rules.max_players == 2 else f"2 to {rules.max_players}"
        raise InputError(f"{rules.schema.title} is played by {seats} decks, not {len(decks)}.")
    for deck in decks:
        if game_of(deck.pool) is not rules or deck.pool.rules != decks[0].pool.rules:
            raise InputError(f"{decks[0].name} and {deck.name} do not play by the same rules.")
    agents = parse_agents(agent, rules, len(decks))
    require_legal(decks)
    return Match(decks, agents, seed)


def derive_seed(seed: int, *purpose: object) -> int:
    """A seed for one part of a study, independent of every other part's."""
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    # Six bytes survive JavaScript's numbers, so that JSON readers can repeat a run.
    return int.from_bytes(digest[:6], "big")
