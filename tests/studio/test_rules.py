"""The Rules area: choices and text, their errors, saving and merging them, and their effect."""

import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

import decklab
from decklab.run import practice
from decklab.web.rules.choices import groups_of
from decklab.web.rules.choosing import chosen
from decklab.web.saved import SavedPool
from decklab.web.workspace import Workspace
from tests.run.runs import GIVE_UP_SECONDS
from tests.studio.conftest import refusal, replace_in


@pytest.fixture
def duel(home):
    return decklab.init(home / "duel", "mana-duel")


def choose(studio, path, text, typing=None):
    return studio.post("rules/choice", at=path, text=text, typing=typing)


def choices(studio):
    return {at["path"]: at for group in studio.pool["rules"]["groups"] for at in group["choices"]}


def text_of(studio, file="game.toml"):
    return next(at["text"] for at in studio.pool["rules"]["files"] if at["name"] == file)


def retype(studio, old, new, file="game.toml"):
    assert old in text_of(studio, file)
    return studio.post("rules/text", at=file, text=text_of(studio, file).replace(old, new))


def new_english(studio):
    sections = studio.pool["rules"]["english"]
    return [line["text"] for section in sections for line in section["lines"] if line["is_new"]]


def test_every_choice_of_every_bundled_pool_reads_back_what_it_shows(self_taught):
    saved = SavedPool.of(self_taught)
    for choice in [at for group in groups_of(saved) for at in group.choices][::3]:
        blank = replace(choice, value="?")
        assert saved.under(chosen(saved, blank, choice.value)).pool.rules == saved.pool.rules


def test_a_choice_shows_in_english_and_saving_changes_only_its_value(serve, duel):
    file = duel / "game.toml"
    file.write_bytes(before := file.read_bytes().replace(b"\n", b"\r\n"))
    studio = serve(duel)
    for text in ("", "1", "12"):  # As it is typed.
        choose(studio, "zones.field.limit", text, "one deed")
    choose(studio, "player.hand.start", "5 6")
    assert "The first player draws 5 cards, and the second 6 cards." in new_english(studio)
    shown = choices(studio)["player.hand.start"]
    assert (shown["value"], shown["saved"], file.read_bytes()) == ("5, 6", "3, 4", before)
    studio.stop()
    studio = serve(duel)
    studio.post("save")
    assert file.read_bytes() == before.replace(b"limit = 6", b"limit = 12").replace(
        b"[3, 4]", b"[5, 6]"
    )
    assert next(duel.glob("previous/*/game.toml")).read_bytes() == before
    assert (new_english(studio), studio.pool["unsaved"]) == ([], 0)


def test_rules_are_undone_and_reverted_beside_other_edits(serve, duel):
    studio, card = serve(duel), decklab.load_pool(duel).cards[-1]
    choose(studio, "deck.size", "20")
    assert not any(deck["legal"] for deck in studio.pool["decks"])
    studio.edit(card.name, rarity="odd")
    studio.post("deck/new", name="spare")
    assert (studio.pool["unsaved"], choices(studio)["deck.size"]["value"]) == (3, "20")
    assert studio.post("rules/revert")["pool"]["unsaved"] == 2
    for _ in range(4):
        pool = studio.post("history/undo")["pool"]
    assert pool["unsaved"] == 0 and all(deck["legal"] for deck in pool["decks"])


def test_what_is_wrong_is_told_with_its_file_and_line_and_changes_nothing(serve, duel):
    studio = serve(duel)
    before, line = studio.pool, text_of(studio).split("\n").index("life = 25") + 1
    (fault,) = retype(studio, "\nlife = 25", "\nliffe = 25")["refused"]
    assert (fault["file"], fault["line"]) == ("game.toml", line) and '"life"?' in fault["message"]
    (fault,) = studio.post("rules/text", at="rules.toml", text="\nturn.draw = -1")["refused"]
    assert (fault["file"], fault["line"]) == ("rules.toml", 2)
    fault = studio.post("rules/remove", table="keywords", name="taunt")["refused"][0]
    assert fault["file"].endswith("cards.csv") and fault["line"]
    assert "would not fit these rules" in fault["message"] and "draft" not in fault["message"]
    assert "not valid TOML" in refusal(retype(studio, "[deck]", "[deck"))
    assert "a whole number" in refusal(choose(studio, "turn.draw", "1\n[end]"))
    assert "cannot hold" in refusal(choose(studio, "name", "a\ud800"))
    assert "no " in refusal(choose(studio, "format", "2"))
    assert "already" in refusal(studio.post("rules/declare", table="keywords", name="Taunt"))
    for file in ("game.py", "../game.toml", "cards.csv"):
        assert "to edit" in refusal(studio.post("rules/text", at=file, text=""))
    assert studio.pool == before


