"""`init --from`, on sheets as designers of different games keep them."""

import csv
import itertools
import logging
import tomllib
import unicodedata
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

import decklab
from decklab.start.vocabulary import KEYWORDS
from tests.cli.conftest import run as run
from tests.studio.sheets import SMUGGLERS

SHEETS = Path(__file__).parent / "sheets"
NEAREST = {
    "tavern": "mana-duel",
    "colours": "blockers",
    "quests": "race",
    "duel": "mana-duel",
    "lendas": "mana-duel",
    "market": "race",
}
PLAIN = "Name,Type,Cost,Attack,Health\nImp,Beast,1,1,1\nOx,Beast,3,2,4\nElk,Beast,2,2,2\n"


def rows_of(path):
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    return list(csv.reader(lines, delimiter=";" if ";" in lines[0] else ","))


def book_of(pool):
    return tomllib.loads(pool.schema.rulebook)


def told(pool):
    return " ".join(problem.message for problem in pool.warnings)


@pytest.fixture
def start(tmp_path):
    """Of one of the sheets, a file, or a sheet's text."""

    def start(sheet, pool=None):
        if sheet in NEAREST:
            sheet = SHEETS / f"{sheet}.csv"
        elif isinstance(sheet, str):
            (tmp_path / "sheet.csv").write_text(sheet, encoding="utf-8")
            sheet = tmp_path / "sheet.csv"
        folder = tmp_path / f"game-{len(list(tmp_path.iterdir()))}"
        return decklab.load_pool(decklab.init(folder, pool, sheet=sheet))

    return start


@pytest.mark.parametrize("name", NEAREST)
def test_each_sheet_plays_at_once_and_keeps_its_cells(start, name):
    pool = start(name)
    assert f'the example "{NEAREST[name]}"' in pool.schema.rulebook
    first, second = pool.decks()
    assert first.counts != second.counts
    assert decklab.validate(pool).legal
    assert decklab.check_game(pool, games=48).passed
    result = decklab.matchup([first, second], games=40, agent="random").to_dict()
    assert result["unfinished"] == 0 and result["ties"] < 20
    own, copy = rows_of(SHEETS / f"{name}.csv"), rows_of(pool.path)
    assert [row[: len(own[0])] for row in copy[1:]] == own[1:]
    assert all(new.startswith(old) for old, new in zip(own[0], copy[0], strict=False))


@pytest.mark.parametrize("example", ["mana-duel", "blockers", "lanes", "race"])
@pytest.mark.parametrize("name", ["tavern", "colours", "market"])
def test_any_example_can_be_asked_for(start, name, example):
    pool = start(name, example)
    assert f'the example "{example}"' in pool.schema.rulebook
    assert decklab.validate(pool).legal


def test_the_designers_names_stand(start):
    book = book_of(start("lendas"))
    assert book["types"]["Criatura"]["stats"] == ["Custo", "Ataque", "Vida"]
    assert book["types"]["Ritual Antigo"] == {"stats": ["Custo"]}
    assert (book["combat"]["attack"], book["combat"]["health"]) == ("Ataque", "Vida")
    assert book["resources"]["mana"]["pays"] == "Custo"
    assert (book["deck"]["faction"], book["deck"]["neutral"]) == ("Facção", ["Neutro"])
    assert (book["keywords"]["Provocar"], book["keywords"]["Emboscada"]) == ("always: guard", "")


def test_keywords_are_taken_from_the_start_of_a_text_and_prose_is_not(start):
    pool = start("tavern")
    assert {name: pool.card(name).text("keywords") for name in (
        "Gate Porter", "Old Ferryman", "Glass Golem", "Spark Cadet", "Night Courier", "Card Sharp"
    )} == {
        "Gate Porter": "Taunt",
        "Old Ferryman": "Taunt",
        "Glass Golem": "Divine Shield, Windfury",
        "Spark Cadet": "Spell Damage 1",
        "Night Courier": "Charge",
        "Card Sharp": "",
    }  # fmt: skip
    assert not any(card.text("effect") for card in pool.cards)


