"""The columns, card types and rule options of Hallowed Grounds."""

from decklab.model.limits import MAX_DECK_SIZE
from decklab.model.schema import ATTACK, DEFENSE, LIMITED_OPTIONS, CardType, Column, Option, Schema

CASTLE, GROUND, BRAVE = "Castle", "Ground", "Brave"

COLUMNS = (
    Column("colour", "label", ("color", "cor")),
    ATTACK,
    DEFENSE,
    Column("cost", "stat", ("coste", "costo", "custo")),
    Column("area", "stat"),
    Column("capacity", "stat", ("cap", "capacidad", "capacidade")),
)

TYPES = (
    CardType(
        CASTLE,
        needs=("colour", "defense", "area"),
        aliases=("castillo", "castelo"),
        floors={"defense": 1},  # Defense is life: at 0 the game is lost before it begins.
    ),
    CardType(
        GROUND,
        needs=("colour", "defense", "cost", "area", "capacity"),
        aliases=("terreno",),
    ),
    CardType(
        BRAVE,
        needs=("colour", "attack", "defense", "cost"),
        aliases=("bravo", "valiente", "valente"),
    ),
)


def _ruling(name: str, default: bool, question: str) -> Option:
    return Option(name, default, other_reading=not default, question=question)


OPTIONS = (
    _ruling("attacks_combine", True, "Do attacks on one target in one turn add up?"),
    _ruling("ready_on_arrival", True, "May a Brave act on the turn it arrives?"),
    _ruling("first_round_attacks", True, "May players attack in their first turn?"),
    _ruling("first_player_draws", True, "Is there a draw on the game's first turn?"),
    _ruling("castle_braves_attack", False, "May Braves in the Castle attack?"),
    _ruling("deploy_to_castle", True, "May a Brave go from hand straight into the Castle?"),
    _ruling("target_sheltered_braves", True, "May a Brave on a Ground or Castle be attacked?"),
    Option(
        "capacity_scope",
        "card",
        words=("card", "all"),
        other_reading="all",
        question="Does Capacity count copies of one Ground, or all of a player's Grounds?",
    ),
    Option("opening_hand", 7, span=(1, 20)),
    Option("min_deck_size", None, span=(1, MAX_DECK_SIZE), stored=False),
    Option("max_deck_size", 50, span=(1, MAX_DECK_SIZE)),
    Option("max_copies", None, span=(1, MAX_DECK_SIZE)),
    Option("capacity_limits_copies", False),
    *LIMITED_OPTIONS,
)

SCHEMA = Schema("hallowed-grounds", "Hallowed Grounds", COLUMNS, TYPES, OPTIONS)
