"""`decklab meta`"""

from functools import partial
from pathlib import Path
from typing import Any

import decklab
from decklab.cli import options
from decklab.cli.terminal import interval, percent, print_table, run_and_show, say
from decklab.errors import InputError
from decklab.model.text import file_stem

_MOST_CARDS_LISTED = 40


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
    run_and_show(work, partial(_show, out=out), as_json)


def _show(data: dict[str, Any], out: Path) -> None:
    decks = sorted(data["decks"], key=lambda deck: -deck["share"])
    print_table(
        ["Deck", "Cards", "Share of the mix"],
        [[d["name"], str(d["size"]), percent(d["share"])] for d in decks],
    )
    say()
    if reply := data["best_reply"]:
        ending = "so the mix has settled" if data["settled"] else "so the mix is still moving"
        say(f"The best reply found scores {percent(reply['score'])} ({interval(reply)}), {ending}.")
    else:
        say("Unconfirmed: the search was interrupted, and its last deck has not been measured.")
    for key, title in (
        ("in_every_strong_deck", "In every strong deck"),
        ("in_no_strong_deck", "In none"),
    ):
        names = [card["name"] for card in data[key]]
        more = f" and {len(names) - _MOST_CARDS_LISTED} more" * (len(names) > _MOST_CARDS_LISTED)
        say(f"{title}: {', '.join(names[:_MOST_CARDS_LISTED]) or 'no card'}{more}.")
    for warning in data["warnings"]:
        say(f"Warning: {warning['text']}", "yellow")
    say(f"Pool: {out}")
