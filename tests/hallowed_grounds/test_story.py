"""The sentences, the drawn table, the offers and the choices of a game with sites."""

from dataclasses import replace

from decklab.games.hallowed_grounds.game import GAME
from tests.hallowed_grounds.cards import brave, castle, ground
from tests.hallowed_grounds.scene import END, Scene, Side, attack, move, play, rescue


def named(name, card, effect=None):
    return replace(card, id=name, name=name, values={**card.values, "effect": effect})


KEEP, MOOR = named("Keep", castle()), named("Moor", ground(3, 6, 3))
KNIGHT, PAGE = named("Knight", brave(4, 5, 2)), named("Page", brave(1, 1, 1))
OGRE, MUTE = named("Ogre", brave(20, 1, 1)), named("Mute", brave(0, 1, 0))


def side(**cards):
    return Side(castle=KEEP, **cards)


def test_plays_moves_and_rescues_say_where():
    ours = side(hand=[MOOR, KNIGHT], grounds=[(MOOR,)], stranded=[(PAGE, PAGE, OGRE)])
    scene = Scene(ours, side())
    assert scene.tell(play(KNIGHT, MOOR)) == "deck 1 plays Knight (4/5 · cost\xa02) on Moor."
    assert scene.tell(rescue(MOOR, PAGE, PAGE, OGRE)) == (
        "deck 1 plays Moor (defense\xa03 · area\xa06 · capacity\xa03). "
        "That rescues Page ×2 and Ogre."
    )
    assert scene.tell(move(KNIGHT, MOOR)) == "deck 1 moves Knight from Moor to another Moor."
    assert scene.tell(move(OGRE, KEEP)) == "deck 1 moves Ogre from Moor to Keep."


def test_attacks_give_their_total_and_what_it_had_to_pass():
    ours = side(grounds=[(MOOR, KNIGHT, PAGE, PAGE), (MOOR, KNIGHT, OGRE)])
    scene = Scene(ours, side(grounds=[(MOOR, KNIGHT, PAGE, PAGE)]))
    moves = [attack(*pair) for pair in ((KNIGHT, KNIGHT), (PAGE, KNIGHT), (KNIGHT, MOOR))]
    assert list(map(scene.tell, [*moves, attack(OGRE, MOOR), attack(PAGE, KNIGHT)])) == [
        "deck 1's Knight attacks deck 2's Knight for 4. Knight holds, with 5 defense.",
        "deck 1's Page attacks deck 2's Knight for 1 (5 in all). Knight holds, with 5 defense.",
        "deck 1's Knight attacks deck 2's Moor for 4. Moor holds, with 10 defense.",
        "deck 1's Ogre attacks deck 2's Moor for 20 (24 in all). deck 2's Moor is destroyed. "
        "That strands Knight and Page ×2.",
        "deck 1's Page attacks deck 2's Knight for 1 (6 in all). deck 2's Knight is destroyed.",
    ]


def test_an_attack_on_a_castle_tells_its_guard_and_the_life_lost():
    ours = side(grounds=[(MOOR, KNIGHT, KNIGHT, OGRE, MUTE)])
    scene = Scene(ours, side(guards=[KNIGHT]), side(life=1, grounds=[(MOOR, PAGE)]))
    moves = *[attack(KNIGHT, KEEP)] * 2, attack(MUTE, KEEP, of=2), attack(OGRE, KEEP, of=2)
    assert list(map(scene.tell, moves)) == [
        "deck 1's Knight attacks deck 2's Keep for 4. The guard of Keep holds, with 5 defense.",
        "deck 1's Knight attacks deck 2's Keep for 4 (8 in all). "
        "Behind a guard of 5, deck 2 loses 3 life, to 27.",
        "deck 1's Mute attacks deck 3's Keep for 0. Keep is unharmed.",
        "deck 1's Ogre attacks deck 3's Keep for 20. deck 3 loses 20 life, to -19. "
        "deck 3 has lost, and is out.",
    ]


def test_damage_is_told_when_a_text_changes_it_or_deals_it():
    shield = named("Shield", brave(1, 5), "would take damage: prevent 3")
    archer = named("Archer", brave(1, 1), "attacks: damage 1 to trigger")
    scene = Scene(side(grounds=[(MOOR, KNIGHT, archer)]), side(grounds=[(MOOR, shield, KNIGHT)]))
    assert "Knight deals 1 damage to deck 2's Shield." in scene.tell(attack(KNIGHT, shield))
    assert scene.tell(attack(archer, KNIGHT)).count("deals 1 damage") == 1


def test_a_summoned_brave_is_told_with_its_site():
    herald = named("Herald", brave(), "play: summon Brave from hand")
    scene = Scene(side(hand=[herald, PAGE], grounds=[(MOOR,)]), side())
    assert scene.tell(play(herald, KEEP)).endswith("deck 1 puts Page into play on Moor.")


