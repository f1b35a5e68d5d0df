"""`decklab build`"""

from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import decklab
from decklab.cli import options
from decklab.cli.terminal import (
    interval,
    percent,
    points,
    points_interval,
    print_table,
    run_and_show,
    say,
)


def build(
    pool: options.PoolArgument,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the deck list here.")
    ] = None,
    against: Annotated[
        list[str] | None,
        typer.Option(
            "--against", "--deck", metavar="DECK", help="The field. Default: the pool's decks."
        ),
    ] = None,
    start: Annotated[
        str | None, typer.Option("--from", metavar="DECK", help="Improve this deck.")
    ] = None,
    max_swaps: Annotated[
        int | None, typer.Option(metavar="N", help="Bring in at most this many cards.")
    ] = None,
    colours: Annotated[
        list[str] | None,
        typer.Option("--colour", "--color", metavar="COLOUR", help="Use only these colours."),
    ] = None,
    size: options.Size = None,
    keep: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="The deck must hold this card.")
    ] = None,
    ban: Annotated[
        list[str] | None, typer.Option(metavar="CARD", help="The deck may not hold this card.")
    ] = None,
    owned: Annotated[
        str | None, typer.Option(metavar="FILE", help="Use only the cards on this list.")
    ] = None,
    effort: options.Effort = "standard",
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Build the strongest deck against a field."""
    cards = options.open_pool(pool, rule, changes)
    work = partial(
        decklab.build,
        cards,
        against=options.chosen_decks(cards, against),
        start=cards.deck(start) if start else None,
        colours=colours or [],
        size=size,
        keep=keep or [],
        ban=ban or [],
        owned=cards.deck(owned) if owned else None,
        max_swaps=max_swaps,
        out=out,
        effort=effort,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
    )
    run_and_show(work, partial(_show, out=out), as_json)


def _show(data: dict[str, Any], out: Path | None) -> None:
    for line in data["text"].splitlines():
        say(line, "bold" if line.startswith("#") else None)
    if data["matchups"]:
        say()
        rows = [[row["opponent"], percent(row["score"]), interval(row)] for row in data["matchups"]]
        print_table(["Against", "Score", "95% interval"], rows)
    if "gain" in data:
        _show_swaps(data)
    if out:
        say()
        say(f"Deck: {out}")


def _show_swaps(data: dict[str, Any]) -> None:
    start, gain = data["start"], data["gain"]
    say()
    if not data["swaps"]:
        say(f"No swap was found that improves {start['name']}.")
        return
    say(
        f"{start['name']} scored {percent(start['score'])}: "
        f"a gain of {points(gain['change'])} points ({points_interval(gain)})."
    )
    rows = [
        [
            *(
                f"{swap['copies']} {swap[way]['name']}" if swap[way] else ""
                for way in ("out", "in")
            ),
            points(swap["gain"]),
            points_interval(swap),
        ]
        for swap in data["swaps"]
    ]
    print_table(["Out", "In", "Gain", "95% interval"], rows, left=2)
