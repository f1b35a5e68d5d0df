"""`decklab meta`"""

from functools import partial
from pathlib import Path

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, open_pool
from decklab.cli.running import run_and_show
from decklab.errors import InputError
from decklab.model.escaping import file_stem


def meta(
    pool: options.Pool,
    out: options.OutFolder = None,
    size: options.Size = None,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the decks that players would end up with. Writes a pool, by default POOL-meta."""
    from decklab.render.meta import show_meta

    cards = open_pool(pool, rules, changes)
    out = out or Path(f"{file_stem(cards.name)}-meta")
    if agent and len(agent) > 1:
        raise InputError("meta makes new decks as it goes, so it takes one agent for all.")
    work = partial(decklab.meta, cards, decks=chosen_decks(cards, only), size=size, out=out)
    playing = options.playing(agent and agent[0], practice, seed, jobs, cluster)
    run_and_show(work, partial(show_meta, out=out), as_json, effort=effort, **playing)
