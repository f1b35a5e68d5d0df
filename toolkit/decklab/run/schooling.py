"""Takes a pool's networks through their courses, on decks generated from its cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import cycle, islice
from math import ceil
from random import Random

import numpy as np

from decklab.decks.generation import generate_deck, most_copies, usual_size
from decklab.decks.legality import is_legal
from decklab.errors import InputError
from decklab.games.derived.odds import land_resources, supplies
from decklab.games.registry import game_of
from decklab.model.card import Card
from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.pool import Deck, Pool
from decklab.players.agents import LEARNED, Agent
from decklab.players.kept import USUAL, joined, network_in
from decklab.players.weights import Weights, points_in
from decklab.run.batches import Piece
from decklab.run.match import Match, PackedMatch, derive_seed
from decklab.run.progress import Meter
from decklab.run.teaching import Course, Teaching, played_by
from decklab.run.workers import Workers

_DECKS, _MATCHES = 500, 400
# Decks with fewer copies of more cards show more of how cards meet.
_FEW_COPIES = 1, 1, 1, 2
_LEAST_CHOICE = 1.5  # Times the cards that a deck needs. With less, all the decks would be alike.
_CROWDED_SHARE = 0.25  # Of matches, that have more players than the game needs.
# Whether a course helped is seen from some games, of at most a share of those learned from.
_MOST_IN_EXAM, _EXAM_SHARE = 3_000, 0.1
_WORTHWHILE = 0.01
_WORK_OF_POSITION = 2  # As `batches` measures it.


@dataclass(frozen=True)
class Syllabus:
    """Courses that are taken in turn, for as long as each makes the player stronger.

    One that makes it weaker is undone. Then a copy of the network learns to hurry.
    """

    stage: str
    courses: tuple[Course, ...]
    hurrying: Course

    @property
    def positions(self) -> int:
        return sum(course.positions for course in (*self.courses, self.hurrying))

    def times(self, factor: float) -> "Syllabus":
        *courses, hurrying = (
            replace(course, positions=ceil(course.positions * factor))
            for course in (*self.courses, self.hurrying)
        )
        return Syllabus(self.stage, tuple(courses), hurrying)


def teach(
    pool: Pool, start: Weights, syllabus: Syllabus, workers: Workers, meter: Meter, seed: int = 0
) -> Weights:
    matches = matches_among(decks_of(pool, Random(seed)), start, seed)
    return teach_in(matches, start, syllabus, workers, meter, seed)


def teach_in(
    matches: Sequence[PackedMatch],
    start: Weights,
    syllabus: Syllabus,
    workers: Workers,
    meter: Meter,
    seed: int,
) -> Weights:
    workers.prepare(matches[0].game)
    meter.expect_also(syllabus.positions * _WORK_OF_POSITION)
    meter.begin(syllabus.positions * _WORK_OF_POSITION)
    games = done = 0

    def after(course: Course, network: Weights) -> Weights:
        nonlocal games, done
        teaching = Teaching(matches, derive_seed(seed, games) % 2**32, network, games)
        for more_games, positions in teaching.run(course, workers):
            games, done = games + more_games, done + positions
            meter.count(positions * _WORK_OF_POSITION)
            meter.tell(syllabus.stage, games, round(games * syllabus.positions / done))
        return teaching.weights

    usual, gain = network_in(start, USUAL), 1.0
    for course in syllabus.courses:
        if gain < _WORTHWHILE:
            done += course.positions
            meter.count(course.positions * _WORK_OF_POSITION, played=False)
            continue
        newer, is_blank = after(course, usual), usual.content == points_in(usual)
        gain = 1.0 if is_blank else _gain(newer, usual, matches, games, workers)
        usual = newer if gain >= 0 else usual
    return joined([usual, after(syllabus.hurrying, usual)])


def _gain(
    new: Weights, old: Weights, matches: Sequence[PackedMatch], games: int, workers: Workers
) -> float:
    """The difference in wins when each plays the other with the same decks, in the same deals."""
    each = min(_MOST_IN_EXAM, ceil(games * _EXAM_SHARE)) // (2 * len(matches)) + 1

    def score(*networks: Weights) -> float:
        pieces = (Piece(0, played_by(at, *networks), games, each, False) for at in matches)
        futures = [workers.submit([piece]) for piece in pieces]
        try:
            outcomes = [played.outcomes for (played,) in workers.gather(futures)]
        finally:
            workers.cancel(futures)
        return float((np.concatenate(outcomes)["winner"] == 0).mean())

    return score(new, old) - score(old, new)


def matches_among(decks: Sequence[Deck], weights: Weights, seed: int) -> list[PackedMatch]:
    game, rng, matches = game_of(decks[0].pool), Random(seed), []
    book = game.book
    for number in range(_MATCHES):
        is_crowded = rng.random() < _CROWDED_SHARE
        seats = rng.randint(game.min_players, game.max_players) if is_crowded else game.min_players
        learners = [Agent(LEARNED, weights=weights)] * seats
        # Creatures keep to sites of their colour, so two decks are often too unequal to teach much.
        is_mirror = book.sites and number % 2
        table = [rng.choice(decks)] * seats if is_mirror else rng.choices(decks, k=seats)
        match = Match(table, learners, derive_seed(seed, "teaching", number))
        matches.append(match.pack())
    return matches


def decks_of(pool: Pool, rng: Random) -> list[Deck]:
    """Generated, so that no list is better known than another. Failing that, the pool's own."""
    cards = sorted(filter(game_of(pool).is_shuffled, pool.cards), key=lambda card: card.id)
    rng.shuffle(cards)

    def around(card: Card, copies: int) -> Deck | None:
        def allowed(other: Card) -> int:
            return other.limit or min(most_copies(pool, other), copies)

        return generate_deck(pool, card, rng, allowed=allowed)

    # Fewer copies would upset the share of lands, and a faction may have too few cards for them.
    book = game_of(pool).book
    has_lands = any(supplies(card, at, book) for card in cards for at in land_resources(book))
    varied = (n for n in _FEW_COPIES if n * len(cards) >= _LEAST_CHOICE * usual_size(pool))
    few = [n for n in varied if not has_lands and around(cards[0], n)]
    made = islice(map(around, cycle(cards), cycle([*few, MAX_DECK_SIZE])), _DECKS)
    decks = list(filter(None, made)) or list(filter(is_legal, pool.decks()))
    if not decks:
        raise InputError(f"The player cannot learn {pool.name}: no legal deck can be made of it.")
    return decks
