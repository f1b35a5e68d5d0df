"""Whether the learned player's verdicts can be trusted: would more thought or luck change them?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from statistics import fmean

import decklab
from benchmarks.ladder import play
from benchmarks.pools import UNSEEN, scripted_games, varied_decks
from benchmarks.scoreboard import Scoreboard
from benchmarks.train import train
from decklab.engine.contract import GameDefinition
from decklab.model.pool import Deck
from decklab.players.agents import JUDGE, SCRIPT, TRAINING_SPREAD, Agent, parse_agent
from decklab.run.match import Match
from decklab.run.practice import Practice
from decklab.stats.intervals import Estimate, mean_score
from decklab.studies.efforts import EFFORTS

THINKER = "learned:N"
# Enough to take 100 times as long as `learned`.
THINKING = {"hallowed-grounds": 400}
FAST_GAMES, THINKER_GAMES = 12_000, 1_200
OTHER_SEED = 1
PRACTISED_POOLS, PRACTISED_GAMES = 4, 4_000


def _points(
    matchups: Sequence[Sequence[Deck]], agent: Agent, games: int
) -> tuple[list[float], float]:
    """The first deck's score in each matchup, and games a second."""
    matches = [Match(decks, [agent, agent], seed) for seed, decks in enumerate(matchups)]
    scores, speed = play(matches, games)
    return [score.value * 100 for score in scores], speed


def _judge(board: Scoreboard, game: GameDefinition) -> dict[str, list[float]]:
    """The bundled matchups by each player."""
    matchups = list(combinations(decklab.load_pool(game.name).decks(), 2))
    judge = parse_agent(JUDGE, game)
    players = {
        SCRIPT: (parse_agent(SCRIPT, game), FAST_GAMES),
        JUDGE: (judge, FAST_GAMES),
        "other seed": (replace(judge, weights=train(game, OTHER_SEED)), FAST_GAMES),
        THINKER: (parse_agent(f"{JUDGE}:{THINKING[game.name]}", game), THINKER_GAMES),
    }
    scores, speeds = {}, {}
    for name, (agent, games) in players.items():
        scores[name], speeds[name] = _points(matchups, agent, games)
    board.note(game.name, "".join(f"{name:>13}" for name in players))
    for decks, *row in zip(matchups, *scores.values(), strict=True):
        board.note(f"  {decks[0].name} v {decks[1].name}", "".join(f"{at:13.1f}" for at in row))
    board.at_least(f"  {THINKER}'s time over learned's", speeds[JUDGE] / speeds[THINKER], 100)
    return scores


def agreement(board: Scoreboard) -> None:
    judged = [_judge(board, game) for game in scripted_games().values()]

    def gaps(one: str, other: str) -> list[float]:
        pairs = (pair for game in judged for pair in zip(game[one], game[other], strict=True))
        return [abs(first - second) for first, second in pairs]

    script, learned, seeds = gaps(SCRIPT, THINKER), gaps(JUDGE, THINKER), gaps(JUDGE, "other seed")
    board.note(f"heuristic from {THINKER}", f"{fmean(script):.2f}, at worst {max(script):.2f}")
    board.at_most(f"learned from {THINKER}, mean points", fmean(learned), 3)
    board.at_most("  at worst", max(learned), 7)
    board.at_most(
        "between training seeds, mean points", fmean(seeds), 2, f"{max(seeds):.2f} at worst"
    )
    board.at_most("  over the spread that results state", fmean(seeds) / TRAINING_SPREAD / 100, 1)


def _gain_from_practice(decks: Sequence[Deck], game: GameDefinition, games: int) -> Estimate:
    fresh = parse_agent(JUDGE, game)
    agents = [Practice([decks[0].pool], games).given_to(fresh), fresh]
    matches = [Match([deck, deck], agents, seed) for seed, deck in enumerate(decks)]
    return mean_score(play(matches, PRACTISED_GAMES // len(decks))[0])


def practice(board: Scoreboard) -> None:
    """A practised player against one with none, on decks that it did not practise with."""
    games = EFFORTS["standard"].practice
    for name, game in scripted_games().items():
        fields = [varied_decks(name, UNSEEN + number, 4) for number in range(PRACTISED_POOLS)]
        unseen = mean_score([_gain_from_practice(decks, game, games) for decks in fields])
        board.note(f"{name}: generated pools", unseen.as_percent())
        bundled = _gain_from_practice(decklab.load_pool(name).decks(), game, games)
        board.note(f"{name}: bundled pool", bundled.as_percent())
