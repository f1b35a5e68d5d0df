"""Games as the rows of a frame, and back."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from decklab.engine.lineup import seatings
from decklab.engine.outcomes import OUTCOME, TIE, UNFINISHED
from decklab.games.definition import GameDefinition
from decklab.run.batches import Piece

UNFINISHED_ENDING = "unfinished"
_DETAILS = "deficit", "unseen", "depth"


def rows_of(pieces: Sequence[tuple[Piece, np.ndarray]]) -> pl.DataFrame:
    """Players are given by their deck's place among the arguments. No winner is a null."""
    outcomes = np.concatenate([outcomes for _, outcomes in pieces])
    numbers = [np.arange(piece.first, piece.first + piece.count) for piece, _ in pieces]
    blocks, starters = [], []
    for (piece, _), games in zip(pieces, numbers, strict=True):
        blocks.append(games // piece.match.block)
        starters.append(
            np.array(seatings(piece.match.seats), np.int8)[games % piece.match.block, 0]
        )
    endings = pl.Series(pieces[0][0].match.game.endings)
    rows = pl.DataFrame(
        {
            "game": np.concatenate(numbers),
            "block": np.concatenate(blocks),
            "first_player": np.concatenate(starters),
            "winner": outcomes["winner"].copy(),
            "ending": endings.gather(outcomes["ending"].astype(np.uint32)),
            "turns": outcomes["turns"].astype(np.int32),
            "decisions": outcomes["decisions"].copy(),
        }
    )
    if any(piece.detailed for piece, _ in pieces):
        rows = rows.with_columns(**{name: outcomes[name].copy() for name in _DETAILS})
    return rows.with_columns(winner=pl.when(pl.col("winner") >= 0).then(pl.col("winner")))


def outcomes_of(rows: pl.DataFrame, rules: GameDefinition) -> np.ndarray:
    ending = pl.col("ending")
    rows = rows.with_columns(
        pl.col("winner").fill_null(
            pl.when(ending == UNFINISHED_ENDING).then(UNFINISHED).otherwise(TIE)
        ),
        ending.cast(pl.Enum(rules.endings)).to_physical(),
    )
    outcomes = np.zeros(len(rows), OUTCOME)
    for name in set(OUTCOME.names or ()) & set(rows.columns):
        outcomes[name] = rows[name].to_numpy()
    return outcomes
