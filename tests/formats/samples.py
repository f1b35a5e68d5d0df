"""Two small games, and card tables saved in every way that the readers take."""

import csv
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import pytest

from decklab.errors import InputError, Problem
from decklab.formats.pool_reader import read_pool
from decklab.model.schema import ATTACK, DEFENSE, CardType, Column, Option, Schema


def check_effect(card):
    if "explode" in card.text("effect"):
        yield Problem("bad-effect", '"explode" is not a step.', column="effect")


SIEGE = Schema(
    "siege",
    "Siege",
    (Column("colour", "label", ("color", "cor")), ATTACK, DEFENSE),
    (
        CardType("Ground", needs=("colour", "defense"), aliases=("terreno",)),
        CardType("Brave", needs=("colour", "attack", "defense"), aliases=("bravo",)),
    ),
    (
        Option("attacks_combine", True),
        Option("scope", "card", words=("card", "all")),
        Option("opening_hand", 7, span=(1, 20)),
        Option("max_copies", None, span=(1, 100)),
    ),
)
DUEL = Schema(
    "duel",
    "Duel",
    (
        ATTACK,
        DEFENSE,
        Column("effect", "text", ("efecto",), guesses=("ability",)),
        Column("requires", "text"),
    ),
    (
        CardType("Creature", needs=("attack", "defense"), may_have=("effect", "requires")),
        CardType("Spell", needs=("effect",)),
        CardType("Weapon", may_have=("attack", "defense"), floors={"attack": -9999}),
    ),
    (Option("life", 20, span=(1, 9999)),),
    check_effect,
)
SCHEMAS = (SIEGE, DUEL)

HEADER = "id,name,type,colour,attack,defense\n"
CLEAN = (
    HEADER + "11,Dread Spot,Ground,purple,,6\n"
    "12,Dread Spot,Ground,purple,,4\n"
    "13,Warlock,Brave,purple,4,5\n"
    "007,Château Rouge,Ground,red,,30\n"
    '20,"Baal, Risen",Brave,red,9,0\n'
    "21,Imp,Brave,red,1,2\n"
)
ROWS = list(csv.reader(io.StringIO(CLEAN)))
DUEL_CARDS = (
    "name,type,attack,defense,effect,requires\n"
    "St. Anne,Creature,2,3,,\n"
    'Bolt,Spell,,,"play: heal 3, draw 1",\n'
    "Cursed Axe,Weapon,-2,,,\n"
)


def save(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def pool_of(folder, content, name="cards.csv"):
    return read_pool(save(folder, name, content), SCHEMAS)


def pool_named(folder, *names):
    """A pool of Braves with these names, whose ids are c0, c1 and so on."""
    rows = [[f"c{n}", name, "Brave", "red", 1, 1] for n, name in enumerate(names)]
    return pool_of(folder, delimited([ROWS[0], *rows]))


def problems_of(function, *arguments):
    with pytest.raises(InputError) as caught:
        function(*arguments)
    return caught.value.problems


def places(problems):
    return [(problem.code, problem.line, problem.column) for problem in problems]


def delimited(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def xlsx(rows, **other_sheets):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    for name, other_rows in other_sheets.items():
        sheet = workbook.create_sheet(name)
        for row in other_rows:
            sheet.append(row)
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return out.getvalue()


def unzipped(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def edited(workbook, part, old, new):
    parts = unzipped(workbook)
    assert old.encode() in parts[part]
    return zipped(parts | {part: parts[part].replace(old.encode(), new.encode())})


def ods_cell(value, attributes=""):
    if value == "":
        return f"<table:table-cell {attributes}/>"
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    return (
        f"<table:table-cell office:value-type={kind} {attributes}>"
        f"<text:p>{escape(str(value))}</text:p></table:table-cell>"
    )


def ods_row(cells, repeats=1):
    return f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'


def ods(rows, more_xml=""):
    body = "".join(ods_row("".join(map(ods_cell, row))) for row in rows)
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "calcext", "manifest")
    )
    content = (
        f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="Cards">{body}{more_xml}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f"<manifest:manifest {namespaces}></manifest:manifest>",
            "content.xml": content,
        }
    )


def cod(main, side=""):
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<cockatrice_deck version="1">\n'
        f'<zone name="main">\n{main}</zone>\n<zone name="side">\n{side}</zone></cockatrice_deck>'
    )
