"""What a rulebook with sites may say, how it is told, and what follows for its decks."""

from collections import Counter
from copy import deepcopy
from itertools import combinations
from random import Random

import pytest

from decklab.decks.generation import generate_deck
from decklab.decks.legality import check_deck
from decklab.errors import InputError
from decklab.games.registry import game_of
from decklab.model.pool import Deck
from decklab.rulebook.reader import read_rulebook
from decklab.rulebook.rules_page import rules_in_english
from tests.rulebook_engine.files import pool_of
from tests.rulebook_engine.generator.rulebooks import as_toml

FLEET = {
    "name": "Fleet",
    "deck": {"size": [4, 20]},
    "cards": {"labels": ["flag"]},
    "player": {"life": 20, "hand": {"start": 3}},
    "zones": {"sites": {}, "crew": {}},
    "types": {
        "Port": {"stats": ["area"], "starts_in": "sites"},
        "Ship": {"stats": ["health", "area", "size", "capacity"], "goes_to": "sites"},
        "Sailor": {"stats": ["attack", "health", "size"], "goes_to": "crew"},
        "Order": {},
    },
    "combat": {"damage": "heals"},
    "sites": {"match": "flag", "capacity": "capacity"},
}
_SHIP = {"type": "Ship", "health": 3, "size": 1, "capacity": 2}
_SAILOR = {"type": "Sailor", "attack": 2, "health": 2}
ROWS = [
    {"name": "Harbour", "type": "Port", "area": 4},
    {"name": "Sloop", "flag": "Red", "area": 2, **_SHIP},
    {"name": "Galleon", "flag": "Red", "area": 5, **_SHIP},
    {"name": "Junk", "flag": "Blue", "area": 3, **_SHIP},
    {"name": "Hulk", "flag": "Blue", "area": 9, **_SHIP, "size": 5},
    {"name": "Swab", "flag": "Red", "size": 1, **_SAILOR},
    {"name": "Gunner", "flag": "Red", "size": 4, **_SAILOR},
    {"name": "Diver", "flag": "Blue", "size": 2, **_SAILOR},
    {"name": "Salvo", "type": "Order", "effect": "play: damage 2"},
]


def fleet(changes=()):
    """None takes a key out."""
    design = deepcopy(FLEET)
    for path, value in dict(changes).items():
        *tables, key = path.split(".")
        table = design
        for name in tables:
            table = table[name]
        table[key] = value
        if value is None:
            del table[key]
    return as_toml(design)


@pytest.fixture(scope="module")
def pool():
    return pool_of(fleet(), ROWS)


@pytest.mark.parametrize(
    ("changes", "error"),
    [
        ({"combat": None}, "sites: Sites are for creatures that fight"),
        ({"combat.style": "blockers"}, "combat.style: Among sites, an attacker picks"),
        ({"zones.crew.lanes": 2}, "zones.crew.lanes: A game has sites or lanes"),
        ({"zones.sites": {"limit": 3, "when_full": "replace"}}, "when_full: A new site cannot"),
        ({"zones.bay": {}, "sites.zone": "bay"}, 'sites.zone: No type of card goes to "bay"'),
        ({"sites.zone": "hand"}, 'sites.zone: "hand" is not a zone in play'),
        ({"types.Ship": None, "sites.capacity": None}, "home_attacks: The home is the only site"),
        ({"types.Sailor.stats": ["attack", "health"]}, "sites.size: No creature has the stat"),
        ({"sites.capacity": "attack"}, "sites.capacity: No type of site has"),
        ({"sites.area": "size"}, "sites.size: That stat is sites.area already"),
        ({"types.Sailor.face_down": "may"}, "Sailor.face_down: Sites, and the creatures"),
        ({"types.Ship.face_down": "always"}, "Ship.face_down: Sites, and the creatures"),
        ({"types.Ship.creature": True}, "Ship.creature: It goes to"),
        ({"types.Ship.attaches_to": "ally"}, "Ship.attaches_to: A site cannot be attached"),
        ({"types.Ship.stats": ["area", "capacity"]}, 'Ship.stats: A site needs "health"'),
        ({"types.Port.stats": []}, 'Port.stats: A site needs "area"'),
        ({"types.Port.per_deck": [1, 2]}, "Port.per_deck: A card that starts in"),
        ({"types.Fort": FLEET["types"]["Port"]}, "Fort.starts_in: A player has one home"),
        ({"types.Mate": {"like": "Sailor", "starts_in": "crew"}}, "Mate.starts_in: At the start"),
        ({"types.Order.lasts_in": "sites"}, 'Order.lasts_in: Every card in "sites" is a site'),
    ],
)
def test_what_cannot_go_with_sites_is_refused(changes, error):
    with pytest.raises(InputError) as caught:
        read_rulebook(fleet(changes))
    assert error in str(caught.value)


