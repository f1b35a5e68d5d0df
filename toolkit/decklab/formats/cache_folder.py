"""Where decklab keeps what it can always make again, and what it must remember."""

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("DECKLAB_CACHE_DIR") or platformdirs.user_cache_dir("decklab"))


def state_folder() -> Path:
    return Path(os.environ.get("DECKLAB_STATE_DIR") or platformdirs.user_state_dir("decklab"))
