"""Where two rules meet. Generated games reach these only now and then."""

import pytest

from decklab.model.pool import Deck
from tests.rulebook_engine.files import pool_of
from tests.rulebook_engine.lockstep import compare_game
from tests.rulebook_engine.scene import Scene, card, minion, spell

OX, RAT = minion("ox", 3, 4), minion("rat", 1, 1)


def test_a_mulligan_sets_nothing_off():
    player = {"hand": {"start": 1, "mulligan": "all"}}
    scene = Scene([minion("omen", 1, 1, "drawn: lose 5")], tables={"player": player})
    assert scene.do("may", accept=True).do("may", accept=False).lives() == (20, 20)


def test_a_rules_trigger_may_be_its_own_player():
    scene = Scene([OX], tables={"rules": {"toll": "any turn: damage 1 to trigger"}})
    assert scene.lives() == (18, 20)


def test_a_creature_that_loses_first_strike_by_striking_does_not_strike_again():
    lancer = minion("lancer", 1, 9, "first strike; deals damage: remove self first strike")
    assert Scene([lancer], [OX]).set_out("lancer", "ox").attack("lancer", "ox").body("ox") == (3, 3)


def test_a_keywords_number_starts_anew_once_it_was_lost():
    mine = [minion("crab", 0, 9, "armour 3"), spell("bolt", "play: damage 4 to ally")]
    scene = Scene([*mine, spell("moult", "play: silence ally, give it armour 1")])
    assert scene.play("crab", "moult", "bolt").body("crab") == (0, 6)


def test_a_buff_on_a_weapon_reaches_its_bearer():
    mine = [
        OX,
        card("Weapon", "sword", attack=2),
        spell("hone", "play: buff ally Weapon attack +3"),
    ]
    assert Scene(mine).play("ox", "sword", "hone").body("ox") == (8, 4)


def test_a_weapon_that_becomes_a_creature_has_no_bearer():
    wake = spell("wake", 'play: transform ally Weapon into "blade"')
    blade = minion("blade", 2, 2, kind="Spawn")
    scene = Scene([OX, card("Weapon", "sword", attack=2), wake], tokens=[blade])
    assert scene.play("ox", "sword", "wake")["blade"]["bearer"] is None


def test_cards_supply_no_more_than_the_max():
    resources = {"mana": {"from": "cards in supports", "max": 1}}
    scene = Scene([card("Relic", "well")] * 2, tables={"resources": resources})
    assert scene.play("well", "well").player(0)["numbers"]["mana"] == 1


def test_a_card_is_no_candidate_for_its_own_first_choice():
    assert not Scene([spell("toss", "play: discard card from hand, heal 5")]).options("play")


def test_a_tribute_makes_room_only_in_its_own_lane():
    mine = [OX, minion("cog", 1, 1, tags="Machine")]
    mine += [minion("golem", 5, 5, requires="tribute 1 with tag Machine")]
    scene = Scene(mine, tables={"zones": {"field": {"lanes": 2, "limit": 1}}})
    scene.play("ox", lane=0).play("cog")
    assert [action["lane"] for action in scene.options("play")] == [1]


def test_one_card_is_not_two_tributes():
    priest = minion("priest", 1, 1, "activate (tribute self and tribute 1): heal 9")
    scene = Scene([priest, RAT]).play("priest")
    assert not scene.options("activate")
    assert scene.play("rat").do("activate").zone(0, "graveyard") == ["priest", "rat"]


def test_a_creature_that_is_borrowed_back_ends_up_at_home():
    call = spell("call", "quick; play: control enemy until your next turn")
    scene = Scene([spell("lure", "play: control enemy this turn")], [OX, call]).set_out("", "ox")
    scene.play("lure").end().play("call")
    assert (scene.game.state()["on_turn"], scene.zone(1, "field")) == (1, ["ox"])


