"""What designers commonly want can be written, and does what it says."""

from tests.rulebook_engine.scene import ME, YOU, Scene, card, minion, spell

OX, RAT = minion("ox", 3, 4), minion("rat", 1, 1)


def fight(mine, yours, **combat):
    """The first attacks the second."""
    scene = Scene([mine], [yours], **combat).set_out(mine["id"], yours["id"])
    return scene.attack(mine["id"], yours["id"])


def in_pile(place, zone, name):
    return {"player": place, "zone": zone, "card": name}


# The keywords of docs/rulebook.md


def test_haste():
    scene = Scene([minion("hare", 2, 1, "haste"), OX], waits=True).play("hare", "ox")
    assert not scene.options("attack", creature="ox")
    assert scene.attack("hare").lives() == (20, 18)


def test_a_shield_stops_one_hit():
    scene = fight(OX, minion("knight", 0, 5, keywords="Shield"))
    assert scene.body("knight") == (0, 5)
    assert scene.end().end().attack("ox", "knight").body("knight") == (0, 2)


def test_first_strike_spares_only_a_creature_that_kills():
    assert fight(minion("pike", 4, 1, "first strike"), OX).body("pike") == (4, 1)
    scene = fight(minion("pike", 3, 1, "first strike"), OX)
    assert (scene.zone(0, "graveyard"), scene.body("ox")) == (["pike"], (3, 1))


def test_stealth_lasts_until_it_attacks():
    mine = [OX, spell("bolt", "play: damage 1 to enemy")]
    scene = Scene(mine, [minion("thief", 1, 2, "stealth")]).set_out("ox", "thief")
    assert not scene.options("attack", target="thief") + scene.options("play", card="bolt")
    scene.end().attack("thief", ME).end()
    assert scene.options("attack", target="thief")
    assert scene.play("bolt", target="thief").body("thief") == (1, 1)


def test_armour_takes_its_number_off_each_hit():
    assert fight(OX, minion("crab", 0, 5, keywords="Armour 2")).body("crab") == (0, 4)
    assert fight(RAT, minion("crab", 0, 5, keywords="Armour 2")).body("crab") == (0, 5)


def test_flying_is_blocked_only_by_flying_or_reach():
    yours = [OX, minion("bat", 1, 1, "flying"), minion("spider", 1, 3, "reach")]
    scene = Scene([minion("hawk", 2, 2, "flying")], yours, style="blockers")
    scene.set_out("hawk", "ox bat spider").attack("hawk").do("done")
    blockers = [action["creature"] for action in scene.options("block")]
    assert blockers == [scene.spot("bat"), scene.spot("spider")]
    scene.do("block", creature="spider").do("done")
    assert (scene.lives(), scene.body("hawk"), scene.body("spider")) == ((20, 20), (2, 1), (1, 1))


def test_trample_passes_on_what_the_blockers_do_not_take():
    scene = Scene([minion("mammoth", 7, 7, "trample")], [OX, RAT], style="blockers")
    scene.set_out("mammoth", "ox rat").attack("mammoth").do("done")
    scene.do("block", creature="ox").do("block", creature="rat")
    assert (scene.lives(), scene.body("mammoth")) == ((20, 18), (7, 3))
    assert scene.zone(1, "graveyard") == ["ox", "rat"]


def test_lifesteal_heals_even_as_its_creature_dies():
    scene = fight(minion("leech", 2, 1, "lifesteal"), OX)
    assert (scene.lives(), scene.zone(0, "graveyard")) == ((22, 20), ["leech"])


def test_deadly_destroys_what_it_damages():
    assert fight(minion("asp", 1, 1, "deadly"), OX).zone(1, "graveyard") == ["ox"]
    assert fight(minion("asp", 1, 1, "deadly"), minion("knight", 1, 1, "shield"))["knight"]


# Leaving play, and reaching a zone


