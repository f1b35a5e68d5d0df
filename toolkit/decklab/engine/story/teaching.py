"""What a table tells a newcomer: the meaning of its words, and why a game ended."""

import re
from dataclasses import replace

from decklab.effects.english import Nouns, sentences
from decklab.effects.english.phrases import counted
from decklab.effects.parser import parse_effect
from decklab.effects.words import Trait
from decklab.rulebook.book import STALEMATE, Rulebook
from decklab.rulebook.english import keyword_in_english, setting_of

_ENDINGS = {
    "effect": "The text of a card or a rule has ended the game.",
    "deck-out": "A player who must draw from an empty deck loses.",
    STALEMATE: "All decks are empty, and a turn of each player has changed nothing.",
}


def glossary(book: Rulebook) -> dict[str, str]:
    """Every keyword, and the stats whose use cannot be guessed."""
    setting = replace(setting_of(book), is_creature=True)
    texts = {str(at): parse_effect(f"always: {at}", book.names) for at in Trait}
    terms = {name: sentences(text, setting) for name, text in texts.items()}
    if sites := book.sites:
        counted_sites = "copies of it" if sites.capacity_counts == "copies" else "sites"
        terms[sites.size] = f"How much {sites.area} it fills where it stands."
        terms[sites.area] = f"The room that it has. A card on it fills as much as its {sites.size}."
        if sites.capacity:
            terms[sites.capacity] = f"It can be played while you have fewer {counted_sites}."
    return terms | {name: keyword_in_english(name, book) for name in book.keywords}


def ending_in_english(book: Rulebook, ending: str) -> str:
    """The rule by which a game has ended."""
    end, setting = book.end, replace(setting_of(book), is_rule=True)
    nouns = Nouns(setting, is_third_person=True)
    for verb, tests in ("win", end.win), ("lose", end.lose):
        if ending in tests:
            told = nouns.condition(tests[ending])
            if re.search(r"\byour?\b", told):  # The words of a game's Python cannot be turned.
                return f"The rule is that you {verb} if {Nouns(setting).condition(tests[ending])}."
            return f"A player {verb}s if {told}."
    if ending in end.tie:
        return f"It is a tie if, for every player, {nouns.condition(end.tie[ending])}."
    limit = f"The game stops after {counted(end.turn_limit, 'turn')}"
    if ending == "tie-break" and end.tie_break is not None:
        return f"{limit}. Each player scores {nouns.amount(end.tie_break)}, and the highest wins."
    return _ENDINGS.get(ending, f"{limit}, or when abilities go round in an endless loop.")
