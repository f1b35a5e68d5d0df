"""Files that change on disk under unsaved edits, and a store that is damaged."""

import json
from contextlib import closing

import pytest

import decklab
from decklab.web.store import Store
from tests.studio.conftest import refusal, replace_in, write_pool

NUMBERED = "id,name,type,attack,defense,status\n1,Imp,Creature,2,2,\n2,Bat,Creature,1,3,\n"
OGRE = {"name": "Ogre", "type": "Creature", "attack": "5", "defense": "4"}


@pytest.fixture
def numbered(home):
    return write_pool(home / "set", {"cards.csv": NUMBERED, "decks/a.txt": "3 Imp\n3 Bat\n"})


def kept_and_saved(studio, folder, yielded=()):
    assert "refused" not in studio.take_disk(yielded=yielded)
    assert studio.post("save")["pool"]["unsaved"] == 0
    return decklab.load_pool(folder)


def clashes(studio):
    return [(at["subject"], at["disk"], at["here"]) for at in studio.pool["conflict"]["clashes"]]


def test_cards_that_both_sides_added_with_one_id_both_survive(serve, numbered):
    studio = serve(numbered)
    studio.post("card", cells=OGRE)
    studio.post("deck/change", name="a", by={"3": 2})
    (numbered / "cards.csv").write_text(NUMBERED + "3,Troll,Creature,7,7,\n")
    replace_in(numbered / "decks/a.txt", "3 Imp", "3 Imp\n1 Troll")
    pool = kept_and_saved(studio, numbered)
    assert (numbered / "cards.csv").read_text() == (
        NUMBERED + "3,Troll,Creature,7,7,\n4,Ogre,Creature,5,4,\n"
    )
    assert pool.deck("a").counts == {"1": 3, "2": 3, "3": 1, "4": 2}


@pytest.mark.parametrize("row", ["3,Wisp,Creature,,,draft", "3,,Creature,,,"])
def test_a_new_card_does_not_take_the_id_of_a_skipped_row(serve, numbered, row):
    (numbered / "cards.csv").write_text(f"{NUMBERED}{row}\n")
    assert serve(numbered).post("card", cells=OGRE)["card"]["id"] == "4"


def test_a_new_card_that_the_disk_has_as_a_draft_is_a_clash_that_says_so(serve, numbered):
    studio = serve(numbered)
    studio.post("card", cells=OGRE)
    (numbered / "cards.csv").write_text(NUMBERED + "3,Ogre,Creature,,,draft\n")
    (clash,) = studio.pool["conflict"]["clashes"]
    assert "is a draft or a cut card, on line 4" in clash["outcome"]
    (numbered / "rules.toml").write_text("life =")
    (fault,) = studio.pool["conflict"]["disk"]
    assert "rules.toml" in fault


def test_an_edit_follows_a_card_that_was_renamed_on_disk(serve, mine):
    studio = serve(mine)
    studio.edit("Ash Hound", attack="6")
    studio.edit("Soot Bat", defense="9")
    studio.post("deck/change", name="rush", by={"Hellfire": -1})
    replace_in(mine / "cards.csv", "Ash Hound", "Ash Dog")
    told = studio.pool["conflict"]["disk"]
    pool = kept_and_saved(studio, mine)
    assert (pool.card("Ash Dog").stat("attack"), pool.card("Soot Bat").stat("defense")) == (6, 9)
    assert (pool.deck("rush").counts["Ash Dog"], pool.deck("rush").counts["Hellfire"]) == (3, 2)
    assert told[0] == 'Ash Dog: Name "Ash Hound" to "Ash Dog"'


def test_texts_follow_a_token_that_the_other_side_renamed(serve, home):
    cards = "name,type,attack,defense,effect\nEgg,Token,0,1,\nAsh,Token,1,1,\nHen,Creature,1,1,\n"
    folder = write_pool(home / "set", {"cards.csv": cards})
    studio = serve(folder)
    studio.edit("Hen", effect='play: create 1 "Egg"')
    studio.edit("Ash", name="Soot")
    theirs = cards.replace("Egg", "Chick") + 'Fire,Spell,,,"play: create 1 ""Ash"""\n'
    (folder / "cards.csv").write_text(theirs)
    assert clashes(studio) == []
    effects = [card.text("effect") for card in kept_and_saved(studio, folder).cards[2:]]
    assert effects == ['play: create 1 "Chick"', 'play: create 1 "Soot"']


