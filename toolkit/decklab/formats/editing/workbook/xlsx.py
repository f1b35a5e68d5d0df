"""The cells of an XLSX file."""

import re

from decklab.formats.editing.workbook.archive import (
    Archive,
    Element,
    add,
    local_name,
    named,
    parent_of,
    remove,
)
from decklab.formats.editing.workbook.areas import Area, Change, NewColumn, Spot
from decklab.formats.editing.workbook.book import Contents, Failure, Formula, Stored, Table
from decklab.formats.editing.workbook.references import EXCEL, area_named
from decklab.formats.editing.workbook.xlsx_parts import (
    discard,
    follow_in_sheet,
    follow_in_workbook,
    linked,
    links,
)
from decklab.formats.editing.workbook.xlsx_sheet import XlsxSheet

_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")


class Xlsx:
    def __init__(self, archive: Archive) -> None:
        self.syntax, self._archive = EXCEL, archive
        self._part = next(links(archive, "", "officeDocument"))[1]
        self._root = archive.xml(self._part)
        parts = {link.get("Id"): part for link, part in links(archive, self._part, "worksheet")}
        self._sheets = {
            sheet.get("name", ""): XlsxSheet(sheet.get("name", ""), archive, parts[link])
            for sheet in named(self._root, "sheet")
            for key, link in sheet.items()
            if key.endswith("}id") and link in parts
        }
        strings = linked(archive, self._part, "sharedStrings")
        self._strings = [_text_in(item) for root in strings for item in named(root, "si")]
        self._chain, self._needs_calculation = self._formula_spots(), False

    def contents(self) -> Contents:
        contents = Contents(list(self._sheets))
        for name, sheet in self._sheets.items():
            values = ((spot, self._value(cell)) for spot, cell in sheet.cells.items())
            contents.values |= {spot: value for spot, value in values if value is not None}
            contents.formulas |= sheet.formulas()
            contents.merges += sheet.merges()
            for table in linked(self._archive, sheet.part, "table"):
                contents.tables[table.get("displayName", "").casefold()] = _table(name, table)
        scopes = dict(enumerate(at.get("name", "") for at in named(self._root, "sheet")))
        for at in named(self._root, "definedName"):
            scope = scopes.get(int(at.get("localSheetId", -1)), "")
            contents.names[scope.casefold(), at.get("name", "").casefold()] = at.text or ""
        return contents

    def put(self, spot: Spot, value: Stored | None) -> None:
        sheet = self._sheets[spot.sheet]
        if value is None and spot not in sheet.cells:
            return
        cell = sheet.cell(spot)
        if (formula := cell.find("{*}f")) is not None:
            if formula.get("t") == "shared":
                sheet.unshare(formula.get("si"))
            remove(formula)
        cell.attrib.pop("cm", "")
        _store(cell, None if isinstance(value, str) else value)
        if isinstance(value, str):
            # In the cell itself, so that the list of shared strings stays as it is.
            cell.set("t", "inlineStr")
            text = add(add(cell, "is", 0), "t", 0)
            text.set(_SPACE, "preserve")
            text.text = _escaped(value)

    def put_formula(self, spot: Spot, typed: str, is_array: bool) -> None:
        formula = add(self._sheets[spot.sheet].cell(spot), "f", 0)
        formula.text = typed
        if is_array:
            formula.attrib.update({"t": "array", "ref": spot.label})

    def put_result(self, spot: Spot, result: Stored | None) -> None:
        _store(self._sheets[spot.sheet].cell(spot), result)
        self._needs_calculation = True

    def copy_style(self, source: Spot, target: Spot) -> None:
        sheet = self._sheets[source.sheet]
        if source in sheet.cells:
            sheet.cell(target).set("s", sheet.cells[source].get("s", "0"))

    def unmerge(self, area: Area) -> None:
        discard(self._sheets[area.sheet].merges()[area])

    def apply(self, change: Change) -> None:
        follow_in_workbook(self._archive, self._part, change)
        for name, sheet in self._sheets.items():
            sheet.follow(change)
            follow_in_sheet(self._archive, sheet.part, name, change)
        if isinstance(change, NewColumn):
            for table in linked(self._archive, self._sheets[change.sheet].part, "table"):
                self._name_new_column(table, change)

    def encoded(self) -> bytes:
        for sheet in self._sheets.values():
            sheet.measure()
        if self._formula_spots() != self._chain:
            self._drop_chain()
        if self._needs_calculation:
            self._ask_for_calculation()
        return self._archive.encoded()

    def _value(self, cell: Element) -> Stored | None:
        kind, text = cell.get("t"), cell.findtext("{*}v")
        if (inline := cell.find("{*}is")) is not None:
            return _text_in(inline)
        if kind in ("str", "d"):
            return text and _unescaped(text)
        if not text:
            return None
        if kind == "s":
            return self._strings[int(text)]
        return Failure(text) if kind == "e" else text == "1" if kind == "b" else float(text)

    def _name_new_column(self, table: Element, change: NewColumn) -> None:
        found = _table(change.sheet, table)
        if len(found.headers) < len(found.area.columns):
            columns = list(named(table, "tableColumn"))
            holder, number = parent_of(columns[0]), max(int(at.get("id", 0)) for at in columns) + 1
            new = add(holder, "tableColumn", len(holder))
            new.attrib.update({"id": str(number), "name": change.name})
            holder.set("count", str(len(columns) + 1))
            if found.body.top > found.area.top:
                self.put(Spot(change.sheet, found.area.top, found.area.right), change.name)

    def _formula_spots(self) -> set[Spot]:
        cells = (at for sheet in self._sheets.values() for at in sheet.cells.items())
        return {spot for spot, cell in cells if cell.find("{*}f") is not None}

    def _drop_chain(self) -> None:
        """Excel calls a file damaged if this list of its formulas is wrong, and remakes it."""
        for link, part in links(self._archive, self._part, "calcChain"):
            remove(link)
            del self._archive.parts[part]
            for kind in list(named(self._archive.xml("[Content_Types].xml"), "Override")):
                if kind.get("PartName", "").lower() == f"/{part.lower()}":
                    remove(kind)

    def _ask_for_calculation(self) -> None:
        if (settings := self._root.find("{*}calcPr")) is None:
            earlier = named(self._root, "sheets", "functionGroups", "externalReferences")
            *_, last = *earlier, *named(self._root, "definedNames")
            settings = add(self._root, "calcPr", self._root.index(last) + 1)
        results = {
            self._sheets[spot.sheet].cells[spot].findtext("{*}v") for spot in self._formula_spots()
        }
        # Results of 0 alone, with that request, are how a script's file is told when it is read.
        # Excel also calculates a file that does not say which version last did.
        if results - {None, ""} == {"0"} and settings.get("fullCalcOnLoad") not in ("1", "true"):
            settings.attrib.pop("calcId", "")
        else:
            settings.set("fullCalcOnLoad", "1")


