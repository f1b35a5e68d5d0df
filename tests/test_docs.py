"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from decklab.studies.efforts import EFFORTS, Effort
from tests.cli.conftest import run as run

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


@pytest.fixture
def fewer_games(monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", Effort("quick", 0.01, 0))


@pytest.mark.slow
def test_the_walk_through_ends_in_a_balanced_set(run, monkeypatch):
    quick = EFFORTS["quick"].scale
    for line in "".join(blocks("docs/designing.md", "sh")).splitlines():
        # Tuning must reach the band, with the games that a reader gets. The rest need only run.
        scale = quick if line.startswith("decklab tune") else 0.005
        monkeypatch.setitem(EFFORTS, "quick", Effort("quick", scale, 0))
        ran = run(*shlex.split(line)[1:])
        assert ran.status == 0, (line, ran.out, ran.err)
    for written in (
        "game.html",
        "reports/mine/index.html",
        "changes/index.html",
        "solved/cards.csv",
    ):
        assert Path(written).stat().st_size > 0
    assert run("validate", "better-holy.txt", "--pool", "tuned").status == 0


@pytest.mark.slow
@pytest.mark.parametrize("page", ["README.md", "docs/limited.md"])
def test_a_pages_commands_run(run, fewer_games, short_lessons, page):
    Path("ember.csv").write_text(blocks("docs/your-game.md", "csv")[0], encoding="utf-8")
    lines = [
        line for line in "".join(blocks(page, "sh")).splitlines() if line.startswith("decklab")
    ]
    assert lines
    for line in lines:
        assert run(*shlex.split(line, comments=True)[1:]).status == 0


def test_the_python_example_runs(capsys, fewer_games):
    (example,) = blocks("docs/commands.md", "python")
    exec(example, {})
    assert capsys.readouterr().out.startswith("lopsided")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
