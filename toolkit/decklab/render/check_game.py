"""The terminal text of `check-game`."""

from decklab.render.terminal import say
from decklab.studies.checking.check import GameCheck

_MOST_LISTED = 50


def show_check(check: GameCheck) -> None:
    say(f"{check.pool}: {check.games:,} random games, drawn from {check.decks:,} decks")
    if not check.faults:
        say(
            "No faults: no card lost, no limit broken, nothing hidden shown, and every game ended.",
            "green",
        )
    for fault in check.faults:
        say(f"Fault: {fault.text}", "red")
        names = " and ".join(deck.name for deck in fault.decks)
        first = f"game {fault.index} of seed {fault.seed}, between {names}"
        say(f"  It came up in {fault.games:,} of the games. The first is {first}.")
    say(
        "Never came into play:"
        if check.never_used
        else "Every rule, keyword and card came into play."
    )
    for unused in check.never_used[:_MOST_LISTED]:
        say(f"  {unused.text}")
    if len(check.never_used) > _MOST_LISTED:
        say(f"  --json lists {len(check.never_used) - _MOST_LISTED:,} more.")
