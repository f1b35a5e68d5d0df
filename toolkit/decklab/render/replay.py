"""`replay`: one game of a matchup as text, as JSON, and as a page."""

import copy
from collections.abc import Sequence

from decklab.errors import InputError
from decklab.formats.outputs import OutputFile, PathLike
from decklab.games.loading import input_files
from decklab.model.deck import Deck
from decklab.model.text import printable
from decklab.players.agents import DEFAULT_AGENT, AgentNames
from decklab.render.pages import fill_template
from decklab.render.viewer import viewer_data
from decklab.run.match import checked_match
from decklab.studies.matchups import MAX_GAMES
from decklab.studies.replay import Recording
from decklab.studies.results import Json


class ReplayResult:
    def __init__(self, recording: Recording) -> None:
        self._recording = recording

    def to_dicts(self) -> list[Json]:
        """The lines that the command prints with `--json`: each decision, then the result."""
        return copy.deepcopy([*self._recording.decisions, self._recording.result])

    def to_text(self) -> str:
        return "".join(f"{printable(line)}\n" for line in self._recording.text_lines())


def replay(
    decks: Sequence[Deck],
    *,
    index: int = 0,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    html: PathLike | None = None,
) -> ReplayResult:
    """Game number `index` of the matchup with the same decks, seed and agents."""
    match = checked_match(decks, agent, seed)
    if not 0 <= index < MAX_GAMES:
        raise InputError(f"index must be from 0 to {MAX_GAMES - 1:,}, not {index:,}.")
    page = None if html is None else OutputFile(html, input_files(decks))
    recording = Recording(match, index)
    if page:
        game = viewer_data(recording)
        page.write(fill_template("replay.html", game=game))
    return ReplayResult(recording)
