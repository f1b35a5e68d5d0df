"""Runs and output folders that the release wrote still open, and go on."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import decklab
from tests.release.driving import HERE, run, stop_after_the_first_stage, without
from tests.release.observations import QUICK, QUICKLY
from tests.release.recordings import STORED, assert_holds

RUN = {"agent": ["heuristic", "random"], "seed": 5}
MARGIN = {"agent": "aggressive", "margin": 4}


def restored(game, name):
    return Path(shutil.copytree(STORED / game / name, name))


def matchup(**options):
    return decklab.matchup(decklab.load_pool("small").decks(), **options).to_dict()


def parts_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("part-*")}


def games_in(folder):
    return pl.read_parquet(folder / "games").sort("game")


def assert_goes_on(decks, out, games, **options):
    """A game that was played again would be stored twice, or replace a part."""
    stored, whole = parts_in(out), out.with_name("whole")
    continued, uninterrupted = (
        without(decklab.matchup(decks, games=games, out=folder, **options).to_dict(), "timing")
        for folder in (out, whole)
    )
    assert continued == uninterrupted
    assert stored.items() < parts_in(out).items()
    assert games_in(out).equals(games_in(whole))


def test_a_run_goes_on(game, caplog):
    assert_goes_on(decklab.load_pool("small").decks(), restored(game, "run"), 100, **RUN)
    assert caplog.text == ""


def test_the_first_run_of_format_1_goes_on(tmp_path):
    pool = decklab.load_pool(HERE / "format_1" / "pool")
    out = shutil.copytree(HERE / "format_1" / "run", tmp_path / "run")
    assert_goes_on([pool.deck("holy"), pool.deck("dread")], out, 30, agent="random")


@pytest.mark.parametrize(("name", "options"), [("run", {**RUN, "games": 40}), ("margin", MARGIN)])
def test_a_finished_run_is_read_and_not_played(game, name, options):
    out = restored(game, name)
    summary, stored = json.loads((out / "summary.json").read_text()), parts_in(out)
    assert_holds(matchup(out=out, **options), {**summary, "timing": {"seconds": 0.0}})
    assert parts_in(out) == stored


def test_another_run_is_still_told_apart(game):
    with pytest.raises(decklab.InputError, match="differs in: seed"):
        matchup(out=restored(game, "run"), **{**RUN, "seed": 6})


def test_the_ledger_tells_our_files_from_the_users(game):
    summary = restored(game, "run") / "summary.json"
    edited = summary.read_bytes() + b"\n"
    summary.write_bytes(edited)
    with pytest.raises(decklab.InputError, match=r"summary\.json"):
        matchup(out="run", games=100, **RUN)
    assert summary.read_bytes() == edited
    summary.write_bytes(edited[:-1])
    matchup(out="run", games=100, **RUN)
    assert json.loads(summary.read_text())["games"] == 100


def test_a_tuned_pool_opens(game):
    out, before = restored(game, "tuned"), decklab.load_pool("small")
    changes = json.loads((out / "summary.json").read_text())["changes"]
    patched = before.with_changes({f"{row['id']}.{row['stat']}": row["after"] for row in changes})
    pool = decklab.load_pool(out)
    assert pool.cards == patched.cards != before.cards
    assert pool.rules == before.rules
    assert [deck.counts for deck in pool.decks()] == [deck.counts for deck in before.decks()]


@pytest.mark.slow
def test_a_tuned_pool_is_written_over(game):
    out = restored(game, "tuned")
    (out / "mine.txt").write_text("mine")
    ran = run(f"tune small {QUICKLY} --band 1-99 --out tuned --json")
    assert json.loads((out / "summary.json").read_text()) == ran.json
    assert (out / "mine.txt").read_text() == "mine"


@pytest.mark.slow
def test_a_report_goes_on_from_its_games_and_their_card_facts(game):
    out, pool = restored(game, "report"), decklab.load_pool("small")
    stored = parts_in(out)
    with pytest.raises(KeyboardInterrupt):
        decklab.balance_report(pool, out=out, progress=stop_after_the_first_stage(), **QUICK)
    assert parts_in(out) == stored
    continued = decklab.balance_report(pool, out=out, **QUICK)
    assert continued.to_dict() == decklab.balance_report(pool, **QUICK).to_dict()
