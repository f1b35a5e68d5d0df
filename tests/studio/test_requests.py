"""Requests that come too late or cannot be stored, and answers that no longer hold."""

import os
import sys
import threading

import pytest

from decklab.web.questions import Questions
from tests.studio.conftest import refusal, replace_in

OGRE = {"name": "Ogre", "type": "Creature", "attack": "5", "defense": "4"}
CHANGES = {
    "card": {"cells": OGRE},
    "card/remove": {"id": "Hellfire"},
    "card/revert": {"id": "Ash Hound"},
    "deck/new": {"name": "new"},
    "deck/change": {"name": "rush", "by": {"Hellfire": -1}},
    "deck/paste": {"name": "rush", "text": "1 Hellfire"},
    "deck/rename": {"name": "rush", "to": "dash"},
    "deck/remove": {"name": "rush"},
    "deck/revert": {"name": "rush"},
    "rules/text": {"at": "rules.toml", "text": "life = 3"},
    "rules/choice": {"at": "life", "text": "3"},
    "rules/declare": {"table": "keywords", "name": "zeal"},
    "rules/remove": {"table": "keywords", "name": "ward"},
    "rules/revert": {},
    "history/undo": {},
    "save": {},
    "save-copy": {},
    "jobs/advice": {},
    "game/new": {"decks": ["rush", "rush"], "agents": ["random"]},
}


def test_a_request_for_an_earlier_pool_changes_nothing(serve, mine):
    studio = serve(mine)
    earlier = studio.state("game")
    pool = studio.edit("Ash Hound", attack="6")["pool"]
    for path, body in CHANGES.items():
        assert studio.post_for(earlier, path, **body).get("stale"), path
        assert "refused" in studio.post_for({}, path, **body), path
    assert studio.pool == pool


def test_a_click_from_another_game_or_another_line_of_play_is_refused(serve, mine):
    studio, new = serve(mine), CHANGES["game/new"]
    studio.post("game/new", **new)
    first = studio.state("game")
    game = studio.post("game/new", **new)
    for path in ("move", "resign", "hint", "take-back", "new"):
        assert "moved on" in refusal(studio.post_for(first, f"game/{path}", made=0, move=0, **new))
    assert studio.get("game") == game
    studio.post("game/move", move=0)
    after_one = studio.state("game")
    studio.post("game/take-back")
    studio.post("game/move", move=len(game["game"]["moves"]) - 1)
    assert "moved on" in refusal(studio.post_for(after_one, "game/move", move=0))


@pytest.mark.parametrize(
    ("path", "body", "said"),
    [
        ("card", {"cells": OGRE | {"name": "Og\ud800re"}}, 'the character "\\ud800"'),
        ("card", {"cells": OGRE | {"name": "Og\0re"}}, 'the character "\\x00"'),
        ("card", {"id": "Hellfire", "cells": {"tags": "\uffff"}}, "cannot hold the character"),
        ("card", {"id": "Hellfire", "cells": {"rarity": "x" * 40_000}}, "at most 32,767"),
        ("card", {"id": "Hellfire", "cells": {"\ud800": "1"}}, "no column"),
        ("card", {"id": "\ud800", "cells": {}}, "no card"),
        ("deck/new", {"name": "a\ud800"}, "cannot hold the character"),
        ("deck/rename", {"name": "rush", "to": "a\0"}, "cannot hold the character"),
        ("deck/change", {"name": "rush", "by": {"Hellfire": float("nan")}}, "finite number"),
        ("deck/change", {"name": "rush", "by": {"Hellfire": 9_999}}, "at most 9,999 copies"),
        ("deck/paste", {"name": "rush", "text": "9999 Hellfire\n1 Hellfire"}, "at most 9,999"),
        ("deck/paste", {"name": "rush", "text": ""}, "no card in this list"),
        ("deck/paste", {"name": "rush", "text": " \n# later\n"}, "no card in this list"),
    ],
)
def test_what_cannot_be_stored_is_refused(serve, mine, path, body, said):
    studio = serve(mine)
    before = studio.pool
    assert said in refusal(studio.post(path, **body))
    assert studio.pool == before


