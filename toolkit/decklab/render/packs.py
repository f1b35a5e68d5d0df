"""The terminal text of `packs`, and the words for what a pack holds."""

from collections.abc import Mapping
from pathlib import Path

from decklab.formats.decks.writer import deck_text
from decklab.render.terminal import say
from decklab.studies.limited.packs import OpenedPacks


def packs_in_words(packs: int, pack: Mapping[str, float]) -> str:
    size = round(sum(pack.values()))
    words = f"{packs} pack{'s' * (packs > 1)} of {size} card{'s' * (size > 1)}"
    slots = ", ".join(f"{round(count, 2):g} {rarity}" for rarity, count in pack.items())
    return f"{words} ({slots})" if len(pack) > 1 else words


def packs_comment(opened: OpenedPacks) -> str:
    packs = packs_in_words(opened.packs, opened.pack)
    lines = [f"{opened.pool}, seed {opened.seed}: {packs}, for a deck of {opened.deck_size}."]
    if any(card.rarity is None for card in opened.cards):
        lines.append("The cards that start outside the deck are listed too. They are free to all.")
    return "\n".join(lines)


def show_packs(opened: OpenedPacks, out: Path | None, building: str) -> None:
    """Without a file, what is printed is itself a list."""
    for line in deck_text(opened.owned, packs_comment(opened)).splitlines():
        say(line, "dim" if line.startswith("#") else None)
    if out:
        say()
        say(f"Written to {out}. To build the best deck from it:", "bold")
        say(building)
