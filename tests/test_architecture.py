"""Only `games` knows the games. The layers are held by import-linter (see pyproject.toml)."""

import re
from pathlib import Path

import decklab
from decklab.effects.words import Trait
from decklab.games.bundled import bundled_pools
from decklab.games.registry import all_games, game_of

PACKAGE = Path(decklab.__file__).parent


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


def test_the_engine_names_no_example_and_nothing_that_one_declares(example):
    book = game_of(example).book
    declared = {example.name, *book.keywords, *book.rules, *book.resources, *book.numbers}
    # Some are named after a mechanic that any rulebook may have.
    declared -= {"lanes", "blockers", "fronts", *map(str, Trait)}
    mention = re.compile(f"[\"']({'|'.join(map(re.escape, declared))})[\"']")
    sources = [path for at in ("engine", "players") for path in (PACKAGE / at).rglob("*.py")]
    assert [path.name for path in sources if mention.search(path.read_text(encoding="utf-8"))] == []


def test_no_card_is_named_in_engine_or_player_code():
    names = {card.name for pool in bundled_pools() for card in decklab.load_pool(pool).cards}
    mention = re.compile(rf"\b({'|'.join(map(re.escape, names))})\b")
    sources = [
        path for at in ("games", "engine", "players") for path in (PACKAGE / at).rglob("*.py")
    ]
    assert [path.name for path in sources if mention.search(path.read_text(encoding="utf-8"))] == []


def test_every_public_name_exists():
    assert all(getattr(decklab, name) for name in decklab.__all__)