def test_an_edit_that_cannot_be_kept_is_shown_and_blocks_no_other(serve, numbered):
    studio = serve(numbered)
    studio.edit("Imp", attack="6")
    studio.edit("Bat", attack="6")
    replace_in(numbered / "cards.csv", "Imp,Creature,2,2", "Imp,Spell,,")
    replace_in(numbered / "cards.csv", "Bat,", "Owl,")
    (clash,) = (at for at in studio.pool["conflict"]["clashes"] if at["outcome"])
    assert clash["subject"] == "Imp" and "left out. No Spell has any attack" in clash["outcome"]
    assert kept_and_saved(studio, numbered).card("Owl").stat("attack") == 6


def test_changes_to_two_lines_of_one_deck_are_both_kept(serve, numbered):
    studio = serve(numbered)
    studio.post("deck/change", name="a", by={"1": -1})
    replace_in(numbered / "decks/a.txt", "3 Bat", "1 Bat # fewer")
    kept_and_saved(studio, numbered)
    assert (numbered / "decks/a.txt").read_text() == "2 Imp\n1 Bat # fewer\n"


def test_each_clash_goes_the_way_that_was_chosen(serve, numbered):
    studio = serve(numbered)
    studio.edit("Imp", attack="6", defense="6")
    studio.edit("Bat", attack="6")
    studio.post("deck/change", name="a", by={"1": -1})
    (numbered / "cards.csv").write_text("id,name,type,attack,defense\n1,Imp,Creature,7,7\n")
    (numbered / "decks/a.txt").write_text("1 Imp\n")
    assert clashes(studio) == [
        ("Imp: Attack", "7", "6"),
        ("Imp: Defense", "7", "6"),
        ("Bat", "removed", "changed"),
        ("Deck a: Imp", "1 copy", "2 copies"),
    ]
    pool = kept_and_saved(studio, numbered, ["Imp: Defense", "Deck a: Imp"])
    stats = [(card.name, card.stat("attack"), card.stat("defense")) for card in pool.cards]
    assert (stats, pool.deck("a").counts) == ([("Imp", 6, 7), ("Bat", 6, 3)], {"1": 1})


def test_a_choice_is_not_applied_to_files_that_changed_again(serve, numbered):
    studio = serve(numbered)
    studio.edit("Imp", attack="6")
    replace_in(numbered / "cards.csv", "Bat,Creature,1", "Bat,Creature,8")
    seen = studio.pool["conflict"].get("version")
    replace_in(numbered / "cards.csv", "Imp,Creature,2", "Imp,Creature,8")
    assert "once more" in refusal(studio.post("take-disk", version=seen, keep_edits=True))


@pytest.mark.parametrize("restart", [False, True])
def test_a_change_to_the_rules_is_told_as_one(serve, numbered, restart):
    (numbered / "rules.toml").write_text("life = 25\n")
    studio = serve(numbered)
    studio.edit("Imp", attack="6")
    (numbered / "rules.toml").write_text("life = 30\n")
    if restart:
        studio.stop()
        studio = serve(numbered)
    assert studio.pool["conflict"]["disk"] == ["life: 25 to 30"]
    assert kept_and_saved(studio, numbered).rules["life"] == 30


# The store


def stopped_with_edits(serve, folder):
    """Gives the store's folder."""
    studio = serve(folder)
    studio.edit("Imp", attack="6")
    studio.post("card", cells=OGRE)
    studio.stop()
    with closing(Store(folder)) as store:
        return store.folder