def test_coloured_costs_are_split_and_paid_by_lands(start):
    pool = start("colours")
    tor = pool.card("Tor the Kindler")
    assert [tor.stat(at) for at in ("cost", "red", "green", "attack", "health")] == [5, 1, 1, 5, 4]
    assert [pool.card("Ridge Drake").stat(at) for at in ("cost", "red", "green")] == [4, 2, 0]
    assert [pool.card(at).text("makes") for at in ("Forest", "Burnt Orchard")] == [
        "green",
        "red, green",
    ]
    assert (pool.card("Forest").limit, pool.card("Burnt Orchard").limit) == (60, None)
    assert book_of(pool)["keywords"]["Flying"].endswith("without Flying and without Reach")
    assert pool.schema.is_token(pool.card("Sapling"))
    assert [draft.name for draft in pool.drafts] == ["Shifting Mass", "Wildfire Surge"]


def test_attack_and_defense_with_no_cost_is_a_game_of_positions(start):
    book = book_of(start("duel"))
    assert list(book["types"]) == ["Monster", "Spell", "Trap"]
    assert (book["combat"]["style"], book["player"]["life"]) == ("positions", 6000)


def test_a_readable_column_of_keywords_stays_the_one_that_is_played(start):
    pool = start("quests")
    assert rows_of(pool.path)[0][-3:] == ["Keywords", "Effect as written", "effect"]
    assert pool.card("Brash Duellist").text("keywords") == "Challenger +2"


def test_what_is_not_played_is_said_now_and_later(run):
    ran = run("init", "mine", "--from", SHEETS / "tavern.csv")
    comments = Path("mine/game.toml").read_text(encoding="utf-8").replace("#", "")
    for said in ran.out, comments:
        left = " ".join(said.partition("What is left to decide")[2].split())
        assert 'no meaning yet, and do nothing: "Spell Damage"' in left
        assert '"Scald", "Mirror Trick", "Night Courier", "Card Sharp" is prose' in left
        assert 'The column "Qty" is not played' in left
    later = run(*ran.out.rpartition("Play: decklab ")[2].split(), "--games", 20)
    assert later.status == 0
    assert '"Spell Damage"' in later.err and 'Rules text such as "When a minion' in later.err


def test_python_logs_what_is_left(tmp_path, caplog):
    with caplog.at_level(logging.WARNING, "decklab"):
        assert decklab.init(tmp_path / "a", sheet=SHEETS / "duel.csv") == tmp_path / "a"
    assert 'no result takes them into account: "Level"' in caplog.text


def test_a_keyword_or_stat_is_no_longer_idle_once_a_text_asks_for_it(start):
    pool = start(PLAIN.replace("Health", "Health,Speed,Keywords").replace(",1\n", ",1,2,Wet\n"))
    assert '"Wet"' in told(pool) and '"Speed"' in told(pool)
    rule = '[rules]\nsun = "turn: destroy enemies with Wet and with Speed > 1"\n'
    (pool.folder / "game.toml").write_text(pool.schema.rulebook + rule, encoding="utf-8")
    assert told(decklab.load_pool(pool.folder)) == ""


@pytest.mark.parametrize("meaning", dict.fromkeys(KEYWORDS.values()))
def test_every_usual_meaning_can_be_played(start, meaning):
    name = next(key for key in KEYWORDS if KEYWORDS[key] == meaning)
    cell = name + " 1" * meaning.endswith(" N")
    sheet = PLAIN.replace("Health", "Health,Keywords").replace(",1\n", f",1,{cell}\n")
    pool = start(sheet, "blockers" if "block" in meaning or "ready" in meaning else None)
    assert book_of(pool)["keywords"][name] and not pool.drafts


@pytest.mark.parametrize(
    "sheet",
    [PLAIN, PLAIN.replace("Health", "Health,Text").replace(",1\n", ",1,Taunt; play: draw 1\n")],
)
def test_a_sheet_that_needs_nothing_is_copied_byte_for_byte(start, sheet):
    pool = start(sheet)
    assert pool.path.read_text(encoding="utf-8") == sheet
    assert told(pool) == ""


