"""The designer's types of card, and a guess at how each is played."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from decklab.formats.tables.type_column import before_dash, type_line
from decklab.model.headers import header_key
from decklab.model.spelling import fold
from decklab.rulebook.book import ACTIVATE, ATTACK, PLAY
from decklab.rulebook.declaring import is_name
from decklab.start.survey import Entry, Survey, name_in, provisional
from decklab.start.vocabulary import COLOURS, TYPES

MAKES = "makes"
_ANY_NUMBER, _WORDS_ON_A_PLAIN_LAND = "60", 4
_ACTIONS = PLAY, ACTIVATE, ATTACK


@dataclass(frozen=True)
class OwnType:
    """Its `role` is "fighter", or one of those in `vocabulary.TYPES`."""

    name: str
    role: str
    stats: list[str]


def fighting_stats(survey: Survey) -> list[str]:
    """Attack, and health or else defense. Empty unless the sheet has both."""
    attack, roles = survey.roles.get("attack"), survey.roles
    second = roles.get("health") or roles.get("defense")
    return [attack, second] if attack and second else []


def find_types(survey: Survey) -> list[OwnType]:
    """Gives each entry its type, as the card reader will."""
    lines = list(dict.fromkeys(entry.type_line for entry in survey.entries))
    names: dict[str, str] = {}
    for name in (name for line in lines for name in _types_in(line)):
        names.setdefault(fold(name), name)
    schema = provisional(list(names.values()))
    found = {line: type_line(line, schema).types for line in lines}
    for line in (line for line in lines if found[line][1:]):  # As in "Artifact Creature".
        names.setdefault(fold(head := name_in(before_dash(line))), head)
    schema = provisional(list(names.values()))
    own: dict[str, list[Entry]] = {name: [] for name in names.values()}
    for entry in survey.entries:
        entry.type = next((kind.name for kind in type_line(entry.type_line, schema).types), "")
        own.get(entry.type, []).append(entry)
    types = [_own_type(name, entries, survey) for name, entries in own.items()]
    # The reader makes a token of a "Creature - Token" only if there is such a type.
    lacks_token = not any(own[type_.name] for type_ in types if type_.role == "token")
    return [type_ for type_ in types if own[type_.name] or (lacks_token and type_.role == "token")]


def _types_in(line: str) -> list[str]:
    """In "Legendary Creature - Elf" the type is the word that we know, and else all that leads."""
    head = name_in(before_dash(line))
    words = name_in(line).replace("-", " ").split()
    known = [word for word in head.split() if header_key(word) in TYPES]
    if not known and not re.search(r"\s[-–—]", line):  # As in "Quick-Play Spell".
        head, known = name_in(line), [word for word in words if header_key(word) in TYPES]
    tokens = [word for word in words if TYPES.get(header_key(word)) == "token"]
    names = (at.title() if at in _ACTIONS else at for at in (*(known or [head]), *tokens))
    return list(filter(is_name, names))


def _own_type(name: str, entries: Sequence[Entry], survey: Survey) -> OwnType:
    pair, said = fighting_stats(survey), [TYPES.get(header_key(word)) for word in name.split()]
    role = next((role for role in TYPES.values() if role in said), "once")
    bodies = sum(
        all(entry.cells[stat] for stat in pair) and any(map(entry.number, pair))
        for entry in entries
    )
    if role not in ("token", "gear") and 2 * bodies >= len(entries) > 0:
        role = "fighter"
    elif role in ("hero", "land") and any(at.number(survey.roles.get("cost")) for at in entries):
        role = "lasting"
    stats = {stat for stat in survey.stats for at in entries if at.cells[stat] not in ("", "0")}
    stats = stats.union(pair) if role in ("fighter", "gear") else stats.difference(pair)
    if survey.roles.get("cost") in stats:
        stats.update(survey.colours.values())
    return OwnType(name, role, [stat for stat in survey.stats if stat in stats])


def find_lands(survey: Survey, types: Sequence[OwnType]) -> bool:
    """Lets a deck hold any number of a plain land. True if some land makes each colour of cost."""
    names = {type_.name for type_ in types if type_.role == "land"}
    lands = {entry: _made_by(entry, survey) for entry in survey.entries if entry.type in names}
    if "limit" not in survey.positions:
        plain = {land for land, made in lands.items() if not made[1:] and _is_plain(land, survey)}
        limits = [_ANY_NUMBER * (entry in plain) for entry in survey.entries]
        survey.fill("limit", limits, "so that a deck may have many of a plain land")
    colours = set(survey.colours.values())
    if not colours or colours.difference(*lands.values()):
        return False
    survey.labels.append(MAKES)
    made = [", ".join(lands.get(entry, ())) for entry in survey.entries]
    survey.fill(MAKES, made, "the colours that a land gives")
    return True


def _is_plain(land: Entry, survey: Survey) -> bool:
    words = " ".join(map(land.row.cell, survey.text_columns)).split()
    return "basic" in fold(land.type_line) or len(words) <= _WORDS_ON_A_PLAIN_LAND


def _made_by(land: Entry, survey: Survey) -> list[str]:
    """A land says so by its name, its type, its colour or a symbol in its text."""
    colour = land.cells.get(survey.roles.get("faction", ""), "")
    words = set(re.findall(r"\w+", fold(f"{land.name} {land.type_line} {colour}")))
    text = " ".join((colour, *map(land.row.cell, survey.text_columns)))
    symbols = set("".join(re.findall(r"\b[A-Z]+\b", text)))
    return [
        name
        for symbol, name in survey.colours.items()
        if symbol in symbols
        or words.intersection(COLOURS.get(symbol, ()))
        or (symbol not in COLOURS and colour.startswith(symbol))
    ]
