"""The studio with no pool: opening one, copying an example, and making a game of a sheet."""

from base64 import b64encode
from io import BytesIO
from urllib.parse import urlsplit

import openpyxl
import pytest

import decklab
from decklab.formats.trust import revoke_trust
from decklab.games.bundled import bundled_pools
from decklab.web import sheet_upload
from decklab.web.server import MAX_REQUEST_BYTES
from tests.studio.conftest import refusal
from tests.studio.sheets import SMUGGLERS
from tests.studio.test_server import status

OWN_COLUMNS = {"cost": 3, "attack": 4, "faction": 2}


def ask(studio, path, /, **body):
    return studio.post_for({}, f"start/{path}", **body)


def send(studio, data, name="star smugglers.csv", piece=200):
    sheet = {"key": "k", "name": name, "size": len(data)}
    for start in range(0, len(data), piece):
        text = b64encode(data[start : start + piece]).decode()
        if "refused" in (answer := ask(studio, "piece", **sheet, start=start, data=text)):
            return answer
    return sheet


def test_with_no_pool_the_examples_are_offered_and_nothing_can_be_edited(serve, home):
    studio = serve(None)
    assert studio.pool is None
    examples = studio.get("start")["examples"]
    assert {at["name"] for at in examples} == set(bundled_pools())
    assert all(at["about"] for at in examples if at["has_rulebook"])
    assert "No pool is open" in refusal(studio.post_for({"Pool-Revision": ""}, "history/undo"))
    assert not list(home.iterdir())


def test_rules_without_a_pool_are_refused():
    with pytest.raises(decklab.InputError, match="Name the pool too"):
        decklab.studio(rules={"life": 3}, browser=False)


@pytest.mark.parametrize(
    "path", ["start/folder", "start/open", "start/piece", "rules/text", "language/complete"]
)
def test_the_guard_covers_the_routes_that_read_and_write_files(serve, path):
    studio = serve(None)
    address, port = f"{studio.address}api/{path}", urlsplit(studio.address).port
    assert status(studio, f"http://127.0.0.1:{port}/api/{path}", {}) == 403
    assert status(studio, address, {}, Origin="http://elsewhere.test") == 403
    assert status(studio, address, {}, Host=f"elsewhere.test:{port}") == 403
    assert status(studio, address, {"data": "x" * MAX_REQUEST_BYTES}) == 413


def test_an_example_is_copied_into_a_new_folder_and_never_over_anything(serve, home):
    studio = serve(None)
    (home / "used").mkdir()
    (home / "used" / "notes.txt").write_text("mine")
    assert "is in use" in refusal(ask(studio, "example", name="lanes", folder="used"))
    assert "no bundled pool" in refusal(ask(studio, "example", name="../lanes", folder="new"))
    assert [at.name for at in home.rglob("*")] == ["used", "notes.txt"]
    ask(studio, "example", name="lanes", folder="new")
    assert (studio.pool["title"], studio.pool["path"]) == ("Lanes", str(home / "new"))


def test_each_pool_keeps_its_edits_and_one_that_cannot_be_read_changes_nothing(serve, home, mine):
    studio, other = serve(mine), decklab.init(home / "other", "lanes")
    first = studio.edit("Ash Hound", attack="6")["pool"]
    assert "No such file" in refusal(ask(studio, "open", path="nowhere"))
    assert "not a pool" in refusal(ask(studio, "open", path="."))
    assert studio.pool == first
    ask(studio, "open", path="other")
    assert studio.pool["opening"] != first["opening"]
    assert studio.post_for({"Pool-Revision": first["revision"]}, "save")["stale"]
    ask(studio, "open", path=str(mine))
    assert studio.card("Ash Hound")["cells"]["attack"] == "6"
    studio.stop()
    assert [at["path"] for at in serve(None).get("start")["recent"]] == [str(mine), str(other)]


@pytest.mark.parametrize("path", ["", "a\0", "\ud800", "loop", "x" * 300])
def test_a_path_that_leads_nowhere_is_refused(serve, home, path):
    (home / "loop").symlink_to("loop")
    studio = serve(None)
    assert refusal(ask(studio, "folder", path=path)) and refusal(ask(studio, "open", path=path))


