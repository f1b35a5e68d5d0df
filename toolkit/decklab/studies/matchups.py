"""How two or three decks fare against each other, and how sure that is."""

import logging
from dataclasses import dataclass, replace
from math import ceil, sqrt

from decklab.model.schema import Rules
from decklab.players.agents import LEARNED, MAX_ITERATIONS, parse_agents
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.run.runner import Runner
from decklab.stats.intervals import Estimate, Z
from decklab.stats.verdicts import Band, Verdict
from decklab.studies.efforts import SECOND_OPINION_GAMES
from decklab.studies.results import DeckScore, Inline, Internal, OmittedIfNone
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Players
from decklab.studies.tally import Tally

MAX_GAMES = 10**10
_LEAST_SECOND_THOUGHT = 20
_PILOT_SHARE = 0.05
_PILOT_BLOCKS = (100, 5_000)

_log = logging.getLogger("decklab")


@dataclass(frozen=True)
class DeckResult:
    name: str
    wins: int
    score: Estimate


@dataclass(frozen=True)
class FirstPlayer:
    score: Estimate
    verdict: Verdict


@dataclass(frozen=True)
class SecondOpinion:
    """The first games of the same matchup, played by a player who thinks for longer."""

    agent: str
    games: int
    decks: list[DeckScore]
    verdict: Verdict


@dataclass(frozen=True)
class Matchup:
    game: str
    games: int
    partial: bool
    seed: int
    players: Inline[Players]
    rules: Rules
    decks: list[DeckResult]
    fair_scores: Internal[tuple[float, float]]
    verdict: Verdict
    ties: int
    unfinished: int
    unfinished_could_change_verdict: bool
    first_player: FirstPlayer
    mean_turns: float
    decisions: int
    endings: dict[str, int]
    timing: dict[str, float]
    second_opinion: OmittedIfNone[SecondOpinion | None] = None

    @property
    def leader(self) -> str:
        return max(self.decks, key=lambda deck: deck.score.value).name


def pilot_for_margin(match: Match, margin: float) -> Request | None:
    """Games on another seed that tell how many a margin needs, unless it needs few in any case.

    Playing on until the interval looks narrow would favour runs whose interval is too narrow.
    """
    enough_for_any, (fewest, most) = blocks_for_margin(None, margin), _PILOT_BLOCKS
    if enough_for_any <= 2 * fewest:
        return None
    blocks = min(most, max(fewest, ceil(enough_for_any * _PILOT_SHARE)))
    return Request(replace(match, seed=derive_seed(match.seed, "pilot")), blocks)


def blocks_for_margin(pilot: Tally | None, margin: float) -> int:
    """How many give every deck's score this half-width. With no pilot, enough for any matchup."""
    if pilot is None or pilot.unfinished == pilot.games:
        return ceil((Z / margin) ** 2 / 4)
    blocks = pilot.games // pilot.match.block
    variance = max(_cautious_variance(pilot, place, blocks) for place in range(pilot.seats))
    # Wilson's interval has some width even when the blocks do not vary.
    return ceil(max(variance * (Z / margin) ** 2, Z * Z / (2 * margin)))


def _cautious_variance(tally: Tally, place: int, blocks: int) -> float:
    """The variance of one block's score, as high as the pilot leaves plausible."""
    score = tally.score(place)
    rate = min(max(0.5, score.low), score.high)
    return (
        rate * (1 - rate) * blocks / tally.sums[place].effective_size * (1 + Z * sqrt(2 / blocks))
    )


def second_opinion_request(match: Match, games: int) -> Request:
    """The match's first games, for a learned player who thinks longer than any at its table."""
    longest = max(agent.iterations if agent.kind == LEARNED else 0 for agent in match.agents)
    thought = min(max(_LEAST_SECOND_THOUGHT, 2 * longest), MAX_ITERATIONS)
    agents = parse_agents(f"{LEARNED}:{thought}", len(match.decks))
    blocks = ceil(min(games, SECOND_OPINION_GAMES) / match.block)
    return Request(replace(match, agents=agents), blocks)


def second_opinion_on(request: Request, runner: Runner) -> SecondOpinion:
    match = request.match
    tally = Tally(match, runner.play("Second opinion", [request])[0].outcomes)
    decks = [DeckScore(deck.name, tally.score(place)) for place, deck in enumerate(match.decks)]
    return SecondOpinion(match.agents[0].name, tally.games, decks, tally.verdict(_band(match)))


def _band(match: Match) -> Band:
    return Band(*match.decks[0].pool.balance.band)


def summarise(tally: Tally, seconds: float, partial: bool) -> Matchup:
    match, band, first = tally.match, _band(tally.match), tally.score(FIRST_PLAYER)
    doubtful = tally.unfinished_could_matter(band)
    if doubtful:
        _log.warning(
            f"{tally.unfinished:,} of {tally.games:,} games did not finish. Scores leave them out, "
            "and they could change the verdict."
        )
    return Matchup(
        game=match.game.name,
        games=tally.games,
        partial=partial,
        seed=match.seed,
        players=Players.of(match.agents),
        rules=dict(match.decks[0].pool.rules),
        decks=[
            DeckResult(deck.name, tally.winners[place], tally.score(place))
            for place, deck in enumerate(match.decks)
        ],
        fair_scores=band.edges(tally.seats),
        verdict=tally.verdict(band),
        ties=tally.ties,
        unfinished=tally.unfinished,
        unfinished_could_change_verdict=doubtful,
        first_player=FirstPlayer(first, band.verdict(first, tally.seats)),
        mean_turns=tally.mean_turns,
        decisions=tally.decisions,
        endings=tally.endings,
        timing={"seconds": seconds},
    )
