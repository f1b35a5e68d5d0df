"""The terminal text of `sealed` and `draft`."""

from pathlib import Path

from decklab.render.packs import packs_in_words
from decklab.render.players import played_by
from decklab.render.terminal import interval, percent, points, points_interval, print_table, say
from decklab.studies.limited.findings import outcome_of
from decklab.studies.limited.report import LimitedReport

_CARDS_SHOWN, _ARCHETYPES_SHOWN = 5, 6


def format_in_words(report: LimitedReport) -> str:
    return (
        f"{report.events:,} {report.format} events of {report.players} players, who each open "
        f"{packs_in_words(report.packs, report.pack)} and build a deck of {report.deck_size}."
    )


def show_limited(report: LimitedReport, out: Path) -> None:
    say(f"{report.pool}: {format_in_words(report)}", "bold")
    say(played_by(report.method.players), "dim")
    say()
    _show_findings(report)
    say()
    _show_best_cards(report)
    say()
    rows = [
        [row.name, percent(row.share), percent(row.score.value), interval(row.score)]
        for row in report.archetypes[:_ARCHETYPES_SHOWN]
    ]
    print_table(["Commonest decks", "Share", "Score", "95% interval"], rows)
    say()
    say(f"Players with no workable deck: {percent(report.no_deck.share.value)}")
    say(f"Report: {out / 'index.html'}", "bold")


def _show_findings(report: LimitedReport) -> None:
    leading = [finding for finding in report.findings if finding.leading]
    for number, finding in enumerate(leading, 1):
        say(f"{number:>2}. {finding.text}")
    if more := len(report.findings) - len(leading):
        say(f"... and {more} more on the page.")
    for move in report.moves:
        if not move.helps:
            say(f"Tried {move.name} as {move.after}. {outcome_of(move)}", "dim")


def _show_best_cards(report: LimitedReport) -> None:
    has_picks = any(card.mean_pick for card in report.cards)
    rows = [
        [
            card.label,
            points(card.rating.value),
            points_interval(card.rating),
            percent(card.play_rate or 0),
            *[f"{card.mean_pick or 0:.1f}"] * has_picks,
        ]
        for card in report.cards
        if card.rating and card.rating.low > 0
    ][:_CARDS_SHOWN]
    header = ["Best cards", "Points a copy", "95% interval", "Played", *["Mean pick"] * has_picks]
    if rows:
        print_table(header, rows)
    else:
        say("No card is clearly better than the average.")
