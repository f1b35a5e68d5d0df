"""Save asks before a formula is lost, is whole or absent, and offers another place."""

import errno
import itertools
import os
import shutil
from pathlib import Path

import pytest

import decklab
from decklab.web.workspace import Workspace
from tests.studio.workbooks import ods, parts, patched, stored, typed, with_results, workbook

ROWS = [["name", "type", "attack", "defense"], ["Imp", "Creature", 2, 3], ["Bat", "Creature", 1, 2]]


def tree(folder):
    return {at: at.is_file() and at.read_bytes() for at in folder.rglob("*")}


def with_formulas(imp="=C2+1", bat="=C3+1"):
    rows = [ROWS[0], [*ROWS[1][:3], imp], [*ROWS[2][:3], bat]]
    (file := Path("set.xlsx")).write_bytes(with_results(workbook({"Cards": rows}), D2=3, D3=2))
    return file


def warnings(answer):
    return [(warning["column"], warning["message"]) for warning in answer["warnings"]]


def fail(monkeypatch, owner, name, inside, calls, code=errno.ENOSPC):
    """Makes those of a function's calls on paths `inside` a folder fail, counted from 0."""
    real, numbers = getattr(owner, name), itertools.count()

    def failing(*arguments, **settings):
        if Path(arguments[0]).is_relative_to(inside) and next(numbers) in calls:
            raise OSError(code, os.strerror(code))
        return real(*arguments, **settings)

    monkeypatch.setattr(owner, name, failing)


# Workbooks


@pytest.mark.parametrize(("name", "build"), [("set.ods", ods), ("set.xlsm", workbook)])
def test_a_workbook_is_saved_where_it_is_and_copied_as_it_is(serve, name, build):
    Path(name).write_bytes(build({"Cards": ROWS}))
    studio = serve(name)
    studio.edit("Imp", name="Devil", attack="9")
    studio.post("card/remove", id="Bat")
    assert studio.post("save")["notes"][0].startswith(f"Saved {name}.")
    assert stored(Path(name).read_bytes())["Cards"] == [ROWS[0], ["Devil", "Creature", 9, 3]]
    studio.post("save-copy")
    assert parts(decklab.load_pool("set-copy").path.read_bytes()) == parts(Path(name).read_bytes())


def test_a_formula_is_replaced_only_once_the_user_agrees(serve, home):
    file, before = with_formulas(), tree(home)
    studio = serve(file)
    loss = "Imp's defense, in D2, is the formula =C2+1. It will be 9."
    assert warnings(studio.edit("Imp", defense="9")) == [(None, f"{loss} Save asks first.")]
    answer = studio.post("save")
    assert (answer["formulas"], answer["pool"]["unsaved"], tree(home)) == ([loss], 1, before)
    assert studio.post("save", replace_formulas=True)["pool"]["unsaved"] == 0
    assert [row[3] for row in typed(file.read_bytes())["Cards"][1:]] == [9, "=C3+1"]


def test_a_stat_follows_its_formula_before_saving_and_after(serve):
    studio = serve(file := with_formulas(bat="=C2"))
    assert warnings(studio.edit("Imp", attack="6")) == [
        ("defense", "Its formula now gives 7."),
        (None, 'Through formulas, this also changes "Bat".'),
    ]
    assert [card["cells"]["defense"] for card in studio.pool["cards"]] == ["7", "6"]
    for attack in (6, 4):
        studio.edit("Imp", attack=str(attack))
        assert studio.post("save")["pool"]["unsaved"] == 0
        defenses = [card.stat("defense") for card in decklab.load_pool(file).cards]
        assert defenses == [attack + 1, attack]
    assert [row[3] for row in typed(file.read_bytes())["Cards"][1:]] == ["=C2+1", "=C2"]


def test_the_saved_number_can_be_typed_over_a_formula_that_has_moved_on(serve):
    studio = serve(file := with_formulas())
    studio.edit("Imp", attack="6")
    assert studio.edit("Imp", defense="3")["card"]["cells"]["defense"] == "3"
    file.write_bytes(patched(file.read_bytes(), "xl/worksheets/sheet1.xml", ("Bat", "Owl")))
    studio.take_disk()
    assert "It will be 3." in studio.post("save")["formulas"][0]
    studio.post("save", replace_formulas=True)
    assert typed(file.read_bytes())["Cards"][1] == ["Imp", "Creature", 6, 3]


def test_a_formula_returns_with_its_own_result_or_with_the_saved_card(serve):
    studio = serve(file := with_formulas(bat="=C2"))
    studio.edit("Imp", attack="6", defense="9")
    studio.edit("Imp", defense="7")
    studio.edit("Bat", defense="9")
    studio.post("card/revert", id="Bat")
    assert "formulas" not in studio.post("save")
    assert [row[3] for row in typed(file.read_bytes())["Cards"][1:]] == ["=C2+1", "=C2"]


def test_a_stat_that_cannot_be_worked_out_is_never_played_silently(serve):
    studio = serve(with_formulas(imp="=MyMacro(C2)"))
    assert "cannot work it out" in warnings(studio.edit("Imp", attack="6"))[0][1]
    assert "cannot work it out" in studio.post("save")["formulas"][0]


# Whole or absent


