"""No part of a text is ignored in silence, and nothing that a designer could mean is refused."""

import pytest

from decklab.errors import InputError
from decklab.rulebook.reader import read_rulebook
from decklab.rulebook.text_checks import card_faults
from tests.rulebook.small_games import GAMES, book_of, card_of


def rows(table):
    return [tuple(map(str.strip, line.split("|"))) for line in table.strip().splitlines()]


def faults(holder, text, column="effect"):
    """`holder` is a type, after its game if that is not the duel."""
    game, _, card_type = holder.rpartition(" ")
    return list(card_faults(card_of(card_type, **{column: text}), book_of(game or "duel")))


REFUSED = """
Spell | enemy attacks: draw 1 | a Spell does not stay in play
Spell | turn: draw 1 | Only a card in play notices
Spell | always: buff allies +1/+0 | write "play"
Spell | always if life < 5: quick | does not stay in play
Spell | activate: draw 1 | "activate from hand"
Spell | destroyed: draw 1 | does not stay in play
Spell | taunt | a Spell is not a creature
lasting Spell | destroyed: draw 1 | does not stay in play
lasting Spell | play: counters +1 | holds no counters
Minion | survives combat | have positions only if
Minion | destroys what it fights | have positions only if
Minion | always: fire +1 | does not last
Minion | deck empty by effect: draw 1 | but only "by rule"
Minion | turn: control self | on your side already
Land | deals damage by attack: draw 1 | a Land is not a creature
positions Minion | hits: damage 1 to trigger | have no health
Spell | armour 1 | "armour" would do nothing
Land | attacks: draw 1 | a Land is not a creature
Land | summoned: draw 1 | Write "enters lands"
Minion | blocks: draw 1 | nothing blocks
Minion | cannot block | nothing blocks
Minion | play: give ally card cannot be blocked | nothing blocks
Spell | play: at end of turn (may pick ally, exile it) | may mean nothing
Weapon | cannot be blocked | nothing blocks
blockers Minion | play: give card from hand guard | with blockers
Minion | stays in play | never sprung
Minion | start: draw 1 | does not start in play
Minion | enters lands: draw 1 | a Minion is never in lands
Token | enters graveyard: draw 1 | Write "leaves"
Hero | play: draw 1 | Write "start"
Trap | play: draw 1 | played face down
Trap | always: buff allies +1/+0 | "stays in play"
Trap | you would take damage: prevent all | cannot be sprung
Trap | enemy attacks: counters +1 | in the graveyard
Minion | enemy Spell destroyed: draw 1 | a Spell does not stay in play
Minion | opponent discarded: draw 1 | Write "enemy card discarded"
Minion | you attacks: draw 1 | Write "ally attacks"
Minion | ally turn: draw 1 | happens to a player
Minion | enemy Spell gains life: draw 1 | happens to a player
Minion | attacks by effect: draw 1 | has no cause
Minion | drawn in combat: draw 1 | is never "in combat"
Minion | turn with tag Demon: draw 1 | no other card
Minion | play with attack > 1: draw 1 | no other card
Minion | enemy Spell with attack > 1: draw 1 | has no attack
Minion | hits with tag Demon: draw 1 | only a card has a tag
blockers Minion | attacked: draw 1 | Write "you attacked"
blockers Minion | guard | with blockers
peace Minion | attacks: draw 1 | no [combat]
peace Minion | damaged: draw 1 | can take damage
positions Minion | damaged: draw 1 | no health
Minion | always: draw 1 | use "turn"
Minion | always: life +1 | use "turn"
Minion | always: set attack of enemies to 1 | Write "buff"
Minion | always: buff ally +1/+0 | cannot ask for a choice
Minion | always: buff random ally +1/+0 | cannot ask for a choice
Minion | always: may buff self +1/+0 | "may" cannot stand here
Minion | always (pay 1 mana): guard | no cost
Minion | always once per turn: guard | Leave out "once per turn"
Minion | always: buff self +1/+0 this turn | Leave out "this turn"
Minion | always: buff allies +1/+0, give it taunt | "it" is
Minion | always: buff self cost -1 | too late
Minion | always if life < 5: flash | too late
Minion | would take damage: draw 1 | Put it under "damaged"
Minion | would deal damage: destroy trigger | Put it under "deals damage"
Minion | would take damage: exhaust enemy | cannot ask for a choice
Minion | would take damage (pay 1 mana): prevent 1 | no cost
Minion | would take damage: opponents does lose 1 | "does" cannot stand here
Minion | would take damage: at end of turn heal 1 | "at" cannot stand here
Minion | damaged: prevent 1 | "would take damage"
Spell | play: increase 1 | "would deal damage"
Minion | always: cannot attack by enemies | go on with "by"
Minion | always: if life < 5 then cannot be attacked by enemies | Write "always if
Minion | always: cannot be attacked by cards in hand | enemy creatures
Minion | play: cannot be attacked by enemies | only under "always"
Minion | play: taunt | or "give self taunt"
Minion | armour | Write as in "armour 1"
Minion | taunt 2 | takes no number
Spell | play: give ally armour | takes a number
Spell | play: give enemy Land taunt | a Land is not a creature
Spell | play: give you guard | not for a player
Spell | play: draw N | only in [keywords]
Spell | play: draw X | (pay X mana)
Minion | activate (pay X mana and pay X life): draw X | one cost
Minion | damaged (pay X mana): draw amount | cannot also
Spell | play: opponent does revive, exhaust it | "it" is
Spell | play: look at top 2, opponent does take rest | "rest" is
Minion | turn: set counters of self to 0 | "counters -counters"
Spell | play: silence card from enemy hand | a card in play
Minion | always: cannot be attacked by allies | enemy creatures
Minion | always: give allies rally | Write what rally does
Minion | always if life < 5: rally | Write what rally does
Weapon | rally | Write what rally does
Minion | activate (pay X mana) if X > 1: draw X | before it is paid
Minion | play: draw amount | "amount" is
Minion | play: destroy trigger | "trigger" is
Minion | turn: damage 1 to trigger | "trigger" is
Spell | play: destroy it | "it" is
Spell | play: damage attack of it to enemy | "it" is
Spell | play: put card from enemy hand into hand | write "take"
Spell | play: draw 1, discard it | "it" is
Spell | play: put rest on bottom | "rest" is
Spell | play: destroy enemies beside it | "it" is
Minion | play: destroy bearer | "bearer" is
Weapon | discarded: destroy bearer | "bearer" is
Weapon | discarded: take self | write "this"
Spell | play: pick enemy, opponent does destroy it | "it" is
Minion | attacked: at end of turn destroy trigger | Steps that wait
Minion | damaged: at end of turn heal amount | Steps that wait
Weapon | play: at end of turn destroy self | write "this"
Spell | play: heal attack of enemy | choice or chance
Spell | play: heal attack of random enemy | choice or chance
Spell | play if there is 2 enemies: draw 1 | "count enemies >= 2"
Spell | play: draw count Spells in enemy hand | cannot see into
Spell | play: draw cost of cards in enemy deck | cannot see into
Spell | play if no cards in vault with cost > 1: draw 1 | cannot see into
Spell | play: destroy up to 2 random enemies | Keep one
Spell | play: destroy top 1 of field | is for a pile
Spell | play: destroy creature from graveyard | write "bury"
Spell | play: bounce card from graveyard | write "put ... into hand"
Spell | play: summon enemy | write "control"
Spell | play: summon enemy | in a pile
Spell | play: discard enemy | write "bury"
Spell | play: take card from hand | outside the hand
Spell | play: bury card from graveyard | outside the graveyard
Spell | play: control ally | already
Spell | play: destroy enemy Spell | no Spell stays in play
Spell | play: destroy Land in field | no Land is ever in field
Spell | play: destroy enemy, exhaust it | in the graveyard
Minion | destroyed: buff self +1/+1, summon self | in the graveyard
Token | destroyed: summon self | gone for good
Minion | kills: damage 1 to trigger | in the graveyard
Spell | play: counters +1 | being played
Spell | play: buff self cost -1 | being played
Spell | play: switch enemy | positions
Spell | play: destroy enemy in defense position | positions
Spell | play: destroy enemy that is blocking | nothing blocks
Spell | play: take card from deck that is exhausted | only a card in play
Spell | play: damage 1 to enemy Land | is for a creature
positions Spell | play: damage 1 to enemy | creatures have no health
peace Spell | play: damage 1 | no life
peace Spell | play: lose 1 | no life
peace Spell | play: heal 1 to you | no life
peace Spell | play: destroy strongest enemy | no [combat]
peace Spell | play: create 1 "Imp" | no tokens
Spell | play: put enemy into field | Write "summon"
Spell | play: create 1 "Imp" into field | Leave out "into field"
Spell | play: create 1 "Imp" into graveyard | vanishes
Spell | play: copy Spell from graveyard | Add "into hand"
Spell | play: shuffle lands | needs a pile
Spell | play: draw 1 from field | needs a pile
Spell | play: max points +1 | only a resource
Spell | play: max fire +1 | cards supply fire
Spell | play: draw max life | only a resource
Spell | play: mana -1 this turn | only a gain
Spell | play: mana +1 until your next turn | only a gain
Spell | play: set life of you to 1 this turn | "this turn"
Spell | play: set life of enemy to 1 | "owner of it"
Spell | play: draw life of enemies | "owner of it"
blockers Spell | play: move enemy to another lane | no zone has lanes
blockers Minion | play: destroy enemy in this lane | no zone has lanes
Spell | play: destroy enemy in this lane | a Spell stands in no lane
Spell | play: buff neighbours +1/+0 | never in play
Spell | play: move enemy Land to another lane | with lanes
Spell | play: buff ally Land +1/+0 | a Land has no attack
Spell | play: buff ally Weapon +1/+1 | a Weapon has no health
Spell | play: buff ally counters +1 | "counters +1 on ally"
Spell | play: destroy opponent | a player
Spell | play: buff you +1/+0 | a player
Spell | play: destroy enemy for each ally | has none
Spell | play: pick ally, attach enemy to it | not a creature
Spell | play: cancel | nothing to cancel
Minion | enemy summoned: cancel | nothing to cancel
Trap | enemy Spell: cancel trigger | write "cancel" alone
Minion | activate from field: draw 1 | Write "activate" alone
Minion | activate from market: draw 1 | is shared
Minion | activate from deck: draw 1 | cannot see
Minion | activate (discard self): draw 1 | "activate from hand"
Minion | activate from hand (exhaust self): draw 1 | for a card in play
Minion | activate (tribute self and exile self): draw 1 | only once
Spell | play (tribute 1 Spell): draw 1 | no Spell stays in play
"""

