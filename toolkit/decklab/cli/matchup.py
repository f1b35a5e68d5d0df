"""`decklab matchup`"""

from functools import partial
from typing import Annotated, Any

import typer

import decklab
from decklab.cli import options
from decklab.cli.running import run_and_show
from decklab.render.terminal import (
    STYLES,
    interval,
    percent,
    print_table,
    say,
)


def matchup(
    decks: options.DeckArguments,
    pool: options.PoolOption = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="How many games. Default: 10,000.")
    ] = None,
    margin: Annotated[
        float | None,
        typer.Option(
            metavar="POINTS", help="Play enough games for plus or minus this many points."
        ),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="DIR", help="Store every game here, as Parquet.")
    ] = None,
    agent: options.Agents = None,
    rule: options.RuleOptions = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """Play decks against each other and say which is stronger."""
    players = options.open_decks(decks, pool, rule, changes)
    work = partial(
        decklab.matchup,
        players,
        games=games,
        margin=margin,
        seed=seed,
        agent=options.agent_names(agent),
        jobs=jobs,
        cluster=cluster,
        out=out,
    )
    run_and_show(work, _show, as_json)


def _show(data: dict[str, Any]) -> None:
    decks, games, first = data["decks"], data["games"], data["first_player"]
    say(f"{' vs '.join(deck['name'] for deck in decks)}: {games:,} games, seed {data['seed']}")
    if data["partial"]:
        say("Partial: interrupted before all its games were played.", "yellow")
    say()
    print_table(
        ["Deck", "Player", "Wins", "Score", "95% interval"],
        [
            [deck["name"], agent, f"{deck['wins']:,}", percent(deck["score"]), interval(deck)]
            for deck, agent in zip(decks, data["agents"], strict=True)
        ],
        left=2,
    )
    say()
    say(_verdict(data), STYLES[data["verdict"]])
    say(f"Going first: scores {percent(first['score'])} ({interval(first)}), {first['verdict']}.")
    say(f"Length: {data['mean_turns']:.1f} turns on average.")
    endings = [f"{name} {count:,}" for name, count in data["endings"].items() if count]
    say(f"Endings: {', '.join(endings)}." + f" Ties: {data['ties']:,}." * (data["ties"] > 0))


def _verdict(data: dict[str, Any]) -> str:
    even = 1 / len(data["decks"])
    band = f"{even - 0.05:.0%} to {even + 0.05:.0%}"
    if data["verdict"] == "balanced":
        return f"Balanced: every score is within {band}."
    if data["verdict"] == "undecided":
        return f"Undecided: an interval crosses the edge of {band}. More games may settle it."
    best = max(data["decks"], key=lambda deck: deck["score"])
    return f"Lopsided: {best['name']} is ahead. A fair score is {band}."
