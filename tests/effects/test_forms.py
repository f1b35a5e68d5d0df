"""Each form in the manual parses to the tree that it should."""

from dataclasses import replace

import pytest

from decklab.effects import parser, tree
from decklab.effects.tree import (
    IT,
    OPPONENTS,
    SELF,
    THIS,
    YOU,
    Change,
    Comparison,
    Cost,
    Count,
    Price,
    Selector,
    StatOf,
    Step,
    Sum,
    Tally,
    Trigger,
)
from decklab.effects.words import (
    Cause,
    Event,
    Gauge,
    Kind,
    Pick,
    Relation,
    Sides,
    State,
    Trait,
    Until,
    Verb,
    Who,
)
from tests.effects.parsing import ALLIES, ALLY, ENEMIES, ENEMY, NAMES, ability_of, cards_in

DRAW, HEAL = Step(Verb.DRAW, amount=1), Step(Verb.HEAL, amount=2)
ANYTHING = Selector(Pick.CHOSEN, kind=Kind.TARGET)
LIFE = Tally("life", YOU)
NO_ALLIES = tree.Condition(((tree.Presence(ALLIES, False),),))

_ALONE = """play, always, activate, answer, start, turn, end, deck empty, summoned, leaves,
destroyed, drawn, discarded, revealed, exhausted, attacks, attacked, blocks, blocked, fights, kills,
hits, damaged, deals damage, would take damage, would deal damage"""
TRIGGERS = {
    **{words: Trigger(Event[Event.key(words.strip())]) for words in _ALONE.split(",")},
    "played": Trigger(Event.PLAYED, kind=Kind.CARD),
    "play from hand": Trigger(Event.PLAY, cause=Cause.BY_RULE),
    "activate from hand": Trigger(Event.ACTIVATE, name="hand"),
    "answer from graveyard": Trigger(Event.ANSWER, name="graveyard"),
    "ally summon": Trigger(Event.SUMMONED, Who.ALLY),
    "enemy attack": Trigger(Event.ATTACKS, Who.ENEMY),
    "any card drawn": Trigger(Event.DRAWN, Who.ANY, Kind.CARD),
    "ally Weapon destroyed": Trigger(Event.DESTROYED, Who.ALLY, "Weapon"),
    "enemy Spell": Trigger(Event.PLAYED, Who.ENEMY, "Spell"),
    "enemy played": Trigger(Event.PLAYED, Who.ENEMY, Kind.CARD),
    "enemy creature played": Trigger(Event.PLAYED, Who.ENEMY),
    "you damaged": Trigger(Event.DAMAGED, Who.YOU),
    "opponent gains life": Trigger(Event.GAINS, Who.OPPONENT, name="life"),
    "loses points": Trigger(Event.LOSES, name="points"),
    "enemy turn": Trigger(Event.TURN, Who.ENEMY),
    "start of turn": Trigger(Event.TURN),
    "end of turn": Trigger(Event.END),
    "start of main": Trigger(Event.START_OF, name="main"),
    "any end of second main": Trigger(Event.END_OF, Who.ANY, name="second main"),
    "enters graveyard by cost": Trigger(Event.ENTERS, name="graveyard", cause=Cause.BY_COST),
    **{f"damaged {cause}": Trigger(Event.DAMAGED, cause=cause) for cause in Cause},
}

