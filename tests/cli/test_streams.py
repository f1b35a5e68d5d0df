"""Standard output that is full, closed or no longer read, and what goes to standard error."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from decklab.api.command_lines import command_line
from decklab.run.playthrough import Playthrough

VALIDATE = ["validate", "hallowed-grounds"]
REPLAY = ["replay", "holy", "dread", "--pool", "hallowed-grounds"]


def ended(arguments, **streams):
    line = [sys.executable, "-m", "decklab", *arguments]
    ran = subprocess.run(line, stderr=subprocess.PIPE, text=True, **streams)
    return ran.returncode, ran.stderr


@pytest.mark.slow
@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
@pytest.mark.parametrize(
    "arguments", [VALIDATE, [*VALIDATE, "--json"], [*REPLAY, "--json"], ["--help"]], ids=" ".join
)
def test_a_full_disk_is_told_in_a_line_and_is_no_verdict(arguments):
    with Path("/dev/full").open("w") as full:
        status, said = ended(arguments, stdout=full)
    assert (status, said) == (2, "Cannot write the output: No space left on device.\n")


@pytest.mark.slow
def test_a_reader_that_has_gone_ends_the_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    assert ended(VALIDATE, stdout=writing) == (141, "")
    os.close(writing)


@pytest.mark.slow
def test_a_verdict_needs_no_output():
    assert ended(VALIDATE, preexec_fn=lambda: os.close(1)) == (0, "")


@pytest.mark.parametrize("form", [[], ["--json"]], ids=str)
def test_a_replay_is_printed_as_it_is_played(run, monkeypatch, form):
    whole, decide, made = run(*REPLAY, *form).out, Playthrough.decide, []

    def interrupted_later(game):
        if len(made) == 5:
            raise KeyboardInterrupt
        made.append(decide(game))
        return made[-1]

    monkeypatch.setattr(Playthrough, "decide", interrupted_later)
    ran = run(*REPLAY, *form)
    assert ran.status == 130
    assert whole.startswith(ran.out)
    lines = ran.out.splitlines()
    if form:
        assert [json.loads(line)["action"] for line in lines] == made
    else:
        assert sum(line.startswith("  ") for line in lines) == 5


def test_commands_are_quoted_for_the_shell_at_hand(monkeypatch):
    words = ["compare", r"C:\cards", "--set", "Ann's Hound.attack=3", "R&D", 'a "b"', ""]
    monkeypatch.setattr(sys, "platform", "linux")
    assert shlex.split(command_line(*words)) == ["decklab", *words]
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(*words) == (
        r'''decklab compare C:\cards --set "Ann's Hound.attack=3" "R&D" "a ""b""" ""'''
    )


@pytest.mark.skipif(sys.platform == "win32", reason="It has no sh.")
@pytest.mark.parametrize(
    "name", ["Devil's Bargain", "It's $HOME", "'`true`", "a'\\", "'\"", "Ha'!"]
)
def test_a_shell_reads_a_quoted_name_as_it_is(name):
    echo = command_line(name).replace("decklab", "printf %s", 1)
    assert subprocess.check_output(["sh", "-c", echo], text=True) == name


def test_an_apostrophe_is_quoted_plainly():
    assert command_line("Devil's Bargain.limit=2") == 'decklab "Devil\'s Bargain.limit=2"'
