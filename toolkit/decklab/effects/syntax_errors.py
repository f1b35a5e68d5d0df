"""Says what was expected where a text stops making sense, and what may have been meant."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from decklab.effects.names import Names
from decklab.effects.scanner import (
    AND_FILTER,
    END,
    LABEL,
    NUMBER,
    QUOTES,
    EffectError,
    Piece,
    Scanner,
    words_of,
)
from decklab.effects.words import Trait, Verb
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean

_WORDS = "words"
# What is expected, by the first of these sets of words that all could come next. With it stands
# what to list: the language's own words that fit, or the names of one sort.
_EXPECTED = {
    ("play",): ("a trigger or a keyword", _WORDS),
    ("destroy",): ("a step", _WORDS),
    ("/",): ('"/" between the two changes, as in +1/+0', ""),
    (";", ",", "for each"): ('"," before another step or ";" before another trigger', ""),
    (";", ",", "else"): ('"," before another step or ";" before another trigger', ""),
    (")", ","): ('"," before another step or ")" after the last', ""),
    (":",): ('":" after {before}', ""),
    ("then",): ('"then" after the condition', ""),
    ("do", "and"): ('"do" after the condition', ""),
    ("or", "for each"): ('"or" before another choice', ""),
    ("on top",): ('"into", "on top" or "on bottom" after {before}', ""),
    ("to another lane",): ('"to another lane" after {before}', ""),
    ("into", "beside"): ('"into" after {before}', ""),
    ("to", "beside"): ('"to" after {before}', ""),
    ("does",): ('"does" after {before}', ""),
    ("destroyed",): ("an event after {before}", _WORDS),
    ("tribute", "no"): ("a condition or a cost", ""),
    ("tribute",): ("a cost", _WORDS),
    ("no",): ("a condition", ""),
    ("self", "half"): ("an amount or a target after {before}", ""),
    ("self", "enemies"): ("a target after {before}", _WORDS),
    ("+", "with", "half"): ("a change such as +1/+0", ""),
    ("COLUMN", "STAT"): ('a stat, a keyword, "tag" or "name" after {before}', ""),
    ("COLUMN",): ('a keyword, "tag" or "name" after {before}', "KEYWORD"),
    ("KEYWORD",): ("a keyword", "KEYWORD"),
    (LABEL,): ("a name in double quotes after {before}", ""),
    (NUMBER, "half"): ("a whole number or an amount after {before}", ""),
    ("<=",): ('a comparison such as "<=" or ">=" after {before}', ""),
    (END, "and", "or"): ('"and" or "or" between conditions', ""),
    (END, ";", ","): ('"," before another step or keyword, or ";" before a trigger', ""),
    (END, ","): ('"," before another step', ""),
    (END, "with"): ('a filter such as "with attack <= 2", or no more', ""),
    (END, "+"): ('"+", "-" or "*", or no more', ""),
    (")",): ('")" after {before}', ""),
    (NUMBER,): ("a whole number after {before}", ""),
    ("ZONE",): ("a zone after {before}", "ZONE"),
    ("PHASE",): ("a phase after {before}", "PHASE"),
    ("TALLY", "STAT"): ("a stat or a player's number after {before}", "STAT"),
    ("TALLY", "cards"): ('a player\'s number, "cards" or "counters" after {before}', "TALLY"),
    ("TALLY",): ("a player's number after {before}", "TALLY"),
    ("face down",): ("a state or a type after {before}", _WORDS),
    ("cards",): ("some kind of card after {before}", _WORDS),
    ("card",): ("some kind of card after {before}", _WORDS),
}
# What each sort of name is called, and where a rulebook declares it.
_SORTS = {
    "KEYWORD": ("a keyword", "[keywords]"),
    "ZONE": ("a zone", "[zones]"),
    "TYPE": ("a type", "[types]"),
    "STAT": ("a stat", "the stats of a type"),
    "TALLY": ("a resource", "[resources]"),
    "PHASE": ("a phase", "[turn.phases]"),
    "COLUMN": ("a label", "cards.labels"),
}
# Other games' words for the very same thing. None is for a keyword, which is as its game makes it.
_OUR_WORDS: dict[str | Trait, str] = {
    "damage": "deal deals",
    "heal": "restore",
    "destroy": "kill slay",
    "exile": "banish",
    "control": "steal",
    "take": "search tutor fetch",
    "create": "spawn",
    "revive": "resurrect reanimate",
    "cancel": "negate",
    "exhaust": "tap",
    "ready": "untap",
    "tribute": "sacrifice",
    "play": "battlecry",
    "destroyed": "dies death deathrattle",
    "deck": "library",
    "ally": "my friendly",
    "enemy": "opponent",
    "enemies": "foes",
    Trait.GUARD: "taunt",
    Trait.PIERCE: "trample piercing",
    Trait.QUICK: "flash",
    Trait.STAYS_READY: "vigilance",
    Trait.CAN_ATTACK_AT_ONCE: "haste",
    Trait.CAN_ATTACK_TWICE: "windfury",
    Trait.CANNOT_ATTACK: "defender",
    Trait.CANNOT_BE_BLOCKED: "unblockable",
    Trait.CANNOT_BE_CHOSEN: "hexproof",
    Trait.CANNOT_BE_DESTROYED: "indestructible",
}
_INSTEAD_OF = {other: ours for ours, others in _OUR_WORDS.items() for other in others.split()}
_STEPS = {str(verb) for verb in Verb}
_SHORTEST_MISTYPED = 3

_Phrases = Mapping[tuple[str, ...], str]


class DeadEnd(NamedTuple):
    """A way to read the text as far as `last`, and the words and sorts of name that may follow."""

    last: Piece
    valid: set[str]


class _Option(NamedTuple):
    """What could stand somewhere. `sort` is _WORDS for the language's own."""

    words: tuple[str, ...]
    sort: str
    meaning: str | Trait

    def __str__(self) -> str:
        name = str(self.meaning)
        return name if words_of(name) == self.words else " ".join(self.words)