def test_a_strangers_python_is_not_run_by_listing_or_opening_it(serve, home):
    folder = decklab.init(home / "theirs", "three-fronts")
    (folder / "game.py").write_text("open('ran', 'w').close()\n")
    revoke_trust(folder)
    (home / "loose.csv").write_text(SMUGGLERS)
    (home / "secret.txt").write_text("")
    studio = serve(None)
    entries = ask(studio, "folder", path=".")["entries"]
    assert [(at["name"], at["kind"]) for at in entries] == [
        ("theirs", "pool"),
        ("loose.csv", "file"),
    ]
    assert "decklab trust" in refusal(ask(studio, "open", path="theirs"))
    assert studio.pool is None and not (home / "ran").exists()


def test_a_sheet_is_looked_at_corrected_and_only_then_written(serve, home):
    studio = serve(None)
    sheet = send(studio, SMUGGLERS.encode())
    guess = ask(studio, "sheet", **sheet)
    assert (guess["example"], guess["columns"]) == ("race", {"text": 6})
    better = ask(studio, "sheet", **sheet, columns=OWN_COLUMNS)
    assert (better["example"], better["columns"]["health"]) == ("mana-duel", 5)
    assert better["types"] == [["Ship", 9], ["Maneuver", 1]] and not list(home.iterdir())

    ask(studio, "game", **sheet, columns=OWN_COLUMNS, folder=better["folder"])
    pool = decklab.load_pool(home / "star-smugglers")
    book = pool.schema.book
    assert (book.name, book.names.pair) == ("Star Smugglers", ("Guns", "Hull"))
    assert (book.resources["fuel"].stat, book.deck.faction) == ("Fuel", "Fleet")
    assert decklab.validate(pool).legal
    assert "is in use" in refusal(ask(studio, "game", **sheet, folder=better["folder"]))

    left = [card["label"] for card in studio.pool["cards"] if card["is_unwritten"]]
    assert left == ["Salvage Tug", "Broadside"]
    assert studio.card("Broadside")["written"] == {
        "Rules Text": "Deal 3 damage to a ship or player."
    }
    assert any("does nothing" in warning for warning in studio.pool["warnings"])
    assert not studio.edit("Broadside", effect="play: damage 3 to anything")["card"]["is_unwritten"]
    assert not any("does nothing" in warning for warning in studio.pool["warnings"])


def test_a_workbook_stays_a_workbook_and_its_name_leads_nowhere(serve, home):
    book, data = openpyxl.Workbook(), BytesIO()
    for row in [["Name", "Type", "Attack", "Health"], *([f"C{n}", "Unit", n, 2] for n in range(6))]:
        book.active.append(row)
    book.save(data)
    studio = serve(None)
    ask(studio, "game", **send(studio, data.getvalue(), "../../up.xlsx", 3000), folder="new")
    assert studio.pool["title"] == "Up" and (home / "new" / "cards.xlsx").exists()
    assert [at.name for at in home.iterdir()] == ["new"]


@pytest.mark.parametrize(
    ("columns", "said"),
    [
        ({"cost": 2}, '"Fleet" cannot be the cost, since it holds too few numbers'),
        ({"cost": 3, "attack": 3}, '"Fuel" can mean only one thing'),
        ({"cost": 0}, "no such column"),
        ({"cost": 99}, "no such column"),
    ],
)
def test_a_column_that_cannot_have_a_role_is_refused(serve, columns, said):
    studio = serve(None)
    assert said in refusal(
        ask(studio, "sheet", **send(studio, SMUGGLERS.encode()), columns=columns)
    )


def test_a_sheet_that_is_unreadable_cut_short_or_too_large_is_refused(serve, home, monkeypatch):
    studio = serve(None)
    (fault,) = ask(studio, "game", **send(studio, b"a,b\n1,2\n", "x.csv"), folder="new")["refused"]
    assert (fault["file"], fault["line"]) == ("x.csv", 1) and "No header row" in fault["message"]
    sheet = send(studio, SMUGGLERS.encode())
    assert "not arrive whole" in refusal(ask(studio, "sheet", **sheet | {"size": 10**4}))
    assert "not arrive whole" in refusal(ask(studio, "sheet", **sheet | {"key": "another tab's"}))
    monkeypatch.setattr(sheet_upload, "MAX_FILE_BYTES", 300)
    assert "over the limit" in refusal(send(studio, SMUGGLERS.encode()))
    assert not list(home.iterdir())
