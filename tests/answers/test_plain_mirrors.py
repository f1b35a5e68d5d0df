"""Decks of one plain card are played out, though neither side can gain much by fighting."""

import pytest

import decklab
from tests.answers.pools import AGENTS, HALLOWED_GROUNDS, LIVING_HELL, pool_in

each_agent = pytest.mark.parametrize("agent", AGENTS)
each_card = pytest.mark.parametrize("stats", ["3,3", "2,3", "3,2", "1,1", "2,5", "300,300"])
GAMES = 20


def played(pool, agent):
    """The endings of some games, and whether anybody attacks in the first."""
    decks = [pool.deck("plain")] * 2
    endings = decklab.matchup(decks, agent=agent, games=GAMES).to_dict()["endings"]
    return endings, " attacks " in decklab.replay(decks, agent=agent).to_text()


@each_agent
@each_card
def test_creatures(tmp_path, agent, stats):
    cards, life = f"{LIVING_HELL}Grunt,Creature,{stats},,\n", 2000 if "00" in stats else 20
    pool = pool_in(tmp_path, cards, {"plain": {"Grunt": 20}}, life=life)
    endings, attacked = played(pool, agent)
    assert attacked
    assert endings.get("stalemate", 0) + endings.get("unfinished", 0) == 0


@pytest.mark.parametrize("stats", ["3,3", "2,3", "2,5"])
def test_a_player_who_has_walls_does_not_lose(tmp_path, stats):
    """One such creature in defense can never be passed, so either player can force a tie."""
    pool = pool_in(tmp_path, f"{LIVING_HELL}Grunt,Creature,{stats},,\n", {"plain": {"Grunt": 20}})
    result = decklab.matchup([pool.deck("plain")] * 2, agent="learned", games=GAMES)
    assert result.to_dict()["ties"] == GAMES


@each_agent
@each_card
def test_braves(tmp_path, agent, stats):
    """A deck may run out in a slow game, but not in most."""
    cards = f"{HALLOWED_GROUNDS}Grunt,Brave,grey,{stats},2,,\n"
    decks = {"plain": {"Keep": 1, "Field": 8, "Marsh": 8, "Grunt": 34}}
    endings, attacked = played(
        pool_in(tmp_path, cards, decks, times=100 if "00" in stats else 1), agent
    )
    assert attacked
    assert endings["castle"] > GAMES / 2