def test_what_already_reads_as_an_effect_is_played_among_the_prose(start):
    sheet = PLAIN.replace("Health", "Health,Effect").replace(",1\n", ",1,play: draw 1\n")
    pool = start(sheet.replace(",4\n", ",4,It lows when it is hurt.\n"))
    assert [card.text("effect") for card in pool.cards] == ["play: draw 1", "", ""]


@pytest.mark.parametrize(
    "sheet",
    [
        "name,type\nWhim,Idea\n",
        "name,type,cost,attack,health\nबाघ,प्राणी,1,1,1\n虎,生物,1,2,2\n",
        "Name,Type,Energy,Damage,Block\nJab,attack,1,6,\nDuck,skill,1,,5\n",
        "Name,Type,Damage,HP\nCub,Basic,20,60\nBear,Stage 1,50,120\n",
        'Name,Type,Cost,Attack,Health\n"A ""B"" \\ #c",Beast,1,1,1\nOx,Beast,1,2,2\nTotal,,2,3,3\n',
        "Name,Type,Class,Cost,ATK,HP\nAda,Hero,Fox,,,30\nBo,Hero,Owl,,,30\nImp,Unit,,1,1,1\n",
        "Name,Type,Cost,Attack,Health,Status\nA,Beast,1,1,1,\nB,Beast,X,1,1,ok\nC,Beast,1,1,1,\n",
        "Name,Type,Cost,Attack,Health,Requirement\nA,Beast,1,1,1,Only at night.\n",
        "Name,Type,Cost,Attack,Health,Armor,Text\nA,Beast,1,1,1,2,Armor 2\nB,Beast,1,1,1,1,Life\n",
    ],
)
def test_odd_sheets_give_games_that_load(start, sheet):
    assert decklab.validate(start(sheet)).legal


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace("\n", ";;\r\n").encode("cp1252"),
        lambda text: text.replace("saci.png", "saci.png;;a remark").encode("utf-16"),
        lambda text: f"Minhas cartas\n\n{text}".replace(";", "\t").encode(),
    ],
)
def test_a_sheet_gives_the_same_game_however_it_is_saved(start, tmp_path, saved):
    (tmp_path / "saved.csv").write_bytes(saved((SHEETS / "lendas.csv").read_text(encoding="utf-8")))
    pool, plain = start(tmp_path / "saved.csv"), start("lendas")
    assert {**book_of(pool), "name": ""} == {**book_of(plain), "name": ""}
    assert [at.text("keywords") for at in pool.cards] == [at.text("keywords") for at in plain.cards]


def test_workbooks_keep_their_format(start, tmp_path):
    rows = rows_of(SHEETS / "quests.csv")
    book = openpyxl.Workbook()
    for row in [["My cards"], *rows]:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.create_sheet("Notes")["A1"] = "Keep this"
    book.save(tmp_path / "sheet.xlsx")
    document, own = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Cards")
    document.spreadsheet.addElement(own)
    for row in rows:
        own.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(text.P(text=value))
    document.save(str(tmp_path / "sheet.ods"))
    expected = start("quests").cards
    for suffix in ".ods", ".xlsx":
        pool = start(tmp_path / f"sheet{suffix}")
        assert (pool.path.suffix, pool.cards) == (suffix, expected)
    assert openpyxl.load_workbook(pool.path)["Notes"]["A1"].value == "Keep this"


