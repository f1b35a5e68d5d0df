"""Drives whichever decklab is installed, as a user's script would."""

import io
import json
import logging
import runpy
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

HERE = Path(__file__).parent
GAMES = ("hallowed-grounds", "living-hell")
TWO_DECKS = {"hallowed-grounds": "holy dread", "living-hell": "rush control"}
A_CHANGE = {"hallowed-grounds": "Warlock.attack=3", "living-hell": "Ash Hound.attack=2"}


@dataclass
class Ran:
    status: int
    out: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def json_lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@contextmanager
def workspace(game):
    """Work in a new folder that holds the game's pools `full` and `small`, and `illegal.txt`."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE / "pools" / game, folder, dirs_exist_ok=True)
        yield


def run(line, stdin=""):
    """Run `python -m decklab LINE` in this process, which saves starting one."""
    out = io.StringIO()
    with (
        mock.patch.object(sys, "argv", ["decklab", *shlex.split(line)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode()))),
        mock.patch.object(logging.getLogger("decklab"), "handlers", []),
        redirect_stdout(out),
        redirect_stderr(io.StringIO()),
    ):
        try:
            runpy.run_module("decklab", run_name="__main__")
        except SystemExit as ended:
            return Ran(ended.code or 0, out.getvalue())
    return Ran(0, out.getvalue())


@contextmanager
def started(line):
    """A command in a process of its own, which takes Ctrl-C as it would in a terminal."""
    with subprocess.Popen(
        [sys.executable, "-m", "decklab", *shlex.split(line)],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def without(data, *keys):
    """JSON with some keys left out, at any depth."""
    if isinstance(data, dict):
        return {key: without(value, *keys) for key, value in data.items() if key not in keys}
    return [without(item, *keys) for item in data] if isinstance(data, list) else data


def stop_after_the_first_stage():
    """A `progress=` that presses Ctrl-C as a second stage begins."""
    stages = set()

    def progress(stage, done, total):
        stages.add(stage)
        if len(stages) > 1:
            raise KeyboardInterrupt

    return progress