def test_a_copy_of_a_hidden_card_is_hidden_too():
    scene = Scene([spell("echo", "play: copy top 1 into hand, copy top 1 into deck")], deck=[OX])
    events = scene.game._game.events_of({"type": "play", "card": "echo"})
    heard = [" ".join(event.told_to(place) for event in events) for place in (0, 1)]
    assert ["ox" in text for text in heard] == [True, False]
    assert scene.game.view(1)["players"][0]["library"] == [None, None]


def test_each_copy_in_a_pile_has_its_own_once_a_turn():
    ghost = minion("ghost", 1, 1, "activate from hand: heal 1")
    tables = {"zones": {"deck": {"shared": True}}, "player": {"hand": {"start": [2, 0]}}}
    scene = Scene([ghost], [ghost], tables=tables).do("activate").do("activate")
    assert (scene.lives(), scene.options("activate")) == ((22, 20), [])


def test_a_player_bears_nothing():
    leech = card("Weapon", "leech", "deals damage: attach this to trigger", attack=1)
    scene = Scene([OX, leech]).play("ox", "leech").attack("ox")
    assert scene["leech"]["bearer"] == scene.spot("ox")


def test_a_trap_that_stays_has_its_always_before_its_first_step():
    text = "stays in play; always: buff allies +2/+0; answer: heal attack of allies"
    scene = Scene([OX, card("Trap", "horn", text)]).play("ox", "horn")
    assert scene.do("activate").lives() == (25, 20)


def test_waiting_steps_lapse_if_an_earlier_one_has_moved_their_card():
    text = "play: pick ally, at end of turn bounce it, at end of turn (exile it, heal 5)"
    scene = Scene([OX, spell("fade", text)]).play("ox", "fade").end()
    assert (scene.player(0)["hand"], scene.lives()) == (["ox"], (20, 20))


def test_the_first_of_equals_is_ones_own_whoever_is_on_turn():
    totem = card("Relic", "totem", "always: buff strongest any +0/+1")
    scene = Scene([RAT, totem], [minion("mouse", 1, 1)]).set_out("rat totem", "mouse")
    assert (scene.body("rat"), scene.end().body("rat")) == ((1, 2), (1, 2))


def test_a_transformed_card_has_used_nothing():
    imp = minion("imp", 1, 1, "activate: heal 1", kind="Spawn")
    mine = [spell("call", 'play: create 1 "imp"'), spell("hex", 'play: transform ally into "imp"')]
    scene = Scene(mine, tokens=[imp]).play("call").do("activate").play("hex")
    assert scene.do("activate").lives() == (22, 20)


def test_a_lasting_removal_takes_a_brief_keyword_that_is_built_from_it():
    mine = [OX, spell("feint", "play: give ally taunt this turn, remove it guard")]
    mine.append(spell("pinch", "play: damage 9 to enemy"))
    scene = Scene(mine, [RAT], tables={"keywords": {"taunt": "guard"}}).set_out("ox", "rat")
    assert scene.play("feint", "pinch")["ox"]["keywords"] == []


def test_a_weapons_self_is_its_bearer_even_once_it_has_become_a_creature():
    sword = card("Weapon", "sword", 'play: transform this into "blade", destroy self', attack=2)
    scene = Scene([OX, sword], tokens=[minion("blade", 2, 2, kind="Spawn")]).play("ox", "sword")
    assert (scene.zone(0, "field"), scene.zone(0, "supports")) == (["ox"], ["blade"])


@pytest.mark.parametrize("given", ["taunt", "guard"])
def test_a_lasting_gift_undoes_a_brief_removal_for_that_keyword_alone(given):
    mine = [
        minion("wall", 0, 4, "bulwark"),
        spell("feint", f"play: remove ally guard this turn, give it {given}"),
        spell("pinch", "play: damage 9 to enemy"),
    ]
    tables = {"keywords": {"taunt": "guard", "bulwark": "guard"}}
    scene = Scene(mine, [RAT], tables=tables).set_out("wall", "rat").play("feint", "pinch")
    assert scene["wall"]["keywords"] == [given]
    assert set(scene.end()["wall"]["keywords"]) == {given, "bulwark"}


