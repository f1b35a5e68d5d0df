import errno
import os
from dataclasses import replace

import polars as pl
import pytest

import decklab
from decklab.games.registry import game_of
from decklab.run import runner, store
from decklab.run.batches import Request
from decklab.run.match import Match, checked_match
from decklab.run.runner import Runner
from decklab.run.simulator import Simulator
from tests.run.runs import (
    MATCHUP,
    command,
    interrupt_after,
    play,
    stored_games,
    wait_until,
)


@pytest.fixture
def part_per_batch(monkeypatch):
    monkeypatch.setattr(store, "_MOST_ROWS", 0)


@pytest.fixture
def games_played(monkeypatch):
    """The number of every game that is played and not read."""
    numbers, play_games = [], Simulator.play

    def recording(table, first, count, detailed=False):
        numbers.extend(range(first, first + count))
        return play_games(table, first, count, detailed)

    monkeypatch.setattr(Simulator, "play", recording)
    return numbers


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def parts_in(out):
    return sorted(out.glob("games/*.parquet"))


def assert_each_game_once(out, games):
    assert stored_games(out)["game"].to_list() == list(range(games))


@pytest.mark.slow
def test_a_killed_run_goes_on(hallowed, tmp_path, games_played):
    setup = "from decklab.run import store; store._MOST_ROWS = 0"
    with command(*MATCHUP, "--games", 10**9, "--out", tmp_path, setup=setup):
        wait_until(lambda: parts_in(tmp_path))
    kept = len(stored_games(tmp_path))
    resumed = play(hallowed, games=kept + 1000, out=tmp_path)
    assert sorted(games_played) == list(range(kept, kept + 1000))
    assert resumed == play(hallowed, games=kept + 1000)
    assert_each_game_once(tmp_path, kept + 1000)


def test_fewer_games_are_read_and_not_timed(hallowed, tmp_path, games_played):
    play(hallowed, games=1000, out=tmp_path)
    decks = [hallowed.deck("holy"), hallowed.deck("dread")]
    read = decklab.matchup(decks, games=302, agent="heuristic", out=tmp_path)
    assert read.to_dict()["timing"]["seconds"] == 0
    fewer = play(hallowed, games=302, out=tmp_path)
    assert len(games_played) == 1000
    assert fewer == play(hallowed, games=302)


@pytest.mark.parametrize("other", ["seed", "agents", "cards"])
def test_another_run_is_refused_and_changes_nothing(hallowed, tmp_path, other):
    play(hallowed, games=10, out=tmp_path)
    (tmp_path / ".lock").unlink(missing_ok=True)
    before = contents(tmp_path)
    options = {"seed": {"seed": 1}, "agents": {"agent": "random"}}.get(other, {})
    if other == "cards":
        card = next(card for card, _ in hallowed.deck("holy").entries() if card.stat("attack"))
        changes = {f"{card.id}.attack": card.stat("attack") + 1}
        hallowed = decklab.load_pool(hallowed, changes=changes)
    with pytest.raises(decklab.InputError, match=f"differs in: {other}"):
        play(hallowed, games=10, out=tmp_path, **options)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("manifest", "reason"),
    [
        (None, "have no manifest"),
        ("[]", "not a decklab manifest"),
        ('{"format_version": 1, "run": {"agents": 5}}', "differs in: game"),
        ('{"format_version": 2, "run": {}}', "A newer decklab"),
    ],
)
def test_games_without_a_usable_manifest_are_refused(hallowed, tmp_path, manifest, reason):
    play(hallowed, games=10, out=tmp_path)
    (tmp_path / "manifest.json").unlink()
    if manifest:
        (tmp_path / "manifest.json").write_text(manifest)
    with pytest.raises(decklab.InputError, match=reason):
        play(hallowed, games=10, out=tmp_path)


def test_two_runs_cannot_share_a_folder(tmp_path):
    with store.Store(tmp_path, {}), pytest.raises(decklab.InputError, match="Another decklab"):
        store.Store(tmp_path, {}).__enter__()


@pytest.mark.parametrize("harm", ["deleted", "truncated", "flipped"])
@pytest.mark.usefixtures("part_per_batch")
def test_only_a_lost_part_is_played_again(hallowed, tmp_path, caplog, games_played, harm):
    whole, rows = play(hallowed, games=2000, out=tmp_path, jobs=2), stored_games(tmp_path)
    part = parts_in(tmp_path)[2]
    lost, content = pl.read_parquet(part)["game"].to_list(), bytearray(part.read_bytes())
    content[100] ^= 1
    part.unlink()
    if harm != "deleted":
        part.write_bytes(content[:50] if harm == "truncated" else content)
    games_played.clear()
    assert play(hallowed, games=2000, out=tmp_path) == whole
    assert sorted(games_played) == lost
    assert f"Games {lost[0]:,} to {lost[-1]:,} are not stored" in caplog.text
    assert stored_games(tmp_path).equals(rows)


