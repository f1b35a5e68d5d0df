"""Balancing a pool against players who build."""

from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

import decklab
from decklab.decks.legality import is_legal
from decklab.optimize.decks import meta
from decklab.optimize.decks.constraints import Constraints
from decklab.optimize.decks.likeness import are_akin
from decklab.optimize.decks.opponents import Opponents
from decklab.optimize.decks.search import DeckSearch
from decklab.optimize.decks.variety import variety_of
from decklab.optimize.metagame import curbing
from decklab.optimize.metagame.beliefs import Belief, Beliefs, Evidence
from decklab.optimize.metagame.deck_rules import copy_limit, least_size
from decklab.optimize.metagame.flattening import mend
from decklab.optimize.metagame.revision import Edit, Revision
from decklab.optimize.metagame.rounds import Rounds
from decklab.optimize.metagame.standings import Standings
from decklab.optimize.patches.space import Limits, PatchSpace
from decklab.studies import efforts
from decklab.studies.efforts import Effort
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study

QUICK = {"agent": "heuristic", "effort": Effort("small", 0.03, 0)}
# The tags keep any two from being duplicates. Feast has no number that can come down.
PLAIN = "\n".join(f"Brute {n},Creature,4,2,,Tribe{n}" for n in range(1, 9))
CARDS = f"""
    name,type,attack,defense,effect,tags
    {PLAIN}
    Titan,Creature,8,2,,Giant
    Feast,Spell,,,play: destroy enemies; play: draw 1,
"""
LISTS = {
    "one": "3 Brute 1, 3 Brute 2, 3 Brute 3, 3 Brute 4, 3 Feast",
    "other": "3 Brute 5, 3 Brute 6, 3 Brute 7, 3 Brute 8, 3 Brute 1",
}


@pytest.fixture
def few_rounds(monkeypatch):
    monkeypatch.setattr(efforts, "META_ROUNDS", 2)
    monkeypatch.setattr(meta, "MOST_REPLIES", 1)
    monkeypatch.setattr(meta, "MOST_KINDS", 1)


def study_of(pool):
    return open_study(pool, roster_of(pool, pool.decks(), "heuristic", 0), Options(jobs=1))


def revision_of(study):
    space = PatchSpace(study, study.cards, Limits())
    return Revision.of(space, study.pool, study.cards, space.no_change)


def test_beliefs_find_what_each_thing_adds_and_grow_surer_with_each_batch():
    rng, truth = np.random.default_rng(0), {"a": 1.0, "b": -0.5, "c": 0.0}
    beliefs, spreads = Beliefs(lambda _: Belief(0, 2)), []
    for _ in range(3):
        leads = rng.choice([-1.0, 0, 1], (200, 3))
        wins = rng.binomial(20, 1 / (1 + np.exp(-leads @ list(truth.values()))))
        rows = (dict(zip(truth, row, strict=True)) for row in leads)
        beliefs.learn([Evidence(row, won, 20) for row, won in zip(rows, wins, strict=True)])
        spreads.append(beliefs["a"].spread)
    assert spreads[0] > spreads[1] > spreads[2]
    for key, value in truth.items():
        assert beliefs[key].mean == pytest.approx(value, abs=4 * beliefs[key].spread)
    assert beliefs["unseen"] == Belief(0, 2)


def test_variety_counts_unlike_decks_that_keep_up(make_pool):
    pool = make_pool(CARDS)

    def deck(name, *numbers):
        return decklab.Deck(name, pool, {f"Brute {n}": 3 for n in numbers})

    # The best is like both of the next two, which share nothing.
    scored = [
        (deck("middle", 3, 4, 5, 6), 0.5),
        (deck("left", 1, 2, 3, 4), 0.47),
        (deck("right", 5, 6, 7, 8), 0.45),
        (decklab.Deck("weak", pool, {"Titan": 12}), 0.44),
    ]
    variety = variety_of(scored, pool.cards)
    assert (variety.decks, variety.cards, variety.pool_cards) == (["left", "right"], 8, 10)


@pytest.mark.slow
def test_meta_seeks_unlike_decks_where_no_reply_is_needed(make_pool):
    """Any five of these equal cards make a deck as good as the one list."""
    cards = f"name,type,attack,defense,effect,tags\n{PLAIN}\nBrute 9,Creature,4,2,,Tribe9"
    pool = make_pool(cards, "max_copies = 3", only=LISTS["other"])
    data = decklab.meta(pool, size=15, agent="heuristic", effort=Effort("small", 0.1, 0)).to_dict()
    kinds = [deck for deck in data["decks"] if deck["name"] in data["variety"]["decks"]]
    assert len(kinds) >= 2 and data["variety"]["cards"] >= 8
    one, other = (Counter({at["id"]: at["count"] for at in deck["cards"]}) for deck in kinds[:2])
    assert (one & other).total() <= 7


def test_a_search_starts_in_colours_that_have_not_been_tried():
    pool = decklab.load_pool("mana-duel")
    *tried, left = pool.decks()
    with study_of(pool) as study:
        search = DeckSearch(Opponents(study, "kind"), Constraints.of(pool, 30), "new", tried)
        found = search.run("Searching", efforts.Budget(200))
    assert [are_akin(found, deck) for deck in (*tried, left)] == [False, False, False, True]


def test_an_edit_leaves_the_larger_stat_no_smaller(make_pool):
    with study_of(make_pool(CARDS + "Even,Creature,4,3,,Elf", **LISTS)) as study:
        revision = revision_of(study)
    attack, _ = revision.space.indices_of("Even")
    assert revision.allows(Edit("Even", attack, -1))
    assert not revision.allows(Edit("Even", attack, -2))


