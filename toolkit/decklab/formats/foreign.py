"""Telling the user that a file is another program's, or locked, and what to do about it."""

import re
from collections.abc import Collection

from decklab.errors import InputError
from decklab.formats.files import refusal

_OPENINGS = {
    rb"%PDF-": "a PDF document",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a": "a picture",
    rb"SQLite format 3": "a database",
    rb"PAR1\x15": "a Parquet file",
    rb"\{\\rtf": "a document in Rich Text",
    rb'\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"': "a JSON file",
    rb"(?i:<!doctype html|<html)": "a web page",
    rb"(#created by[^\n]*\s+)?#main\s+\d{5,}\s": "a YGOPro deck",
}
_LEAD = rb"(?:\xef\xbb\xbf)?\s*"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
_ARCHIVE_PARTS = {
    "word/document.xml": "a Word document",
    "ppt/presentation.xml": "a PowerPoint presentation",
    "xl/workbook.bin": "a binary Excel workbook (XLSB)",
    "Index/Document.iwa": "a file of Apple's Numbers or Pages",
    "set": "a Magic Set Editor set",
}
_TABLE = "CSV, XLSX or ODS"


def foreign(what: str, file: str, wanted: str = _TABLE) -> InputError:
    message = f"This is {what}, which decklab does not read. Export the cards as {wanted}."
    return refusal("unreadable-file", message, file)


def locked(file: str) -> InputError:
    return refusal("unreadable-file", "This file has a password. Save a copy without one.", file)


def refuse_foreign(data: bytes, file: str, wanted: str = _TABLE) -> None:
    if data.startswith(_OLD_OFFICE):
        if _ENCRYPTED_OFFICE in data:
            raise locked(file)
        raise foreign("an old Office file (XLS or DOC)", file, wanted)
    for opening, what in _OPENINGS.items():
        if re.match(rb"%b(?:%b)" % (_LEAD, opening), data):
            raise foreign(what, file, wanted)


def refuse_foreign_archive(names: Collection[str], media_type: bytes, file: str) -> None:
    """`media_type` is what an OpenDocument file says that it is."""
    for part, what in _ARCHIVE_PARTS.items():
        if part in names:
            raise foreign(what, file)
    if b"opendocument" in media_type and b"spreadsheet" not in media_type:
        raise foreign("an OpenDocument text or drawing", file)
    if not any(name.lower().endswith(".xml") for name in names):
        raise refusal("unreadable-file", "This is a ZIP archive. Unpack it first.", file)
