import pytest

from tests.release.driving import GAMES, workspace


@pytest.fixture(params=GAMES)
def game(request):
    """Each game's name in turn, with the test run in its workspace."""
    with workspace(request.param):
        yield request.param
