import pytest

from decklab.optimize.race import Round, race, rounds_by_thirds
from decklab.studies.efforts import FEWEST_IN_RACE, Budget


def run(costs, survivors, **options):
    """Races candidates with known costs in each round. Gives the survivors, and who played."""
    played = []

    def play(candidates, budget):
        played.append("".join(candidates))
        return [costs[name][len(played) - 1] for name in candidates]

    rounds = [Round(Budget(), count) for count in survivors]
    entrants = race(list(costs), rounds, play, sum, **options)
    return {entrant.candidate: entrant.outcomes for entrant in entrants}, played


def test_only_survivors_play_on_and_every_round_counts():
    best, played = run({"a": (9, 0), "b": (1, 3), "c": (3, 2), "d": (8, 0)}, [2, 1])
    assert (best, played) == ({"b": (1, 3)}, ["abcd", "bc"])


def test_of_equals_the_earlier_wins():
    assert list(run({"b": (1,), "a": (1,), "c": (1,)}, [2])[0]) == ["b", "a"]


@pytest.mark.parametrize(("wildcard", "expected"), [(lambda costs: -costs[-1], "ac"), (sum, "a")])
def test_a_wildcard_survives_whatever_its_cost_and_only_once(wildcard, expected):
    best, _ = run({"a": (1,), "b": (2,), "c": (3,)}, [1], wildcard=wildcard)
    assert "".join(best) == expected


@pytest.mark.parametrize(
    ("candidates", "keep", "survivors"), [(20, 1, [7, 3, 1]), (60, 3, [20, 7, 3]), (2, 3, [3])]
)
def test_rounds_keep_a_third_and_share_the_blocks(candidates, keep, survivors):
    rounds = rounds_by_thirds(candidates, keep, blocks=900)
    assert [round_.survivors for round_ in rounds] == survivors
    assert sum(round_.budget.for_each_of(1) for round_ in rounds) == 900
    assert rounds[0].budget.for_each_of(1000) == FEWEST_IN_RACE
