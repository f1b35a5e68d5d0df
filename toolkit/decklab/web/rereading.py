"""Reads a pool from files in memory: those that were stored, or those with edited rules."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from decklab.errors import InputError, Problem
from decklab.formats.balance_table import parted, read_balance, with_hint
from decklab.formats.folders import RULEBOOK_FILE, RULES_FILE
from decklab.formats.pool_reader import with_card_file
from decklab.formats.toml_text import KeyLines, check_size, parse_toml
from decklab.games.opening import script_of
from decklab.games.registry import all_games
from decklab.model.limits import MAX_RULE_LENGTH
from decklab.model.pool import Pool
from decklab.model.rules import checked_rules, default_rules
from decklab.model.schema import Schema
from decklab.rulebook.schema import rulebook_schema

RuleTexts = Mapping[str, str]
"""By `RULEBOOK_FILE` and `RULES_FILE`, however the files' own names are spelled."""

_ADVICE = 'Write each option once, as name = 7, name = true or name = "word".'


def reread(
    pool: Pool, cards: Callable[[Pool], bytes], texts: RuleTexts, overrides: Mapping[str, object]
) -> Pool:
    """`pool` as it would be with these files. No Python is read: its own stands for any.

    `cards` gives the card file, for the pool with its new rules.
    """
    schema, written = _schema(pool, texts), texts.get(RULES_FILE, "")
    check_size(len(written.encode()), RULES_FILE)
    options, table = parted(parse_toml(written, RULES_FILE, MAX_RULE_LENGTH, _ADVICE), schema)
    try:
        rules = checked_rules(schema, default_rules(schema), options)
        pool = replace(pool, schema=schema.under(rules), cards=(), rules=rules)
        pool = pool.with_rules(overrides)
        pool = with_card_file(pool, cards(pool))
        return replace(pool, balance=read_balance(table, pool))
    except InputError as error:
        raise InputError(*(_placed(at, written) for at in error.problems)) from None


def _schema(pool: Pool, texts: RuleTexts) -> Schema:
    if RULEBOOK_FILE not in texts:
        return all_games()[pool.schema.game].schema
    schema = rulebook_schema(texts[RULEBOOK_FILE], script=script_of(pool))
    if schema.book.script:  # It may name something that the rulebook no longer has.
        from decklab.authoring.program import program_of

        program_of(schema.book)
    return schema


def _placed(problem: Problem, written: str) -> Problem:
    line = problem.option and KeyLines(written).of(problem.option)
    return replace(with_hint(problem), file=RULES_FILE, line=line) if line else problem
