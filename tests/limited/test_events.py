"""Whole studies of sealed and draft events."""

import json
from math import hypot
from pathlib import Path

import pandas as pd
import pytest

import decklab
from benchmarks.limited import against_random_pickers
from decklab.studies.efforts import Effort
from decklab.studies.study import Options
from tests.limited.conftest import FEW, with_cards, with_rarities

pytestmark = pytest.mark.slow

SOME, MORE = Effort("some", 0.1, 0), Effort("more", 0.4, 0)
BRAVE = {"type": "Brave", "colour": "purple"}
PLANTED = {
    "hallowed-grounds": [
        {"id": "Bomb", "name": "Bomb", **BRAVE, "attack": 12, "defense": 9, "cost": 2},
        {"id": "Dud", "name": "Dud", **BRAVE, "attack": 0, "defense": 1, "cost": 4},
        *({"id": n, "name": n, **BRAVE, "attack": 3, "defense": 4, "cost": 2} for n in "AB"),
    ],
    "living-hell": [
        {
            "name": "Bomb",
            "type": "Creature",
            "attack": 12,
            "defense": 12,
            "effect": "always: pierce",
        },
        {"name": "Dud", "type": "Spell", "effect": "play: lose 4"},
        *({"name": n, "type": "Creature", "attack": 4, "defense": 3} for n in "AB"),
    ],
}


def findings(result):
    return {(row["kind"], row["subject"]): row for row in result["findings"]}


@pytest.mark.parametrize("hold", [decklab.sealed, decklab.draft])
@pytest.mark.parametrize("game", PLANTED)
def test_a_bomb_a_dud_and_twins(game, hold, tmp_path):
    pool = with_cards(game, tmp_path / "pool", *PLANTED[game])
    result = hold(pool, effort=MORE, agent="heuristic").to_dict()
    cards = {card["id"]: card for card in result["cards"]}
    assert max(cards, key=lambda id_: cards[id_]["rating"]) == "Bomb"
    assert cards["Bomb"]["play_rate"] > 0.9
    assert cards["Dud"]["play_rate"] < 0.05
    assert {("bomb", "Bomb"), ("unplayed", "Dud")} <= findings(result).keys()
    one, other = cards["A"], cards["B"]
    error = hypot(*((at["high"] - at["low"]) / 3.92 for at in (one, other)))
    assert abs(one["rating"] - other["rating"]) < 3 * error
    # Each is held by at least 200 of the 400 players: three standard errors of a difference.
    assert abs(one["play_rate"] - other["play_rate"]) < 0.15
    if hold is decklab.draft:
        assert min(cards, key=lambda id_: cards[id_]["mean_pick"]) == "Bomb"
        assert abs(one["mean_pick"] - other["mean_pick"]) < 1
    else:
        assert "mean_pick" not in one


def test_bots_draft_better_than_chance(bundled):
    assert against_random_pickers(bundled, Options(FEW, agent="heuristic")).value > 0.65


def test_a_common_bomb_is_moved_and_a_rare_one_is_not(tmp_path):
    bomb = {"name": "Bomb", "type": "Spell", "effect": "play: damage 18"}
    pool = with_cards("living-hell", tmp_path / "pool", bomb)
    rares = [card.id for card in pool.cards if card.type == "Trap"]
    pool = with_rarities(pool, rare=rares).with_rules({"pack": {"common": 14.75, "rare": 0.25}})
    result = decklab.sealed(pool, effort=MORE, agent="heuristic").to_dict()
    move = result["moves"][0]
    assert [move[key] for key in ("id", "before", "after", "helps")] == [
        "Bomb",
        "common",
        "rare",
        True,
    ]
    assert move["becomes"] - move["was"] == pytest.approx(move["change"])
    assert result["findings"][0]["text"].startswith("Move Bomb from common to rare.")

    pool = with_rarities(pool, rare=["Bomb"]).with_rules({"pack": {"common": 14.5, "rare": 0.5}})
    result = decklab.sealed(pool, effort=SOME, agent="heuristic").to_dict()
    assert "Bomb" not in [move["id"] for move in result["moves"]]
    assert "weaken it" in findings(result)["bomb", "Bomb"]["text"]


def test_two_bombs_are_moved_together(tmp_path):
    bombs = ({"name": name, "type": "Spell", "effect": "play: damage 12"} for name in "AB")
    pool = with_cards("living-hell", tmp_path / "pool", *bombs)
    result = decklab.sealed(pool, effort=MORE, agent="heuristic", out=tmp_path / "out").to_dict()
    moves = {move["id"]: (move["after"], move["alongside"]) for move in result["moves"]}
    assert moves == {"A": ("rare", ["B"]), "B": ("rare", ["A"])}
    assert result["moves"][0]["was"] == pytest.approx(result["luck"]["share"])
    assert "With B moved too" in (tmp_path / "out/index.html").read_text()


