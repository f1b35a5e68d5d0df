"""A card's curve in the terminal, and what it says in words."""

from collections.abc import Iterator
from pathlib import Path

from decklab.render.players import played_by
from decklab.render.terminal import interval, percent, print_table, say
from decklab.stats.intervals import Estimate
from decklab.studies.cost.curve import CostCurve, HostRow
from decklab.studies.cost.fairness import EVEN, crossing

_HALF_WIDTH = 15
_REACHES = (0.1, 0.15, 0.2, 0.3, 0.5)


def show_cost(curve: CostCurve, out: Path | None) -> None:
    reach = reach_of(curve)
    say(f"{curve.label}: {curve.number} is {curve.current} now.")
    if curve.chosen_by_play:
        say("That is the number that matters most. --stat names another.", "dim")
    say()
    rows = [
        [
            str(row.value),
            percent(row.score.value),
            interval(row.score),
            _bar(row.score, reach),
            note_on(curve, row.value).ljust(len("now, fair")),
        ]
        for row in curve.values
    ]
    print_table([curve.number, "Score", "95% interval", _scale(reach), ""], rows, left=0)
    say()
    say(headline(curve), "bold green" if curve.outcome == "fair" else "bold red")
    for sentence in _remarks(curve):
        say(sentence)
    say()
    say(f"Played in {', '.join(map(_host, curve.decks))}.", "dim")
    say(meaning(curve), "dim")
    say(played_by(curve.players), "dim")
    if out:
        say(f"Chart: {out}")


def reach_of(curve: CostCurve) -> float:
    """How far from even a drawing must go. A flat curve is not stretched to look steep."""
    ends = (end for row in curve.values for end in (row.score.low, row.score.high))
    furthest = max(abs(end - EVEN) for end in ends)
    return next(reach for reach in _REACHES if furthest <= reach)


def note_on(curve: CostCurve, value: int) -> str:
    notes = {"now": curve.current, "fair": curve.fair}
    return ", ".join(note for note, at in notes.items() if at == value)


def headline(curve: CostCurve) -> str:
    if curve.fair is None:
        return f"No value of {curve.number} makes it fair."
    now = "as it is now" if curve.fair == curve.current else f"in place of {curve.current}"
    return f"The fair {curve.number} is {curve.fair}, {now}."


def meaning(curve: CostCurve) -> str:
    if curve.against == "decks":
        return "Score: how its decks do against the others, since they cannot be played without it."
    peer = curve.type if curve.against == "type" else "card"
    return (
        f"Score: how an even deck does with it. At 50% it is as good as the deck's average {peer}."
    )


def _remarks(curve: CostCurve) -> Iterator[str]:
    scores, (first, *_, last) = curve.scores, [row.value for row in curve.values]
    if curve.fair is None:
        yield _why_none(curve)
    elif curve.fair_cell and curve.fair != curve.current:
        yield f"Its {curve.stat} would read: {curve.fair_cell}"
    if curve.matters is False:
        yield (
            f"This number hardly matters: from {first} to {last}, "
            f"the score moves by {curve.swing.value * 100:.1f} points."
        )
    elif curve.matters is None:
        yield "The games were too few to tell these values apart. Try a higher --effort."
    elif curve.fair is not None:
        even = [at for at in scores if at != curve.fair and not scores[at].side(EVEN, EVEN)]
        if even:
            yield f"These games cannot tell it from even at {_listed(even)} either."


def _why_none(curve: CostCurve) -> str:
    scores, it_is = curve.scores, "Its decks are" if curve.against == "decks" else "It is"
    if pair := crossing(scores, curve.current, curve.way):
        weak, strong = sorted(pair, key=lambda at: scores[at].value)
        return f"{it_is} too strong at {strong} and too weak at {weak}. Change another number too."
    nearest = min(scores, key=lambda at: abs(scores[at].value - EVEN))
    return (
        f"{it_is} {curve.outcome.replace('-', ' ')} from {min(scores)} to {max(scores)}, and "
        f"nearest to even at {nearest}. Change something else on the card."
    )


def _listed(values: list[int]) -> str:
    *most, last = map(str, values)
    return f"{', '.join(most)} or {last}" if most else last


def _host(host: HostRow) -> str:
    name = "a deck that was made for it" if host.generated else host.name
    if not host.copies:
        return name
    copies = "1 copy" if host.copies == 1 else f"{host.copies} copies"
    if host.copies != host.listed and not host.generated:
        copies += f", up from {host.listed or 'none'}"
    return f"{name} ({copies})"


def _scale(reach: float) -> str:
    weak, strong = f"{EVEN - reach:.0%} weak", f"strong {EVEN + reach:.0%}"
    return f"{weak:<{_HALF_WIDTH - 1}}50%{strong:>{_HALF_WIDTH - 1}}"


def _bar(score: Estimate, reach: float) -> str:
    """From a line at even. It is plain ASCII, which any terminal can show."""
    length = round((score.value - EVEN) / reach * _HALF_WIDTH)
    return f"{'#' * -length:>{_HALF_WIDTH}}|{'#' * length:<{_HALF_WIDTH}}"
