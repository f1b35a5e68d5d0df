"""A rulebook is read back whole, and with nothing that its game lacks."""

import json
import re

import pytest
from typer.testing import CliRunner

import decklab
from decklab.cli.app import app
from decklab.rulebook.english import card_in_english, keyword_in_english
from decklab.rulebook.reader import read_rulebook
from decklab.rulebook.rules_page import rules_in_english
from tests.rulebook.small_games import DUEL, GAMES, book_of, card_of


def page(game="duel", **changes):
    sections = rules_in_english(read_rulebook(GAMES[game], overrides=changes))
    return "\n".join(line for section in sections for line in [section.heading, *section.lines])


@pytest.mark.parametrize(
    ("changes", "told"),
    [
        ({}, "Each player draws 5 cards.\nThere is no mulligan."),
        ({}, "If you must draw and your deck is empty, you lose."),
        ({}, "After 200 turns, counting every player's, the game stops unfinished."),
        ({}, "Besides the deck, you bring 1 Hero, to start in your throne."),
        ({}, "Your field has 2 lanes, and each holds at most 3 cards in play."),
        ({}, "A Trick is a kind of Spell. It may be played at any time"),
        ({}, "attached to a creature of yours, which gains its Attack and keywords."),
        ({}, "Armour N: When this is about to take damage, that damage is reduced by N."),
        ({"turn.choices": "one by one"}, "is chosen when it is needed"),
        ({"turn.arrival": "at once"}, "takes its place before anything can answer it"),
        ({"types.Spell.lasts_in": "gear"}, "works only in play, it stays in your gear."),
        ({"types.Trap.springs": "one"}, "only one for each event"),
        ({"end.tie": "no cards in deck"}, "for every player: there is no card in your deck."),
        ({"end.stalemate": True}, "a turn of each player changes nothing"),
        ({"players": [2, 4]}, "A player who loses is out"),
        ({"deck.size": [30, 40], "deck.copies": 1}, "30 to 40 cards, with at most 1 copy of each"),
        ({"deck.faction": "colour", "deck.factions": 2}, "at most 2 colours"),
        ({"player.life": [20, 25]}, "starts with 20 life, and the second with 25 life."),
        ({"player.max_life": 30}, "never rises above 30"),
        ({"players": 3, "player.hand.start": [3, 4, 5]}, "the second 4 cards, and the third 5"),
        ({"player.hand.limit": 7}, "discard down to 7 cards"),
        ({"player.hand.limit": 7, "player.hand.when_full": "burn"}, "go to the graveyard"),
        ({"player.hand.limit": 7, "player.hand.when_full": "skip"}, "you do not draw"),
        ({"player.hand.mulligan": "all"}, "your whole hand"),
        ({"player.empty_deck": "reshuffle"}, "shuffle your graveyard into it"),
        ({"player.empty_deck": "lose 2"}, "because your deck is empty, you lose 2 life."),
        ({"turn.draw": 2, "turn.first_draw": False}, "you draw 2 cards. The first player skips"),
        ({"resources.mana.each_turn": 2}, "In your first turn you have 3"),
        ({"resources.mana.carries_over": True}, "You keep what you do not spend, up to 10."),
        ({"resources.mana.start": [0, 1]}, "and the second with 1 mana"),
        ({"zones.field.when_full": "replace"}, "sends the oldest to the graveyard"),
        ({"zones.deck.shared": True}, "The shared deck is one pile for all players."),
        ({"zones.hand.seen_by": "all"}, "Your hand is a pile, and is not in play. Everyone sees"),
        ({"types.Land.per_deck": [10, 20]}, "A deck has 10 to 20 Lands."),
        ({"types.Land.requires": "pay 1 life"}, "To play it, pay 1 life."),
        ({"types.Trap.springs": "must"}, "it is sprung"),
        ({"types.Minion.face_down": "may"}, "It may be played face down"),
        ({"combat.damage": "heals"}, "Damage heals as each turn ends."),
        ({"combat.targets": "enemies that are exhausted"}, "an enemy creature that is exhausted"),
        ({"combat.creatures_first": True}, "while any creature of theirs can"),
        ({"combat.waits": False}, "can attack at once"),
        ({"combat.exhausts": True}, "Attacking exhausts a creature"),
        ({"combat.strikes_back": False}, "does not strike back"),
        ({"combat.from_turn": 3}, "before turn 3"),
        ({"end.win": "points >= 9"}, "You win if your points are at least 9."),
        ({"end.at_once": "turn player wins"}, "the player whose turn it is wins"),
        ({"end.turn_limit": 9, "end.tie_break": "life"}, "Each player scores their life"),
    ],
)
def test_each_value_is_told(changes, told):
    assert told in page(**changes)
    assert not changes or told not in page()


@pytest.mark.parametrize(
    ("game", "lacking"),
    [
        ("duel", "block|position|phase|exhaust"),
        ("blockers", "position|lane|Paying|Keywords|Other rules|face down"),
        ("positions", "block|Health|lane"),
        ("peace", r"Combat|\battack|life|damage"),
    ],
)
def test_nothing_is_said_of_what_the_game_lacks(game, lacking):
    assert not re.search(lacking, page(game))


def test_cards_and_keywords_are_told_by_their_game():
    book, card = book_of(), card_of("Weapon", "hits: mill 1", "taunt", "pay 1 life")
    assert card_in_english(card, book) == (
        "To play this, pay 1 life. The bearer has the keyword taunt. When an attack by the bearer "
        "costs the opponent life, the opponent puts a card from the top of their deck into their "
        "graveyard."
    )
    assert keyword_in_english("taunt", book).endswith("other creatures in its lane.")


def test_validate_shows_the_rules(tmp_path):
    (tmp_path / "game.toml").write_text(DUEL)
    cards = "name,type,cost,attack,health,colour,effect\nSpark,Spell,1,,,Fire,play: damage 2\n"
    (tmp_path / "cards.csv").write_text(cards)
    arguments = ["validate", str(tmp_path), "--rule", "player.life=7"]
    shown = CliRunner().invoke(app, arguments).stdout
    assert "\nThe start\n  Each player starts with 7 life and 0 points.\n" in shown
    assert "\nCards\n  Spark: You deal 2 damage to the opponent.\n" in shown
    rules = json.loads(CliRunner().invoke(app, [*arguments, "--json"]).stdout)["rules"]
    assert rules[0] == {
        "heading": "The goal",
        "lines": ["Duel is a game for 2 players.", "You lose if your life is at most 0."],
    }


def test_a_game_with_no_rulebook_has_no_rules_to_show():
    assert "rules" not in decklab.validate(decklab.load_pool("hallowed-grounds")).to_dict()
