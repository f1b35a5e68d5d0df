import errno
import json
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from decklab.errors import InputError
from decklab.formats.outputs import OutputFile, OutputFolder

FIRST = {"index.html": "first page", "tables/cards.csv": "first table"}
SECOND = {"index.html": "second page", "tables/cards.csv": "second table"}


def write(folder, files, inputs=()):
    OutputFolder(folder, inputs, files).write(files)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_text()
        for path in files
        if path.name != ".decklab-files.json"
    }


def failing(code):
    def fail(*_, **__):
        raise OSError(code, errno.errorcode[code])

    return fail


@pytest.fixture
def out(tmp_path):
    """A folder that holds an earlier result."""
    write(tmp_path / "out", FIRST)
    return tmp_path / "out"


@pytest.fixture
def cards(tmp_path):
    (tmp_path / "cards.csv").write_text("the designer's cards")
    return tmp_path / "cards.csv"


def test_our_files_are_replaced_and_others_are_kept(out):
    (out / "tables/notes.txt").write_text("mine")
    write(out, SECOND)
    assert contents(out) == {**SECOND, "tables/notes.txt": "mine"}


def test_our_stale_files_are_removed(out):
    write(out, {"index.html": "only a page"})
    assert contents(out) == {"index.html": "only a page"}


def test_a_stale_file_is_kept_if_it_was_edited_or_is_an_input(out):
    (out / "index.html").write_text("edited")
    write(out, {"other.txt": "new"}, inputs=[out / "tables/cards.csv"])
    assert contents(out) == {**FIRST, "index.html": "edited", "other.txt": "new"}


@pytest.mark.parametrize("name", ["tables/cards.csv", "summary.json"], ids=["edited", "foreign"])
def test_the_users_file_is_never_overwritten(out, name):
    files = {**SECOND, name: "ours"}
    checked_earlier = OutputFolder(out, [], files)
    (out / name).write_text("mine")
    with pytest.raises(InputError, match="is yours"):
        OutputFolder(out, [], files)
    with pytest.raises(InputError, match="is yours"):
        checked_earlier.write(files)
    assert contents(out) == {**FIRST, name: "mine"}


@pytest.mark.parametrize(
    "ledger", ["", "[]", '{"files": [1]}', '{"format_version": 1, "files": [1]}']
)
def test_without_a_sound_ledger_no_file_is_ours(out, ledger):
    (out / ".decklab-files.json").write_text(ledger)
    with pytest.raises(InputError, match="is yours"):
        write(out, SECOND)


def test_a_ledger_cannot_claim_a_file_outside_its_folder(out):
    (out.parent / "outside.html").write_text(FIRST["index.html"])
    ledger = json.loads((out / ".decklab-files.json").read_text())
    ledger["files"].append(["../outside.html", dict(ledger["files"])["index.html"]])
    (out / ".decklab-files.json").write_text(json.dumps(ledger))
    write(out, SECOND)
    assert (out.parent / "outside.html").exists()


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
def test_no_output_overwrites_an_input_under_another_name(cards, out, link):
    link(out / "cards.csv", cards)
    with pytest.raises(InputError, match="one of the inputs"):
        OutputFile(out / "cards.csv", [cards])
    with pytest.raises(InputError, match="one of the inputs"):
        OutputFolder(out, [cards], ["cards.csv"])


def test_no_output_overwrites_an_input_through_a_linked_folder(cards, tmp_path):
    (tmp_path / "link").symlink_to(tmp_path)
    with pytest.raises(InputError, match="one of the inputs"):
        OutputFolder(tmp_path / "link", [cards], ["cards.csv"])


def test_a_file_of_ours_is_not_replaced_while_it_is_an_input(out):
    with pytest.raises(InputError, match="one of the inputs"):
        write(out, SECOND, inputs=[out / "tables/cards.csv"])


def test_a_file_where_a_folder_is_needed_is_found_first(cards):
    with pytest.raises(InputError, match="a folder is needed"):
        OutputFolder(cards / "report", [], [])
    with pytest.raises(InputError, match="a folder is needed"):
        OutputFolder(cards.parent, [], ["cards.csv/chart.png"])


