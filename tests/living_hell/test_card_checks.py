"""Text that does not parse, or would mean nothing, is reported where it stands."""

import pytest

import decklab
from decklab.api.pools import load_pool
from decklab.errors import InputError
from tests.living_hell.cards import card_of, check_card


@pytest.mark.parametrize(
    ("card_type", "effect", "phrase"),
    [
        ("Boost", "attacks: heal 1", "not a creature"),
        ("Trap", "play: heal 1", "never fires"),
        ("Spell", "destroyed: heal 1", "does not stay in play"),
        ("Boost", "always: guard", "not a creature"),
        ("Creature", "play: pierce", 'write "always: pierce"'),
        ("Creature", "always: heal 1", 'use "turn"'),
        ("Creature", "always: buff self +1/+0 this turn", 'Leave out "this turn"'),
        ("Spell", "play: cancel", "can be cancelled"),
        ("Trap", "enemy summon: cancel", "can be cancelled"),
        ("Trap", "enemy attack: summons +1", "cannot summon"),
        ("Spell", "play: buff self +1/+1", "has no attack"),
        ("Spell", "play: heal attack of it", "there is none"),
        ("Spell", "play: heal attack of enemy", "left to choice or chance"),
        ("Spell", "play: heal count random enemy", "no word for which"),
        ("Spell", "play: heal count traps in enemy hand", "cannot see into"),
        ("Spell", "play: destroy creature from deck", 'write "bury"'),
        ("Spell", "play: control ally", "on your side already"),
        ("Spell", "play: bury card from graveyard", "outside the graveyard"),
        ("Spell", "play: destroy enemy for each ally", "has none"),
        ("Spell", "play: counters +1", "holds no counters"),
        ("Spell", "play with tag Imp: heal 1", "no other card"),
        ("Boost", "ally spell with attack > 1: heal 1", "has no attack"),
        ("Boost", "always once per turn: summons +1", "simply holds"),
        ("Boost", "always: may summons +1", "nothing is asked"),
        ("Boost", "ally destroyed: buff trigger +1/+1", "in the graveyard by then"),
        ("Creature", "destroyed (tribute self): heal 1", "for a card in play"),
        ("Token", "destroyed: summon self", "gone for good"),
        ("Creature", "destroyed: bounce self", "in the graveyard"),
        ("Creature", "play: destroy trigger", '"trigger" is the other card'),
        ("Spell", "play: switch enemy support", "only creatures"),
        ("Spell", "play: buff enemy boost +1/+1", "has no attack"),
        ("Boost", "always: buff ally +1/+1", "cannot ask for a choice"),
        ("Spell", "play: cancel, cancel", "can be cancelled"),
    ],
)
def test_text_that_would_mean_nothing(card_type, effect, phrase):
    (problem,) = check_card(card_of(card_type, effect=effect))
    assert (problem.code, problem.severity, problem.column) == ("bad-effect", "error", "effect")
    assert phrase in problem.message


@pytest.mark.parametrize(
    ("card_type", "codes"),
    [
        *[(card_type, ["no-effect"]) for card_type in ("Spell", "Trap", "Boost")],
        ("Elite", ["no-requires"]),
        ("Creature", []),
        ("Weapon", []),
    ],
)
def test_blank_text(card_type, codes):
    found = [(problem.code, problem.severity) for problem in check_card(card_of(card_type))]
    assert found == [(code, "warning") for code in codes]


