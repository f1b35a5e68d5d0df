import json
import re

import pytest

from benchmarks.contest.__main__ import main
from benchmarks.contest.logs import compare_logs

OFFER = [
    "1 -1 0 0 1 2 2 ------ 1 0 0 -1",
    "2 -1 0 0 1 1 3 ---G-W 0 0 0 -1",
    "3 -1 0 0 2 9 1 BCD--- 0 -2 1 -1",
    "4 -1 0 1 0 12 1 ----L- 0 0 0 -1",
    "5 -1 0 2 0 -3 -1 ---G-W 0 0 0 -1",
    "6 -1 0 3 1 0 -4 ------ 1 0 0 -1",
    "7 -1 0 3 0 0 0 ------ 2 0 1 -1",
]
# Worked out from the rules, and not by the engine. Each turn is a screen and then its answer.
BATTLE = """
30 1 25 25 1
30 1 25 25 1
5 0
5
1 1 0 0 1 2 2 ------ 1 0 0 -1
3 3 0 0 2 9 1 BCD--- 0 -2 1 -1
4 5 0 1 0 12 1 ----L- 0 0 0 -1
5 7 0 2 0 -3 -1 ---G-W 0 0 0 -1
6 9 0 3 1 0 -4 ------ 1 0 0 -1
SUMMON 3 0;SUMMON 1 0;ATTACK 1 -1

30 2 24 25 1
31 1 25 25 1
4 1
1 SUMMON 1 0
7
2 2 0 0 1 1 3 ---G-W 0 0 0 -1
1 4 0 0 1 2 2 ------ 1 0 0 -1
5 6 0 2 0 -3 -1 ---G-W 0 0 0 -1
7 8 0 3 0 0 0 ------ 2 0 1 -1
6 10 0 3 1 0 -4 ------ 1 0 0 -1
2 12 0 0 1 1 3 ---G-W 0 0 0 -1
1 1 -1 0 1 2 2 ------ 1 0 0 0
SUMMON 12 0; USE 6 1; USE 10 -1 take that; USE 8 1;

27 2 24 25 1
33 2 24 25 2
2 4
2 SUMMON 12 0
5 USE 6 1
6 USE 10 -1
7 USE 8 1
7
3 3 0 0 2 9 1 BCD--- 0 -2 1 -1
4 5 0 1 0 12 1 ----L- 0 0 0 -1
5 7 0 2 0 -3 -1 ---G-W 0 0 0 -1
6 9 0 3 1 0 -4 ------ 1 0 0 -1
4 11 0 1 0 12 1 ----L- 0 0 0 -1
1 1 1 0 1 0 1 ------ 0 0 0 0
2 12 -1 0 1 1 3 ---G-W 0 0 0 0
USE 5 1;ATTACK 1 -1;SUMMON 3 0;ATTACK 1 12;ATTACK 3 12

25 2 21 20 3
36 2 24 25 2
3 4
4 USE 5 1
3 SUMMON 3 0
1 ATTACK 1 12
3 ATTACK 3 12
6
2 2 0 0 1 1 3 ---G-W 0 0 0 -1
1 4 0 0 1 2 2 ------ 1 0 0 -1
3 14 0 0 2 9 1 BCD--- 0 -2 1 -1
1 16 0 0 1 2 2 ------ 1 0 0 -1
4 18 0 1 0 12 1 ----L- 0 0 0 -1
1 1 -1 0 1 12 1 ----L- 0 0 0 0
PASS;SUMMON 4 1

36 3 22 25 2
26 2 21 20 1
4 1
1 SUMMON 4 1
7
5 7 0 2 0 -3 -1 ---G-W 0 0 0 -1
6 9 0 3 1 0 -4 ------ 1 0 0 -1
4 11 0 1 0 12 1 ----L- 0 0 0 -1
7 13 0 3 0 0 0 ------ 2 0 1 -1
2 15 0 0 1 1 3 ---G-W 0 0 0 -1
1 1 1 0 1 12 1 ----L- 0 0 0 0
1 4 -1 0 1 2 2 ------ 1 0 0 1
USE 11 1;ATTACK 1 -1;USE 9 -1;SUMMON 15 0
"""
TURNS = [turn.rpartition("\n")[::2] for turn in BATTLE.strip().split("\n\n")]
DRAFT = [
    (
        "\n".join(
            [f"30 0 {n} 25 0", f"30 0 {n + seat} 25 0", "0 0", "3", *(OFFER * 2)[n % 7 :][:3]]
        ),
        answer,
    )
    for n in range(30)
    for seat, answer in enumerate(["PICK 0", "PASS" if n % 2 else f"CHOOSE {n % 7 + 1}"])
]


