"""A pool from a rulebook's text and some rows, read as a designer's folder would be."""

import csv
from pathlib import Path
from tempfile import TemporaryDirectory

from decklab.api.pools import load_quietly


def pool_of(rulebook, rows):
    with TemporaryDirectory() as folder:
        (Path(folder) / "game.toml").write_text(rulebook, encoding="utf-8")
        with (Path(folder) / "cards.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list({column: 0 for row in rows for column in row}))
            writer.writeheader()
            writer.writerows(rows)
        return load_quietly(folder)
