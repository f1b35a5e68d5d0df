"""`tune` and the advice keep to a pool's `[balance]`."""

from contextlib import contextmanager

import pytest

import decklab
from decklab.advice.advice import advise
from decklab.advice.length import length_findings
from decklab.optimize.patches.free_cards import balance_with
from decklab.optimize.patches.pacing import Pacing
from decklab.optimize.patches.space import Limits, PatchSpace, extended
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance.standouts import screen_cards
from decklab.studies.efforts import Effort
from decklab.studies.field import play_field
from decklab.studies.results import to_json
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.cli.conftest import run as run
from tests.optimize.test_advice import LIST, PLAIN

SMALL = Effort("small", 0.02, 0)
SCRIPT = {"agent": "heuristic", "effort": SMALL, "jobs": 1}
# The tags let two cards have the same numbers.
CARDS = """
    name,type,attack,defense,effect,tags
    Thrall,Creature,3,3,,
    Spark,Spell,,,play: damage 2,Storm
    Blaze,Spell,,,play: damage 2,Fire
"""
LISTS = {"storm": "10 Thrall, 10 Spark", "fire": "10 Thrall, 10 Blaze"}


@pytest.fixture(autouse=True)
def no_rebuilt_deck(monkeypatch):
    """The search for it would take most of the time."""
    monkeypatch.setattr(efforts, "BUILD_SEARCH", efforts.Budget(500))


@contextmanager
def study_of(pool):
    roster = roster_of(pool, pool.decks(), "heuristic", 0)
    with open_study(pool, roster, Options(**SCRIPT)) as study:
        yield study


def advice_for(pool):
    with study_of(pool) as study:
        standing, band = screen_cards(study, efforts.TUNE_IMPACT, "Cards"), Band()
        found = standing.confirmed("Confirming")
        return to_json(advise(play_field(study, band), standing, found, band, for_lists=True))


def turns_of(pool):
    return decklab.matchup(pool.decks(), games=2000, seed=9, agent="heuristic", jobs=1).to_dict()[
        "mean_turns"
    ]


@pytest.mark.parametrize(
    ("table", "numbers"),
    [
        ('lock = ["Spark", "Thrall.DEF"]', {"Thrall.attack", "Blaze.effect"}),
        ('lock = ["Spark"]\nonly_stats = ["effect"]', {"Blaze.effect"}),
    ],
)
def test_a_search_has_only_the_numbers_that_may_change(make_pool, table, numbers):
    with study_of(make_pool(CARDS, f"[balance]\n{table}", **LISTS)) as study:
        space = PatchSpace(study, study.pool.cards, Limits())
    assert {f"{at.card.id}.{at.parameter.column}" for at in space.parameters} == numbers


def test_options_add_locks_lift_them_and_replace_the_only_stats(make_pool):
    pool = make_pool(CARDS, '[balance]\nlock = ["Spark", "Blaze"]\nonly_stats = ["attack"]')
    balance = balance_with(pool, ["Thrall.DEF"], ["Spark"], ["effect", "defense"])
    assert balance.locks == {("Blaze", ""), ("Thrall", "defense")}
    assert balance.only_stats == ("effect", "defense")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("--goal length", "--length 12-18"),
        ("--length long", '"long" is not a length'),
        ("--length 9-3", "the smaller first"),
        ("--only-stat atack", 'Did you mean "attack"'),
        ("--lock Thrall.atack", 'Did you mean "attack"'),
    ],
)
def test_bad_options_are_explained(make_pool, run, words, said):
    ran = run("tune", str(make_pool(CARDS, **LISTS).folder), *words.split())
    assert ran.status == 2 and said in ran.err


def test_the_length_goal_is_met_by_the_only_stat_and_keeps_the_decks_even(make_pool, tmp_path):
    pool = make_pool(CARDS, "[balance]\nlength = [90, 99]\nband = [40, 60]", **LISTS)
    was = turns_of(pool)
    wanted = 0.5 * was, 0.9 * was
    asked = {"goals": ["length"], "length": wanted, "only_stats": ["effect"]}
    data = decklab.tune(pool, **asked, **SCRIPT, out=tmp_path / "out").to_dict()
    assert data["reached"] and data["band"] == [0.4, 0.6]
    assert {(at["stat"], at["kind"]) for at in data["changes"]} == {("effect", "number")}
    assert data["matchups"][0]["verdict"] != "lopsided"
    tuned, turns = decklab.load_pool(tmp_path / "out"), data["mean_turns"]
    assert (turns["before"], turns["after"]) == pytest.approx((was, turns_of(tuned)), rel=0.05)
    assert wanted[0] < turns_of(tuned) < wanted[1] and tuned.balance == pool.balance
    assert f"{turns['before']:.1f} to {turns['after']:.1f} turns" in data["notes"]


