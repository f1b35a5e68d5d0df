"""`decklab sealed` and `decklab draft`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

from typer import Option

import decklab
from decklab.cli import options
from decklab.cli.inputs import open_pool
from decklab.cli.running import run_and_show
from decklab.model.escaping import file_stem
from decklab.model.pool import Pool


def sealed(
    pool: options.Pool,
    out: options.OutFolder = None,
    effort: options.Effort = "standard",
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Simulate sealed events, and write a page, by default into reports/POOL-sealed."""
    playing = options.playing(agent, practice, seed, jobs, cluster)
    _hold("sealed", open_pool(pool, rules, changes), out, as_json, effort=effort, **playing)


def draft(
    pool: options.Pool,
    out: options.OutFolder = None,
    players: Annotated[int, Option(metavar="N", help="How many sit at the table.")] = 8,
    effort: options.Effort = "standard",
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Simulate drafts, and write a page, by default into reports/POOL-draft."""
    cards = open_pool(pool, rules, changes)
    playing = options.playing(agent, practice, seed, jobs, cluster)
    _hold("draft", cards, out, as_json, players=players, effort=effort, **playing)


def _hold(kind: str, cards: Pool, out: Path | None, as_json: bool, **keywords: Any) -> None:
    from decklab.render.limited import show_limited

    out = out or Path("reports", f"{file_stem(cards.name)}-{kind}")
    work = partial(getattr(decklab, kind), cards, out=out)
    run_and_show(work, partial(show_limited, out=out), as_json, **keywords)
