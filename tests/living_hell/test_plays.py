"""Everyday cards of other games, each played once at the table."""

from dataclasses import replace

from tests.living_hell.cards import boost, card_of, creature, spell, trap, weapon
from tests.living_hell.scene import (
    ATTACK,
    BLANK,
    DEFENSE,
    END,
    NO,
    PASS,
    YES,
    Scene,
    Side,
    activate,
    armed,
    attack,
    defending,
    option,
    play,
)
from tests.support.scene import ids

EMBER = replace(card_of("Token", 1, 1), name="Ember")
RAT, WOLF, OGRE = creature(1, 1), creature(3, 2), creature(5, 4)
BOLT = spell("play: damage 1")


def tagged(tags, card):
    return replace(card, id=f"{tags} {card.id}").with_value("tags", tags)


DEMON = tagged("Demon", creature(3, 3))


def test_a_death_fetches_a_small_creature_and_shuffles_the_deck():
    scout, others = (
        creature(1, 1, "destroyed: take creature from deck with attack <= 2"),
        [OGRE, BOLT] * 4,
    )
    scene = Scene(Side([scout], library=[*others, RAT]), Side([WOLF])).do(attack(scout, WOLF))
    assert scene.options() == ids(RAT)
    library = scene.do(RAT).player(0)["library"]
    assert scene.hand(0) == ids(RAT)
    assert sorted(library) == ids(*others) and library != [card.id for card in others]


def test_a_discard_buys_back_a_spell_but_not_the_spell_itself():
    echo = spell("play: take spell from graveyard", "pay 1 cards")
    assert not Scene(Side(hand=[echo], graveyard=[BOLT])).can(play(echo))
    scene = Scene(Side(hand=[echo, RAT], graveyard=[BOLT, WOLF])).do(play(echo), RAT)
    assert scene.options() == ids(BOLT)
    assert (scene.do(BOLT).hand(0), scene.discards(0)) == (ids(BOLT), ids(RAT))


def test_a_small_imp_is_summoned_from_the_deck():
    call = spell("play: summon creature from deck with tag Imp and with attack <= 2")
    small, big = tagged("Imp", RAT), tagged("Imp", OGRE)
    scene = Scene(Side(hand=[call], library=[RAT, big, small])).do(play(call))
    assert scene.options() == ids(small)
    assert scene.do(small, ATTACK).creatures(0) == ids(small)
    assert scene.summons_left == 1


def test_a_creature_is_buried_from_the_deck_and_a_card_drawn():
    grave = spell("play: bury creature from deck, draw 1")
    scene = Scene(Side(hand=[grave], library=[OGRE, BOLT])).do(play(grave), OGRE)
    assert (scene.graveyard(0), scene.hand(0)) == (ids(grave, OGRE), ids(BOLT))


def test_a_stolen_corpse_costs_life_and_goes_home_when_it_dies():
    theft = spell("play: summon creature from enemy graveyard", "pay 3 life")
    assert not Scene(Side(hand=[theft], life=3), Side(graveyard=[WOLF])).can(play(theft))
    scene = Scene(Side(hand=[theft]), Side([OGRE], graveyard=[WOLF])).do(play(theft), WOLF, ATTACK)
    assert (scene.life(0), scene.creatures(0), scene.graveyard(1)) == (17, ids(WOLF), [])
    assert scene.do(attack(WOLF, OGRE)).graveyard(1) == ids(WOLF)


def test_a_lord_buffs_the_other_demons():
    lord = tagged("Demon", creature(2, 2, "always: buff other allies with tag Demon +1/+1"))
    scene = Scene(Side([lord, WOLF], hand=[DEMON])).do(play(DEMON), ATTACK)
    assert [scene.stats(card) for card in (lord, WOLF, DEMON)] == [(2, 2), (3, 2), (4, 4)]


def test_a_creature_grows_with_the_graveyard():
    heap = creature(1, 1, "always: buff self +1/+0 for each creature in graveyard")
    scene = Scene(Side([heap, WOLF], graveyard=[RAT, RAT, BOLT]), Side([OGRE]))
    assert scene.stats(heap) == (3, 1)
    assert scene.do(attack(WOLF, OGRE)).stats(heap) == (4, 1)


def test_an_underdog_is_fierce_only_while_behind():
    baron, salve = (
        creature(2, 2, "always if life < enemy life: buff self +2/+0, pierce"),
        spell("play: heal 1"),
    )
    scene = Scene(Side([baron], hand=[salve], life=19))
    assert (scene.stats(baron), scene.creature(baron)["keywords"]) == ((4, 2), ["pierce"])
    assert (scene.do(play(salve)).stats(baron), scene.creature(baron)["keywords"]) == ((2, 2), [])