ACCEPTED = """
Spell | quick; leech; reach; play: damage 1
Spell | flash; play: cancel
Spell | play: damage 1; deals damage: draw 1; discarded: draw 1; drawn: heal 1
Spell | play: draw 1, exile self
Spell | play: give self leech, damage 2
Spell | play: at end of turn take self
Spell | play (pay X mana): damage X to X enemies
Spell | activate from hand (discard self): draw 1
Spell | activate from graveyard (exile self): draw 1
Spell | play: damage 2 for each ally
Spell | play: draw count cards in enemy hand
Spell | play if there is Land in deck: draw cost of top 1
Spell | play: take Spell from enemy hand
Spell | play: take card from top 3, put rest on bottom
Spell | play: damage 3 to enemy, summon it
Spell | play: destroy enemy, owner of it does draw 1, lose attack of it
Spell | play: create 2 "Imp", at end of turn destroy it
Spell | play: opponent does (revive, exhaust it)
Spell | play: may pick enemy, destroy it
Spell | play: give you armour 1 until your next turn
Spell | play: give Spells in hand flash this turn
Spell | play: damage 1 to all targets without taunt
Spell | play: discard top 2
Spell | play: pick ally, damage attack of it to opponents
Spell | play: buff ally Weapon +1/+0
Spell | play: pick ally, attach ally Weapon to it
Spell | play: set life of opponents to 10
Trick | play with tag Fire: cancel, take trigger
Trick | play: damage 2 to trigger
Trap | enemy attacks: cancel, damage 1
Trap | stays in play; enemy attacks: counters +1; always: buff allies +1/+0
Trap | answer: cancel
Trap | end if this is not new: draw 1
Trap | enemy Spell: take self
Trap | destroyed: draw 1
Hero | start: draw 1; activate (pay 2 mana): heal 1
Hero | you would take damage: prevent 1, counters +1
Weapon | taunt, flash; hits: draw 1; always: buff bearer +1/+0
Weapon | destroyed: buff bearer +1/+1; discarded once per turn: take this
Weapon | activate from hand (discard self): draw 1
Weapon | activate (exhaust self): damage attack of self
Minion | destroyed once per turn: summon self, buff self +1/+1
Minion | destroyed that is a creature: destroy trigger
Minion | destroyed: draw counters
Minion | ally destroyed that is exhausted: take trigger
Minion | opponent turn: damage 1 to trigger
Minion | always if life < 5: cannot be attacked by enemies with attack < attack of self
Minion | always: if your turn then taunt else buff strongest ally +1/+0 for each enemy
Minion | always: remove enemies taunt, buff Spells in hand cost -1
Minion | would take damage: prevent 1, if amount > 2 then (silence trigger, mana +1)
Minion | attacks that is a player: cancel
Minion | play: at end of turn destroy self
Minion | activate (tribute self): summon self
Minion | summoned by effect: draw 1
Minion | rally; play: give ally rally; turn: counters -counters
blockers Minion | cannot block; blocked: cancel; you attacked: damage 1 to trigger
positions Minion | play: switch enemy in defense position
positions Minion | survives combat, destroys what it fights; hits with attack > 2: bounce trigger
lasting Spell | play: counters +1; turn: draw counters; destroyed: draw 1
lasting Spell | play: destroy enemy Spell
Minion | always if life < 5: mana +1 for each enemy
Minion | deck empty by rule: counters +1
Spell | play: summon Spell from hand
peace Minion | activate (exhaust self): points +1
"""