@pytest.mark.parametrize("is_changed", [False, True])
@pytest.mark.parametrize("damage", [None, '{"format_v', '{"format_version": 1, "files": []}'])
def test_edits_outlast_the_stores_copy_of_the_files(serve, numbered, damage, is_changed):
    files = stopped_with_edits(serve, numbered) / "files.json"
    files.write_text(damage) if damage else files.unlink()
    (numbered / "cards.csv").write_text(NUMBERED + "3,Troll,Creature,7,7,\n" * is_changed)
    pool = serve(numbered).pool
    attacks = {card["label"]: card["cells"]["attack"] for card in pool["cards"]}
    assert attacks == {"Imp": "6", "Bat": "1", "Ogre": "5"} | ({"Troll": "7"} if is_changed else {})
    assert (pool["undo"], bool(pool["remarks"])) == ("Add Ogre", is_changed)


def test_without_that_copy_only_the_edits_that_do_not_fit_are_left_out(serve, numbered):
    store = stopped_with_edits(serve, numbered)
    (store / "files.json").unlink()
    replace_in(numbered / "cards.csv", "1,Imp,Creature,2,2,\n", "")
    pool = serve(numbered).pool
    assert [card["label"] for card in pool["cards"]] == ["Bat", "Ogre"]
    assert "left out" in pool["remarks"][1] and list(store.glob("edits.*.unused"))


def test_without_that_copy_two_decks_of_one_name_both_stay(serve, numbered):
    store, studio = stopped_with_edits(serve, numbered), serve(numbered)
    studio.post("deck/new", name="b", like="a")
    studio.stop()
    (store / "files.json").unlink()
    (numbered / "decks/b.txt").write_text("9 Bat\n")
    serve(numbered).post("save")
    decks = {deck.name: deck.counts for deck in decklab.load_pool(numbered).decks()}
    assert decks == {"a": {"1": 3, "2": 3}, "b": {"2": 9}, "b-2": {"1": 3, "2": 3}}


def steps(edits):
    return {"steps": [{"edits": {"cards": {}, "decks": {}} | edits, "deed": ""}], "at": 0}


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("edits", {"steps": [], "at": 0}),
        ("edits", {"steps": "x", "at": None}),
        ("edits", steps({"cards": []})),
        ("edits", steps({"cards": {"1": 5}})),
        ("edits", steps({"cards": {"1": {"speed": "5"}}})),
        ("edits", steps({"decks": {"a": {"1": "x"}}})),
        ("edits", steps({"decks": {"a": {"1": -1}}})),
        ("edits", steps({"decks": {"a": {"1": float("nan")}}})),
        ("game", {"started": "x", "game": 5}),
        ("game", {"game": {"game": "living-hell", "rules": [], "cards": 3}}),
        ("answers", {"latest": [5]}),
        ("port", {"port": []}),
    ],
)
def test_json_of_the_wrong_shape_is_set_aside(serve, numbered, version, name, content):
    store, text = (
        stopped_with_edits(serve, numbered),
        json.dumps({"format_version": version} | content),
    )
    (store / f"{name}.json").write_text(text)
    studio = serve(numbered)
    assert studio.get("game")["game"] is None
    assert studio.pool["unsaved"] == (0 if name == "edits" else 2)
    assert [file.read_text() for file in store.glob("*.unused")] == [text]


def test_a_file_that_is_cut_short_is_set_aside(serve, numbered, caplog):
    store = stopped_with_edits(serve, numbered)
    (store / "edits.json").write_text('{"format_v')
    serve(numbered)
    (kept,) = store.glob("*.unused")
    assert kept.read_text() == '{"format_v' and "damaged" in caplog.text


def test_the_store_has_a_version_and_a_newer_one_is_left_alone(serve, numbered):
    store = stopped_with_edits(serve, numbered)
    assert {json.loads(file.read_text())["format_version"] for file in store.glob("*.json")} == {5}
    (store / "edits.json").write_text('{"format_version": 6}')
    with pytest.raises(decklab.InputError, match="newer decklab"):
        serve(numbered)
    assert (store / "edits.json").read_text() == '{"format_version": 6}'


def test_a_released_store_with_a_name_that_is_not_unicode_opens(serve, numbered):
    stored = steps({"cards": {"3": OGRE | {"name": "Og\ud800re"}}})
    store = stopped_with_edits(serve, numbered)
    (store / "edits.json").write_text(json.dumps({"format_version": 1, **stored}))
    assert serve(numbered).card("Og?re")["cells"]["attack"] == "5"
