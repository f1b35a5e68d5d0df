"""`check_game`: random games under every check."""

from collections.abc import Sequence

from decklab.decks.legality import require_legal
from decklab.errors import InputError
from decklab.model.pool import Deck, Pool
from decklab.studies.checking.check import GameCheck, check
from decklab.studies.matchups import MAX_GAMES
from decklab.studies.results import Result, Rows


class CheckResult(Result):
    figures: GameCheck
    faults = Rows()
    never_used = Rows()

    @property
    def passed(self) -> bool:
        return not self.figures.faults


def check_game(
    pool: Pool, decks: Sequence[Deck] | None = None, *, games: int = 5_000, seed: int = 0
) -> CheckResult:
    """Play some decks, or else the pool's own and others that hold the rest of its cards."""
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"games must be from 1 to {MAX_GAMES:,}, not {games:,}.")
    require_legal(decks or ())
    return CheckResult(check(pool, decks, games, seed))
