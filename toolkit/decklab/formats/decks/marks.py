"""What people and other programs write beside a card's name: sets, numbers, categories, remarks."""

import re
from collections.abc import Iterator, Sequence

from decklab.formats.decks import headings
from decklab.model.card import Card
from decklab.model.card_names import CardNames
from decklab.model.spelling import fold

Marks = tuple[str, ...]

MOST_MARKS = 6

# Every repeat is bounded, which keeps matching linear in the length of the line.
_COLLECTOR = r"[\w-]{0,6}\d[\w★/]{0,6}"
_BRACKETED = r"\([^()]{1,80}\)|\[[^\[\]]{1,80}\]|\{[^{}]{1,80}\}|<[^<>]{1,80}>"
_LAST_MARK = re.compile(
    rf" ?(?:(?:{_BRACKETED})(?: {_COLLECTOR})?|\*\w{{1,10}}\*|\^[^^]{{1,80}}\^"
    rf"|\| ?\w{{1,20}}(?:\|\w{{1,20}})?)$| (?=\d*[A-Z])[A-Z0-9]{{2,5}} {_COLLECTOR}$"
    r"| (?:[-–—] )?(?i:sideboard|maybeboard)$"
)
_REMARK = re.compile(r" [-–—]{1,2} (?!.{0,80} [-–—] ).{1,80}$")
_EMPHASIS = re.compile(r"(\*{1,2}|_{1,2}|`)([^*_`]+)\1")
_FIRST_MARK = re.compile(r"\[\w{2,8}(?::\w{1,8})?\] ")
# A set code, with or without a collector number, or a finish. None can change the deck.
_PRINTING = re.compile(
    rf"[(\[](?:[A-Z0-9]{{2,8}}(?:[: -]\w{{1,8}})?[)\]](?: {_COLLECTOR})?"
    rf"|[a-z0-9]{{2,5}}(?::\w{{1,8}}[)\]]|[)\]] {_COLLECTOR}))|\*\w\*|\|.*"
)
_COUNT = re.compile(r"[x×*]? ?[-+]?[\d.,]+ ?(x|×|copy|copies|cards?)?")
_COUNTING_REMARK = re.compile(r"-+ ([x×]? ?\d|(two|three|four|five|six)\b)")
_VERSION = re.compile(
    r"(v|ver|version|rev|mk|mark)\.? ?[\divx][\d.ivx]*\w?"
    r"|(old|new|alt|alternate|draft|test|wip|buff(ed)?|nerf(ed)?|fixed|revised|upgraded|errata)"
    r"( .*)?|\++"
)
_COLLECTOR_NUMBER = re.compile(r"(?:[ :-])(\d{1,6})[)\]]?$")


def peeled(text: str) -> Iterator[tuple[str, Marks]]:
    """The text with one mark after another taken off, and those marks."""
    marks: Marks = ()
    while len(marks) < MOST_MARKS:
        found = _LAST_MARK.search(text) or _FIRST_MARK.match(text) or _REMARK.search(text)
        if not found or _COUNT.fullmatch(_words(found[0])):
            return
        text, marks = text[: found.start()] + text[found.end() :], (found[0].strip(), *marks)
        yield text, marks


def find_marked(name: str, names: CardNames) -> tuple[Sequence[Card], Marks]:
    """The cards meant by a name in quotes, in bold or with marks, and the marks."""
    if len(name) > 2 and name[0] == name[-1] == '"':
        return names.find(name[1:-1].replace('""', '"')), ()
    if emphasised := _EMPHASIS.fullmatch(name):
        return names.find(emphasised[2]), ()
    if names.draft(name):
        return (), ()
    for rest, marks in peeled(name):
        # An id in brackets contradicts the name, and "Spark (v2)" may be the card "Spark v2".
        words = _words(marks[0])
        if names.with_id(words) or names.draft(rest) or names.knows(f"{rest} {words}"):
            break
        if _REMARK.match(name, len(rest)) and fold(rest) in names.families:
            break  # Beside "Imp - Elder", "Imp - Eldr" is a slip.
        if cards := names.find(rest):
            numbers = (found[1] for mark in marks if (found := _COLLECTOR_NUMBER.search(mark)))
            return with_collector_number(cards, next(numbers, "")), marks
    return (), ()


def with_collector_number(cards: Sequence[Card], number: str) -> Sequence[Card]:
    """Of cards that share a name, the one whose id ends in that number. Or else all of them."""
    wanted = re.escape(fold(number).lstrip("0"))
    fitting = [card for card in cards if re.fullmatch(rf"(.*\D)?0*{wanted}", fold(card.id))]
    return fitting if number and len(fitting) == 1 else cards


def zone_in(marks: Marks) -> str | None:
    """The words that put the card outside the deck, as in "(SB)" and "[Maybeboard,Removal]"."""
    parts = (part for mark in marks for part in re.split(r"[,{]|#!?", _words(mark)))
    return next((part for part in parts if headings.zone(part) == "side"), None)


def is_a_version(mark: str) -> bool:
    """Whether it may mean another card than the one of that name."""
    return bool(_VERSION.fullmatch(_words(mark)))


def may_be_a_count(mark: str) -> bool:
    return bool(_COUNTING_REMARK.match(fold(mark)))


def goes_without_saying(mark: str) -> bool:
    return bool(_PRINTING.fullmatch(mark)) or mark.startswith(headings.COMMENT_MARKS)


def _words(mark: str) -> str:
    return fold(mark).strip(" ()[]{}<>*^|-")
