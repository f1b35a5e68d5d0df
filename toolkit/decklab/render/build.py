"""A built deck's comment in its file, and the deck in the terminal."""

from collections.abc import Sequence
from pathlib import Path

from decklab.optimize.decks.build import BuiltDeck, Swap
from decklab.render.players import played_by
from decklab.render.terminal import interval, percent, points, points_interval, print_table, say
from decklab.studies.results import Change, DeckScore


def deck_comment(built: BuiltDeck) -> str:
    if built.score:
        return f"Scores {built.score.as_percent()} against {', '.join(built.against)}."
    return "Unconfirmed: the search was interrupted, and this deck has not been measured."


def show_build(built: BuiltDeck, out: Path | None) -> None:
    for line in built.text.splitlines():
        say(line, "bold" if line.startswith("#") else None)
    if rows := [[m.opponent, percent(m.score.value), interval(m.score)] for m in built.matchups]:
        say()
        print_table(["Against", "Score", "95% interval"], rows)
    if built.start and built.gain:
        say()
        _show_swaps(built.start, built.gain, built.swaps)
    say()
    say(played_by(built.players), "dim")
    if out:
        say(f"Deck: {out}")


def _show_swaps(start: DeckScore, gain: Change, swaps: Sequence[Swap]) -> None:
    if not swaps:
        say(f"No swap was found that improves {start.name}.")
        return
    say(
        f"{start.name} scored {percent(start.score.value)}: "
        f"a gain of {points(gain.change.value)} points ({points_interval(gain.change)})."
    )
    print_table(["Out", "In", "Gain", "95% interval"], map(_swap_row, swaps), left=2)


def _swap_row(swap: Swap) -> list[str]:
    cards = swap.cards["out"], swap.cards["in"]
    names = [f"{swap.copies} {card.name}" if card else "" for card in cards]
    return [*names, points(swap.gain.value), points_interval(swap.gain)]
