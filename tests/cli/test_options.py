"""Every option of a command reaches its function."""

import shlex
from pathlib import Path

import pytest

import decklab

POOL = "hallowed-grounds"
EDITS = "--rule opening_hand=5 --set Warlock.attack=2"
# Each flag with a value that is not its default, and the keyword that it must give.
PLAYERS = {
    "--agent random": ("agent", ["random"]),
    "--practice 3": ("practice", 3),
    "--seed 4": ("seed", 4),
}
WORKERS = {"--jobs 5": ("jobs", 5), "--cluster there": ("cluster", "there")}
EFFORT = {"--effort deep": ("effort", "deep")}
OUT = {"--out here": ("out", Path("here"))}
BAND = {"--band 40-60": ("band", (0.4, 0.6))}
DECK = {"--deck holy": ("decks", ["holy"])}
STUDY = PLAYERS | WORKERS | EFFORT
OPTIONS = {
    "matchup holy dread": {
        **PLAYERS,
        **WORKERS,
        "--games 6": ("games", 6),
        "--margin 1.5": ("margin", 1.5),
        "--out here": ("out", "here"),
        "--second-opinion": ("second_opinion", True),
    },
    "replay holy dread": PLAYERS | {"--index 6": ("index", 6), "--html a": ("html", Path("a"))},
    f"report {POOL}": STUDY | OUT | DECK,
    f"build {POOL}": {
        **STUDY,
        **OUT,
        "--against holy": ("against", ["holy"]),
        "--from dusk": ("start", "dusk"),
        "--owned dread": ("owned", "dread"),
        "--max-swaps 6": ("max_swaps", 6),
        "--size 7": ("size", 7),
        "--color red": ("colours", ["red"]),
        "--keep a": ("keep", ["a"]),
        "--ban b": ("ban", ["b"]),
    },
    f"meta {POOL}": {
        **STUDY,
        **OUT,
        **DECK,
        "--agent random": ("agent", "random"),
        "--size 7": ("size", 7),
    },
    f"compare {POOL} {POOL}": STUDY | OUT | DECK | BAND,
    f"tune {POOL}": {
        **(STUDY | OUT | DECK | BAND),
        "--goal seats": ("goals", ["seats"]),
        "--players 3": ("players", 3),
        "--max-change 6": ("max_change", 6),
        "--only a": ("only", ["a"]),
        "--lock b": ("lock", ["b"]),
        "--unlock c": ("unlock", ["c"]),
    },
    f"cost {POOL} Warlock": {
        **(STUDY | OUT | DECK),
        "--agent random": ("agent", "random"),
        "--stat attack": ("stat", "attack"),
    },
    f"watch {POOL}": STUDY | DECK | BAND,
    f"packs {POOL}": OUT | {"--seed 4": ("seed", 4)},
    f"sealed {POOL}": STUDY | OUT,
    f"draft {POOL}": STUDY | OUT | {"--players 6": ("players", 6)},
    f"studio {POOL}": {
        **(WORKERS | EFFORT),
        "--seed 4": ("seed", 4),
        "--port 6": ("port", 6),
        "--no-browser": ("browser", False),
        "--rule opening_hand=5": ("rules", {"opening_hand": 5}),
    },
}


def named(value):
    if isinstance(value, list):
        return list(map(named, value))
    return value.name if isinstance(value, decklab.Deck) else value


@pytest.mark.parametrize("line", OPTIONS)
def test_options_are_passed_on(run, monkeypatch, line):
    command, calls = line.split()[0], []

    def record(*given, **keywords):
        calls.append((given, keywords))
        raise decklab.InputError("Recorded.")

    monkeypatch.setitem(vars(decklab), command.replace("report", "balance_report"), record)
    edits = "" if command == "studio" else EDITS
    assert "Recorded." in run(*shlex.split(" ".join([line, edits, *OPTIONS[line]]))).err
    ((given, keywords),) = calls
    wanted = dict(OPTIONS[line].values())
    assert {name: named(keywords[name]) for name in wanted} == wanted
    if command == "watch":
        assert keywords["rules"] == {"opening_hand": 5}
        assert list(keywords["changes"]) == ["Warlock.attack"]
    elif edits:
        last = given[0] if command == "cost" else given[-1]
        pool = last[0].pool if isinstance(last, list) else last
        assert (pool.rules["opening_hand"], pool.card("Warlock").stat("attack")) == (5, 2)
