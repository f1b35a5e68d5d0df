"""Whether the games themselves are healthy: their length, endings and first player's edge."""

from collections import defaultdict

from decklab.analysis.field import Field
from decklab.analysis.intervals import mean_score
from decklab.analysis.results import Json
from decklab.analysis.verdicts import Band


def seat_advantage(field: Field, band: Band) -> Json:
    scores = [field.seat_score(deck) for deck in range(len(field.study.decks))]
    overall = mean_score(scores)
    return {
        **overall.to_dict(),
        "verdict": band.verdict(overall),
        "mirrors": [
            {"name": deck.name, **score.to_dict(), "verdict": band.verdict(score)}
            for deck, score in zip(field.study.decks, scores, strict=True)
        ],
    }


def game_lengths(field: Field) -> Json:
    """Each matchup has the same weight, however many games it was given."""
    tallies = [field.tallies[pair] for pair in field.study.pairs or field.study.mirrors]
    lengths: dict[int, float] = defaultdict(float)
    endings: dict[str, float] = defaultdict(float)
    for tally in tallies:
        for turns, games in tally.lengths.items():
            lengths[turns] += games / tally.games / len(tallies)
        for ending, games in tally.endings.items():
            endings[ending] += games / tally.games / len(tallies)
    return {
        "mean_turns": sum(turns * share for turns, share in lengths.items()),
        "lengths": [{"turns": turns, "share": lengths[turns]} for turns in sorted(lengths)],
        "endings": dict(endings),
        "unfinished": sum(tally.unfinished / tally.games for tally in tallies) / len(tallies),
    }
