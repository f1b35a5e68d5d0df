"""Finds the weights that play a pool with a rulebook, and teaches them if there are none.

A game is taught from nothing once. Those weights also play a pool in which a few cards differ. Any
other pool of that game is practised from them.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from random import Random

from decklab.errors import InputError
from decklab.formats.cache_folder import cache_folder
from decklab.formats.drafts import draft_of
from decklab.games.generation import generate_deck
from decklab.games.legality import is_legal
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.players.general import kept
from decklab.players.general.kept import Subject
from decklab.players.general.points import Points, are_alike, points_of
from decklab.players.learned.weights import Weights
from decklab.rulebook.book import Rulebook
from decklab.run.progress import Meter
from decklab.run.teaching import Course, Teaching, matches_among

SHIPPED = Path(__file__).parents[1] / "games" / "taught"
FROM_NOTHING = Course(positions=8_000_000, width=1, first_rate=0.01, last_rate=0.0005)
PRACTICE = Course(positions=1_500_000, width=1, first_rate=0.003, last_rate=0.0005)

_NEARLY_ALL_KNOWN = 0.85
_DECKS, _MATCHES = 120, 200
_POSITIONS_IN_GAME = 150
_WORK_OF_POSITION = 0.5  # As `batches` measures it.


def weights_for(pool: Pool, book: Rulebook, games: int, jobs: int, meter: Meter) -> Weights:
    """After about so many more games of practice, if any are asked for."""
    subject, points = Subject.of(pool), points_of(book, pool.cards)
    first = cache_folder() / f"taught-{kept.layout_of(book)}-{_hashed_name(pool, points)}.xz"
    found = next(_taught_like(book, points, [*sorted(SHIPPED.glob("*.xz")), first]), None)
    if not found:
        found = teach(pool, Weights.of(bytes(points)), FROM_NOTHING, jobs, meter), subject
        _keep(first, *found, book)
    weights, known = found
    positions = games * _POSITIONS_IN_GAME
    positions += PRACTICE.positions * (subject.share_known_to(known) < _NEARLY_ALL_KNOWN)
    if not positions:
        return weights
    name = Weights.of(repr([weights.digest, subject, positions]).encode()).digest
    path = cache_folder() / f"practised-{name}.xz"
    if cached := next(_taught_like(book, points, [path]), None):
        return cached[0]
    weights = teach(pool, weights, replace(PRACTICE, positions=positions), jobs, meter)
    _keep(path, weights, subject, book)
    return weights


def _hashed_name(pool: Pool, points: Points) -> str:
    """Two games with the same names for everything are still kept apart, as are two units."""
    sizes = [round(point).bit_length() for point in points.stats[:] + points.tallies[:]]
    return Weights.of(repr([pool.schema.game, sizes]).encode()).digest


def _taught_like(
    book: Rulebook, points: Points, files: list[Path]
) -> Iterator[tuple[Weights, Subject]]:
    for file in files:
        with suppress(OSError):
            found = kept.decode(file.read_bytes(), book)
            if found and are_alike(Points.from_buffer_copy(found[0].content), points):
                yield found


def _keep(path: Path, weights: Weights, subject: Subject, book: Rulebook) -> None:
    with suppress(InputError), draft_of(path) as draft:
        draft.write_bytes(kept.encode(weights, book, subject))


def teach(
    pool: Pool, start: Weights, course: Course, jobs: int, meter: Meter, seed: int = 0
) -> Weights:
    points, work = Points.from_buffer_copy(start.content), course.positions * _WORK_OF_POSITION
    teaching = Teaching(
        matches_among(_decks_of(pool, Random(seed)), _MATCHES, points, seed), seed, start
    )
    stage, before = (
        "Practising" if len(start.content) > len(bytes(points)) else "Learning the game",
        0.0,
    )
    meter.expect_also(work)
    meter.begin(work)
    for games, share in teaching.run(course, jobs):
        meter.count((share - before) * work)
        meter.tell(stage, games, round(games / share))
        before = share
    return teaching.weights


def _decks_of(pool: Pool, rng: Random) -> list[Deck]:
    """Generated, so that no list is better known than another. Failing that, the pool's own."""
    cards = sorted(filter(game_of(pool).is_shuffled, pool.cards), key=lambda card: card.id)
    rng.shuffle(cards)
    made = (generate_deck(pool, card, rng) for card in islice(cycle(cards), _DECKS))
    decks = list(filter(None, made)) or list(filter(is_legal, pool.decks()))
    if not decks:
        raise InputError(f"The player cannot learn {pool.name}: no legal deck can be made of it.")
    return decks