def test_each_site_is_an_area_with_the_number_to_pass():
    theirs = side(guards=[KNIGHT], grounds=[(MOOR, KNIGHT, PAGE)], stranded=[(OGRE,)])
    scene = Scene(side(grounds=[(MOOR, KNIGHT, PAGE, PAGE, MUTE)]), theirs)
    scene.do(attack(KNIGHT, MOOR), attack(PAGE, KEEP), attack(PAGE, PAGE))
    ours, theirs = (side.areas for side in scene.narrator.scene().sides)
    keep, moor, stranded = (area for area in theirs if area.kind == "site")
    assert [(area.title, area.note, area.room) for area in (keep, moor, stranded)] == [
        ("Keep", "guard\xa05", (10, 12)),
        ("Moor", "3\xa0+\xa06 from\xa0Braves", (3, 6)),
        ("Stranded", "cannot act", None),
    ]
    left = [
        [at.value for at in area.site.face.stats if at.role == "health"] for area in (keep, moor)
    ]
    assert left == [[5 - 1], [9 - 4]]
    assert moor.site.face.notes == (
        "Its defense is 9: 3 of its own, and 6 from its Braves.",
        "It has taken 4 damage.",
        "It falls to 6 more damage.",
    )
    faces = [card.face for area in (moor, stranded) for card in area.cards]
    assert [([at.value for at in face.stats], face.tags) for face in faces] == [
        ([4, 5, 2], ()),
        ([1, 1 - 1, 1], ()),
        ([20, 1, 1], ("spent",)),
    ]
    assert {face.suit for face in (*faces, keep.site.face, moor.site.face)} == {"red"}
    assert [card.face.tags for card in ours[1].cards] == [("spent",)] * 3 + [()]


def test_each_offer_points_at_the_cards_and_sites_that_it_names():
    ours = side(hand=[MOOR, PAGE], grounds=[(MOOR,), (MOOR, KNIGHT)], stranded=[(OGRE,)])
    scene = Scene(ours, side(grounds=[(MOOR, PAGE)], stranded=[(OGRE,)]))
    offers = scene.narrator.offers(scene.simulator.legal_actions())
    own, other = (side.areas for side in scene.narrator.scene().sides)
    moor, page = (
        [at.piece for at in own[-1].cards if at.face.name == name] for name in ("Moor", "Page")
    )
    knight, by_knight = [own[2].cards[0].piece], "with Knight (on Moor no. 2)"
    assert {offer.text: (offer.sources, offer.target) for offer in offers} == {
        "End the turn": ((), None),
        "Play Moor": (moor, None),
        "Play Moor under the stranded group": (moor, own[3].key),
        "Play Page on Keep": (page, own[0].site.piece),
        "Play Page on Moor no. 1": (page, own[1].site.piece),
        "Play Page on Moor no. 2": (page, own[2].site.piece),
        "Move Knight (on Moor no. 2) to Keep": (knight, own[0].site.piece),
        "Move Knight (on Moor no. 2) to Moor no. 1": (knight, own[1].site.piece),
        f"Attack deck 2's Keep {by_knight}": (knight, other[0].site.piece),
        f"Attack deck 2's Moor {by_knight}": (knight, other[1].site.piece),
        f"Attack deck 2's Page (on Moor) {by_knight}": (knight, other[1].cards[0].piece),
        f"Attack deck 2's Ogre (stranded) {by_knight}": (knight, other[2].cards[0].piece),
    }


def test_each_action_makes_the_choices_that_a_report_counts():
    ours = side(hand=[MOOR, PAGE], grounds=[(MOOR, KNIGHT)], stranded=[(OGRE,)])
    scene = Scene(ours, side(grounds=[(MOOR, PAGE)]))
    made = list(map(scene.narrator.choices, scene.simulator.legal_actions()))
    attacked = "actions by Braves were attacks"
    assert {
        at: list(map(" ".join, choices)) for at, choices in zip(scene.choices(), made, strict=True)
    } == {
        END: [],
        play(MOOR): ["Grounds played opened a new site"],
        rescue(MOOR, OGRE): ["Grounds played rescued stranded Braves"],
        play(PAGE, MOOR): ["Braves played went to a Ground"],
        play(PAGE, KEEP): ["Braves played went to guard the Castle"],
        move(KNIGHT, KEEP): ["actions by Braves were moves to another site"],
        attack(KNIGHT, KEEP): [attacked, "attacks were aimed at a Castle"],
        attack(KNIGHT, MOOR): [attacked, "attacks were aimed at a Ground"],
        attack(KNIGHT, PAGE): [attacked, "attacks were aimed at a Brave"],
    }
    assert {choice for choices in made for choice in choices} == set(GAME.choices)
