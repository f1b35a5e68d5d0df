"""One game of a match, played again a decision at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

from decklab.engine.story.narrator import Narrator
from decklab.formats import Json
from decklab.run.match import Match
from decklab.run.playthrough import Playthrough


@dataclass(frozen=True)
class Decision:
    """An action, all that followed from it, and the whole state after that."""

    turn: int
    player: int
    action: Json
    text: str
    events: list[Json]
    state: Json


@dataclass(frozen=True)
class Recording:
    match: Match
    index: int
    narrator: Narrator
    first_player: int
    opening: Json
    decisions: list[Decision]
    result: Json
    verdict: str


class Replay:
    """Game `index` of a match, played by the match's agents as its `decisions` are read."""

    def __init__(self, match: Match, index: int) -> None:
        self.game = Playthrough(match, index)
        self.opening = self.game.state()
        self.decisions = self._play()

    def _play(self) -> Iterator[Decision]:
        game, state = self.game, self.opening
        while not game.over:
            turn, player, action = state["turn"], state["to_move"], game.decide()
            events, state = game.apply(action), game.state()
            yield Decision(turn, player, action, " ".join(story(events)), events, state)

    @property
    def narrator(self) -> Narrator:
        return self.game.narrator

    @property
    def verdict(self) -> str:
        """Once the decisions have all been read."""
        return self.game.verdict()


def record(match: Match, index: int) -> Recording:
    """A replay, played to its end."""
    replay = Replay(match, index)
    game, decisions = replay.game, list(replay.decisions)
    told = replay.opening, decisions, game.result(), game.verdict()
    return Recording(match, index, game.narrator, game.first_player, *told)


def first_difference(one: Recording, other: Recording) -> int:
    """The index of the first decision whose action differs, or that leaves other scores."""

    def seen(decision: Decision) -> object:
        return (
            decision.player,
            decision.action,
            list(map(one.narrator.score, decision.state["players"])),
        )

    pairs = list(zip(one.decisions, other.decisions, strict=False))
    return next((n for n, (a, b) in enumerate(pairs) if seen(a) != seen(b)), len(pairs) - 1)


def story(events: list[Json]) -> list[str]:
    """The sentences that tell a decision: its action, and then the consequences."""
    return [event["text"] for event in events if not event["minor"]]
