"""The choices in hand that lack nothing, found without a loop over the cards.

The size of a hand changes with every play, so the processor could not foresee the end of that loop.
"""

from decklab.games.living_hell.rules.cards import Need
from decklab.games.living_hell.rules.state import NOBODY, Hand, Player, Public, player_off_turn
from decklab.jit.kernels import inline
from decklab.jit.native import BYTES_AT_ONCE, bytes_without, count_bits, lowest_bit, nth_bit


@inline
def lacking(game: Public, player: Player) -> int:
    """Which of the things that cards need the player on turn does not have."""
    return (
        Need.SUMMON * (game.board.summons_left + player.lasting_summons <= 0)
        | Need.CREATURE_SLOT * (player.creatures.count >= game.rules.creature_slots)
        | Need.SUPPORT_SLOT * (player.supports.count >= game.rules.support_slots)
        | Need.ALLY * (player.creatures.count == 0)
        | Need.ENEMY * (player_off_turn(game).creatures.count == 0)
    )


@inline
def shortlisted(hand: Hand, lacks: int, start: int) -> int:
    """A bit for each, among the `BYTES_AT_ONCE` choices from `start`."""
    held = (1 << min(hand.choices.count - start, BYTES_AT_ONCE)) - 1
    return bytes_without(hand.needs, start, lacks) & held


@inline
def count_shortlisted(hand: Hand, lacks: int, first: int) -> int:
    """Here and below, `first` is what `shortlisted` gives from the start of the hand."""
    count, start = count_bits(first), BYTES_AT_ONCE
    while start < hand.choices.count:
        count, start = count + count_bits(shortlisted(hand, lacks, start)), start + BYTES_AT_ONCE
    return count


@inline
def nth_shortlisted(hand: Hand, lacks: int, first: int, skipped: int) -> int:
    start, choices = 0, first
    while skipped >= count_bits(choices):
        start, skipped = start + BYTES_AT_ONCE, skipped - count_bits(choices)
        choices = shortlisted(hand, lacks, start)
    return start + nth_bit(choices, skipped)


@inline
def next_shortlisted(hand: Hand, lacks: int, start: int) -> int:
    """The first from `start` on, or NOBODY."""
    choices = shortlisted(hand, lacks, start)
    while start + BYTES_AT_ONCE < hand.choices.count and not choices:
        start += BYTES_AT_ONCE
        choices = shortlisted(hand, lacks, start)
    return start + lowest_bit(choices) if choices else NOBODY
