"""An example with its life, attack and health counted in smaller units."""

import csv
import re

from decklab.games.bundled import bundled_pools
from tests.rulebook_engine.files import pool_of

_AMOUNT = re.compile(
    r"(?:damage|heal|lose|armour|tough|fierce|life =|attack <=|rune(?: =)?) -?\d+"
    r"|[+-]\d+/[+-]\d+"
    r"|counters \+\d+(?=, lose counters)"
)
_MANA_AS_LIFE = re.compile("damage X|half cost")  # No unit can be changed under these.


def in_units(example, times):
    def scaled(text, pattern):
        return re.sub(pattern, lambda at: re.sub(r"\d+", larger, at[0]), text)

    def larger(number):
        return str(int(number[0]) * times)

    folder = bundled_pools()[example.name]
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        rows = [
            {
                column: scaled(cell, r"\d+" if column in ("attack", "health") else _AMOUNT)
                for column, cell in row.items()
            }
            for row in csv.DictReader(file)
            if not _MANA_AS_LIFE.search(row["effect"])
        ]
    return pool_of(scaled((folder / "game.toml").read_text(encoding="utf-8"), _AMOUNT), rows)
