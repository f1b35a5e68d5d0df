"""The terminal text of `matchup`."""

from decklab.render.players import played_by
from decklab.render.terminal import STYLES, interval, percent, print_table, say
from decklab.studies.matchups import Matchup, SecondOpinion


def show_matchup(matchup: Matchup) -> None:
    names, first = " vs ".join(deck.name for deck in matchup.decks), matchup.first_player
    say(f"{names}: {matchup.games:,} games, seed {matchup.seed}")
    if matchup.partial:
        say("Partial: interrupted before all its games were played.", "yellow")
    say()
    _show_scores(matchup)
    say()
    say(f"Going first: scores {first.score.as_percent()}, {first.verdict}.")
    say(f"Length: {matchup.mean_turns:.1f} turns on average.")
    endings = [f"{name} {count:,}" for name, count in matchup.endings.items() if count]
    say(f"Endings: {', '.join(endings)}." + (f" Ties: {matchup.ties:,}." if matchup.ties else ""))
    say(played_by(matchup.players))
    say()
    say(_verdict(matchup), STYLES[matchup.verdict])
    if matchup.second_opinion:
        _show_second_opinion(matchup.second_opinion)


def _show_scores(matchup: Matchup) -> None:
    rows = [
        [deck.name, agent, f"{deck.wins:,}", percent(deck.score.value), interval(deck.score)]
        for deck, agent in zip(matchup.decks, matchup.players.agents, strict=True)
    ]
    print_table(["Deck", "Player", "Wins", "Score", "95% interval"], rows, left=2)


def _show_second_opinion(opinion: SecondOpinion) -> None:
    say()
    say(f"Second opinion, by {opinion.agent} in {opinion.games:,} games:")
    rows = [[deck.name, percent(deck.score.value), interval(deck.score)] for deck in opinion.decks]
    print_table(["Deck", "Score", "95% interval"], rows)


def _verdict(matchup: Matchup) -> str:
    fair = " to ".join(f"{edge:.0%}" for edge in matchup.fair_scores)
    return {
        "balanced": f"Balanced: every score is within {fair}.",
        "undecided": f"Undecided: an interval crosses the edge of {fair}. "
        "More games may settle it.",
        "lopsided": f"Lopsided: {matchup.leader} is ahead. A fair score is {fair}.",
    }[matchup.verdict]
