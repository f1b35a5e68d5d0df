"""A folder with a game.toml is a pool of that game."""

import pickle
import subprocess
import sys
from unicodedata import normalize

import polars as pl
import pytest

import decklab
from decklab.api.pool_output import pool_folder_files
from decklab.games.registry import game_of
from decklab.model.tokens import tokens_of
from tests.cli.conftest import run as run
from tests.rulebook.samples import (
    DUEL,
    DUEL_CARDS,
    FORGE,
    LANDS,
    LANDS_CARDS,
    RACE,
    RACE_CARDS,
    deck_of,
    edited,
    line_of,
    load,
    problems_of,
    write,
)


def test_the_card_table_follows_from_the_rulebook(tmp_path):
    pool = load(tmp_path, DUEL, edited(DUEL_CARDS, "attack,health", "ATK,HP"))
    assert (pool.schema.game, pool.schema.title, pool.warnings) == ("ember-duel", "Ember Duel", ())
    assert (pool.card("Torc").stat("health"), pool.card("Boar").text("guild")) == (-1, "Grove")
    left_out = [card.name for card in pool.cards if not game_of(pool).is_shuffled(card)]
    assert left_out == ["Smith", "Druid", "Wolf"]
    assert [path.name for path in pool.input_files()] == ["cards.csv", "game.toml"]
    assert "3 damage" in game_of(pool).rules_text(pool.card("Bolt"))


def test_a_declared_column_is_not_also_taken_for_another(tmp_path):
    pool = load(tmp_path, DUEL.replace("guild", "tribe"), DUEL_CARDS.replace("guild", "tribe"))
    assert (pool.card("Golem").text("tribe"), pool.card("Golem").tags) == ("Forge", [])
    assert not pool.warnings


def test_a_type_may_have_a_dash_and_the_name_of_another(tmp_path):
    book = DUEL + '[types.Spell-Trap]\nlike = "Spell"\n'
    pool = load(tmp_path, book, edited(DUEL_CARDS, "Omen,Spell", "Omen,spell-trap"))
    assert (pool.card("Omen").type, pool.card("Omen").tags) == ("Spell-Trap", [])


def test_it_opens_by_its_card_file_and_by_a_deck_file(run, tmp_path):
    folder = write(tmp_path / "ember", forge=FORGE)
    (folder / "game.toml").rename(folder / "Game.TOML")
    for path in folder, folder / "cards.csv", folder / "decks" / "forge.txt":
        ran = run("validate", path, "--json")
        assert (ran.status, ran.json["game"], ran.json["warnings"]) == (0, "ember-duel", [])


@pytest.mark.parametrize(
    ("old", "new", "column", "words"),
    [
        ("Taunt", "Tuant", "keywords", 'Did you mean "taunt"?'),
        ("draw 3,,", "draw 3,pay 1 gold,", "requires", '"gold"'),
        ("play: draw 3", "always: draw 3", "effect", "always"),
        ("tag Beast", "tag Baest", "effect", 'No card has the tag "Baest". Did you mean "Beast"?'),
        ("tag Beast", "guild Tide", "effect", 'in a column headed "guild"'),
        ('""Wolf""', '""Imp""', "effect", "with the type Token"),
        ("Imp,Minion,,1,1,1", "Imp,Minion,,1,1,", "health", "Every Minion needs its health"),
        ("Imp,Minion,,1,1,1", "Imp,Minion,,1,-1,1", "attack", "0"),
        ("Imp,Minion", "Imp,Vehicle", "type", "declare it in game.toml"),
    ],
)
def test_a_faulty_card_is_told_at_its_cell(tmp_path, old, new, column, words):
    (problem,) = problems_of(load, tmp_path, DUEL, edited(DUEL_CARDS, old, new))
    assert (problem.line, problem.column) == (line_of(DUEL_CARDS, old), column)
    assert words in problem.message


