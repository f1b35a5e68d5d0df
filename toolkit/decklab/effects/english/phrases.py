"""The little English grammar that sentences need."""

from collections.abc import Iterable

from decklab.effects.names import one_of, plural

_IRREGULAR = {"have": "has", "are": "is", "do": "does"}
_UNCHANGING = ("can", "cannot", "may", "must")


def sentence(words: str) -> str:
    first = len(words) - len(words.lstrip("("))
    return f"{words[:first]}{words[first].upper()}{words[first + 1 :]}."


def listed(parts: Iterable[str], last_link: str = "and") -> str:
    *first, last = parts
    return f"{', '.join(first)} {last_link} {last}" if first else last


def a(noun: str) -> str:
    if noun.startswith("other "):
        return f"an{noun}"
    lower = noun.lower()
    is_vowel = lower[0] in "aeiou" and not lower.startswith(("uni", "use", "uti", "eu", "one"))
    return f"{'an' if is_vowel else 'a'} {noun}"


def counted(count: int, noun: str) -> str:
    return a(noun) if count == 1 else f"{count:,} {plural(noun)}"


def is_plural_name(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us"))


def so_much(count: int, name: str) -> str:
    """Of a player's number, whose name may be a plural: "1 point", "2 points", "1 mana"."""
    return f"{count:,} {one_of(name) if count == 1 and is_plural_name(name) else name}"


def singular(predicate: str) -> str:
    """What one does, from what several do: "draws a card", from "draw a card"."""
    verb, space, rest = predicate.partition(" ")
    return (verb if verb in _UNCHANGING else _IRREGULAR.get(verb) or plural(verb)) + space + rest