def test_a_state_shows_a_keyword_with_its_number():
    mine = [minion("crab", 0, 9, "armour 2"), spell("plate", "play: give ally armour 1 this turn")]
    scene = Scene(mine).play("crab", "plate")
    assert scene["crab"]["keywords"] == ["armour 3"]
    assert scene.end()["crab"]["keywords"] == ["armour 2"]


@pytest.mark.parametrize(
    ("key", "condition", "step", "winner"),
    [
        ("lose", "life <= 18", "lose 1", 1),
        ("lose", "life < 19", "lose 1", 1),
        ("win", "life >= 22", "heal 1", 0),
        ("win", "life > 21", "heal 1", 0),
        ("win", "life = 22", "heal 1", 0),
        ("win", "life < 0 or enemy life <= 18", "damage 1", 0),
        ("win", "life > 20 and mana < 2", "heal 1, mana -1", 0),
    ],
)
def test_an_ending_comes_exactly_at_its_bound(key, condition, step, winner):
    tables = {"end": {key: condition}, "resources": {"mana": {"each_turn": 3, "start": 3}}}
    scene = Scene([spell("nudge", f"play: {step}")] * 2, tables=tables).play("nudge")
    assert not scene.game.over
    assert scene.play("nudge").game.result()["winner"] == winner


@pytest.mark.parametrize("text", ["flying", "always: cannot be attacked by enemies without flying"])
def test_an_attached_card_bars_the_enemies_of_its_bearer(text):
    types = {"Curse": {"stats": ["cost"], "goes_to": "supports", "attaches_to": "enemy"}}
    scene = Scene([OX, card("Curse", "mist", text)], [RAT], tables={"types": types})
    assert scene.set_out("ox", "rat").options("attack", target="rat")
    assert not scene.play("mist").options("attack", target="rat")


@pytest.mark.parametrize(
    "steps",
    [
        "at end of turn (take card from top 2 with attack > 2, exile rest)",
        "at end of turn (take card from top 2 with attack > 2, pick top 1, exile it)",
        "pick all, at end of turn (take card from top 2 with attack > 2, pick top 1, exile it)",
    ],
)
def test_waiting_steps_may_mention_what_they_name_themselves(steps):
    scene = Scene([spell("peek", f"play: {steps}")], deck=[OX, RAT]).play("peek").end()
    assert (scene.player(0)["hand"], scene.zone(0, "exile")) == (["ox"], ["rat"])


@pytest.mark.parametrize(
    ("rule", "ending"),
    [("deck empty: lose the game", "deck-out"), ("gains life: lose the game", "effect")],
)
def test_a_step_that_ends_the_game_names_the_ending_by_its_trigger(rule, ending):
    tables = {"player": {"empty_deck": "nothing"}, "rules": {"doom": rule}}
    scene = Scene([spell("study", "play: draw 1, heal 1")], tables=tables).play("study")
    assert scene.game.result()["ending"] == ending


def test_a_cards_own_destroyed_comes_after_those_who_notice():
    mine = [
        minion("martyr", 1, 1, "destroyed: set life to 5"),
        minion("mourner", 1, 1, "ally destroyed: heal 1"),
        spell("axe", "play: destroy ally"),
    ]
    assert Scene(mine).play("martyr", "mourner").play("axe", target="martyr").lives() == (5, 20)


def test_of_cards_discarded_together_the_last_goes_first():
    mine = [minion(f"omen{n}", 1, 1, f"discarded: set life to {n}") for n in (1, 2)]
    assert Scene([*mine, spell("toss", "play: discard your hand")]).play("toss").lives() == (1, 20)


def test_silence_drops_an_ability_unless_its_text_has_begun():
    spy = minion("spy", 1, 1, "ally summoned: silence ally cards; ally summoned: heal 1")
    totem = card("Relic", "totem", "ally summoned: heal 5")
    assert Scene([totem, spy, OX]).play("spy", "totem", "ox").lives() == (21, 20)


def test_copies_share_the_once_a_turn_of_their_play():
    priest = minion("priest", 1, 1, "play once per turn: heal 1")
    assert Scene([priest, priest]).play("priest", "priest").lives() == (21, 20)


