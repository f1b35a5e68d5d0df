"""Takes a pool's three networks through their courses, on decks generated from its cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from random import Random

from decklab.errors import InputError
from decklab.games.generation import generate_deck
from decklab.games.legality import is_legal
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.agents import JUDGE, Agent
from decklab.players.general.kept import JUDGING, QUICK, joined, network_in
from decklab.players.learned.weights import Weights
from decklab.run.match import Match, PackedMatch, derive_seed
from decklab.run.progress import Meter
from decklab.run.teaching import Course, Teaching
from decklab.run.workers import Workers

_DECKS, _MATCHES = 120, 200
_CROWDED_SHARE = 0.25  # Of matches, that have more players than the game needs.
_WORK_OF_POSITION = 0.5  # As `batches` measures it.


@dataclass(frozen=True)
class Syllabus:
    """The beam's network learns to judge, and the quick player to choose as the beam does.

    Then a copy of the first learns to hurry, and a copy of the second to choose as that one does.
    """

    stage: str
    judging: Course
    choosing: Course
    hurrying: Course
    choosing_in_haste: Course

    @property
    def positions(self) -> int:
        return sum(at.positions for at in vars(self).values() if isinstance(at, Course))

    def times(self, factor: float) -> "Syllabus":
        courses = {name: at for name, at in vars(self).items() if isinstance(at, Course)}
        longer = {
            name: replace(at, positions=max(1, round(at.positions * factor)))
            for name, at in courses.items()
        }
        return Syllabus(self.stage, **longer)


def teach(
    pool: Pool, start: Weights, syllabus: Syllabus, workers: Workers, meter: Meter, seed: int = 0
) -> Weights:
    matches = matches_among(decks_of(pool, Random(seed)), start, seed)
    workers.prepare(matches[0].game)
    meter.expect_also(syllabus.positions * _WORK_OF_POSITION)
    meter.begin(syllabus.positions * _WORK_OF_POSITION)
    games = done = 0

    def taken(course: Course, network: Weights, teacher: Weights | None = None) -> Weights:
        nonlocal games, done
        teaching = Teaching(matches, derive_seed(seed, games) % 2**32, network, teacher)
        for more_games, positions in teaching.run(course, workers):
            games, done = games + more_games, done + positions
            meter.count(positions * _WORK_OF_POSITION)
            meter.tell(syllabus.stage, games, round(games * syllabus.positions / done))
        return teaching.weights

    judging = taken(syllabus.judging, network_in(start, JUDGING))
    quick = taken(syllabus.choosing, network_in(start, QUICK), judging)
    hasty = taken(syllabus.choosing_in_haste, quick, taken(syllabus.hurrying, judging))
    return joined([judging, quick, hasty])


def matches_among(decks: Sequence[Deck], weights: Weights, seed: int) -> list[PackedMatch]:
    game, rng, matches = game_of(decks[0].pool), Random(seed), []
    for number in range(_MATCHES):
        is_crowded = rng.random() < _CROWDED_SHARE
        seats = rng.randint(game.min_players, game.max_players) if is_crowded else game.min_players
        learners = [Agent(JUDGE, weights=weights)] * seats
        match = Match(rng.choices(decks, k=seats), learners, derive_seed(seed, "teaching", number))
        matches.append(match.pack())
    return matches


def decks_of(pool: Pool, rng: Random) -> list[Deck]:
    """Generated, so that no list is better known than another. Failing that, the pool's own."""
    cards = sorted(filter(game_of(pool).is_shuffled, pool.cards), key=lambda card: card.id)
    rng.shuffle(cards)
    made = (generate_deck(pool, card, rng) for card in islice(cycle(cards), _DECKS))
    decks = list(filter(None, made)) or list(filter(is_legal, pool.decks()))
    if not decks:
        raise InputError(f"The player cannot learn {pool.name}: no legal deck can be made of it.")
    return decks
