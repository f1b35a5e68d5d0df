"""Numbers that cannot change a game change no answer.

Both sides are dealt the same games, so a player who is not swayed gives the very same scores. The
tolerances are the designer's, and need no allowance for chance.
"""

from itertools import pairwise

import pytest

import decklab
from tests.answers.pools import AGENTS, DECKS, HALLOWED_GROUNDS, LIVING_HELL, pool_in, scores

pytestmark = pytest.mark.filterwarnings("ignore:.*can never be played", "ignore:.*looks for")
each_agent = pytest.mark.parametrize("agent", AGENTS)
each_game = pytest.mark.parametrize("cards", DECKS, ids=["living-hell", "hallowed-grounds"])

NEVER = "graveyard creatures >= 60"


def with_idol(folder, row, **scale):
    """The deck that holds it can also fetch it."""
    decks = DECKS[LIVING_HELL]
    decks = {"armed": decks["armed"] | {"Idol": 2}, "slow": decks["slow"]}
    return pool_in(folder, f"{LIVING_HELL}Idol,{row}\n", decks, **scale)


@each_agent
@pytest.mark.parametrize(
    "row",
    [
        f"Creature,N,1,,{NEVER}",
        f"Creature,1,N,,{NEVER}",
        f"Creature,1,1,play: damage N; turn: heal N,{NEVER}",
        f"Spell,,,play: damage N,{NEVER}",
        f"Weapon,N,N,,{NEVER}",
        "Creature,N,N,,life <= 0",
        "Creature,N,N,,tribute 5",
        "Creature,N,N,,count enemies >= 4 and life <= 15",
        'Creature,N,N,,"tribute 1 with name ""Ogre"""',
    ],
)
def test_the_numbers_on_a_card_that_can_never_be_played(tmp_path, agent, row):
    small, huge = (with_idol(tmp_path / n, row.replace("N", n)) for n in ("1", "999"))
    assert scores(huge, agent) == pytest.approx(scores(small, agent), abs=2)


@pytest.mark.parametrize(
    "needs", ["graveyard creatures >= 2", "life <= 15", "count enemies >= 1", "tribute 1"]
)
def test_but_those_on_a_card_that_can_be_do_count(tmp_path, needs):
    small, huge = (with_idol(tmp_path / n, f"Creature,{n},1,,{needs}") for n in ("1", "999"))
    assert scores(huge, "heuristic")[0] > scores(small, "heuristic")[0] + 5


def test_a_brave_that_fits_no_ground_never_reaches_a_game(tmp_path):
    pool = pool_in(tmp_path, HALLOWED_GROUNDS).with_changes({"Giant.cost": 7})
    with pytest.raises(decklab.IllegalDeckError, match="Giant"):
        decklab.matchup([pool.deck("fast"), pool.deck("slow")], agent="heuristic", games=2)


@each_agent
def test_no_step_in_a_dead_cards_attack_makes_a_player_jump(tmp_path, agent):
    pool = with_idol(tmp_path, f"Creature,1,1,,{NEVER}", times=2)
    first, *rest = (
        scores(pool.with_changes({"Idol.attack": attack}), agent) for attack in (1, 7, 8, 13, 30)
    )
    assert rest == [pytest.approx(first, abs=2)] * len(rest)


def test_compare_finds_nothing_in_such_an_edit(tmp_path):
    pool = with_idol(tmp_path, f"Creature,1,1,,{NEVER}")
    edited = pool.with_changes({"Idol.attack": 999})
    result = decklab.compare(pool, edited, agent="learned", effort="quick", practice=0)
    assert [row["change"] for row in result.to_dict()["matchups"]] == [0, 0]


@each_agent
@each_game
@pytest.mark.parametrize("times", [2, 10, 100])
def test_the_unit_of_stats_and_life(tmp_path, cards, agent, times):
    plain, scaled = (pool_in(tmp_path / str(by), cards, times=by) for by in (1, times))
    assert scores(scaled, agent) == pytest.approx(scores(plain, agent), abs=3)


@each_agent
def test_the_unit_of_cost_and_area(tmp_path, agent):
    plain, scaled = (pool_in(tmp_path / str(by), HALLOWED_GROUNDS, area_times=by) for by in (1, 10))
    assert scores(scaled, agent) == pytest.approx(scores(plain, agent), abs=3)


@each_agent
@pytest.mark.parametrize(
    ("cards", "edit"),
    [(LIVING_HELL, {"Monk.defense": 401}), (HALLOWED_GROUNDS, {"Pikeman.defense": 501})],
    ids=["living-hell", "hallowed-grounds"],
)
def test_one_number_off_the_pools_grid(tmp_path, cards, edit, agent):
    """With every Attack in hundreds, this edit decides no combat. Nor is life the usual here."""
    plain = pool_in(tmp_path / "plain", cards, life=26)
    edited = pool_in(tmp_path / "edited", cards, life=26, times=100).with_changes(edit)
    games = max(AGENTS[agent], 70)  # With fewer, one game would be more than the tolerance.
    assert scores(edited, agent, games) == pytest.approx(scores(plain, agent, games), abs=3)


def test_one_swapped_copy_moves_a_score_as_little_as_the_next(hallowed):
    """Here the deck's Attack for its Cost passes a point at which openings could all change."""
    pool = hallowed.with_changes({"Dread Spot (12).area": 5})

    def score(swaps):
        counts = {"1": 1, "12": 13, "13": 6 + swaps, "14": 14, "15": 8, "16": 9 - swaps}
        decks = [decklab.Deck("purple", pool, counts), pool.deck("dusk")]
        return decklab.matchup(decks, agent="heuristic", games=10_000).decks["score"][0]

    # Each Witcher that becomes a Warlock adds about a point, and a score's error is half of one.
    for before, after in pairwise(map(score, range(5))):
        assert after > before - 0.01
