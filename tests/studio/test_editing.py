"""Edits, their history, saving, and that nothing is lost."""

from pathlib import Path

import pytest

import decklab
from decklab.games.bundled import bundled_pools
from tests.studio.conftest import refusal

OGRE = {"name": "Ogre", "type": "Creature", "attack": "5", "defense": "4"}


def files_in(folder):
    return {
        str(at.relative_to(folder)): at.read_bytes() for at in folder.rglob("*") if at.is_file()
    }


def change_on_disk(folder, old="Soot Bat,Creature,", new="Soot Bat,Creature,1"):
    file = folder / "cards.csv"
    file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
    return file.read_bytes()


def test_files_change_only_on_save_and_the_previous_version_is_kept(serve, mine):
    before, studio = files_in(mine), serve(mine)
    studio.edit("Ash Hound", attack="6")
    studio.post("deck/change", name="rush", by={"Hellfire": -1})
    assert files_in(mine) == before
    assert studio.post("save")["pool"]["unsaved"] == 0
    (kept,) = (mine / "previous").iterdir()
    assert files_in(kept) == {name: before[name] for name in ("cards.csv", "decks/rush.txt")}
    assert {
        name: data for name, data in files_in(mine).items() if "previous" not in name
    } == before | {
        "cards.csv": before["cards.csv"].replace(b"Hound,Creature,4", b"Hound,Creature,6"),
        "decks/rush.txt": before["decks/rush.txt"].replace(b"3 Hellfire", b"2 Hellfire"),
    }


def test_a_faulty_edit_names_its_column_and_changes_nothing(serve, mine):
    studio = serve(mine)
    assert [at["column"] for at in studio.edit("Ash Hound", attack="x")["refused"]] == ["attack"]
    assert 'Did you mean "draw"' in refusal(studio.edit("Ash Hound", effect="play: drow 1"))
    assert "No token" in refusal(studio.edit("Ash Hound", effect='play: create 1 "Ghost"'))
    assert studio.pool["unsaved"] == 0
    answer = studio.edit("Ash Hound", effect="destroyed: revive")
    assert answer["card"]["text"].startswith("When this is destroyed")
    assert "again and again" in answer["warnings"][0]["message"]


def test_undo_and_redo_go_a_deed_at_a_time(serve, mine):
    studio = serve(mine)
    for typed in ("1", "12"):
        studio.post("card", id="Ash Hound", cells={"attack": typed}, typing="once")
    studio.post("deck/new", name="my deck")
    assert studio.post("history/undo")["pool"]["redo"] == "Make my-deck"
    assert studio.card("Ash Hound")["saved"] == {"attack": "4"}
    assert studio.post("history/undo")["pool"]["unsaved"] == 0
    studio.post("history/redo")
    assert studio.card("Ash Hound")["cells"]["attack"] == "12"
    assert studio.edit("Ash Hound", attack="4")["pool"]["unsaved"] == 0
    assert studio.pool["redo"] is None


def test_a_new_card_can_be_renamed_played_and_saved(serve, mine):
    studio = serve(mine)
    assert "already means" in refusal(studio.post("card", cells={**OGRE, "name": "ash hound"}))
    assert studio.post("card", cells=OGRE, preview=True)["card"]["label"] == "Ogre"
    assert studio.pool["unsaved"] == 0
    studio.post("card", cells=OGRE)
    studio.post("deck/change", name="rush", by={"Ogre": 2})
    studio.edit("Ogre", name="Troll")
    studio.post("save")
    pool = decklab.load_pool(mine)
    assert (pool.deck("rush").counts["Troll"], pool.card("Troll").stat("attack")) == (2, 5)
    assert "Ogre" not in pool.by_id


def test_a_removed_card_leaves_the_decks(serve, mine):
    studio = serve(mine)
    studio.post("card", cells=OGRE)
    studio.post("deck/change", name="rush", by={"Ogre": 2})
    assert studio.post("card/remove", id="Ogre")["pool"]["unsaved"] == 0


