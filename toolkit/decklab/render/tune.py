"""A tuned pool's patch notes, as a file and in the terminal."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from decklab.model.escaping import printable
from decklab.optimize.metagame.tune import TunedMeta
from decklab.optimize.patches.review import SPOILING, UNSPOILED
from decklab.optimize.patches.tuned_pool import (
    OtherPlayer,
    RebuiltDeck,
    TunedLength,
    TunedMatchup,
    TunedPool,
    TunedScore,
)
from decklab.render.players import played_by
from decklab.render.terminal import percent, say
from decklab.render.tune_meta import meta_lines, meta_verdict
from decklab.studies.balance.standouts import each_copy
from decklab.studies.field import each_matchup_once
from decklab.studies.lengths import in_turns, range_text


def show_tune(tuned: TunedPool, out: Path) -> None:
    for line in tuned.notes.splitlines():
        say(line)
    say(played_by(tuned.players), "dim")
    say(f"Pool: {out}", "bold")


def patch_notes(tuned: TunedPool) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(tuned))


def _lines(tuned: TunedPool) -> Iterator[str]:
    count = tuned.points
    kinds = Counter(change.kind for change in tuned.changes)
    sizes = {"stat point": count, "copy limit": kinds["limit"], "rule": kinds["rule"]}
    made = [f"{size} {kind}{'s' * (size != 1)}" for kind, size in sizes.items() if size]
    yield f"Changes: {', '.join(made)}" if made else "No card is changed."
    for change in tuned.changes:
        yield f"  {change.text} ({change.cell})" if change.cell else f"  {change.text}"
    yield ""
    if isinstance(tuned, TunedMeta) and tuned.meta:
        yield from (*meta_lines(tuned, tuned.meta), *_measurements(tuned), meta_verdict(tuned))
        return
    if not (tuned.other_player and tuned.rebuilt_deck):
        yield "Unconfirmed: the search was interrupted, and these changes have not been measured."
        return
    yield from _measurements(tuned)
    yield from _verdict(tuned)
    yield from _under_other_player(tuned.other_player)
    yield _against_rebuilt(tuned.rebuilt_deck, is_patched=bool(count))


def _measurements(tuned: TunedPool) -> Iterator[str]:
    sections = {
        "Matchups": [
            _shift(f"{row.deck} against {row.opponent}", row)
            for row in each_matchup_once(tuned.matchups)
        ],
        "Four players" if any(row.opponents[2:] for row in tuned.groups) else "Three players": [
            _shift(f"{row.deck} against {' and '.join(row.opponents)}", row) for row in tuned.groups
        ],
        "The first player": [_shift(f"{row.deck} against itself", row) for row in tuned.seats],
    }
    for title, lines in sections.items():
        if lines:
            yield from [f"{title}, before and after, on fresh games", *lines, ""]
    if tuned.mean_turns:
        yield from [_length(tuned.mean_turns), ""]


def _length(turns: TunedLength) -> str:
    was = "unchanged at" if turns.before == turns.after.value else f"{turns.before:.1f} to"
    wanted = f" You want {range_text(turns.wanted)}." if turns.wanted else ""
    return f"Mean length of a game: {was} {in_turns(turns.after)}.{wanted}"


def _shift(name: str, row: TunedMatchup | TunedScore) -> str:
    was = "unchanged at" if row.before == row.score.value else f"{percent(row.before)} to"
    return f"  {name}: {was} {row.score.as_percent()}, {row.verdict}"


def _verdict(tuned: TunedPool) -> Iterator[str]:
    seats = next((1 + len(row.opponents) for row in (*tuned.groups, *tuned.seats)), 2)
    band = " to ".join(f"{edge:.0%}" for edge in tuned.band.edges(seats))
    met = {
        "matchups": f"Every matchup is inside {band}.",
        "cards": "No card stands out from its peers.",
        "seats": f"The first player's score is inside {band} with every deck.",
        "length": "Games last as long as you want.",
    }
    if tuned.reached:
        yield from (met[goal] for goal in tuned.goals)
        return
    for card in tuned.standing_out:
        locked = " It is locked." * card.locked
        yield f"{card.name} still stands out: {each_copy(card.impact)}.{locked}"
    if "length" in tuned.goals and tuned.mean_turns:
        yield (
            met["length"]
            if tuned.mean_turns.inside
            else "Games are not shown to last as long as you want."
        )
    goal = "The goal" if {"cards", "length"} & {*tuned.goals} else f"The band of {band}"
    is_timed = tuned.mean_turns and tuned.mean_turns.wanted
    wider = "a wider band or length" if is_timed else "a wider band"
    yield (
        f"{goal} was not reached: this is the nearest patch found {UNSPOILED}. {SPOILING} "
        f"Try a higher effort, {wider}, fewer locked cards, or other deck lists."
    )


def _under_other_player(other: OtherPlayer) -> Iterator[str]:
    rows = [row for row in each_matchup_once(other.matchups) if row.verdict != "balanced"]
    if rows:
        yield f"Under the {other.agent} player, these are not shown to be balanced:"
        yield from (
            f"  {row.deck} against {row.opponent}: {row.score.as_percent()}" for row in rows
        )
    elif other.matchups:
        yield f"Under the {other.agent} player, every matchup is inside the band."


def _against_rebuilt(rebuilt: RebuiltDeck, is_patched: bool) -> str:
    before = f" Before the patch, one scored {percent(rebuilt.before)}." * is_patched
    beaten = " Players who build their own will beat these lists." * rebuilt.beats_the_lists
    return f"A rebuilt deck scores {rebuilt.score.as_percent()} against them.{before}{beaten}"