def test_a_card_may_use_a_keyword_a_stat_and_a_type_that_are_not_saved_yet(serve, duel):
    studio = serve(duel)
    studio.post("rules/declare", table="keywords", name="deep scan", text="attacks: draw 1")
    studio.post("rules/declare", table="types", name="Probe")
    choose(studio, "types.Probe.stats", "attack, health, range")
    choose(studio, "types.Probe.goes_to", "field")
    cells = {"type": "Probe", "attack": "1", "health": "1", "range": "4", "keywords": "deep scan"}
    studio.post("card", cells={"name": "Owl", **cells})
    assert "does not fit" in refusal(
        studio.post("rules/remove", table="keywords", name="deep scan")
    )
    assert "does not fit" in refusal(studio.post("rules/revert"))
    studio.post("save")
    owl = decklab.load_pool(duel).card("Owl")
    assert (owl.type, owl.stat("range"), owl.text("keywords")) == ("Probe", 4, "deep scan")


def test_a_keyword_goes_once_the_cards_are_saved_without_it(serve, duel):
    studio = serve(duel)
    for card in studio.pool["cards"]:
        if "frenzy" in str(card["cells"]):
            studio.post("card", id=card["id"], cells={"keywords": "", "effect": "play: draw 1"})
    assert "save first" in refusal(studio.post("rules/remove", table="keywords", name="frenzy"))
    studio.post("save")
    studio.post("rules/remove", table="keywords", name="frenzy")
    assert "frenzy" not in text_of(studio) and "keywords.frenzy" not in choices(studio)


def test_a_key_that_an_option_overrules_is_changed_where_it_counts(serve, duel):
    (duel / "rules.toml").write_text("turn.draw = 2  # For now.\n")
    book, studio = (duel / "game.toml").read_bytes(), serve(duel)
    choose(studio, "turn.draw", "3")
    studio.post("save")
    assert (duel / "rules.toml").read_text() == "turn.draw = 3  # For now.\n"
    assert (duel / "game.toml").read_bytes() == book
    studio.stop()
    workspace = Workspace(duel, {"turn.draw": 4})
    workspace.store.close()
    edited = workspace.now.with_rule_texts({"rules.toml": ""})
    fixed = [at for group in groups_of(edited.saved) for at in group.choices if at.is_fixed]
    assert [(at.path, at.value) for at in fixed] == [("turn.draw", "4")]


def test_a_built_in_game_has_its_options_and_its_locks_still_follow(serve, mine):
    (mine / "rules.toml").write_text('[balance]\nlock = ["Ash Hound"]  # Keep.\n')
    studio = serve(mine)
    assert [at["name"] for at in studio.pool["rules"]["files"]] == ["rules.toml"]
    assert choices(studio)["out_of_cards"]["answers"]["deck"] == "With none left to draw"
    assert "from 1 to 9,999" in refusal(choose(studio, "life", "0"))
    for path, text in {"life": "12", "out_of_cards": "deck", "hand_limit": "3"}.items():
        choose(studio, path, text)
    choose(studio, "hand_limit", "7")
    studio.edit("Ash Hound", name="Ash Dog")
    studio.post("save")
    saved = 'life = 12\nout_of_cards = "deck"\n\n[balance]\nlock = ["Ash Dog"]  # Keep.\n'
    assert (mine / "rules.toml").read_text() == saved and not (mine / "game.toml").exists()


