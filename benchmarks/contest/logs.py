"""Plays the referee's logs again, and compares all that it showed with what our engine has."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from benchmarks.contest.cards import DECK_SIZE, OFFERED, CardList
from benchmarks.contest.protocol import (
    IN_HAND,
    UnreadableAnswerError,
    draft_screen,
    read_moves,
    read_pick,
)
from benchmarks.contest.referee import Referee, copy_number
from decklab.errors import InputError, Problem
from decklab.formats import Json

_SEATS = "0", "1"
_WORDS_OF_A_CARD = 12
_WON, _LOST, _GAVE_UP = 1, 0, -1


class MismatchError(Exception):
    """The first thing in a log that our engine has otherwise."""


class Turn(NamedTuple):
    """`answer` is None if the player gave none in time."""

    seat: int
    screen: list[str]
    answer: str | None


@dataclass(frozen=True)
class Log:
    draft: Sequence[Turn]
    battle: Sequence[Turn]
    scores: Sequence[int]


def compare_logs(cards: CardList, path: Path) -> Json:
    """A game counts as one mismatch at most, since all after the first follow from it."""
    games = turns = mismatches = 0
    for number, log in read_logs(path):
        games, turns = games + 1, turns + len(log.battle)
        try:
            compare(cards, log)
        except MismatchError as error:
            mismatches += 1
            print(f"{path}:{number}: {error}")
    return {"games": games, "turns": turns, "mismatches": mismatches}


def read_logs(path: Path) -> Iterator[tuple[int, Log]]:
    """Each game, with its line's number."""
    for number, text in enumerate(path.read_text(encoding="utf-8-sig").splitlines(), 1):
        if not text.strip():
            continue
        try:
            log = _log_of(json.JSONDecoder().raw_decode(text)[0])
        except (ValueError, LookupError, TypeError):
            message = "This is not a referee's log: JSON with errors, outputs and scores."
            raise InputError(Problem("bad-log", message, file=str(path), line=number)) from None
        yield number, log


def _log_of(game: Json) -> Log:
    frames = zip(*(game["errors"][seat] for seat in _SEATS), strict=True)
    turns = [
        Turn(seat, [row.strip() for row in shown.splitlines()], game["outputs"][str(seat)][frame])
        for frame, screens in enumerate(frames)
        for seat, shown in enumerate(screens)
        if shown
    ]
    picks = len(_SEATS) * DECK_SIZE
    return Log(turns[:picks], turns[picks:], [game["scores"][seat] for seat in _SEATS])


def compare(cards: CardList, log: Log) -> None:
    """Raises a MismatchError unless our engine plays the same game."""
    picks = _drafted(cards, log.draft)
    referee = Referee(cards, [_library(seat, picks[seat], log.battle) for seat in (0, 1)])
    scores = _play(referee, log.battle)
    if scores != list(log.scores):
        raise MismatchError(f"The log's scores are {list(log.scores)}, and ours {scores}.")


def _drafted(cards: CardList, draft: Sequence[Turn]) -> list[list[str]]:
    if len(draft) < len(_SEATS) * DECK_SIZE:
        raise MismatchError("The draft is cut short.")
    picks: list[list[str]] = [[], []]
    for picked, turns in enumerate(zip(draft[::2], draft[1::2], strict=True)):
        where = f"Pick {picked + 1}"
        try:
            offer = [cards.cards[row.partition(" ")[0]] for row in turns[0].screen[-OFFERED:]]
            for seat, turn in enumerate(turns):
                _compare_screen(where, turn, seat, draft_screen(seat, picked, offer))
                picks[seat].append(read_pick(turn.answer or "", offer).id)
        except KeyError as error:
            raise MismatchError(f"{where}: the list has no card {error}.") from None
        except UnreadableAnswerError as error:
            raise MismatchError(f"{where}: {error}") from None
    return picks


def _library(seat: int, picks: Sequence[str], battle: Sequence[Turn]) -> list[str]:
    """The order in which the cards were seen in hand, and then those never drawn."""
    seen: dict[str, str] = {}
    for words in (row.split() for turn in battle if turn.seat == seat for row in turn.screen):
        if len(words) == _WORDS_OF_A_CARD and words[2] == str(IN_HAND):
            seen.setdefault(words[1], words[0])
    known = [seen.get(str(copy_number(seat, depth))) for depth in range(DECK_SIZE)]
    drawn = Counter(card for card in known if card)
    if strays := drawn - Counter(picks):
        raise MismatchError(f"Player {seat} draws card {min(strays)} more often than they took it.")
    others = (Counter(picks) - drawn).elements()
    return [card or next(others) for card in known]


def _play(referee: Referee, battle: Sequence[Turn]) -> list[int] | None:
    """Gives the scores, or None if the game goes on."""
    for number, turn in enumerate(battle, 1):
        if number > 1:
            if referee.game.over:
                raise MismatchError(f"Our game is over before turn {number}.")
            referee.end_turn()
        _compare_screen(f"Turn {number}", turn, referee.seat, referee.screen())
        try:
            if turn.answer is None:
                raise UnreadableAnswerError
            moves = read_moves(turn.answer)
        except UnreadableAnswerError as error:
            if number < len(battle):
                raise MismatchError(
                    f"The log goes on after a bad answer in turn {number}."
                ) from error
            return [_GAVE_UP if seat == turn.seat else _LOST for seat in (0, 1)]
        for move in moves:
            referee.make(move)
    if not referee.game.over:
        return None
    return [_WON if seat == referee.winner else _LOST for seat in (0, 1)]


def _compare_screen(where: str, turn: Turn, seat: int, ours: Sequence[str]) -> None:
    if turn.seat != seat:
        raise MismatchError(f"{where} is player {turn.seat}'s in the log, and {seat}'s for us.")
    for number, (logged, own) in enumerate(zip_longest(turn.screen, ours), 1):
        if logged != own:
            raise MismatchError(f"{where}, line {number}: the log has {logged!r}, and we {own!r}.")
