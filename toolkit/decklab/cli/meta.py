"""`decklab meta`"""

from functools import partial
from pathlib import Path

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.errors import InputError
from decklab.model.escaping import file_stem
from decklab.render.meta import show_meta


def meta(
    pool: options.PoolArgument,
    out: options.OutFolder = None,
    size: options.Size = None,
    effort: options.Effort = "standard",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Find the decks that players would end up with. Writes a pool, by default POOL-meta."""
    cards = options.open_pool(pool, rule, changes)
    out = out or Path(f"{file_stem(cards.name)}-meta")
    player, *others = options.agent_names(agent)
    if others:
        raise InputError("meta makes new decks as it goes, so it takes one agent for all.")
    work = partial(
        decklab.meta,
        cards,
        decks=options.chosen_decks(cards, only),
        size=size,
        out=out,
        effort=effort,
        seed=seed,
        agent=player,
        jobs=jobs,
        cluster=cluster,
    )
    run_and_show(work, partial(show_meta, out=out), as_json)
