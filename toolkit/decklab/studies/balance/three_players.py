"""Each deck's score in each group of three, or in a sample of the groups."""

from dataclasses import dataclass
from itertools import combinations
from random import Random

from decklab.run.batches import Request
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.results import DeckScore, Score
from decklab.studies.scoring import FIRST_PLAYER
from decklab.studies.study import Study
from decklab.studies.tally import Tally

_STAGE = "Three players"
_MOST_GROUPS = 20


@dataclass(frozen=True)
class Group:
    decks: list[DeckScore]
    first_player: Score
    verdict: Verdict
    games: int


def three_player_games(study: Study, band: Band) -> list[Group]:
    groups = list(combinations(range(len(study.decks)), 3)) if study.game.max_players >= 3 else []
    groups = sorted(Random(study.seed).sample(groups, min(len(groups), _MOST_GROUPS)))
    matches = [study.match(_STAGE, *group) for group in groups]
    blocks = study.blocks(efforts.THREE_PLAYERS, parts=len(groups))
    played = study.runner.play(_STAGE, [Request(match, blocks) for match in matches])
    return [
        _group(Tally(m, games.outcomes), band) for m, games in zip(matches, played, strict=True)
    ]


def _group(tally: Tally, band: Band) -> Group:
    decks = [DeckScore(deck.name, tally.score(n)) for n, deck in enumerate(tally.match.decks)]
    return Group(decks, Score(tally.score(FIRST_PLAYER)), tally.verdict(band), tally.games)
