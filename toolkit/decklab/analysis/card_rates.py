"""How decks fared when a card was seen or not. These are correlations, not effects."""

import polars as pl

from decklab.analysis.field import Field
from decklab.analysis.results import Json
from decklab.engine.outcomes import CardFacts

RATES = (
    "in_opening_hand",
    "drawn_later",
    "in_hand",
    "never_seen",
    "in_hand_gap",
    "played_when_drawn",
)
_COUNTS = CardFacts.dtype.names or ()


def card_rates(field: Field) -> dict[str, Json]:
    """Rates for each card that a deck shuffles, by id. Every copy counts once in each game.

    Each matchup has the same weight, however many games it was given.
    """
    column = pl.col
    seen = column("opening") + column("later")
    rates = (
        _facts(field)
        .group_by("id")
        .agg((column(_COUNTS) * column("weight")).sum(), copies_seen=seen.sum())
        .with_columns(
            in_opening_hand=column("opening_points") / column("opening") / 2,
            drawn_later=column("later_points") / column("later") / 2,
            in_hand=(column("opening_points") + column("later_points")) / seen / 2,
            never_seen=column("unseen_points") / column("unseen") / 2,
            played_when_drawn=column("played") / seen,
        )
        .with_columns(in_hand_gap=column("in_hand") - column("never_seen"))
        .fill_nan(None)
    )
    return {row.pop("id"): row for row in rates.select("id", *RATES, "copies_seen").to_dicts()}


def _facts(field: Field) -> pl.DataFrame:
    """A row for each card of each deck in each matchup, or in the mirror if there is no other."""
    rows = []
    for pair in field.study.pairs or field.study.mirrors:
        facts, weight = field.played[pair].facts, 1 / field.tallies[pair].games
        assert facts is not None
        for place, cards in enumerate(field.tallies[pair].match.kinds):
            rows += [
                (card.id, weight, *row)
                for card, row in zip(cards, facts[place].tolist(), strict=False)
            ]
    return pl.DataFrame(rows, ["id", "weight", *_COUNTS], orient="row")
