"""The kinds of value in a rule. In machine code each is a number, or a list of numbers."""

from typing import Annotated

from decklab.jit.records import I32, List, Record

NUMBER, CARD, PLAYER, NOTHING = "number", "card", "player", "nothing"
TRUTH = "truth"
"""What `and` or `or` gives of values of several kinds. It can only be tested."""
LIST, TEXT = "list of ", "text "
"""These come before the kind of the items, and before the text itself."""

MOST_ITEMS = 1_024


class Found(Record):
    items: Annotated[List[I32], MOST_ITEMS + 1]


Truth = Annotated[int, TRUTH]
Card = Annotated[int, CARD]
Player = Annotated[int, PLAYER]
Cards = Annotated[Found, LIST + CARD]
Players = Annotated[Found, LIST + PLAYER]

# Names that a rule gives as text.
Zone = Annotated[int, "zone"]
Pile = Annotated[int, "pile"]
Type = Annotated[int, "type"]
Keyword = Annotated[int, "keyword"]
Column = Annotated[int, "column"]
Label = Annotated[int, "label"]
Trigger = Annotated[int, "trigger"]