@pytest.mark.parametrize(("holder", "text", "told"), rows(REFUSED))
def test_what_could_do_nothing_is_refused(holder, text, told):
    (fault,) = faults(holder, text)
    assert (fault.code, fault.column, fault.severity) == ("bad-effect", "effect", "error")
    assert told in fault.message
    assert fault.message[0] in '"ABCDEFGHIJKLMNOPQRSTUVWXYZ' and fault.message.endswith(".")


@pytest.mark.parametrize(("holder", "text"), rows(ACCEPTED))
def test_what_a_designer_could_mean_is_accepted(holder, text):
    assert faults(holder, text) == []


@pytest.mark.parametrize(
    ("holder", "text", "told"),
    rows("""
    Minion | attach to ally | does not attach
    Weapon | attach to allies | one card in play
    Weapon | attach to card from hand | one card in play
    Minion | tribute self | not in play yet
    Minion | pay 1 counters | not in play yet
    Minion | counters > 1 | not in play yet
    Minion | attack of trigger > 1 | "trigger" is
    Minion | count Spells in enemy hand > 1 | cannot see into
    Trick | trigger is a Spell and pay X mana |
    Weapon | attach to enemy Land and count other cards in hand > 1 |
    """),
)
def test_requires_is_checked_too(holder, text, told):
    found = [fault for fault in faults(holder, text, "requires") if fault.severity == "error"]
    assert [(at.code, at.column) for at in found] == [("bad-requires", "requires")] * bool(told)
    assert all(told in fault.message for fault in found)


