"""The cells and ranges of an ODS file."""

import re

from lxml import etree

from decklab.formats.editing import CannotRewriteError
from decklab.formats.editing.workbook.archive import (
    Archive,
    Element,
    local_name,
    named,
    parent_of,
    remove,
)
from decklab.formats.editing.workbook.areas import Area, Change, NewColumn, Role, Spot
from decklab.formats.editing.workbook.book import Contents, Failure, Formula, Stored
from decklab.formats.editing.workbook.ods_sheet import (
    ARRAY,
    CELL,
    FORMULA,
    MERGE,
    OFFICE,
    TABLE,
    TEXT,
    OdsSheet,
    span_of,
)
from decklab.formats.editing.workbook.references import (
    BROKEN,
    EXCEL,
    ODF_ADDRESS,
    ODF_FORMULA,
    corners_of,
    following,
    in_excel_syntax,
    rule_following,
    sheet_of,
    slid,
)

CONTENT = "content.xml"

_VALUE_TYPE = f"{OFFICE}value-type"
_CALC_TYPE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}value-type"
_NUMBERS = "float", "percentage", "currency"
_STYLES = f"{TABLE}style-name", f"{TABLE}content-validation-name"
_NOWHERE = Spot("", 0, 0)
# The attributes that hold addresses, and those that hold a rule's or a name's formula.
_ADDRESSES = {
    **dict.fromkeys(("target-range-address", "print-ranges"), Role.FORMAT),
    **dict.fromkeys(("cell-range-address", "values-cell-range-address", "cell-range"), Role.LIST),
    **dict.fromkeys(("notify-on-update-of-ranges", "data-range"), Role.LIST),
    **dict.fromkeys(("label-cell-address", "end-cell-address", "cell-address"), Role.PLACE),
}
_RULES = "condition", "value", "expression"
# White space that XML would fold away, and what stands for it.
_SPACES = re.compile(r"(\t|^ +| +$| {2,})")
_MARKS = {f"{TEXT}s": " ", f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}


class Ods:
    def __init__(self, archive: Archive) -> None:
        self.syntax, self._archive, self._root = ODF_FORMULA, archive, archive.xml(CONTENT)
        tables = self._root.iterfind(f"{OFFICE}body/{OFFICE}spreadsheet/{TABLE}table")
        self._sheets = {sheet.name: sheet for sheet in map(OdsSheet, tables)}

    def contents(self) -> Contents:
        contents = Contents(list(self._sheets), names=self._names())
        for sheet in self._sheets.values():
            for spot, cell in sheet.cells():
                if (value := _value(cell)) is not None:
                    contents.values[spot] = value
                if typed := cell.get(FORMULA):
                    shape = span_of(spot, cell, ARRAY), ARRAY[0] in cell.attrib
                    contents.formulas[spot] = Formula(in_excel_syntax(typed), typed, *shape)
            contents.merges += sheet.spans(MERGE)
        return contents

    def put(self, spot: Spot, value: Stored | None) -> None:
        for key in (FORMULA, *ARRAY):
            self._cell(spot).attrib.pop(key, "")
        self.put_result(spot, value)

    def put_formula(self, spot: Spot, typed: str, is_array: bool) -> None:
        self._cell(spot).attrib.update({FORMULA: typed, **dict.fromkeys(ARRAY * is_array, "1")})

    def put_result(self, spot: Spot, result: Stored | None) -> None:
        cell = self._cell(spot)
        for paragraph in cell.findall(f"{TEXT}p"):
            cell.remove(paragraph)
        for key in [key for key in cell.attrib if key.startswith(OFFICE) or key == _CALC_TYPE]:
            del cell.attrib[key]
        match result:
            case None:
                return
            case Failure(text) | (str() as text):
                cell.set(_VALUE_TYPE, "string")
                if FORMULA in cell.attrib or "\t" in text:  # Some readers pass over a tab's mark.
                    cell.set(f"{OFFICE}string-value", text)
            case bool():
                text = str(result).upper()
                cell.attrib.update({_VALUE_TYPE: "boolean", f"{OFFICE}boolean-value": text.lower()})
            case _:
                text = f"{result:.15g}"
                cell.attrib.update({_VALUE_TYPE: "float", f"{OFFICE}value": text})
        for line in text.split("\n"):
            _add_paragraph(cell, line)

    def copy_style(self, source: Spot, target: Spot) -> None:
        model, cell = self._cell(source), self._cell(target)
        for key in _STYLES:
            cell.attrib.pop(key, "")
        cell.attrib.update({key: style for key in _STYLES if (style := model.get(key))})

    def unmerge(self, area: Area) -> None:
        for spot in area.spots():
            self._cell(spot).tag = CELL
        for key in MERGE:
            self._cell(area.first).attrib.pop(key, "")

    def apply(self, change: Change) -> None:
        for sheet in self._sheets.values():
            formulas = [(at, typed) for at, cell in sheet.cells() if (typed := cell.get(FORMULA))]
            for spot, typed in formulas:
                if typed.startswith("msoxl:"):
                    raise CannotRewriteError("its formulas are in the syntax of Excel 2007")
                if (new := following(typed, ODF_FORMULA, change, spot)) != typed:
                    sheet.cell(spot).set(FORMULA, new)
        for part in self._archive.parts:
            if part.endswith(CONTENT):  # Each chart has one too.
                for element in list(self._archive.xml(part).iter("{*}*")):
                    _follow(element, change)
        if not isinstance(change, NewColumn):
            self._sheets[change.sheet].move_rows(change)

    def encoded(self) -> bytes:
        return self._archive.encoded()

    def _cell(self, spot: Spot) -> Element:
        return self._sheets[spot.sheet].cell(spot)

    def _names(self) -> dict[tuple[str, str], str]:
        names = {}
        for at in named(self._root, "database-range", "named-range", "named-expression"):
            address = at.get(f"{TABLE}cell-range-address") or at.get(f"{TABLE}target-range-address")
            text = in_excel_syntax(f"[{address}]" if address else at.get(f"{TABLE}expression", ""))
            if found := ODF_ADDRESS.match(at.get(f"{TABLE}base-cell-address", "")):
                base = corners_of(found)[0]
                text = slid(text, EXCEL, 1 - base.row, 1 - base.column)
            elif local_name(at) == "database-range":
                text = re.sub(r"(?<=[!:])([A-Z]+)(\d+)(?=:|$)", r"$\1$\2", text)
            scope = parent_of(parent_of(at)).get(f"{TABLE}name", "")
            names[scope.casefold(), at.get(f"{TABLE}name", "").casefold()] = text
        return names


