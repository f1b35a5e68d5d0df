"""The terminal text of `report`."""

from pathlib import Path

from decklab.advice.advice import Advice
from decklab.advice.report import Report
from decklab.optimize.decks.variety import Variety
from decklab.render.players import played_by
from decklab.render.report_files import PATCHED
from decklab.render.terminal import interval, percent, print_table, say
from decklab.stats.intervals import Estimate
from decklab.studies.combinations.combos import Combinations

_ROWS_SHOWN = 12


def show_report(report: Report, out: Path) -> None:
    say(f"{report.pool}: {report.method.total_games:,} games", "bold")
    say(played_by(report.method.players), "dim")
    check = report.player_check
    say("Warning: " * check.far + check.text, "yellow" if check.far else "dim")
    say()
    say(report.opening.text, "bold")
    say()
    _show_outlook(report)
    say("What to change", "bold")
    say(report.advice.text)
    if report.advice.changes:
        _show_advice(report.advice)
        say(f"The pool with these changes: {out / PATCHED}")
    else:
        say()
        decks = report.decks_by_score[:_ROWS_SHOWN]
        rows = [[deck.name, percent(deck.score.value), interval(deck.score)] for deck in decks]
        print_table(["Deck", "Score", "95% interval"], rows)
    say()
    _show_findings(report)
    _show_combinations(report.combinations)
    say(f"Report: {out / 'index.html'}", "bold")


def _show_outlook(report: Report) -> None:
    best, opening, turns = report.best_deck, report.opening, report.advice.mean_turns
    titles = "", "The best deck, against the lists", "Kinds of deck that keep up", "Turns in a game"
    columns = [_outlook("Today", best.score, opening.variety, turns.before)]
    if best.patched and opening.patched_variety:
        after = best.patched.score, opening.patched_variety, turns.after
        columns.append(_outlook("With the changes", *after))
    header, *rows = map(list, zip(titles, *columns, strict=True))
    print_table(header, rows)
    say()


def _outlook(title: str, best: Estimate, variety: Variety, turns: float) -> list[str]:
    kinds = f"{len(variety.decks)} ({variety.cards} of {variety.pool_cards} cards)"
    return [title, best.as_percent(), kinds, f"{turns:.1f}"]


def _show_advice(advice: Advice) -> None:
    for number, edit in enumerate(advice.changes, 1):
        say()
        say(f"{number:>2}. {edit.change.text}", "bold")
        say(f"    {edit.why}")
        say(f"    {edit.does}")
        say(f"    {edit.command}", "dim")
    for card in advice.left_alone[:_ROWS_SHOWN]:
        say(f"    {card.name} is too strong as well, and is left alone. {card.why}", "dim")
    say()
    rows = [
        [
            f"{row.deck} vs {row.opponent}",
            percent(row.before),
            percent(row.after.value),
            interval(row.after),
            row.verdict,
        ]
        for row in advice.worst_first[:_ROWS_SHOWN]
    ]
    if rows:
        print_table(["With every change", "Before", "After", "95% interval", "Now"], rows)
        say()


def _show_combinations(found: Combinations) -> None:
    say("Combinations", "bold")
    for number, combo in enumerate(found.combos, 1):
        say(f"{number:>2}. {combo.text}")
    say("The page has a replay of each." if found.combos else found.text)
    say()


def _show_findings(report: Report) -> None:
    leading = [finding for finding in report.findings if finding.leading]
    say("What else matters", "bold")
    for number, finding in enumerate(leading, 1):
        say(f"{number:>2}. {finding.text}")
        checks = [
            f"When {name} plays: {found.in_words}."
            for name, found in finding.rechecks.items()
            if found.value
        ]
        if checks:
            say(f"    {' '.join(checks)}", "dim")
    if more := len(report.findings) - len(leading):
        say(f"... and {more} more on the page.")
    say("" if report.findings else "Nothing was found.")
