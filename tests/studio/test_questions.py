"""The work that takes games: matchups, swaps, completing a deck."""

import shutil
import threading

import decklab
from decklab.run.runner import Runner
from decklab.studies import efforts
from decklab.studies.efforts import Budget
from decklab.web.jobs import Jobs


def test_an_edit_shifts_the_matchups_of_its_decks_and_replays_no_others(serve, monkeypatch):
    # The edit shortens the games, which would otherwise earn every matchup more of them.
    monkeypatch.setattr(efforts, "SHIFTS", Budget(30, learned=1, is_paced=False))
    monkeypatch.setattr(efforts, "FIRST_SHIFTS", Budget(10, learned=1, is_paced=False))
    studio, played, each = serve("hallowed-grounds"), [], Runner.each
    before = studio.answer("matchups")["matchups"]
    assert not any("shift" in row for row in before)

    def noted(runner, stage, requests):
        played.extend(requests)
        return each(runner, stage, requests)

    monkeypatch.setattr(Runner, "each", noted)
    studio.edit("Wild Hunter", attack="30")
    after = studio.answer("matchups")["matchups"]
    assert {request.match.decks[1].name for request in played} == {"holy"}
    assert sum(request.games for request in played) == 3 * 60
    for old, new in zip(before, after, strict=True):
        if new["opponent"] == "holy":
            assert new["before"] == old["score"] and new["shift"]["high"] < 0
        else:
            assert new == old


def test_new_names_shift_no_matchup(serve):
    studio = serve("living-hell-legions")
    studio.edit("Ember", name="Wisp")
    studio.edit("Kindler", name="Arsonist")
    studio.post("deck/rename", name="horde", to="horde-2")
    assert not any("shift" in row for row in studio.answer("matchups")["matchups"])
    studio.edit("Arsonist", attack="9")
    for row in studio.answer("matchups")["matchups"]:
        assert ("shift" in row) == ("horde-2" in (row["deck"], row["opponent"]))


def test_a_newer_edit_cancels_older_work(serve, mine, monkeypatch):
    monkeypatch.setattr(efforts, "SHIFTS", Budget(10**8, learned=1))
    studio = serve(mine)
    studio.post("jobs/matchups")
    studio.edit("Ash Hound", attack="6")
    assert studio.finished("matchups")["state"] == "cancelled"


def test_a_newer_job_waits_until_the_older_has_stopped():
    jobs, said, begun = Jobs(), [], threading.Event()

    def endless(job):
        try:
            while True:
                begun.set()
                yield {}
        finally:
            said.append("stopped")

    jobs.start("kind", endless)
    begun.wait()
    newer = threading.Event()
    jobs.start("kind", lambda job: said.append("began") or newer.set() or [])
    newer.wait()
    assert said == ["stopped", "began"]


def test_a_pool_with_no_decks_gets_generated_ones(serve, mine):
    shutil.rmtree(mine / "decks")
    result = serve(mine).answer("matchups")
    assert result["generated"] and len(result["matchups"]) == 6


def test_an_illegal_deck_is_left_out_and_cannot_be_played(serve, mine):
    studio = serve(mine)
    studio.post("deck/change", name="rush", by={"Hellfire": 1})
    assert studio.answer("matchups")["left_out"] == ["rush"]
    studio.post("jobs/field", deck="rush")
    assert studio.finished("field")["problems"] == [
        "rush is not legal yet, so it cannot be played."
    ]


def test_completing_keeps_cards_of_three_colours(serve, hallowed):
    studio = serve("hallowed-grounds")
    kept = {hallowed.card(name).id: 2 for name in ("Warlock", "Warrior", "Rogue")}
    studio.post("deck/new", name="mix")
    studio.post("deck/change", name="mix", by=kept)
    counts = {
        card["id"]: card["count"] for card in studio.answer("completion", deck="mix")["cards"]
    }
    assert all(counts[card] >= 2 for card in kept)
    assert decklab.validate(hallowed, [decklab.Deck("mix", hallowed, counts)]).legal
