"""The players that teach themselves: their strength, and whether their verdicts can be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

import decklab
from benchmarks.playing import play
from benchmarks.scoreboard import Scoreboard
from benchmarks.teach import taught
from decklab.games.bundled import bundled_pools
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import (
    AGGRESSIVE,
    HEURISTIC,
    LEARNED,
    RANDOM,
    SEARCH,
    Agent,
    parse_agent,
)
from decklab.players.weights import Weights
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.stats.intervals import Estimate, mean_score

QUICK_GAMES, SEARCH_GAMES, TIMED_GAMES = 4_000, 400, 24
FAST_GAMES, THINKER_GAMES = 4_000, 400
OTHER_SEED = 1
PLANTED_CARDS, PLANTED_TIMES = 5, 2


def examples() -> Iterator[Pool]:
    """Those that a rulebook says all of."""
    pools = map(decklab.load_pool, bundled_pools())
    return (pool for pool in pools if not pool.schema.python)


class Players:
    """Of one pool, with the weights that a user would get unless others are given."""

    def __init__(self, decks: Sequence[Deck], weights: Weights | None = None) -> None:
        self._decks, self._weights = decks, weights
        self._practice = Practice(decks[0].pool)

    def agent(self, name: str) -> Agent:
        agent = parse_agent(name)
        if self._weights and agent.weights:
            return replace(agent, weights=self._weights)
        return self._practice.given_to(agent)

    def duel(self, first: str, second: str, games: int) -> tuple[Estimate, float]:
        """The first's score in the decks' mirrors, and games a second."""
        agents = [self.agent(first), self.agent(second)]
        matches = [Match([deck, deck], agents, seed) for seed, deck in enumerate(self._decks)]
        scores, speed = play(matches, games // len(matches))
        return mean_score(scores), speed

    def taking(self, kind: str, times: int) -> tuple[str, float]:
        """A "kind:N" that takes at least so many times as long as `learned`, and how many."""
        usual = self.duel(LEARNED, LEARNED, 20 * TIMED_GAMES)[1]
        budget = 1 if kind == SEARCH else times
        while True:
            name = f"{kind}:{budget}"
            ratio = usual / self.duel(name, name, TIMED_GAMES)[1]
            if ratio >= times:
                return name, ratio
            budget = round(budget * min(4, 1.1 * times / ratio)) + 1


def against_search(board: Scoreboard, players: Players) -> None:
    for times, games, most in (1, 2 * SEARCH_GAMES, 50), (30, SEARCH_GAMES, 55):
        name, ratio = players.taking(SEARCH, times)
        score = players.duel(name, LEARNED, games)[0]
        what = f"  {name}, in {ratio:.0f} times the time, against learned"
        board.at_most(what, 100 * score.value, most, score.as_percent())


def ladder(board: Scoreboard) -> None:
    for pool in examples():
        players = Players(pool.decks())
        speeds = (
            f"{at} {players.duel(at, at, QUICK_GAMES)[1]:,.0f}" for at in (HEURISTIC, LEARNED)
        )
        board.note(f"{pool.name}: games a second", ", ".join(speeds))
        for pair in (LEARNED, HEURISTIC), (HEURISTIC, AGGRESSIVE), (HEURISTIC, RANDOM):
            board.note(
                f"  {' against '.join(pair)}", players.duel(*pair, QUICK_GAMES)[0].as_percent()
            )
        against_search(board, players)


def _points(pool: Pool, agent: Agent, games: int) -> list[float]:
    pairs = enumerate(combinations(pool.decks(), 2))
    scores, _ = play([Match(decks, [agent, agent], seed) for seed, decks in pairs], games)
    return [100 * score.value for score in scores]


def _note_gaps(board: Scoreboard, what: str, gaps: Sequence[float], most: float) -> None:
    board.at_most(
        f"{what}, mean points", fmean(map(abs, gaps)), most, f"{max(map(abs, gaps)):.1f} at worst"
    )


def agreement(board: Scoreboard) -> None:
    """The deeper player's games are few, so about 2 points of each mean is luck."""
    gaps: dict[str, list[float]] = {LEARNED: [], HEURISTIC: []}
    for pool in examples():
        players = Players(pool.decks())
        thinker, _ = players.taking(LEARNED, 100)
        deep = _points(pool, players.agent(thinker), THINKER_GAMES)
        board.note(f"{pool.name}: {thinker}", "".join(f"{at:7.1f}" for at in deep))
        for name, found in gaps.items():
            points = _points(pool, players.agent(name), FAST_GAMES)
            board.note(f"  {name}", "".join(f"{at:7.1f}" for at in points))
            found += [one - other for one, other in zip(points, deep, strict=True)]
    _note_gaps(board, "learned from the deeper player", gaps[LEARNED], 3)
    board.at_most("  at worst", max(map(abs, gaps[LEARNED])), 7)
    _note_gaps(board, "heuristic from the deeper player", gaps[HEURISTIC], 5)


def seeds(board: Scoreboard) -> None:
    gaps = []
    for pool in examples():
        both = Players(pool.decks()), Players(pool.decks(), taught(pool, seed=OTHER_SEED))
        rows = [_points(pool, players.agent(LEARNED), FAST_GAMES) for players in both]
        for seed, row in enumerate(rows):
            board.note(f"{pool.name}: seed {seed}", "".join(f"{at:7.1f}" for at in row))
        gaps += [one - other for one, other in zip(*rows, strict=True)]
    _note_gaps(board, "between training seeds", gaps, 2)


def _finds_planted_card(pool: Pool, seed: int) -> bool:
    """A cheap creature of one deck gets twice the pool's highest stats of combat."""
    rng = Random(seed)
    held = [card for card, _ in rng.choice(pool.decks()).entries() if card.stat("attack")]
    card = rng.choice(sorted(held, key=lambda card: card.stat("cost"))[: len(held) // 2])
    for stat in game_of(pool).book.names.pair:
        card = card.with_value(stat, PLANTED_TIMES * max(at.stat(stat) for at in pool.cards))
    report = decklab.balance_report(pool.with_cards([card]), effort="quick")
    edits = report.figures.advice.changes
    return bool(edits) and edits[0].change.id == card.id


def planted_cards(board: Scoreboard) -> None:
    found = {
        pool.name: sum(_finds_planted_card(pool, seed) for seed in range(PLANTED_CARDS))
        for pool in examples()
    }
    share = sum(found.values()) / PLANTED_CARDS / len(found)
    board.at_least("first edits that are to the planted card", share, 0.9, str(found))
