"""Whatever plays a pool says, once, which of its columns it does not play."""

from pathlib import Path

import pytest

import decklab
from decklab.studies.efforts import EFFORTS
from tests.render.efforts import TINY
from tests.studio.conftest import home as home
from tests.studio.conftest import serve as serve

NAMED = 'The columns "Mana", "Health" are not played'
PLAY = "--agent heuristic --jobs 1"
STUDY = f"{PLAY} --effort quick"


@pytest.fixture(autouse=True)
def pool(home, run, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", TINY)
    Path("mine/decks").mkdir(parents=True)
    rows = "".join(f"Beast {n},Creature,{n},{7 - n},{n},4\n" for n in range(1, 7))
    Path("mine/cards.csv").write_text(f"name,type,attack,defense,Mana,Health\n{rows}")
    Path("mine/decks/low.txt").write_text("5 Beast 1\n5 Beast 3")
    Path("mine/decks/high.txt").write_text("5 Beast 4\n5 Beast 6")


@pytest.mark.parametrize(
    "command",
    [
        "validate mine",
        f"matchup low high --pool mine --games 4 {PLAY}",
        "replay low high --pool mine --agent heuristic",
        f"build mine {STUDY}",
        f"meta mine {STUDY}",
        f"tune mine {STUDY} --out tuned",
        f"compare low high --pool mine {STUDY}",
        "packs mine",
    ],
    ids=lambda command: command.split()[0],
)
def test_a_command_names_them(run, command):
    ran = run(*command.split())
    assert (ran.status < 2, ran.err.count(NAMED)) == (True, 1), ran.err


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["report mine", "sealed mine", "draft mine", "compare mine --rule life=9"]
)
def test_a_command_names_them_on_its_page_too(run, command):
    ran = run(*f"{command} {STUDY} --out out".split())
    assert (ran.status, ran.err.count(NAMED)) == (0, 1), ran.err
    assert NAMED.replace('"', "&#34;") in Path("out/index.html").read_text(encoding="utf-8")


def test_compare_names_those_of_the_older_pool(run):
    Path("new.csv").write_text(
        Path("mine/cards.csv").read_text().replace("Mana,Health", "No,Notes")
    )
    assert NAMED in run("compare", "mine", "new.csv", *STUDY.split()).err


def test_watch_names_them(caplog):
    decklab.watch("mine", agent="heuristic")
    assert caplog.text.count(NAMED) == 1


def test_a_program_is_told_when_it_loads_the_pool(caplog):
    decklab.load_pool(decklab.load_pool("mine"), rules={"life": 9})
    assert caplog.text.count(NAMED) == 1


def test_the_studio_names_them_at_its_start_and_on_its_page(serve, caplog):
    shown = serve(Path("mine")).pool
    assert (shown["unplayed"], NAMED in shown["warnings"][0]) == (True, True)
    assert caplog.text.count(NAMED) == 1