def log_of(turns=TURNS, scores=(1, 0), draft=DRAFT):
    game = {"errors": {"0": [], "1": []}, "outputs": {"0": [], "1": []}}
    for number, (screen, answer) in enumerate([*draft, *turns]):
        for seat in (0, 1):
            on_turn = seat == number % 2
            # The referee also logs frames in which nobody is asked.
            game["errors"][str(seat)] += [f"{screen} \n" if on_turn else None, None]
            game["outputs"][str(seat)] += [answer if on_turn else None, ""]
    return json.dumps({**game, "scores": dict(zip("01", scores, strict=True))})


@pytest.fixture
def mismatches(cards, tmp_path):
    def count(*logs):
        (path := tmp_path / "logs.txt").write_text("\n".join(logs))
        return compare_logs(cards, path)["mismatches"]

    return count


def with_each_number_altered(turns, which):
    for at in which:
        screen, answer = turns[at]
        for number in re.finditer(r"-?\d+", screen):
            altered = f"{screen[: number.start()]}{int(number[0]) + 1}{screen[number.end() :]}"
            yield [*turns[:at], (altered, answer), *turns[at + 1 :]]


def test_a_true_log_has_no_mismatch(card_file, tmp_path, capsys):
    (path := tmp_path / "logs.txt").write_text(f"{log_of()}\n\n{log_of()} seed=7\n")
    main([str(card_file), "logs", str(path)])
    assert json.loads(capsys.readouterr().out) == {"games": 2, "turns": 10, "mismatches": 0}


def test_any_number_altered_in_a_turn_is_caught(mismatches):
    logs = [log_of(turns) for turns in with_each_number_altered(TURNS, [2])]
    assert mismatches(*logs) == len(logs) > 60


def test_any_number_altered_in_the_draft_is_caught(mismatches):
    logs = [log_of(draft=draft) for draft in with_each_number_altered(DRAFT, [0, 59])]
    assert mismatches(*logs) == len(logs) > 80


@pytest.mark.parametrize(
    "log",
    [
        log_of(scores=(0, 1)),
        log_of(scores=(1, -1)),
        log_of(TURNS[:-1]),
        log_of([*TURNS, TURNS[3]]),
        log_of([], draft=DRAFT[:-1]),
        log_of().replace("12 1 ----L- 0 0 0 0", "12 1 ------ 0 0 0 0"),
        log_of().replace("PASS;SUMMON 4 1", "PASS;SUMMON 4 0"),
        log_of().replace("PASS;SUMMON 4 1", "JUMP"),
    ],
    ids=["winner", "score", "short", "long", "draft", "keyword", "move", "no move"],
)
def test_other_changes_are_caught(mismatches, log):
    assert mismatches(log) == 1


@pytest.mark.parametrize("answer", [None, "JUMP"])
def test_a_player_with_no_answer_gives_up(mismatches, answer):
    turns = [TURNS[0], (TURNS[1][0], answer)]
    assert mismatches(log_of(turns, scores=(0, -1))) == 0
    assert mismatches(log_of(turns, scores=(-1, 0))) == 1


def test_a_mismatch_is_told_with_its_place(mismatches, capsys):
    mismatches(log_of(), log_of().replace("27 2 24 25 1", "28 2 24 25 1"))
    told = "logs.txt:2: Turn 3, line 1: the log has '28 2 24 25 1', and we '27 2 24 25 1'."
    assert told in capsys.readouterr().out


def test_bad_files_are_refused_with_their_line(card_file, tmp_path):
    (path := tmp_path / "bad.txt").write_text("\n1 ; Pup ; creature ; one\n")
    with pytest.raises(SystemExit, match=r"bad\.txt, line 2: This is not a referee's log"):
        main([str(card_file), "logs", str(path)])
    with pytest.raises(SystemExit, match=r"bad\.txt, line 2: This is not a card"):
        main([str(path), "logs", str(path)])
