"""Picks the game that best shows a pair at work."""

from collections.abc import Collection
from dataclasses import dataclass

from decklab.run.match import Match
from decklab.run.simulator import Simulator
from decklab.studies.combinations.experiment import TwoByTwo
from decklab.studies.replay import Recording

_GAMES_LOOKED_AT = 20


@dataclass(frozen=True)
class Showing:
    """Game `index` of a match, in which the first deck has the pair."""

    match: Match
    index: int


def showing_of(tried: TwoByTwo) -> Showing:
    """A win in which both cards are played, if it can be on a deal that the other three lose."""
    games = [
        (both.winners[n] != 0, sum(at.winners[n] == 0 for at in others), both.request.match, n)
        for *others, both in tried.games
        for n in range(len(both.winners))
    ]
    best = sorted(games, key=lambda game: game[:2])[:_GAMES_LOOKED_AT]
    ids = [card.id for card in tried.pair]
    return max((Showing(*game[2:]) for game in best), key=lambda game: _use_of(ids, game))


def _use_of(ids: Collection[str], game: Showing) -> tuple[int, int]:
    """How many of the cards are played, and how many drawn: some work from the hand."""
    facts = Simulator(game.match.pack()).play(game.index, 1, detailed=True).facts
    assert facts is not None
    own = facts[0, [n for n, card_id in enumerate(game.match.decks[0].counts) if card_id in ids]]
    return int((own["played"] > 0).sum()), int((own["opening"] + own["later"] > 0).sum())


def meeting_of(ids: Collection[str], game: Recording) -> int | None:
    """The index of the decision in which the first deck plays the later of two cards."""
    waiting = set(ids)
    for index, decision in enumerate(game.decisions):
        waiting -= {
            event.get("card")
            for event in decision.events
            if event["player"] == 0 and event["type"] == "play"
        }
        if not waiting:
            return index
    return None
