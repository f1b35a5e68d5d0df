"""Works formulas out with IronCalc, and keeps only the results that can be relied on."""

import math
import re
from collections.abc import Collection, Mapping

import ironcalc

from decklab.formats.editing.workbook.areas import Spot
from decklab.formats.editing.workbook.book import Contents, Failure, Stored
from decklab.formats.editing.workbook.formulas import Reading, dependents, readings_of
from decklab.formats.editing.workbook.references import EXCEL

_UNKNOWN_FUNCTION = Failure("#NAME?")
_OPERATORS = set("+-*/^&<=>")
_TAKE_ARRAYS = {"SUMPRODUCT", "LOOKUP", "MMULT", "AGGREGATE"}


def results(
    before: Contents, after: Contents, stale: Collection[Spot], went: Mapping[Spot, Spot]
) -> dict[Spot, Stored]:
    """For the `stale` formulas, and those that have no result. `went` says where each cell is now.

    IronCalc is not the program that the designer uses. So a formula counts only if IronCalc knows
    its functions and finds its stored result from the cells before the edit, and so do all that
    it reads.
    """
    now = readings_of(after)
    live = {spot: now[spot] for spot in now if spot in stale or spot not in after.values}
    then = {
        spot: Reading(before, spot)
        for spot in before.formulas
        if went.get(spot) in live or spot not in before.values
    }
    unknown = _unknown({name for reading in live.values() for name in reading.functions})
    doubtful = [after.formulas[spot].area for spot in live if live[spot].functions & unknown]
    doubtful += (
        went[spot].area()
        for spot, result in _calculated(before, then).items()
        if went.get(spot) and not is_same(before.values.get(spot, result), result)
    )
    doubtful += (after.formulas[spot].area for spot in dependents(after, live, doubtful))
    left_out = {spot for area in doubtful for spot in area.spots()}
    return {at: result for at, result in _calculated(after, live).items() if at not in left_out}


def is_same(one: Stored | None, other: Stored | None) -> bool:
    if isinstance(one, float | int) and isinstance(other, float | int):
        return math.isclose(one, other, rel_tol=1e-12)
    return one == other


def _unknown(functions: Collection[str]) -> set[str]:
    model = ironcalc.create("functions")
    for row, name in enumerate(functions, 1):
        model.update_cell_with_formula(0, row, 1, f"={name}()")
    model.evaluate()
    found = {name: _value(model, 0, row, 1) for row, name in enumerate(functions, 1)}
    return {name for name, result in found.items() if result == _UNKNOWN_FUNCTION}


def _calculated(contents: Contents, live: Mapping[Spot, Reading]) -> dict[Spot, Stored]:
    """The other formulas stand as their stored results."""
    cells = {at for spot in live for at in contents.formulas[spot].area.spots()}
    numbers = {sheet: number for number, sheet in enumerate(contents.sheets)}
    try:
        model = ironcalc.create("workbook")
        model.rename_sheet(0, contents.sheets[0])
        for sheet in contents.sheets[1:]:
            model.add_sheet(sheet)
        for spot in contents.values.keys() - cells:
            _enter(model, (numbers[spot.sheet], spot.row, spot.column), contents.values[spot])
        for spot, reading in live.items():
            formula, place = contents.formulas[spot], (numbers[spot.sheet], spot.row, spot.column)
            if formula.is_array:
                size = len(formula.area.columns), len(formula.area.rows)
                model.set_user_array_formula(*place, *size, f"={reading.text}")
            else:
                model.update_cell_with_formula(*place, f"={_intersected(reading)}")
        model.evaluate()
        return {at: _value(model, numbers[at.sheet], at.row, at.column) for at in cells}
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in its Rust code is not an Exception.
        return dict.fromkeys(cells, _UNKNOWN_FUNCTION)


def _intersected(reading: Reading) -> str:
    """In "Attack+1" a whole column stands for its cell in this row, which IronCalc marks by "@"."""

    def marked(found: re.Match[str]) -> str:
        beside = {
            *reading.text[found.start() - 1 : found.start()],
            *reading.text[found.end() :][:1],
        }
        return "@" * bool(found["last"] and beside & _OPERATORS) + found[0]

    return reading.text if reading.functions & _TAKE_ARRAYS else EXCEL.sub(marked, reading.text)


def _enter(model: ironcalc.Model, place: tuple[int, int, int], value: Stored) -> None:
    match value:
        case Failure(text):
            model.update_cell_with_formula(*place, f"={text}")
        case bool():
            model.update_cell_with_bool(*place, value)
        case str():
            model.update_cell_with_text(*place, value)
        case _:
            model.update_cell_with_number(*place, value)


def _value(model: ironcalc.Model, sheet: int, row: int, column: int) -> Stored:
    value = model.get_cell_value(sheet, row, column)
    has_failed = model.get_cell_type(sheet, row, column) == ironcalc.CellType.ErrorValue
    return Failure(str(value)) if has_failed or value is None else value