_ON_A_TARGET = """destroy, bury, exile, bounce, take, summon, control, switch, silence, exhaust,
ready, reveal, conceal, look at, pick, copy, cancel, discard"""
STEPS = {
    **{
        f"{verb} enemy": Step(Verb[Verb.key(verb.strip())], ENEMY)
        for verb in _ON_A_TARGET.split(",")
    },
    **{
        f"{verb} 2": Step(Verb[verb.upper()], amount=2)
        for verb in ("damage", "heal", "lose", "prevent", "increase", "draw", "mill", "discard")
    },
    **{
        verb: Step(Verb[Verb.key(verb)])
        for verb in ("revive", "recover", "cancel", "win the game", "lose the game")
    },
    "damage X to anything": Step(Verb.DAMAGE, ANYTHING, Gauge.X),
    "heal 2 to allies": Step(Verb.HEAL, ALLIES, 2),
    "prevent all": Step(Verb.PREVENT),
    "mana +1 this turn": Step(Verb.ADD, amount=1, name="mana", until=Until.THIS_TURN),
    "points -amount": Step(Verb.ADD, amount=tree.Minus(Gauge.AMOUNT), name="points"),
    "max mana +1": Step(Verb.MAX, amount=1, name="mana"),
    "set life to 5": Step(Verb.SET, amount=5, name="life"),
    "set life of opponents to 5": Step(Verb.SET, OPPONENTS, 5, "life"),
    "set attack of enemy to 0": Step(Verb.SET, ENEMY, 0, "attack"),
    "counters +1": Step(Verb.COUNTERS, amount=1),
    "counters -2 on it": Step(Verb.COUNTERS, IT, -2),
    "buff ally +1/-2": Step(Verb.BUFF, ALLY, changes=(Change("attack", 1), Change("health", -2))),
    "buff Spells in hand cost -1": Step(
        Verb.BUFF, cards_in("hand", "Spell"), changes=(Change("cost", -1),)
    ),
    "give ally armour 2": Step(Verb.GIVE, ALLY, 2, keyword="armour"),
    "give enemy cannot attack until your next turn": Step(
        Verb.GIVE, ENEMY, keyword=Trait.CANNOT_ATTACK, until=Until.UNTIL_YOUR_NEXT_TURN
    ),
    "remove self first strike": Step(Verb.REMOVE, SELF, keyword="first strike"),
    "cannot be blocked by enemies": Step(Verb.GIVE, keyword=Trait.CANNOT_BE_BLOCKED, other=ENEMIES),
    "move ally to another lane": Step(Verb.MOVE, ALLY),
    'transform enemy into "Sheep"': Step(Verb.TRANSFORM, ENEMY, token="Sheep"),
    "attach this to it": Step(Verb.ATTACH, THIS, other=IT),
    "draw 1 from exile": Step(Verb.DRAW, amount=1, zone="exile"),
    "discard 2 at random": Step(Verb.DISCARD, amount=2, at_random=True),
    "discard 2 cards from hand": Step(Verb.DISCARD, cards_in("hand", pick=Pick.CHOSEN, count=2)),
    "put it into hand": Step(Verb.PUT, IT, zone="hand"),
    "put it on top": Step(Verb.PUT, IT, zone="deck"),
    "put rest on bottom of exile": Step(Verb.PUT, tree.REST, zone="exile", on_bottom=True),
    "shuffle deck": Step(Verb.SHUFFLE, zone="deck"),
    "shuffle cards in hand into deck": Step(Verb.SHUFFLE, cards_in("hand"), zone="deck"),
    'create 2 "Mark 3" into hand': Step(Verb.CREATE, amount=2, token="Mark 3", zone="hand"),
    "copy it into deck": Step(Verb.COPY, IT, zone="deck"),
    "draw 1 for each ally": replace(DRAW, each=ALLY),
    "may (draw 1, heal 2)": tree.May((DRAW, HEAL)),
    "choose draw 1 or heal 2 or (draw 1, draw 1)": tree.Choose(((DRAW,), (HEAL,), (DRAW, DRAW))),
    "if no allies then draw 1 else heal 2": tree.Branch(NO_ALLIES, (DRAW,), (HEAL,)),
    "while no allies do draw 1": tree.While(NO_ALLIES, (DRAW,)),
    "opponents do draw 1": tree.Does(OPPONENTS, (DRAW,)),
    "owner of it does (draw 1)": tree.Does(replace(IT, owners=True), (DRAW,)),
    "at end of turn heal 2": tree.Later(False, (HEAL,)),
    "at your next turn (heal 2)": tree.Later(True, (HEAL,)),
}

