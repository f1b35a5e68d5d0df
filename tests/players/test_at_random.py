"""Among sites, the random player's lists outlast a turn. They must still hold each action once."""

import csv
from collections import Counter

import pytest

from decklab.engine.records.actions import SITE_SHIFT, Move, action_of
from decklab.games.bundled import bundled_pools
from decklab.model.pool import Deck
from decklab.players.at_random import can_be_paired
from tests.rulebook_engine.files import pool_of
from tests.support.checker import seat_decks

RULEBOOK = """
format = 1
name = "Camps"
players = [2, 3]
deck.size = [5, 50]
cards.labels = ["colour"]
player = { life = 30, hand.start = 7, empty_deck = "nothing" }
zones = { sites = {}, braves = {} }
types.Castle = { stats = ["defense", "area"], starts_in = "sites" }
types.Ground = { stats = ["defense", "cost", "area", "capacity"], goes_to = "sites" }
types.Brave = { stats = ["attack", "defense", "cost"], goes_to = "braves" }
sites = { area = "area", size = "cost", match = "colour", capacity = "capacity" }
combat = { health = "defense", damage = "heals", strikes_back = false, waits = false }
rules.opening = ""
end.turn_limit = 70
"""
READINGS = {
    "as it is": ("", ""),
    "attackers can fall": ("strikes_back = false", "strikes_back = true"),
    "creatures wait": ("waits = false", "waits = true"),
    "sites shelter": ('match = "colour"', 'match = "colour", shelter = true, home_attacks = true'),
    "a new creature replaces one": ("braves = {}", 'braves = { limit = 3, when_full = "replace" }'),
    "the start asks something": ('opening = ""', 'opening = "start: discard 2"'),
    "the start shrinks cards": ('opening = ""', 'opening = "start: buff Braves in hand cost -4"'),
    "an empty deck moves cards": ('"nothing"', '"summon Brave from graveyard"'),
}


def decks_under(rulebook, seats):
    cards = (bundled_pools()["hallowed-grounds"] / "cards.csv").read_text(encoding="utf-8")
    rows = list(csv.DictReader(cards.splitlines()))[:7]
    pool = pool_of(rulebook, rows)
    counts = {card.id: 1 if card.type == "Castle" else 4 for card in pool.cards}
    return [Deck(f"deck {seat}", pool, counts) for seat in range(seats)]


def drawable(pairings, side):
    for piece in pairings.ready:
        yield from (action_of(Move.ATTACK, piece, at, 0) for at in pairings.rosters[side].targets)
        yield from (action_of(Move.SWITCH, piece, 0, at << SITE_SHIFT) for at in pairings.sites)
    yield from pairings.others


@pytest.mark.parametrize("seats", [2, 3])
@pytest.mark.parametrize(("old", "new"), READINGS.values(), ids=READINGS)
def test_each_legal_action_can_be_drawn_in_one_way(old, new, seats):
    simulator, paired = seat_decks(decks_under(RULEBOOK.replace(old, new), seats))[0], 0
    game, pairings = simulator.game, simulator.session.room.pairings
    for number in range(5):
        simulator.deal(number)
        simulator.begin()
        while not simulator.over:
            legal, choice = simulator.legal_actions(), simulator.decide()
            assert choice in legal
            if can_be_paired(game):
                ways, paired = Counter(drawable(pairings, game.board.to_move)), paired + 1
                assert all(ways[action] == 1 for action in legal)
            simulator.take(choice)
    assert paired > 100
