"""Which loops are found from the cards' texts."""

from dataclasses import replace

import pytest

import decklab
from decklab.games.living_hell.game import GAME
from decklab.rulebook.card_checks import check_card
from tests.living_hell.cards import BUNDLED, LEGIONS, boost, card_of, creature, spell, trap
from tests.rulebook.samples import DUEL, write

MOTH = replace(card_of("Token", 1, 1), name="Moth")
AGAIN = 'create 1 "Moth"'
FLAME = creature(1, 1, 'ally summon with name "Moth": destroy trigger')
FORGE = boost(f"ally destroyed: {AGAIN}")
RAISER = boost("ally destroyed: revive")
SLAYER = creature(1, 1, "ally summon: destroy trigger")
LOOPS = {
    "a token": [FORGE, FLAME, MOTH],
    "a token that destroys itself": [FORGE, MOTH.with_value("effect", "play: destroy self")],
    "one card and its token": [boost(f"ally destroyed: {AGAIN}, destroy it"), MOTH],
    "the opponent's help": [FORGE, creature(1, 1, "enemy summon: destroy enemies"), MOTH],
    "a revival": [RAISER, creature(1, 1, "play: damage 1, destroy self")],
    "a phoenix": [creature(1, 1, "destroyed: summon self"), SLAYER],
    "a replacement": [boost(f"ally summon: bury trigger, {AGAIN}"), MOTH],
    "a bounce": [boost("ally summon with attack >= 2: bounce trigger, summons +1")],
    "a tribute": [MOTH.with_value("effect", f"activate (tribute self): damage 1, {AGAIN}")],
    "two Spells": [
        replace(spell(f'play: take spell from graveyard with name "{other}"'), name=name)
        for name, other in (("Ebb", "Flow"), ("Flow", "Ebb"))
    ],
    "two tokens": [
        boost('ally destroyed with name "Moth": create 1 "Grub"'),
        replace(card_of("Token", 0, 1, f"destroyed: {AGAIN}"), name="Grub"),
        SLAYER,
        MOTH,
    ],
}
NO_LOOPS = {
    "once": [boost(f"ally destroyed once per turn: {AGAIN}"), FLAME],
    "a cost": [boost(f"ally destroyed (pay 1 cards): {AGAIN}"), FLAME],
    "a Trap": [trap(f"ally destroyed: {AGAIN}"), FLAME],
    "a filter": [boost(f'ally destroyed without name "Moth": {AGAIN}'), FLAME],
    "a stat": [FORGE, creature(1, 1, "ally summon with attack >= 2: destroy trigger")],
    "no destruction": [FORGE, creature(1, 1, "ally summon: exile trigger")],
    "the wrong side": [FORGE, creature(1, 1, "ally summon: destroy enemy")],
    "a destroyer that goes too": [FORGE, creature(1, 1, "ally summon: destroy allies")],
    "a token in no graveyard": [RAISER, FLAME],
    "a deck that runs out": [boost("ally destroyed: summon creature from deck"), SLAYER],
    "a parent that stays dead": [creature(1, 1, f"destroyed: {AGAIN}"), SLAYER],
    "a step that waits": [boost(f"ally destroyed: at end of turn {AGAIN}"), FLAME],
    "no summon": [boost("ally summon: bounce trigger")],
}


@pytest.mark.parametrize("cards", LOOPS.values(), ids=LOOPS)
def test_a_loop_is_found_with_its_cards(cards):
    (found,) = GAME.loops([creature(2, 2), *cards, spell("play: destroy all")])
    assert set(found.cards) == set(cards)


@pytest.mark.parametrize("cards", NO_LOOPS.values(), ids=NO_LOOPS)
def test_a_chain_that_must_end_is_no_loop(cards):
    assert GAME.loops([creature(2, 2), MOTH, *cards]) == []


def test_the_bundled_cards_have_no_loop_even_together():
    assert GAME.loops([*BUNDLED.cards, *LEGIONS.cards]) == []


@pytest.mark.parametrize(
    ("card_type", "effect", "loops"),
    [
        ("Creature", "destroyed: revive", True),
        ("Creature", "destroyed: may summon self", True),
        ("Creature", "destroyed: summon creature from graveyard with attack <= 3", True),
        ("Creature", "destroyed: summon creature from graveyard with attack <= 2", False),
        ("Creature", "destroyed once per turn: revive", False),
        ("Creature", "destroyed (pay 1 life): revive", False),
        ("Creature", "play: revive", False),
        ("Creature", "play: bounce self, summons +1", True),
        ("Creature", "discarded: take self", True),
        ("Spell", "play: take spell from graveyard", True),
        ("Boost", "ally spell: take trigger", True),
    ],
)
def test_a_card_that_can_loop_gets_a_warning(card_type, effect, loops):
    found = [
        (at.code, at.severity) for at in check_card(card_of(card_type, 3, 3, effect), GAME.book)
    ]
    assert found == [("can-loop", "warning")] * loops


@pytest.mark.parametrize(
    ("rows", "named"),
    [
        (["ally summoned: damage 2 to trigger", 'any destroyed: create 1 ""Wolf""'], "A B Wolf"),
        (["ally summoned: damage 1 to trigger", 'any destroyed: create 1 ""Wolf""'], ""),
        (["ally summoned with cost = 2: destroy trigger", "ally leaves: copy trigger"], "A B"),
        (["ally summoned: destroy trigger", "ally destroyed in combat: copy trigger"], ""),
        (["ally summoned with cost = 2: bounce trigger, mana +2", ""], "A"),
        (["ally summoned with cost = 2: bounce trigger, mana +1", ""], ""),
        (["ally summoned: destroy trigger", "undying"], ""),
        (["ally summoned: destroy trigger", "eternal"], "A B"),
    ],
)
def test_a_pool_with_any_rulebook_is_warned_of_its_loop(tmp_path, rows, named):
    book = (
        DUEL
        + """
    undying = "destroyed if counters = 0: summon self, counters +1"
    eternal = "destroyed: summon self"
    """
    )
    cards = "name,type,cost,attack,health,effect\nWolf,Token,,2,2,\n"
    cards += "".join(
        f'{name},Minion,2,1,3,"{text}"\n' for name, text in zip("AB", rows, strict=True)
    )
    write(tmp_path, book, cards)
    warnings = decklab.load_pool(tmp_path).warnings
    told = [at.message.partition(" can loop")[0] for at in warnings if "can loop" in at.message]
    cards = [set(at.replace(",", "").split()) - {"and"} for at in told]
    assert cards == [set(named.split())] * bool(named)
