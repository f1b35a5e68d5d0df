"""Draws a report's charts and packs its replays in a thread, while its games are played."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from decklab.advice.report import Report
from decklab.formats import Json
from decklab.render.colours import deck_colours
from decklab.render.viewer import viewer_data
from decklab.run.simulator import result_of
from decklab.studies.replay import Recording

if TYPE_CHECKING:
    from decklab.render.charts.drawing import Chart

T = TypeVar("T")


class Pictures(NamedTuple):
    charts: dict[str, "Chart"]
    replays: dict[int, Json]


class Illustrator:
    """`titles` are those of the charts, by name."""

    _early: Future[Pictures]

    def __init__(self, titles: Mapping[str, str]) -> None:
        self._titles, self._thread, self._is_open = titles, ThreadPoolExecutor(1), True
        self._drawing = self._thread.submit(_load_drawing)

    def begin(self, draft: Report, games: Iterable[tuple[int, Recording]]) -> None:
        """`games` gives the rows of the typical games that can be watched, with recordings."""
        self._early = self._thread.submit(self._illustrate, draft, games)

    def finish(self, report: Report) -> Pictures:
        """With the charts for which the draft had nothing to show."""
        charts, replays = result_of(self._early)
        left = [(name, title) for name, title in self._titles.items() if name not in charts]
        charts |= self._drawing.result()(left, report)
        return Pictures({name: charts[name] for name in self._titles if name in charts}, replays)

    def close(self) -> None:
        """Unfinished work is dropped, so that Ctrl-C waits for one chart at most."""
        self._is_open = False
        self._thread.shutdown()

    def _illustrate(self, draft: Report, games: Iterable[tuple[int, Recording]]) -> Pictures:
        charts = self._drawing.result()(self._while_open(self._titles.items()), draft)
        colours = deck_colours(deck.name for deck in draft.decks)
        replays = {row: viewer_data(game, colours=colours) for row, game in self._while_open(games)}
        return Pictures(charts, replays)

    def _while_open(self, work: Iterable[T]) -> Iterator[T]:
        return takewhile(lambda _: self._is_open, work)


def _load_drawing() -> Callable[[Iterable[tuple[str, str]], Report], dict[str, "Chart"]]:
    """Matplotlib takes half a second to import, and the first games need not wait for it."""
    from decklab.render.charts.report import draw_charts

    return draw_charts
