"""Seeded pools, rule options and legal decks over the whole effect language.

Numbers are small, so that equal stats, full areas and empty decks are common. Texts are drawn
part by part, as the grammar composes them, and drawn again until the card's checks let them pass.
"""

import random
from dataclasses import replace
from functools import cache

from decklab.decks.legality import require_legal
from decklab.effects.scanner import EffectError
from decklab.effects.tree import COMPARISONS
from tests.living_hell import reference_tree as tree
from tests.living_hell.cards import BUNDLED, card_of, pool_of
from tests.living_hell.reference_bounds import is_understood
from tests.living_hell.reference_tree import ON_THE_TABLE, Gauge, Price, Selector, Step
from tests.living_hell.reference_words import (
    AIMED,
    COUNTED,
    KINDS,
    MOVING,
    PILES,
    Keyword,
    Pick,
    Sides,
    Trigger,
    Verb,
    Zone,
)
from tests.support.pools import deck_of

_TYPES = ["Creature"] * 7 + ["Elite"] * 2 + ["Spell"] * 4 + ["Trap"] * 3 + ["Weapon", "Boost"] * 2
_TAGS, _NAMES, _TOKENS = ("Demon", "Imp"), ("A", "B", "C", "K"), ("Ember", "Wisp")
_ALWAYS_VERBS = (Verb.SUMMONS, *[Verb.GIVE] * 5, *[Verb.BUFF] * 4)
# `cancel` is valid in the fewest places, and verbs that take a target have the most forms.
_VERBS = (*Verb, Verb.CANCEL, Verb.CANCEL, *AIMED)
_KINDS = (*KINDS, "card", "creature", "creature")
_HARMLESS = ("can-loop", "no-requires")
_COMBAT = (Trigger.ATTACKS, Trigger.ATTACKED, Trigger.KILLS, Trigger.HITS)
_FACE_UP = (Trigger.PLAY, Trigger.ALWAYS, Trigger.TURN, Trigger.ACTIVATE)
_NEVER_FIRE = {
    "Token": (Trigger.DISCARDED,),
    "Weapon": (Trigger.DESTROYED,),
    "Spell": (Trigger.DESTROYED, *_COMBAT),
    "Boost": (Trigger.DESTROYED, *_COMBAT),
    "Trap": (Trigger.DESTROYED, *_COMBAT, *_FACE_UP),
}
_TABLE = [*ON_THE_TABLE, *("self", "trigger", "it", "it", "enemy", "ally", "allies")]


def generate_decks(seed, sizes=(8, 16), **rules):
    """Two legal decks over `generate_pool(seed)`, each of a size within `sizes`."""
    pool = generate_pool(seed, **rules)
    dice = random.Random(f"decks {seed}")
    decks = [generate_deck(pool, dice, dice.randint(*sizes), f"deck {n}") for n in range(2)]
    require_legal(decks)
    return decks


