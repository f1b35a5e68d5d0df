"""The columns and card types of Hallowed Grounds, with the other names that people give them."""

from decklab.model.schema import ATTACK, DEFENSE, CardType, Column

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
