"""The corners of the contest's rules that a short log does not reach."""

from benchmarks.contest.protocol import read_moves
from benchmarks.contest.referee import Referee

PUP, DOORMAN, RAM, WHETSTONE, RUST, DART, TONIC, BRIBE = "12345678"


def start(cards, first=(), second=()):
    return Referee(cards, [[*top, *[PUP] * (30 - len(top))] for top in (first, second)])


def play(referee, *turns):
    """Every move must be legal. Each turn is ended, unless it ends the game."""
    for turn in turns:
        assert all(referee.make(move) for move in read_moves(turn))
        if not referee.game.over:
            referee.end_turn()


def test_the_second_player_keeps_their_mana_until_they_spend_it_all(cards):
    referee = start(cards)
    play(referee, "", "SUMMON 2 0", "")
    assert referee.screen()[0].split()[1] == "3"
    play(referee, "SUMMON 4 0;SUMMON 6 1;SUMMON 8 1", "")
    assert referee.screen()[0].split()[1] == "3"


def test_a_full_hand_skips_draws_until_the_deck_counts_as_empty(cards):
    referee = start(cards)
    play(referee, *[""] * 99)
    assert referee.screen()[:3] == ["30 13 22 25 1", "30 12 22 25 1", "8 0"]
    for life, rune in [(25, 20), (20, 15), (15, 10), (10, 5), (5, 0)]:
        play(referee, "")
        assert referee.screen()[0] == f"{life} 12 22 {rune} 1"
        play(referee, "")
    play(referee, "")
    assert referee.game.result()["winner"] == 1


def test_a_rune_breaks_only_once(cards):
    referee = start(cards, [BRIBE, TONIC, BRIBE, BRIBE])
    play(referee, "USE 1 -1;USE 3 -1;USE 5 -1;USE 7 -1", "")
    assert referee.screen()[:2] == ["14 2 20 10 5", "39 2 24 25 1"]


def test_ward_stops_lethal_and_drain_and_breakthrough(cards):
    referee = start(cards, [RAM, WHETSTONE], [DOORMAN])
    play(referee, "", "SUMMON 2 0", "SUMMON 1 0;USE 3 1;ATTACK 1 2")
    screen = referee.screen()
    assert [row.split()[0] for row in screen[:2]] == ["28", "30"]
    assert screen[-2:] == ["2 2 1 0 1 1 3 ---G-- 0 0 0 0", "3 1 -1 0 2 21 1 BCD-L- 0 0 0 0"]


def test_a_red_item_takes_ward_away_before_its_damage_and_a_blue_one_does_not(cards):
    referee = start(cards, [RUST, DART], [DOORMAN, DOORMAN])
    play(referee, "", "SUMMON 2 0;SUMMON 4 1", "USE 1 2;USE 3 4")
    assert referee.screen()[-2:] == ["2 2 1 0 1 0 2 ------ 0 0 0 0", "2 4 1 0 1 1 3 ---G-- 0 0 0 1"]


def test_of_two_like_creatures_the_right_one_dies(cards):
    referee = start(cards, [DART])
    play(referee, "", "SUMMON 2 0;SUMMON 4 0", "USE 1 2")
    assert referee.screen()[-1] == "1 4 1 0 1 2 2 ------ 1 0 0 0"


def test_only_a_rule_excuses_an_attack_on_the_player(cards):
    referee = start(cards, second=[DOORMAN])
    play(referee, "SUMMON 1 0", "SUMMON 2 0", "SUMMON 3 1;SUMMON 5 1", "")
    assert all(map(referee.make, read_moves("ATTACK 3 -1;SUMMON 7 1")))
    tried = read_moves("ATTACK 1 -1;ATTACK 3 -1;ATTACK 7 -1;ATTACK 5 -1;ATTACK 9 -1;ATTACK 5 2")
    reasons = ["guard", "has attacked", "must wait", None, None, None]
    assert list(map(referee.why_barred, tried)) == reasons


def test_a_creature_that_died_attacking_has_attacked(cards):
    referee = start(cards)
    play(referee, "SUMMON 1 0", "SUMMON 2 0")
    fight, blind = read_moves("ATTACK 1 2;ATTACK 1 -1")
    assert referee.make(fight)
    assert (referee.make(blind), referee.why_barred(blind)) == (False, "has attacked")
