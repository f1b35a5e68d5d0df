"""A match: decks, agents, rules and a seed, packed into the records that the engine plays."""

import hashlib
import json
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from math import factorial

from decklab.decks.legality import require_legal
from decklab.engine.events import Cast
from decklab.engine.lineup import ChangedSlots, Lineup, seatings
from decklab.errors import InputError
from decklab.formats import Json
from decklab.games.definition import GameDefinition
from decklab.games.derived.holdings import Holdings
from decklab.games.registry import game_of
from decklab.jit.spans import packed, unpack_into
from decklab.model.card import Card
from decklab.model.pool import Deck
from decklab.players import agents
from decklab.players.agents import Agent, AgentNames, parse_agents
from decklab.players.guide import guide_for
from decklab.players.kept import HASTY, USUAL, network_in
from decklab.players.weights import Weights, points_in
from decklab.run.code_digest import code_digest
from decklab.run.session import Method
from decklab.run.slots import slots_of

_SEED_SPACE = 1 << 64
# How each player thinks, and with which network.
_METHODS = {
    agents.LEARNED: (Method.BY_PLAN, USUAL),
    agents.HEURISTIC: (Method.BY_GLANCE, USUAL),
    agents.AGGRESSIVE: (Method.BY_GLANCE, HASTY),
    agents.SEARCH: (Method.BY_PLAYOUTS, USUAL),
}


@dataclass(frozen=True)
class PackedAgent:
    method: int
    iterations: int = 0
    traits: bytes = b""
    weights: Weights | None = None


@dataclass(frozen=True)
class PackedMatch:
    """All that a worker needs in order to play any game of a match."""

    game: GameDefinition
    setup: bytes
    lineup: bytes
    agents: tuple[PackedAgent, ...]

    @property
    def seats(self) -> int:
        return len(self.agents)

    @property
    def block(self) -> int:
        """Games in a block: one for each seating."""
        return factorial(self.seats)

    @cached_property
    def digest(self) -> str:
        """The same for two matches only if they play the same games."""
        heading = f"{self.game.name} {self.game.rules_version}".encode()
        content = b"".join([heading, self.setup, self.lineup, repr(self.agents).encode()])
        return hashlib.sha256(content).hexdigest()[:32]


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

    def pack(self) -> PackedMatch:
        """Not kept, since a study may hold a hundred thousand matches."""
        seats = {agent: self._seat(agent) for agent in set(self.agents)}
        setup, lineup = self.game.set_up(self.decks), self._lineup()
        seated = tuple(seats[agent] for agent in self.agents)
        return PackedMatch(self.game, setup, packed(lineup), seated)

    def identity(self) -> dict[str, object]:
        """All that the games depend on, in the user's terms."""
        pool, cast = self.decks[0].pool, Cast(self.decks)
        idle, cards = self.game.idle_columns(cast.cards), [list[Json]() for _ in self.decks]
        for owner, card in zip(cast.owners, cast.cards, strict=True):
            values = {"name": card.name, "type": card.type, **card.values}
            cards[owner].append({name: values[name] for name in values if name not in idle})
        return {
            "game": self.game.name,
            "rules_version": self.game.rules_version,
            "code": code_digest(),
            "decks": [{"name": deck.name, "cards": dict(deck.counts)} for deck in self.decks],
            "cards": cards,
            "rules": {
                option.name: pool.rules[option.name]
                for option in pool.schema.options
                if option.stored
            },
            **({"rulebook": pool.schema.declarations} if pool.schema.rulebook else {}),
            "agents": [agent.identity() for agent in self.agents],
            "seed": self.seed,
        }

    @cached_property
    def key(self) -> str:
        """Names the match's stored games. Quicker to work out than a digest, which packs it."""
        dealt = [
            [list(deck.counts.items()), list(self._slots(place).items())]
            for place, deck in enumerate(self.decks)
        ]
        text = json.dumps({**self.identity(), "decks": dealt}, sort_keys=True)
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def slots_changed_from(self, other: "Match") -> ChangedSlots | None:
        """Of the first deck. None if it differs in more than its shuffled cards."""
        old, new = other.decks[0], self.decks[0]
        if old.pool._tokens != new.pool._tokens or _set_out(old) != _set_out(new):
            return None
        edited = {card.id for card, _ in old.entries() if card != new.pool.by_id.get(card.id)}
        was, now = other._slots(0), self._slots(0)
        slots = [at for at in {*was, *now} if was.get(at) != now.get(at) or was[at] in edited]
        changed = ChangedSlots(are_all_filled=was.keys() == now.keys())
        changed.slots.extend(slots)
        return changed

    def _slots(self, place: int) -> Mapping[int, str]:
        baseline = self.baselines[place] if place < len(self.baselines) else None
        return slots_of(self.decks[place], baseline)

    def _lineup(self) -> Lineup:
        orders = tuple(chain.from_iterable(seatings(len(self.decks))))
        lineup = Lineup(seed=self.seed % _SEED_SPACE, seating_count=self.block, seatings=orders)
        first = 0
        for place, deck in enumerate(self.decks):
            slots, dealt = self._slots(place), lineup.decks[place]
            numbers = {card_id: number for number, card_id in enumerate(deck.counts, first)}
            dealt.size, dealt.first, dealt.distinct = len(slots), first, len(numbers)
            unpack_into(dealt.slots, bytes(slots.keys()))
            unpack_into(dealt.cards, array("h", map(numbers.__getitem__, slots.values())).tobytes())
            unpack_into(dealt.copies, bytes(map(Counter(slots.values()).__getitem__, numbers)))
            first += len(numbers)
        return lineup

    def _seat(self, agent: Agent) -> PackedAgent:
        if not agent.weights:
            return PackedAgent(Method.AT_RANDOM)
        game, (method, index) = self.game, _METHODS[agent.kind]
        network, cast = network_in(agent.weights, index), Cast(self.decks)
        holdings = [Holdings.of(deck, game.book) for deck in self.decks]
        is_dead = [
            number < cast.first_token and card in holdings[cast.owners[number]].unplayable
            for number, card in enumerate(cast.cards)
        ]
        guide = guide_for(game.book, cast, is_dead, points_in(network))
        return PackedAgent(method, agent.iterations, packed(guide), network)


def _set_out(deck: Deck) -> list[tuple[Card, int]]:
    is_shuffled = game_of(deck.pool).is_shuffled
    return [(card, copies) for card, copies in deck.entries() if not is_shuffled(card)]


def checked_match(decks: Sequence[Deck], agent: AgentNames | None, seed: int) -> Match:
    """A match of decks that a user gave, or the reason why they cannot meet."""
    if not decks:
        raise InputError("A match needs at least two decks.")
    rules = game_of(decks[0].pool)
    least, most = rules.min_players, rules.max_players
    if not least <= len(decks) <= most:
        seats = f"{least}" + f" to {most}" * (most > least)
        raise InputError(f"{rules.schema.title} is played by {seats} decks, not {len(decks)}.")
    for deck in decks:
        if game_of(deck.pool) is not rules or deck.pool.rules != decks[0].pool.rules:
            raise InputError(f"{decks[0].name} and {deck.name} do not play by the same rules.")
    players = parse_agents(agent, len(decks))
    require_legal(decks)
    return Match(decks, players, seed)


def derive_seed(seed: int, *purpose: object) -> int:
    """A seed for one part of a study, independent of every other part's."""
    digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
    # Six bytes survive JavaScript's numbers, so that JSON readers can repeat a run.
    return int.from_bytes(digest[:6], "big")
