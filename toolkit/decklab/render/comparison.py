"""The terminal text of `compare` and `watch`."""

from pathlib import Path

from decklab.render.players import played_by
from decklab.render.terminal import percent, points, points_interval, print_table, say
from decklab.studies.comparison import Comparison, MatchupChange, ScoreChange

_RELATIONS = {1: "better than", 0: "not clearly different from", -1: "worse than"}
_MOST_AT_FIRST = 6


def show_comparison(comparison: Comparison, out: Path | None = None) -> None:
    for text in comparison.differences.texts or ["No card, rule or deck differs."]:
        say(text, "bold")
    say()
    rows = [_row(row_name(comparison, row), row.score) for row in comparison.each_matchup_once]
    if field := comparison.against_field:
        rows.append(_row("against them all", field))
    rows.append(_row("going first", comparison.first_player))
    print_table(["", *comparison.columns, "Change", "95% interval", "Now"], rows)
    say()
    say(played_by(comparison.players), "dim")
    if out:
        say(f"Page: {out / 'index.html'}")
    if sentence := conclusion(comparison):
        say(sentence, "bold")


def show_first_look(rough: Comparison) -> None:
    """Not those that moved most, since in so few games that is mostly luck."""
    lines = [
        f"  {row_name(rough, row)}: {points(change.value)} points ({points_interval(change)})"
        for row in rough.each_matchup_once
        if (change := row.score.change) and not row.score.is_untouched
    ]
    if lines:
        say()
        for line in "A first look, while more games are played:", *lines[:_MOST_AT_FIRST]:
            say(line, "dim")


def row_name(comparison: Comparison, row: MatchupChange) -> str:
    return (
        f"against {row.opponent}" if comparison.against_field else f"{row.deck} vs {row.opponent}"
    )


def conclusion(comparison: Comparison) -> str:
    """Which of two decks is the better. Two pools have no such answer."""
    if not (change := comparison.against_field and comparison.against_field.change):
        return ""
    old, new = comparison.old, comparison.new
    if old == new:
        old, new = f"the old {old}", f"The new {new}"
    gap = f" The gap is {change.as_points()}." * bool(change.side())
    return f"{new} is {_RELATIONS[change.side()]} {old} against this field.{gap}"


def _row(name: str, score: ScoreChange) -> list[str]:
    if score.before is None or score.change is None:
        return [name, "", percent(score.after), "new", "", score.verdict]
    change = [points(score.change.value), points_interval(score.change)]
    shown = ["none", ""] if score.is_untouched else change
    return [name, percent(score.before), percent(score.after), *shown, score.verdict]
