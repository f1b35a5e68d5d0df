"""The numbers that a designer could change, and which way each is stronger."""

import re

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.studies.balance.dominance import dominated_cards
from tests.rulebook.samples import DUEL, DUEL_CARDS, RACE, RACE_CARDS, edited, load

TEXTS = "keywords", "effect", "requires"


@pytest.fixture(scope="module")
def duel(tmp_path_factory):
    keywords = 'burn = "turn: lose N"\nslow = "always: cannot attack"\n'
    return load(tmp_path_factory.mktemp("duel"), DUEL + keywords)


def imp_with(pool, text, column="effect"):
    return pool.with_changes({f"Imp.{column}": text}).card("Imp")


def in_text(pool, card):
    return [at for at in game_of(pool).parameters(card) if at.column in TEXTS]


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("play: damage 3 to anything, lose 2", [1, -1]),
        ("play: damage 1 to allies, damage 2 to enemies, damage 3 to all", [-1, 1, 0]),
        ("play: heal 2 to opponent", [-1]),
        ("play: destroy 2 enemies with attack <= 3", [1, 1]),
        ("play: destroy enemy with attack >= 5", [-1]),
        ("play: buff enemy -2/+1", [-1, -1]),
        ("play: buff any -2/-2", [-1, -1]),
        ("always: buff Spells in hand cost -1", [-1]),
        ("always: buff Spells in enemy hand cost +1", [1]),
        ("play: mana -2, max mana +1", [-1, 1]),
        ("activate (pay 2 mana) if life <= 10: draw 1", [-1, 1, 1]),
        ("turn if count allies >= 3: lose 1", [1, -1]),
        ("play: draw (4 - count allies), lose (count allies - 2)", [1, 1]),
        ("play: opponent does draw 2, each player does draw 1", [-1, 0]),
        ("play: exile enemy, owner of it does heal 3", [-1]),
        ("play: opponent does damage 1 to ally", [1]),
        ("attacked: damage 1 to trigger; ally summoned: damage 1 to trigger", [1, -1]),
        ("would take damage: increase 1; would deal damage: increase 1", [-1, 1]),
        ("armour 2, burn 1; play: give enemy burn 2", [1, -1, 1]),
        ("play: set attack of enemy to 1", [-1]),
        ("play: take card from top 3", [1]),
    ],
)
def test_the_way_of_each_number(duel, text, ways):
    assert [at.way for at in in_text(duel, imp_with(duel, text))] == ways


def test_a_requirement_is_better_the_easier_it_is(duel):
    card = imp_with(duel, "life <= 9 and tribute 2 and pay 3 life", "requires")
    assert [(at.value, at.way) for at in in_text(duel, card)] == [(9, 1), (2, -1), (3, -1)]


@pytest.mark.parametrize(
    ("text", "index", "value", "written"),
    [
        ("play: buff ally +1/+0", 1, -1, "play: buff ally +1/-1"),
        ("play: buff enemy − 1/0", 0, 2, "play: buff enemy +2/0"),
        ("play: buff ally 1/1", 0, -1, "play: buff ally -1/1"),
        ("play: mana -2", 0, 1, "play: mana -1"),
        ("play:  DRAW (1+counters), heal 9", 1, 10, "play:  DRAW (1+counters), heal 10"),
    ],
)
def test_a_number_is_changed_where_it_was_typed(duel, text, index, value, written):
    card = imp_with(duel, text)
    changed = game_of(duel).with_parameter(card, in_text(duel, card)[index], value)
    assert changed.text("effect") == written


@pytest.mark.parametrize("name", ["mana-duel", "blockers", "lanes", "race"])
def test_every_number_on_a_bundled_card_can_be_changed_alone(name):
    pool = decklab.load_pool(name)
    game = game_of(pool)
    for card in pool.cards:
        typed = re.findall(r"\d+", " ".join(map(card.text, TEXTS)))
        assert [str(abs(at.value)) for at in in_text(pool, card)] == typed
        values = [at.value for at in game.parameters(card)]
        for place, parameter in enumerate(game.parameters(card)):
            for value in parameter.value + 1, max(parameter.least, parameter.value - 1):
                changed = game.with_parameter(card, parameter, value)
                expected = [*values[:place], value, *values[place + 1 :]]
                assert [at.value for at in game.parameters(changed)] == expected


def test_stats_and_a_players_numbers_go_by_what_the_rulebook_does_with_them(duel, tmp_path):
    assert game_of(duel).directions == {"cost": -1, "attack": 1, "health": 1}
    race = load(tmp_path, RACE, RACE_CARDS + 'Cy,Walker,1,30,"play: points +1, shame +1"\n')
    assert game_of(race).directions == {"fame": 1, "age": 0}
    assert [at.way for at in in_text(race, race.card("Cy"))] == [1, -1]


def test_no_card_is_dominated_through_a_stat_whose_worth_is_open(tmp_path):
    race = load(tmp_path / "a", RACE, RACE_CARDS + "Cy,Walker,3,30,\n")
    assert [(row.id, row.by_id) for row in dominated_cards(race)] == [("Ann", "Cy")]
    curses = edited(DUEL, 'attaches_to = "ally"', 'attaches_to = "enemy"')
    pool = load(tmp_path / "b", curses, DUEL_CARDS + "Hex,Charm,,2,-3,-3\n")
    assert dominated_cards(pool) == []
    assert [at.way for at in game_of(pool).parameters(pool.card("Hex"))] == [-1, -1, -1]


def test_a_creature_keeps_some_health(duel):
    floors = {at.column: at.least for at in game_of(duel).parameters(duel.card("Imp"))}
    assert floors == {"cost": 0, "attack": 0, "health": 1}


def test_clauses_are_alike_but_for_their_numbers(duel):
    def clauses(text):
        return game_of(duel).clauses(imp_with(duel, text))[1:]

    small, large, other = map(clauses, ["play: mana +1", "PLAY: mana +3", "play: mana -1"])
    assert small[0].wording == large[0].wording != other[0].wording
    assert (large[0].way, large[0].numbers, other[0].way) == (1, ((3, 1),), -1)
    assert [at.way for at in clauses("taunt, slow; play: give enemy slow")] == [1, -1, 1]
