"""The sentence that says whose games a result comes from."""

from decklab.players.agents import LEARNED, TRAINING_SPREAD
from decklab.studies.study import Players


def played_by(players: Players) -> str:
    names = list(dict.fromkeys(players.agents))
    practice = f", after {players.practice:,} games of practice" * (players.practice > 0)
    sentence = f"Played by {' and '.join(names)}{practice}."
    if not any(name.startswith(LEARNED) for name in names):
        return sentence
    return (
        f"{sentence} Intervals leave out the luck of its training: "
        f"about {TRAINING_SPREAD * 100:g} points on a matchup."
    )
