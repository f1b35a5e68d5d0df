"""The keywords on a designer's cards, in a column of their own or at the start of the text."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import normalize

from decklab.model.headers import header_key
from decklab.rulebook.declaring import can_name_a_column
from decklab.rulebook.limits import MAX_KEYWORDS
from decklab.start.survey import Survey
from decklab.start.vocabulary import FLYING, GUARD, KEYWORDS, OPENERS, REACH

_MARKUP = re.compile(r"</?[bi]>|\*\*|[\[\]]")
# Up to the mark that ends it, with any reminder in brackets.
_LEADING = re.compile(
    r"\s*(?P<name>[^\W\d_]+(?:[ '’-][^\W\d_]+){0,3}) *(?:\+?(?P<number>\d{1,4}))? *"
    r"(?:\([^()]*\)[.,;]?|[.,;/\n]|$)"
)
_OWN_KEYWORDS = 2


class Use(NamedTuple):
    key: str
    number: str


@dataclass
class Wording:
    """One card's keywords, from its column of them and from its text, and the text that is left."""

    listed: list[Use] = field(default_factory=list)
    leading: list[Use] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)


class Keywords:
    """`names` are as the sheet first spells them. There is a wording for each of the entries."""

    def __init__(self, survey: Survey, bearers: Collection[str], taken: Collection[str]) -> None:
        """Only the types that are `bearers` have keywords in their text. Some names are `taken`."""
        self.names: dict[str, str] = {}
        self.wordings = [Wording() for _ in survey.entries]
        self._taken = set(map(header_key, taken))
        for index in (*survey.keyword_columns, *survey.text_columns):
            is_list = index in survey.keyword_columns
            for entry, cell, wording in zip(
                survey.entries, survey.cells(index), self.wordings, strict=True
            ):
                if is_list or entry.type in bearers:
                    uses = wording.listed if is_list else wording.leading
                    cell = self._take(_MARKUP.sub("", normalize("NFC", cell)), uses, is_list)
                wording.rest += [cell] * bool(cell)

    def _take(self, text: str, uses: list[Use], is_list: bool) -> str:
        """Moves the leading keywords to `uses`, and gives the rest."""
        while (found := _LEADING.match(text)) and (names := self._names_in(found, is_list)):
            for name in names:
                self.names.setdefault(header_key(name), name)
                number = found["number"] if name == names[-1] else ""
                uses.append(Use(header_key(name), number or ""))
            text = text[found.end() :]
        return text.strip()

    def _names_in(self, found: re.Match[str], is_list: bool) -> list[str]:
        name, known = found["name"], (*KEYWORDS, *REACH)
        key, words = header_key(name), name.split()
        if all(header_key(word) in known for word in words) and key not in known:
            return [] if self._taken.intersection(map(header_key, words)) else words
        # "When played, ..." is no list, though it begins as one.
        ends_well = not found[0].endswith(",") or len(words) == 1
        is_short = len(words) <= 2 and header_key(words[0]) not in OPENERS and ends_well
        has_room = key in self.names or len(self.names) < MAX_KEYWORDS - _OWN_KEYWORDS
        is_free = has_room and key not in self._taken and can_name_a_column(name)
        return [name] if is_free and (is_list or is_short or key in known) else []

    def text_of(self, uses: list[Use]) -> str:
        return ", ".join(
            f"{self.names[key]} {number}".strip() for key, number in dict(uses).items()
        )

    def meanings(self, has_blockers: bool) -> Iterator[tuple[str, str]]:
        """Each keyword's name, and its usual meaning or else ""."""
        uses = (use for at in self.wordings for use in (*at.listed, *at.leading))
        forms = {(use.key, bool(use.number)) for use in uses}
        for key, name in self.names.items():
            meaning = KEYWORDS.get(key, "")
            # "Shield 2" is not the shield that we know, and blockers have no guards.
            if (key, not meaning.endswith(" N")) in forms or (meaning == GUARD and has_blockers):
                meaning = ""
            meaning += "".join(f" and without {at}" for at in self.reaches if meaning == FLYING)
            yield name, meaning.format(self=name, stopped="blocked" if has_blockers else "attacked")

    @property
    def reaches(self) -> list[str]:
        return [name for key, name in self.names.items() if key in REACH]