def test_a_blank_that_seems_forgotten_is_warned_of(tmp_path):
    cards = edited(DUEL_CARDS, "Ogre,Minion,neutral,4", "Ogre,Minion,neutral,NaN")
    (warning,) = load(tmp_path, DUEL, cards).warnings
    assert (warning.code, warning.line, warning.column) == ("blank-stat", 5, "cost")
    assert not load(tmp_path, LANDS, LANDS_CARDS).warnings
    warning, idle = load(tmp_path, RACE, "name,type,age\nAnn,Walker,30\n").warnings
    assert idle.message.endswith('no result takes them into account: "age".')
    assert "No card has its fame filled in" in warning.message


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("number", "type_", "keyword"),
    [("maná", "Dragón", "provocación"), ("мана", "Герой", "бой"), ("ゲージ", "ドラゴン", "ガード")],
)
def test_names_in_other_languages(tmp_path, form, number, type_, keyword):
    book = DUEL.replace("[resources.mana]", f'[resources."{number}"]')
    book = book.replace("types.Minion", f'types."{type_}"').replace('"Minion"', f'"{type_}"')
    book = normalize(form, book.replace("taunt", f'"{keyword}"'))
    text = f"play: {number} +1, give ally {type_} {keyword}"
    cards = f'name,type,cost,attack,health,guild,effect\nImp,{type_},1,1,1,,"{text}"\n'
    pool = load(tmp_path, book, cards)
    assert [at.way for at in game_of(pool).clauses(pool.card("Imp"))[1:]] == [1, 1]


def test_a_stat_may_be_spelled_defence(tmp_path):
    book = DUEL.replace('"health"', '"defence"').replace('"targets"', '"positions"')
    cards = DUEL_CARDS.replace("health", "defence").replace("+1/+0", "defence +1")
    cards = edited(cards, "armour 1", "")
    assert game_of(load(tmp_path, book, cards)).book.combat.defense == "defence"


def test_what_the_rulebook_names_must_be_in_the_pool(tmp_path):
    book = DUEL + "[rules]\ngift = 'start: create 1 \"Wolff\"'\n"
    (problem,) = problems_of(load, tmp_path, book)
    assert (problem.file, problem.line) == (str(tmp_path / "game.toml"), line_of(book, "gift"))
    assert 'rules.gift: No token is named "Wolff". Did you mean "Wolf"?' in problem.message
    pool = load(tmp_path, DUEL + 'wild = "play: buff allies with tag Beast +1/+1"\n')
    changes = {"Boar.tags": "", "Tamer.effect": ""}
    assert "keywords.wild" in problems_of(pool.with_changes, changes)[0].message


def test_a_deck_brings_every_token_that_could_come_of_it(tmp_path):
    book = DUEL + "[rules]\ngift = 'start: create 1 \"Egg\"'\n"
    cards = edited(DUEL_CARDS, "damage 3 to anything", '"transform enemy into ""Toad"""'[1:])
    cards = (
        edited(cards, "play: transform", '"play: transform') + "Toad,Token,,,0,1\nEgg,Token,,,0,2\n"
    )
    pool = load(tmp_path, book, cards)
    assert [card.name for card in tokens_of(deck_of(pool, FORGE))] == ["Egg", "Toad"]
    assert [card.name for card in tokens_of(deck_of(pool, {"Imp": 1}))] == ["Egg"]


def test_one_game_for_one_set_of_rules(tmp_path):
    pool = load(tmp_path / "a")
    game, lower = game_of(pool), game_of(pool.with_rules({"resources.mana.max": 8}))
    assert game_of(load(tmp_path / "b", "# The same.\n" + DUEL)) is game != lower
    assert game_of(load(tmp_path / "c", edited(DUEL, "max = 10", "max = 8"))) is lower
    assert pickle.loads(pickle.dumps(lower)) is lower
    assert pickle.loads(pickle.dumps(pool)) == pool
    rules = 'one = "turn: draw 1"\n', 'two = "turn: discard 1"\n'
    first, second = (
        load(tmp_path / "d", f"{DUEL}[rules]\n{''.join(at)}") for at in (rules, rules[::-1])
    )
    assert game_of(first) != game_of(second)


