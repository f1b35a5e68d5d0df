"""The parts of an XLSX file, and the ranges that they hold outside the cells."""

import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from decklab.formats.editing.workbook.archive import (
    Archive,
    Element,
    local_name,
    named,
    parent_of,
    remove,
)
from decklab.formats.editing.workbook.areas import Change, Role, Spot
from decklab.formats.editing.workbook.references import EXCEL, area_named, following, rule_following

_PLACES = {"mergeCell", "hyperlink", "comment", "threadedComment", "sparkline", "location"}
_RULES = "conditionalFormatting", "dataValidation"
# Lists that are not valid when empty.
_LISTS = {
    *("mergeCells", "hyperlinks", "dataValidations", "protectedRanges", "ignoredErrors"),
    *("conditionalFormattings", "sparklines", "sortState"),
}
_LABEL = re.compile(r"\$?[A-Z]{0,3}\$?\d*(:\$?[A-Z]{0,3}\$?\d*)?")
# The boxes of notes are in VML, which is often not well-formed XML.
_SHAPE = re.compile(rb"<(\w+:)?shape\s.*?</(\w+:)?shape>", re.DOTALL)
_NOTE_ROW = re.compile(rb"(?<=:Row>)\d+")
_ANCHOR_ROWS = re.compile(rb"(:Anchor>(?:[^,<]*,){2}\s*)(\d+)((?:[^,<]*,){4}\s*)(\d+)")


def links(archive: Archive, part: str, *kinds: str) -> Iterator[tuple[Element, str]]:
    """Each of a part's relationships of those kinds, and the part that it leads to."""
    folder, name = posixpath.split(part)
    parts = {name.lower(): name for name in archive.parts}
    if not (list_ := parts.get(posixpath.join(folder, "_rels", f"{name}.rels").lower())):
        return
    for link in list(named(archive.xml(list_), "Relationship")):
        path = posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", ""))))
        target = parts.get(path.lstrip("/").lower())
        if target and link.get("Type", "").rpartition("/")[2] in kinds:
            yield link, target


def linked(archive: Archive, part: str, *kinds: str) -> Iterator[Element]:
    return (archive.xml(target) for _, target in links(archive, part, *kinds))


def discard(element: Element) -> None:
    """With the list that holds it, if that is then empty."""
    parent = parent_of(element)
    remove(element)
    if "count" in parent.attrib:
        parent.set("count", str(len(parent)))
    if local_name(parent) == "sparklines" and not len(parent):
        discard(parent_of(parent))
    elif local_name(parent) in {*_LISTS, "sparklineGroups", "ext"} and not len(parent):
        discard(parent)


def follow_in_workbook(archive: Archive, workbook: str, change: Change) -> None:
    """Names, charts and the sources of pivot tables."""
    for name in named(archive.xml(workbook), "definedName"):
        name.text = rule_following(name.text or "", EXCEL, change, "")
    for part in archive.parts:
        if re.search(r"/charts/[^/]*\.xml$", part):
            _follow_texts(named(archive.xml(part), "f"), change, "")
    for cache in linked(archive, workbook, "pivotCacheDefinition"):
        for source in named(cache, "worksheetSource"):
            if source.get("sheet") == change.sheet and (label := source.get("ref")):
                source.set("ref", _ranges(label, change, Role.LIST) or label)


def follow_in_sheet(archive: Archive, part: str, sheet: str, change: Change) -> None:
    """All but the cells themselves."""
    root = archive.xml(part)
    for rule in named(root, *_RULES):
        _follow_rule(rule, rule.get("sqref") or rule.findtext("{*}sqref") or "A1", sheet, change)
    for table in linked(archive, part, "table"):
        _follow_rule(table, table.get("ref", "A1"), sheet, change)
        _follow_texts(named(table, "totalsRowFormula"), change, sheet)
    _follow_texts(root.iterfind(".//{*}sparkline/{*}f"), change, sheet)
    for link in named(root, "hyperlink"):
        if target := link.get("location"):
            link.set("location", following(target, EXCEL, change, Spot(sheet, 0, 0), Role.PLACE))
    if sheet != change.sheet:
        return
    beside = linked(archive, part, "table", "comments", "threadedComment", "pivotTable")
    for holder in (*root.iterfind("*"), *beside):
        if local_name(holder) not in ("sheetData", "sheetViews", "dimension"):
            _follow_ranges(holder, change)
    _follow_drawings(archive, part, change)


def _follow_texts(elements: Iterator[Element], change: Change, sheet: str) -> None:
    for element in elements:
        element.text = element.text and following(element.text, EXCEL, change, Spot(sheet, 0, 0))


def _follow_rule(rule: Element, ranges: str, sheet: str, change: Change) -> None:
    """Its formulas are written for its first cell."""
    new = _ranges(ranges, change, Role.PLACE) if sheet == change.sheet else ranges
    old_top, new_top = (area_named(sheet, at.split()[0]).top for at in (ranges, new or ranges))
    for formula in named(rule, "formula", "formula1", "formula2", "f", "calculatedColumnFormula"):
        if formula.text:
            formula.text = rule_following(formula.text, EXCEL, change, sheet, new_top - old_top)
    for threshold in named(rule, "cfvo"):
        if value := threshold.get("val"):
            threshold.set("val", rule_following(value, EXCEL, change, sheet))


def _follow_ranges(holder: Element, change: Change) -> None:
    for element in list(holder.iter("{*}*")):
        role = Role.PLACE if local_name(element) in _PLACES else Role.FORMAT
        key = "sqref" if "sqref" in element.attrib else "ref"
        child = element.find("{*}sqref")
        if not (old := element.get(key) if child is None else child.text):
            continue
        new = _ranges(old, change, role)
        if not new or (local_name(element) == "mergeCell" and ":" not in new):
            discard(element)
        elif child is None:
            element.set(key, new)
        else:
            child.text = new


def _ranges(labels: str, change: Change, role: Role) -> str:
    def followed(label: str) -> str | None:
        if not _LABEL.fullmatch(label):
            return label
        new = change.area(old := area_named(change.sheet, label), role)
        return label if new == old else new and new.label

    return " ".join(filter(None, map(followed, labels.split())))


def _follow_drawings(archive: Archive, part: str, change: Change) -> None:
    """Pictures, charts, page breaks and the boxes of notes. These count rows from 0."""
    for root in (archive.xml(part), *linked(archive, part, "drawing")):
        for row in (*root.iterfind(".//{*}from/{*}row"), *root.iterfind(".//{*}to/{*}row")):
            row.text = str(change.row(int(row.text or 0) + 1) - 1)
    for page in archive.xml(part).iterfind("{*}rowBreaks/{*}brk"):
        page.set("id", str(change.row(int(page.get("id", 0)) + 1) - 1))

    def moved(row: bytes) -> bytes:
        return b"%d" % (change.row(int(row) + 1) - 1)

    def shape(found: re.Match[bytes]) -> bytes:
        row = _NOTE_ROW.search(found[0])
        if row and not change.area(Spot(change.sheet, int(row[0]) + 1, 1).area(), Role.PLACE):
            return b""
        text = _NOTE_ROW.sub(lambda at: moved(at[0]), found[0])
        return _ANCHOR_ROWS.sub(lambda at: at[1] + moved(at[2]) + at[3] + moved(at[4]), text)

    for _, name in links(archive, part, "vmlDrawing"):
        archive.parts[name] = _SHAPE.sub(shape, archive.parts[name])
