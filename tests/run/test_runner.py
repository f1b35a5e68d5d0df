import pytest

import decklab
from decklab.run import runner, workers
from decklab.run.batches import Piece, Request, Simulators, play_batch
from decklab.run.runner import Runner
from decklab.run.simulator import Simulator
from tests.support.checker import match_of


@pytest.fixture
def match(hallowed):
    return match_of(hallowed.decks()[:2], "random")


def test_a_stream_plays_only_a_little_ahead_of_its_reader(match, monkeypatch):
    begun, play_batch = [], workers.play_batch

    def recording(batch, simulators):
        begun.append(batch)
        return play_batch(batch, simulators)

    monkeypatch.setattr(workers, "play_batch", recording)
    monkeypatch.setattr(runner, "_QUEUED_PER_THREAD", 1)
    with Runner(1) as players:
        stream = players.stream("Endless", [Request(match, 10**9)])
        next(stream)
        players.play("Short", [Request(match, 1)])  # It queues behind all that the stream has sent.
    assert len(begun) == 3


def test_a_workers_failure_reaches_the_caller(match, monkeypatch):
    monkeypatch.setattr(workers, "play_batch", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError), Runner(2) as players:
        players.play("Failing", [Request(match, 10**9)])


def test_a_match_plays_the_same_whatever_came_before_it_in_its_batch(hallowed):
    legions, plain = (
        decklab.load_pool(at).decks() for at in ("living-hell-legions", "living-hell")
    )
    tables = [
        (legions[:2], "heuristic"),
        (plain[:2], "heuristic"),
        (plain[2:], "learned"),
        (legions[2:], "learned"),
        (plain[:2], "random"),
        (hallowed.decks()[:3], "heuristic"),
        (hallowed.decks()[2:], "aggressive"),
    ]
    matches = [match_of(decks, agent).pack() for decks, agent in tables]
    together = play_batch([Piece(0, match, 0, 12, True) for match in matches], Simulators())
    for match, played in zip(matches, together, strict=True):
        alone = Simulator(match).play(0, 12, detailed=True)
        assert played.outcomes.tolist() == alone.outcomes.tolist()
        assert played.facts.tolist() == alone.facts.tolist()