def test_another_process_makes_the_game_again_without_a_numeric_library(tmp_path):
    game = game_of(load(tmp_path, forge=FORGE).with_rules({"player.life": [7, 9]}))
    program = (
        "import pickle, sys, decklab\n"
        "print(pickle.load(sys.stdin.buffer).book.life)\n"
        "decklab.validate(decklab.load_pool(sys.argv[1]))\n"
        "print({'numpy', 'llvmlite', 'polars', 'pandas', 'scipy'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", program, tmp_path]
    ran = subprocess.run(command, input=pickle.dumps(game), capture_output=True, check=True)
    assert ran.stdout.decode().splitlines() == ["(7, 9)", "set()"]


def test_a_written_pool_reads_back_with_its_rulebook_and_options(tmp_path):
    book = DUEL + '"first strike" = "always: strikes first"  # Mine.\n'
    rules = {"deck.copies": None, "keywords.first strike": "always: pierce", "deck.size": [8, 9]}
    pool = load(tmp_path / "a", book, forge=FORGE).with_rules(rules)
    files = pool_folder_files(pool, pool.decks())
    again = load(tmp_path / "b", files["game.toml"], files["cards.csv"], files["rules.toml"])
    assert files["game.toml"] == book
    assert (again.rules, again.cards, game_of(again)) == (pool.rules, pool.cards, game_of(pool))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_rulebook_as_windows_saves_it(tmp_path, encoding):
    book = edited(DUEL, "Ember Duel", "Duelo de Dragón y Señor")
    write(tmp_path).joinpath("game.toml").write_text(book, encoding, newline="\r\n")
    assert decklab.load_pool(tmp_path).schema.title == "Duelo de Dragón y Señor"


def test_init_gives_the_default_pool_or_one_with_its_rulebook(tmp_path):
    assert decklab.load_pool(decklab.init(tmp_path / "a")).schema.game == "hallowed-grounds"
    copy = decklab.load_pool(decklab.init(tmp_path / "b", "race"))
    assert game_of(copy) is game_of(decklab.load_pool("race"))


@pytest.mark.parametrize(
    "cards",
    [DUEL_CARDS, RACE_CARDS, "name,type,cost,power\nImp,Creature,1,1\n"],
    ids=["many types", "one type", "other stats"],
)
def test_a_sheet_of_no_known_game_is_pointed_to_init(tmp_path, cards):
    (tmp_path / "cards.csv").write_text(cards)
    told = [problem.message for problem in problems_of(decklab.load_pool, tmp_path)]
    assert "decklab init DIR --from SHEET" in told[0]


def test_a_rulebook_that_notepad_has_misnamed_is_pointed_out(tmp_path):
    write(tmp_path).joinpath("game.toml").rename(tmp_path / "game.toml.txt")
    with pytest.raises(decklab.InputError, match=r"A rulebook is named game\.toml"):
        decklab.load_pool(tmp_path)


def test_a_frame_is_read_by_the_rulebook_that_it_is_given(tmp_path):
    pool = load(tmp_path)
    frame = pl.read_csv(pool.path, infer_schema=False)
    for rulebook in tmp_path, tmp_path / "game.toml":
        assert decklab.load_pool(frame, rulebook=rulebook).cards == pool.cards
    with pytest.raises(decklab.InputError, match="rulebook is for a data frame"):
        decklab.load_pool(tmp_path, rulebook="race")


def test_packs_come_with_the_heroes_and_hold_no_token(tmp_path):
    pool = load(tmp_path, rules="packs = 30\npack = { common = 3 }\n")
    opened = decklab.packs(pool).owned
    assert game_of(pool).deck_size(opened) == 90
    assert [opened.counts.get(name) for name in ("Smith", "Druid", "Wolf")] == [1, 1, None]
    told = problems_of(decklab.packs, pool.with_rules({"limited_deck_size": 20}))[0].message
    assert "from 3 (player.hand.start) to 8 (deck.size)" in told
