"""Whether the games themselves are healthy: seats, length, endings, comebacks, luck and skill."""

from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np

from decklab.players.agents import parse_agent
from decklab.run.batches import Request
from decklab.run.simulator import joined
from decklab.stats.intervals import Estimate, mean_score, wilson
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.field import Field
from decklab.studies.results import Json
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Study
from decklab.studies.tally import Tally

_COMEBACK_SHARE = 0.25
_MOST_GROUPS = 20


def seat_advantage(field: Field, band: Band) -> Json:
    scores = [field.seat_score(deck) for deck in range(len(field.study.decks))]
    overall = mean_score(scores)
    return {
        **overall.to_dict(),
        "verdict": band.verdict(overall),
        "mirrors": [
            {"name": deck.name, **score.to_dict(), "verdict": band.verdict(score)}
            for deck, score in zip(field.study.decks, scores, strict=True)
        ],
    }


def game_lengths(field: Field) -> Json:
    """Each matchup has the same weight, however many games it was given."""
    tallies = [field.tallies[pair] for pair in field.study.pairs or field.study.mirrors]
    lengths: dict[int, float] = defaultdict(float)
    endings: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for turns, games in tally.lengths.items():
            lengths[turns] += games / tally.games / len(tallies)
        for ending, games in tally.endings.items():
            endings[ending] += games / tally.games / len(tallies)
    return {
        "mean_turns": sum(turns * share for turns, share in lengths.items()),
        "lengths": [{"turns": turns, "share": lengths[turns]} for turns in sorted(lengths)],
        "endings": dict(endings),
        "unfinished": sum(tally.unfinished / tally.games for tally in tallies) / len(tallies),
    }


def stall_share(tally: Tally) -> Estimate:
    """The games of a block are dealt apart, so each counts as a trial."""
    return wilson(
        sum(tally.endings[name] for name in tally.match.game.stalls) / tally.games, tally.games
    )


def comebacks(field: Field) -> Json:
    """The share of wins that came from a quarter of the winner's starting life behind, or more."""
    shares = []
    for pair in field.study.pairs or field.study.mirrors:
        outcomes = field.played[pair].outcomes
        won = outcomes[outcomes["winner"] >= 0]
        lives = np.array(
            [field.study.rules.starting_life(field.study.decks[deck]) for deck in pair]
        )
        if len(won):
            behind = won["deficit"] >= _COMEBACK_SHARE * lives[won["winner"]]
            shares.append(wilson(float(behind.mean()), len(won)))
    return (mean_score(shares) if shares else Estimate(0.0, 0.0, 1.0, 0.5)).to_dict("share")


def dead_openings(study: Study) -> list[Json]:
    """The exact chance that each deck's opening hand has nothing to put on the board."""
    odds = [(deck, study.rules.opening_odds(deck)[0]) for deck in study.decks]
    return [
        {"name": deck.name, "chance": 1 - found.chance, "wanted": found.text}
        for deck, found in odds
    ]


def skill_ladder(study: Study) -> list[Json]:
    """How far better play beats luck: each player's score against the one below, in mirrors."""
    rungs = [("heuristic", "random", efforts.SKILL), ("heuristic", "aggressive", efforts.SKILL)]
    rungs += [("search", "heuristic", efforts.SKILL_OF_SEARCH)] * (study.effort.search_rechecks > 0)
    rows = []
    for better, worse, budget in rungs:
        agents = [parse_agent(name, study.rules) for name in (better, worse)]
        matches = [replace(study.match("Skill", *pair), agents=agents) for pair in study.mirrors]
        each = study.effort.blocks(budget, len(matches))
        played = study.runner.play("Skill", [Request(match, each) for match in matches])
        # Pooled, since each mirror alone may have too few blocks for an interval.
        tally = Tally(matches[0], joined(played).outcomes)
        rows.append({"player": better, "opponent": worse, **tally.score().to_dict()})
    return rows


def three_player_games(study: Study, band: Band) -> list[Json]:
    """Each deck's score in each group of three, or in a sample of the groups."""
    groups = list(combinations(range(len(study.decks)), 3)) if study.rules.max_players >= 3 else []
    groups = sorted(Random(study.seed).sample(groups, min(len(groups), _MOST_GROUPS)))
    matches = [study.match("Three players", *group) for group in groups]
    blocks = study.blocks(efforts.THREE_PLAYERS, parts=len(groups))
    played = study.runner.play("Three players", [Request(match, blocks) for match in matches])
    tallies = [Tally(match, games.outcomes) for match, games in zip(matches, played, strict=True)]
    return [
        {
            "decks": [
                {"name": deck.name, **tally.score(p).to_dict()}
                for p, deck in enumerate(tally.match.decks)
            ],
            "first_player": tally.score(FIRST_PLAYER).to_dict(),
            "verdict": tally.verdict(band),
            "games": tally.games,
        }
        for tally in tallies
    ]