def test_tokens_take_the_free_slots_and_leave_no_body():
    coals = spell('play: create 2 "Ember"')
    scene = Scene(Side(hand=[coals, coals]), Side([OGRE]), tokens=[EMBER])
    scene.do(play(coals), ATTACK, DEFENSE, play(coals), ATTACK)
    assert (scene.creatures(0), scene.question) == (ids(EMBER) * 3, "action")
    scene.do(attack(EMBER, OGRE))
    assert (scene.creatures(0), scene.graveyard(0)) == (ids(EMBER) * 2, ids(coals, coals))


def test_a_nest_replaces_one_creature_a_turn():
    nest = boost('ally destroyed once per turn: create 1 "Ember"')
    scene = Scene(Side([RAT, WOLF], boost=nest), Side([OGRE]), tokens=[EMBER])
    scene.do(attack(RAT, OGRE), DEFENSE, attack(WOLF, OGRE))
    assert scene.creatures(0) == ids(EMBER)
    assert scene.pass_turns().do(attack(OGRE, EMBER), DEFENSE).creatures(0) == ids(EMBER)


def test_a_raider_swells_as_it_attacks_and_knocks_a_card_from_hand():
    raider = creature(3, 1, "attacks: buff self +1/+0 this turn; hits: discard 1 at random")
    scene = Scene(Side([raider]), Side([WOLF], hand=[RAT, BOLT])).do(attack(raider, WOLF))
    assert (scene.life(1), scene.creatures(1), scene.question) == (19, [], "action")
    assert len(scene.hand(1)) == len(scene.discards(1)) == 1
    assert scene.do(END).stats(raider) == (3, 1)


def test_a_glutton_heals_by_its_victims_defense_as_it_last_stood():
    glutton = creature(6, 1, "kills: heal defense of trigger")
    scene = Scene(Side([glutton]), Side([armed(WOLF, weapon(0, 3))])).do(attack(glutton, WOLF))
    assert scene.life(0) == 25


def test_a_witch_stings_for_her_owners_spells_only():
    witch, salve = creature(1, 1, "ally spell: damage 1"), spell("play: heal 2")
    scene = Scene(Side([witch], hand=[salve]), Side(hand=[salve])).do(play(salve))
    assert scene.lives == (22, 19)
    assert scene.pass_turns().do(play(salve)).lives == (22, 21)


def test_a_court_draws_for_each_demon():
    court = boost("ally summon with tag Demon: draw 1")
    scene = Scene(Side(hand=[WOLF, DEMON], boost=court), summons_per_turn=2)
    assert scene.do(play(WOLF), ATTACK).hand(0) == ids(DEMON)
    assert scene.do(play(DEMON), ATTACK).hand(0) == ids(BLANK)


def test_a_headsman_trades_a_card_for_a_weaker_creature_once_a_turn():
    headsman = creature(3, 1, "activate (pay 1 cards): destroy enemy with attack <= attack of self")
    scene = Scene(Side([headsman], hand=[BOLT, RAT]), Side([RAT, WOLF, OGRE]))
    assert scene.do(activate(headsman), BOLT).options() == ids(RAT, WOLF)
    assert not scene.do(WOLF).can(activate(headsman))
    assert scene.pass_turns(2).can(activate(headsman))


def test_a_bomb_gives_itself_up_to_destroy_any_creature():
    bomb = creature(1, 1, "activate (tribute self): destroy any")
    scene = Scene(Side([bomb, WOLF]), Side([OGRE])).do(activate(bomb))
    assert (scene.graveyard(0), scene.options()) == (ids(bomb), ids(WOLF, OGRE))
    assert scene.do(OGRE).creatures(1) == []


def test_a_clock_strikes_after_three_turns():
    clock = boost("end: counters +1; activate (pay 3 counters): damage 5")
    scene = Scene(Side(hand=[clock])).do(play(clock))
    assert not scene.pass_turns(4).can(activate(clock))
    scene.pass_turns(2).do(activate(clock))
    assert (scene.life(1), scene.player(0)["zones"]["boost"][0]["counters"]) == (15, 0)


def test_damage_for_each_ally():
    charge = spell("play: damage 2 for each ally")
    assert Scene(Side([RAT, WOLF], hand=[charge]), Side([OGRE])).do(play(charge)).life(1) == 16


def test_damage_for_the_cards_left_in_hand():
    words = spell("play: damage count cards in hand")
    assert Scene(Side(hand=[words, RAT, RAT, BOLT])).do(play(words)).life(1) == 17


