"""`cost` on real games, with cards whose worth is known."""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import pytest

import decklab
from decklab.studies.balance.standouts import Standing
from decklab.studies.cost.trials import trials_of
from decklab.studies.efforts import EFFORTS, Budget, Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.cli.conftest import run as run
from tests.optimize.conftest import make_pool as make_pool
from tests.render.efforts import TINY

# 240 games at each value, so that a score's error is at most 4.6 points.
FEW = {"agent": "heuristic", "effort": Effort("small", 0.01, 0), "jobs": 1}
PLAIN = """
    name,type,attack,defense,effect
    Thrall,Creature,4,2,
    Twin,Creature,4,2,
"""


def studying(pool, effort=TINY):
    return open_study(pool, roster_of(pool, pool.decks(), None, 0), Options(effort, jobs=1))


@pytest.mark.parametrize("cost", [0, 6])
def test_a_card_is_fair_where_it_is_the_same_as_the_cards_it_replaces(cost):
    twin = {"attack": 4, "health": 3, "cost": cost, "limit": 30}
    changes = {"Heath Boar.limit": 30} | {f"Errand Squire.{at}": n for at, n in twin.items()}
    pool = decklab.load_pool("mana-duel", changes=changes)
    deck = decklab.Deck("a", pool, {"Wren Mossmantle": 1, "Heath Boar": 30})
    data = decklab.cost(pool, "Errand Squire", decks=[deck], **FEW).to_dict()
    assert (data["stat"], data["current"], data["fair"]) == ("cost", cost, 3)
    rows = {row["value"]: row for row in data["values"]}
    assert rows[min(rows)]["low"] > 0.5 > rows[max(rows)]["high"]
    assert data["decks"] == [{"name": "a", "copies": 6, "listed": 0, "generated": False}]


def test_a_cards_present_value_makes_no_difference_to_its_scores():
    pool, scores = decklab.load_pool("mana-duel"), []
    card = pool.card("Hired Halberd")
    for cost in 0, 9:
        moved = card.with_value("cost", cost)
        with studying(pool.with_cards([moved])) as study:
            quick = study.screening
            scores += trials_of(quick, moved).scores(
                quick, "Test", [card], Budget(floor=60, each=1)
            )
    assert scores[0] == scores[1]


@pytest.fixture
def command(run, monkeypatch):
    monkeypatch.setitem(EFFORTS, "quick", FEW["effort"])
    options = "--effort", "quick", "--agent", "heuristic", "--jobs", 1
    return lambda *words: run("cost", *words, *options)


def test_it_says_when_no_value_is_fair_and_when_the_number_hardly_matters(make_pool, command):
    # The first damage ends the game, so that the healing never counts.
    cards = PLAIN + 'Doom,Spell,,,"play: damage 99, heal 3"'
    words = make_pool(cards, a="20 Thrall").folder, "Doom", "--stat", "heal"
    data = command(*words, "--json").json
    assert (data["fair"], data["outcome"], data["stat"]) == (None, "too-strong", "effect")
    assert len({row["score"] for row in data["values"]}) == 1
    out = command(*words).out
    assert "No value of heal makes it fair.\nIt is too strong from 1 to 8" in out
    assert "This number hardly matters" in out


def test_without_a_cost_it_takes_the_number_that_matters_most(make_pool):
    # There is never a Boost to destroy, so the first number does nothing.
    cards = PLAIN + 'Bolt,Spell,,,"play: destroy up to 2 enemy boosts, damage 4"'
    assert decklab.cost(make_pool(cards, a="20 Thrall"), "Bolt", **FEW).figures.number == "damage"


def test_a_card_that_cannot_be_left_out_gets_its_lists_own_score(hallowed):
    decks = [hallowed.deck("dread"), replace(hallowed.deck("dread"), name="same")]
    result = decklab.cost(hallowed, "Dread Castle", stat="defense", decks=decks, **FEW)
    scores = result.figures.scores
    assert result.figures.against == "decks"
    # The rival keeps its Castle, so the mirror is even at the present value and at no far one.
    assert abs(scores[30].value - 0.5) < 3.3 * scores[30].error
    assert scores[min(scores)].value < scores[max(scores)].value


def test_a_card_that_no_list_can_use_gets_a_deck_of_its_own(hallowed):
    result = decklab.cost(hallowed, "Rogue", decks=[hallowed.deck("holy")], **FEW)
    assert result.decks["generated"].to_list() == [True]
    assert result.values["score"][0] > result.values["score"][-1]


def test_every_example_has_a_card_that_is_better_when_cheaper(example):
    with studying(example) as study:
        quick, card = study.screening, max(study.cards, key=lambda card: card.stat("cost"))
        versions = [card.with_value("cost", 0), card]
        free, dear = trials_of(quick, card).scores(quick, "Test", versions, Budget(1, floor=100))
    assert free.value > dear.value + free.error + dear.error


def test_a_name_stays_text_in_the_terminal_and_the_chart(make_pool, command):
    name = "<b>$x$ [red]&"
    folder = make_pool(PLAIN.replace("Twin", name), a="20 Thrall").folder
    ran = command(folder, name, "--stat", "attack", "--out", "curve.svg")
    assert ran.out.startswith(f"{name}: Attack is 4 now.")
    assert "now, fair" in ran.out
    assert name in ElementTree.fromstring(Path("curve.svg").read_bytes()).itertext()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["mana-duel", "Heath Bore"], 'Did you mean "Heath Boar"?'),
        (["mana-duel", "Heath Boar", "--stat", "atack"], "It has: cost, attack, health."),
        (["mana-duel", "Heath Boar", "--out", "curve.pdf"], "a .png or an .svg file"),
        (["mana-duel", "Heath Boar", "--agent", "random"], "one agent for all"),
        (["mana-duel", "Sprig", "--deck", "forge"], "No legal deck was found that can use Sprig"),
        (["blockers", "Windy Tor"], "Windy Tor has no number to change"),
    ],
)
def test_bad_input(command, words, message):
    ran = command(*words)
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err


@pytest.mark.parametrize("listed", [0, 1])
def test_a_report_flags_an_oversized_card_that_lists_hardly_hold(hallowed, listed):
    card = replace(hallowed.card("Rogue"), id="new", name="New")
    card = card.with_value("attack", 5).with_value("defense", 6)
    pool, deck = replace(hallowed, cards=(*hallowed.cards, card)), hallowed.deck("bloody")
    counts = {**deck.counts, "new": listed, "35": deck.counts["35"] - listed}
    roster = roster_of(pool, [decklab.Deck("bloody", pool, counts)], None, 0)
    with open_study(pool, roster, Options(TINY, jobs=1)) as study:
        # It scores about 87% in 300 games: six errors above the line of 75%.
        (found,) = (at for at in Standing(study, {}).confirmed("Test") if at.card == card)
    assert found.flag == "overpowered"
    assert found.evidence.startswith("bloody, given 9 copies, scores")
