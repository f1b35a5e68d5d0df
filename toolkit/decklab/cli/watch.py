"""`decklab watch`"""

import decklab
from decklab.cli import options
from decklab.errors import DecklabError
from decklab.formats.assignments import parse_assignments, parse_changes
from decklab.render.terminal import complain, print_json, say


def watch(
    pool: options.Pool,
    band: options.Band = None,
    effort: options.Effort = "quick",
    only: options.OnlyDecks = None,
    agent: options.Agents = None,
    practice: options.StudyPractice = None,
    rules: options.Rules = None,
    changes: options.Changes = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    cluster: options.Cluster = None,
    as_json: options.AsJson = False,
) -> None:
    """On every save of a pool's files, show what changed and what it did."""
    from decklab.render.comparison import show_comparison, show_first_look

    saves = decklab.watch(
        pool,
        decks=only or (),
        rules=parse_assignments(rules or []),
        changes=parse_changes(changes or []),
        band=options.parse_band(band),
        effort=effort,
        first_look=None if as_json else lambda rough: show_first_look(rough.figures),
        **options.playing(agent, practice, seed, jobs, cluster),
    )
    say(f"Watching {pool}. Save a change, or press Ctrl-C to stop.", stderr=True)
    for save in saves:
        if isinstance(save, DecklabError):
            complain(save.problems)
            say("Still watching. The next save is compared with the last good one.", stderr=True)
        elif as_json:
            print_json(save.to_dict(), indent=None)
        else:
            say()
            show_comparison(save.figures)
