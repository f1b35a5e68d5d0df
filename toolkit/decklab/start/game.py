"""Puts a new game's files together, and says what is left to decide."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from random import Random

from decklab.decks.generation import generate_field
from decklab.errors import InputError, Problem
from decklab.formats import folders
from decklab.formats.decks.writer import deck_text
from decklab.formats.files import read_bytes
from decklab.formats.pool_reader import with_card_file
from decklab.formats.tables.row_reader import DRAFT_HINT
from decklab.model.escaping import quoted, some_of
from decklab.model.pool import Deck, Pool
from decklab.model.rules import default_rules
from decklab.rulebook.schema import RulebookSchema, rulebook_schema
from decklab.start.card_file import add_texts, copy_of, in_the_way, mark_of
from decklab.start.draft import Draft
from decklab.start.survey import Survey, read_any_game

DECKS = "starter-a", "starter-b"
# Sizes and copies to fall back on, where the sheet has too few cards for the example's.
_SMALLER_DECKS = (20, 2), (20, 3), (20, 4), (12, 4), (12, 12)
_MOST_REASONS = 8


@dataclass(frozen=True)
class NewGame:
    """`files` are by their paths in the folder. `changes` say how the copy of the sheet differs.

    `types` has that of each card that is read. It `can_be_won` if some column scores or fights.
    """

    files: dict[str, str | bytes]
    types: list[str]
    example: str
    changes: list[str]
    left: list[str]
    can_be_won: bool

    @property
    def cards(self) -> int:
        return len(self.types)


def new_game(name: str, sheet: Path, example: str | None) -> NewGame:
    data = read_bytes(sheet)
    return game_of_survey(name, data, Survey(read_any_game(data, str(sheet))), example)


def game_of_survey(name: str, data: bytes, survey: Survey, example: str | None) -> NewGame:
    """`data` is the file that was surveyed."""
    draft = Draft(name, survey, example)
    schema = rulebook_schema(draft.text())
    prose = add_texts(survey, draft.keywords, schema)
    copy, pool, faults = _readable_copy(data, survey, schema)
    decks = _starter_decks(pool, draft)
    draft.left = [*_guesses(draft), *_unplayed(pool, survey, prose, faults)]

    suffix = Path(survey.sheet.file).suffix.lower()
    if suffix not in (*folders.TABLE_SUFFIXES, folders.MACRO_SUFFIX):
        suffix = ".csv" if survey.sheet.delimiter else ".xlsx"
    files: dict[str, str | bytes] = {folders.CARDS_STEM + suffix: copy}
    files[folders.RULEBOOK_FILE] = draft.text()
    for stem, deck in zip(DECKS, decks, strict=True):
        files[f"{folders.DECKS_FOLDER}/{stem}.txt"] = deck_text(deck, "Drawn at random")
    changes = list(_changes(survey, schema, faults))
    types = [at.type for at in pool.cards]
    return NewGame(files, types, draft.example, changes, draft.left, _can_be_won(draft))


def _can_be_won(draft: Draft) -> bool:
    return bool(not draft.is_race or draft.pair or draft.fame)


def _readable_copy(
    data: bytes, survey: Survey, schema: RulebookSchema
) -> tuple[bytes, Pool, list[Problem]]:
    """A few cards that cannot be played as they are, such as one that costs X, become drafts."""
    empty = Pool("", schema, (), default_rules(schema), path=Path(survey.sheet.file))
    copy = copy_of(data, survey, schema, ())
    try:
        return copy, with_card_file(empty, copy), []
    except InputError as error:
        errors = [problem for problem in error.problems if problem.severity == "error"]
        faults = {(at.sheet, at.line or 0): at for at in errors[::-1]}
        are_of_rows = faults.keys() <= {row.place for row in survey.sheet.rows}
        if not are_of_rows or 2 * len(faults) > len(survey.entries):
            raise InputError(*errors) from None
    copy = copy_of(data, survey, schema, faults)
    return copy, with_card_file(empty, copy), [*faults.values()][::-1]


def _starter_decks(pool: Pool, draft: Draft) -> list[Deck]:
    """Makes the rulebook's decks as small as the sheet needs."""
    usual = draft.deck["size"], draft.deck["copies"]
    decks: list[Deck] = []
    for size, copies in (usual, *_SMALLER_DECKS):
        own = {"size": size, "copies": max(copies, usual[1])}
        rules = {f"deck.{key}": value for key, value in own.items()}
        if len(found := generate_field(pool.with_rules(rules), len(DECKS), Random(0))) > len(decks):
            decks, draft.deck = found, draft.deck | own
        if len(decks) == len(DECKS):
            break
    if not decks:
        raise InputError(f"No deck can be made of the cards of {pool.path}. Add some more.")
    return [decks[0], decks[-1]]


def _changes(survey: Survey, schema: RulebookSchema, faults: Sequence[Problem]) -> Iterator[str]:
    for holding, names in groupby(survey.added, survey.added.get):
        yield f"New: {', '.join(map(quoted, names))}, {holding}."
    if faults:
        column, word = map(quoted, mark_of(survey))
        yield f"New: {column}, where {word} leaves a card out."
    for index, header in in_the_way(survey, schema).items():
        yield f"Your {quoted(survey.sheet.column_name(index))} is now headed {quoted(header)}."


def _guesses(draft: Draft) -> Iterator[str]:
    deck, life = draft.deck, draft.player.get("life")
    goal = f"{life:,} life" if life else f"a race to {draft.goal} points"
    yield (
        f"A sheet cannot show the rules, so all of them are guesses: decks of {deck['size']}, "
        f"{goal}, the hand, how cards are paid for, and how each type is played."
    )
    if not _can_be_won(draft):
        yield "No column holds points, or attack and health, so nobody can score yet."
    elif not draft.pair:
        yield "No type has both attack and health, so nothing fights."
    elif role := draft.survey.guessed_role:
        yield f"{quoted(draft.roles[role])} is played as a creature's {role}."
    if usual := [name for name, meaning in draft.meanings.items() if meaning]:
        names = ", ".join(map(quoted, usual))
        yield f"These keywords have their usual meanings, which may not be yours: {names}."


def _unplayed(
    pool: Pool, survey: Survey, prose: Sequence[str], faults: Sequence[Problem]
) -> Iterator[str]:
    if prose:
        yield (
            f"The rules text of {some_of(prose)} is prose, and is not played. Say it again in "
            'the column "effect", in the effect language, as in "play: draw 1".'
        )
    elif mute := [at for at in pool.warnings if at.code == "no-effect"]:
        yield f'{len(mute)} of the cards do nothing. Say what they do in a column headed "effect".'
    # The text has been spoken of, and one word on each other column is enough.
    own = (survey.sheet.column_name(n) for n in (*survey.text_columns, *survey.keyword_columns))
    told = tuple(own)
    warnings = (at for at in pool.warnings if at.severity == "warning" and at.code != "no-effect")
    for problem in {at.column or at.message: at for at in warnings}.values():
        if not (problem.column or "").startswith(told):
            yield (f"Column {quoted(problem.column)}: " if problem.column else "") + problem.message
    names = {row.place: row.cell(survey.positions["name"]) for row in survey.sheet.rows}
    for fault in faults[:_MOST_REASONS]:
        name = quoted(names[fault.sheet, fault.line or 0])
        why = fault.message.removesuffix(f" {DRAFT_HINT}")
        yield f"{name} is marked as left out, for its {fault.column}: {why}"
    if faults[_MOST_REASONS:]:
        yield f"{len(faults) - _MOST_REASONS:,} more cards are marked as left out."
