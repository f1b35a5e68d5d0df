"""What the releases stored still opens. `stored/README.md` has the command that made each."""

import json
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest

import decklab
from tests.release.conftest import GAMES, HERE
from tests.run.runs import interrupt_after, stored_games, untimed

FIRST, SECOND = "f6247d8", "868e8b7"
HALLOWED, HELL = GAMES
MIXED = "--agent heuristic --agent random --seed 5"
RUNS = [
    *((game, FIRST, "run", f"{MIXED} --games 40") for game in GAMES),
    *((game, FIRST, "margin", "--agent aggressive --margin 4") for game in GAMES),
    *((game, SECOND, "default", "--games 200") for game in GAMES),
    (HALLOWED, SECOND, "default", "--games 200 --agent heuristic"),
    (HALLOWED, SECOND, "margin", "--margin 4"),
    (HELL, SECOND, "learned", "--games 60 --agent learned"),
    (HELL, SECOND, "learned", "--games 60"),
]
QUICK = {"effort": "quick", "agent": "heuristic", "seed": 1}

in_one_game = pytest.mark.parametrize("game", [HALLOWED], indirect=True)


def restored(game, release, name):
    return Path(shutil.copytree(HERE / "stored" / release / game / name, "night"))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in Path(folder).rglob("*")}


def summary_in(folder):
    return json.loads(Path(folder, "summary.json").read_text())


@pytest.fixture
def matchup(run):
    def matchup(options, out="night"):
        line = f"matchup first second --pool small --json {options}"
        return run(*shlex.split(line), *["--out", out] * bool(out))

    return matchup


@pytest.fixture
def night(game):
    """200 games by the default player of its time. They must still be there after the test."""
    before = contents(folder := restored(game, SECOND, "default"))
    yield folder
    assert contents(folder) == before


@pytest.mark.parametrize(("game", "release", "name", "options"), RUNS, indirect=["game"])
def test_a_run_gives_its_figures_with_the_command_that_made_it(
    matchup, game, release, name, options
):
    then, before = untimed(summary_in(restored(game, release, name))), contents(".")
    then.pop("second_opinion", None)  # Its games were never stored.
    ran = matchup(options)
    for key, value in then.items():
        if key in ("rules", "endings"):  # A game may gain more.
            assert value.items() <= ran.json[key].items()
        else:
            # Sums of floats differ in their last digits from one processor to another.
            close = list(map(pytest.approx, value)) if key == "decks" else pytest.approx(value)
            assert ran.json[key] == close
    assert ran.json["timing"] == {"seconds": 0}
    assert f"by {then['agents'][0]}" in ran.err and "another version" in ran.err
    assert contents(".") == before


def test_the_first_run_of_format_1_opens(tmp_path):
    pool = decklab.load_pool(HERE / "format_1" / "pool")
    out = shutil.copytree(HERE / "format_1" / "run", tmp_path / "run")
    games, decks = stored_games(out), [pool.deck("holy"), pool.deck("dread")]
    read = decklab.matchup(decks, games=len(games), agent="random", out=out).to_dict()
    assert (read["decisions"], read["timing"]["seconds"]) == (games["decisions"].sum(), 0)


def test_fewer_games_are_the_first_ones(matchup, night):
    read, first = matchup("--games 49").json, stored_games(night).head(50)
    assert (read["games"], read["agents"]) == (50, ["heuristic"] * 2)
    assert read["decisions"] == first["decisions"].sum()
    assert read["decks"][0]["wins"] == (first["winner"] == 0).sum()


def test_more_games_go_into_a_run_beside_it_which_then_goes_on(matchup, night):
    ran, then = matchup("--games 202"), summary_in(night)
    assert untimed(ran.json) == untimed(matchup("--games 202", out=None).json)
    assert ran.json["agents"] == ["learned"] * 2 and summary_in("night-2") == ran.json
    assert "stored in night-2" in ran.err and f"first {then['decks'][0]['score']:.1%}" in ran.err

    again = matchup("--games 202")
    assert again.json == {**ran.json, "timing": {"seconds": 0}} and "night-2" in again.err
    parts = contents("night-2/games")
    assert matchup("--games 210").json["games"] == 210
    assert parts.items() < contents("night-2/games").items()
    assert stored_games(Path("night-2"))["game"].to_list() == list(range(210))
    assert matchup("--games 200").json["decisions"] == then["decisions"]
    assert not Path("night-3").exists()


@in_one_game
def test_the_run_beside_it_takes_no_folder_that_is_in_use(matchup, night):
    Path("night-2").mkdir()
    Path("night-2/notes.txt").write_text("mine")
    Path("night-3").write_text("mine")
    matchup("--games 2 --seed 1", out="night-4")
    before = contents(".")
    assert "stored in night-5" in matchup("--games 202 --agent heuristic").err
    assert "stored in night-6" in matchup("--games 202").err
    assert before.items() < contents(".").items()
    assert [summary_in(f"night-{n}")["agents"][0] for n in (5, 6)] == ["heuristic", "learned"]


