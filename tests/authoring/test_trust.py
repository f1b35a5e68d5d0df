"""No `game.py` runs until its folder is trusted."""

import shutil
from pathlib import Path

import polars
import pytest

import decklab
from decklab.games import bundled
from decklab.games.bundled import bundled_pools
from decklab.games.opening import script_of
from tests.authoring.conftest import write_pool
from tests.cli.conftest import run as run

TELLTALE = 'open(__file__ + ".ran", "w").close()'


def has_run(folder):
    return (Path(folder) / "game.py.ran").exists()


@pytest.mark.parametrize(
    "command",
    [
        "validate theirs",
        "validate theirs/cards.csv",
        "validate theirs/decks/all.txt",
        "matchup theirs/decks/all.txt theirs/decks/all.txt",
        "check-game theirs",
        "report theirs",
        "compare mana-duel theirs",
        "watch theirs",
        "studio theirs --no-browser",
        "draft theirs",
    ],
)
def test_no_command_runs_a_strangers_code(run, command):
    write_pool(Path("theirs"), TELLTALE)
    ran = run(*command.split())
    assert (ran.status, has_run("theirs")) == (2, False)
    assert "decklab trust theirs" in " ".join(ran.err.split())


def test_nor_does_a_frame_that_borrows_the_rulebook(tmp_path):
    frame = polars.read_csv(write_pool(tmp_path, TELLTALE) / "cards.csv")
    with pytest.raises(decklab.InputError, match="decklab trust"):
        decklab.load_pool(frame, rulebook=tmp_path / "game.toml")
    assert not has_run(tmp_path)


def test_trust_lasts_through_edits_until_it_is_revoked_and_is_for_one_folder(run):
    write_pool(Path("theirs"), TELLTALE)
    assert (run("trust", "theirs").status, has_run("theirs")) == (0, False)
    write_pool(Path("theirs"), f"{TELLTALE}  # Edited.")
    assert (run("validate", "theirs").status, has_run("theirs")) == (0, True)
    for copy in "beside", "theirs/inside":
        write_pool(Path(copy), f"{TELLTALE}  # Edited.")
        assert (run("validate", copy).status, has_run(copy)) == (2, False)
    assert run("trust", "theirs", "--revoke").status == 0
    assert run("validate", "theirs").status == 2


def test_trust_in_python_is_for_that_call(tmp_path):
    write_pool(tmp_path, TELLTALE)
    assert decklab.load_pool(tmp_path, trust=True).with_rules({"player.life": 5}).decks()
    with pytest.raises(decklab.InputError, match="decklab trust"):
        decklab.load_pool(tmp_path)


def test_init_trusts_its_own_copy_and_no_other(tmp_path):
    assert decklab.load_pool(decklab.init(tmp_path / "mine", "three-fronts")).schema.python
    shutil.copytree(bundled_pools()["three-fronts"], tmp_path / "copy")
    (tmp_path / "taken").mkdir()
    (tmp_path / "taken" / "GAME.py").write_text(TELLTALE)
    with pytest.raises(decklab.InputError, match="never overwrites"):
        decklab.init(tmp_path / "taken", "three-fronts")
    with pytest.raises(decklab.InputError, match="decklab trust"):
        decklab.load_pool(tmp_path / "copy")


def test_a_pool_that_is_put_among_the_bundled_ones_is_not_trusted(tmp_path, monkeypatch):
    home = shutil.copytree(bundled_pools()["race"].parent, tmp_path / "card_pools")
    monkeypatch.setattr(bundled, "_bundled_home", lambda: home)
    write_pool(home / "theirs", TELLTALE)
    for source in "theirs", decklab.init(tmp_path / "mine", "theirs"):
        with pytest.raises(decklab.InputError, match="decklab trust"):
            decklab.load_pool(source)
    assert decklab.load_pool("three-fronts").schema.python


def test_a_game_py_beside_no_rulebook_is_left_alone(tmp_path):
    folder = decklab.init(tmp_path / "mine", "living-hell")
    (folder / "game.py").write_text(TELLTALE)
    assert decklab.load_pool(folder).warnings == ()
    with pytest.raises(decklab.InputError, match="would run there"):
        decklab.trust(folder)
    assert not has_run(folder)


@pytest.mark.parametrize("encoding, line_end", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_file_as_notepad_saves_it_is_the_same_game(tmp_path, encoding, line_end):
    file = decklab.init(tmp_path / "mine", "three-fronts") / "game.py"
    file.write_text(file.read_text(encoding="utf-8"), encoding=encoding, newline=line_end)
    scripts = map(script_of, map(decklab.load_pool, (file.parent, "three-fronts")))
    assert len({script.digest for script in scripts}) == 1
