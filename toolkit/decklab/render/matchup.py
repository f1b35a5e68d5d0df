"""The terminal text of `matchup`."""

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
    say()
    if opinion := matchup.second_opinion:
        say(_whose_verdict(matchup, opinion))
    say(_verdict(matchup), STYLES[(opinion or matchup).verdict])


def _show_scores(matchup: Matchup) -> None:
    header = ["Deck", "Player", "Wins", "Score", "95% interval"]
    rows = [
        [deck.name, agent, f"{deck.wins:,}", percent(deck.score.value), interval(deck.score)]
        for deck, agent in zip(matchup.decks, matchup.players.agents, strict=True)
    ]
    if opinion := matchup.second_opinion:
        header += [f"By {opinion.agent}", "95% interval"]
        for row, deck in zip(rows, opinion.decks, strict=True):
            row += [percent(deck.score.value), interval(deck.score)]
    print_table(header, rows, left=2)


def _whose_verdict(matchup: Matchup, opinion: SecondOpinion) -> str:
    sentence = f"The verdict goes by {opinion.agent}, a strong player, in {opinion.games:,} games."
    if opinion.verdict == matchup.verdict:
        return sentence
    return f"{sentence} The first score alone is {matchup.verdict}."


def _verdict(matchup: Matchup) -> str:
    fair, opinion = " to ".join(f"{e:.0%}" for e in matchup.fair_scores), matchup.second_opinion
    more = f"More games with --agent {opinion.agent}" if opinion else "More games"
    return {
        "balanced": f"Balanced: every score is within {fair}.",
        "undecided": f"Undecided: an interval crosses the edge of {fair}. {more} may settle it.",
        "lopsided": f"Lopsided: {matchup.leader} is ahead. A fair score is {fair}.",
    }[(opinion or matchup).verdict]