@pytest.mark.parametrize(
    "changes",
    [
        {"types.Port": None},
        {"types.Fort": {"like": "Port"}},
        {"combat.damage": "stays", "sites": {}},
        {"combat.targets": "enemy Ship"},
        {"types.Ship": None, "sites": {"home_attacks": True}},
    ],
)
def test_what_can_is_read_and_told(changes):
    assert "Sites" in [at.heading for at in rules_in_english(read_rulebook(fleet(changes)))]


def test_the_rules_are_told():
    book = read_rulebook(fleet({"combat.falls": "below 0", "combat.damage": "heals at once"}))
    told = " ".join(line for section in rules_in_english(book) for line in section.lines)
    for sentence in (
        "may attack an enemy creature or site, or the opponent.",
        "A creature is destroyed when its damage exceeds its Health.",
        "Damage heals after each action.",
        "Every creature stands on a site of yours: a Port or a Ship.",
        "A creature must have the flag of its site, unless that is your Port.",
        "A site can come only while you have fewer copies of it than its Capacity.",
        "Creatures in your Port cannot attack.",
    ):
        assert sentence in told


def with_effect(name, effect):
    return pool_of(
        fleet(), [row | {"effect": effect} if row["name"] == name else row for row in ROWS]
    )


@pytest.mark.parametrize(
    ("name", "effect", "error"),
    [
        ("Salvo", "play: destroy enemy Port", 'a Port is a home, which "destroy" does not reach'),
        ("Salvo", "play: control enemy Port", "a Port is a home"),
        ("Salvo", "play: damage 2 to enemy Ship", "only an attack damages a site"),
        ("Salvo", "play: conceal ally", "always face up"),
        ("Sloop", "play: pick ally, attach this to it", "a site cannot be attached"),
        ("Harbour", "destroyed: draw 1", "never leaves play"),
        ("Harbour", "attacked: draw 1", 'Write "you attacked"'),
        ("Harbour", "guard", "an attack on a home is one on its player"),
        ("Harbour", "activate (tribute self): draw 1", "never leaves play"),
        ("Swab", "activate (tribute 1 Port): draw 1", "never leaves play"),
        ("Sloop", "pierce", "a Ship is not a creature"),
    ],
)
def test_a_text_that_could_do_nothing_among_sites_is_refused(name, effect, error):
    with pytest.raises(InputError) as caught:
        with_effect(name, effect)
    assert error in str(caught.value)


@pytest.mark.parametrize(
    ("name", "effect"),
    [
        ("Sloop", "guard; attacked: damage 1 to trigger; would take damage: prevent 1"),
        ("Sloop", "damaged: draw 1; destroyed by attack: draw 1"),
        ("Swab", "attacks that is a Ship: buff self attack +2 this turn"),
        ("Salvo", "play: heal 2 to ally Ship that is damaged, bounce enemy card"),
    ],
)
def test_a_text_may_know_that_sites_are_attacked(name, effect):
    assert with_effect(name, effect).warnings == ()


def test_more_area_and_capacity_and_less_size_are_stronger(pool):
    ways = game_of(pool).directions
    assert (ways["area"], ways["capacity"], ways["size"]) == (1, 1, -1)


def test_a_deck_is_warned_of_what_has_no_place(pool):
    def problems(**counts):
        found = check_deck(Deck("deck", pool, {"Harbour": 1, **counts}))
        return [(at.severity, at.message.partition(". ")[0]) for at in found]

    assert problems(Sloop=2, Swab=2, Gunner=1, Diver=1) == [
        ("warning", "Diver is Blue and the deck has no Blue Ship"),
        ("warning", "Gunner has Size 4 and the deck's widest Red Ship has Area 2"),
    ]
    assert problems(Junk=3, Hulk=1, Diver=2) == [
        ("warning", "Hulk has Size 5 and the Port has Area 4"),
        ("note", "Only 2 of the 3 Junk can be in play at once"),
    ]


@pytest.mark.parametrize("name", [row["name"] for row in ROWS if row["name"] != "Hulk"])
def test_a_generated_deck_has_sites_for_its_creatures(pool, name):
    deck = generate_deck(pool, pool.by_id[name], Random(0))
    types = Counter(card.type for card, count in deck.entries() for _ in range(count))
    assert (types["Port"], 5 <= types["Ship"] <= 9, types["Sailor"] > 5) == (1, True, True)
    assert [at.message for at in check_deck(deck) if at.severity != "note"] == []


def test_the_opening_odds_are_those_of_counting_every_hand(pool):
    counts = {"Sloop": 2, "Galleon": 1, "Hulk": 1, "Swab": 1, "Gunner": 2, "Diver": 1, "Salvo": 2}
    hands = list(map(set, combinations(Counter(counts).elements(), 3)))
    pairs = {"Sloop", "Swab"}, {"Galleon", "Swab"}, {"Galleon", "Gunner"}
    good = [hand for hand in hands if any(pair <= hand for pair in pairs)]
    odds, _ = game_of(pool).opening_odds(Deck("deck", pool, {"Harbour": 1, **counts}))
    assert odds.text == "A playable Ship and a Sailor that fits it, in the opening hand"
    assert odds.chance == pytest.approx(len(good) / len(hands))