def test_rare_grounds_leave_players_without_a_deck(hallowed):
    grounds = [card.id for card in hallowed.cards if card.type == "Ground"]
    pool = with_rarities(hallowed, rare=grounds).with_rules({"pack": {"common": 8.8, "rare": 0.2}})
    result = decklab.sealed(pool, effort=SOME, agent="heuristic").to_dict()
    assert findings(result)["no-deck", "packs"]["value"] == result["no_deck"]["share"] > 0.5
    move = result["moves"][0]
    assert (move["id"] in grounds, move["after"], move["helps"]) == (True, "common", True)


def test_a_colour_that_the_packs_hardly_hold_cannot_be_built(hallowed):
    red = [card.id for card in hallowed.cards if card.text("colour") == "red"]
    pool = with_rarities(hallowed, rare=red).with_rules({"pack": {"common": 8.7, "rare": 0.3}})
    result = decklab.sealed(pool, effort=SOME, agent="heuristic").to_dict()
    assert [subject for kind, subject in findings(result) if kind == "unbuildable"] == ["red"]
    (move,) = (move for move in result["moves"] if move["subject"] == "red")
    assert (move["id"] in red, move["helps"], move["becomes"] > move["was"]) == (True,) * 3


def test_the_best_colour_is_found(hallowed):
    pool = hallowed.with_changes({f"{id_}.attack": 7 for id_ in (23, 24, 25, 26)})
    sealed = decklab.sealed(pool, effort=SOME, agent="heuristic")
    assert ("dominant", "green") in findings(sealed.to_dict())
    assert sealed.archetypes["share"].sum() == pytest.approx(1)
    draft = decklab.draft(pool, effort=SOME, agent="heuristic")
    assert {("strong-theme", "green"), ("dominant", "green")} & findings(draft.to_dict()).keys()


def test_a_pool_of_equal_cards_has_no_bomb_no_dud_and_no_luck():
    cards = {"name": list("ABCDE"), "type": "Creature", "attack": 3, "defense": 2}
    result = decklab.draft(decklab.load_pool(pd.DataFrame(cards)), effort=SOME, agent="heuristic")
    assert result.findings["kind"].to_list() == ["luck"]
    assert result.to_dict()["luck"]["low"] == 0


def test_packs_that_never_give_a_deck(hallowed):
    pool = hallowed.with_changes({f"{id_}.area": 0 for id_ in (11, 12, 21, 22, 31, 32)})
    with pytest.raises(decklab.InputError, match="No game of the events was finished"):
        decklab.sealed(pool, effort=FEW)


def test_results_repeat_on_any_number_of_cores(bundled):
    one, three, other = (
        decklab.draft(bundled, players=5, effort=FEW, jobs=jobs, seed=seed).to_dict()
        for jobs, seed in ((1, 0), (3, 0), (1, 1))
    )
    assert one == three
    assert one["cards"] != other["cards"]
    assert one["method"]["agents"] == ["learned"] * 2


@pytest.mark.parametrize("command", ["sealed", "draft"])
def test_the_command_writes_a_page_and_decks_that_a_judge_passes(run, few, command):
    ran = run(command, "living-hell-legions", "--effort", "few")
    folder = Path(f"reports/living-hell-legions-{command}")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, f"Report: {folder / 'index.html'}")
    summary = json.loads((folder / "summary.json").read_text())
    assert (
        summary["method"]["command"]
        == f"decklab {command} living-hell-legions --effort few --seed 0"
    )
    assert all((folder / "charts" / f"{row['chart']}.png").exists() for row in summary["findings"])
    assert len(pd.read_csv(folder / "tables/cards.csv")) == len(summary["cards"])
    assert summary["decks"]
    for deck in summary["decks"]:
        file, owned = (str(folder / kind / f"{deck['name']}.txt") for kind in ("decks", "owned"))
        assert run("validate", file, "--pool", "living-hell-legions", "--owned", owned).status == 0


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--players", "1"], "players must be from 2 to 16, not 1."),
        (["--agent", "learned", "--agent", "random"], "name one agent"),
        (["--rule", "pack={rare=1}"], 'pack asks for "rare" cards'),
    ],
)
def test_bad_options(run, options, words):
    ran = run("draft", "living-hell", *options)
    assert (ran.status, words in ran.err, Path("reports").exists()) == (2, True, False)
