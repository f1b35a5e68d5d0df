"""The terminal text of `compare` and `watch`."""

from pathlib import Path

from decklab.render.players import played_by
from decklab.render.terminal import percent, points, points_interval, print_table, say
from decklab.studies.comparison import Comparison, ScoreChange

_RELATIONS = {1: "better than", 0: "not clearly different from", -1: "worse than"}


def show_comparison(comparison: Comparison, out: Path | None = None) -> None:
    for text in comparison.differences.texts or ["No card, rule or deck differs."]:
        say(text, "bold")
    say()
    rows = [
        _row(f"{row.deck} vs {row.opponent}", row.score) for row in comparison.each_matchup_once
    ]
    if field := comparison.against_field:
        rows.append(_row("the whole field", field))
    rows.append(_row("going first", comparison.first_player))
    print_table(["", "Before", "After", "Change", "95% interval", "Now"], rows)
    say()
    say(played_by(comparison.players), "dim")
    if field and field.change:
        relation = _RELATIONS[field.change.side()]
        say(f"{comparison.new} is {relation} {comparison.old} against this field.")
    if out:
        say(f"Page: {out / 'index.html'}")


def _row(name: str, score: ScoreChange) -> list[str]:
    if score.before is None or score.change is None:
        return [name, "", percent(score.after), "new", "", score.verdict]
    change = [points(score.change.value), points_interval(score.change)]
    shown = ["none", ""] if score.is_untouched else change
    return [name, percent(score.before), percent(score.after), *shown, score.verdict]
