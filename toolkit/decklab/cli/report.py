"""`decklab report`"""

from functools import partial
from pathlib import Path

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem
from decklab.render.report import show_report


def report(
    pool: options.PoolArgument,
    out: options.OutFolder = None,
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
    """Write a balance report, by default into reports/POOL."""
    cards = options.open_pool(pool, rule, changes)
    out = out or Path("reports", file_stem(cards.name))
    work = partial(
        decklab.balance_report,
        cards,
        decks=options.chosen_decks(cards, only),
        out=out,
        effort=effort,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
    )
    run_and_show(work, partial(show_report, out=out), as_json)
