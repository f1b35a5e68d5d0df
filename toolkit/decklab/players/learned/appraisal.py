"""A seat's chance to win, for Python to ask. Written once, and specialised for each game."""

from decklab.engine.play import Session, game_of
from decklab.jit.kernels import entry
from decklab.players.learned.features import Features
from decklab.players.learned.judgement import examine
from decklab.players.learned.network import chance_of

CERTAIN = 1_000_000


@entry
def chance_to_win(session: Session, seat: int) -> int:
    """Out of CERTAIN, as a turn begins, for a seat that the learned player has."""
    learner = session.agents[seat].learner  # type: ignore[attr-defined]
    _, odds = examine(game_of(session), seat, learner.judge, Features())
    return int(chance_of(odds) * CERTAIN)
