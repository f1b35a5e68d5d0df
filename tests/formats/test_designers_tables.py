"""Card tables with a designer's own columns, marks and words. None is misread without a word."""

import pytest

import decklab
from decklab.errors import InputError
from decklab.formats.editing.card_file import edited_card_file
from decklab.formats.writing import pool_files
from decklab.model.card_edits import with_edits
from decklab.rulebook.card_text import has_label
from tests.formats.samples import places, problems_of, save, xlsx

HEADER = "name,type,attack,defense,effect"
CARDS = "Toad,Creature,1,2,\nHeron,Creature,3,1,\nHex,Spell,,,play: damage 1\n"


@pytest.fixture
def load(tmp_path):
    return lambda content: decklab.load_pool(save(tmp_path, "cards.csv", content))


def with_column(header, *cells):
    lines = zip(CARDS.splitlines(), cells, strict=True)
    return f"{HEADER},{header}\n" + "".join(f"{line},{cell}\n" for line, cell in lines)


def names(pool):
    return [card.name for card in pool.cards]


def told(pool):
    return [(problem.code, problem.severity) for problem in pool.warnings]


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *((header, (1, 4, "")) for header in ("Cost", "Mana", "HP", "Leben", "Lore", "Credits")),
        ("Mana Cost", ("{1}{G}", "{U}", "{B}")),
        ("Attack (old)", (2, 2, "")),
        ("Element", ("Water", "Air", "")),
        ("Flying", ("no", "yes", "")),
        ("Tier", ("S", "A", "B")),
    ],
)
def test_a_column_that_is_not_played_is_named(load, header, cells):
    (warning,) = load(with_column(header, *cells)).warnings
    assert (warning.severity, f'"{header}" is not played' in warning.message) == ("warning", True)


def test_every_such_column_is_named_however_many(load):
    headers = [f"Gauge {n}" for n in range(70)]
    pool = load(with_column(",".join(headers), *[",".join("1" * 70)] * 3))
    assert all(f'"{header}"' in " ".join(map(str, pool.warnings)) for header in headers)


def test_a_cost_is_played_only_where_the_game_has_one(load):
    (warning,) = load("name,type,colour,attack,defense,cost,Speed\nElf,Brave,red,1,1,2,3").warnings
    assert '"Speed" is not played' in warning.message


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *(
            (header, ("Ana", "", "a b"))
            for header in ("Artist", "FlavorText", "Notes", "Image URL")
        ),
        *((header, (1, 2, 3)) for header in ("No.", "#", "Collector number", "Unnamed: 0")),
        ("Cost", ("", "-", "")),
        ("Cost (not played)", (1, 2, 2)),
        ("Name (ES)", ("Sapo", "Garza", "Mal")),
    ],
)
def test_columns_that_cannot_change_a_game_go_unmentioned(load, header, cells):
    assert load(with_column(header, *cells)).warnings == ()


@pytest.mark.parametrize(
    ("header", "cells"),
    [
        *(("Status", ("done", word, "")) for word in ("cut", "REMOVED", "Retired", "Eliminada")),
        ("Cut?", ("", "x", "")),
        ("Include", ("TRUE", "FALSE", "")),
        ("In set", ("yes", "no", "yes")),
    ],
)
def test_a_card_marked_as_cut_is_left_out_with_a_note(load, tmp_path, header, cells):
    pool = load(with_column(header, *cells))
    assert (names(pool), told(pool)) == (["Toad", "Hex"], [("draft", "note")])
    assert '"Heron" (line 3)' in pool.warnings[0].message
    assert "was cut" in pool.deck(save(tmp_path, "deck.txt", "2 Heron")).problems[0].message
    assert "Heron" in pool_files(pool, [])["cards.csv"]


@pytest.mark.parametrize(("header", "mark"), [("Status", "maybe"), ("Notes", "cut")])
def test_a_doubtful_mark_is_named(load, header, mark):
    pool = load(with_column(header, "", mark, ""))
    assert (len(pool.cards), f'"{mark}"' in pool.warnings[0].message) == (3, True)


