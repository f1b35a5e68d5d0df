"""docs/python-rules.md, followed from its own text."""

import re
import shlex
from pathlib import Path

from tests.cli.conftest import run as run

PAGE = (Path(__file__).parents[2] / "docs/python-rules.md").read_text(encoding="utf-8")


def test_the_tutorial_leads_to_a_game_with_a_new_move(run):
    runs = []
    for language, block in re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL):
        if language == "python":
            with Path("raiders/game.py").open("a", encoding="utf-8") as file:
                file.write(block)
        elif language == "sh":
            runs += [run(*shlex.split(line)[1:]) for line in block.splitlines()]
            assert not any(ran.status for ran in runs), runs[-1]
        else:
            assert block.strip() in " ".join(runs[-1].out.split()), runs[-1].out
    assert "No faults" in runs[-2].out

    file = Path("raiders/game.py")
    file.write_text(file.read_text().replace("hurt(raider.attack", "hurt(raider.attack / 2"))
    (error,) = re.findall(r"^    (game.py, line .*)", PAGE, re.MULTILINE)
    assert error in " ".join(run("validate", "raiders").err.split())
