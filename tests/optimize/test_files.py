"""What the searches read and write, also when they are interrupted."""

import json
import shutil
from pathlib import Path

import pytest

import decklab
from decklab.studies.efforts import Effort

TINY = Effort("tiny", 0.0002, 0)


@pytest.fixture
def folder(tmp_path):
    return decklab.init(tmp_path / "mine")


def interrupted(search, pool, at, **options):
    """The result of a search that gets Ctrl-C as a stage begins."""

    def progress(stage, done, total):
        if stage.startswith(at):
            raise KeyboardInterrupt

    with pytest.raises(decklab.Interrupted) as caught:
        search(pool, effort=TINY, progress=progress, **options)
    return caught.value.result


def lists(pool):
    return {deck.name: deck.counts for deck in pool.decks()}


@pytest.mark.parametrize("search", [decklab.tune, decklab.meta])
@pytest.mark.parametrize(
    ("own", "outside", "written"),
    [
        ("holy-2.txt", "holy.txt", "holy-3"),
        ("holy-2.dec", "holy.txt", "holy-3"),
        ("HOLY-2.txt", "Holy.txt", "Holy-3"),
        ("my-deck.txt", "my deck.txt", "my-deck-2"),
    ],
)
def test_a_deck_from_outside_gets_a_name_that_no_deck_of_the_pool_has(
    folder, tmp_path, search, own, outside, written
):
    shutil.copy(folder / "decks" / "dusk.txt", folder / "decks" / own)
    pool = decklab.load_pool(folder)
    guest = pool.deck(shutil.copy(folder / "decks" / "bloody.txt", tmp_path / outside))
    interrupted(search, pool, "", decks=[pool.deck("dread"), guest], out=tmp_path / "out")
    assert lists(decklab.load_pool(tmp_path / "out")) == {**lists(pool), written: guest.counts}


def test_a_deck_of_the_pool_is_written_once_however_its_path_is_spelled(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    pool = decklab.load_pool("mine")
    decks = [pool.deck("dread"), pool.deck(folder / "decks" / "holy.txt")]
    interrupted(decklab.tune, pool, "", decks=decks, out="out")
    assert lists(decklab.load_pool("out")) == lists(pool)


@pytest.mark.slow
@pytest.mark.parametrize("search", [decklab.build, decklab.meta, decklab.tune])
def test_a_file_named_like_a_deck_shadows_nothing(make_pool, tmp_path, monkeypatch, search):
    monkeypatch.chdir(tmp_path)
    cards = "name,type,attack,defense\nImp,Creature,2,2\nOgre,Creature,3,3"
    pool = make_pool(cards, weak="15 Imp, 5 Ogre", strong="5 Imp, 15 Ogre")

    def run(out):
        return search(pool, effort=TINY, out=Path(out, "result")).to_dict()

    expected = run("before")
    Path("weak").write_text("20 Ogre")
    assert run("after") == expected
    for file in filter(Path.is_file, Path("before").rglob("*")):
        assert Path("after", file.relative_to("before")).read_bytes() == file.read_bytes()


def test_an_interrupted_build_keeps_a_legal_deck_and_claims_no_score(hallowed, tmp_path):
    result = interrupted(decklab.build, hallowed, "Building a deck", out=tmp_path / "best.txt")
    data = result.to_dict()
    assert (data["confirmed"], data["score"], data["matchups"]) == (False, None, [])
    assert (tmp_path / "best.txt").read_text(encoding="utf-8").startswith("# Unconfirmed")
    assert hallowed.deck(tmp_path / "best.txt").counts == result.deck.counts
    assert decklab.validate(hallowed, [result.deck]).legal


def test_an_interrupted_meta_keeps_the_reply_that_it_was_seeking(hallowed, tmp_path):
    data = interrupted(decklab.meta, hallowed, "Reply 1", out=tmp_path / "out").to_dict()
    assert (data["confirmed"], data["best_reply"]) == (False, None)
    assert [(deck["name"], deck["share"]) for deck in data["decks"] if deck["found"]] == [
        ("found-1", 0)
    ]
    assert "found-1" in decklab.load_pool(tmp_path / "out").deck_names


@pytest.mark.slow
def test_an_interrupted_tune_keeps_its_patch_and_says_it_is_unmeasured(hallowed, tmp_path):
    decks = [hallowed.deck("dread"), hallowed.deck("holy")]
    result = interrupted(decklab.tune, hallowed, "Confirming", decks=decks, out=tmp_path / "out")
    data = json.loads((tmp_path / "out" / "summary.json").read_text(encoding="utf-8"))
    assert (data["confirmed"], data["reached"], data["matchups"]) == (False, False, [])
    assert "Unconfirmed" in data["notes"]
    written = decklab.load_pool(tmp_path / "out")
    assert [card.values for card in written.cards] == [card.values for card in result.pool.cards]
    assert data["changes"]
    for change in data["changes"]:
        assert written.card(change["id"]).stat(change["stat"]) == change["after"]
