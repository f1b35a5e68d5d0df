"""`decklab report`"""

from functools import partial
from pathlib import Path
from typing import Any

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.model.text import file_stem
from decklab.render.terminal import interval, percent, print_table, say

_DECKS_SHOWN = 12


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
    run_and_show(work, partial(_show, out=out), as_json)


def _show(data: dict[str, Any], out: Path) -> None:
    ranked = sorted(data["decks"], key=lambda deck: -deck["score"])[:_DECKS_SHOWN]
    rows = [[deck["name"], percent(deck["score"]), interval(deck)] for deck in ranked]
    say(f"{data['pool']}: {sum(data['method']['games'].values()):,} games", "bold")
    say()
    print_table(["Deck", "Score", "95% interval"], rows)
    say()
    _show_findings(data["findings"])
    say(f"Report: {out / 'index.html'}", "bold")


def _show_findings(findings: list[dict[str, Any]]) -> None:
    leading = [finding for finding in findings if finding["leading"]]
    for number, finding in enumerate(leading, 1):
        say(f"{number:>2}. {finding['text']}")
        checks = [f"{player}: {found['verdict']}" for player, found in finding["rechecks"].items()]
        say(f"    Under {'; '.join(checks)}.", "dim")
    if len(findings) > len(leading):
        say(f"... and {len(findings) - len(leading)} more findings.")
    say("" if findings else "Nothing to fix was found.")
