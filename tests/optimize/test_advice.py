"""What the report advises."""

import shlex

import pytest

import decklab
from decklab.model.pool import Deck
from decklab.optimize.decks import opponents
from decklab.optimize.metagame.known_decks import KnownDecks
from decklab.optimize.patches.levelling import levelled
from decklab.optimize.patches.space import Change, Limits, PatchSpace, extended
from decklab.optimize.patches.survey import Move, ways_back
from decklab.render import report_files
from decklab.stats.intervals import Estimate
from decklab.studies import efforts
from decklab.studies.balance.standouts import Standout
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.cli.conftest import run as run

pytestmark = pytest.mark.slow

SMALL = Effort("small", 0.1, 0)
PLAIN = """
    name,type,attack,defense,effect
    Thrall,Creature,3,3,
    Hound,Creature,4,1,
    Warden,Creature,2,5,
    Imp,Creature,3,2,play: damage 1
    Spark,Spell,,,play: damage 3
"""
# Among those, the wall that nobody passes is worth far more than the rest. Here none stands out.
EVEN = """
    name,type,attack,defense,effect
    Thrall,Creature,4,2,destroyed: damage 1
    Hound,Creature,4,1,play: damage 2
    Warden,Creature,4,2,play: heal 2
    Imp,Creature,4,2,play: damage 1
    Spark,Spell,,,play: damage 3
"""
LIST = "4 Thrall, 4 Hound, 4 Warden, 4 Imp, 3 Spark"
# Or a deck of nothing but Sparks would beat any list, and call for advice of its own.
FOUR_COPIES = "max_copies = 4"


@pytest.fixture(autouse=True)
def one_chart(monkeypatch):
    monkeypatch.setattr(report_files, "_CHARTS", {"matchups": report_files._CHARTS["matchups"]})


def report(pool, **options):
    return decklab.balance_report(pool, effort=SMALL, **options).to_dict()


def test_a_balanced_pool_gets_no_advice(make_pool, tmp_path):
    pool = make_pool(EVEN, FOUR_COPIES, one=LIST, other=LIST)
    advice = report(pool, out=tmp_path / "out")["advice"]
    assert (advice["outcome"], advice["changes"]) == ("not-needed", [])
    assert decklab.load_pool(tmp_path / "out/patched").cards == pool.cards


@pytest.mark.parametrize("holders", [["one"], ["one", "other"], []], ids=str)
def test_the_first_edit_weakens_a_broken_card_whoever_holds_it(make_pool, holders):
    lists = {name: LIST + ", 2 Titan" * (name in holders) for name in ("one", "other")}
    data = report(make_pool(EVEN + "Titan,Creature,12,3,", FOUR_COPIES, **lists))
    first = data["advice"]["changes"][0]
    assert (first["name"], first["before"]) == ("Titan", 12)
    assert first["after"] < 10
    assert "far too strong" in first["why"]
    flagged = {card["name"]: card["confirmed"] for card in data["cards"] if card["flag"]}
    assert flagged["Titan"]["low"] > 0
    if holders != ["one"]:
        assert data["advice"]["changes"] == [first]


def test_the_best_card_of_a_weak_deck_is_not_weakened(make_pool):
    cards = PLAIN.replace("effect", "effect,limit") + "Champion,Creature,8,8,,1\nWisp,Creature,2,2,"
    data = report(make_pool(cards, strong=LIST, weak="1 Champion, 18 Wisp"))
    assert max(data["cards"], key=lambda card: card["impact"])["name"] == "Champion"
    assert data["advice"]["changes"]
    assert "Champion" not in [change["name"] for change in data["advice"]["changes"]]


def test_the_advice_evens_a_matchup_and_can_be_tried_and_kept(make_pool, run, tmp_path):
    # The tags let Brute come down to Wisp's stats without being a duplicate.
    cards = (
        PLAIN.replace("effect", "effect,tags") + "Brute,Creature,6,3,,Ogre\nWisp,Creature,3,3,,Fey"
    )
    pool = make_pool(cards, "max_copies = 5", strong=LIST + ", 5 Brute", weak=LIST + ", 5 Wisp")
    advice = report(pool, out=tmp_path / "out")["advice"]
    (row,) = (row for row in advice["matchups"] if row["deck"] == "strong")
    assert advice["outcome"] == "enough" and 1 <= len(advice["changes"]) <= 5
    assert row["high"] < row["before"]

    patched = decklab.load_pool(tmp_path / "out/patched")
    edited = {new.name for old, new in zip(pool.cards, patched.cards, strict=True) if old != new}
    assert edited == {change["name"] for change in advice["changes"]}
    for change in advice["changes"]:
        # An edit against the best deck is tried by `build`, with the same options.
        _, command, *options = shlex.split(change["command"])
        assert command == ("build" if change["purpose"] == "best-deck" else "compare")
        tried = run("compare", *options, "--effort", "quick", "--json").json
        assert [card["id"] for card in tried["differences"]["cards"]] == [change["id"]]


