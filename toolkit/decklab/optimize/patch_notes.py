"""A tuned pool's changes and their results, as plain text."""

from collections.abc import Iterator

from decklab.model.text import printable
from decklab.studies.results import Json, each_matchup_once


def patch_notes(data: Json) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(data))


def _lines(data: Json) -> Iterator[str]:
    count = data["points"]
    yield f"Changes: {count} stat point{'s' * (count != 1)}" if count else "No card is changed."
    for change in data["changes"]:
        yield f"  {change['text']}" + (f" ({change['cell']})" if "cell" in change else "")
    yield ""
    if not data["confirmed"]:
        yield "Unconfirmed: the search was interrupted, and these changes have not been measured."
        return
    yield "Matchups, before and after, on fresh games"
    for row in each_matchup_once(data["matchups"]):
        change = f"{row['before']:.1%} to {_figure(row)}"
        yield f"  {row['deck']} against {row['opponent']}: {change}, {row['verdict']}"
    yield ""
    yield _verdict(data)
    yield from _cautions(data)


def _figure(row: Json) -> str:
    return f"{row['score']:.1%} ({row['low']:.1%} to {row['high']:.1%})"


def _verdict(data: Json) -> str:
    band = "{:.0%} to {:.0%}".format(*data["band"])
    if data["reached"]:
        return f"Every matchup is inside {band}."
    return (
        f"The band of {band} was not reached: this is the nearest patch found. "
        "Try a higher effort, a wider band, or fewer locked cards."
    )


def _cautions(data: Json) -> Iterator[str]:
    other = data["other_player"]
    unsettled = [
        row for row in each_matchup_once(other["matchups"]) if row["verdict"] != "balanced"
    ]
    if unsettled:
        yield f"Under the {other['agent']} player, these are not shown to be balanced:"
        yield from (
            f"  {row['deck']} against {row['opponent']}: {_figure(row)}" for row in unsettled
        )
    else:
        yield f"Under the {other['agent']} player, every matchup is inside the band."
    rebuilt = data["rebuilt_deck"]
    beaten = " Players who build their own will beat these lists." * (
        rebuilt["low"] > data["band"][1]
    )
    yield f"A rebuilt deck scores {_figure(rebuilt)} against them.{beaten}"
