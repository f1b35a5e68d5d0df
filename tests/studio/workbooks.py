"""Workbooks for the tests of saving, and LibreOffice to write and to open them."""

import io
import os
import re
import shutil
import subprocess
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape
from zipfile import ZipFile

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

from tests.run.runs import GIVE_UP_SECONDS


def workbook(sheets, dress=lambda book: None):
    """Its formulas have no results."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    dress(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_results(data, sheet=1, **results):
    """Stores results for an XLSX file's formulas, by their cells."""
    name = f"xl/worksheets/sheet{sheet}.xml"
    text = parts(data)[name].decode()
    for cell, result in results.items():
        blank = rf'(<c r="{cell}"[^>]*><f[^<]*</f>)(<v ?/>|<v></v>)'
        text, found = re.subn(blank, rf"\1<v>{result}</v>", text)
        assert found
    return packed(parts(data) | {name: text})


def ods(sheets):
    """Equal neighbours are written once, with a count, as LibreOffice writes them."""

    def repeated(elements, what):
        for element, run in groupby(elements):
            times = len(list(run))
            count = f' table:number-{what}-repeated="{times}"' * (times > 1)
            yield re.sub(r"^<[\w:-]+", rf"\g<0>{count}", element)

    def cell(value):
        if value is None:
            return "<table:table-cell/>"
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{escape(str(value))}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def row(values):
        cells = "".join(repeated(map(cell, values or [None]), "columns"))
        return f"<table:table-row>{cells}</table:table-row>"

    def table(name, rows):
        inside = "".join(repeated(map(row, rows), "rows"))
        return f'<table:table table:name="{name}">{inside}</table:table>'

    tables = "".join(map(table, sheets, sheets.values()))
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return packed(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "content.xml": f"<office:document-content {spaces}>{body}</office:document-content>",
            "META-INF/manifest.xml": "<manifest/>",
        }
    )


def opened(data):
    return openpyxl.load_workbook(io.BytesIO(data))


def typed(data):
    """An XLSX file's rows by sheet, with formulas as they are typed."""
    return {sheet.title: [list(row) for row in sheet.values] for sheet in opened(data)}


def stored(data):
    """Rows by sheet, with the results that formulas have stored. A blank is an empty text."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    return {
        name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
        for name in book.sheet_names
    }


def parts(data):
    with ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(named_parts):
    with ZipFile(content := io.BytesIO(), "w") as archive:
        for name, part in named_parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def patched(data, part, *replacements):
    """With pairs of an old text and a new one in that part."""
    text = parts(data)[part].decode()
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new)
    return packed(parts(data) | {part: text})


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    """Opens files, given by name, and saves them in a format. It is slow to start, so give many."""
    if not shutil.which("soffice"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("LibreOffice is not installed.")
    profile = tmp_path_factory.mktemp("profile")

    def converted(files, suffix):
        folder = tmp_path_factory.mktemp("office")
        paths = [folder / f"{n}{Path(name).suffix}" for n, name in enumerate(files)]
        for path, data in zip(paths, files.values(), strict=True):
            path.write_bytes(data)
        command = ["soffice", f"-env:UserInstallation={profile.as_uri()}", "--headless"]
        command += ["--convert-to", suffix, "--outdir", folder / "out", *paths]
        subprocess.run(command, check=True, capture_output=True, timeout=5 * GIVE_UP_SECONDS)
        return {
            name: (folder / "out" / f"{n}.{suffix}").read_bytes() for n, name in enumerate(files)
        }

    return converted
