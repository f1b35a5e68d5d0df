"""The terminal text of `matchup`."""

from decklab.render.terminal import STYLES, interval, percent, print_table, say
from decklab.studies.matchups import Matchup


def show_matchup(matchup: Matchup) -> None:
    names, first = " vs ".join(deck.name for deck in matchup.decks), matchup.first_player
    say(f"{names}: {matchup.games:,} games, seed {matchup.seed}")
    if matchup.partial:
        say("Partial: interrupted before all its games were played.", "yellow")
    say()
    rows = [
        [deck.name, agent, f"{deck.wins:,}", percent(deck.score.value), interval(deck.score)]
        for deck, agent in zip(matchup.decks, matchup.agents, strict=True)
    ]
    print_table(["Deck", "Player", "Wins", "Score", "95% interval"], rows, left=2)
    say()
    say(_verdict(matchup), STYLES[matchup.verdict])
    say(f"Going first: scores {first.score.as_percent()}, {first.verdict}.")
    say(f"Length: {matchup.mean_turns:.1f} turns on average.")
    endings = [f"{name} {count:,}" for name, count in matchup.endings.items() if count]
    say(f"Endings: {', '.join(endings)}." + (f" Ties: {matchup.ties:,}." if matchup.ties else ""))


def _verdict(matchup: Matchup) -> str:
    fair = " to ".join(f"{edge:.0%}" for edge in matchup.fair_scores)
    return {
        "balanced": f"Balanced: every score is within {fair}.",
        "undecided": f"Undecided: an interval crosses the edge of {fair}. "
        "More games may settle it.",
        "lopsided": f"Lopsided: {matchup.leader.name} is ahead. A fair score is {fair}.",
    }[matchup.verdict]
