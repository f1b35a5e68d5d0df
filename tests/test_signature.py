"""Fixed runs whose results must not move. A speed-up leaves this file and the playthroughs alone.

If a change is meant to alter results, raise the game's `rules_version`, and write them anew with

    DECKLAB_REWRITE=1 .venv/bin/pytest tests/test_signature.py
"""

import hashlib
import os
from pathlib import Path

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.jit.program import Build
from tests.support.checker import seat_decks

RECORDS = Path(__file__).parent / "playthroughs"
RUNS = {"random": 300, "heuristic": 1200, "aggressive": 600, "search:12": 6}


def assert_recorded(name, text):
    if os.environ.get("DECKLAB_REWRITE"):
        (RECORDS / name).write_text(text, encoding="utf-8", newline="\n")
    assert text == (RECORDS / name).read_text(encoding="utf-8")


def signature(decks, agent, games, build):
    outcomes = seat_decks(decks, agent, seed=2026, build=build)[0].play(0, games).outcomes
    columns = [outcomes[name].tolist() for name in ("winner", "ending", "turns", "decisions")]
    return hashlib.sha256(repr(columns).encode()).hexdigest()[:12]


@pytest.mark.parametrize("build", [Build.FAST, Build.CHECKED])
def test_signature(bundled, build):
    rules, decks = game_of(bundled), bundled.decks()
    lineups = [decks[:2], decks[2:4]] + [decks[1:4]] * (rules.max_players == 3)
    lines = [
        f"{' '.join(deck.name for deck in lineup)}, {agent}: "
        f"{signature(lineup, agent, games, build)}\n"
        for lineup in lineups
        for agent, games in RUNS.items()
    ]
    assert_recorded(
        f"{rules.name}-signature.txt", f"rules version {rules.rules_version}\n{''.join(lines)}"
    )


@pytest.mark.parametrize("build", [Build.FAST, Build.CHECKED])
def test_signature_of_an_example(example, build):
    decks = example.decks()
    lineups = [decks[:2], decks[2:]] + [decks] * (game_of(example).max_players == 4)
    lines = [
        f"{' '.join(deck.name for deck in lineup)}: {signature(lineup, 'random', 480, build)}\n"
        for lineup in lineups
    ]
    assert_recorded(f"{example.name}-signature.txt", "".join(lines))


@pytest.mark.parametrize("first", [0, 2])
def test_playthrough(bundled, first):
    decks = bundled.decks()[first : first + 2]
    assert_recorded(
        f"{decks[0].name}-vs-{decks[1].name}.txt",
        decklab.replay(decks, seed=1, agent="heuristic").to_text(),
    )
