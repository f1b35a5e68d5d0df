"""Every word of the language is told, and two texts that differ never read the same."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from decklab.effects import parser
from decklab.effects.english import Setting, sentences
from decklab.effects.words import Trait
from tests.effects.parsing import NAMES

CREATURE = Setting(NAMES, several_opponents=True, type="Minion", is_creature=True)
SETTINGS = {
    "Minion": replace(CREATURE, several_opponents=False),
    "Spell": Setting(NAMES, type="Spell", is_instant=True),
    "Weapon": Setting(NAMES, type="Weapon", is_attached=True),
    "Trap": Setting(NAMES, type="Trap", springs="may"),
    "rule": Setting(NAMES, is_rule=True),
    "four": CREATURE,
}


def told(text, setting=CREATURE):
    if text.startswith("requires "):
        needs = parser.parse_requirement(text.removeprefix("requires "), NAMES)
        return sentences(parser.parse_effect("", NAMES), setting, needs)
    return sentences(parser.parse_effect(text, NAMES), setting)


def each(form, fillings):
    return [form.format(part.strip()) for part in re.split(r"[|\n]", fillings) if part.strip()]


_EVENTS = """played | summoned | enters graveyard | enters field | leaves | destroyed | discarded
drawn | revealed | exhausted | attacks | attacked | blocks | blocked | fights | kills | hits
damaged | deals damage | would take damage | would deal damage"""
_OF_PLAYERS = """turn | end | deck empty | start of main | end of main | start of second main
gains life | loses life | gains mana"""
_CAUSES = "in combat | by attack | by defender | by effect | by cost | by rule"
_SELECTORS = """this | bearer | trigger | it | rest | ally | enemy | any | allies | enemies | all
other ally | other allies | other enemy | random enemy | strongest enemy | weakest enemy
2 enemies | 2 random enemies | up to 2 enemies | up to 1 enemy | X allies | (life - 1) allies
ally card | ally cards | enemy Weapon | enemy Weapons | any Weapon | enemy land | all supports
anything | enemy target | ally target | all targets | neighbours | you | opponent | opponents
player | players | random player | random opponent | owner of it | owner of trigger
card from hand | cards from hand | other cards in hand | creature from deck | Spell from deck
2 cards from hand | random card from enemy hand | card from enemy hand | cards in enemy hand
cards in any graveyard | card from any graveyard | card from discard | card from exile
enemy with highest cost | enemy with lowest cost | enemy with highest counters
opponent with most life | player with least life | card from graveyard with lowest cost
top 1 | top 3 | top 3 of enemy deck | top 3 of graveyard | card from top 3 | creatures in top 3"""
_FILTERS = """with attack < 2 | with attack <= 2 | with attack = 2 | with attack >= 2
with attack > 2 | with cost > 2 | with counters > 2 | with damage > 2 | with attack > life
with tag Demon | without tag Demon | with name Demon | without name Demon | with colour Demon
without colour Demon | with flying | without flying | with guard | with flying and with reach
that is exhausted | that is ready | that is damaged | that is not damaged | that is new
that is attacking | that is blocking | that is face down | that is face up | that is a creature
that is not a creature | that is a player | that is a Spell | that is a card | in this lane
in another lane | in attack position | in defense position | beside it | attached to this"""
_AMOUNTS = """1 | 2 | X | N | amount | counters | turn number | round | seat | life | enemy life
mana | max mana | enemy max mana | points of it | life of players | half life | count enemies
count allies | count it | count players | graveyard creatures | attack of it | attack of this
attack of allies | attack of strongest ally | health of it | counters of it | damage of it
(life + 2) | (life - 2) | (life * 2) | (life + 2 * mana) | ((life + 2) * mana) | half (life + 2)
(half life + 2)"""
_CONDITIONS = """life < 5 | life <= 5 | life = 5 | life >= 5 | life > 5 | no allies | no enemies
there is ally | there is enemy | there is it | no it | this is damaged | this is not damaged
there is it with flying | no it with flying | your turn | enemy turn | during main
this is in attack position | this is not in attack position
your turn and no allies | your turn or no allies | no cards in hand
your turn and no allies or life < 5 | your turn or no allies and life < 5"""
_COSTS = """pay 1 mana | pay 2 mana | pay X mana | pay 1 life | pay 1 card | pay 2 cards
pay 1 counter | pay 2 counters | tribute 1 | tribute 2 | tribute 1 Land | tribute 1 with tag Demon
exhaust self | tribute self | discard self | exile self | pay 1 mana and exhaust self"""
_STEPS = """damage 1 | damage 1 to enemy | heal 1 | heal 1 to ally | heal 1 to opponents | lose 1
mill 1 | increase 1 | prevent 1 | prevent all | draw 1 | draw 1 from graveyard | discard 1
discard 1 at random | discard card from hand | counters +1 | counters -1 | counters +1 on ally
mana +1 | mana -1 | mana +1 this turn | mana -life | mana +life | max mana +1 | max mana -1
set life to 1 | set life of opponents to 1 | set attack of enemy to 1 | buff ally +1/+0
buff ally +0/+1 | buff ally -1/+0 | buff ally +1/+1 | buff ally +X/-X | buff ally +life/-life
buff ally cost +1 | buff ally +1/+0 this turn | buff ally +1/+0 until your next turn
buff ally +1/+0 for each enemy | give ally flying | give ally armour 1 | give ally armour 2
remove ally flying | remove ally guard | destroy enemy | bury enemy | exile enemy | bounce enemy
take enemy | summon enemy | control enemy | control enemy this turn | switch enemy | silence enemy
exhaust enemy | ready enemy | reveal enemy | conceal enemy | look at enemy | pick enemy
move enemy to another lane | put enemy into hand | put enemy on top | put enemy on bottom
put enemy into your graveyard | shuffle enemy into your deck | choose at random draw 1 or heal 1
put enemy on bottom of graveyard | shuffle deck | shuffle graveyard | shuffle enemy into deck
create 1 "Imp" | create 2 "Imp" | create 1 "Elf" | create 1 "Imp" into hand | copy enemy
copy enemy into hand | transform enemy into "Imp" | attach enemy Weapon to it | cancel
cancel enemy | revive | recover | win the game | lose the game"""
_BLOCKS = """draw 1, heal 1 | heal 1, draw 1 | may draw 1 | may draw 1, heal 1
may (draw 1, heal 1) | may silence enemy | if no allies then draw 1, heal 1
if no allies then (draw 1, heal 1) | if no allies then draw 1 else heal 1
if no allies then (if your turn then draw 1) else heal 1
if no allies then (if your turn then draw 1 else heal 1) | while no allies do draw 1
choose draw 1 or heal 1 | choose draw 1 or heal 1, lose 1 | choose draw 1 or (heal 1, lose 1)
opponent does draw 1 | opponents do draw 1 | each player does draw 1 | opponent does draw 1, heal 1
opponent does (draw 1, heal 1) | opponent does destroy enemy | opponent does destroy ally
opponent does silence enemy | opponent does damage 1 | at end of turn draw 1
at your next turn draw 1 | at end of turn draw 1, heal 1 | at end of turn (draw 1, heal 1)"""
_HEADINGS = """play from hand | activate | activate any number of times | activate from hand
answer | answer any number of times | answer from hand | start | turn once per turn
you damaged | opponent damaged | you attacked | enemy Spell | ally Spell | ally creature
enemy Weapon destroyed | ally card destroyed | damaged with flying | enemy damaged with flying
attacks with flying | kills with flying | hits with flying | answer with flying
play with flying"""
_LASTING = """flying | flying, reach | armour 1 | give allies flying | remove enemies flying
buff this +1/+0 | cannot be blocked by enemies | cannot be attacked by enemies with flying
if your turn then flying else reach"""

TEXTS = [
    *(
        text
        for who in ("", "ally ", "enemy ", "any ")
        for text in each(who + "{}: draw 1", _EVENTS)
    ),
    *(text for who in ("", "enemy ", "any ") for text in each(who + "{}: draw 1", _OF_PLAYERS)),
    "requires never",
    *each("leaves {}: draw 1", _CAUSES),
    *each("deals damage {}: draw 1", _CAUSES),
    *each("{}: draw 1", _HEADINGS),
    *each("play: {}", _STEPS + "|" + _BLOCKS),
    *each("damaged: exhaust {}", _SELECTORS),
    *each("damaged: silence {}", _SELECTORS),
    *each("kills: draw 1 for each {}", "ally | enemy | any | card in hand | it | player"),
    *each("end: exile any card {}", _FILTERS),
    *each("end: exile 2 enemies {}", _FILTERS),
    *(text for verb in ("draw", "heal") for text in each(f"hits: {verb} {{}}, lose 1", _AMOUNTS)),
    *each("turn if {}: draw 1", _CONDITIONS),
    *each("activate ({}): draw 1", _COSTS),
    *each("always: {}", _LASTING + "|" + "|".join(map(str, Trait))),
    *each("play: give ally {} this turn", "|".join(map(str, Trait))),
    *each("requires {}", "no allies | tribute 1 | pay 1 life and no allies | attach to ally"),
]
SYNONYMS = {
    "end: gain 1 point, lose 2 mana": "end: points +1, mana -2",
    "ally summon: draw 1": "ally summoned: draw 1",
    "enemy attack: draw 1": "enemy attacks: draw 1",
    "start of turn: draw 1": "turn: draw 1",
    "end of turn: draw 1": "end: draw 1",
    "turn if there are allies: draw 1": "turn if there is ally: draw 1",
    "end: exile 2 enemies that are an Spell": "end: exile 2 enemies that is a Spell",
    "damaged: exhaust each opponent; damaged: exhaust self": "damaged: exhaust opponents; "
    "damaged: exhaust this",
}


def test_every_word_of_the_grammar_is_among_the_texts():
    grammar = Path(parser.__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    words = set(re.findall(r'"([a-z][a-z ]*)"', re.sub("//.*", "", grammar)))
    typed = " ".join([*TEXTS, *SYNONYMS]).lower()
    assert len(words) > 150
    assert [word for word in words if not re.search(rf"\b{word}\b", typed)] == []


def test_two_different_texts_never_read_the_same():
    by_reading = {}
    for text in dict.fromkeys(TEXTS):
        by_reading.setdefault(told(text), []).append(text)
    assert [texts for texts in by_reading.values() if len(texts) > 1] == []


@pytest.mark.parametrize(("text", "same"), SYNONYMS.items())
def test_two_ways_to_write_one_thing_read_the_same(text, same):
    assert told(text) == told(same)


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_text_reads_as_sentences(setting):
    for text in TEXTS:
        reading = told(text, SETTINGS[setting])
        assert re.fullmatch(r"\(?[A-Z0-9].*\.", reading), text
        assert not re.search(r"None|[{}_]|\s\s|\s[,.:)]|\b(\w+) \1\b", reading), reading
        assert set(re.findall(r"[2-9]", text)) <= set(reading), text


READINGS = """
Spell | play: heal 3, draw 1 | You gain 3 life, then you draw a card.
Spell | play: may draw 1, heal 1 | You may draw a card. Then you gain 1 life.
Spell | play: opponent does revive | The opponent puts a creature from their graveyard into play.
Spell | play: buff 2 allies +1/+0 | 2 creatures of yours get +1 Attack.
Spell | play: exhaust enemies, silence it | You exhaust each enemy creature, then each of them \
loses its abilities.
Spell | play: take card from top 3, put rest on bottom | You put a card from the top 3 cards of \
your deck into your hand, then you put the rest on the bottom of your deck.
Spell | drawn: heal 1; play: points +1 | When this is drawn, you gain 1 life. When you play this, \
you gain 1 point.
Spell | play: damage 1 to 2 enemies | You deal 1 damage to each of 2 enemy creatures.
Spell | play: bury all without flying | You put each creature without flying on either side into \
the graveyard.
Spell | play: give strongest ally cannot block | From now on, your strongest creature cannot block.
Minion | play if count allies < 3: draw 1 | When this comes into play, if you have fewer than 3 \
creatures, you draw a card.
Minion | end if counters = 1: draw 1 | At the end of your turn, if this has exactly 1 counter, you \
draw a card.
Minion | ally summoned: draw 1 | When you summon another creature, you draw a card.
Weapon | ally summoned: draw 1 | When you summon a creature, you draw a card.
Weapon | flying, quick | The bearer has the keyword flying; this may be played at any time in your \
turn, or in answer to another player.
Weapon | activate (exhaust self and exile self): draw 1 | Once in each of your turns, you may \
exhaust the bearer and exile this: you draw a card.
Weapon | attacks: buff self +1/+0 | When the bearer attacks, the bearer gets +1 Attack.
Trap | enemy Spell: cancel | When the opponent plays a Spell, you may spring this: the Spell is \
cancelled.
Trap | discarded: draw 1 | When this is discarded, you draw a card.
rule | damaged: counters +1 | When you take damage, you get a counter.
four | turn: damage 1, discard 1 | At the start of your turn, you deal 1 damage to each opponent, \
then each opponent discards a card.
"""


@pytest.mark.parametrize("row", READINGS.strip().splitlines())
def test_readings(row):
    setting, text, reading = row.split(" | ")
    assert told(text, SETTINGS[setting]) == reading
