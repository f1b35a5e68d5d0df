"""The events of a decision say what happened, and why."""

from dataclasses import replace

import pytest

from decklab.run.playthrough import Playthrough
from tests.living_hell.cards import creature, trap
from tests.living_hell.generator import generate_decks
from tests.living_hell.scene import END, PASS, Scene, Side, attack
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
        "Ogre deals 3 damage to deck 2, who has 17 life left.",
        "deck 2's Imp is destroyed.",
    ]


def test_a_creature_that_acts_on_itself_is_named_once():
    ogre = named("Ogre", creature(5, 1, "turn: buff self +1/+0, bounce self"))
    scene = Scene(Side(), Side([ogre]))
    assert scene.tell(END)[-2:] == [
        "deck 2's Ogre gets +1 attack.",
        "deck 2 takes Ogre back into hand.",
    ]
