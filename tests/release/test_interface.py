"""A script written against the release still runs: names, arguments, flags and exit statuses."""

import pytest

import decklab
from tests.release import observations as observe
from tests.release.driving import TWO_DECKS
from tests.release.recordings import assert_holds, released

# The others may come to be played by a stronger player, unless one is named.
KEEP_THEIR_DEFAULT_AGENT = ("matchup", "replay")


def test_public_names():
    assert set(released("names")) <= set(decklab.__all__)
    assert [name for name in released("names") if not hasattr(decklab, name)] == []


@pytest.mark.parametrize("function", released("signatures"))
def test_parameters(function):
    then = {parameter["name"]: parameter for parameter in released("signatures")[function]}
    now = {parameter["name"]: parameter for parameter in observe.signatures()[function]}
    if "agent" in then and function not in KEEP_THEIR_DEFAULT_AGENT:
        assert now["agent"]["default"] != "required"
        now["agent"]["default"] = then["agent"]["default"]
    assert [parameter for name, parameter in now.items() if name in then] == list(then.values())
    positional = [name for name in then if then[name]["kind"] != "KEYWORD_ONLY"]
    assert list(now)[: len(positional)] == positional
    assert [name for name in now.keys() - then.keys() if now[name]["default"] == "required"] == []


@pytest.mark.parametrize("command", released("flags"))
def test_flags(command):
    assert_holds(observe.flags(command), released("flags")[command])


def test_pools_decks_and_cards(game):
    assert_holds(observe.pool_members(game), released(f"{game}/pool_members"))


def test_errors(game):
    assert_holds(observe.errors(game), released(f"{game}/errors"))


@pytest.mark.slow
def test_exit_statuses(game):
    assert observe.exit_statuses(game) == released(f"{game}/exit_statuses")


@pytest.mark.slow
def test_exit_statuses_of_verdicts(game):
    assert observe.verdict_statuses(game) == released(f"{game}/verdict_statuses")


def test_an_interruption_carries_the_result_so_far(game):
    def interrupt(stage, done, total):
        assert (type(stage), total) == (str, 100_000)
        if done:
            raise KeyboardInterrupt

    decks = [decklab.load_pool("full").deck(name) for name in TWO_DECKS[game].split()]
    with pytest.raises(KeyboardInterrupt) as stopped:
        decklab.matchup(decks, games=100_000, progress=interrupt)
    assert isinstance(stopped.value, decklab.Interrupted)
    assert stopped.value.result.to_dict()["partial"] is True
