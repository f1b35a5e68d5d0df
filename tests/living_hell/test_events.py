"""The events of a decision say what happened, and why."""

from dataclasses import replace

import pytest

from decklab.run.playthrough import Playthrough
from tests.living_hell.cards import card_of, creature, trap
from tests.living_hell.generator import generate_decks
from tests.living_hell.scene import END, PASS, Scene, Side, attack, play
from tests.support.checker import match_of


@pytest.mark.parametrize("seed", range(6))
def test_each_decision_is_told_in_sentences_that_account_for_life(seed):
    game = Playthrough(match_of(generate_decks(seed, turn_limit=20), seed=seed), seed)
    lives = [player["life"] for player in game.state()["players"]]
    while not game.over:
        for event in game.apply(game.decide()):
            assert event["text"].endswith(".") and "None" not in event["text"], event
            if event["type"] == "life":
                lives[event["player"]] += event["amount"]
        assert lives == [player["life"] for player in game.state()["players"]]


def named(name, card):
    return replace(card, name=name)


def test_a_death_after_a_declined_trap_is_told():
    ogre, imp = named("Ogre", creature(5, 1)), named("Imp", creature(2, 1))
    scene = Scene(Side([ogre]), Side([imp], supports=[trap("enemy attack: cancel")]))
    scene.do(attack(ogre, imp))
    assert scene.tell(PASS) == [
        "deck 2 springs no Trap.",
        "deck 2 loses 3 life to Ogre (now 17).",
        "Ogre destroys deck 2's Imp.",
    ]


def test_a_creature_that_acts_on_itself_is_named_once():
    ogre = named("Ogre", creature(5, 1, "turn: buff self +1/+0, bounce self"))
    scene = Scene(Side(), Side([ogre]))
    assert scene.tell(END)[-2:] == ["Ogre makes itself 6/1.", "Ogre sends itself back to hand."]


def test_a_keyword_is_told_only_when_it_is_new():
    ogre = named("Ogre", creature(5, 1))
    lid = named("Lid", card_of("Weapon", defense=3, effect="always: guard"))
    scene = Scene(Side([ogre], hand=[lid, lid]))
    first, second = (scene.do(play(lid)).tell(ogre.id)[1:] for _ in range(2))
    assert first == ["With Lid, deck 1's Ogre is 5/4.", "With Lid, deck 1's Ogre has guard."]
    assert second == ["With Lid, deck 1's Ogre is 5/7 with guard."]


def test_a_creature_that_dies_and_draws_its_twin_has_not_gone_back_to_hand():
    ogre, rat = named("Ogre", creature(5, 1)), named("Rat", creature(4, 1, "destroyed: draw 1"))
    scene = Scene(Side([ogre]), Side([rat], library=[rat, rat]))
    assert scene.tell(attack(ogre, rat))[-2:] == [
        "Ogre destroys deck 2's Rat.",
        "Rat makes deck 2 draw another Rat.",
    ]
