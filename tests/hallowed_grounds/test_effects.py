"""Cards with effects, and the pools that had prose in that column before it was played."""

import shutil

import pytest

import decklab
from decklab.errors import InputError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.writing import pool_files
from decklab.games.bundled import bundled_pools
from decklab.games.registry import game_of
from decklab.model.pool import Deck

PROSE = ["When this falls, draw a card.", "Guard", "Play: gain two life"]


@pytest.fixture(scope="module")
def relics():
    return decklab.load_pool("hallowed-grounds-relics")


@pytest.fixture
def with_column(tmp_path):
    """The published pool with one more column. Its cells begin at Warlock, on line 5."""

    def write(header, cells):
        folder = shutil.copytree(bundled_pools()["hallowed-grounds"], tmp_path / "pool")
        lines = (folder / "cards.csv").read_text(encoding="utf-8").splitlines()
        column = [header, "", "", "", *cells, *[""] * len(lines)]
        rows = (f'{line},"{cell}"\n' for line, cell in zip(lines, column, strict=False))
        (folder / "cards.csv").write_text("".join(rows), encoding="utf-8")
        return folder

    return write


@pytest.mark.parametrize("header", ["effect", "Efeito", "Text", "Ability", "Rules"])
def test_prose_is_not_played_and_is_kept(with_column, hallowed, header):
    pool = decklab.load_pool(with_column(header, PROSE))
    (warning,) = (at for at in pool.warnings if at.severity == "warning")
    assert (warning.code, warning.line, warning.column) == ("not-simulated", 5, header)
    assert warning.message.endswith("Hallowed Grounds cards are played by their numbers alone.")
    assert pool.cards == hallowed.cards
    changed = decklab.load_pool(pool, changes={"Warlock.attack": 1})
    saved = edited_card_file(pool.path.read_bytes(), changed).data.decode()
    for text in saved, pool_files(changed, [])["cards.csv"]:
        assert all(cell in text for cell in (*PROSE, "purple,1,5,2"))


def test_an_effect_that_is_added_beside_prose_gets_a_column_of_its_own(with_column):
    folder = with_column("Effect", PROSE)
    changed = decklab.load_pool(folder, changes={"Rogue.effect": "play: draw 1"})
    (folder / "cards.csv").write_text(pool_files(changed, [])["cards.csv"], encoding="utf-8")
    assert decklab.load_pool(folder).cards == changed.cards
    assert PROSE[0] in (folder / "cards.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("header", ["effect", "Ability"])
@pytest.mark.parametrize(
    "cells",
    [
        ["play: damge 3"],
        ["plya: draw 1", "guard"],
        ["gaurd", "guard"],
        ["draw a card", "play: draw 1", "guard"],
        ["play: destroy enemy Castle"],
    ],
)
def test_a_slip_among_effects_is_an_error(with_column, header, cells):
    with pytest.raises(InputError) as caught:
        decklab.load_pool(folder := with_column(header, cells))
    (error,) = caught.value.problems
    assert (error.code, error.file, error.line) == ("bad-effect", str(folder / "cards.csv"), 5)


def test_a_lone_text_that_is_taken_for_prose_is_told_why(with_column):
    warnings = decklab.load_pool(with_column("effect", ["play: smite them all"])).warnings
    assert [(at.code, at.line) for at in warnings] == [("not-simulated", 5), ("not-an-effect", 5)]
    assert 'found "smite"' in warnings[1].message


def test_only_a_pool_with_effects_shows_the_column(hallowed, relics):
    plain, rich = (decklab.validate(pool).to_dict()["cards"] for pool in (hallowed, relics))
    assert not any("effect" in card for card in plain)
    assert all("effect" in card for card in rich)
    assert "effect" not in pool_files(hallowed, [])["cards.csv"]


def test_relics_has_the_published_cards_and_four_legal_decks(hallowed, relics):
    assert (relics.cards[:21], relics.warnings) == (hallowed.cards, ())
    decks = decklab.validate(relics).figures.decks
    assert [deck.legal for deck in decks] == [True] * 4


@pytest.mark.parametrize("name", ["hallowed-grounds", "hallowed-grounds-relics"])
def test_all_of_a_bundled_pool_comes_into_play_with_no_fault(name):
    figures = decklab.check_game(decklab.load_pool(name), games=200).figures
    assert (figures.faults, figures.never_used) == ([], [])


def test_a_number_in_an_effect_can_be_tuned(relics):
    game, card = game_of(relics), relics.by_id["44"]
    *stats, healing = game.parameters(card)
    assert [(at.column, at.way) for at in stats] == [("attack", 1), ("defense", 1), ("cost", -1)]
    assert (healing.value, healing.way) == (2, 1)
    assert game.with_parameter(card, healing, 3).text("effect") == "hits: heal 3"


def test_a_deck_is_warned_of_an_effect_that_finds_nothing(relics):
    pool = decklab.load_pool(
        relics, changes={"Warlock.effect": "play: take card from deck with colour red"}
    )
    deck = Deck("deck", pool, {"1": 1, "11": 3, "13": 5})
    (checked,) = decklab.validate(pool, [deck]).to_dict()["decks"]
    assert [(at["code"], at["severity"]) for at in checked["problems"]] == [
        ("cannot-find", "warning")
    ]


def test_the_effects_of_a_castle_a_ground_and_a_brave_are_played(relics):
    deck = Deck("deck", relics, {"4": 1, "51": 4, "54": 4})
    game = decklab.Game([deck, deck])
    me = game.to_move
    for card in "51", "54":
        plays = (at for at in game.legal_actions() if at["type"] == "play")
        game.apply(next(at for at in plays if (at["card"], at["site"]) == (card, 1)))
    player = game.state()["players"][me]
    (_, hill), (warden,) = player["zones"]["sites"], player["zones"]["braves"]
    castle, ground, brave = (relics.by_id[card] for card in ("4", "51", "54"))
    assert player["life"] == castle.stat("defense") + 1
    assert hill["stats"]["defense"] == ground.stat("defense") + 2
    assert warden["stats"]["attack"] == brave.stat("attack") + 1