def test_a_workbook_may_have_a_sheet_for_each_type(start, tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Beasts": [["Name", "Mana", "ATK", "HP", "Effect"], ["Ox", 3, 2, 4, "Taunt. It lows."]],
        "Rites": [["Name", "Effect", "Mana"], ["Rain", "It rains.", 1]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "sheet.xlsx")
    cards = start(tmp_path / "sheet.xlsx").cards
    assert [(at.type, at.stat("Mana"), at.text("keywords")) for at in cards] == [
        ("Beast", 3, "Taunt"),
        ("Rite", 1, ""),
    ]


@pytest.mark.parametrize(
    ("sheet", "options", "said"),
    [
        ("Name,Cost,Attack\nImp,1,1\n", [], 'has no "type" column'),
        ("Name,Type\n", [], "There is no card under the header"),
        (PLAIN + "Yak,Beast,1,1,1,stray\n", [], "line 5"),
        (
            PLAIN.replace(",1\n", ",1.5\n").replace(",4\n", ",-4\n") + "A,Beast,?,1,1\n",
            [],
            "line 2",
        ),
        (PLAIN, ["--pool", "living-hell"], "Those are: blockers, lanes, mana-duel, race"),
    ],
)
def test_a_refusal_writes_nothing(run, sheet, options, said):
    Path("sheet.csv").write_text(sheet, encoding="utf-8")
    ran = run("init", "mine", "--from", "sheet.csv", *options)
    assert (ran.status, Path("mine").exists()) == (2, False)
    assert said in ran.err


def test_nothing_is_overwritten(run):
    sheet = (SHEETS / "tavern.csv").read_bytes()
    Path("cards.csv").write_bytes(sheet)
    assert "never overwrites" in run("init", ".", "--from", "cards.csv").err
    assert [(at.name, at.read_bytes()) for at in Path().iterdir()] == [("cards.csv", sheet)]


@pytest.mark.parametrize("name", NEAREST)
def test_a_sheet_that_fits_no_game_leads_here(run, name):
    ran = run("validate", SHEETS / f"{name}.csv")
    assert ran.status == 2 and "decklab init DIR --from SHEET" in ran.err


def test_a_large_sheet_keeps_the_examples_decks_and_an_ordinary_rulebook(start):
    names = ["".join(letters) for letters in itertools.product("bdgk", "aeiou", "lmnr")]
    rows = (f"Card {n},Beast,{n % 7},{n % 5},{1 + n % 4},{names[n % 80]}\n" for n in range(400))
    pool = start("Name,Type,Cost,Attack,Health,Keywords\n" + "".join(rows))
    assert (len(pool.cards), pool.rules["deck.size"], pool.rules["deck.copies"]) == (400, 30, 2)
    # Keywords past the rulebook's limit stay where they were, and are warned of.
    assert "is not simulated" in told(pool)


@pytest.mark.parametrize(("keyword", "life"), [("Charge", 22), ("Rush", 25)])
def test_rush_does_not_reach_a_player_at_once_as_charge_does(start, keyword, life):
    pool = start(f"Name,Type,Cost,Attack,Health,Text\nHare,Beast,1,3,1,{keyword}\n")
    game = decklab.Game(pool.decks())
    for wanted in "done", "done", "play", "attack":
        game.apply(next(action for action in game.legal_actions() if action["type"] == wanted))
    assert game.state()["players"][1]["life"] == life


@pytest.mark.parametrize("pair", [("Power", "Hull"), ("Guns", "Health")])
def test_a_stat_that_goes_with_attack_or_health_is_the_other(start, pair):
    sheet = PLAIN.replace("Attack,Health", ",".join(pair)) + "Nap,Spell,1,,\n"
    combat = book_of(start(sheet))["combat"]
    assert (combat["attack"], combat["health"]) == pair


def test_health_is_not_guessed_among_two_unknown_stats(start):
    sheet = "Name,Type,Power,Speed,Crew\nImp,Ship,1,1,1\nOx,Ship,3,2,4\nElk,Ship,2,2,2\n"
    assert "combat" not in book_of(start(sheet))


def test_a_sheet_whose_columns_are_not_understood_is_sent_to_the_studio(run):
    Path("ships.csv").write_text(SMUGGLERS)
    advice = "To say which column is which"
    assert advice in run("init", "ships", "--from", "ships.csv").out
    assert advice not in run("init", "mine", "--from", SHEETS / "tavern.csv").out
