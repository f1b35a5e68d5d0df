"""The columns, card types and rule options of Living Hell."""

from functools import partial

from decklab.effects.rewording import with_names
from decklab.games.living_hell.card_checks import (
    check_card,
    check_names,
    check_together,
    without_lacking,
)
from decklab.games.living_hell.card_types import (
    BOOST,
    CREATURE,
    ELITE,
    SPELL,
    TOKEN,
    TRAP,
    WEAPON,
    tokens_named_by,
)
from decklab.games.living_hell.effects.narrowing import NAMES
from decklab.model.card import TAGS
from decklab.model.limits import MAX_DECK_SIZE, MAX_STAT
from decklab.model.schema import (
    ATTACK,
    DEFENSE,
    LIMITED_OPTIONS,
    TEXT_COLUMNS,
    CardType,
    Option,
    Schema,
)

MAX_SLOTS = 8

COLUMNS = (ATTACK, DEFENSE, *TEXT_COLUMNS)

_STATS, _TEXTS = ("attack", "defense"), ("effect", "requires", TAGS)

TYPES = (
    CardType(CREATURE, _STATS, _TEXTS, aliases=("criatura",)),
    CardType(ELITE, _STATS, _TEXTS, narrows=CREATURE),
    CardType(SPELL, may_have=_TEXTS, aliases=("hechizo", "conjuro", "feitiço", "magia")),
    CardType(TRAP, may_have=_TEXTS, aliases=("trampa", "armadilha")),
    CardType(
        WEAPON, may_have=_STATS + _TEXTS, aliases=("arma",), floors=dict.fromkeys(_STATS, -MAX_STAT)
    ),
    CardType(BOOST, may_have=_TEXTS, aliases=("mejora", "potenciador", "impulso", "reforço")),
    CardType(TOKEN, _STATS, ("effect", TAGS), aliases=("ficha",), is_token=True, narrows=CREATURE),
)

OPTIONS = (
    Option(
        "out_of_cards",
        "everywhere",
        words=("everywhere", "deck"),
        other_reading="deck",
        question="Does a player lose with no card anywhere, or with none left to draw?",
    ),
    Option(
        "no_attack_turns",
        1,
        span=(1, 2),
        other_reading=2,
        question="Are attacks barred on the game's first turn, or on each player's?",
    ),
    Option(
        "first_player_draws",
        True,
        other_reading=False,
        question="Is there a draw on the game's first turn?",
    ),
    Option(
        "defense_rebound",
        False,
        other_reading=True,
        question="Does attacking into a higher Defense cost the attacker life?",
    ),
    Option("life", 20, span=(1, MAX_STAT)),
    Option("opening_hand", 5, span=(1, 20)),
    Option("hand_limit", 7, span=(1, 20)),
    Option("creature_slots", 3, span=(1, MAX_SLOTS)),
    Option("support_slots", 3, span=(1, MAX_SLOTS)),
    Option("summons_per_turn", 1, span=(1, MAX_SLOTS)),
    Option("min_deck_size", None, span=(1, MAX_DECK_SIZE), stored=False),
    Option("max_deck_size", 50, span=(1, MAX_DECK_SIZE)),
    Option("max_copies", None, span=(1, MAX_DECK_SIZE)),
    Option("turn_limit", 200, span=(1, 10_000)),
    *LIMITED_OPTIONS,
)

SCHEMA = Schema(
    "living-hell",
    "Living Hell",
    COLUMNS,
    TYPES,
    OPTIONS,
    check_card,
    check_names,
    tokens_named_by,
    partial(with_names, names=NAMES),
    without_lacking,
    check_together,
)
