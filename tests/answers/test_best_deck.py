"""`build` finds the deck that a player would."""

import pytest

import decklab
from decklab.studies.efforts import Effort
from tests.optimize.conftest import make_pool as make_pool


@pytest.mark.slow
def test_the_one_great_card_of_a_poor_colour_is_found(make_pool):
    """Every mixed green deck is worse than every grey one."""
    greys = [f"Guard {n},Brave,grey,3,{2 + n},2,," for n in range(1, 5)]
    greens = [f"Weed {n},Brave,green,0,{n},2,," for n in range(1, 4)]
    cards = """
        name,type,colour,attack,defense,cost,area,capacity
        Keep,Castle,grey,,30,,12,
        Yard,Ground,grey,,4,0,5,4
        Wall,Ground,grey,,5,0,4,4
        Glade,Ground,green,,4,0,5,4
        Bear,Brave,green,5,6,2,,
    """ + "\n".join(greys + greens)
    guards = ", ".join(f"8 Guard {n}" for n in range(1, 5))
    pool = make_pool(cards, grey=f"1 Keep, 9 Yard, 9 Wall, {guards}")
    built = decklab.build(pool, agent="heuristic", effort=Effort("small", 0.03, 0))
    assert built.deck.counts.get("Bear", 0) > 25
    assert built.to_dict()["score"] > 0.85