def _table(sheet: str, table: Element) -> Table:
    area, columns = area_named(sheet, table.get("ref", "A1")), list(named(table, "tableColumn"))
    top = area.top + int(table.get("headerRowCount", 1))
    body = area._replace(top=top, bottom=area.bottom - int(table.get("totalsRowCount", 0)))
    formulas = {
        column: Formula(at.text, at.text, Spot(sheet, top, column).area(), "array" in at.attrib)
        for column, holder in enumerate(columns, area.left)
        for at in named(holder, "calculatedColumnFormula")
        if at.text
    }
    return Table(
        area, body, [_unescaped(at.get("name", "")).casefold() for at in columns], formulas
    )


def _store(cell: Element, value: Stored | None) -> None:
    for old in list(named(cell, "v", "is")):
        remove(old)
    for key in ("t", "vm"):
        cell.attrib.pop(key, "")
    match value:
        case None:
            return
        case Failure(text):
            cell.set("t", "e")
        case str():
            cell.set("t", "str")
            text = _escaped(value)
        case bool():
            cell.set("t", "b")
            text = str(int(value))
        case _:
            text = f"{value:.15g}"
    add(cell, "v", len(cell.findall("{*}f"))).text = text


def _text_in(item: Element) -> str:
    """Without the hints on how to say it."""
    texts = (at for at in named(item, "t") if local_name(parent_of(at)) != "rPh")
    return _unescaped("".join(at.text or "" for at in texts))


def _escaped(text: str) -> str:
    return re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)
