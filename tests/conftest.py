import os

import pytest

# Every test runs the engine with its index and overflow checks on.
os.environ.setdefault("DECKLAB_ENGINE", "checked")

import decklab
from decklab.games.loading import bundled_pools


@pytest.fixture(scope="session")
def hallowed():
    return decklab.load_pool("hallowed-grounds")


@pytest.fixture(scope="session", params=bundled_pools())
def bundled(request):
    """Each game's bundled pool in turn."""
    return decklab.load_pool(request.param)
