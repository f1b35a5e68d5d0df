"""Loops of cards: those that the texts allow, and those in which games were seen to end."""

from collections.abc import Iterator, Sequence
from itertools import cycle, islice

import numpy as np

from decklab.engine.events import Cast
from decklab.model.card import Card
from decklab.model.loop import Loop
from decklab.model.tokens import tokens_of
from decklab.run.simulator import Simulator
from decklab.stats.intervals import ScoreSums
from decklab.studies import efforts
from decklab.studies.balance.findings import Finding
from decklab.studies.study import Pair, Study

# A loop outranks any matchup once a deck holds it or a game has shown it.
_SIZE_IN_PLAY, _SIZE_ON_PAPER = 0.5, 0.1


def loop_findings(study: Study) -> Iterator[Finding]:
    held = {
        deck.name: [*(card for card, _ in deck.entries()), *tokens_of(deck)] for deck in study.decks
    }
    loops: dict[frozenset[Card], Loop] = {}
    for group in (*held.values(), sorted(study.pool.cards, key=lambda card: card.id)):
        loops = {frozenset(loop.cards): loop for loop in study.game.loops(group)} | loops
    blocks = _last_loops(study)
    seen = {cards for block in blocks for cards in block if cards}
    for cards in sorted(seen, key=lambda cards: (len(cards), sorted(card.id for card in cards))):
        # Cards that only watch a known loop take steps too.
        if not any(_actors(study, known) <= cards for known in loops):
            loops[cards] = Loop(sorted(cards, key=lambda card: card.id))
    for cards, loop in loops.items():
        holders = [name for name, own in held.items() if cards <= set(own)]
        actors = _actors(study, cards)
        times = np.array([sum(actors <= ended for ended in block) for block in blocks])
        yield _finding(study, loop, holders, times)


def _finding(study: Study, loop: Loop, holders: Sequence[str], times: np.ndarray) -> Finding:
    text = str(loop)
    if holders:
        text += f" The loop is in {', '.join(holders)}."
    share = ScoreSums.of(times, np.full(len(times), 2)).score(even=0) if times.any() else None
    if share:
        text += f" It was seen to end {share.as_percent()} of all games."
    text += ' Unless that is meant, add "once per turn" or a cost.'
    size = (_SIZE_IN_PLAY if holders or share else _SIZE_ON_PAPER) + (share.value if share else 0)
    ids = [card.id for card in loop.cards]
    return Finding("loop", ids[0], text, size, share, cards=ids)


def _actors(study: Study, cards: frozenset[Card]) -> frozenset[Card]:
    """A token with no text of its own takes no step."""
    return frozenset(filter(study.game.rules_text, cards))


def _last_loops(study: Study) -> list[list[frozenset[Card]]]:
    """For each game of each block, the cards that were looping as it ended."""
    pairs = list(islice(cycle(study.sample.meetings), study.blocks(efforts.LOOPS)))
    return [block for pair in sorted(set(pairs)) for block in _play(study, pair, pairs.count(pair))]


def _play(study: Study, pair: Pair, blocks: int) -> Iterator[list[frozenset[Card]]]:
    match = study.match("Loops", *pair)
    simulator = Simulator(match.pack())
    narrator = match.game.narrator(simulator.game, Cast(match.decks))

    def looping(number: int) -> frozenset[Card]:
        simulator.play(number, 1)
        cards = set[Card]()
        if narrator.looping():  # Move by move, to leave out all that came before the loop.
            simulator.deal(number)
            simulator.begin()
            while not simulator.over:
                simulator.take(simulator.decide_interruptibly())
                cards = cards.union(now) if (now := narrator.looping()) else set()
        return frozenset(cards)

    return ([looping(2 * block), looping(2 * block + 1)] for block in range(blocks))