def test_the_strongest_falls_for_half_its_attack_in_life():
    regicide = spell("play: destroy strongest enemy, lose half attack of it")
    scene = Scene(Side(hand=[regicide]), Side([OGRE, armed(WOLF, weapon(4))])).do(play(regicide))
    assert (scene.creatures(1), scene.life(0)) == (ids(OGRE), 17)


def test_a_fork_offers_both_ways():
    fork = spell("play: choose damage 3 or (heal 2, draw 1)")
    scene = Scene(Side(hand=[fork, fork])).do(play(fork), option(0))
    assert (scene.lives, scene.hand(0)) == ((20, 17), ids(fork))
    assert (scene.do(play(fork), option(1)).lives, scene.hand(0)) == ((22, 17), ids(BLANK))


def test_a_last_resort_sweeps_only_for_an_empty_board():
    resort, theirs = (
        spell("play: if no allies then destroy enemies else draw 1"),
        Side([WOLF, OGRE]),
    )
    alone, helped = (Scene(Side(own, [resort]), theirs).do(play(resort)) for own in ([], [RAT]))
    assert (alone.creatures(1), alone.hand(0)) == ([], [])
    assert (helped.creatures(1), helped.hand(0)) == (ids(WOLF, OGRE), ids(BLANK))


def test_a_borrowed_creature_attacks_and_goes_back():
    leash = spell("play: control enemy this turn")
    assert not Scene(Side([RAT] * 3, [leash]), Side([OGRE])).can(play(leash))
    scene = Scene(Side(hand=[leash]), Side([defending(OGRE)])).do(play(leash), OGRE, attack(OGRE))
    assert (scene.life(1), scene.creatures(0)) == (15, ids(OGRE))
    assert (scene.do(END).creatures(0), scene.creatures(1)) == ([], ids(OGRE))


def test_a_graveyards_creatures_are_exiled():
    salt = spell("play: exile creatures in enemy graveyard")
    scene = Scene(Side(hand=[salt], graveyard=[RAT]), Side(graveyard=[WOLF, WOLF, BOLT]))
    assert (scene.do(play(salt)).graveyard(1), scene.exiled(1)) == (ids(BOLT), ids(WOLF, WOLF))
    assert scene.graveyard(0) == ids(RAT, salt)


def test_a_gale_clears_both_support_areas():
    gale, snare, drums = (
        spell("play: destroy all supports"),
        trap("enemy attack: cancel"),
        boost("turn: heal 1"),
    )
    scene = Scene(Side([armed(WOLF, weapon(2))], [gale]), Side(supports=[snare], boost=drums))
    assert (scene.do(play(gale)).supports(0), scene.supports(1)) == ([], [])
    assert (scene.stats(WOLF), scene.zone(1, "boost")) == ((3, 2), ids(drums))


def test_fury_gives_a_second_attack_for_one_turn():
    fury = spell("play: give ally twice this turn")
    scene = Scene(Side([WOLF], [fury])).do(attack(WOLF), play(fury), WOLF, attack(WOLF))
    assert scene.life(1) == 14 and not scene.can(attack(WOLF))
    assert not scene.pass_turns(2).do(attack(WOLF)).can(attack(WOLF))


def test_a_trap_destroys_every_creature_in_attack_position():
    glass = trap("enemy attack: destroy enemies in attack position")
    scene = Scene(Side([WOLF, OGRE, defending(RAT)]), Side(supports=[glass]))
    assert (scene.do(attack(WOLF), glass).creatures(0), scene.life(1)) == (ids(RAT), 20)


def test_a_gag_waits_for_a_big_creature():
    gag = trap("enemy summon with attack >= 5: silence trigger, give it harmless")
    tyrant = creature(5, 5, "always: guard, buff allies +1/+0")
    scene = Scene(Side(hand=[WOLF, tyrant]), Side(supports=[gag]), summons_per_turn=2)
    assert scene.do(play(WOLF), ATTACK).question == "action"
    scene.do(play(tyrant), ATTACK, gag)
    assert (scene.creature(tyrant)["keywords"], scene.stats(WOLF)) == (["harmless"], (3, 2))
    assert not scene.can(attack(tyrant))


def test_a_signet_wards_its_bearer_and_drains():
    smite = spell("play: destroy enemy")
    scene = Scene(
        Side([armed(WOLF, weapon(effect="always: ward, drain")), RAT]), Side(hand=[smite])
    )
    assert scene.do(attack(WOLF)).lives == (23, 17)
    assert scene.pass_turns().do(play(smite)).options() == ids(RAT)


