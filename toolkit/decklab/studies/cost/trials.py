"""Plays versions of one card in its decks, against the same deals with other cards in its place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

from decklab.decks.copies import MIDDLE, emptied_of, filled_with
from decklab.decks.legality import is_legal
from decklab.errors import InputError
from decklab.model.card import Card
from decklab.model.escaping import shortened
from decklab.model.pool import Deck
from decklab.model.tokens import tokens_of
from decklab.run.batches import Request
from decklab.run.match import Match, derive_seed
from decklab.stats.intervals import Estimate, Z, mean_score
from decklab.stats.paired import pooled
from decklab.studies.balance.experiments import Host, hosts_of, most_trials
from decklab.studies.balance.impact import hosts_for
from decklab.studies.efforts import COST_RIVALS, Budget
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.study import Study

_MOST_HOSTS, _MOST_RIVALS = 8, 8
# Past this, a matchup is decided whatever the card does.
_LOPSIDED = 0.3
_NEARLY_SURE = 0.01


@dataclass(frozen=True)
class Trials:
    """The `hosts` are measured against themselves without the card, if they `can_drop` it.

    Otherwise, as with a hero or a token, their plain score against the other decks counts.
    """

    card: Card
    hosts: Sequence[Host]
    can_drop: bool

    def allow(self, study: Study, version: Card) -> bool:
        """Whether each deck stays legal with it, and can play it if it can play the real card."""
        can_use, decks = study.game.can_use, [filled_with(at.deck, self.card) for at in self.hosts]
        edited = (deck._detached(edits=[version]) for deck in decks)
        return all(
            is_legal(new) and (can_use(new, version) or not can_use(old, self.card))
            for old, new in zip(decks, edited, strict=True)
        )

    def scores(
        self, study: Study, stage: str, versions: Sequence[Card], budget: Budget
    ) -> list[Estimate]:
        """The same stage and budget deal the same games, whichever versions are played."""
        field, lists = self._field(study, stage, study.blocks(budget))
        variants = [
            Variant(field=[_led_by(*at, version) for at in zip(field, lists, strict=True)])
            for version in versions
        ]
        if not self.can_drop:
            played = evaluate(variants, field, study.runner, stage)
            return [mean_score([games.score() for games in row]) for row in played]
        without, *played = evaluate([Variant(), *variants], field, study.runner, stage)
        return [_as_if_even(row, without) for row in played]

    def _field(self, study: Study, stage: str, blocks: int) -> tuple[list[Request], list[Deck]]:
        """Many short matches, so that the card takes each other card's place in turn."""
        each = ceil(most_trials(study, blocks, 1) / len(self.hosts))
        count, field, lists = ceil(blocks / each / len(self.hosts)), [], []
        for host in self.hosts:
            rivals = [*(study.decks[at] for at in host.opponents), *[None] * self.can_drop]
            for number in range(each):
                without, full = self._lists(host.deck, (number + 0.5) / each)
                rival = rivals[number % len(rivals)] or without
                seed = derive_seed(study.seed, stage, host.deck.name, number)
                match = Match([without, rival], [study.agents[0]] * 2, seed, [without])
                field.append(Request(match, count))
                lists.append(full)
        return field, lists

    def _lists(self, deck: Deck, turn: float) -> tuple[Deck, Deck]:
        """Without the card and with it. A host was chosen for being legal at the middle turn."""
        full = filled_with(deck, self.card, turn)
        without = emptied_of(deck, self.card, turn) if self.can_drop else full
        return (without, full) if without and is_legal(full) else self._lists(deck, MIDDLE)


def trials_of(study: Study, card: Card) -> Trials:
    """In the lists that hold it, or else those that could, or else one that is made for it."""
    holders = [
        host
        for host in hosts_of(study)
        if card.id in host.deck.counts or card in tokens_of(host.deck)
    ]
    hosts = holders[:_MOST_HOSTS] or _newcomers_hosts(study, card)
    if not (hosts := [host for host in hosts if is_legal(filled_with(host.deck, card))]):
        raise InputError(
            f"No legal deck was found that can use {shortened(study.pool.label(card))}. "
            "Give one that holds it, or that creates it, with --deck."
        )
    if droppers := [host for host in hosts if emptied_of(host.deck, card)]:
        return Trials(card, [_with_even_rivals(study.screening, at, card) for at in droppers], True)
    return Trials(card, hosts, False)


def _newcomers_hosts(study: Study, card: Card) -> list[Host]:
    hosts = hosts_for(study, [card])[card.id]
    if study.game.is_shuffled(card):
        return hosts
    # A hero takes another's place, in a list that stays legal.
    return list(filter(None, (_headed_by(host, card) for host in hosts)))


def _headed_by(host: Host, card: Card) -> Host | None:
    deck = host.deck
    others = {at.id: copies for at, copies in deck.entries() if at.type != card.type}
    headed = Deck(deck.name, deck.pool, {**others, card.id: 1})
    return replace(host, deck=headed) if is_legal(headed) else None


def _with_even_rivals(study: Study, host: Host, card: Card) -> Host:
    """None that holds the card: if it is broken, it would end games before a dearer copy is played.

    One rival is always left, which is the host's own list without it.
    """
    without, stage = emptied_of(host.deck, card), "Choosing opponents"
    assert without
    others = (at for at in host.opponents if study.decks[at] is not host.deck)
    rivals = [at for at in others if card.id not in study.decks[at].counts][:_MOST_RIVALS]
    seed, blocks = derive_seed(study.seed, stage), study.blocks(COST_RIVALS)
    matches = (Match([without, study.decks[at]], [study.agents[0]] * 2, seed) for at in rivals)
    (played,) = evaluate([Variant()], [Request(at, blocks) for at in matches], study.runner, stage)
    leads = {at: games.score().value - 0.5 for at, games in zip(rivals, played, strict=True)}
    return replace(host, opponents=[at for at in rivals if abs(leads[at]) <= _LOPSIDED])


def _led_by(request: Request, deck: Deck, version: Card) -> Request:
    """Only this deck has the edited card: a rival that holds it keeps the real one."""
    decks = [deck._detached(edits=[version]), request.match.decks[1]]
    return replace(request, match=replace(request.match, decks=decks))


def _as_if_even(played: Sequence[Games], without: Sequence[Games]) -> Estimate:
    """The card multiplies its decks' odds. This is the score of an even deck, with that factor."""
    change = pooled([new.score_change(old) for new, old in zip(played, without, strict=True)])
    before = mean_score([games.score() for games in without]).value
    before = min(1 - _NEARLY_SURE, max(_NEARLY_SURE, before))

    def even(gain: float) -> float:
        after = min(1.0, max(0.0, before + gain))
        return after * (1 - before) / (after * (1 - before) + before * (1 - after))

    low, high = even(change.low), even(change.high)
    return Estimate(even(change.value), low, high, (high - low) / (2 * Z))