@dataclass
class _Fault:
    """A piece that cannot follow `before`. `rests` would have finished a phrase that it is in."""

    piece: Piece
    before: Piece
    valid: set[str] = field(default_factory=set)
    rests: list[_Option] = field(default_factory=list)


def unexpected(
    scanner: Scanner, dead_ends: Sequence[DeadEnd], language: _Phrases, names: Names
) -> EffectError:
    """The fault is where the reading that gets furthest stops."""
    faults = [fault for end in dead_ends for fault in _faults(scanner, end, language, names)]
    fault = max(faults, key=lambda at: (at.piece.start, bool(at.valid), bool(at.before.typed)))
    piece, same = fault.piece, [at for at in faults if at.piece == fault.piece]
    if piece.typed in tuple(QUOTES):
        return piece.error("This quote is never closed.")
    valid = {word for at in same for word in at.valid}
    options = [*_options(valid, language, names), *(rest for at in same for rest in at.rests)]
    what, listed = next(
        (row for signs, row in _EXPECTED.items() if valid.issuperset(signs)),
        (_either([quoted(str(option)) for option in options]) + " after {before}", ""),
    )
    expected = what.replace("{before}", quoted(fault.before.typed))
    found = f"found {quoted(piece.typed)}" if piece.typed else "the text ends"
    if "play" in valid and piece.word in _STEPS:
        hint = ' A step needs a trigger, as in "play: draw 1", and a comma parts it from the next.'
    elif how := _how_it_is_said(fault, valid, names):
        hint = f" {how}"
    elif not (hint := _what_was_meant(piece, options, language, names)):
        hint = _advice(fault, valid, listed, language, names)
        hint += _listing(options, listed)
    return piece.error(f"Expected {expected}, but {found}.{hint}")


def _faults(scanner: Scanner, end: DeadEnd, language: _Phrases, names: Names) -> Iterator[_Fault]:
    first = scanner.piece_at(end.last.end)
    yield _Fault(first, end.last, end.valid)
    for option in _options(end.valid, language, names):
        pieces = list(islice(scanner.phrase_at(end.last.end), len(option.words)))
        at = next((n for n, piece in enumerate(pieces) if piece.word != option.words[n]), 0)
        if at:
            begun = first._replace(typed=scanner.text[first.start : pieces[at - 1].end])
            yield _Fault(pieces[at], begun, rests=[_Option(option.words[at:], "", "")])


