"""Records what the release does, for the tests in this folder.

Run it from the repository's root, with any Python that has pytest and the release (commit
f6247d8) installed:

    RELEASE/.venv/bin/python -m tests.release.record

Record again only to pin more. A pin that fails means that a promise to users is broken.
"""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

import decklab
from tests.release import observations as observe
from tests.release.driving import GAMES, HERE, run, stop_after_the_first_stage, workspace
from tests.release.recordings import RECORDED, STORED, save

STORED_RUNS = {
    "run": "matchup first second --pool small --agent heuristic --agent random --seed 5 --games 40",
    "margin": "matchup first second --pool small --agent aggressive --margin 4",
}


def record_game(game):
    def observed(observation, *arguments):
        with workspace(game):
            return observation(*arguments)

    for observation in (
        observe.exit_statuses,
        observe.verdict_statuses,
        observe.pool_members,
        observe.errors,
        observe.validations,
        observe.comparisons,
        observe.quick_results,
        observe.watched_save,
    ):
        save(f"{game}/{observation.__name__}", observed(observation, game))
    for observation, lines in (
        (observe.matchup, observe.MATCHUPS),
        (observe.replay, observe.REPLAYS),
    ):
        results = {line: observed(observation, line) for line in lines[game]}
        save(f"{game}/{observation.__name__}", results)
    for observation in (observe.study_command, observe.study_function):
        results = {name: observed(observation, game, name) for name in observe.STUDIES}
        save(f"{game}/{observation.__name__}", results)


def store_outputs(game):
    with workspace(game):
        for name, line in STORED_RUNS.items():
            run(f"{line} --out stored/{name}")
        run(f"tune small {observe.QUICKLY} --out stored/tuned")
        with suppress(KeyboardInterrupt):
            options = {"out": "stored/report", "progress": stop_after_the_first_stage()}
            decklab.balance_report(decklab.load_pool("small"), **observe.QUICK, **options)
        shutil.copytree("stored", STORED / game)


def main():
    if Path(decklab.__file__).is_relative_to(HERE.parents[1] / "toolkit"):
        sys.exit("This Python has the checkout's decklab. Use one that has the release.")
    for folder in (RECORDED, STORED):
        shutil.rmtree(folder, ignore_errors=True)
    for game in GAMES:
        (RECORDED / game).mkdir(parents=True)
        record_game(game)
        store_outputs(game)
    save("names", sorted(decklab.__all__))
    save("signatures", observe.signatures())
    save("flags", {command: observe.flags(command) for command in ("", *observe.COMMANDS)})


if __name__ == "__main__":
    main()