def test_a_pool_whose_cut_token_is_still_created_opens(load):
    pool = load(
        f'{HEADER},status\nEgg,Token,0,1,,cut\nHen,Creature,1,1,"turn: create 1 ""Egg""",done'
    )
    assert (names(pool), told(pool)) == (["Egg", "Hen"], [("cut-needed", "warning")])


@pytest.mark.parametrize(
    "row",
    [
        *("Creatures,,,,", "Spells and Traps (4)", "== Marsh ==,,,,", "THE MARSH,,,,", "Marsh:"),
        *("Total,,4,3,", "Grand total,3,4,3,", "Average,,2.0,1.5,", ",Total,4,3,", "Creatures,2"),
    ],
)
def test_headings_and_totals_are_passed_over_with_a_note(load, row):
    pool = load(f"{HEADER}\n{row}\n{CARDS}{row}\n")
    assert (names(pool), told(pool)) == (["Toad", "Heron", "Hex"], [("divider", "note")])


def test_a_name_alone_may_be_a_card_and_gets_a_warning(load):
    pool = load(f"{HEADER}\n{CARDS}Otter,,,,\n")
    assert (told(pool), '"Otter"' in pool.warnings[0].message) == ([("divider", "warning")], True)


@pytest.mark.parametrize("row", ["Otter,,2,2,", "Total Eclipse,,2,2,", "Otter;Creature;2;2"])
def test_a_card_without_a_type_is_no_heading(load, row):
    assert places(problems_of(load, f"{HEADER}\n{CARDS}{row}")) == [("missing-value", 5, "type")]


def test_a_total_is_no_card_of_its_sheets_type(load):
    rows = [["name", "attack", "defense"], ["Toad", 1, 2], ["Total War", 3, 1], ["Total", 4, 3]]
    assert names(load(xlsx([["Read me"]], Creatures=rows))) == ["Toad", "Total War"]


def test_a_table_with_headings_and_totals_is_written_back_with_them(load):
    text = f"{HEADER},status\nCREATURES,,,,,\nToad,Creature,1,2,,\nEel,Creature,1,1,,cut\n"
    text += "SPELLS,,,,,\nHex,Spell,,,play: damage 1.,\nTotal,,1,2,,\n"
    new = {"name": "Newt", "type": "Creature", "attack": "1", "defense": "1"}
    pool = with_edits(load(text), {"Toad": {"attack": "5"}, "Newt": new})
    saved = edited_card_file(text.encode(), pool).data.decode()
    assert saved.endswith("Total,,1,2,,\n")
    assert saved.replace("Newt,Creature,1,1,,\n", "") == text.replace("e,1,2", "e,5,2")
    assert load(saved).by_id == load(pool_files(pool, [])["cards.csv"]).by_id == pool.by_id


@pytest.mark.parametrize(
    ("typed", "type_", "tags"),
    [
        ("Elite Creature", "Elite", []),
        ("creature (token)", "Token", []),
        ("Token Creature — Frog Spirit", "Token", ["Frog", "Spirit"]),
        ("Creature - Frog Token", "Token", ["Frog", "Token"]),
        ("Legendary Creature - Frog", "Creature", ["Legendary", "Frog"]),
        ("Creature - Weapon Smith", "Creature", ["Weapon", "Smith"]),
        ("Two-Handed Weapon", "Weapon", ["Two", "Handed"]),
    ],
)
def test_a_type_of_several_words(load, typed, type_, tags):
    (card,) = load(f"{HEADER}\nToad,{typed},1,1,").cards
    assert (card.type, card.tags) == (type_, tags)


def test_words_beside_a_type_are_named(load):
    pool = load("name,type,colour,attack,defense,cost\nElf,Flying Brave - Archer,red,1,1,2")
    assert pool.cards[0].type == "Brave"
    assert 'ignored: "Flying", "Archer"' in pool.warnings[0].message