def _options(valid: Collection[str], language: _Phrases, names: Names) -> Iterator[_Option]:
    for words, phrase in language.items():
        if phrase in valid or (phrase == "and" and AND_FILTER in valid):
            yield _Option(words, _WORDS, phrase)
    for words, sorts in names.meanings.items():
        yield from (_Option(words, sort, name) for sort, name in sorts.items() if sort in valid)


def _either(choices: Sequence[str]) -> str:
    *first, last = dict.fromkeys(choices) or ["no more"]
    return f"{', '.join(first)} or {last}" if first else last


def _listing(options: Sequence[_Option], sort: str) -> str:
    fitting = [at for at in options if sort and at.sort == sort and str(at)[0].isalpha()]
    declared = [at for at in fitting if not isinstance(at.meaning, Trait)]
    listed = sorted(set(map(str, declared or fitting)))
    return f" Use one of: {', '.join(listed)}." * (len(listed) > 1)


def _how_it_is_said(fault: _Fault, valid: set[str], names: Names) -> str:
    """For what the language can say, but not as people first write it."""
    word, before = fault.piece.word, fault.before
    is_step = "destroy" in valid
    if (is_step and word == "enemy") or (before.word == "TALLY" and word == "of"):
        return 'Another player takes such a step for themselves, as in "opponent does lose 2".'
    if "does" in valid and word.removesuffix("s") in (*_STEPS, "gain"):
        return 'Write as in "opponent does draw 1", or "opponent does discard 1 card from hand".'
    if before.word == "for each" and "TALLY" in names.meanings.get((word,), ()):
        return f'That counts cards. A number is an amount itself, as in "draw {word}".'
    if "no" in valid and word in ("ally", "enemy", "your"):
        return 'Write as in "there is ally that is exhausted", or "count enemies >= 2".'
    if "self" in valid and word in ("cheapest", "highest", "lowest", "most", "least"):
        return 'Say that last, as in "enemy with lowest cost".'
    if valid == {"from", "in"} and before.word in ("card", "cards", "TYPE", "TYPES"):
        cards = before.typed
        return f'Say where, as in "{cards} in hand", or in play whose, as in "ally {cards}".'
    return ""


def _what_was_meant(
    piece: Piece, options: Sequence[_Option], language: _Phrases, names: Names
) -> str:
    if (piece.word,) in names.meanings:
        return ""
    if any(at.meaning == _INSTEAD_OF.get(piece.word) for at in options):
        return f" Here that is called {quoted(str(_INSTEAD_OF[piece.word]))}."
    if piece.word in _INSTEAD_OF or (piece.word,) in language or piece.meaning:
        return ""
    close = sorted(
        (at for at in options if _is_slip_for(piece.word, at.words[0])), key=lambda at: at.words
    )
    if not close:
        return ""
    alike = {at.words for at in close if at.words[0] == close[0].words[0]}
    return did_you_mean(close[0].words[0] if len(alike) > 1 else str(close[0]))


def _advice(fault: _Fault, valid: set[str], listed: str, language: _Phrases, names: Names) -> str:
    piece = fault.piece
    if not piece.word[:1].isalpha() or piece.meaning or not valid or LABEL in valid:
        return ""
    if sorts := [sort for sort in names.meanings.get((piece.word,), ()) if sort in _SORTS]:
        return f" That is {_SORTS[sorts[0]][0]}." * ((piece.word,) not in language)
    if any(piece.word in words for words in (*language, *names.meanings)):
        return ""
    if fault.before.word == LABEL and fault.before.typed[0] not in QUOTES:
        return " Put a label of several words in double quotes."
    if not names.has_rulebook:
        return " The effect language has no such word, so decklab cannot play this."
    if (sort := "KEYWORD" if "play" in valid else listed) not in _SORTS:
        return " The effect language has no such word, and the rulebook declares no such name."
    what, where = _SORTS[sort]
    return f" If it is {what} of your game, declare it in the rulebook, under {where}."


def _is_slip_for(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped. Any looser, and "steal" would be "heal"."""
    if not typed or len(word) < _SHORTEST_MISTYPED:
        return False
    at = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    is_swap = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return is_swap or (at > 0 and (typed[1:] in (word, word[1:]) or typed == word[1:]))