def test_each_fault_is_in_its_own_column():
    card = card_of("Spell", "turn: draw 1; play: destroy it", "taunt", "tribute self")
    columns = [fault.column for fault in card_faults(card, book_of())]
    assert columns == ["keywords", "effect", "effect", "requires"]


def test_the_cells_of_a_card_know_of_each_other():
    card = card_of("Spell", "play: cancel, draw X", "flash", "pay X mana")
    assert not list(card_faults(card, book_of()))
    card = card_of("Weapon", "attacks: draw 1", requires="attach to ally Land")
    assert "a Land is not a creature" in next(card_faults(card, book_of())).message


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (lambda n: ";".join(["play: draw 1"] * n), "16 abilities, and this has 17"),
        (lambda n: "play: " + ",".join(["draw 1"] * n), "16 steps, and this has 17"),
    ],
)
def test_sixteen_is_the_limit(text, told):
    assert not faults("Spell", text(16))
    assert told in faults("Spell", text(17))[0].message


def test_an_absurd_size_is_refused():
    (fault,) = faults("Spell", "play: destroy enemy " + " and ".join(["with taunt"] * 400))
    assert "too many parts" in fault.message


@pytest.mark.parametrize(
    ("holder", "text", "code"),
    rows("""
    Spell | | no-effect
    Trick | leech | no-effect
    Trap | | no-effect
    Land | |
    Minion | |
    Minion | gains life: heal 1 | can-loop
    Minion | opponent loses life: damage 1 | can-loop
    Minion | deals damage: damage 1 | can-loop
    Minion | ally summoned: create 1 "Imp" | can-loop
    Minion | ally card drawn: draw 1 | can-loop
    Minion | play: copy self | can-loop
    Minion | play from hand: copy self |
    Minion | gains life once per turn: heal 1 |
    Minion | opponent gains life: heal 1 |
    Minion | loses points: points +1 |
    Minion | deals damage in combat: damage 1 |
    Minion | enemy summoned: create 1 "Imp" |
    Trap | ally summoned: create 1 "Imp" |
    """),
)
def test_warnings(holder, text, code):
    found = [(fault.code, fault.severity) for fault in faults(holder, text)]
    assert found == [(code, "warning")] * bool(code)