@pytest.mark.parametrize(
    ("source", "option"), [("living-hell", "opening_hand"), ("three-fronts", "turn.draw")]
)
def test_a_bundled_pools_rules_are_saved_in_a_copy(serve, home, source, option):
    studio = serve(source)
    choose(studio, option, "3")
    studio.post("save")
    assert decklab.load_pool(home / f"{source}-copy").rules[option] == 3
    assert decklab.load_pool(source).rules[option] != 3 and studio.pool["unsaved"] == 0


@pytest.mark.parametrize(("yields", "life"), [(False, 20), (True, 22)])
def test_rules_that_changed_on_disk_too_are_merged_by_line(serve, duel, yields, life):
    studio = serve(duel)
    choose(studio, "player.life", "20")
    retype(studio, "[end]", "# Mine.\n[end]")
    replace_in(duel / "game.toml", "\nlife = 25", "\nlife = 22")
    replace_in(duel / "game.toml", "copies = 2", "copies = 3")
    (clash,) = studio.post("save")["pool"]["conflict"]["clashes"]
    assert (clash["disk"], clash["here"]) == ("life = 22", "life = 20")
    studio.take_disk(yielded=[clash["subject"]] * yields)
    studio.post("save")
    rules = decklab.load_pool(duel).rules
    assert (rules["player.life"], rules["deck.copies"]) == (life, 3)
    assert "# Mine." in (duel / "game.toml").read_text()


def test_rules_that_do_not_fit_the_new_files_are_named_before_they_are_left_out(serve, duel):
    studio = serve(duel)
    studio.post("rules/declare", table="keywords", name="flight", text="always: direct")
    replace_in(duel / "game.toml", "[keywords]\n", '[keywords]\nflight = "always: guard"\n')
    (clash,) = studio.pool["conflict"]["clashes"]
    assert clash["subject"] == "game.toml" and "left out" in clash["outcome"]


@pytest.mark.slow
def test_a_change_of_rules_moves_length_and_matchups_on_the_same_deals(serve, mine):
    studio = serve(mine)
    saved = studio.answer("rules")
    assert "shift" not in saved["length"] and "shift" not in saved["going_first"]
    assert saved["matchups"] == studio.answer("matchups")["matchups"]
    choose(studio, "life", "3")
    after = studio.answer("rules")
    assert after["length"]["shift"]["high"] < 0 and not after["early"]
    for figure in ("length", "going_first"):
        assert after[figure]["before"] == saved[figure]["value"]
    assert [at["before"] for at in after["matchups"]] == [at["score"] for at in saved["matchups"]]
    assert studio.answer("matchups")["matchups"] == after["matchups"]


@pytest.mark.slow
def test_rules_that_the_saved_players_cannot_read_get_players_of_their_own(
    serve, duel, short_lessons
):
    studio = serve(duel)
    studio.post("rules/declare", table="resources", name="gold")
    assert "shift" in studio.answer("rules")["length"]
    assert len(list(short_lessons.glob("taught-*"))) == 1


def test_a_lesson_shows_its_progress_and_outlasts_edits(serve, mine, monkeypatch):
    usual, lesson = practice.weights_for, SimpleNamespace(begun=0, ended=threading.Event())

    def weights_for(pool, book, games, workers, meter):
        lesson.begun += not lesson.ended.is_set()
        meter.expect(2)
        meter.count(1)
        while not lesson.ended.wait(0.02):
            meter.tell("Practising", 0, 1)
        return usual(pool, book, games, workers, meter)

    monkeypatch.setattr(practice, "weights_for", weights_for)
    studio = serve(mine)
    for attack in "56":
        studio.edit("Ash Hound", attack=attack)
        studio.post("jobs/matchups")
        for _ in range(GIVE_UP_SECONDS * 50):
            if (job := studio.get("jobs/matchups"))["stage"] == "Practising":
                break
            lesson.ended.wait(0.02)
        assert (job["state"], job["share"], lesson.begun) == ("running", 0.5, 1)
    lesson.ended.set()
    assert studio.finished("matchups")["state"] == "done"
