"""Measures small changes to decks against a field, each paired with the unchanged deck.

An experiment is an average over variants of some host decks, and over each host's opponents. All
experiments share the hosts' own games, so each costs only the games of its variants.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from decklab.model.deck import Deck
from decklab.players.agents import Agent
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate
from decklab.studies.paired import NO_CHANGE, Difference, pooled, sampled, score_difference
from decklab.studies.study import Study

# Past this many pairs of variant and opponent, or with too few blocks for them, some are drawn.
_MOST_CELLS = 120
_FEWEST_BLOCKS = 8


@dataclass(frozen=True, eq=False)
class Host:
    """A deck to make changes to, and the study's decks that it meets."""

    deck: Deck
    agent: Agent
    opponents: Sequence[int]


@dataclass(frozen=True, eq=False)
class Variant:
    """`make` gives the changed deck, the host's own for no change, or None if it cannot be played.

    The change in score is multiplied by `scale`, and counts in the average by `weight`.
    """

    host: Host
    make: Callable[[], Deck | None]
    weight: float
    scale: float = 1.0


Experiment = Sequence[Variant]


@dataclass(frozen=True)
class _Cell:
    """One variant against one opponent, on blocks that no other cell of its experiment uses."""

    variant: Variant
    deck: Deck
    opponent: int
    weight: float
    first_block: int
    blocks: int

    @property
    def is_change(self) -> bool:
        return self.deck is not self.variant.host.deck


def hosts_of(study: Study) -> list[Host]:
    return [Host(deck, study.agents[n], study.opponents(n)) for n, deck in enumerate(study.decks)]


def measure(
    study: Study, stage: str, experiments: Sequence[Experiment], blocks: Sequence[int]
) -> list[Estimate | None]:
    """Each experiment's result from about so many blocks, or None if no variant can be played."""
    plans = [_plan(study, stage, *pair) for pair in zip(experiments, blocks, strict=True)]
    baselines = _play_baselines(study, stage, [cell for cells, _ in plans for cell in cells])
    changes = [cell for cells, _ in plans for cell in cells if cell.is_change]
    requests = [
        Request(_match(study, stage, c.variant.host, c.opponent, c.deck), c.blocks, c.first_block)
        for c in changes
    ]
    differences: dict[int, Difference] = {}
    for index, played in study.runner.each(stage, requests):
        cell = changes[index]
        before = baselines[cell.variant.host, cell.opponent][2 * cell.first_block :][
            : 2 * cell.blocks
        ]
        differences[id(cell)] = score_difference(before, played.outcomes).scaled(cell.variant.scale)
    return [_result(cells, is_sample, differences) for cells, is_sample in plans]


def _plan(study: Study, stage: str, variants: Experiment, blocks: int) -> tuple[list[_Cell], bool]:
    """An experiment's cells, and whether they are only a sample."""
    most = max(2, min(_MOST_CELLS, blocks // _FEWEST_BLOCKS))
    is_sample = sum(len(variant.host.opponents) for variant in variants) > most
    if is_sample:
        # The same draws for every experiment, so that identical cards are measured alike.
        dice = Random(derive_seed(study.seed, stage))
        drawn = dice.choices(variants, [variant.weight for variant in variants], k=most)
        picks = [(variant, dice.choice(variant.host.opponents), 1.0) for variant in drawn]
    else:
        picks = [
            (v, o, v.weight / len(v.host.opponents)) for v in variants for o in v.host.opponents
        ]
    decks = {variant: variant.make() for variant in dict.fromkeys(pick[0] for pick in picks)}
    total = sum(weight for variant, _, weight in picks if decks[variant])
    used: Counter[tuple[Host, int]] = Counter()
    cells = []
    for variant, opponent, weight in picks:
        if deck := decks[variant]:
            count = max(_FEWEST_BLOCKS, round(blocks * weight / total))
            cells.append(
                _Cell(variant, deck, opponent, weight, used[variant.host, opponent], count)
            )
            used[variant.host, opponent] += count
    return cells, is_sample


def _match(study: Study, stage: str, host: Host, opponent: int, deck: Deck | None = None) -> Match:
    rival = study.decks[opponent]
    seed = derive_seed(study.seed, stage, host.deck.name, rival.name)
    match = Match([host.deck, rival], [host.agent, study.agents[opponent]], seed)
    return match if deck is None else replace(match, decks=[deck, rival], baselines=[host.deck])


def _play_baselines(
    study: Study, stage: str, cells: list[_Cell]
) -> dict[tuple[Host, int], np.ndarray]:
    needed: Counter[tuple[Host, int]] = Counter()
    for cell in (cell for cell in cells if cell.is_change):
        key = cell.variant.host, cell.opponent
        needed[key] = max(needed[key], cell.first_block + cell.blocks)
    requests = [Request(_match(study, stage, *key), blocks) for key, blocks in needed.items()]
    return dict(zip(needed, (p.outcomes for p in study.runner.play(stage, requests)), strict=True))


def _result(
    cells: list[_Cell], is_sample: bool, differences: dict[int, Difference]
) -> Estimate | None:
    if not cells:
        return None
    if not (is_sample or any(cell.is_change for cell in cells)):
        return NO_CHANGE
    parts = [differences.get(id(cell), Difference(0.0, 0.0, cell.blocks)) for cell in cells]
    return sampled(parts) if is_sample else pooled(parts, [cell.weight for cell in cells])