def test_a_shade_may_come_into_play_when_it_is_discarded():
    shade, toll = creature(3, 1, "discarded: may summon self"), spell("play: discard 1")
    risen, resting = (
        Scene(Side(hand=[toll]), Side(hand=[shade])).do(play(toll), shade) for _ in "ab"
    )
    assert (risen.do(YES, DEFENSE).creatures(1), risen.discards(1)) == (ids(shade), [])
    assert (resting.do(NO).creatures(1), resting.discards(1)) == ([], ids(shade))


def test_a_king_needs_a_demon_and_two_enemies_and_cannot_be_killed_in_combat():
    king = creature(
        4, 4, "always: tough; play: exile enemy", "tribute 1 with tag Demon and count enemies >= 2"
    )
    martyr = creature(1, 1, "destroyed: damage 9")
    assert not Scene(Side([WOLF], [king]), Side([martyr, OGRE])).can(play(king))
    assert not Scene(Side([DEMON], [king]), Side([OGRE])).can(play(king))
    scene = Scene(Side([WOLF, DEMON], [king]), Side([martyr, OGRE])).do(play(king))
    assert scene.options() == ids(DEMON)
    scene.do(DEMON, ATTACK, martyr, attack(king, OGRE))
    assert (scene.exiled(1), scene.creatures(0), scene.life(0)) == (
        ids(martyr),
        ids(WOLF, king),
        19,
    )


# Rulings


def test_deadly_kills_from_either_side_but_not_the_tough():
    adder, golem = creature(0, 9, "always: deadly"), creature(5, 5, "always: tough")
    scene = Scene(Side([OGRE, golem]), Side([defending(adder)]))
    assert scene.do(attack(OGRE, adder), attack(golem, adder)).creatures(0) == ids(golem)


def test_a_face_up_card_cancels_by_itself_but_asks_before_it_pays():
    wall = boost("enemy attack (pay 1 life): cancel")
    scene = Scene(Side([WOLF, OGRE]), Side(boost=wall))
    assert scene.do(attack(OGRE), YES, attack(WOLF), NO).life(1) == 16


def test_a_trap_can_wait_for_its_owners_own_loss():
    rites = trap("ally destroyed: summon trigger")
    scene = Scene(Side([WOLF], supports=[rites]), Side([OGRE])).do(
        attack(WOLF, OGRE), rites, DEFENSE
    )
    assert (scene.creatures(0), scene.graveyard(0)) == (ids(WOLF), ids(rites))


def test_once_per_turn_stops_a_creature_that_revives_itself():
    corpse = creature(1, 1, "destroyed once per turn: summon self")
    scene = Scene(Side([corpse]), Side([WOLF])).do(
        attack(corpse, WOLF), ATTACK, attack(corpse, WOLF)
    )
    assert (scene.creatures(0), scene.question) == ([], "action")


def test_a_borrowed_creature_with_no_slot_to_go_back_to_is_buried():
    leash, nest = spell("play: control enemy this turn"), boost('enemy attack: create 1 "Ember"')
    scene = Scene(Side(hand=[leash]), Side([OGRE], boost=nest), tokens=[EMBER], creature_slots=1)
    scene.do(play(leash), OGRE, attack(OGRE), DEFENSE, END)
    assert (scene.creatures(1), scene.graveyard(1)) == (ids(EMBER), ids(OGRE))


def test_a_token_is_no_card_for_the_player_who_has_run_out():
    coals = spell('play: create 1 "Ember"')
    scene = Scene(Side(hand=[coals], library=[]), tokens=[EMBER]).do(play(coals), ATTACK)
    assert scene.result == (1, "out-of-cards")


def test_a_card_taken_from_the_opponents_hand_is_played_as_ones_own():
    theft = spell("play: take card from enemy hand")
    scene = Scene(Side(hand=[theft]), Side(hand=[BOLT])).do(play(theft), BOLT, play(BOLT))
    assert (scene.lives, scene.graveyard(1)) == ((20, 19), ids(BOLT))


def test_a_stolen_spell_is_its_casters_to_those_who_notice_it():
    theft, snare = spell("play: take card from enemy hand"), trap("enemy spell: cancel")
    witch = creature(1, 1, "ally spell: heal 1")
    scene = Scene(Side([witch], [theft]), Side([witch], [BOLT], [snare]))
    scene.do(play(theft), PASS, BOLT, play(BOLT), PASS)
    assert scene.lives == (22, 19)


def test_a_creature_that_has_fallen_is_known_by_its_last_position():
    hunter = creature(5, 5, "kills in attack position: heal 2; kills in defense position: heal 7")
    assert Scene(Side([hunter]), Side([WOLF])).do(attack(hunter, WOLF)).life(0) == 22