def generate_pool(seed, **rules):
    """Rule options that are not given are drawn too.

    Checking texts is slow, so ten seeds in a row take their cards from the same two sets.
    """
    dice = random.Random(f"pool {seed}")
    cards = map(dice.choice, zip(*(_cards(seed // 10 * 2 + n) for n in range(2)), strict=True))
    return pool_of(cards, **{**_any_rules(dice), **rules})


@cache
def _cards(seed):
    dice = random.Random(f"cards {seed}")
    writer = Writer(dice, dice.choice((0.05, 0.15, 0.3)))
    cards = [writer.card(type_, chr(ord("A") + n)) for n, type_ in enumerate(_TYPES)]
    return cards + [writer.card("Token", name) for name in _TOKENS]


def generate_deck(pool, dice, size, name="generated"):
    return deck_of(pool, dice.choices(pool.cards[: len(_TYPES)], k=size), name)


def _is_sound(card):
    try:
        faults = (at for at in BUNDLED.schema.check_card(card) if at.code not in _HARMLESS)
        return is_understood(card) and not any(faults)
    except EffectError:
        return False


class Writer:
    """`ornate` is the chance of each optional part."""

    def __init__(self, dice, ornate):
        self._dice, self._ornate = dice, ornate

    def _sometimes(self, make, otherwise=None):
        return make() if self._dice.random() < self._ornate else otherwise

    def _several(self, make):
        return tuple(make() for _ in range(self._dice.choice((1, 1, 1, 2))))

    def card(self, card_type, name):
        dice, stats = self._dice, (None, None)
        if card_type in ("Creature", "Elite", "Token", "Weapon"):
            least, most = (-2, 3) if card_type == "Weapon" else (0, 5)
            stats = dice.randint(least, most), dice.randint(least, most)
        card = card_of(card_type, *stats)
        for _ in range(dice.choice((1, 1, 2, 3) if stats[0] is None else (0, 1, 1, 2, 3))):
            triggers = [*Trigger, *[Trigger.PLAY, Trigger.ALWAYS] * 3]
            triggers += [Trigger.PLAY] * 40 * (card_type == "Spell")
            trigger = dice.choice(
                [at for at in triggers if at not in _NEVER_FIRE.get(card_type, ())]
            )
            card = self._with(card, "effect", "; {}", lambda at=trigger: self.ability(at))
            for _ in range(dice.choice((0, 0, 1, 2))):
                card = self._with(card, "effect", ", {}", lambda at=trigger: self.part(at))
        if card_type == "Elite" or (card_type != "Token" and dice.random() < 0.15):
            card = self._with(card, "requires", "{}", self.requirement)
        card = card_of(card_type, *stats, card.text("effect"), card.text("requires"), name)
        tags = ", ".join(tag for tag in _TAGS if dice.random() < 0.4)
        return replace(card, name=name).with_value("tags", tags)

    def _with(self, card, column, joining, make):
        for _ in range(200):
            text = (card.text(column) + joining.format(make())).lstrip("; ")
            if _is_sound(longer := card.with_value(column, text)):
                return longer
        return card

    def ability(self, trigger):
        has_costs = trigger == Trigger.ACTIVATE and self._dice.random() < 0.7
        return tree.Ability(
            trigger,
            self._sometimes(lambda: self._several(self.filter), ()),
            self.costs() if has_costs else self._sometimes(self.costs, ()),
            self._sometimes(lambda: True, False),
            self._sometimes(self.condition),
            (self.part(trigger),),
        )

    def requirement(self):
        usual = (
            tree.Comparison(Gauge.BURIED, ">=", self._dice.randint(1, 2)),
            tree.Comparison(Gauge.LIFE, "<=", self._dice.choice((5, 15))),
        )
        condition = self._dice.choice((None, None, *(tree.Condition(((at,),)) for at in usual)))
        costs = self.costs() if not condition or self._dice.random() < 0.3 else ()
        return tree.Requirement(costs, self._sometimes(self.condition, condition))

    def costs(self):
        prices = dict.fromkeys(self._several(lambda: self._dice.choice([*Price, Price.TRIBUTE])))
        return tuple(map(self._cost, prices))

    def _cost(self, price):
        filters = self._sometimes(lambda: (self.filter(),), ()) * (price == Price.TRIBUTE)
        return tree.Cost(price, 1 if price == Price.SELF else self._dice.choice((1, 1, 2)), filters)

    def part(self, trigger):
        def block():
            return self._several(lambda: self.part(trigger))

        forms = (
            lambda: tree.May(block()),
            lambda: tree.Branch(self.condition(), block(), self._dice.choice((block, tuple))()),
            lambda: tree.Choose((block(), *self._several(block))),
        )
        return self._sometimes(self._dice.choice(forms)) or self.step(trigger)

    def step(self, trigger):
        dice = self._dice
        verb = dice.choice(_ALWAYS_VERBS if trigger == Trigger.ALWAYS else _VERBS)
        step = Step(verb, at_random=verb == Verb.DISCARD and dice.random() < 0.5)
        if verb in (*COUNTED, Verb.CREATE):
            amount = (
                self._change() if verb == Verb.COUNTERS and dice.random() < 0.3 else self.amount()
            )
            step = replace(step, amount=amount, token=dice.choice(_TOKENS) * (verb == Verb.CREATE))
        elif verb == Verb.GIVE and trigger == Trigger.ALWAYS and dice.random() < 0.7:
            return replace(step, keyword=dice.choice(list(Keyword)))
        elif verb in AIMED:
            step = replace(step, target=self.selector(0.6 * (verb in MOVING)))
        if verb == Verb.BUFF:
            step = replace(step, amount=self._change(), defense=self._change())
        if verb == Verb.GIVE:
            step = replace(step, keyword=dice.choice(list(Keyword)))
        if verb in (Verb.BUFF, Verb.GIVE, Verb.CONTROL):
            step = replace(step, this_turn=dice.random() < 0.4)
        return replace(step, each=self._sometimes(self.selector)) if step.has_numbers else step

    def _change(self):
        amount = self.amount()
        if self._dice.random() < 0.6:
            return amount
        return -amount if isinstance(amount, int) else tree.Minus(amount)

    def amount(self):
        return self._sometimes(self._varying) or self._dice.choice((0, 1, 1, 2, 3))

    def _varying(self):
        forms = (
            lambda: self._dice.choice(list(Gauge)),
            lambda: tree.Count(self.selector()),
            lambda: tree.StatOf(self._stat(), self.selector(0.1)),
            lambda: tree.Half(self._sometimes(self._varying, Gauge.LIFE)),
        )
        return self._dice.choice(forms)()

    def _stat(self):
        return self._dice.choice(("attack", "defense"))

    def selector(self, off_the_table=0.3):
        dice = self._dice
        if dice.random() < off_the_table:
            pick = dice.choice((Pick.CHOSEN, Pick.CHOSEN, Pick.EACH, Pick.RANDOM))
            sides = dice.choice((Sides.OWN, Sides.OWN, Sides.ENEMY))
            selector = Selector(pick, sides, dice.choice(PILES), dice.choice(_KINDS))
        else:
            selector = ON_THE_TABLE[dice.choice(_TABLE)]
            if selector.pick == Pick.CHOSEN and selector.zone == Zone.CREATURES:
                leads = (Pick.RANDOM, Pick.STRONGEST, Pick.WEAKEST, *[Pick.CHOSEN] * 4)
                selector = replace(selector, pick=dice.choice(leads))
        return replace(selector, filters=self._sometimes(lambda: self._several(self.filter), ()))

    def filter(self):
        dice = self._dice
        forms = (
            lambda: tree.StatFilter(self._stat(), dice.choice(list(COMPARISONS)), self.amount()),
            lambda: tree.StatFilter(self._stat(), dice.choice(("<=", ">=")), dice.randint(0, 5)),
            lambda: tree.LabelFilter("tag", dice.choice(_TAGS), dice.random() < 0.7),
            lambda: tree.LabelFilter("name", dice.choice(_NAMES), dice.random() < 0.5),
            lambda: tree.PositionFilter(self._stat()),
        )
        return dice.choice(forms)()

    def condition(self):
        return tree.Condition(self._several(lambda: self._several(self._test)))

    def _test(self):
        if self._dice.random() < 0.3:
            return tree.Absence(self.selector())
        return tree.Comparison(self._varying(), self._dice.choice(list(COMPARISONS)), self.amount())


def _any_rules(dice):
    readings = {
        option.name: dice.choice((option.default, option.default, option.other_reading))
        for option in BUNDLED.schema.options
        if option.other_reading is not None
    }
    return {
        **readings,
        "life": dice.choice((4, 10, 20, 40)),
        "opening_hand": dice.randint(1, 7),
        "hand_limit": dice.choice((1, 2, 4, 7)),
        "creature_slots": dice.choice((1, 2, 3, 3, 8)),
        "support_slots": dice.choice((1, 2, 3, 3, 8)),
        "summons_per_turn": dice.choice((1, 1, 2, 3)),
        "turn_limit": dice.choice((12, 40, 40, 60)),
    }
