"""Keys and traits that change how a game goes, each in a game short enough to read."""

import pytest

from tests.rulebook_engine.scene import ME, Scene, card, minion, spell

OX, RAT = minion("ox", 3, 4), minion("rat", 1, 1)
ONE_BY_ONE = {"turn": {"choices": "one by one"}}


def question(scene):
    return scene.game.state()["question"]


def ending(scene):
    result = scene.game.result()
    return result["winner"], result["ending"], result["turns"]


def duel(mine, yours, position="attack", **combat):
    """In a game of positions, the first attacks the second."""
    scene = Scene([mine], [yours], style="positions", defense="health", **combat)
    scene.play(mine["id"], position="attack").end().play(yours["id"], position=position).end()
    return scene.attack(mine["id"], yours["id"])


def test_one_by_one_asks_even_for_the_only_bearer_or_target():
    mine = [OX, card("Weapon", "sword", attack=2), spell("bolt", "play: damage 1 to ally")]
    scene = Scene(mine, tables=ONE_BY_ONE).play("ox")
    for name in ("sword", "bolt"):
        assert scene.options("play", card=name) == [{"type": "play", "card": name}]
        scene.play(name).do("choose", target="ox")
    assert scene.body("ox") == (5, 3)


def test_one_by_one_a_spell_needs_a_candidate_for_every_sure_choice():
    sure = spell("sure", "play: heal 1, destroy enemy")
    unsure = spell("unsure", "play: heal 1, may destroy enemy")
    scene = Scene([sure, unsure], tables=ONE_BY_ONE)
    assert [action["card"] for action in scene.options("play")] == ["unsure"]


def test_positions_that_are_set_each_turn():
    combat = {"style": "positions", "defense": "health", "positions": "set each turn"}
    scene = Scene([OX], tables=ONE_BY_ONE, **combat).play("ox")
    assert question(scene) == "arrival"
    scene.do("position", position="defense").end().end()
    assert question(scene) == "position"
    assert not scene.do("position", position="attack").options("switch")
    assert scene.attack("ox").lives() == (20, 17)


@pytest.mark.parametrize(("arrival", "life"), [("after answers", 20), ("at once", 21)])
def test_a_card_that_arrives_at_once_has_entered_before_it_is_cancelled(arrival, life):
    herald = minion("herald", 1, 1, "summoned: heal 1; play: heal 5")
    veto = spell("veto", "quick; play: cancel")
    scene = Scene([herald], [veto], tables={"turn": {"arrival": arrival}}).play("herald", "veto")
    assert (scene.lives(), scene.zone(0, "graveyard")) == ((life, 20), ["herald"])


@pytest.mark.parametrize(("rebound", "life"), [(False, 20), (True, 17)])
def test_rebound(rebound, life):
    assert duel(RAT, OX, "defense", rebound=rebound).lives() == (life, 20)


def test_a_creature_that_survives_combat_still_costs_its_player_life():
    scene = duel(minion("flea", 1, 1, "survives combat"), OX)
    assert (scene.lives(), scene.zone(0, "field")) == ((18, 20), ["flea"])


def test_a_creature_destroys_what_it_fights_whichever_attacks():
    asp = minion("asp", 1, 1, "destroys what it fights")
    assert duel(asp, OX, "defense").zone(1, "graveyard") == ["ox"]
    assert duel(OX, asp).zone(0, "graveyard") == ["ox"]


def test_only_one_trap_springs_for_an_event():
    kind = {"stats": ["cost"], "goes_to": "supports", "face_down": "always", "springs": "one"}
    pit = card("Trap", "pit", "enemy attack: damage 1; enemy attack (pay 2 life): damage 4")
    mine = [pit, card("Trap", "net", "enemy attack: cancel")]
    scene = Scene(mine, [OX], tables={"types": {"Trap": kind}}).set_out("pit net", "ox").end()
    assert len(scene.attack("ox", ME).options("spring")) == 2
    assert scene.do("spring", source="pit").lives() == (15, 15)
    assert scene.zone(0, "supports") == ["net"]


def test_a_spell_lasts_only_if_its_text_needs_it_in_play():
    types = {"Spell": {"stats": ["cost"], "lasts_in": "supports"}}
    mine = [spell("balm", "play: heal 1"), spell("well", "turn: heal 1")]
    scene = Scene(mine, tables={"types": types}).play("balm", "well")
    assert (scene.zone(0, "graveyard"), scene.zone(0, "supports")) == (["balm"], ["well"])


@pytest.mark.parametrize(("reads", "health"), [("present", 2), ("printed", 1)])
def test_what_always_reads(reads, health):
    totem = card("Relic", "totem", "always: buff allies with attack >= 3 +0/+1")
    mine = [RAT, totem, spell("rage", "play: buff ally +2/+0")]
    scene = Scene(mine, tables={"cards": {"always_reads": reads}}).play("rat", "totem", "rage")
    assert scene.body("rat") == (3, health)


def test_always_gives_a_resource_now_and_in_each_turn():
    scene = Scene([card("Relic", "well", "always: mana +1")]).play("well")
    assert scene.player(0)["numbers"]["mana"] == 4
    assert scene.end().end().player(0)["numbers"]["mana"] == 4


def test_deck_empty_by_rule_leaves_out_the_draws_of_cards():
    rules = {"hunger": "deck empty by rule: lose 1"}
    tables = {"player": {"empty_deck": "nothing"}, "turn": {"draw": 1}, "rules": rules}
    assert Scene([spell("study", "play: draw 5")], tables=tables).play("study").lives() == (19, 20)


def test_a_tie_must_hold_for_every_player_as_a_turn_begins():
    scene = Scene([OX], [RAT], tables={"end": {"tie": {"spent": "no cards in hand"}}})
    assert not scene.play("ox").end().play("rat").game.over
    assert ending(scene.end()) == (None, "spent", 3)


def test_a_stalemate_is_a_round_in_which_nothing_changes():
    scene = Scene([OX], tables={"end": {"stalemate": True}})
    assert not scene.play("ox").end().end().game.over
    assert ending(scene.end()) == (None, "stalemate", 3)
