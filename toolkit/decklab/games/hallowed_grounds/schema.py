"""The columns and card types of Hallowed Grounds, with the other names that people give them."""

from dataclasses import replace

from decklab.model.schema import ATTACK, DEFENSE, TEXT_COLUMNS, CardType, Column
from decklab.rulebook.card_text import EFFECT

CASTLE, GROUND, BRAVE = "Castle", "Ground", "Brave"

COLUMNS = (
    Column("colour", "label", ("color", "cor")),
    ATTACK,
    DEFENSE,
    Column("cost", "stat", ("coste", "costo", "custo")),
    Column("area", "stat"),
    Column("capacity", "stat", ("cap", "capacidad", "capacidade")),
    *(replace(column, is_late=True) for column in TEXT_COLUMNS if column.name == EFFECT),
)

TYPES = (
    CardType(
        CASTLE,
        needs=("colour", "defense", "area"),
        may_have=(EFFECT,),
        aliases=("castillo", "castelo"),
        floors={"defense": 1},  # Defense is life: at 0 the game is lost before it begins.
    ),
    CardType(
        GROUND,
        needs=("colour", "defense", "cost", "area", "capacity"),
        may_have=(EFFECT,),
        aliases=("terreno",),
    ),
    CardType(
        BRAVE,
        needs=("colour", "attack", "defense", "cost"),
        may_have=(EFFECT,),
        aliases=("bravo", "valiente", "valente"),
    ),
)