def edit_everything(studio):
    studio.edit("Ash Hound", attack="6")
    studio.post("deck/change", name="rush", by={"Hellfire": -1})
    studio.post("deck/rename", name="control", to="slow")
    studio.post("deck/remove", name="weapons")
    assert studio.post("deck/new", name="new", like="rush")["pool"]["unsaved"] == 5


def is_all_saved(folder):
    pool, decks = decklab.load_pool(folder), sorted(at.stem for at in folder.glob("decks/*"))
    edits = pool.card("Ash Hound").stat("attack"), pool.deck("rush").counts["Hellfire"]
    return (edits, decks) == ((6, 2), ["graveyard", "new", "rush", "slow"])


@pytest.mark.parametrize(("owner", "name"), [(Path, "write_bytes"), (Path, "replace")])
def test_a_write_that_fails_at_any_point_leaves_no_trace(serve, mine, monkeypatch, owner, name):
    before, studio = tree(mine), serve(mine)
    edit_everything(studio)
    for number in itertools.count():
        with monkeypatch.context() as patch:
            fail(patch, owner, name, mine, [number])
            answer = studio.post("save")
        if "notes" in answer:
            break
        assert tree(mine) == before
        assert "No space left" in answer["elsewhere"]["reason"] and answer["pool"]["unsaved"] == 5
    assert number >= 8 and is_all_saved(mine)


def test_files_that_cannot_be_put_back_are_kept_and_the_save_can_be_finished(
    serve, mine, monkeypatch
):
    before, studio = (mine / "decks/control.txt").read_bytes(), serve(mine)
    edit_everything(studio)
    with monkeypatch.context() as patch:
        fail(patch, Path, "replace", mine, range(7, 99))
        answer = studio.post("save")
    (kept,) = (mine / "previous").iterdir()
    assert f"They are in {kept}" in answer["elsewhere"]["reason"]
    assert (kept / "decks/control.txt").read_bytes() == before
    studio.post("save-copy", folder="whole")
    assert is_all_saved(Path("whole"))


def kills(studio, monkeypatch, tmp_path):
    """Saves. Then puts the disk as a kill would have left it, before each rename in turn."""
    real, moments, folders = Path.replace, [], ("home", "state")

    def noting(path, target):
        moments.append(moment := tmp_path / f"moment-{len(moments)}")
        for name in folders:
            shutil.copytree(tmp_path / name, moment / name)
        return real(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", noting)
        studio.post("save")
    studio.stop()
    for moment in moments:
        for name in "home/mine", "state":
            shutil.rmtree(tmp_path / name)
            shutil.copytree(moment / name, tmp_path / name)
        yield


def restarted(folder):
    workspace = Workspace(folder)
    workspace.store.close()
    return workspace


def test_a_save_that_is_killed_is_whole_or_absent_at_the_next_start(
    serve, mine, monkeypatch, tmp_path
):
    edit_everything(studio := serve(mine))
    outcomes = set()
    for _ in kills(studio, monkeypatch, tmp_path):
        workspace = restarted(mine)
        assert not workspace.is_outdated()
        outcomes.add((len(workspace.now.edits), is_all_saved(mine)))
    assert outcomes == {(5, False), (0, True)}


def test_a_killed_save_is_not_finished_over_a_later_change(serve, mine, monkeypatch, tmp_path):
    edit_everything(studio := serve(mine))
    for _ in kills(studio, monkeypatch, tmp_path):
        (mine / "decks/rush.txt").write_text("3 Ash Hound")
        workspace = restarted(mine)
        assert workspace.now.edits or workspace.now.pool.card("Ash Hound").stat("attack") == 6
        assert (mine / "decks/rush.txt").read_text() == "3 Ash Hound"


def test_a_killed_save_that_cannot_be_finished_keeps_its_edits(serve, mine, monkeypatch, tmp_path):
    edit_everything(studio := serve(mine))
    for _ in kills(studio, monkeypatch, tmp_path):
        with monkeypatch.context() as patch:
            fail(patch, Path, "write_bytes", mine, range(99))
            assert len(restarted(mine).now.edits) == 5 or is_all_saved(mine)


# Another place


def test_a_read_only_folder_offers_another_place(serve, mine, home, monkeypatch):
    before, studio = tree(mine), serve(mine)
    edit_everything(studio)
    fail(monkeypatch, os, "mkdir", mine, range(99), errno.EROFS)
    offer = studio.post("save")["elsewhere"]
    assert "Read-only" in offer["reason"] and offer["folder"] == str(home / "mine-copy")
    assert studio.post("save-copy")["elsewhere"]["folder"] == offer["folder"]
    for unfit in (mine / "copy", home, mine / "cards.csv", "", "a\0", "a" * 300):
        assert "refused" in studio.post("save-copy", folder=str(unfit))
    assert studio.post("save-copy", folder=offer["folder"])["pool"]["unsaved"] == 0
    assert is_all_saved(home / "mine-copy") and tree(mine) == before


@pytest.mark.parametrize(("name", "kind"), [("cards.csv", "file"), ("decks", "folder")])
def test_what_is_read_only_is_named_and_not_changed(serve, mine, monkeypatch, name, kind):
    before, studio, access = tree(mine), serve(mine), os.access
    edit_everything(studio)
    monkeypatch.setattr(os, "access", lambda at, how: at != mine / name and access(at, how))
    assert f"{name}: This {kind} is read-only." in studio.post("save")["elsewhere"]["reason"]
    assert tree(mine) == before
