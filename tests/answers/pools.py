"""Pools for testing answers, written as a designer would and read through the public interface.

A number in braces is a stat or an amount of life, and one in brackets a Cost or an Area.
"""

import re
from itertools import combinations

import decklab

AGENTS = {"learned": 300, "heuristic": 1000, "aggressive": 1000, "search:8": 24}
"""The games that each plays in a matchup."""

LIVING_HELL = """\
name,type,attack,defense,effect,requires
Newt,Creature,{2},{1},play: damage {1},
Jackal,Creature,{4},{1},,
Moth,Creature,{2},{2},always: direct,
Ogre,Creature,{5},{2},turn: lose {1},
Zealot,Creature,{5},{3},,pay {2} life
Spark,Spell,,,play: damage {3},
Rally,Spell,,,play: buff allies +{2}/+{0} this turn,
Turtle,Creature,{1},{5},always: guard,
Monk,Creature,{3},{4},destroyed: heal {2},
Knight,Creature,{4},{3},,
Seer,Creature,{3},{2},play: take creature from deck,
Titan,Elite,{7},{6},always: pierce,graveyard creatures >= 3
Martyr,Elite,{6},{4},,life <= {9}
Net,Trap,,,enemy attack: destroy trigger with attack <= {4},
Axe,Weapon,{3},{0},,
Dirk,Weapon,{1},{1},,
"""
HALLOWED_GROUNDS = """\
name,type,colour,attack,defense,cost,area,capacity
Keep,Castle,grey,,{28},,[11],
Field,Ground,grey,,{5},[0],[5],3
Marsh,Ground,grey,,{3},[0],[6],3
Archer,Brave,grey,{4},{3},[2],,
Pikeman,Brave,grey,{3},{5},[2],,
Giant,Brave,grey,{5},{5},[4],,
Page,Brave,grey,{1},{4},[1],,
Squire,Brave,grey,{2},{5},[2],,
Scout,Brave,grey,{3},{3},[1],,
"""
_GROUNDS = {"Keep": 1, "Field": 7, "Marsh": 6}
DECKS = {
    LIVING_HELL: {
        "fast": {"Newt": 5, "Jackal": 5, "Moth": 4, "Ogre": 3, "Zealot": 2, "Spark": 3, "Rally": 2},
        "slow": {"Turtle": 5, "Monk": 6, "Knight": 4, "Titan": 1, "Martyr": 1, "Net": 4},
        "armed": {"Knight": 4, "Monk": 4, "Seer": 3, "Moth": 3, "Axe": 4, "Dirk": 3, "Net": 2},
    },
    HALLOWED_GROUNDS: {
        "fast": _GROUNDS | {"Archer": 10, "Scout": 8, "Squire": 8},
        "slow": _GROUNDS | {"Pikeman": 10, "Giant": 8, "Page": 8},
        "mixed": _GROUNDS | {"Archer": 6, "Pikeman": 6, "Page": 6, "Squire": 8},
    },
}


def pool_in(folder, cards, decks=None, *, times=1, area_times=1, life=20):
    text = re.sub(r"\{(\d+)\}", lambda found: str(int(found[1]) * times), cards)
    text = re.sub(r"\[(\d+)\]", lambda found: str(int(found[1]) * area_times), text)
    (folder / "decks").mkdir(parents=True)
    (folder / "cards.csv").write_text(text)
    if "effect" in cards:
        (folder / "rules.toml").write_text(f"life = {life * times}\n")
    for name, counts in (decks or DECKS[cards]).items():
        lines = (f"{copies} {card}\n" for card, copies in counts.items())
        (folder / "decks" / f"{name}.txt").write_text("".join(lines))
    return decklab.load_pool(folder)


def scores(pool, agent, games=None):
    """Of the first deck in each matchup, in points. Every pool is dealt the same games."""
    results = (
        decklab.matchup(decks, agent=agent, games=games or AGENTS[agent], seed=25, jobs=1)
        for decks in combinations(pool.decks(), 2)
    )
    return [100 * result.to_dict()["decks"][0]["score"] for result in results]
