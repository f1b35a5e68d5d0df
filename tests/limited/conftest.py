import csv
import shutil

import pytest

import decklab
from decklab.games.bundled import bundled_pools
from decklab.studies.efforts import EFFORTS, Effort
from tests.cli.conftest import run as run

FEW = Effort("few", 0.01, 0)


@pytest.fixture
def few(monkeypatch):
    """Lets a command line say `--effort few`."""
    monkeypatch.setitem(EFFORTS, FEW.name, FEW)


def with_cards(name, folder, *rows):
    """A bundled pool with further cards, each a dict of cells."""
    shutil.copytree(bundled_pools()[name], folder)
    with (folder / "cards.csv").open(encoding="utf-8", newline="") as file:
        cards = [*csv.DictReader(file), *rows]
    with (folder / "cards.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list({key: None for card in cards for key in card}))
        writer.writeheader()
        writer.writerows(cards)
    return decklab.load_pool(folder)


def with_rarities(pool, **ids_by_rarity):
    changes = {f"{id_}.rarity": rarity for rarity, ids in ids_by_rarity.items() for id_ in ids}
    return pool.with_changes(changes)