@pytest.mark.usefixtures("part_per_batch")
def test_games_and_card_facts_come_in_order_around_a_gap(hallowed, tmp_path):
    request = Request(checked_match(hallowed.decks()[:3], "random", 0), 300, detailed=True)
    with Runner(2) as players:
        with players.storing(tmp_path, {}):
            (whole,) = players.play("", [request])
        parts_in(tmp_path)[1].unlink()
        with players.storing(tmp_path, {}):
            (mended,) = players.play("", [request])
    assert mended.outcomes.tolist() == whole.outcomes.tolist()
    assert mended.facts.tolist() == whole.facts.tolist()


def test_a_search_for_parquet_finds_only_the_games(hallowed, tmp_path):
    games = play(hallowed, margin=3, out=tmp_path)["games"]
    assert any((tmp_path / ".pilot").iterdir())
    assert len(pl.read_parquet(tmp_path / "**" / "*.parquet")) == games


@pytest.mark.slow
def test_a_draft_left_by_a_kill_is_harmless_and_cleared(hallowed, tmp_path):
    play(hallowed, games=10, out=tmp_path)
    setup = "import os; os.fsync = lambda _: os._exit(9)"
    with command(*MATCHUP, "--games", 20, "--out", tmp_path, setup=setup) as process:
        assert process.wait() == 9
    assert any(tmp_path.rglob(".decklab-draft-*"))
    assert_each_game_once(tmp_path, 10)
    play(hallowed, games=10, out=tmp_path)
    assert not any(tmp_path.rglob(".decklab-draft-*"))


@pytest.mark.parametrize("written", [False, True])
@pytest.mark.usefixtures("part_per_batch")
def test_ctrl_c_in_a_flush_loses_and_repeats_nothing(hallowed, tmp_path, monkeypatch, written):
    play(hallowed, agent="random", games=10, out=tmp_path)  # So quick that one batch has the rest.
    write = store.Store._write

    def interrupted_once(*arguments):
        monkeypatch.setattr(store.Store, "_write", write)
        if written:
            write(*arguments)
        raise KeyboardInterrupt

    monkeypatch.setattr(store.Store, "_write", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        play(hallowed, agent="random", games=100, out=tmp_path)
    assert_each_game_once(tmp_path, 100)


def test_a_full_disk_is_reported(hallowed, tmp_path, monkeypatch):
    play(hallowed, games=10, out=tmp_path)
    before = contents(tmp_path)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(decklab.InputError, match="No space left"):
        play(hallowed, games=100, out=tmp_path)
    assert contents(tmp_path) == before


def test_the_length_of_the_queue_changes_no_result(hallowed, monkeypatch):
    whole = play(hallowed, games=2000, jobs=2)
    monkeypatch.setattr(runner, "_QUEUED_PER_THREAD", 1)
    assert play(hallowed, games=2000, jobs=2) == whole


def test_a_matchs_key_tells_apart_what_changes_its_games(hallowed):
    holy, dread = hallowed.deck("holy"), hallowed.deck("dread")
    match = checked_match([holy, dread], "heuristic", 0)
    counts = dict(holy.counts)
    del counts[next(card.id for card, _ in holy.entries() if game_of(hallowed).is_shuffled(card))]
    others = [
        replace(match, seed=1),
        replace(match, decks=[dread, holy]),
        replace(match, baselines=[replace(holy, counts=counts)]),
        checked_match([holy, dread], "search:2", 0),
    ]
    assert len({match.key, *(other.key for other in others)}) == 5
    assert Match([replace(holy, name="new"), dread], match.agents, 0).key == match.key


@pytest.mark.slow
def test_a_report_goes_on(hallowed, tmp_path, games_played):
    options = {"decks": hallowed.decks()[:2], "effort": "quick", "agent": "random", "jobs": 1}
    seen = []

    def stop_at_the_second_stage(stage, done, total):
        seen.append(stage)
        if stage != seen[0] and done:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        decklab.balance_report(hallowed, out=tmp_path, progress=stop_at_the_second_stage, **options)
    games_played.clear()
    seen.clear()
    with pytest.raises(KeyboardInterrupt):
        decklab.balance_report(hallowed, out=tmp_path, progress=stop_at_the_second_stage, **options)
    assert len(set(seen)) == 2
    assert games_played == []


def test_an_interrupted_run_keeps_what_it_showed(hallowed, tmp_path):
    with pytest.raises(decklab.Interrupted) as stopped:
        play(hallowed, games=4000, out=tmp_path, progress=interrupt_after(1))
    assert_each_game_once(tmp_path, stopped.value.result.to_dict()["games"])
