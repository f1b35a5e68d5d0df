"""Finds the weights that play a pool, and teaches them if there are none.

A game is taught from nothing once. Those weights also play a pool in which a few cards differ. Any
other pool of that game is practised from them.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from decklab.errors import InputError
from decklab.formats.cache_folder import cache_folder
from decklab.formats.drafts import draft_of
from decklab.model.pool import Pool
from decklab.players import kept
from decklab.players.kept import Subject
from decklab.players.points import Points, are_alike, points_of
from decklab.players.weights import Weights
from decklab.rulebook.book import Rulebook
from decklab.run.code_digest import code_digest
from decklab.run.progress import Meter
from decklab.run.schooling import Syllabus, teach
from decklab.run.teaching import Course
from decklab.run.workers import Workers

SHIPPED = Path(__file__).parents[1] / "games" / "taught"
FROM_NOTHING = Syllabus(
    "Learning the game",
    (
        Course(1_500_000, width=1, first_rate=0.008, last_rate=0.0016),
        Course(2_000_000, width=1, first_rate=0.0052, last_rate=0.0008),
        Course(5_000_000, width=2, first_rate=0.0032, last_rate=0.00008),
    ),
    Course(700_000, width=1, first_rate=0.006, last_rate=0.0004, is_hasty=True),
)
PRACTICE = Syllabus(
    "Practising",
    (
        Course(600_000, width=2, first_rate=0.0012, last_rate=0.00012),
        Course(1_200_000, width=2, first_rate=0.0012, last_rate=0.00008),
    ),
    Course(400_000, width=1, first_rate=0.006, last_rate=0.0004, is_hasty=True),
)

_LONGER_IF_ALL_NEW = 2
_POSITIONS_IN_GAME = 150
_BOOKS_KEPT = 4


def weights_for(pool: Pool, book: Rulebook, games: int, workers: Workers, meter: Meter) -> Weights:
    """After about so many more games of practice, if any are asked for."""
    found = _nearest_taught(pool, book, workers, meter)
    points = _points_of(found[0])
    subject = Subject.of(pool, points)
    if not subject.is_near(found[1]):
        # Any that were practised on nearly this pool will do, so that an edit needs no practice.
        stem = f"practised-{found[0].digest}-{subject.rules}"
        practised = _taught_like(book, points, sorted(cache_folder().glob(f"{stem}-*.xz")))
        nearest = min(practised, key=lambda at: subject.share_new_to(at[1]), default=found)
        if not subject.is_near(nearest[1]):
            longer = PRACTICE.times(1 + _LONGER_IF_ALL_NEW * subject.share_new_to(found[1]))
            nearest = teach(pool, found[0], longer, workers, meter), subject
            _keep(cache_folder() / f"{stem}-{kept.hashed(subject)}.xz", *nearest, book)
        found = nearest
    if not games:
        return found[0]
    inputs = found[0].digest, subject, games, code_digest()
    path = cache_folder() / f"further-{kept.hashed(inputs)}.xz"
    if cached := next(_taught_like(book, points, [path]), None):
        return cached[0]
    further = PRACTICE.times(games * _POSITIONS_IN_GAME / PRACTICE.positions)
    weights = teach(pool, found[0], further, workers, meter)
    _keep(path, weights, subject, book)
    return weights


def _nearest_taught(
    pool: Pool, book: Rulebook, workers: Workers, meter: Meter
) -> tuple[Weights, Subject]:
    """Those that decklab comes with serve in any unit."""
    points = points_of(book, pool.cards)

    def distance(found: tuple[Weights, Subject]) -> tuple[float, bool, int]:
        """An expansion has all the cards of its first pool, whose own weights are the better."""
        subject, known = Subject.of(pool, _points_of(found[0])), found[1]
        return subject.share_new_to(known), subject.rules != known.rules, len(known.cards)

    shipped = [
        (at if are_alike(_points_of(at), points) else kept.counting_in(at, points), subject)
        for at, subject in _shipped_in(SHIPPED, book)
    ]
    if shipped:
        return min(shipped, key=distance)
    first = cache_folder() / f"taught-{kept.layout_of(book)}-{_hashed_name(pool, points)}.xz"
    if not (found := next(_taught_like(book, points, [first]), None)):
        weights = teach(pool, kept.untaught(points), FROM_NOTHING, workers, meter)
        found = weights, Subject.of(pool, points)
        _keep(first, *found, book)
    return found


@lru_cache(_BOOKS_KEPT)
def _shipped_in(folder: Path, book: Rulebook) -> list[tuple[Weights, Subject]]:
    files = sorted(folder.glob("*.xz"))
    return list(filter(None, (kept.decode(file.read_bytes(), book) for file in files)))


def _points_of(weights: Weights) -> Points:
    return Points.from_buffer_copy(weights.content)


def _hashed_name(pool: Pool, points: Points) -> str:
    """Two games with the same names for everything are still kept apart, as are two units."""
    sizes = [round(point).bit_length() for point in points.stats[:] + points.tallies[:]]
    return kept.hashed([pool.schema.game, sizes])


def _taught_like(
    book: Rulebook, points: Points, files: list[Path]
) -> Iterator[tuple[Weights, Subject]]:
    for file in files:
        with suppress(OSError):
            found = kept.decode(file.read_bytes(), book)
            if found and are_alike(_points_of(found[0]), points):
                yield found


def _keep(path: Path, weights: Weights, subject: Subject, book: Rulebook) -> None:
    with suppress(InputError), draft_of(path) as draft:
        draft.write_bytes(kept.encode(weights, book, subject))
