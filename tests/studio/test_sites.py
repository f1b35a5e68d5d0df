"""A game with sites whose cards have texts, and which has other zones in play too."""

import decklab
from decklab.games.registry import game_of
from tests.studio.conftest import write_pool
from tests.studio.test_offers import check_offers

RULEBOOK = """format = 1
name = "Forts"
players = [2, 3]
deck.size = [7, 50]
player = { life = 12, hand = { start = 6 } }
zones = { forts = {}, army = {}, kit = {} }
combat.health = "health"
sites = { zone = "forts", area = "room", size = "size" }

[types]
Home = { stats = ["health", "room"], starts_in = "forts" }
Fort = { stats = ["health", "size", "room"], goes_to = "forts" }
Camp = { stats = ["health", "size", "room"], goes_to = "forts" }
Unit = { stats = ["attack", "health", "size"], goes_to = "army" }
Gear = { goes_to = "kit", attaches_to = "ally Unit" }
Spell = {}
"""
CARDS = """name,type,attack,health,size,room,effect
Hall,Home,,5,,5,
Tower,Fort,,2,0,4,turn: heal 1
Hut,Camp,,1,1,3,
Imp,Unit,2,2,1,,
Thief,Unit,3,1,1,,play: control enemy Unit
Caller,Unit,1,1,1,,play: summon Unit from hand
Axe,Gear,,,,,activate: buff bearer +1/+0
Quake,Spell,,,,,play: destroy enemy Fort
"""
DECK = "1 Hall\n4 Tower\n2 Hut\n4 Imp\n2 Thief\n2 Caller\n2 Axe\n3 Quake\n"


def forts(home):
    files = {"game.toml": RULEBOOK, "cards.csv": CARDS, "decks/a.txt": DECK}
    return decklab.load_pool(write_pool(home, files))


def test_every_move_lies_on_the_cards_and_sites_that_it_names(home):
    decks = forts(home).decks()
    texts = set().union(*(check_offers(decks * (2 + seed % 2), seed) for seed in range(4)))
    for words in ("Use Axe", "Play Axe on Imp (on ", "Play Quake on", "under the stranded group"):
        assert any(words in text for text in texts), words


def test_choices_go_by_a_types_name_where_there_is_just_one(home):
    made = set(map(" ".join, game_of(forts(home)).choices))
    assert {"Units played went to guard the Home", "sites played rescued stranded Units"} <= made