@pytest.mark.parametrize(
    ("table", "limits"),
    [("", [1, 2]), ('lock = ["Titan"]', []), ('only_stats = ["attack"]', [])],
)
def test_a_limit_is_an_edit_unless_the_pool_forbids_it(make_pool, table, limits):
    with study_of(make_pool(CARDS, f"[balance]\n{table}", **LISTS)) as study:
        options = revision_of(study).options("Titan", held=3)
    assert [edit.limit for edit in options if edit.limit] == limits


def rounds_of(study):
    return Rounds(revision_of(study), study.decks, 15, efforts.FLATTENING)


def test_weakening_most_cards_does_not_make_the_rest_seem_strong(make_pool):
    with study_of(make_pool(CARDS, "max_copies = 3", **LISTS)) as study:
        rounds = rounds_of(study)
    for name in (f"Brute {n}" for n in range(1, 8)):
        assert rounds.make(Edit(name, rounds.revision.space.indices_of(name)[0], -1))
    leads = rounds.leads()
    assert leads["Brute 8"] == pytest.approx(0, abs=0.2)
    assert leads["Brute 1"] < -1


def test_an_edit_moves_the_decks_that_hold_its_card(make_pool):
    with study_of(make_pool(CARDS, "max_copies = 3", **LISTS)) as study:
        rounds = rounds_of(study)
    attack, _ = rounds.revision.space.indices_of("Brute 5")
    one, other = Standings(rounds, study.decks, [0, 0]).moved_by(Edit("Brute 5", attack, 1))
    assert (one, other) == (0, pytest.approx(rounds.ratings.of_step(attack).mean * 3 / 15))


@pytest.mark.parametrize(("score", "is_mended"), [(0.5, False), (0.2, True)])
def test_a_deck_that_falls_short_is_lifted_though_no_card_stands_out(make_pool, score, is_mended):
    with study_of(make_pool(CARDS, "max_copies = 3", **LISTS)) as study:
        rounds = rounds_of(study)
    one, other = study.decks
    assert mend(rounds, [(one, 0.5), (other, score)]) == is_mended
    changes = rounds.revision.changes()
    assert bool(changes) == is_mended
    assert all(at.id in other.counts.keys() - one.counts and at.after > at.before for at in changes)


@pytest.mark.slow
def test_an_edit_stays_allowed_if_it_was_blamed_beside_one_that_is_dropped(make_pool, monkeypatch):
    monkeypatch.setattr(curbing, "_upsets", lambda *_: True)
    with study_of(make_pool(CARDS, '[balance]\nonly_stats = ["attack"]', **LISTS)) as study:
        rounds, built = rounds_of(study), decklab.Deck("built", study.pool, {"Titan": 15})
        space = rounds.revision.space
        assert rounds.make(Edit("Brute 1", *space.indices_of("Brute 1"), 1))
        earlier, blamed = rounds.revision.patch, []

        def blame(patch):
            blamed.append(patch)
            space.bar("Brute 1", 1, space.no_change)
            return space.stepped_back(patch, ["Brute 1"])

        curbing.curb(rounds, SimpleNamespace(harmless=blame), built, 1)
    assert blamed and rounds.revision.patch == earlier
    assert space.can_play(earlier)


def test_a_rule_for_decks_bars_no_list(make_pool):
    pool = make_pool(CARDS, **LISTS)
    with study_of(pool) as study:
        assert copy_limit(study, study.decks) is None
        rules = copy_limit(study, [decklab.Deck("", pool, {"Titan": 15})]), least_size(study)
    assert [rule.change.cell for rule in rules] == ["max_copies = 3", "min_deck_size = 15"]
    ruled = pool.with_rules({**rules[0].options, **rules[1].options})
    assert all(map(is_legal, ruled.decks()))


@pytest.mark.slow
def test_tuning_for_the_meta_weakens_what_builders_take(make_pool, few_rounds, tmp_path):
    pool = make_pool(CARDS, **LISTS)
    result = decklab.tune(pool, goals=["meta"], out=tmp_path / "out", **QUICK)
    data, written = result.to_dict(), decklab.load_pool(tmp_path / "out")
    assert written.cards == result.pool.cards and written.rules == result.pool.rules
    assert written.rules["max_copies"] == 3
    assert written.card("Titan").stat("attack") < 8
    assert [deck.name for deck in written.decks() if is_legal(deck)] == ["one", "other"]
    before, after = (data["meta"][at]["variety"]["cards"] for at in ("before", "after"))
    assert after > before
    assert all(change["text"] in data["notes"] for change in data["changes"])


@pytest.mark.slow
def test_a_list_that_a_new_limit_breaks_is_written_anew(make_pool, few_rounds, tmp_path):
    lists = {**LISTS, "one": LISTS["one"].replace("Feast", "Titan")}
    pool = make_pool(CARDS, "max_copies = 3", **lists)
    only = {"only": ["Titan"], "only_stats": ["limit"]}
    data = decklab.tune(pool, goals=["meta"], out=tmp_path / "out", **only, **QUICK).to_dict()
    (change,), (refitted,) = data["changes"], data["refitted"]
    assert (change["kind"], change["name"], change["before"]) == ("limit", "Titan", 3)
    assert (refitted["name"], refitted["cut"]) == ("one", {"Titan": 3 - change["after"]})
    one, other = decklab.load_pool(tmp_path / "out").decks()
    assert is_legal(one) and sum(one.counts.values()) == 15
    assert other.path.read_bytes() == pool.deck("other").path.read_bytes()


def test_the_goal_meta_stands_alone(make_pool):
    with pytest.raises(decklab.InputError, match="stands alone"):
        decklab.tune(make_pool(CARDS, **LISTS), goals=["meta", "seats"])