@pytest.mark.skipif(sys.platform != "linux", reason="Other systems have no such file names.")
def test_a_deck_file_whose_name_is_not_unicode_is_no_obstacle(serve, mine):
    (mine / "decks" / os.fsdecode(b"caf\xe9.txt")).write_text("3 Hellfire\n")
    studio = serve(mine)
    studio.post("deck/change", name="caf\udce9", by={"Hellfire": -1})
    studio.stop()
    assert serve(mine).deck("caf\udce9")["copies"] == {"Hellfire": 2}


# Answers

SWAPS = [
    {"out": {"id": "Hellfire"}, "in": {"id": "Cast Out"}, "copies": 1},
    {"out": {"id": "Ash Hound"}, "in": {"id": "Hellfire"}, "copies": 1},
]
ADVICE = {"changes": [{"id": "Ash Hound", "stat": "attack", "after": 3}], "gain": float("nan")}


@pytest.fixture
def answered(serve, mine, monkeypatch):
    """A studio with known answers. The page's tests have real ones."""
    monkeypatch.setattr(Questions, "advice", lambda *_: [ADVICE])
    monkeypatch.setattr(Questions, "swaps", lambda *_: [{"deck": "rush", "swaps": SWAPS}])
    studio = serve(mine)
    studio.answer("advice")
    studio.answer("swaps", deck="rush")
    studio.post("deck/new", name="begun")
    studio.answer("completion", deck="begun")
    return studio


def holding(studio):
    return {at["kind"]: at["taken"] for at in studio.pool["answers"] if at["result"]}


ALL = {"advice": 0, "swaps": 0, "completion": 0}


def test_answers_hold_for_the_cards_that_they_were_worked_out_on(answered, mine):
    assert holding(answered) == ALL
    answered.edit("Soot Bat", attack="9")
    assert holding(answered) == {} and len(answered.pool["answers"]) == 3
    assert answered.post("deck/follow", kind="swaps", name="rush", step=0)["stale"]
    answered.post("history/undo")
    answered.post("save")
    assert holding(answered) == ALL
    replace_in(mine / "decks/weapons.txt", "3 ", "2 ")
    assert holding(answered) == {}


def test_saving_does_not_stop_the_work_on_an_answer(serve, mine, monkeypatch):
    is_saved = threading.Event()
    monkeypatch.setattr(Questions, "advice", lambda *_: is_saved.wait() and [ADVICE])
    studio = serve(mine)
    studio.edit("Soot Bat", attack="9")
    studio.post("jobs/advice")
    studio.post("save")
    is_saved.set()
    assert studio.finished("advice")["state"] == "done" and holding(studio) == {"advice": 0}


def test_taking_an_answer_leaves_that_one_standing(answered):
    answered.edit("Ash Hound", attack="3")
    assert holding(answered) == {"advice": 0}
    answered.edit("Ash Hound", attack="2")
    assert holding(answered) == {}
    answered.edit("Ash Hound", attack="4")
    before = answered.deck("rush")["copies"]
    for step in (0, 0, 1, 1, 2):
        answered.post("deck/follow", kind="swaps", name="rush", step=step)
    assert holding(answered) == {"swaps": 2}
    more = {"Ash Hound": 2, "Cast Out": before.get("Cast Out", 0) + 1}
    assert answered.deck("rush")["copies"] == before | more


@pytest.mark.parametrize("in_a_copy", [False, True])
def test_answers_survive_a_restart(answered, serve, mine, in_a_copy):
    answers = answered.pool["answers"]
    if in_a_copy:
        answered.post("save-copy")
    answered.stop()
    studio = serve(mine / "mine-copy" if in_a_copy else mine)
    assert studio.pool["answers"] == answers
    studio.post("deck/follow", kind="completion", name="begun", step=0)
    assert studio.deck("begun")["legal"]