@pytest.mark.parametrize(
    ("path", "text", "told"),
    rows("""
    rules.spare | destroyed: draw 1 | Write "ally destroyed"
    rules.spare | drawn: heal 1 | Write "ally card drawn"
    rules.spare | play: draw 1 | Write "start"
    rules.spare | activate from hand: draw 1 | a rule is not a card
    rules.spare | activate (exhaust self): draw 1 | a player
    rules.spare | turn: destroy self | a player
    rules.spare | turn: draw N | only in [keywords]
    rules.spare | guard | not for a player
    rules.spare | start: counters +1; damaged: draw counters; always: buff allies +1/+0 |
    keywords.spare | blocks: draw N | nothing blocks
    keywords.spare | always: draw 1 | does not last
    keywords.spare | spare | is built from itself
    keywords.spare | play: cancel; destroyed: summon self; start: draw N; taunt |
    player.empty_deck | destroy trigger | "trigger" is
    player.empty_deck | counters +1, lose counters |
    player.empty_deck | shuffle graveyard into deck, draw 1 | draw for ever
    player.empty_deck | shuffle graveyard into deck, if there is card in deck then draw 1 |
    rules.spare | turn: opponent with most cost does lose 1 | no player has it
    rules.spare | turn: destroy enemy with most life | has no life
    types.Spell.keywords | taunt | not a creature
    types.Weapon.keywords | taunt | not a creature
    types.Minion.requires | tribute self | not in play yet
    types.Weapon.attaches_to | allies | one card in play
    types.Weapon.attaches_to | self | one card in play
    types.Weapon.attaches_to | anything | one card in play
    types.Weapon.attaches_to | enemy Land |
    combat.targets | ally | enemy creatures or players
    combat.targets | random enemy | enemy creatures or players
    combat.targets | enemy Land | enemy creatures or players
    combat.targets | creature from enemy hand | enemy creatures or players
    combat.targets | enemy target with attack < attack of self |
    resources.fire.from | cards in enemy lands | your own cards in one zone
    resources.fire.from | ally Lands | your own cards in one zone
    resources.fire.from | top 3 | your own cards in one zone
    resources.fire.from | cards in market | your own cards in one zone
    resources.fire.from | cards in lands that are ready | Only a label or a type
    resources.fire.from | Lands in lands without colour Sea |
    end.win | counters > 3 | "counters of you"
    end.lose | there is enemy beside self | An ending is about a player
    end.tie_break | attack of trigger | An ending is about a player
    end.win | counters of you > 3 or no enemies |
    """),
)
def test_the_rulebooks_own_texts(path, text, told):
    try:
        read_rulebook(GAMES["duel"], overrides={path: text})
        found = []
    except InputError as error:
        found = [problem.message for problem in error.problems]
    assert [message.partition(":")[0] for message in found] == [path] * bool(told)
    assert all(told in message for message in found)
