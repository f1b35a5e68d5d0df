"""From the text of a game.toml to a rulebook, or to what is wrong with it."""

import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from decklab.effects.tree import Step, every
from decklab.effects.words import Trait
from decklab.errors import InputError
from decklab.formats.toml_text import KeyLines
from decklab.rulebook.keys import KEYS
from decklab.rulebook.reader import read_rulebook
from decklab.rulebook.schema import rulebook_schema
from decklab.rulebook.values import read_values
from tests.rulebook.samples import DUEL, LANDS, RACE, edited, line_of, problems_of

PAGE = (Path(__file__).parents[2] / "docs" / "rulebook.md").read_text(encoding="utf-8")
LEAST = 'name = "Least"\ndeck.size = 10\n[types.Deed]\n'


def test_the_least_rulebook_has_every_default():
    book = read_rulebook(LEAST)
    assert (book.players, book.hand.start, book.draw, book.empty_deck) == ((2, 2), (5,), 1, "lose")
    assert [(name, zone.seen_by, zone.in_play) for name, zone in book.zones.items()] == [
        ("deck", "nobody", False),
        ("hand", "owner", False),
        ("graveyard", "all", False),
        ("exile", "all", False),
    ]
    assert book.phases == {"main": ("play", "activate", "attack")}
    assert "discard" in book.names.piles and book.zone_named("discard") == "graveyard"
    assert (book.life, book.combat, book.end.lose, book.end.score) == (None, None, {}, "")


def test_what_follows_from_other_keys():
    book = read_rulebook(DUEL)
    assert book.names.numbers == book.tallies == ("mana", "life")
    assert (book.names.pair, book.resources["mana"].stat) == (("attack", "health"), "cost")
    assert [name for name, at in book.types.items() if at.is_creature] == ["Minion", "Token"]
    assert (book.types["Hero"].goes_to, book.types["Hero"].per_deck) == ("throne", (1, 1))
    assert book.types["Token"].stats == book.types["Minion"].stats
    assert (list(book.end.lose), book.end.score) == (["life"], "life")
    assert [at.stat for at in read_rulebook(LANDS).resources.values()][:2] == ["cost", "fire"]
    race = read_rulebook(RACE).end
    assert (list(race.win), list(race.lose), race.score) == (["points"], ["shame"], "points")


def test_positions_pair_attack_with_defense():
    text = edited(DUEL, '"targets"', '"positions"\ndefense = "health"')
    combat = read_rulebook(text).combat
    assert (combat.attack, combat.health, combat.defense) == ("attack", "", "health")


def test_a_type_takes_only_the_keys_that_it_does_not_write():
    text = edited(DUEL, "[types.Spell]", "pays = { mana = 1 }\n[types.Spell]")
    text += '[types.Elite]\nlike = "minion"\npays = {}\nface_down = "may"\n'
    elite, token = (read_rulebook(text).types[name] for name in ("Elite", "Token"))
    assert (elite.like, elite.goes_to, elite.pays, elite.face_down) == (
        "Minion",
        "field",
        {},
        "may",
    )
    assert (token.pays, token.face_down) == ({"mana": 1}, "never")


def test_a_keyword_named_as_a_trait_means_that_trait_in_its_own_text_only():
    book = read_rulebook(DUEL + 'guard = "always: guard"\nwall = "play: give self guard"\n')
    meant = [next(every(Step, book.keywords[name])).keyword for name in ("guard", "wall")]
    assert meant[0] is Trait.GUARD and meant[1] == "guard"


def test_spelling_is_free_where_it_cannot_mislead():
    text = DUEL.replace("goes_to", "Goes-To").replace('"field"', '"Field"')
    text = text.replace('"targets"', '"Targets"').replace('["cost"]', '"Cost"')
    assert read_rulebook(text) == read_rulebook(DUEL)


