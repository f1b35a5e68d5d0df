import json
import shlex
import sys

import pytest

from benchmarks.contest.__main__ import main
from benchmarks.contest.speed import Effort, measure_speed, rival_speed
from decklab.errors import InputError

# It drafts creatures, plays one card that it can pay for, and sends every creature at the player.
BOT = """
import sys
while True:
    mana = int(input().split()[1])
    input()
    for _ in range(int(input().split()[1])):
        input()
    cards = [input().split() for _ in range(int(input()))]
    if not mana:
        print("PICK", min(range(3), key=lambda n: cards[n][3]), flush=True)
        continue
    own = [card for card in cards if card[2] == "1"]
    lane = min("01", key=[card[-1] for card in own].count)
    hand = [card for card in cards if card[2] == "0" and int(card[4]) <= mana]
    moves = [f"SUMMON {c[1]} {lane}" for c in hand if c[3] == "0" and len(own) < 6][:1]
    moves = [f"USE {c[1]} {own[0][1]}" for c in hand if c[3] == "1" and own][:1] or moves
    print(";".join([*sys.argv[1:], *moves, *(f"ATTACK {c[1]} -1" for c in own)]), flush=True)
"""


@pytest.fixture
def against(card_file, capsys):
    def figures(*arguments, games, source=BOT):
        program = shlex.join([sys.executable, "-c", source, *arguments])
        main([str(card_file), "bot", program, "--agent", "random", "--games", str(games)])
        return json.loads(capsys.readouterr().out.splitlines()[-1])

    return figures


def test_a_lawful_bot_has_no_move_refused(against):
    figures = against(games=6)
    assert figures["refused"] == 0
    assert set(figures["blind_attacks"]) == {"guard"}
    assert figures["their_moves"] > figures["their_items"] > 0
    assert figures["low"] < figures["high"]
    assert figures["low"] <= figures["score"] <= figures["high"]
    assert min(figures["our_ms"], figures["their_ms"]) > 0


def test_illegal_moves_are_counted(against):
    assert against("ATTACK 99 -1", games=1)["refused"] > 0


def test_the_score_is_our_players_from_either_seat(against):
    idle = (
        "import sys\nfor row in sys.stdin:\n  if len(row.split()) == 1: print('PASS', flush=True)"
    )
    assert against(games=2, source=idle)["score"] == 1


@pytest.mark.parametrize(("source", "told"), [("", "It stopped"), ("print('Hi')", "not a pick")])
def test_a_broken_bot_is_an_error(against, source, told):
    with pytest.raises(SystemExit, match=told):
        against(games=1, source=source)


def rival_saying(folder, *lines):
    (path := folder / "bench").write_text("#!/bin/sh\n" + "".join(f"echo '{n}'\n" for n in lines))
    path.chmod(0o755)
    return path


@pytest.mark.skipif(sys.platform == "win32", reason="The rival is a shell script.")
def test_speed_is_given_beside_the_rivals(cards, tmp_path):
    rival = rival_saying(
        tmp_path,
        "AgentNoop vs AgentRandom: 1.00% 9.00µs/game",
        "AgentRandom vs AgentRandom: 50.00% 20.00µs/game",
    )
    figures = measure_speed(cards, [], Effort(rounds=1, pairs=2, games=20), 0, rival)
    assert figures["rival_games_per_second"] == pytest.approx(50_000)
    assert figures["ratio"] == pytest.approx(figures["games_per_second"]["random"] / 50_000)
    assert 1 < figures["mean_turns"]["random"] < figures["mean_decisions"]["random"]
    with pytest.raises(InputError, match="did not say"):
        rival_speed(rival_saying(tmp_path, "Hello"))