@pytest.mark.parametrize("folder", [".", "tables"])
def test_an_unwritable_folder_is_found_first(out, monkeypatch, folder):
    real, denied = os.mkdir, failing(errno.EACCES)
    monkeypatch.setattr(
        os, "mkdir", lambda at, *rest: denied() if at.parent == out / folder else real(at, *rest)
    )
    with pytest.raises(InputError, match="Cannot write here: EACCES"):
        OutputFolder(out, [], SECOND)
    with pytest.raises(InputError, match="Cannot write here: EACCES"):
        OutputFile(out / folder / "deck.txt", [])


def test_a_full_disk_is_found_first(out, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=0))
    with pytest.raises(InputError, match="disk is full"):
        OutputFolder(out, [], SECOND)


def test_a_disk_that_fills_while_writing_leaves_the_previous_output_whole(out, monkeypatch):
    real = Path.write_bytes

    def fills_up(path, content):
        real(path, content[:3] if b"table" in content else content)
        if b"table" in content:
            failing(errno.ENOSPC)()

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", fills_up)
        with pytest.raises(InputError, match="ENOSPC"):
            write(out, SECOND)
        with pytest.raises(InputError, match="ENOSPC"):
            OutputFile(out / "index.html", []).write("another table")
    assert contents(out) == FIRST
    write(out, SECOND)
    assert contents(out) == SECOND


@pytest.mark.parametrize("files", [SECOND, {"other.txt": "new"}], ids=["same", "other"])
def test_a_folder_of_a_newer_format_is_refused_and_left_as_it_is(out, files):
    checked_earlier, ledger = OutputFolder(out, [], files), out / ".decklab-files.json"
    newer = json.dumps(json.loads(ledger.read_text()) | {"format_version": 2})
    ledger.write_text(newer)
    with pytest.raises(InputError, match=r"newer decklab.*format 2"):
        OutputFolder(out, [], files)
    with pytest.raises(InputError, match=r"newer decklab.*format 2"):
        checked_earlier.write(files)
    assert (contents(out), ledger.read_text()) == (FIRST, newer)


def lock(monkeypatch, file, fault=PermissionError(errno.EACCES, "Access is denied")):  # noqa: B008
    """As Windows treats a file that Excel has open: it can be read, but not moved or removed."""

    def guarded(real):
        def call(*paths, **options):
            if file in map(Path, paths):
                raise fault
            return real(*paths, **options)

        return call

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, guarded(getattr(os, name)))


@pytest.mark.parametrize(
    "files",
    [{"new.txt": "new", **SECOND}, {"new.txt": "new", "index.html": "second page"}],
    ids=["replaced", "stale"],
)
def test_one_locked_file_leaves_the_previous_output_whole(out, monkeypatch, files):
    checked_earlier = OutputFolder(out, [], files)
    with monkeypatch.context() as patch:
        lock(patch, out / "tables/cards.csv")
        with pytest.raises(InputError, match=r"cards\.csv: .*open in another program"):
            checked_earlier.write(files)
        assert contents(out) == FIRST
        with pytest.raises(InputError, match=r"cards\.csv: .*open in another program"):
            OutputFolder(out, [], files)
    write(out, files)
    assert contents(out) == files


def test_ctrl_c_among_the_files_leaves_the_previous_output_whole(out, monkeypatch):
    checked_earlier = OutputFolder(out, [], SECOND)
    lock(monkeypatch, out / "tables/cards.csv", KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        checked_earlier.write(SECOND)
    assert contents(out) == FIRST


def test_files_are_drafted_in_a_folder_that_is_not_private(out, monkeypatch):
    """On Windows a file keeps the permissions of the folder in which it was made."""
    real, modes = Path.write_bytes, set()
    monkeypatch.setattr(
        Path,
        "write_bytes",
        lambda at, content: modes.add(at.parent.stat().st_mode) or real(at, content),
    )
    write(out, SECOND)
    assert modes == {out.stat().st_mode}