def test_when_this_goes_to_the_graveyard_by_any_means():
    urn = minion("urn", 1, 1, "enters graveyard: heal 1")
    axe, sieve = spell("axe", "play: destroy ally"), spell("sieve", "play: bury top 1")
    scene = Scene([urn, urn, axe, sieve, spell("toss", "play: discard card from hand")], deck=[urn])
    assert scene.play("urn", "axe").lives() == (21, 20)
    assert scene.play("sieve").lives() == (22, 20)
    assert scene.play("toss").lives() == (23, 20)


def test_when_this_is_destroyed_in_combat():
    martyr = minion("martyr", 1, 1, "destroyed in combat: heal 5")
    assert fight(martyr, OX).lives() == (25, 20)
    assert fight(OX, martyr).lives() == (20, 25)
    scene = Scene([martyr, spell("bolt", "play: damage 1 to ally")]).play("martyr", "bolt")
    assert (scene.lives(), scene.zone(0, "field")) == ((20, 20), [])


# Free timing


def test_a_spell_for_either_players_turn():
    zap = spell("zap", "quick; play: damage 2")
    scene = Scene([zap, zap]).play("zap").end().end()
    assert (scene.game.state()["on_turn"], scene.game.to_move) == (1, 0)
    assert scene.play("zap").lives() == (20, 16)


def test_answers_resolve_last_in_first_out():
    veto = spell("veto", "quick; play: cancel")
    assert Scene([OX], [veto]).play("ox", "veto").zone(0, "graveyard") == ["ox"]
    scene = Scene([OX, veto], [veto]).play("ox", "veto", "veto")
    assert (scene.zone(0, "field"), scene.zone(1, "graveyard")) == (["ox"], ["veto"])


def test_a_trap_that_is_sprung_at_will():
    scene = Scene([card("Trap", "mine", "answer: damage 3")], [OX]).play("mine").end().play("ox")
    assert scene.game.view(1)["players"][0]["zones"]["supports"][0]["id"] is None
    scene.do("pass").attack("ox", ME).do("activate", source="mine")
    assert (scene.lives(), scene.zone(0, "graveyard")) == ((17, 17), ["mine"])


def test_a_trap_that_stays():
    thorns = card("Trap", "thorns", "stays in play; enemy attack: damage 1 to trigger")
    scene = Scene([thorns], [OX]).set_out("thorns", "ox").end()
    scene.attack("ox", ME).do("may", accept=True)
    assert (scene["thorns"]["face_down"], scene.body("ox")) == (False, (3, 3))
    assert scene.end().end().attack("ox", ME).body("ox") == (3, 2)


def test_an_ability_used_from_the_hand():
    scout = minion("scout", 1, 1, "activate from hand (pay 1 mana and discard self): draw 1")
    scene = Scene([scout], deck=[OX]).do("activate")
    assert (scene.player(0)["hand"], scene.zone(0, "graveyard")) == (["ox"], ["scout"])
    assert scene.player(0)["numbers"]["mana"] == 2


# The top of a deck


def test_look_at_three_keep_one_and_put_the_rest_beneath():
    deck = [minion(name, 1, 1) for name in ("first", "second", "third", "fourth")]
    scene = Scene([spell("peek", "play: take card from top 3, put rest on bottom")], deck=deck)
    scene.play("peek")
    assert scene.game.view(0)["players"][0]["library"] == ["first", "second", "third", None]
    assert scene.game.view(1)["players"][0]["library"] == [None] * 4
    me = scene.do("choose", target=in_pile(0, "deck", "second")).player(0)
    assert (me["hand"], me["library"][0]) == (["second"], "fourth")
    assert sorted(me["library"][1:]) == ["first", "third"]


def test_put_this_on_top():
    scene = Scene([minion("cat", 1, 1, "destroyed: put this on top")], [OX], deck=[RAT])
    scene.set_out("cat", "ox").attack("cat", "ox")
    assert (scene.player(0)["library"], scene.zone(0, "graveyard")) == (["cat", "rat"], [])


def test_shuffle_the_graveyard_in():
    renew = spell("renew", "play: shuffle cards in graveyard into deck")
    scene = Scene([RAT, spell("axe", "play: destroy ally"), renew], deck=[OX])
    scene.play("rat", "axe", "renew")
    assert sorted(scene.player(0)["library"]) == ["axe", "ox", "rat"]
    assert scene.zone(0, "graveyard") == ["renew"]


