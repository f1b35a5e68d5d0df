"""Measures small edits to decks against a field, each paired with the unedited deck.

An experiment is an average over edits of some host decks, and over each host's opponents. All
experiments share the hosts' own games, so each costs only the games of its edits.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random

from decklab.model.pool import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate
from decklab.stats.paired import NO_CHANGE, Difference, pooled, sampled
from decklab.studies.efforts import FEWEST_IN_EXPERIMENT
from decklab.studies.evaluate import Variant, evaluate_swaps
from decklab.studies.study import Study

# Past this many pairs of edit and opponent, or with too few blocks for them, some are drawn.
_MOST_TRIALS = 36
# A trial costs more to set up than to play, so very many experiments have fewer each.
_TRIALS_IN_ALL, _FEWEST_TRIALS = 20_000, 16
_TRIALS_IN_MEMORY = 8_000


@dataclass(frozen=True, eq=False)
class Host:
    """A deck to make changes to, and the study's decks that it meets."""

    deck: Deck
    agent: Agent
    opponents: Sequence[int]


@dataclass(frozen=True, eq=False)
class Edit:
    """`make` gives the edited deck, the host's own for no change, or None if it cannot be played.

    The change in score is multiplied by `scale`, and counts in the average by `weight`.
    """

    host: Host
    make: Callable[[], Deck | None]
    weight: float
    scale: float = 1.0


Experiment = Sequence[Edit]
_Pairing = tuple[Host, int]


@dataclass(frozen=True, eq=False)
class _Trial:
    """One edit against one opponent, on blocks that no other trial of its experiment uses."""

    edit: Edit
    deck: Deck
    pairing: _Pairing
    weight: float
    first_block: int
    blocks: int

    @property
    def is_change(self) -> bool:
        return self.deck is not self.edit.host.deck


def hosts_of(study: Study) -> list[Host]:
    return [Host(deck, study.agents[n], study.opponents(n)) for n, deck in enumerate(study.decks)]


def measure(
    study: Study, stage: str, experiments: Iterable[Experiment], blocks: Sequence[int]
) -> list[Estimate | None]:
    """Each experiment's result from about so many blocks, or None if no edit can be played."""
    waiting, results = zip(experiments, blocks, strict=True), list[Estimate | None]()
    at_once = _TRIALS_IN_MEMORY // most_trials(study, max(blocks, default=0), len(blocks))
    while plans := [
        _plan(study, stage, edits, count, most_trials(study, count, len(blocks)))
        for edits, count in islice(waiting, at_once)
    ]:
        changes = _play(study, stage, [t for trials, _ in plans for t in trials if t.is_change])
        results += [_result(trials, is_sample, changes) for trials, is_sample in plans]
    return results


def most_trials(study: Study, blocks: int, experiments: int) -> int:
    """For one of some experiments, which has so many blocks."""
    share = max(_FEWEST_TRIALS, _TRIALS_IN_ALL // max(1, experiments))
    return max(2, min(_MOST_TRIALS, share, blocks // FEWEST_IN_EXPERIMENT))


def _plan(
    study: Study, stage: str, edits: Experiment, blocks: int, most: int
) -> tuple[list[_Trial], bool]:
    """An experiment's trials, and whether they are only a sample."""
    is_sample = sum(len(edit.host.opponents) for edit in edits) > most
    if is_sample:
        # The same draws for every experiment, so that identical cards are measured alike.
        rng = Random(derive_seed(study.seed, stage))
        drawn = rng.choices(edits, [edit.weight for edit in edits], k=most)
        picks = [(edit, rng.choice(edit.host.opponents), 1.0) for edit in drawn]
    else:
        picks = [(e, o, e.weight / len(e.host.opponents)) for e in edits for o in e.host.opponents]
    decks = {edit: edit.make() for edit in dict.fromkeys(pick[0] for pick in picks)}
    total = sum(weight for edit, _, weight in picks if decks[edit])
    used: Counter[_Pairing] = Counter()
    trials = []
    for edit, opponent, weight in picks:
        if deck := decks[edit]:
            pairing = edit.host, opponent
            count = max(FEWEST_IN_EXPERIMENT, round(blocks * weight / total))
            trials.append(_Trial(edit, deck, pairing, weight, used[pairing], count))
            used[pairing] += count
    return trials, is_sample


def _play(study: Study, stage: str, trials: Sequence[_Trial]) -> dict[_Trial, Difference]:
    """Each host plays as many blocks against each opponent as its edits reach."""
    reach: Counter[_Pairing] = Counter()
    for trial in trials:
        reach[trial.pairing] = max(reach[trial.pairing], trial.first_block + trial.blocks)
    field = {pairing: Request(_match(study, stage, *pairing), n) for pairing, n in reach.items()}
    edited = [
        Variant([t.deck], field=[Request(field[t.pairing].match, t.blocks, t.first_block)])
        for t in trials
    ]
    hosts, *played = evaluate_swaps([Variant(), *edited], [*field.values()], study.runner, stage)
    before = dict(zip(field, hosts, strict=True))
    return {
        trial: after.score_change(before[trial.pairing]).scaled(trial.edit.scale)
        for trial, (after,) in zip(trials, played, strict=True)
    }


def _match(study: Study, stage: str, host: Host, opponent: int) -> Match:
    rival = study.decks[opponent]
    seed = derive_seed(study.seed, stage, host.deck.name, rival.name)
    return Match([host.deck, rival], [host.agent, study.agents[opponent]], seed, [host.deck])


def _result(
    trials: Sequence[_Trial], is_sample: bool, changes: Mapping[_Trial, Difference]
) -> Estimate | None:
    if not trials:
        return None
    if not (is_sample or any(trial.is_change for trial in trials)):
        return NO_CHANGE
    parts = [changes.get(trial, Difference(0.0, 0.0, trial.blocks)) for trial in trials]
    change = sampled(parts) if is_sample else pooled(parts, [trial.weight for trial in trials])
    return replace(change, low=max(-1.0, change.low), high=min(1.0, change.high))
