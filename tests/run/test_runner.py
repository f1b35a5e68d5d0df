import pytest

from decklab.run import runner, workers
from decklab.run.batches import Request
from decklab.run.match import checked_match
from decklab.run.runner import Runner


@pytest.fixture
def match(hallowed):
    return checked_match(hallowed.decks()[:2], "aggressive", 0)


def test_a_stream_plays_only_a_little_ahead_of_its_reader(match, monkeypatch):
    begun, play_batch = [], workers.play_batch

    def recording(batch, stop_signal):
        begun.append(batch)
        return play_batch(batch, stop_signal)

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