def test_it_says_when_its_edits_are_not_enough(make_pool):
    cards = PLAIN + "Blank,Spell,,,play: heal 1"
    advice = report(make_pool(cards, strong=LIST, hopeless="19 Blank"))["advice"]
    assert advice["outcome"] in ("not-enough", "none-found")
    assert "decklab tune" in advice["text"]


def test_a_broken_card_that_fills_a_winning_list_comes_first_and_is_flagged(make_pool):
    """With twelve in the list, a thirteenth adds next to nothing."""
    pool = make_pool(PLAIN + "Titan,Creature,12,3,", one=LIST + ", 12 Titan", other=LIST)
    data = report(pool)
    first = data["advice"]["changes"][0]
    (titan,) = (card for card in data["cards"] if card["name"] == "Titan")
    assert (first["name"], first["stat"], titan["flag"]) == ("Titan", "attack", "overpowered")
    assert first["after"] < 7
    assert "against its own list with this card at an ordinary Attack 3" in first["why"]
    (finding,) = (found for found in data["findings"] if found["kind"] == "overpowered")
    assert finding["rechecks"]["aggressive"]["verdict"] == "holds"


def edit_for(pool, name, fence):
    """What levelling does to a card that is said to stand out beyond a fence."""
    roster = roster_of(pool, pool.decks(), None, 0)
    found = Standout(pool.card(name), 1, fence, Estimate.normal(0.1, 0.01), "")
    with open_study(pool, roster, Options(Effort("large", 1, 0))) as study:
        space = PatchSpace(study, [found.card], Limits())
        return space.changes(levelled(space, space.no_change, found))


def test_a_card_that_no_edit_weakens_is_left_as_it_is(make_pool):
    """It comes too late to matter, so its numbers change no game."""
    cards = "name,type,attack,defense,effect,requires\nSpark,Spell,,,play: damage 20,"
    lists = {"one": "18 Spark, 1 Idol", "other": "19 Spark"}
    pool = make_pool(cards + "\nIdol,Elite,1,1,,life <= 1", **lists)
    assert edit_for(pool, "Idol", fence=0.5) == []


def test_a_card_alone_of_its_type_gets_an_edit_as_large_as_it_needs(make_pool):
    pool = make_pool(PLAIN + "Pike,Weapon,9,0,", one=LIST + ", 2 Pike", other=LIST + ", 2 Pike")
    (edit,) = edit_for(pool, "Pike", fence=0.02)
    assert edit.stat == "attack" and edit.after <= 4


@pytest.mark.parametrize(("edit", "back"), [(3, [-2, -3]), (-2, [2]), (1, []), (0, [])])
def test_a_refining_survey_tries_each_longer_way_back_from_an_edit(make_pool, edit, back):
    pool = make_pool(PLAIN, one=LIST, other=LIST)
    thrall = pool.card("Thrall")
    with open_study(pool, roster_of(pool, pool.decks(), None, 0), Options(SMALL)) as study:
        space = PatchSpace(study, [thrall], Limits())
        moves = ways_back(space, extended(space.no_change, {0: edit}), [thrall.id])
        assert list(moves) == [Move(0, change) for change in back]


# Three Bolts win, and no list holds more than one.
BOLTS = EVEN + "Bolt,Spell,,,play: damage 8"
CUT_BOLTS = Change("Bolt", "Bolt", "limit", 8, 1, "", "", "limit")
CUT_WARDENS = Change("Warden", "Warden", "limit", 8, 3, "", "", "limit")


@pytest.fixture
def known(make_pool):
    pool = make_pool(BOLTS, "max_copies = 8", one=LIST + ", 1 Bolt", other=LIST + ", 1 Bolt")
    built = Deck("built", pool, {"Bolt": 8, "Hound": 8, "Warden": 4})
    with open_study(pool, roster_of(pool, pool.decks(), None, 0), Options(SMALL)) as study:
        yield KnownDecks(study, [built])


def test_of_two_edits_to_the_best_deck_the_idle_one_is_dropped(known):
    assert known.helpful((CUT_WARDENS, CUT_BOLTS), beside=()) == (CUT_BOLTS,)
    assert known.effect((), (CUT_BOLTS,)).high < 0


def test_an_edit_is_dropped_if_the_figure_to_be_shown_leaves_it_in_doubt(known, monkeypatch):
    monkeypatch.setattr(efforts, "CURB_SHOWN", efforts.Budget(1))
    monkeypatch.setattr(opponents, "FEWEST_IN_RACE", 1)
    assert known.effect((), (CUT_BOLTS,), is_shown=False).high < 0
    assert known.effect((), (CUT_BOLTS,)).high >= 0
    assert known.helpful((CUT_BOLTS,), beside=()) == ()


def test_advice_against_a_built_deck_does_not_claim_to_mend_even_lists(make_pool):
    pool = make_pool(BOLTS, "max_copies = 8", one=LIST + ", 1 Bolt", other=LIST + ", 1 Bolt")
    advice = report(pool)["advice"]
    assert "Bolt" in [change["id"] for change in advice["changes"]]
    assert ". No matchup becomes surely lopsided" in advice["text"]
