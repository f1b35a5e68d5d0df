"""The rules as the page is told them: their files, their choices and their English."""

from decklab.formats import Json
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.games.registry import game_of
from decklab.rulebook.rules_page import rules_in_english
from decklab.studies.results import to_json
from decklab.web.edits import EditedPool
from decklab.web.rules.choices import groups_of


def rules_view(edited: EditedPool) -> Json:
    """A choice has its `saved` value, and a line says if it `is_new`, where an edit shows."""
    saved, original = edited.saved, edited.saved.original
    groups, english = to_json(groups_of(saved)), rules_in_english(game_of(saved.pool).book)
    was, told = groups, english
    if saved is not original:
        was, told = to_json(groups_of(original)), rules_in_english(game_of(original.pool).book)
    values = {choice["path"]: choice["value"] for group in was for choice in group["choices"]}
    for choice in (choice for group in groups for choice in group["choices"]):
        choice["saved"] = values.get(choice["path"])
    lines = {line for section in told for line in section.lines}
    return {
        "files": [
            {"name": file, "text": saved.rule_texts[file], "is_edited": file in saved.rewritten}
            for file in (RULEBOOK_FILE, RULES_FILE)
            if file in saved.rule_texts
        ],
        "renamed": saved.renames.pairs,
        "groups": groups,
        "english": [
            {
                "heading": section.heading,
                "lines": [{"text": line, "is_new": line not in lines} for line in section.lines],
            }
            for section in english
        ],
    }
