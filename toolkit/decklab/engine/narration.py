"""What a narrator gives to reports."""

from typing import NamedTuple


class Choice(NamedTuple):
    """One way of doing something that the rules allow, such as "attacks" that "hit a Castle"."""

    among: str
    which: str