def _follow(element: Element, change: Change) -> None:
    if element.tag == CELL:
        return
    for key, old in element.items():
        name = key.rpartition("}")[2]
        if name in _RULES:
            base = ODF_ADDRESS.match(element.get(key.removesuffix(name) + "base-cell-address", ""))
            sheet = sheet_of(base) if base else ""
            element.set(key, rule_following(old, ODF_FORMULA, change, sheet))
        elif local_name(element) == "named-range" and name in _ADDRESSES:
            element.set(key, rule_following(old, ODF_ADDRESS, change, ""))
        elif role := _ADDRESSES.get(name):
            new = following(old, ODF_ADDRESS, change, _NOWHERE, role).replace(BROKEN, "").strip()
            if not new and name == "target-range-address":
                remove(element)
            element.set(key, new or old)


def _value(cell: Element) -> Stored | None:
    kind = cell.get(_VALUE_TYPE)
    shown = "\n".join(map(_text_in, cell.iterchildren(f"{TEXT}p")))
    if cell.get(_CALC_TYPE) == "error":
        return Failure(shown)
    if kind in _NUMBERS:
        return float(cell.get(f"{OFFICE}value", 0))
    if kind == "boolean":
        return cell.get(f"{OFFICE}boolean-value") == "true"
    return cell.get(f"{OFFICE}string-value", shown) if kind else None


def _text_in(element: Element) -> str:
    if mark := _MARKS.get(str(element.tag)):
        return mark * int(element.get(f"{TEXT}c", 1))
    return (element.text or "") + "".join(_text_in(at) + (at.tail or "") for at in element)


def _add_paragraph(cell: Element, line: str) -> None:
    paragraph = etree.SubElement(cell, f"{TEXT}p")
    paragraph.text, *rest = _SPACES.split(line)
    for spaces, text in zip(rest[::2], rest[1::2], strict=True):
        if spaces == "\t":
            etree.SubElement(paragraph, f"{TEXT}tab").tail = text
        else:
            etree.SubElement(paragraph, f"{TEXT}s", {f"{TEXT}c": str(len(spaces))}).tail = text