def test_a_cards_activated_abilities_share_their_once_a_turn():
    scene = Scene([minion("sage", 1, 1, "activate: heal 1; activate: damage 1")]).play("sage")
    assert not scene.do("activate", ability=0).options("activate")


def test_what_a_cost_sets_off_waits_for_the_card():
    mine = [spell("rite", "play: heal 1", requires="pay 1 card")]
    mine.append(minion("omen", 1, 1, "discarded: set life to 5"))
    assert Scene(mine).play("rite").lives() == (5, 20)


def test_a_summoned_card_pays_its_requires_but_not_its_price():
    giant = minion("giant", 5, 5, cost=9, requires="pay 4 life and tribute 1")
    scene = Scene([RAT, giant, spell("call", "play: summon creature from hand with attack > 1")])
    assert not scene.options("play", card="call")
    assert (scene.play("rat", "call").lives(), scene.zone(0, "field")) == ((16, 20), ["giant"])


def test_a_creature_that_changes_sides_loses_its_weapon():
    scene = Scene([OX, card("Weapon", "sword", attack=2)], [spell("lure", "play: control enemy")])
    scene.play("ox", "sword").end().play("lure")
    assert (scene.zone(0, "graveyard"), scene.body("ox")) == (["sword"], (3, 4))


def test_a_silenced_weapon_still_gives_its_stats():
    mine = [OX, card("Weapon", "sword", "guard", attack=2)]
    scene = Scene([*mine, spell("hush", "play: silence ally Weapon")]).play("ox", "sword", "hush")
    assert (scene.body("ox"), scene["ox"]["keywords"]) == ((5, 4), [])


@pytest.mark.parametrize(("step", "winner"), [("damage 1", 0), ("heal 1", None)])
def test_a_loop_that_is_stopped_is_won_only_if_it_drains(step, winner):
    mine = [spell("spin", f"play: while life > 0 do {step}")]
    scene = Scene(mine, tables={"player": {"life": 9_000}}).play("spin")
    assert scene.game.result()["winner"] == winner


def test_a_card_that_is_summoned_back_is_new_to_the_abilities_that_wait():
    mine = [minion("phoenix", 1, 1, "destroyed: exile this"), spell("axe", "play: destroy ally")]
    scene = Scene([*mine, card("Relic", "altar", "ally destroyed: summon trigger")])
    assert scene.play("phoenix", "altar", "axe").zone(0, "field") == ["phoenix"]


def test_a_creature_that_falls_as_its_damage_heals_is_heard_of_before_the_next_action():
    rager = minion("rager", 1, 2, "always if self is damaged: buff self +0/+5; destroyed: lose 3")
    curse = spell("curse", "play: damage 1 to ally, buff it +0/-3")
    scene = Scene([rager, curse], damage="heals at once").play("rager", "curse")
    assert (scene.zone(0, "field"), scene.lives()) == ([], (17, 20))


def test_positions_are_fought_in_a_game_with_no_life():
    rulebook = """name = "Lifeless"
    deck.size = 6
    zones.field = {}
    types.Minion = { stats = ["attack", "defense"], goes_to = "field" }
    combat = { style = "positions", waits = false }
    player = { empty_deck = "nothing" }
    end = { turn_limit = 8 }"""
    rows = [{"name": f"m{n}", "type": "Minion", "attack": n, "defense": 1} for n in (1, 3)]
    deck = Deck("deck", pool_of(rulebook, rows), {"m1": 3, "m3": 3})
    assert any(action["type"] == "attack" for action in compare_game([deck, deck]).actions)


def test_an_always_on_the_weakest_follows_a_buff():
    mine = [minion("ant", 1, 1), minion("bee", 2, 2, "always: give weakest ally guard")]
    scene = Scene([*mine, spell("grow", "play: buff weakest ally +2/+0")]).play(
        "ant", "bee", "grow"
    )
    assert (scene["ant"]["keywords"], scene["bee"]["keywords"]) == ([], ["guard"])
