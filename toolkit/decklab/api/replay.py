"""`replay`: one game of a matchup as text, as JSON, and as a page."""

from collections.abc import Sequence

from decklab.api import input_files
from decklab.decks.legality import warn_about
from decklab.errors import InputError
from decklab.formats import Json
from decklab.formats.outputs import OutputFile, PathLike
from decklab.model.escaping import printable
from decklab.model.pool import Deck
from decklab.players.agents import AgentNames
from decklab.render.replay import replay_page, text_lines
from decklab.run.match import Match, checked_match
from decklab.run.practice import Practice
from decklab.studies.matchups import MAX_GAMES
from decklab.studies.replay import Recording, record
from decklab.studies.results import to_json


class ReplayResult:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def to_dicts(self) -> list[Json]:
        """The lines that the command prints with `--json`: each decision, then the result."""
        return list(to_json([*self._recording.decisions, self._recording.result]))

    def to_text(self) -> str:
        return "".join(f"{printable(line)}\n" for line in text_lines(self._recording))


def replay(
    decks: Sequence[Deck],
    *,
    index: int = 0,
    seed: int = 0,
    agent: AgentNames | None = None,
    practice: int = 0,
    html: PathLike | None = None,
) -> ReplayResult:
    """Game number `index` of the matchup with the same decks, seed and agents."""
    page = None if html is None else OutputFile(html, input_files(decks))
    recording = record(match_to_replay(decks, index, seed, agent, practice), index)
    if page:
        page.write(replay_page(recording))
    return ReplayResult(recording)


def match_to_replay(
    decks: Sequence[Deck], index: int, seed: int, agent: AgentNames | None, practice: int
) -> Match:
    match = checked_match(decks, agent, seed)
    warn_about(decks)
    if not 0 <= index < MAX_GAMES:
        raise InputError(f"index must be from 0 to {MAX_GAMES - 1:,}, not {index:,}.")
    return Practice(decks[0].pool, practice).given_to_all(match)
