"""Runs a command's work under a progress bar, and prints its result."""

from collections.abc import Callable
from typing import Any

from decklab.render.progress import progress_display
from decklab.render.terminal import print_json
from decklab.studies.results import Interrupted, Result


def run_and_show(
    work: Callable[..., Result], show: Callable[[Any], None], as_json: bool, **keywords: Any
) -> Any:
    """Print and return the result's figures. If interrupted, print what had been found."""

    def print_result(result: Result) -> None:
        if as_json:
            print_json(result.to_dict())
        else:
            show(result.figures)

    try:
        with progress_display() as progress:
            result = work(progress=progress, **keywords)
    except Interrupted as interruption:
        print_result(interruption.result)
        raise
    print_result(result)
    return result.figures
