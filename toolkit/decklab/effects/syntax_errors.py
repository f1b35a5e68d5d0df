"""Says what was expected where a text stops making sense, and what may have been meant."""

from collections.abc import Collection

from decklab.effects.names import Names
from decklab.effects.scanner import AND_FILTER, LABEL, NUMBER, EffectError, Piece
from decklab.model.escaping import quoted
from decklab.model.spelling import did_you_mean

# What is expected, by the first of these sets of words that all could come next.
_EXPECTED = {
    ("play",): "a trigger",
    ("damage",): "a step",
    ("/",): '"/" between the changes to Attack and Defense, as in +1/+0',
    ("+", "with"): "a change such as +1/+0",
    (";", ","): '"," before another step or ";" before another trigger',
    (")", ","): '"," before another step or ")" after the last',
    (":",): '":" after {before}',
    ("then",): '"then" after the condition',
    ("allies", "enemies"): "a target after {before}",
    ("guard",): "a keyword",
    ("tribute", "no"): "a condition or a cost",
    ("tribute",): "a cost",
    ("no",): "a condition",
    (LABEL,): "a name in double quotes after {before}",
    (NUMBER, "half"): "a whole number or an amount after {before}",
    (NUMBER,): "a whole number after {before}",
    ("<=",): 'a comparison such as "<=" or ">=" after {before}',
    ("and", "or"): '"and" or "or" between conditions',
    ("spell", "destroyed"): "an event after {before}",
    ("deck",): "a zone after {before}",
}
# Other games' words for what the language has.
_OUR_WORDS = {
    "damage": "deal deals burn",
    "heal": "gain restore",
    "destroy": "kill slay",
    "exile": "banish remove",
    "bounce": "return",
    "control": "steal",
    "take": "search tutor fetch add",
    "create": "spawn",
    "revive": "resurrect reanimate",
    "cancel": "negate",
    "tribute": "sacrifice",
    "play": "battlecry enters",
    "destroyed": "dies death deathrattle",
    "turn": "upkeep start",
    "guard": "taunt",
    "pierce": "trample piercing",
    "direct": "flying unblockable",
    "ward": "hexproof shroud",
    "tough": "indestructible",
    "deadly": "deathtouch poisonous",
    "drain": "lifelink lifesteal",
    "twice": "windfury",
    "harmless": "defender",
    "deck": "library",
    "enemy": "opponent",
}
_INSTEAD_OF = {other: ours for ours, others in _OUR_WORDS.items() for other in others.split()}
_SHORTEST_MISTYPED = 3


def unexpected(
    piece: Piece,
    before: Piece | None,
    valid: Collection[str],
    language: Collection[str],
    names: Names,
) -> EffectError:
    """`valid` are the words that could have come after `before`, of all those in the `language`."""
    declared = {" ".join(at) for at, sorts in names.meanings.items() if sorts.keys() & set(valid)}
    valid = {"and" if word == AND_FILTER else word for word in valid} | declared
    words = sorted(word for word in valid if not word.isupper())
    fitting = (what for signs, what in _EXPECTED.items() if set(signs) <= set(valid))
    what = next(fitting, None) or " or ".join(map(quoted, filter(None, words))) + " after {before}"
    found = f"found {quoted(piece.typed)}" if piece.typed else "the text ends"
    expected = what.format(before=quoted(before.typed if before else ""))
    hint = _hint(piece, [word for word in words if word[:1].isalpha()], language)
    return piece.error(f"Expected {expected}, but {found}.{hint}")


def _hint(piece: Piece, valid: list[str], language: Collection[str]) -> str:
    listed = f" Use one of: {', '.join(valid)}." * (len(valid) > 1)
    if not piece.word.islower():
        return listed * (not piece.typed)
    if _INSTEAD_OF.get(piece.word) in valid:
        return f" Here that is called {quoted(_INSTEAD_OF[piece.word])}."
    if piece.word in language or piece.word in _INSTEAD_OF:
        return listed
    if meant := next((word for word in valid if _is_slip_for(piece.word, word)), None):
        return did_you_mean(meant)
    return f" The effect language has no such word, so decklab cannot play this.{listed}"


def _is_slip_for(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped. Any looser, and "steal" would be "heal"."""
    if typed[0] != word[0] or len(word) < _SHORTEST_MISTYPED:
        return False
    at = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        return abs(len(typed) - len(word)) == 1
    typed, word = typed[at:], word[at:]
    is_swap = typed[:2] == word[1::-1] and typed[2:] == word[2:]
    return is_swap or typed[1:] in (word, word[1:]) or typed == word[1:]
