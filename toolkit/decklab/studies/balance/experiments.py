"""Measures small edits to decks against a field, each paired with the unedited deck.

An experiment is an average over edits of some host decks, and over each host's opponents. All
experiments share the hosts' own games, so each costs only the games of its edits.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from decklab.model.pool import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate
from decklab.stats.paired import NO_CHANGE, Difference, pooled, sampled
from decklab.studies.efforts import FEWEST_IN_EXPERIMENT
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.study import Study

# Past this many pairs of edit and opponent, or with too few blocks for them, some are drawn.
_MOST_TRIALS = 120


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
    study: Study, stage: str, experiments: Sequence[Experiment], blocks: Sequence[int]
) -> list[Estimate | None]:
    """Each experiment's result from about so many blocks, or None if no edit can be played."""
    plans = [_plan(study, stage, *pair) for pair in zip(experiments, blocks, strict=True)]
    changes = _play(study, stage, [t for trials, _ in plans for t in trials if t.is_change])
    return [_result(trials, is_sample, changes) for trials, is_sample in plans]


def _plan(study: Study, stage: str, edits: Experiment, blocks: int) -> tuple[list[_Trial], bool]:
    """An experiment's trials, and whether they are only a sample."""
    most = max(2, min(_MOST_TRIALS, blocks // FEWEST_IN_EXPERIMENT))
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
    hosts, *played = evaluate([Variant(), *edited], list(field.values()), study.runner, stage)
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
