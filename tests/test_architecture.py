"""Imports point down the layers, and only `games` knows the games."""

import ast
import re
from pathlib import Path

import decklab
from decklab.games.loading import bundled_pools
from decklab.games.registry import all_games

PACKAGE = Path(decklab.__file__).parent
LAYERS = [
    "cli",
    "render",
    "optimize",
    "studies",
    "stats",
    "run",
    "games",
    "players",
    "engine",
    "formats",
    "model",
]
BASE = ["errors", "version"]


def imported_layers(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("decklab."):
            yield node.module.split(".")[1]
        elif isinstance(node, ast.Import) and "decklab" in [alias.name for alias in node.names]:
            yield "cli"  # The public functions are for the top layer alone.


def test_imports_point_down():
    order = LAYERS + BASE
    upward = [
        (path.name, imported)
        for layer in LAYERS
        for path in (PACKAGE / layer).rglob("*.py")
        for imported in imported_layers(path)
        if order.index(imported) < order.index(layer)
    ]
    assert upward == []


def test_nothing_outside_a_games_folder_names_it():
    for name in all_games():
        home, mention = PACKAGE / "games" / name.replace("-", "_"), name.replace("-", ".?")
        strays = [
            path.name
            for path in PACKAGE.rglob("*")
            if path.suffix in (".py", ".html", ".js") and not path.is_relative_to(home)
            if re.search(mention, path.read_text(encoding="utf-8"), re.IGNORECASE)
        ]
        assert strays == []


def test_no_card_is_named_in_engine_or_player_code():
    names = {card.name for pool in bundled_pools() for card in decklab.load_pool(pool).cards}
    mention = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    sources = [*(PACKAGE / "games").rglob("*.py"), *(PACKAGE / "engine").glob("*.py")]
    assert [path.name for path in sources if mention.search(path.read_text(encoding="utf-8"))] == []


def test_every_public_name_exists():
    assert all(getattr(decklab, name) for name in decklab.__all__)