@pytest.mark.parametrize(
    ("column", "text", "phrases"),
    [
        ("effect", "plya: heal 1", ['"plya"', '"play"', "character 1"]),
        ("effect", "play: damge 3", ['"damge"', '"damage"', "character 7"]),
        ("effect", "play: destroy enmy", ['"enmy"', '"enemy"']),
        ("effect", "play: destroy enemy suport", ['"suport"', '"support"']),
        ("effect", "play: destroy enemy wiht attack <= 1", ['"wiht"', '"with"']),
        ("effect", "play: destroy all with atack <= 1", ['"atack"', '"attack"']),
        ("effect", "play: destroy all with attack ! 1", ['"!"', '"<="']),
        ("effect", "play: destroy enemy boost with attack <= 1", ["has no attack"]),
        ("effect", "play: buff self +1/+1 thsi turn", ['"thsi"', '"this turn"']),
        ("effect", "play: buff self +1", ['"/"', "the text ends"]),
        ("effect", "play: heal 1 draw 1", ['"draw"', '","']),
        ("effect", "play: heal 1.5", ['"1.5"', "whole number"]),
        ("effect", "play: heal -1", ['"-"', "whole number"]),
        ("effect", "play: heal 10000", ['"10000"', "9,999"]),
        ("effect", "play: heal 1" + ", heal 1" * 16, ["16 steps"]),
        ("requires", "tribut 1", ['"tribut"', '"tribute"']),
        ("requires", "tribute 1 or life <= 3", ['"or"', '"and"']),
        ("requires", "tribute 1 and tribute 2", ["twice"]),
        ("requires", "tribute self", ["not in play yet"]),
        ("effect", "play: steal enemy", ['called "control"']),
        ("effect", "play: create 1 Ember", ["in double quotes"]),
        ("effect", 'play: create 1 "Ember', ["never closed", "character 16"]),
        ("effect", 'play: create 1 "Imp"', ['No token is named "Imp"']),
        ("effect", 'play: destroy all with name "Imb"', ['No card has the name "Imb"', '"Imp"']),
        ("requires", "tribute 1 with tag Demon", ['No card has the tag "Demon"']),
        ("effect", "play: heal 1 this turn", ["Only buff, set, give", "character 14"]),
        ("effect", "play: if no allies draw 1", ['"then"', '"draw"']),
    ],
)
def test_a_bad_cell_is_reported_with_its_row_and_word(tmp_path, column, text, phrases):
    text = '"' + text.replace('"', '""') + '"'
    cells = f"{text}," if column == "effect" else f",{text}"
    path = tmp_path / "cards.csv"
    rows = ["name,type,attack,defense,effect,requires", "Imp,Creature,1,1,,"]
    path.write_text("\n".join([*rows, f"Ogre,Creature,2,2,{cells}"]), encoding="utf-8")
    with pytest.raises(InputError) as failure:
        load_pool(path)
    (problem,) = failure.value.problems
    assert (problem.code, problem.line, problem.column) == (f"bad-{column}", 3, column)
    assert [phrase for phrase in phrases if phrase not in problem.message] == []


@pytest.mark.parametrize("word", ["scry", "seal", "clone", "freeze"])
def test_wording_that_cannot_be_played_is_not_mistaken_for_a_slip(word):
    (problem,) = check_card(card_of("Spell", effect=f"play: {word} 1"))
    assert "cannot play this" in problem.message and "Did you mean" not in problem.message


def test_tags_come_from_their_column_and_from_the_type(tmp_path):
    path = tmp_path / "cards.csv"
    rows = [
        "name,type,tags,attack,defense,effect",
        'Duke,Creature — Demon Lord,"Noble,  Old Blood",3,3,',
        'Horn,Spell,,,,"play: destroy all without tag demon\n'
        'turn: buff all with tag ""old blood"" 1/1"',
    ]
    path.write_text("\n".join(rows), encoding="utf-8")
    duke, horn = decklab.validate(pool := load_pool(path)).to_dict()["cards"]
    assert (duke["type"], duke["tags"]) == ("Creature", ["Demon", "Lord", "Noble", "Old Blood"])
    assert horn["text"].startswith("When this comes into play, you destroy each creature")
    with pytest.raises(InputError, match=r'No card has the tag "demon"\. Did you mean "Demons"'):
        pool.with_changes(
            {"Horn.effect": "play: destroy all with tag demon", "Duke.tags": "Demons"}
        )


def test_a_pool_that_kept_other_things_under_tags_still_loads(tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("name,type,attack,defense,tags,Tags\nImp,Creature,1,1,#REF!,x")
    assert {at.code for at in load_pool(path).warnings} == {"duplicate-column", "failed-formula"}
