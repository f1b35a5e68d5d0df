import json
import logging
import sys
from dataclasses import dataclass

import pytest

from decklab.cli.app import main


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(logging.getLogger("decklab"), "handlers", [])

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["decklab", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code, *capsys.readouterr())

    return run
