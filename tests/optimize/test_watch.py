import decklab
from decklab.studies.effort import Effort


def test_each_save_is_compared_with_the_last_good_one(tmp_path):
    folder = decklab.init(tmp_path / "mine")
    cards, original = folder / "cards.csv", (folder / "cards.csv").read_bytes()
    saves = decklab.watch(folder, effort=Effort("tiny", 0.01, 0))

    def differences():
        return [
            row["text"] for rows in next(saves).to_dict()["differences"].values() for row in rows
        ]

    cards.write_bytes(original[: original.index(b"2,Holy Fortress")])
    assert isinstance(next(saves), decklab.IllegalDeckError)
    cards.write_bytes(original.replace(b"Warlock,Brave,purple,4", b"Warlock,Brave,purple,four"))
    assert "line 5" in str(next(saves))
    cards.unlink()
    assert isinstance(next(saves), decklab.InputError)
    cards.write_bytes(original.replace(b"Warlock,Brave,purple,4", b"Warlock,Brave,purple,3"))
    assert differences() == ["Warlock: Attack 4 to 3"]
    (folder / "rules.toml").write_text("opening_hand = 6")
    assert differences() == ["opening_hand: 7 to 6"]
    deck = folder / "decks" / "holy.txt"
    deck.write_text(deck.read_text().replace("9 Warrior", "8 Warrior"))
    assert differences() == ["holy: -1 Warrior"]