def test_the_manual_has_every_key_and_its_examples_read():
    for path in KEYS:
        key = next(part for part in reversed(path.split(".")) if part != "*")
        assert re.search(rf"[`.\[]{key}[`\]]", PAGE), path
    examples = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    first, phases, sites, texts, questions, options = examples
    assert read_rulebook(f'name = "Fleet"\ndeck.size = 10\n{sites}').is_home("Port")
    book = read_rulebook(first.partition("[keywords]")[0] + phases + questions)
    assert book.phases["second main"] == ("Spell",)
    blockers = edited(first, '"targets"', '"blockers"').partition("[keywords]")[0]
    token = '[types.Token]\nlike = "Spell"\ntoken = true\n'
    assert read_rulebook(blockers + token + texts).numbered_keywords == ("armour",)
    assert [at.name for at in rulebook_schema(first + options).options[:2]] == [
        "life",
        "slow_start",
    ]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("grows = 1", "grow = 1", 'not a key of [resources.mana]. Did you mean "grows"?'),
        ("grows = 1", "life = 1", "It goes under [player]."),
        ("[combat]", "[combats]", 'Did you mean "combat"?'),
        ("grows = 1", 'grows = "1"', "Write a whole number from 0 to 9,999."),
        ("grows = 1", "grows = true", "cannot be true"),
        ("grows = 1", "grows = 1,", "is not valid TOML"),
        ("size = 8", "size = [9, 8]", "[least, most]"),
        ("size = 8", "size = 101", "from 1 to 100"),
        ("life = 30", "life = [1, 2, 3, 4, 5]", "one for each seat"),
        ('style = "targets"', 'style = "target"', 'Did you mean "targets"?'),
        ('style = "targets"', 'attack = "power"', '"power" is not a stat'),
        ('style = "targets"', "pays = { manna = 1 }", 'Did you mean "mana"?'),
        ('name = "Ember Duel"', "format = 2\nnew = 1", "Upgrade decklab."),
        ("throne = { limit = 1 }", "throne = 1", "must be a table"),
        ('goes_to = "field"', 'goes_to = "feild"', 'Did you mean "field"?'),
        ('goes_to = "field"', 'goes_to = "hand"', '"hand" is a pile'),
        ('faction = "guild"', 'faction = "gild"', 'Did you mean "guild"?'),
        ('"always: guard"', '"always: gaurd"', "keywords.taunt: Expected"),
        ('"always: guard"', '"always: draw 1"', "keywords.taunt: "),
        ("[zones]", "[zones]\nbank = { pile = true, lanes = 2 }", "only a zone in play has lanes"),
        ("[zones]", "[zones]\nhand = { shared = true }", "a hand of their own"),
        ("[zones]", "[zones]\nHand = { limit = 3 }", "write player.hand.limit"),
        ("[zones]", '[zones]\nbag = { shared = true, seen_by = "owner" }', "has no owner"),
        ("[zones]", '[zones]\nrow = { when_full = "replace" }', "no limit to reach"),
        ("[zones]", "[zones]\nrow2 = {}", "cannot be the name of a zone"),
        ("[zones]", '[zones]\n"a.b" = {}', "with no dot"),
        ("grows = 1", 'grows = 1\nfrom = "cards in field"', "its whole supply"),
        ("life = 30", "life = 30\nmax_life = 20", "below the 30 life"),
        ("life = 30", "life = 30\nnumbers = { Mana = 0 }", 'from the number "mana"'),
        ("life = 30", "life = 30\nnumbers = { round = 0 }", "the language's own"),
        ("[keywords]", '[keywords]\nhealth = ""', 'from the stat "health"'),
        ('stats = ["cost"]', 'stats = ["cost", "rarity"]', "has a column of that name"),
        ('stats = ["cost"]', 'stats = ["damage"]', "has a number of that name"),
        ('stats = ["cost"]', 'like = "Token"', "Token is itself like another"),
        ('stats = ["cost"]', 'like = "Spell"', "like itself"),
        ('stats = ["cost"]', 'face_down = "always"', "needs goes_to"),
        ('starts_in = "throne"', 'starts_in = "throne"\ncreature = true', 'needs "health"'),
        ('starts_in = "throne"', 'starts_in = "throne"\nper_deck = 2', "no room for 2"),
        ("[combat]", '[turn.phases]\nmain = ["plya"]\n[combat]', 'Did you mean "play"?'),
        ("[combat]", '[end.win]\nunfinished = "life > 50"\n[combat]', "Every game has that"),
    ],
)
def test_a_fault_is_told_at_its_line(old, new, words):
    text = edited(DUEL, old, new)
    problem = problems_of(read_rulebook, text, "my/game.toml")[0]
    assert words in problem.message
    first = line_of(DUEL, old)
    assert problem.file == "my/game.toml"
    assert problem.line in range(first, first + new.count("\n") + 1)