# Face-down creatures and attached cards


def test_when_this_is_turned_face_up():
    mole = minion("mole", 1, 5, "revealed: damage 2", kind="Lurker")
    scene = Scene([mole, mole], [OX]).play("mole", "mole", face_down=True).end().play("ox")
    assert scene.attack("ox", "mole").lives() == (20, 18)
    assert scene.end().do("reveal").lives() == (20, 16)


def test_destroy_a_weapon():
    mine = [OX, card("Weapon", "sword", attack=2)]
    scene = Scene(mine, [spell("rust", "play: destroy enemy Weapon")]).play("ox", "sword")
    assert scene.body("ox") == (5, 4)
    assert scene.end().play("rust", target="sword").body("ox") == (3, 4)


def test_move_a_weapon():
    swap = spell("swap", "play: pick ally, attach ally Weapon to it")
    scene = Scene([OX, RAT, card("Weapon", "sword", attack=2), swap]).play("ox", "sword", "rat")
    scene.play("swap", target="rat")
    assert (scene.body("ox"), scene.body("rat")) == ((3, 4), (3, 1))


def test_only_a_machine_can_bear_this():
    drill = card("Weapon", "drill", attack=2, requires="attach to ally with tag Machine")
    scene = Scene([OX, minion("golem", 1, 1, tags="Machine"), drill]).play("ox")
    assert not scene.options("play", card="drill")
    assert scene.play("golem", "drill").body("golem") == (3, 1)


def test_when_this_leaves_so_does_what_it_brought_back():
    chain = card("Relic", "chain", "play: revive, attach this to it; leaves: bury bearer")
    mine = [OX, RAT, spell("axe", "play: destroy ally"), chain]
    scene = Scene(mine, [spell("rust", "play: destroy enemy Relic")])
    assert scene.play("ox", "axe", "rat", "chain").zone(0, "field") == ["rat", "ox"]
    assert scene.end().play("rust").zone(0, "field") == ["rat"]


# Who does a step


def test_each_player_gains_life():
    for text in ("play: each player does heal 2", "play: heal 2 to each player"):
        assert Scene([spell("feast", text)]).play("feast").lives() == (22, 22)


def test_the_opponent_chooses_and_revives_a_creature():
    scene = Scene([spell("purge", "play: destroy all, opponent does revive")], [OX, RAT])
    scene.set_out("", "ox rat").play("purge")
    assert scene.game.to_move == 1
    assert scene.do("choose", target=in_pile(1, "graveyard", "rat")).zone(1, "field") == ["rat"]


# Damage and resources


def test_damage_to_anything_and_healing():
    bolt, balm = spell("bolt", "play: damage 3 to anything"), spell("balm", "play: heal 2 to any")
    scene = Scene([OX, bolt, bolt, balm]).play("ox")
    assert scene.play("bolt", target=YOU).lives() == (20, 17)
    assert scene.play("bolt", target="ox").body("ox") == (3, 1)
    assert scene.play("balm").body("ox") == (3, 3)


def test_when_this_is_damaged_gain_that_much_life():
    assert fight(OX, minion("monk", 0, 9, "damaged: heal amount")).lives() == (20, 23)


def test_gain_a_mana_this_turn():
    coin, giant = spell("coin", "play: mana +1 this turn"), minion("giant", 5, 5, cost=4)
    scene = Scene([coin, coin, giant])
    assert scene.play("coin").end().player(0)["numbers"]["mana"] == 3
    assert not scene.end().options("play", card="giant")
    assert scene.play("coin", "giant").player(0)["numbers"]["mana"] == 0


def test_your_spells_cost_less():
    sage = minion("sage", 1, 1, "always: buff Spells in hand cost -1")
    scene = Scene([sage, spell("storm", "play: damage 5", cost=4), minion("giant", 5, 5, cost=4)])
    assert not scene.options("play", card="storm")
    assert not scene.play("sage").options("play", card="giant")
    assert scene.play("storm").player(0)["numbers"]["mana"] == 0


