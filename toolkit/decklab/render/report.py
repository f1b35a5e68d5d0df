"""The terminal text of `report`."""

from pathlib import Path

from decklab.render.players import played_by
from decklab.render.terminal import interval, percent, print_table, say
from decklab.studies.balance.report import Report

_DECKS_SHOWN = 12


def show_report(report: Report, out: Path) -> None:
    decks = report.decks_by_score[:_DECKS_SHOWN]
    rows = [[deck.name, percent(deck.score.value), interval(deck.score)] for deck in decks]
    say(f"{report.pool}: {report.method.total_games:,} games", "bold")
    say(played_by(report.method.players), "dim")
    say()
    print_table(["Deck", "Score", "95% interval"], rows)
    say()
    leading = [finding for finding in report.findings if finding.leading]
    for number, finding in enumerate(leading, 1):
        say(f"{number:>2}. {finding.text}")
        checks = [f"{player}: {found.verdict}" for player, found in finding.rechecks.items()]
        say(f"    Under {'; '.join(checks)}.", "dim")
    if more := len(report.findings) - len(leading):
        say(f"... and {more} more findings.")
    say("" if report.findings else "Nothing to fix was found.")
    say(f"Report: {out / 'index.html'}", "bold")
