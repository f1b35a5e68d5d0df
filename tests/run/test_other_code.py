"""Nothing that one version's players made is taken for another's, though no number was raised."""

import shutil
from pathlib import Path

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.run import code_digest as digesting
from decklab.run.batches import Request
from decklab.run.code_digest import code_digest
from decklab.run.match import checked_match
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.run.runner import Runner
from tests.run.runs import play, stored_games
from tests.run.test_store import contents


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Appends to a file in a copy of the package, which the digest is then taken from."""
    package, copy = Path(decklab.__file__).parent, tmp_path / "package"
    shutil.copytree(package, copy, ignore=shutil.ignore_patterns("__pycache__", "*.xz"))

    def edit(pattern="players/playouts.py"):
        with next(copy.glob(pattern)).open("a") as source:
            source.write("x = 1\n")
        monkeypatch.setattr(digesting, "__file__", str(copy / "run" / "code_digest.py"))
        code_digest.cache_clear()

    yield edit
    code_digest.cache_clear()


def test_the_digest_covers_what_plays_and_not_what_shows(edit):
    digests = [code_digest()]
    for pattern in ("games/*/game.toml", "effects/*.lark", "engine/*.py", "run/slots.py"):
        edit(pattern)
        assert code_digest() not in digests
        digests.append(code_digest())
    edit("render/*.py")
    assert code_digest() == digests[-1]


@pytest.mark.parametrize("change", ["code", "rules version"])
def test_each_version_gets_a_run_of_its_own(hallowed, tmp_path, edit, monkeypatch, change):
    out, kept = tmp_path / "night", {}
    for number, name in enumerate(["night", "night-2", "night-3"], 1):
        assert play(hallowed, games=10 * number, out=out)["games"] == 10 * number
        assert len(stored_games(tmp_path / name)) == 10 * number
        kept[name] = contents(tmp_path / name)
        if change == "code":
            edit()
        else:
            monkeypatch.setattr(type(game_of(hallowed)), "rules_version", 100 + number)
    assert {name: contents(tmp_path / name) for name in kept} == kept


def test_a_run_whose_player_was_named_is_not_taken_for_the_default(hallowed, tmp_path, edit):
    play(hallowed, games=10, out=tmp_path / "night")
    edit()
    assert play(hallowed, agent=None, games=10, out=tmp_path / "night")["agents"][0] == "learned"


def test_a_studys_kept_games_are_played_again(hallowed, tmp_path, edit, caplog):
    def seconds_played():
        with Runner() as runner, runner.storing(tmp_path / "kept", {}):
            runner.play("", [Request(checked_match(hallowed.decks()[:2], "random", 0), 5)])
        return runner.seconds

    assert seconds_played() > 0 == seconds_played()
    edit()
    assert seconds_played() > 0 == seconds_played()
    assert "holds 10 games from another version" in caplog.text


def test_practice_is_played_again(hallowed, edit, short_lessons):
    def practises():
        seen = []
        practice = Practice(hallowed, 1, meter=Meter(lambda *step: seen.append(step)))
        practice.given_to_all(checked_match(hallowed.decks()[:2], "learned", 0))
        return bool(seen)

    assert practises() and not practises()
    edit("run/simulator.py")
    assert practises()
