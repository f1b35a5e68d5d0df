"""Text that does not parse, or would mean nothing, is reported where it stands."""

import pytest

from decklab.api.pools import load_pool
from decklab.errors import InputError
from decklab.games.living_hell.card_checks import check_card
from tests.living_hell.cards import card_of


@pytest.mark.parametrize(
    ("card_type", "effect", "phrase"),
    [
        ("Creature", "enemy attack: cancel", "never fires"),
        ("Trap", "play: heal 1", "Use: enemy attack, enemy summon, enemy spell"),
        ("Weapon", "destroyed: heal 1", "never fires"),
        ("Spell", "destroyed: heal 1", "never fires"),
        ("Boost", "always: guard", "only a creature or a Weapon"),
        ("Creature", "play: pierce", 'write "always: pierce"'),
        ("Creature", "always: heal 1", 'use "turn"'),
        ("Creature", "always: buff self +1/+0 this turn", 'drop "this turn"'),
        ("Spell", "play: cancel", "can be cancelled"),
        ("Trap", "enemy summon: cancel", "can be cancelled"),
        ("Trap", "enemy attack: summons +1", "cannot summon"),
        ("Spell", "play: buff self +1/+1", 'no "self"'),
        ("Creature", "destroyed: bounce self", "already in the graveyard"),
        ("Trap", "enemy spell: destroy trigger", '"trigger" is the creature'),
        ("Creature", "play: destroy trigger", '"trigger" is the creature'),
        ("Spell", "play: switch enemy support", "only creatures"),
        ("Spell", "play: buff enemy boost +1/+1", "only creatures"),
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
        ("effect", "play: destroy all with attack < 1", ['"<"', '"<="']),
        ("effect", "play: destroy enemy boost with attack <= 1", ["narrows creatures"]),
        ("effect", "play: buff self +1/+1 thsi turn", ['"thsi"', '"this"']),
        ("effect", "play: buff self +1", ['"/"', "the text ends"]),
        ("effect", "play: heal 1 draw 1", ['"draw"', '","']),
        ("effect", "play: heal 1.5", ['"1.5"', "whole number"]),
        ("effect", "play: heal -1", ['"-"', "whole number"]),
        ("effect", "play: heal 10000", ['"10000"', "9,999"]),
        ("effect", "play: heal 1" + "; turn: heal 1" * 16, ["16 steps"]),
        ("requires", "tribut 1", ['"tribut"', '"tribute"']),
        ("requires", "tribute 1 or life <= 3", ['"or"', '"and"']),
        ("requires", "tribute 1 and tribute 2", ["twice"]),
        ("requires", "life >= 3", ['">="', '"<="']),
    ],
)
def test_a_bad_cell_is_reported_with_its_row_and_word(tmp_path, column, text, phrases):
    cells = f"{text}," if column == "effect" else f",{text}"
    path = tmp_path / "cards.csv"
    rows = ["name,type,attack,defense,effect,requires", "Imp,Creature,1,1,,"]
    path.write_text("\n".join([*rows, f"Ogre,Creature,2,2,{cells}"]), encoding="utf-8")
    with pytest.raises(InputError) as failure:
        load_pool(path)
    (problem,) = failure.value.problems
    assert (problem.code, problem.line, problem.column) == (f"bad-{column}", 3, column)
    assert [phrase for phrase in phrases if phrase not in problem.message] == []