def test_a_given_band_wins_and_a_length_out_of_reach_is_told(make_pool):
    table = '[balance]\nlock = ["Thrall", "Spark", "Blaze"]\nlength = [90, 99]\nband = [49, 51]'
    pool, goals = make_pool(CARDS, table, **LISTS), ["matchups", "length"]
    data = decklab.tune(pool, goals=goals, band=(0.3, 0.7), **SCRIPT).to_dict()
    assert (data["reached"], data["changes"]) == (False, [])
    assert data["matchups"][0]["verdict"] == "balanced"
    assert "not shown to last as long as you want" in data["notes"]


def test_matchup_and_compare_judge_by_the_pools_band(make_pool):
    pool = make_pool(CARDS, "[balance]\nband = [0, 100]", **LISTS)
    uneven = pool.with_changes({"Blaze.effect": "play: damage 9"})
    played = decklab.matchup(uneven.decks(), games=200, agent="heuristic", jobs=1)
    assert played.to_dict()["verdict"] == "balanced"
    assert decklab.compare(pool, uneven, **SCRIPT).passed
    assert not decklab.compare(pool, uneven, band=(0.45, 0.55), **SCRIPT).passed


def test_an_edit_that_takes_games_out_of_the_range_is_cut_and_barred(make_pool):
    was = turns_of(make_pool(CARDS, name="plain", **LISTS))
    pool = make_pool(CARDS, f"[balance]\nlength = [{0.98 * was}, {2 * was}]", **LISTS)
    with study_of(pool) as study:
        space = PatchSpace(study, [pool.card("Blaze")], Limits())
        faster, slower = (extended(space.no_change, {0: by}) for by in (3, -1))
        assert space.allows(faster)
        assert Pacing(space).kept(slower) == slower
        assert Pacing(space).kept(faster) == space.no_change and not space.allows(faster)


def test_advice_evens_a_matchup_from_the_side_that_keeps_the_length(make_pool):
    cards = CARDS.replace("damage 2,Fire", "damage 4,Fire")
    was = turns_of(make_pool(cards, name="plain", **LISTS))
    for name, wanted, side in ("Spark", (1, was * 1.02), -1), ("Blaze", (was * 0.98, 99), 1):
        table = '[balance]\nlock = ["Thrall"]\nlength = [{}, {}]'.format(*wanted)
        advice = advice_for(make_pool(cards, table, name=name, **LISTS))
        turns, first = advice["mean_turns"], advice["changes"][0]
        assert (first["name"], first["kind"]) == (name, "number")
        assert turns["before"] == pytest.approx(was, rel=0.05)
        assert side * (turns["after"] - turns["before"]) > 0
        # Spark is made stronger for its deck, and Blaze weaker.
        assert min(-side * first["alone"][end] for end in ("low", "change", "high")) > 0


def test_a_broken_card_is_edited_unless_it_is_locked_and_is_named_either_way(make_pool):
    cards = PLAIN + "Titan,Creature,12,3,"
    lists = dict.fromkeys(LISTS, LIST + ", 12 Titan")
    first = advice_for(make_pool(cards, name="free", **lists))["changes"][0]
    assert first["name"] == "Titan" and first["alone"]["high"] < 0
    advice = advice_for(make_pool(cards, '[balance]\nlock = ["Titan"]', **lists))
    assert (advice["outcome"], advice["changes"]) == ("none-found", [])
    assert "Titan is far too strong, but it is locked" in advice["text"]
    assert advice["mean_turns"]["before"] == advice["mean_turns"]["after"]


@pytest.mark.parametrize(
    ("length", "faults"), [([1, 2], ["longer"]), ([90, 99], ["shorter"]), ([1, 99], [])]
)
def test_a_length_outside_the_range_is_a_finding(make_pool, length, faults):
    with study_of(make_pool(CARDS, f"[balance]\nlength = {length}", **LISTS)) as study:
        assert [at.subject for at in length_findings(play_field(study, Band()))] == faults
