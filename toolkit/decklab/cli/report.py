"""`decklab report`"""

from functools import partial
from pathlib import Path

import decklab
from decklab.cli import options
from decklab.cli.inputs import chosen_decks, open_pool
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem
from decklab.render.terminal import say


def report(
    pool: options.Pool,
    out: options.OutFolder = None,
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
    """Write a balance report, by default into reports/POOL."""
    from decklab.render.report import show_report

    cards = open_pool(pool, rules, changes)
    out = out or Path("reports", file_stem(cards.name))
    work = partial(decklab.balance_report, cards, decks=chosen_decks(cards, only), out=out)
    playing = options.playing(agent, practice, seed, jobs, cluster)
    try:
        run_and_show(work, partial(show_report, out=out), as_json, effort=effort, **playing)
    except KeyboardInterrupt:
        say(f"Stopped. Run the same command to go on from the games kept in {out}.", stderr=True)
        raise