@pytest.mark.parametrize(
    "edits",
    [
        {"size = 8": "sise = 8", "life = 30": "life = -1", "max = 10": "max = 1.5"},
        {'"guild"\n': '"x"\n', 'starts_in = "throne"': 'starts_in = "y"', "prevent N": "prevent"},
    ],
)
def test_faults_are_told_together_and_in_order(edits):
    text = DUEL
    for old, new in edits.items():
        text = edited(text, old, new)
    lines = [problem.line for problem in problems_of(read_rulebook, text)]
    assert lines == [line_of(DUEL, old) for old in edits]


def test_an_empty_file_is_told_what_it_needs():
    told = " ".join(problem.message for problem in problems_of(read_rulebook, ""))
    assert all(words in told for words in ("no name", "no deck.size", "no type of card"))


def words(count):
    return [f"w{chr(97 + n // 26)}{chr(97 + n % 26)}" for n in range(count)]


@pytest.mark.parametrize(
    ("line", "most", "beside"),
    [
        ("[types.{}]", 32, 1),
        ("[zones.{}]", 20, 4),
        ("[resources.{}]", 24, 0),
        ('keywords.{} = ""', 45, 0),
        ('rules.{} = ""', 40, 0),
        ('turn.phases.{} = ["play"]', 12, 0),
        ('end.win.{} = "round > 9"', 8, 0),
    ],
)
def test_each_limit_is_reached_and_not_passed(line, most, beside):
    def with_so_many(count):
        lines = "".join(f"{line.format(word)}\n" for word in words(count - beside))
        return LEAST + lines if line.startswith("[") else lines + LEAST

    assert read_rulebook(with_so_many(most)).name == "Least"
    (problem,) = problems_of(read_rulebook, with_so_many(most + 1))
    assert f"over the limit of {most}" in problem.message


@pytest.mark.parametrize("text", ["#\n" * 40_000, "a." * 3_000 + "a = 1"])
def test_a_huge_file_or_line_is_refused_unparsed(text):
    assert [problem.code for problem in problems_of(read_rulebook, text)] == ["limit"]


def test_lines_are_counted_through_strings_comments_and_lists():
    text = '''a = """\n[b]\nc = 1"""  # [ it's\nd = [\n  "]", '[',\n]\n'''
    text += """[ e . "f g" ]\nh.i = { j = 1 }\n"""
    lines = KeyLines(text)
    paths = "a", "b", "d", "e.f g", "e.f g.h.i.j", "e.f g.absent"
    assert [lines.of(path) for path in paths] == [1, None, 4, 7, 8, 7]


_VALUES = st.sampled_from(
    [
        *(None, True, False, 0, 1, 3, -1, 1.5, [], [1, 2], ["play"], {}, "", "none", "x", "ally"),
        *("field", "hand", "deck", "throne", "mana", "cost", "draw 1", "life > 1", "may", "owner"),
        *("positions", "blockers", "always", "cards in field", "you", "taunt", "tribute 1"),
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from([DUEL, LANDS, RACE]))
def test_any_values_give_a_rulebook_or_an_input_error(data, text):
    paths = st.sampled_from(list(read_values(text, "game.toml").keys))
    with suppress(InputError):
        book = read_rulebook(text, overrides=data.draw(st.dictionaries(paths, _VALUES, max_size=2)))
        assert all(at.goes_to in ("", *book.names.areas) for at in book.types.values())
        assert book.names.numbers == book.tallies