SELECTORS = {
    **{word: Selector(Pick[word.upper()]) for word in ("self", "this", "bearer", "trigger", "it")},
    "any": Selector(Pick.CHOSEN),
    "all": Selector(Pick.EACH),
    "all enemies": ENEMIES,
    "neighbours": replace(ALLIES, filters=(tree.RelationFilter(Relation.BESIDE),)),
    "enemy Weapon": replace(ENEMY, kind="Weapon"),
    "all supports": cards_in("supports", sides=Sides.BOTH),
    "ally support": cards_in("supports", pick=Pick.CHOSEN),
    "ally cards": cards_in(""),
    "any target": ANYTHING,
    "enemy targets": replace(ENEMIES, kind=Kind.TARGET),
    "you": YOU,
    "opponent": replace(OPPONENTS, pick=Pick.CHOSEN),
    "random opponent": replace(OPPONENTS, pick=Pick.RANDOM),
    "each opponent": OPPONENTS,
    "player": Selector(Pick.CHOSEN, kind=Kind.PLAYER),
    "players": Selector(Pick.EACH, kind=Kind.PLAYER),
    "each player": Selector(Pick.EACH, kind=Kind.PLAYER),
    "creature from deck": cards_in("deck", Kind.CREATURE, Pick.CHOSEN),
    "Spells in enemy hand": cards_in("hand", "Spell", sides=Sides.ENEMY),
    "cards in any graveyard": cards_in("graveyard", sides=Sides.BOTH),
    "cards in lands": cards_in("lands"),
    "other cards in hand": cards_in("hand", others=True),
    "top 3": cards_in("deck", top=3),
    "top 2 of enemy deck": cards_in("deck", sides=Sides.ENEMY, top=2),
    "creature from top 5": cards_in("deck", Kind.CREATURE, Pick.CHOSEN, top=5),
    "2 enemies": replace(ENEMY, count=2),
    "2 targets": replace(ANYTHING, count=2),
    "X allies": replace(ALLY, count=Gauge.X),
    "up to 1 enemy Weapon": replace(ENEMY, kind="Weapon", up_to=True),
    "up to 2 cards from hand": cards_in("hand", pick=Pick.CHOSEN, count=2, up_to=True),
    "random enemy": replace(ENEMY, pick=Pick.RANDOM),
    "2 random enemies": replace(ENEMY, pick=Pick.RANDOM, count=2),
    "strongest other ally": replace(ALLY, pick=Pick.STRONGEST, others=True),
    "weakest enemy": replace(ENEMY, pick=Pick.WEAKEST),
    "other allies": replace(ALLIES, others=True),
}

FILTERS = {
    **{f"with cost {sign} 2": tree.StatFilter("cost", sign, 2) for sign in tree.COMPARISONS},
    "with counters > 0": tree.StatFilter("counters", ">", 0),
    "with damage >= life": tree.StatFilter("damage", ">=", LIFE),
    "with tag Half-Elf": tree.LabelFilter("tag", "Half-Elf"),
    "with tag Mk10000": tree.LabelFilter("tag", "Mk10000"),
    "with tag flying": tree.LabelFilter("tag", "flying"),
    "without name “Old  Baal”": tree.LabelFilter("name", "Old Baal", False),
    "with colour Red": tree.LabelFilter("colour", "Red"),
    "with flying": tree.KeywordFilter("flying"),
    "without guard": tree.KeywordFilter(Trait.GUARD, False),
    **{
        f"that is {state}": tree.StateFilter(State[State.key(state)])
        for state in ("exhausted", "new", "attacking", "blocking", "face down")
    },
    "that are not damaged": tree.StateFilter(State.DAMAGED, False),
    "that is ready": tree.StateFilter(State.EXHAUSTED, False),
    "that is not face-up": tree.StateFilter(State.FACE_DOWN),
    "that is a player": tree.KindFilter(Kind.PLAYER),
    "that are creatures": tree.KindFilter(Kind.CREATURE),
    "that is not a Land": tree.KindFilter("Land", False),
    "in attack position": tree.StateFilter(State.IN_ATTACK_POSITION),
    "in defence position": tree.StateFilter(State.IN_DEFENSE_POSITION),
    "in this lane": tree.RelationFilter(Relation.IN_THIS_LANE),
    "in another lane": tree.RelationFilter(Relation.IN_ANOTHER_LANE),
    "beside it": tree.RelationFilter(Relation.BESIDE, Pick.IT),
    "attached to self": tree.RelationFilter(Relation.ATTACHED_TO),
}

AMOUNTS = {
    **{gauge.upper(): gauge for gauge in Gauge},
    "count enemies": Count(ENEMIES),
    "graveyard creatures": Count(cards_in("graveyard", Kind.CREATURE)),
    "health of allies": StatOf("health", ALLIES),
    "damage of it": StatOf("damage", IT),
    "counters": StatOf("counters", THIS),
    "max mana": Tally("mana", YOU, True),
    "enemy life": Tally("life", OPPONENTS),
    "points of it": Tally("points", IT),
    "half life": tree.Half(LIFE),
    "life - 1 - 2 * life": Sum(Sum(LIFE, "-", 1), "-", Sum(2, "*", LIFE)),
    "(life-mana) × 2": Sum(Sum(LIFE, "-", Tally("mana", YOU)), "*", 2),
}

TESTS = {
    "life + 1 ≥ 3": Comparison(Sum(LIFE, "+", 1), ">=", 3),
    "no enemies": tree.Presence(ENEMIES, False),
    "there is enemy": tree.Presence(ENEMY),
    "self is damaged": tree.Presence(replace(SELF, filters=(tree.StateFilter(State.DAMAGED),))),
    "your turn": tree.OnTurn(),
    "enemy turn": tree.OnTurn(False),
    "during second main": tree.During("second main"),
}

