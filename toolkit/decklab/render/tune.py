"""A tuned pool's patch notes, as a file and in the terminal."""

from collections.abc import Iterator
from pathlib import Path

from decklab.model.escaping import printable
from decklab.optimize.patches.tune import OtherPlayer, RebuiltDeck, TunedPool
from decklab.render.players import played_by
from decklab.render.terminal import percent, say
from decklab.studies.field import each_matchup_once


def show_tune(tuned: TunedPool, out: Path) -> None:
    for line in tuned.notes.splitlines():
        say(line)
    say(played_by(tuned.players), "dim")
    say(f"Pool: {out}", "bold")


def patch_notes(tuned: TunedPool) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(tuned))


def _lines(tuned: TunedPool) -> Iterator[str]:
    count = tuned.points
    yield f"Changes: {count} stat point{'s' * (count != 1)}" if count else "No card is changed."
    for change in tuned.changes:
        yield f"  {change.text} ({change.cell})" if change.cell else f"  {change.text}"
    yield ""
    if not (tuned.other_player and tuned.rebuilt_deck):
        yield "Unconfirmed: the search was interrupted, and these changes have not been measured."
        return
    yield "Matchups, before and after, on fresh games"
    for row in each_matchup_once(tuned.matchups):
        shift = f"{percent(row.before)} to {row.score.as_percent()}"
        yield f"  {row.deck} against {row.opponent}: {shift}, {row.verdict}"
    yield ""
    yield _verdict(tuned)
    yield from _under_other_player(tuned.other_player)
    yield _against_rebuilt(tuned.rebuilt_deck)


def _verdict(tuned: TunedPool) -> str:
    band = f"{tuned.band.low:.0%} to {tuned.band.high:.0%}"
    if tuned.reached:
        return f"Every matchup is inside {band}."
    return (
        f"The band of {band} was not reached: this is the nearest patch found. "
        "Try a higher effort, a wider band, or fewer locked cards."
    )


def _under_other_player(other: OtherPlayer) -> Iterator[str]:
    rows = [row for row in each_matchup_once(other.matchups) if row.verdict != "balanced"]
    if rows:
        yield f"Under the {other.agent} player, these are not shown to be balanced:"
        yield from (
            f"  {row.deck} against {row.opponent}: {row.score.as_percent()}" for row in rows
        )
    else:
        yield f"Under the {other.agent} player, every matchup is inside the band."


def _against_rebuilt(rebuilt: RebuiltDeck) -> str:
    beaten = " Players who build their own will beat these lists." * rebuilt.beats_the_lists
    return f"A rebuilt deck scores {rebuilt.score.as_percent()} against them.{beaten}"
