"""Findings from watching games: waiting, and rules that hardly matter."""

import pytest

import decklab
from decklab.model.pool import Deck
from decklab.studies.balance.findings import habit_findings
from decklab.studies.balance.habits import habits, passing_share
from decklab.studies.balance.loops import loop_findings
from decklab.studies.efforts import EFFORTS
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.living_hell.cards import decks_of, spell
from tests.rulebook.samples import DUEL, write
from tests.studio.test_offers import pool_of


def measured(measure, pool, agent=None, decks=None):
    roster = roster_of(pool, decks or pool.decks(), agent, 0)
    with open_study(pool, roster, Options(EFFORTS["quick"], agent=agent)) as study:
        return measure(study)


def findings(pool, agent=None):
    return {
        (found.kind, found.subject): found.text
        for found in habit_findings(measured(habits, pool, agent))
    }


def test_strong_players_wait_in_hallowed_grounds_unless_new_braves_must(hallowed):
    assert "ready_on_arrival = false" in findings(hallowed)["waiting", "passing"]


def test_nothing_is_said_of_players_who_get_on_with_it(hallowed):
    assert ("waiting", "passing") not in findings(hallowed, "aggressive")
    assert findings(decklab.load_pool("living-hell")) == {}


def test_a_rule_that_is_hardly_used_is_named(hallowed):
    moves = "unused-rule", "actions by Braves were moves to another site"
    assert moves in findings(hallowed, "heuristic")
    assert moves not in findings(hallowed, "random")


def test_a_turn_with_nothing_to_do_is_no_pass():
    unplayable = [spell("play: heal 0", "life <= 0")] * 6
    decks = decks_of(unplayable, unplayable, turn_limit=10)
    assert (
        measured(lambda study: passing_share(study, "test"), decks[0].pool, decks=decks).value == 0
    )


@pytest.mark.parametrize(
    ("name", "ways"),
    [
        ("mana-duel", ["were aimed at the player", "were aimed at a creature"]),
        ("blockers", ["got by", "were blocked"]),
        ("race", []),
    ],
)
def test_a_rulebooks_combat_gives_its_choices(name, ways):
    choices = measured(habits, decklab.load_pool(name), "random").choices
    assert [habit.which for habit in choices] == ways
    assert all(0 < habit.times < habit.out_of for habit in choices)
    assert all(sum(habit.times for habit in choices) == at.out_of for at in choices)


def test_a_game_of_positions_has_five_choices():
    bundled = decklab.load_pool("living-hell")
    pool = pool_of(bundled.cards)
    decks = [Deck(deck.name, pool, deck.counts) for deck in bundled.decks()]
    choices = measured(habits, pool, "random", decks).choices
    assert [f"{habit.among} {habit.which}" for habit in choices if habit.times] == [
        "attacks were aimed at the player",
        "attacks were aimed at a creature in attack position",
        "attacks were aimed at a creature in defense position",
        "positions chosen were attack",
        "positions chosen were defense",
    ]


def test_a_loop_that_no_text_shows_is_named_once_games_end_in_it(tmp_path):
    cards = """name,type,cost,attack,health,effect
Leech,Minion,1,0,9,gains life: damage 1
Priest,Minion,1,0,9,opponent loses life: heal 1
Balm,Spell,1,,,play: heal 1
Imp,Minion,1,0,9,play: draw 1
"""
    book = DUEL.replace("life = 30", "life = 300")
    counts = dict.fromkeys(["Leech", "Priest", "Balm", "Imp"], 2)
    write(
        tmp_path,
        book.replace('[types.Hero]\nstarts_in = "throne"\n', ""),
        cards,
        a=counts,
        b=counts,
    )
    found = measured(
        lambda study: list(loop_findings(study)), decklab.load_pool(tmp_path), "random"
    )
    assert found and all(
        {"Leech", "Priest"} <= set(at.cards) and "Imp" not in at.cards for at in found
    )
    assert "It was seen to end" in found[0].text
