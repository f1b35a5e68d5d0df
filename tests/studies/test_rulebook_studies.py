"""The studies, on games with a rulebook."""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import decklab
from decklab.decks.generation import swapped
from decklab.decks.legality import is_legal
from decklab.decks.pack_recipe import DRAFT, SEALED, recipe_of
from decklab.games.registry import game_of
from decklab.studies.balance.habits import passing_share
from decklab.studies.efforts import BUILD_SEARCH, MATCHUPS
from decklab.studies.limited.bots import with_tastes
from decklab.studies.limited.card_set import CardSet
from decklab.studies.limited.events import Format, enter
from decklab.studies.limited.strength import Opinions, open_mind
from decklab.studies.roster import roster_of
from decklab.studies.study import Options, open_study
from tests.render.conftest import only_charts as only_charts
from tests.render.efforts import TINY

INVENTED = Path(__file__).parents[1] / "invented"


def studying(pool, agent=None, effort=TINY):
    roster = roster_of(pool, pool.decks(), agent, 0)
    return open_study(pool, roster, Options(effort, agent=agent))


def have_decks(pool, event):
    format_ = Format(event, recipe_of(pool, event))
    cards = CardSet(pool, format_.recipe)
    bots = with_tastes(Opinions.of(cards, open_mind(cards).mean), 80, np.random.default_rng(0))
    return enter(format_, bots, seed=0).has_deck.mean()


@pytest.mark.slow
def test_a_report_on_a_game_of_points_speaks_of_points(tmp_path, only_charts, short_lessons):
    only_charts("matchups", "endings")
    whole = decklab.load_pool("race", rules={"deck.size": 12, "deck.copies": 6})
    pool = replace(whole, cards=tuple(at for at in whole.cards if not at.text("effect"))[:6])
    ids = [card.id for card in pool.cards if card.type != "Token"]
    decks = [decklab.Deck(f"d{n}", pool, dict.fromkeys(ids[n : n + 2], 6)) for n in (0, 2, 4)]
    data = decklab.balance_report(pool, decks=decks, out=tmp_path, effort=TINY).to_dict()
    text = re.sub(
        r"(?s)<script.*?</script>|<style.*?</style>|<[^>]*>",
        " ",
        (tmp_path / "index.html").read_text("utf-8"),
    )
    assert "a quarter of the 20 points that it takes to win" in text
    assert not re.search(r"\blife\b", text)
    assert len(data["three_players"]) == 1
    assert {row["option"] for row in data["rulings"]} == {"combat.damage", "combat.strikes_back"}
    assert data["player_check"]["agent"] == "learned:8"


def test_only_a_score_with_a_goal_has_comebacks():
    pools = map(decklab.load_pool, ["lanes", "race", INVENTED / "spice-market"])
    assert [game_of(pool).score_span(pool.decks()[0]) for pool in pools] == [30, 20, 0]


def test_a_tie_break_is_a_stall_unless_the_game_is_meant_to_end_so():
    long, short = (decklab.load_pool("race", rules={"end.turn_limit": n}) for n in (120, 16))
    assert ["tie-break" in game_of(pool).stalls for pool in (long, short)] == [True, False]


def test_a_turn_of_several_phases_can_be_passed():
    with studying(decklab.load_pool("blockers"), "random") as study:
        assert passing_share(study, "test").low > 0.01


def test_longer_games_get_fewer_but_for_the_matchups():
    blocks = {}
    for name in "mana-duel", "blockers":
        with studying(decklab.load_pool(name)) as study:
            blocks[name] = study.screening.blocks(BUILD_SEARCH), study.blocks(MATCHUPS)
    assert blocks["mana-duel"][0] > blocks["blockers"][0]
    assert blocks["mana-duel"][1] == blocks["blockers"][1]


def test_a_kept_set_up_is_not_used_for_other_cards_outside_the_deck():
    deck = decklab.load_pool(INVENTED / "golem-sumo").deck("basalt")
    parts = swapped(deck, "Glaze", "Chimney")
    assert parts.counts.keys() == deck.counts.keys()
    game = game_of(deck.pool)
    assert game.set_up([deck, deck]) != game.set_up([parts, deck])


def test_rules_with_other_features_get_a_player_of_their_own(short_lessons):
    pool = decklab.load_pool("lanes")
    with studying(pool) as study:
        healing, wider = (
            study.with_pool(pool.with_rules(rules))
            for rules in ({"combat.damage": "heals"}, {"zones.field.lanes": 3})
        )
    assert healing.agents == study.agents != wider.agents


@pytest.mark.slow
def test_a_deck_is_built_with_a_golem_and_a_second_deck():
    pool = decklab.load_pool(INVENTED / "golem-sumo")
    owned, against = decklab.packs(pool).owned, pool.decks()[:1]
    deck = decklab.build(
        pool, against=against, owned=owned, keep=["Boiler"], agent="random", effort=TINY
    ).deck
    types = [card.type for card, copies in deck.entries() for _ in range(copies)]
    assert (is_legal(deck), types.count("Golem"), types.count("Part")) == (True, 1, 6)
    assert "Boiler" in deck.counts


def test_sealed_players_all_get_a_second_deck():
    assert have_decks(decklab.load_pool(INVENTED / "golem-sumo"), SEALED) == 1


@pytest.mark.parametrize("name", ["mana-duel", "blockers"])
def test_drafters_keep_to_the_factions_that_a_deck_may_have(name):
    assert have_decks(decklab.load_pool(name), DRAFT) > 0.9


def test_a_game_that_two_cannot_play_is_not_studied_as_a_duel():
    with pytest.raises(decklab.InputError, match="takes at least 3 players"):
        decklab.build(decklab.load_pool(INVENTED / "haunted-house"))