def test_two_types_on_a_card_are_an_error(load):
    (problem,) = problems_of(load, f"{HEADER}\n{CARDS}Snare,Spell/Trap,,,")
    assert "is Spell and Trap" in problem.message


def test_a_subtype_makes_no_token_of_what_cannot_be_one(load):
    pool = load(f"{HEADER}\nToad,Creature - Token,1,1,discarded: draw 1")
    assert (pool.cards[0].type, told(pool)) == ("Creature", [("not-a-token", "warning")])


def test_a_creature_tagged_token_gets_a_warning(load):
    assert told(load(with_column("Subtype", "Token", "", ""))) == [("not-a-token", "warning")]


@pytest.mark.parametrize(
    "cell",
    ["Frog Noble", "Frog/Noble", "Frog | Noble", "Frog & Noble", "Frog; Noble.", "Frog·Noble"],
)
def test_tags_are_parted_as_people_part_them(load, cell):
    assert load(with_column("tags", cell, "", "")).cards[0].tags == ["Frog", "Noble"]


def test_a_tag_of_several_words_is_still_found(load):
    table = with_column("tags", "Bog King", '"Bog King,"', "AC/DC")
    pool = load(table.replace("damage 1", 'destroy enemy with tag "Bog King"'))
    toad, heron, hex_ = pool.cards
    assert has_label(toad, "tag", "Bog King") and has_label(heron, "tag", "Bog King")
    assert (has_label(toad, "tag", "Bog"), has_label(heron, "tag", "Bog")) == (True, False)
    assert (has_label(hex_, "tag", "AC/DC"), pool.warnings) == (True, ())


def test_a_word_that_is_taken_for_a_tag_gets_a_note_and_blocks_no_edit(load):
    table = with_column("tags", "Bog King", "", "")
    pool = load(table.replace("damage 1", "destroy enemy with tag King"))
    assert told(pool) == [("spaced-tags", "note")]
    assert with_edits(pool, {"Toad": {"attack": "2"}}).cards[0].stat("attack") == 2


@pytest.mark.parametrize("stop", [".", ". ", " ."])
def test_a_text_may_have_full_stops(load, stop):
    def english(effect, requires):
        pool = load(f"{HEADER},requires\nToad,Creature,1,1,{effect},{requires}")
        return decklab.validate(pool).figures.cards[0]["text"]

    plain = english("play: draw 1; destroyed: damage 2", "life <= 9")
    assert english(f"play: draw 1{stop}destroyed: damage 2{stop}", f"life <= 9{stop}") == plain


def test_a_mistake_in_a_spells_effect_is_not_blamed_on_its_requirement(load):
    problems = problems_of(load, f"{HEADER},requires\nHex,Spell,,,play: damge 1,life <= 9")
    assert places(problems) == [("bad-effect", 2, "effect")]


def test_a_text_has_a_limit(load):
    text = "play: destroy enemy with attack < 3" + " and with attack < 3" * 300
    (problem,) = problems_of(load, f"{HEADER}\nHex,Spell,,,{text}")
    assert (problem.code, "4,000 characters" in problem.message) == ("limit", True)
    with pytest.raises(InputError, match="4,000 characters"):
        load(f"{HEADER}\n{CARDS}").with_changes({"Hex.effect": text})


@pytest.mark.parametrize("header", ["Lore", "Text", "Notes"])
def test_long_prose_in_a_column_that_is_not_played_opens(load, header):
    pool = load(f"name,type,attack,defense,{header}\nToad,Creature,1,1,{'It croaked. ' * 9000}")
    assert (names(pool), pool.cards[0].text("effect")) == (["Toad"], "")


def test_each_of_two_columns_of_prose_is_named(load):
    pool = load("name,type,attack,defense,Ability,Text\nToad,Creature,1,1,Hops,Croaks")
    assert sorted(warning.column for warning in pool.warnings) == ["Ability", "Text"]
