"""A small game to teach, and ways to have and to score its players."""

from math import sqrt

import decklab
from decklab.players.agents import parse_agent
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from tests.engine.small_pool import small_pool

CARDS = "Curse,Spell,,,,play: lose 3,\nBolt,Spell,,,,play: damage 2 to anything,\n" + "".join(
    f"Guard {n},Minion,{n % 3},{n},guard,,\n" for n in range(1, 7)
)
DECK = "3 Imp\n3 Ogre\n2 Pit\n3 Curse\n3 Bolt\n"


def small_game(tmp_path):
    return small_pool(tmp_path, cards=CARDS, deck=DECK)


def taught(pool, name="learned", jobs=None):
    """The player, and the stages that it went through first."""
    stages = set()
    practice = Practice(pool, jobs=jobs, meter=Meter(lambda stage, *_: stages.add(stage)))
    return practice.given_to(parse_agent(name)), stages


def score(decks, agents, games):
    return decklab.matchup(decks, agent=agents, games=games).to_dict()["decks"][0]["score"]


def margin(games):
    """Three standard errors of an even score."""
    return 3 * sqrt(0.25 / games)