def test_pay_x():
    scene = Scene([spell("blaze", "play: damage X", requires="pay X mana", cost=1)]).play("blaze")
    assert [action["amount"] for action in scene.options("amount")] == [0, 1, 2]
    assert scene.do("amount", amount=2).lives() == (20, 18)
    assert scene.player(0)["numbers"]["mana"] == 0


# Setting, copying and transforming


def test_its_attack_becomes_0():
    mine = [
        OX,
        spell("rage", "play: buff ally +2/+2"),
        spell("calm", "play: set attack of any to 0"),
    ]
    assert Scene(mine).play("ox", "rage", "calm").body("ox") == (0, 6)


def test_create_a_copy_of_it():
    scene = Scene([spell("mirror", "play: damage 1 to enemy, copy it")], [OX]).set_out("", "ox")
    assert scene.play("mirror").zone(0, "field") == scene.zone(1, "field") == ["ox"]
    assert scene.body("ox") == (3, 4)


def test_it_becomes_a_sheep():
    mine = [spell("hex", 'play: transform enemy into "sheep"'), OX]
    yours = [minion("drake", 6, 6, "guard; destroyed: damage 9")]
    scene = Scene(mine, yours, tokens=[minion("sheep", 1, 1, kind="Spawn")]).set_out("ox", "drake")
    assert (scene.play("hex").body("sheep"), scene["sheep"]["keywords"]) == ((1, 1), [])
    scene.attack("ox", "sheep")
    assert (scene.lives(), scene.zone(1, "graveyard")) == ((20, 20), ["drake"])


# Several targets, and neighbours


def test_destroy_two_creatures():
    scene = Scene([spell("reap", "play: destroy 2 creatures"), minion("pup", 1, 1)], [OX, RAT])
    scene.set_out("pup", "ox rat").play("reap").do("choose", target="ox").do("choose", target="pup")
    assert (scene.zone(0, "field"), scene.zone(1, "field")) == ([], ["rat"])


def test_the_creatures_beside_this():
    mine = [OX, RAT, minion("wolf", 2, 2, "always: buff neighbours +1/+0"), minion("pup", 1, 1)]
    scene = Scene(mine).play("ox", "rat", "wolf", "pup")
    assert [scene.body(name)[0] for name in ("ox", "rat", "wolf", "pup")] == [3, 2, 2, 2]


def test_in_this_lane():
    drake = minion("drake", 2, 2, "play: damage 1 to enemies in this lane")
    scene = Scene([drake], [OX, RAT], lanes=2).end().play("ox", lane=1).play("rat", lane=0).end()
    scene.play("drake", lane=1)
    assert (scene.body("ox"), scene.body("rat")) == ((3, 3), (1, 1))
    assert [action["target"] for action in scene.options("attack")].count(scene.spot("rat")) == 0


# Later, and for longer


def test_at_the_start_of_your_next_turn_draw():
    scene = Scene([spell("plan", "play: at your next turn draw 1")], deck=[OX, RAT]).play("plan")
    assert scene.end().player(0)["hand"] == []
    assert scene.end().player(0)["hand"] == ["ox"]
    assert scene.end().end().player(0)["hand"] == ["ox"]


def test_it_cannot_attack_until_your_next_turn():
    frost = spell("frost", "play: give enemy cannot attack until your next turn")
    scene = Scene([frost], [OX]).set_out("", "ox").play("frost").end()
    assert not scene.options("attack")
    assert scene.end().end().attack("ox", ME).lives() == (17, 20)


def test_exhaust_it():
    mine = [RAT, spell("lull", "play: exhaust enemy")]
    scene = Scene(mine, [OX], style="blockers").set_out("rat", "ox").play("lull")
    assert scene.attack("rat").do("done").lives() == (20, 19)
    assert not scene.end()["ox"]["exhausted"]


def test_it_loses_guard():
    mine = [RAT, spell("lure", "play: remove enemy guard.")]
    scene = Scene(mine, [minion("wall", 0, 5, "guard")]).set_out("rat", "wall")
    assert not scene.options("attack", target=YOU)
    assert scene.play("lure").attack("rat").lives() == (20, 19)
