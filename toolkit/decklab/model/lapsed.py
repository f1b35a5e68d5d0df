"""Texts that other rules leave with nothing to do, such as "guard" once attackers are blocked.

A designer who tries such a rule wants the game without them. The engine takes only sound texts, so
they are left out, each with a warning.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from decklab.errors import InputError, Problem
from decklab.model.card import Card
from decklab.model.escaping import quoted
from decklab.model.rules import checked_rules
from decklab.model.schema import Rules, Schema
from decklab.model.spelling import fold

_TEXTS_OF_RULEBOOK = "keywords.", "rules."
_SEPARATORS = {"keywords": ",;", "effect": ";"}


@dataclass(frozen=True)
class Lapse:
    """A cell of a card, as it was `written` and as it is `played`."""

    card_id: str
    column: str
    written: str
    played: str


def rules_without_lapsed(
    schema: Schema, rules: Rules, overrides: Mapping[str, object]
) -> tuple[Rules, list[Problem]]:
    try:
        return checked_rules(schema, rules, overrides), []
    except InputError as error:
        # The rulebook's faults begin with their key. One that an option has set has no file.
        paths = [at.message.partition(": ")[0] if at.file else "" for at in error.problems]
        if not all(path.startswith(_TEXTS_OF_RULEBOOK) and rules.get(path) for path in paths):
            raise
        warnings = [_warning(path, "It") for path in dict.fromkeys(paths)]
    rules, more = rules_without_lapsed(schema, rules, {**overrides, **dict.fromkeys(paths, "")})
    return rules, warnings + more


def reworded_keywords(old: Rules, new: Rules) -> list[str]:
    changed = (path for path, text in new.items() if text and text != old[path])
    return [fold(at.removeprefix("keywords.")) for at in changed if at.startswith("keywords.")]


def cards_without_lapsed(
    schema: Schema, cards: Sequence[Card], earlier: Sequence[Lapse], reworded: Sequence[str]
) -> tuple[tuple[Card, ...], tuple[Lapse, ...], list[Problem]]:
    """What lapsed under `earlier` rules may have its use again under these.

    A keyword that has been `reworded` is wanted in play, so a card that misuses it is at fault.
    """
    by_id, lapses, warnings = {card.id: card for card in cards}, [], []
    for lapse in earlier:
        if (card := by_id.get(lapse.card_id)) and card.text(lapse.column) == lapse.played:
            by_id[card.id] = card.with_value(lapse.column, lapse.written)
    for card in list(by_id.values()):
        for column in sorted(_faulty_columns(schema, card) & _SEPARATORS.keys()):
            written, kept = card.text(column), list[str]()
            for part in _parts(written, _SEPARATORS[column]):
                for rest, cut in _cuts(part):
                    is_wanted = (
                        column == "keywords" and fold(rest).rstrip("0123456789 ") in reworded
                    )
                    if is_wanted or column not in _faulty_columns(
                        schema, card.with_value(column, rest)
                    ):
                        kept += [rest] * bool(rest)
                        warnings += [_warning(f"{card.name}.{column}", quoted(cut))] * bool(cut)
                        break
            played = f"{_SEPARATORS[column][0]} ".join(kept)
            by_id[card.id] = by_id[card.id].with_value(column, played)
            lapses.append(Lapse(card.id, column, written, played))
    return tuple(by_id.values()), tuple(lapses), warnings


def _parts(text: str, separators: str) -> list[str]:
    """A separator within quotes or brackets parts nothing."""
    return [at.strip() for at in re.findall(rf'(?:"[^"]*"|\([^()]*\)|[^{separators}])+', text)]


def _cuts(ability: str) -> Iterator[tuple[str, str]]:
    """What is left and what is cut: nothing, then each step alone, and then all."""
    yield ability, ""
    trigger, colon, rest = ability.partition(":")
    steps = _parts(rest, ",")
    for index, step in enumerate(steps if len(steps) > 1 else ()):
        yield f"{trigger}{colon} {', '.join(steps[:index] + steps[index + 1 :])}", step
    yield "", ability


def _faulty_columns(schema: Schema, card: Card) -> set[str]:
    return {fault.column or "" for fault in schema.check_card(card) if fault.severity == "error"}


def _warning(where: str, what: str) -> Problem:
    message = f"{where}: {what} can do nothing under these rules, and is left out."
    return Problem("not-simulated", message, "warning")
