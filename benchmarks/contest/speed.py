"""Games a second on one core, on decks drafted at random, beside the contest's Rust engine."""

import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import decklab
from benchmarks.contest.cards import CardList
from decklab.errors import InputError
from decklab.formats import Json

RANDOM = "random"
_RIVAL_LINE = re.compile(r"AgentRandom vs AgentRandom: \S+ ([\d.]+)(ns|µs|ms|s)/game")
_SECONDS = {"ns": 1e-9, "µs": 1e-6, "ms": 1e-3, "s": 1}


class Effort(NamedTuple):
    """In each round, each of so many pairs of decks plays so many games."""

    rounds: int = 5
    pairs: int = 20
    games: int = 10_000


class _Round(NamedTuple):
    games: int
    seconds: float
    turns: float
    decisions: int

    @property
    def speed(self) -> float:
        return self.games / self.seconds


def measure_speed(
    cards: CardList, agents: Sequence[str], effort: Effort, seed: int, rival: Path | None = None
) -> Json:
    """Speeds are medians over the rounds. Each round drafts new decks, and ends with the rival."""
    ours: dict[str, list[_Round]] = {agent: [] for agent in (RANDOM, *agents)}
    theirs = []
    dice = Random(seed)
    decklab.matchup(_drafted_pair(cards, dice), games=2, agent=RANDOM, jobs=1)  # Compiles.
    for _ in range(effort.rounds):
        pairs = [_drafted_pair(cards, dice) for _ in range(effort.pairs)]
        for agent, rounds in ours.items():
            rounds.append(_our_round(pairs, agent, effort.games, seed))
        if rival:
            theirs.append(rival_speed(rival))
    figures: Json = {"games_per_second": {}, "mean_turns": {}, "mean_decisions": {}}
    for agent, rounds in ours.items():
        games = sum(each.games for each in rounds)
        figures["games_per_second"][agent] = median(each.speed for each in rounds)
        figures["mean_turns"][agent] = sum(each.turns for each in rounds) / games
        figures["mean_decisions"][agent] = sum(each.decisions for each in rounds) / games
    if rival:
        ratios = (own.speed / speed for own, speed in zip(ours[RANDOM], theirs, strict=True))
        figures |= {"rival_games_per_second": median(theirs), "ratio": median(ratios)}
    return figures


def rival_speed(program: Path) -> float:
    """The contest's `bench` times several pairs of its players. Only random play is read."""
    ran = subprocess.run([program.absolute()], capture_output=True, encoding="utf-8", check=False)
    if not (found := _RIVAL_LINE.search(ran.stdout)):
        raise InputError(f"{program} did not say how long a game of random players takes.")
    return 1 / (float(found[1]) * _SECONDS[found[2]])


def _drafted_pair(cards: CardList, dice: Random) -> list[decklab.Deck]:
    offers = cards.offers(dice)
    return [cards.deck(name, [dice.choice(offer).id for offer in offers]) for name in "AB"]


def _our_round(pairs: Sequence[list[decklab.Deck]], agent: str, games: int, seed: int) -> _Round:
    results = [
        decklab.matchup(pair, games=games, agent=agent, seed=seed, jobs=1).to_dict()
        for pair in pairs
    ]
    return _Round(
        games=sum(result["games"] for result in results),
        seconds=sum(result["timing"]["seconds"] for result in results),
        turns=sum(result["mean_turns"] * result["games"] for result in results),
        decisions=sum(result["decisions"] for result in results),
    )
