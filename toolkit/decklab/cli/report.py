"""`decklab report`"""

from pathlib import Path

import decklab
from decklab.cards.text import file_stem
from decklab.cli import options
from decklab.cli.terminal import interval, percent, print_json, print_table, progress_bar, say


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
    as_json: options.AsJson = False,
) -> None:
    """Write a balance report, by default into reports/POOL."""
    cards = options.open_pool(pool, rule, changes)
    out = out or Path("reports", file_stem(cards.name))
    with progress_bar() as progress:
        data = decklab.balance_report(
            cards,
            decks=options.chosen_decks(cards, only),
            out=out,
            effort=effort,
            seed=seed,
            agent=options.agent_names(agent),
            jobs=jobs,
            progress=progress,
        ).to_dict()
    if as_json:
        print_json(data)
        return
    ranked = sorted(data["decks"], key=lambda deck: -deck["score"])
    rows = [[deck["name"], percent(deck["score"]), interval(deck)] for deck in ranked]
    print_table(["Deck", "Score", "95% interval"], rows)
    say(f"Report: {out / 'index.html'}")
