"""Seeded pools, rule options and legal decks over the whole effect language.

Numbers are small, so that equal stats, full areas and empty decks are common.
"""

import random

from decklab.games.legality import require_legal
from decklab.games.living_hell.card_checks import check_card
from decklab.games.living_hell.effects.language import (
    COUNTED,
    EVENTS,
    KEYWORDS,
    NOT_CREATURES,
    TARGETED,
    Ability,
    Effect,
    Filter,
    Requirement,
    Step,
    Target,
    Trigger,
    Verb,
)
from tests.living_hell.cards import BUNDLED, card_of, pool_of
from tests.support.pools import deck_of

_TYPES = ["Creature"] * 7 + ["Elite"] * 2 + ["Spell"] * 4 + ["Trap"] * 3 + ["Weapon", "Boost"] * 2
_IN_PLAY = (Trigger.PLAY, Trigger.PLAY, Trigger.ALWAYS, Trigger.TURN)
_TRIGGERS = {
    **dict.fromkeys(("Creature", "Elite"), (*_IN_PLAY, Trigger.DESTROYED)),
    **dict.fromkeys(("Weapon", "Boost"), _IN_PLAY),
    "Spell": (Trigger.PLAY, Trigger.PLAY, *_IN_PLAY),
    "Trap": EVENTS,
}
# Verbs that take a target have the most forms, and `cancel` is valid in the fewest places.
_VERBS = (*Verb, *TARGETED, *TARGETED, Verb.CANCEL, Verb.CANCEL)
_ALWAYS_VERBS = (*KEYWORDS, Verb.SUMMONS, *[Verb.BUFF] * 6)
_TARGETS = (*list(Target)[1:], Target.TRIGGER)


def generate_decks(seed, sizes=(8, 16), **rules):
    """Two legal decks over `generate_pool(seed)`, each of a size within `sizes`."""
    pool = generate_pool(seed, **rules)
    dice = random.Random(f"decks {seed}")
    decks = [generate_deck(pool, dice, dice.randint(*sizes), f"deck {n}") for n in range(2)]
    require_legal(decks)
    return decks


def generate_pool(seed, **rules):
    """Rule options that are not given are drawn too."""
    dice = random.Random(f"pool {seed}")
    cards = [any_card(dice, card_type) for card_type in _TYPES]
    return pool_of(cards, **{**_any_rules(dice), **rules})


def generate_deck(pool, dice, size, name="generated"):
    return deck_of(pool, dice.choices(pool.cards, k=size), name)


def any_card(dice, card_type):
    stats = None, None
    if card_type in ("Creature", "Elite", "Weapon"):
        least, most = (-2, 3) if card_type == "Weapon" else (0, 5)
        stats = dice.randint(least, most), dice.randint(least, most)
    count = dice.choice((1, 1, 2, 3) if stats[0] is None else (0, 1, 1, 2, 3))
    effect = Effect(tuple(_any_ability(dice, card_type) for _ in range(count)))
    needs = _any_requirement(dice) if card_type == "Elite" or dice.random() < 0.1 else ""
    return card_of(card_type, *stats, str(effect), str(needs))


def _any_ability(dice, card_type):
    trigger, count, steps = dice.choice(_TRIGGERS[card_type]), dice.choice((1, 1, 2, 3)), []
    while len(steps) < count:
        step = _any_step(dice, _ALWAYS_VERBS if trigger == Trigger.ALWAYS else _VERBS)
        if not any(check_card(card_of(card_type, 0, 0, f"{trigger!s}: {step}", "tribute 1"))):
            steps.append(step)
    return Ability(trigger, tuple(steps))


def _any_step(dice, verbs):
    verb = dice.choice(verbs)
    if verb not in TARGETED:
        return Step(verb, dice.choice((0, 1, 1, 2, 3)) if verb in COUNTED else 0)
    target, narrowing = dice.choice(_TARGETS), None
    if target not in NOT_CREATURES and dice.random() < 0.3:
        stat, comparison = dice.choice(("attack", "defense")), dice.choice(("<=", ">="))
        narrowing = Filter(stat, comparison, dice.randint(0, 5))
    if verb != Verb.BUFF:
        return Step(verb, target=target, filter=narrowing)
    attack, defense = dice.randint(-3, 3), dice.randint(-3, 3)
    return Step(verb, attack, target, narrowing, defense, this_turn=dice.random() < 0.4)


def _any_requirement(dice):
    while True:
        life = dice.choice((None, None, None, 5, 15))
        needs = Requirement(dice.choice((0, 0, 1, 2)), dice.choice((0, 1, 1, 2)), life)
        if needs != Requirement():
            return needs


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
