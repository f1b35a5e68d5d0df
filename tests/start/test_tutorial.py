"""docs/your-game.md, followed from its own text."""

import csv
import re
import shlex
from pathlib import Path

from tests.cli.conftest import run as run

PAGE = (Path(__file__).parents[2] / "docs/your-game.md").read_text(encoding="utf-8")
# A block of some language, or the table of effects.
STEP = re.compile(r"```(\w+)\n(.*?)```|\| Card \| `(effect)` \|\n(.*?)\n\n", re.DOTALL)


def edit_rulebook(diff):
    book = Path("ember/game.toml")
    for old, new in re.findall(r"^-(.*\n)\+(.*\n)", diff, re.MULTILINE):
        text = book.read_text(encoding="utf-8")
        assert old in text
        book.write_text(text.replace(old, new), encoding="utf-8")


def fill_effects(table):
    cards, effects = Path("ember/cards.csv"), dict(re.findall(r"\| (.+) \| `(.+)` \|", table))
    header, *rows = csv.reader(cards.read_text(encoding="utf-8").splitlines())
    header[header.index("Text")] = re.search(r"Head its column `(.+?)`", PAGE)[1]
    for row in rows:
        row[header.index("effect")] = effects.pop(row[0], "")
    assert not effects
    with cards.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def test_the_tutorial_leads_from_a_sheet_to_a_matchup(run, short_lessons):
    runs = []
    for language, block, is_table, table in STEP.findall(PAGE):
        if is_table:
            fill_effects(table)
        elif language == "csv":
            Path("ember.csv").write_text(block, encoding="utf-8")
        elif language == "diff":
            edit_rulebook(block)
        elif language == "sh":
            runs += [run(*shlex.split(line)[1:]) for line in block.splitlines()]
            assert not any(ran.status for ran in runs), runs[-1]
        else:
            said = " ".join(runs[-1].out.split())
            assert [line for line in block.splitlines() if line not in said] == [], said
    _, before, after, _, matchup, _, healing = runs
    assert '"Enrage"' in before.err and "Rules text" in before.err
    assert after.err == ""
    assert re.findall(r"[\d.]+%", matchup.out) != re.findall(r"[\d.]+%", healing.out)
