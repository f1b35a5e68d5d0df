"""The finding that games are longer or shorter than the designer wants."""

from collections.abc import Iterator

from decklab.studies.balance.findings import Finding
from decklab.studies.field import Field
from decklab.studies.lengths import in_turns, mean_length, range_text, turns_in

# No score is at stake. The designer asked for this, so it ranks with a matchup of 60% at least.
_LEAST_SIZE = 0.1


def length_findings(field: Field) -> Iterator[Finding]:
    if not (wanted := field.study.pool.balance.length):
        return
    turns = mean_length(turns_in(field).values())
    if side := turns.side(*wanted):
        fault, edge = ("longer", wanted[1]) if side > 0 else ("shorter", wanted[0])
        text = (
            f"Games are {fault} than you want: they last {in_turns(turns)} on average, and not "
            f"{range_text(wanted)}. decklab tune --goal length looks for edits that mend it."
        )
        size = _LEAST_SIZE + abs(turns.value - edge) / max(turns.value, edge) / 2
        yield Finding("length", fault, text, size, turns)