@in_one_game
def test_other_players_get_a_run_beside_it_however_few_their_games(matchup, night):
    ran = matchup("--games 20 --agent learned")
    assert ran.json == summary_in("night-2") and ran.json["agents"] == ["learned"] * 2
    assert "200 games by heuristic" in ran.err and "stored in night-2" in ran.err


@in_one_game
def test_a_run_in_the_current_folder_gets_one_beside_it(night, monkeypatch):
    decks = decklab.load_pool(Path("small").absolute()).decks()
    with monkeypatch.context() as inside:
        inside.chdir(night)
        decklab.matchup(decks, games=202, out=".")
    assert summary_in("night-2")["games"] == 202


@in_one_game
def test_a_margin_is_met_by_the_stored_games_if_they_will_do(matchup, night):
    assert matchup("--margin 7").json["agents"] == ["heuristic"] * 2
    assert not Path("night-2").exists()
    assert matchup("--margin 2").json == summary_in("night-2")


@in_one_game
def test_an_interrupted_run_tells_its_figures_and_starts_again_beside_it(game, matchup, caplog):
    before = contents(restored(game, SECOND, "interrupted"))
    kept = len(stored_games(Path("night")))
    with pytest.raises(decklab.Interrupted) as stopped:
        decks = decklab.load_pool("small").decks()
        decklab.matchup(decks, out="night", progress=interrupt_after(1))
    assert len(stored_games(Path("night-2"))) == stopped.value.result.to_dict()["games"]
    read = matchup(f"--games {kept}").json
    assert f"{kept} games by heuristic" in caplog.text
    assert f"first {read['decks'][0]['score']:.1%}" in caplog.text
    assert contents("night") == before


@pytest.mark.parametrize("game", [HELL], indirect=True)
@pytest.mark.parametrize("harm", ["damaged", "deleted"])
def test_a_lost_part_is_told_and_the_rest_can_be_read(game, matchup, harm):
    first, rest = sorted(restored(game, SECOND, "learned").glob("games/*"))
    first.write_bytes(b"damaged") if harm == "damaged" else first.unlink()
    before, left = contents("night"), pl.read_parquet(rest)
    read = matchup(f"--games {len(left)}")
    assert read.json["decisions"] == left["decisions"].sum()
    assert "has lost games 0 to 1" in read.err
    assert (f"{first} is damaged" in read.err) == (harm == "damaged")
    assert matchup("--games 60").json == summary_in("night-2")
    assert contents("night") == before


@in_one_game
@pytest.mark.parametrize(
    ("options", "differing"),
    [
        ("--seed 1", "seed"),
        ("--set Warlock.attack=3", "cards"),
        ("--rule opening_hand=4", "rules"),
    ],
)
def test_another_matchup_is_still_refused(matchup, night, options, differing):
    ran = matchup(options)
    assert (ran.status, f"differs in: {differing}." in ran.err) == (2, True)
    assert not Path("night-2").exists()


def test_a_tuned_pool_opens(game):
    out, before = restored(game, FIRST, "tuned"), decklab.load_pool("small")
    changes = summary_in(out)["changes"]
    patched = before.with_changes({f"{row['id']}.{row['stat']}": row["after"] for row in changes})
    pool = decklab.load_pool(out)
    assert pool.cards == patched.cards != before.cards
    assert pool.rules == before.rules
    assert [deck.counts for deck in pool.decks()] == [deck.counts for deck in before.decks()]


@pytest.mark.slow
@in_one_game
@pytest.mark.parametrize(
    ("release", "name", "study"), [(FIRST, "tuned", "tune"), (SECOND, "report", "balance_report")]
)
def test_a_ledger_tells_our_files_from_the_users(game, release, name, study):
    out, pool = restored(game, release, name), decklab.load_pool("small")
    (out / "mine.txt").write_text("mine")
    ours = (out / "summary.json").read_bytes()
    (out / "summary.json").write_bytes(ours + b"\n")
    with pytest.raises(decklab.InputError, match=r"summary\.json"):
        getattr(decklab, study)(pool, out=out, **QUICK)
    (out / "summary.json").write_bytes(ours)
    assert getattr(decklab, study)(pool, out=out, **QUICK).to_dict() == summary_in(out)
    assert (out / "mine.txt").read_text() == "mine"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "release"), [(HELL, FIRST), (HALLOWED, SECOND)], indirect=["game"]
)
def test_an_interrupted_report_is_made_of_todays_games_and_says_so(game, release, caplog):
    out, pool = restored(game, release, "interrupted-report"), decklab.load_pool("small")
    report = decklab.balance_report(pool, out=out, **QUICK)
    assert "from another version of decklab" in caplog.text
    assert report.to_dict() == decklab.balance_report(pool, **QUICK).to_dict()
