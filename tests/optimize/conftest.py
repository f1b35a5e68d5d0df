import pytest

import decklab


@pytest.fixture
def make_pool(tmp_path):
    """Writes a pool folder from the text of its card file and decks, and loads it."""

    def make(cards, rules="", name="pool", **decks):
        folder = tmp_path / name
        (folder / "decks").mkdir(parents=True)
        (folder / "cards.csv").write_text("\n".join(map(str.strip, cards.strip().splitlines())))
        (folder / "rules.toml").write_text(rules)
        for deck, lines in decks.items():
            (folder / "decks" / f"{deck}.txt").write_text(lines.replace(", ", "\n"))
        return decklab.load_pool(folder)

    return make