COSTS = {
    "pay 2 mana": Cost(Price.TALLY, 2, "mana"),
    "pay X mana": Cost(Price.TALLY, Gauge.X, "mana"),
    "pay 1 point": Cost(Price.TALLY, 1, "points"),
    "pay 1 counter": Cost(Price.COUNTERS),
    "pay 2 cards": Cost(Price.CARDS, 2),
    "tribute 2": Cost(Price.TRIBUTE, 2, among=replace(ALLY, count=2)),
    "tribute 1 Land": Cost(Price.TRIBUTE, among=replace(ALLY, kind="Land")),
    "tribute 1 with flying": Cost(
        Price.TRIBUTE, among=replace(ALLY, filters=(tree.KeywordFilter("flying"),))
    ),
    **{str(price): Cost(price) for price in Price if price.endswith("self")},
}


def assert_same(found, expected):
    """A word equals its number, so `==` alone would take the one for the other."""
    assert repr(found) == repr(expected)


@pytest.mark.parametrize("text", TRIGGERS)
def test_a_trigger(text):
    assert_same(ability_of(f"{text}: draw 1").trigger, TRIGGERS[text])


@pytest.mark.parametrize("text", STEPS)
def test_a_step(text):
    assert_same(ability_of(f"play: {text}, draw 1").steps, (STEPS[text], DRAW))
    assert_same(parser.parse_steps(text, NAMES), (STEPS[text],))


def test_every_verb_and_event_is_among_those():
    verbs = set(Verb) - {Verb.OWN}  # That stands for any step of a game's Python.
    assert {step.verb for step in tree.every(Step, tuple(STEPS.values()))} == verbs
    written = {event for event in Event if event < Event.HAND_TOO_LARGE}
    assert {trigger.event for trigger in TRIGGERS.values()} == written


@pytest.mark.parametrize("trait", Trait, ids=str)
def test_a_trait(trait):
    assert_same(ability_of(f"always: {trait}").steps, (Step(Verb.GIVE, keyword=trait),))
    assert ability_of(str(trait)) == ability_of(f"always: {trait}")


@pytest.mark.parametrize("text", SELECTORS)
def test_a_selector(text):
    assert_same(parser.parse_selector(text, NAMES), SELECTORS[text])
    assert_same(ability_of(f"play: buff {text} 1/1").steps[0].target, SELECTORS[text])


@pytest.mark.parametrize("text", FILTERS)
def test_a_filter(text):
    ability = ability_of(f"ally summon {text} and {text} if no allies {text} and life > 0: draw 1")
    assert_same(ability.filters, (FILTERS[text],) * 2)
    absence = tree.Presence(replace(ALLIES, filters=(FILTERS[text],)), False)
    assert_same(ability.condition.ways, ((absence, Comparison(LIFE, ">", 0)),))


@pytest.mark.parametrize("text", AMOUNTS)
def test_an_amount(text):
    assert_same(parser.parse_amount(text, NAMES), AMOUNTS[text])
    assert_same(ability_of(f"play: draw ({text})").steps[0].amount, AMOUNTS[text])


@pytest.mark.parametrize("text", TESTS)
def test_a_condition(text):
    ways = parser.parse_condition(f"{text} or {text} and {text}", NAMES).ways
    assert_same(ways, ((TESTS[text],), (TESTS[text],) * 2))


@pytest.mark.parametrize("text", COSTS)
def test_a_cost(text):
    costs = ability_of(f"activate ({text} and pay 1 life): draw 1").costs
    assert costs == (COSTS[text], Cost(Price.TALLY, 1, "life"))


def test_a_requirement():
    needs = parser.parse_requirement("no allies and attach to enemy and pay 2 cards", NAMES)
    assert needs == tree.Requirement((Cost(Price.CARDS, 2),), NO_ALLIES, ENEMY)


@pytest.mark.parametrize(
    ("heading", "once"),
    [
        ("activate", True),
        ("answer", True),
        ("activate any number of times", False),
        ("damaged", False),
        ("damaged (pay 1 life) once per turn if no allies", True),
    ],
)
def test_how_often(heading, once):
    assert ability_of(f"{heading}: draw 1").once is once


@pytest.mark.parametrize("joint", [", ", " ", "; ", " / ", "\n", ". "])
def test_a_list_of_keywords(joint):
    listed = parser.parse_keywords(joint.join(["Flying", "Armour 2", "First Strike"]), NAMES)
    assert listed == parser.parse_effect("always: flying, armour 2, first strike", NAMES)
