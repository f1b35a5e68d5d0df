"""The terminal text of `sealed` and `draft`."""

from pathlib import Path

from decklab.render.packs import packs_in_words
from decklab.render.players import played_by
from decklab.render.terminal import points, points_interval, print_table, say
from decklab.studies.limited.bounds import percent_within
from decklab.studies.limited.cards import CardRow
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
    say("Does any card win by being opened?", "bold")
    say(report.wins_by_opening.text)
    say()
    _show_findings(report)
    say()
    _show_best_cards(report)
    say()
    rows = [
        [row.name, percent_within(row.share, row.intervals["share"]), row.score.as_percent()]
        for row in report.archetypes[:_ARCHETYPES_SHOWN]
    ]
    print_table(["Commonest decks", "Share", "Score"], rows)
    say()
    say(f"Players with no workable deck: {report.no_deck.share.as_percent()}")
    say("A range in brackets is a 95% interval. A point is 1% of games won.", "dim")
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


def _mean_pick(card: CardRow) -> str:
    bounds = card.intervals.get("mean_pick")
    return f"{card.mean_pick:.1f} ({bounds.low:.1f} to {bounds.high:.1f})" if bounds else ""


def _show_best_cards(report: LimitedReport) -> None:
    has_picks = any(card.mean_pick for card in report.cards)
    rows = [
        [
            card.label,
            f"{points(card.rating.value)} ({points_interval(card.rating)})",
            percent_within(card.play_rate, card.intervals["play_rate"]) if card.play_rate else "",
            *[_mean_pick(card)] * has_picks,
        ]
        for card in report.cards
        if card.rating and card.rating.low > 0
    ][:_CARDS_SHOWN]
    header = ["Best cards", "Points a copy", "Played", *["Mean pick"] * has_picks]
    if rows:
        print_table(header, rows)
    else:
        say("No card is clearly better than the average.")
