"""The card editor's help: completion, the reference, a trial in a deck, and a fair cost."""

import pytest

import decklab
from decklab.effects.parser import pieces_of
from decklab.games.bundled import bundled_pools
from decklab.games.registry import game_of
from decklab.web.language.completion import completion
from decklab.web.language.reference import entries_for, written
from tests.rulebook.samples import FORGE, write
from tests.studio.conftest import refusal


@pytest.fixture(scope="module")
def duel():
    return decklab.load_pool("mana-duel")


def offered(pool, text, part="effect"):
    return [text[: at.start] + at.text for at in completion(text, part, pool).suggestions]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("pl", "play"),
        ("play ", "play:"),
        ("play: d", "play: damage"),
        ("play: damage 2 to ", "play: damage 2 to enemy"),
        ("play: give ally ste", "play: give ally stealth"),
        ("always: can attack t", "always: can attack twice"),
        ("play: take sn", "play: take Snare"),
        ('play: create 2 "spr', 'play: create 2 "Sprig"'),
        ("play: destroy enemy with guild t", 'play: destroy enemy with guild "Tide"'),
        ("play: draw 1\ndestroye", "play: draw 1\ndestroyed"),
    ],
)
def test_the_likeliest_word_comes_first(duel, text, first):
    assert offered(duel, text)[0] == first


def test_only_what_fits_the_place_and_the_game_is_offered(duel):
    assert offered(duel, "play: nonsense ") == offered(duel, "(" * 2000) == []
    assert offered(duel, "taunt, ha", "keywords") == ["taunt, haste"]
    assert "play: draw" not in offered(duel, "play: dr", "requirement")
    assert offered(decklab.load_pool("living-hell"), "play: give ally ste") == []
    assert "revealed: rally" in offered(decklab.load_pool("three-fronts"), "revealed: ra")


def test_every_word_of_the_bundled_cards_is_offered_once_it_is_begun(self_taught):
    names = game_of(self_taught).book.names
    for text in sorted({card.text("effect") for card in self_taught.cards} - {""})[:8]:
        for piece in pieces_of(text, names, "effect"):
            if piece.typed[2:] and piece.typed.isalpha():
                found = [
                    at.lower().replace('"', "")
                    for at in offered(self_taught, text[: piece.end - 1])
                ]
                assert text[: piece.end].lower().replace('"', "") in found


def test_the_reference_has_only_what_a_game_can_play_and_each_entry_suits_some_game():
    shown = {at: {e.word: e for e in entries_for(decklab.load_pool(at))} for at in bundled_pools()}
    assert {row[0] for rows in written().values() for row in rows} <= set().union(*shown.values())
    assert "blocks" in shown["blockers"] and "blocks" not in shown["mana-duel"]
    gain = shown["mana-duel"]["gain"]
    assert gain.example == "play: gain 1 mana" and gain.english.endswith("you gain 1 mana.")


def test_a_keyword_is_completed_and_explained_before_it_is_saved(serve, home):
    studio = serve(write(home / "ember", forge=FORGE))
    studio.post("rules/declare", table="keywords", name="zeal", text="attacks: draw 1")
    (found,) = studio.post("language/complete", text="ze", part="keywords")["suggestions"]
    assert (found["text"], found["about"]) == ("zeal", "When this attacks, you draw a card.")
    assert "zeal" in [entry["word"] for entry in studio.get("language/reference")["entries"]]
    assert (
        studio.post("language/complete", text="\ud800", part="effect").get("suggestions", []) == []
    )
    assert "part" in refusal(studio.post("language/complete", text="", part="python"))


@pytest.mark.slow
def test_a_new_card_is_tried_in_a_deck_and_given_a_cost_and_no_deck_changes(serve, home):
    studio = serve(decklab.init(home / "mine", "mana-duel"))
    decks = [deck["copies"] for deck in studio.pool["decks"]]
    cells = {"name": "Colossus", "type": "Minion", "guild": "Tide", "attack": "9", "health": "9"}
    card = studio.post("card", cells={**cells, "cost": "0"})["card"]["id"]
    trial = studio.answer("trial", card=card)
    (host,) = trial["decks"]
    assert trial["low"] > 0.5 and studio.deck(host)["counts"]["guild"]["Tide"]
    curve = studio.answer("cost", card=card)
    scores = [row["score"] for row in curve["values"]]
    assert (curve["stat"], curve["current"]) == ("cost", 0) and scores[0] > scores[-1]
    assert [deck["copies"] for deck in studio.pool["decks"]] == decks
    studio.post("jobs/cost", card=card, stat="wings")
    assert 'no number "wings"' in studio.finished("cost")["problems"][0]


def test_a_face_lists_its_bare_keywords_and_tells_the_rest(serve):
    effect = "always: armour 2; always if life < 5: haste; destroyed: draw 1"
    card = serve("mana-duel").edit("Gate Goose", keywords="taunt", effect=effect)["card"]
    listed, condition, trigger = card["text"].split(". ")
    assert listed == "Taunt, armour 2" and "haste" in condition and "draw a card" in trigger
