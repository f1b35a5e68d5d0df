"""An action is one integer of four bytes: verb, subject, target, and whose target it is.

What the numbers mean is each game's business.
"""

from typing import Annotated

from decklab.jit.kernels import inline
from decklab.jit.records import I32, List

# Room for each of 100 cards to act on each card of three full boards, and then some.
MAX_ACTIONS = 1 << 16
NO_ACTION = -1

_BYTE = 0xFF

Actions = Annotated[List[I32], MAX_ACTIONS]


@inline
def make_action(verb: int, subject: int, target: int, side: int) -> int:
    return verb | subject << 8 | target << 16 | side << 24


@inline
def verb_of(action: int) -> int:
    return action & _BYTE


@inline
def subject_of(action: int) -> int:
    return action >> 8 & _BYTE


@inline
def target_of(action: int) -> int:
    return action >> 16 & _BYTE


@inline
def side_of(action: int) -> int:
    return action >> 24 & _BYTE


@inline
def offer(actions: Actions, action: int) -> None:
    actions[actions.count] = action
    actions.count += 1


@inline
def offer_if_legal(actions: Actions, action: int) -> None:
    if action != NO_ACTION:
        offer(actions, action)
