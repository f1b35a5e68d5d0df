import shutil
from pathlib import Path

import pytest

from decklab.studies.efforts import EFFORTS, Effort
from tests.cli.conftest import run as run

HERE = Path(__file__).parent
GAMES = ("hallowed-grounds", "living-hell")


@pytest.fixture(params=GAMES)
def game(request, run):
    """Each game's name in turn, in a folder that holds its pool `small`, and `illegal.txt`."""
    shutil.copytree(HERE / "pools" / request.param, ".", dirs_exist_ok=True)
    return request.param


@pytest.fixture(autouse=True)
def fewer_games(monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", Effort("quick", 0.02, 0))