def test_edits_and_their_history_survive_a_restart(serve, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    studio.post("deck/new", name="copy", like="rush")
    studio.stop()
    studio = serve(mine)
    assert studio.deck("copy")["copies"] == studio.deck("rush")["copies"]
    assert studio.post("history/undo")["pool"]["undo"] == "Edit Ash Hound"
    assert studio.card("Ash Hound")["cells"]["attack"] == "6"


@pytest.mark.parametrize("restart", [False, True])
def test_a_change_on_disk_shows_both_and_overwrites_neither(serve, mine, restart):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    if restart:
        studio.stop()
    theirs = change_on_disk(mine)
    studio = serve(mine) if restart else studio
    conflict = studio.post("save")["pool"]["conflict"]
    assert conflict["here"] == ["Ash Hound: Attack 4 to 6"]
    assert [line.split(":")[0] for line in conflict["disk"]] == ["Soot Bat"]
    assert studio.take_disk(keep_edits=True)["pool"]["conflict"] is None
    assert (mine / "cards.csv").read_bytes() == theirs
    studio.post("save")
    assert (mine / "cards.csv").read_bytes() == theirs.replace(
        b"Hound,Creature,4", b"Hound,Creature,6"
    )


def test_edits_can_be_saved_as_a_copy(serve, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    theirs = change_on_disk(mine, "Ash Hound", "Ash Dog")
    studio.post("save-copy")
    assert (mine / "cards.csv").read_bytes() == theirs
    assert decklab.load_pool(mine / "mine-copy").card("Ash Hound").stat("attack") == 6


def test_dropped_edits_are_one_undo_away(serve, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    change_on_disk(mine)
    assert studio.take_disk(keep_edits=False)["pool"]["unsaved"] == 0
    assert studio.post("history/undo")["pool"]["unsaved"] == 1


def test_without_edits_the_studio_follows_the_disk_while_it_can_be_read(serve, mine):
    studio = serve(mine)
    change_on_disk(mine, "Hound,Creature,4", "Hound,Creature,7")
    assert studio.card("Ash Hound")["cells"]["attack"] == "7"
    change_on_disk(mine, "Hound,Creature,7", "Hound,Creature,x")
    assert "line 3, column attack" in studio.pool["conflict"]["disk"][0]


def test_a_bundled_pool_is_saved_as_a_copy_and_the_game_goes_along(serve, home):
    bundled, studio = files_in(bundled_pools()["hallowed-grounds"]), serve("hallowed-grounds")
    game = studio.post("game/new", decks=["holy", "dread"], agents=["heuristic"])
    studio.edit("Warlock", attack="3")
    assert str(home / "hallowed-grounds-copy") in studio.post("save")["notes"][1]
    assert files_in(bundled_pools()["hallowed-grounds"]) == bundled
    studio.stop()
    copy = serve("hallowed-grounds-copy")
    assert (copy.card("Warlock")["cells"]["attack"], copy.get("game")) == ("3", game)
    assert serve("hallowed-grounds").pool["unsaved"] == 0


@pytest.mark.parametrize("linked", ["cards.csv", "decks", "previous"])
def test_a_link_out_of_the_folder_is_not_written_through(serve, mine, home, linked):
    (mine / "previous").mkdir()
    (outside := home / "outside").mkdir()
    (mine / linked).rename(outside / linked)
    (mine / linked).symlink_to(outside / linked)
    before, studio = files_in(outside), serve(mine)
    studio.edit("Ash Hound", attack="6")
    studio.post("deck/new", name="new", like="rush")
    assert "leads out of the pool's folder" in studio.post("save")["notes"][0]
    assert files_in(outside) == before


def test_a_decks_name_cannot_lead_out_of_its_folder(serve, mine, home):
    studio = serve(mine)
    assert studio.post("deck/new", name="../../up", like="rush")["name"] == "up"
    assert "already a deck" in refusal(studio.post("deck/new", name="RUSH"))
    studio.post("save")
    assert [at.relative_to(home) for at in home.rglob("up*")] == [Path("mine/decks/up.txt")]


def test_a_pasted_list_is_taken_whole_or_not_at_all(serve, mine):
    studio = serve(mine)
    (problem,) = studio.post("deck/paste", name="rush", text="2 Soot Bat\n3 Helfire")["refused"]
    assert (problem["line"], studio.pool["unsaved"]) == (2, 0)
    studio.post("deck/paste", name="rush", text="Soot Bat\t2\nhellfire x3")
    assert studio.deck("rush")["copies"] == {"Soot Bat": 2, "Hellfire": 3}


@pytest.mark.parametrize("suffix", ["txt", "csv", "cod"])
def test_an_exported_deck_reads_back(serve, mine, suffix):
    studio, pool = serve(mine), decklab.load_pool(mine)
    with studio.fetch(f"{studio.address}api/deck/export?name=rush&suffix={suffix}") as response:
        Path(name := response.headers.get_filename()).write_bytes(response.read())
    assert (name, pool.deck(name).counts) == (f"rush.{suffix}", pool.deck("rush").counts)


def test_one_pool_has_one_studio(serve, mine):
    serve(mine)
    with pytest.raises(decklab.InputError, match="Another studio"):
        serve(mine)
