import csv
import json
import shlex
from dataclasses import replace

import pytest

import decklab
from decklab.decks.legality import errors_in
from decklab.render.charts import drawing
from decklab.render.report_files import report_names
from decklab.run.runner import Runner
from decklab.studies.efforts import Effort
from decklab.studies.roster import named_apart
from tests.render.efforts import FOR_PAGES, TINY


@pytest.fixture
def without_charts(only_charts):
    only_charts("matchups")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "keys", "figure"),
    [
        ("decks", {"name"}, "score"),
        ("matchups", {"deck", "opponent"}, "score"),
        ("cards", {"id", "name"}, "impact"),
    ],
)
def test_every_figure_lies_in_its_interval(data, name, keys, figure):
    assert data[name]
    for row in data[name]:
        assert all(isinstance(row[key], str) for key in keys)
        assert -1 <= row["low"] <= row[figure] <= row["high"] <= 1


@pytest.mark.slow
def test_every_deck_and_every_card_but_the_castles_is_there(data, hallowed):
    assert [row["id"] for row in data["cards"]] == sorted(
        card.id for card in hallowed.cards if card.type != "Castle"
    )
    scores = {(row["deck"], row["opponent"]): row["score"] for row in data["matchups"]}
    assert len(scores) == 4 * 3
    assert all(scores[a, b] + scores[b, a] == pytest.approx(1) for a, b in scores)
    assert data["legality"] == decklab.validate(hallowed).to_dict()["decks"]


@pytest.mark.slow
def test_findings_are_ranked_and_say_whether_they_were_rechecked(data):
    findings = data["findings"]
    assert [row["size"] for row in findings] == sorted((r["size"] for r in findings), reverse=True)
    about = {(row["kind"], row["subject"]) for row in findings}
    assert {("lopsided-matchup", "dusk"), ("dominated", "16")} <= about
    for row in findings:
        checked = row["rechecks"]["aggressive"]["verdict"] in ("holds", "flips", "undecided")
        assert checked == (row["kind"] not in ("dominated", "skill", "best-deck", "unused-rule"))
        assert row["rechecks"]["search"] == {"verdict": "not checked"}


@pytest.mark.slow
def test_the_files_are_those_announced_before_the_run(report_folder, data):
    files = [path for path in report_folder.rglob("*") if path.is_file()]
    names = {path.relative_to(report_folder).as_posix() for path in files}
    patched = {name for name in names if name.startswith("patched/")}
    assert names - patched == {*report_names([]), ".decklab-files.json"}
    assert len(decklab.load_pool(report_folder / "patched").decks()) == 4
    assert all(path.read_bytes()[1:4] == b"PNG" for path in files if path.suffix == ".png")
    table = csv.DictReader((report_folder / "tables/cards.csv").read_text("utf-8-sig").splitlines())
    assert {row["id"]: float(row["impact"]) for row in table} == pytest.approx(
        {row["id"]: row["impact"] for row in data["cards"]}, abs=1e-6
    )


@pytest.mark.slow
def test_the_number_of_workers_changes_nothing(data, hallowed):
    assert decklab.balance_report(hallowed, effort=FOR_PAGES, jobs=3).to_dict() == data


def test_an_edited_table_is_found_before_any_game(hallowed, tmp_path, monkeypatch):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables/cards.csv").write_text("my notes")
    monkeypatch.delattr(Runner, "stream")
    with pytest.raises(decklab.InputError, match="is yours"):
        decklab.balance_report(hallowed, out=tmp_path, effort=TINY)


@pytest.mark.slow
@pytest.mark.usefixtures("without_charts")
def test_a_pool_with_no_decks_gets_generated_legal_ones(hallowed, tmp_path):
    pool = decklab.load_pool(hallowed.path)
    data = decklab.balance_report(pool, out=tmp_path, effort=TINY, jobs=1).to_dict()
    written = [pool.deck(path) for path in sorted((tmp_path / "generated-decks").iterdir())]
    assert data["generated_decks"]
    assert [deck["name"] for deck in data["decks"]] == [deck.name for deck in written]
    assert not any(map(errors_in, written))
    assert all(card["impact"] is not None for card in data["cards"])


@pytest.mark.slow
@pytest.mark.usefixtures("without_charts")
def test_one_deck_is_measured_against_itself(bundled, tmp_path):
    deck = bundled.decks()[0]
    report = decklab.balance_report(
        bundled, decks=[deck], out=tmp_path, effort=Effort("tiny", 0.001, 0), jobs=1
    )
    data = report.to_dict()
    assert [(row["name"], row["nash_share"]) for row in data["decks"]] == [(deck.name, 1)]
    assert data["matchups"] == []
    assert [(row["deck"], row["opponent"]) for row in data["typical_games"]] == [(deck.name,) * 2]


@pytest.mark.slow
@pytest.mark.usefixtures("without_charts", "tiny_effort")
def test_the_commands_in_a_report_repeat_it_and_its_games(run, tmp_path):
    run("init", "my pool", "--pool", "hallowed-grounds")
    (tmp_path / "my pool/decks/no castle.txt").write_text("9 Warlock\n")
    line = """report 'my pool' --effort tiny --seed 7 --rule opening_hand=6
        --rule capacity_scope=all --set Warlock.attack=3
        --deck dread --deck 'no castle' --deck holy
        --agent heuristic --agent random --agent aggressive --json"""
    first = run(*shlex.split(line))
    data = first.json
    assert "no castle is not legal and is left out" in first.err
    assert data["left_out"] == ["no castle"]
    assert [deck["name"] for deck in data["decks"]] == ["dread", "holy"]
    assert [deck["legal"] for deck in data["legality"]] == [True, False, True]
    assert run(*shlex.split(data["method"]["command"])[1:], "--json").json == data

    (game,) = data["typical_games"]
    *decisions, result = run(*shlex.split(game["command"])[1:], "--json").out.splitlines()
    assert (len(decisions), json.loads(result)["turns"]) == (game["decisions"], game["turns"])


def test_decks_of_one_name_are_told_apart(hallowed):
    decks = [replace(hallowed.deck("dread"), name=name) for name in ("a", "a", "a (2)")]
    assert [deck.name for deck in named_apart(decks)] == ["a", "a (3)", "a (2)"]


def test_a_long_name_leaves_room_for_its_opponent():
    assert drawing.matchup_label("dread", "holy") == "dread vs holy"
    assert drawing.matchup_label("a" * 40, "holy midrange 2") == "aaaaaaa…aa vs holy mi… 2"
