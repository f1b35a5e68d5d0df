"""The largest pools play, and larger ones are refused before any work is done."""

import subprocess
import sys
from pathlib import Path

import pytest

resource = pytest.importorskip("resource")

pytestmark = pytest.mark.slow

CAP = 2 << 30
LARGEST = {
    "hallowed-grounds": (
        "name,type,colour,attack,defense,cost,area,capacity\n"
        "Keep,Castle,c,,9999,,9999,\nPlain,Ground,c,,9999,0,9999,9999\n",
        "Unit {},Brave,c,9999,9999,1,,\n",
        "1 Keep\n10 Plain\n",
    ),
    "living-hell": (
        "name,type,attack,defense,effect\n"
        'Axe,Weapon,9999,-9999,\nOrb,Boost,,,"turn: buff allies +9999/+9999, heal 9999"\n',
        "Unit {},Creature,9999,9999,\n",
        "5 Axe\n5 Orb\n",
    ),
}


def write_pool(game, cards):
    head, unit, deck = LARGEST[game]
    Path("cards.csv").write_text(head + "".join(unit.format(f"n{n}") for n in range(cards - 2)))
    Path("rules.toml").write_text("max_deck_size = 100\nopening_hand = 20")
    Path("big.txt").write_text(deck + "".join(f"1 Unit n{n * 111}\n" for n in range(90)))


@pytest.mark.parametrize("game", LARGEST)
def test_a_pool_at_every_limit_plays(run, game):
    write_pool(game, 10_000)
    data = run("matchup", "big.txt", "big.txt", "--games", 200, "--json").json
    assert (data["game"], data["games"], data["unfinished"]) == (game, 200, 0)
    assert data["decks"][0]["low"] < 0.55
    assert data["decks"][0]["high"] > 0.45


@pytest.mark.parametrize(
    ("cards", "deck", "limit"),
    [
        (10_001, "1 Keep", "10,000"),
        (900_000, "1 Keep", "20 MB"),
        (5, "999999999999 Plain", "9,999"),
    ],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(
    tmp_path, monkeypatch, cards, deck, limit
):
    monkeypatch.chdir(tmp_path)
    write_pool("hallowed-grounds", cards)
    Path("big.txt").write_text(deck)
    ran = subprocess.run(
        [sys.executable, "-m", "decklab", "matchup", "big.txt", "big.txt"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
        capture_output=True,
        text=True,
    )
    assert ran.returncode == 2
    assert limit in ran.stderr
    assert "Traceback" not in ran.stderr
