"""A report's advice: a few edits, each played alone and with the rest, on fresh deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot
from typing import ClassVar, Literal, get_args

from decklab.advice.choosing import MOST_CARDS, Chosen, broken_cards, choose_patch
from decklab.advice.curbs import reason_for
from decklab.advice.left_alone import LeftAlone, left_alone
from decklab.formats import Json
from decklab.model.balance import Balance
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.optimize.metagame.known_decks import changed_pool
from decklab.optimize.patches.pruning import without
from decklab.optimize.patches.review import SPOILING, UNSPOILED
from decklab.optimize.patches.space import Change, Patch, extended, is_locked, open_parameters
from decklab.stats.intervals import Estimate
from decklab.stats.paired import pooled
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts, results
from decklab.studies.balance.impact import impact_of
from decklab.studies.balance.oversized import play_duels
from decklab.studies.balance.standouts import Standing, Standout, each_copy
from decklab.studies.evaluate import Variant, evaluate
from decklab.studies.field import Field, each_matchup_once, play_pairs
from decklab.studies.lengths import MeanTurns, mean_length, range_text, turns_in
from decklab.studies.results import Inline, Internal
from decklab.studies.study import Pair, Study
from decklab.studies.validation import described

_STAGE = "Playing the advice"

Purpose = Literal["broken-card", "best-deck", "matchups"]
"""In the order in which edits are shown."""
Outcome = Literal["not-needed", "enough", "not-enough", "none-found"]


@dataclass(frozen=True)
class Edit:
    """`does` says what it did when played with the others, and alone.

    `alone` is how far it moves its figure with no other edit. By its `purpose`, that is a broken
    card's impact, the best deck's score or a list's. `card` has the card's columns and text before
    it, and its `text_after`. A rule has no card.
    """

    change: Inline[Change]
    label: Internal[str]
    card: Internal[Json]
    purpose: Purpose
    why: str
    does: str
    alone: results.Change
    command: str | None = None


@dataclass(frozen=True)
class PatchedMatchup:
    deck: str
    opponent: str
    before: float
    after: Estimate
    verdict: Verdict
    touched: bool


@dataclass(frozen=True)
class Advice:
    """`changes` are the most useful first, and `pool` has them all. `text` sums it up.

    `left_alone` are the other cards that are too strong, and `built` the decks met on the way.
    """

    spoiling: ClassVar[str] = SPOILING

    pool: Internal[Pool]
    outcome: Outcome
    text: str
    mean_turns: MeanTurns
    changes: Sequence[Edit] = ()
    matchups: Sequence[PatchedMatchup] = ()
    left_alone: Sequence[LeftAlone] = ()
    built: Internal[Sequence[Deck]] = ()
    command: str | None = None

    @property
    def worst_first(self) -> list[PatchedMatchup]:
        """Each matchup once, as the deck that was ahead sees it."""
        return each_matchup_once(sorted(self.matchups, key=lambda row: -row.before))


def advise(
    field: Field,
    standing: Standing,
    standouts: Sequence[Standout],
    band: Band,
    for_lists: bool,
    dominant: Deck | None = None,
) -> Advice:
    """Matchups are balanced only `for_lists`: decks made at random are nobody's design.

    A `dominant` deck is one that was built, and that the lists cannot stand against.
    """
    study, verdicts = field.study, {band.verdict(field.score(*pair)) for pair in field.study.pairs}
    broken = broken_cards(field, standing, standouts, band)
    is_lopsided = for_lists and "lopsided" in verdicts
    turns = mean_length(turns_in(field).values()).value
    unchanged = MeanTurns(turns, turns)
    if not (broken or is_lopsided or dominant):
        text = (
            "No card needs changing: none is far too strong"
            + ", and no matchup is lopsided" * for_lists
        )
        doubt = " Some matchups are undecided, and a higher effort may settle them."
        text = f"{text}.{doubt * (for_lists and 'undecided' in verdicts)}"
        return Advice(study.pool, "not-needed", text, unchanged)

    def advised(to_even: bool) -> Advice | None:
        chosen = choose_patch(field, standing, standouts, band, to_even, dominant)
        if not (any(chosen.edits.patch) or (chosen.curbs and chosen.curbs.besides_numbers)):
            return None
        return _Confirmation(field, chosen, broken, band).advice(for_lists, is_lopsided)

    advice = advised(is_lopsided)
    # A search among matchups that were never seen to be lopsided would only chase noise.
    if advice and advice.outcome == "not-enough" and not (is_lopsided or dominant):
        advice = advised(to_even=True)
    text = f"No edit to a few cards was seen to help {UNSPOILED}. "
    text += "A higher effort may find one, and " * (study.effort.scale < 1)
    text += "decklab tune can change more."
    advice = advice or Advice(
        study.pool, "none-found", text * (is_lopsided or bool(dominant)), unchanged
    )
    edited = {edit.change.id for edit in advice.changes}
    unmended = [_unmended(study, found.card) for found in broken if found.card.id not in edited]
    is_short = bool(unmended) or advice.outcome != "enough"
    bounds = [_bounds(study.pool.balance)] * is_short
    text = " ".join([advice.text, *unmended, *bounds]).strip()
    others = [at.card for at in standouts if at.side > 0 and at not in broken and advice.changes]
    left = [left_alone(study, card, dominant) for card in others if card.id not in edited]
    return replace(advice, text=text, left_alone=left)


def _unmended(study: Study, card: Card) -> str:
    fault = f"{study.pool.label(card)} is far too strong"
    if is_locked(study, card):
        return f"{fault}, but it is locked, so no edit to it was tried."
    if open_parameters(study, card) != study.game.parameters(card):
        return f"{fault}. Some of its numbers are locked, and no other mends that {UNSPOILED}."
    return f"{fault}, and no number on it mends that {UNSPOILED}. Change what it does."


def _bounds(balance: Balance) -> str:
    """What else held the advice back, where it falls short."""
    kept = ["your locks"] * bool(balance.locks)
    kept += [f"changes of {' or '.join(balance.only_stats)} only"] * bool(balance.only_stats)
    kept += [f"games of {range_text(balance.length)}"] if balance.length else []
    return f"The advice keeps to {', and to '.join(kept)}." * bool(kept)


class _Confirmation:
    """The search's own scores flatter what it picked, so all that is shown is measured anew.

    Where a matchup stood before is the `field`'s figure, as everywhere else in the report.
    """

    def __init__(
        self, field: Field, chosen: Chosen, broken: Sequence[Standout], band: Band
    ) -> None:
        self._field, self._study, self._band = field, field.study, band
        self._space, (self._patch, self._gains), self._pairs, self._curbs = chosen
        self._numbers = tuple(self._space.changes(self._patch))
        self._others = self._curbs.besides_numbers if self._curbs else ()
        self._broken = {found.card.id: found for found in broken}

    def advice(self, for_lists: bool, was_lopsided: bool) -> Advice | None:
        """None if the patch did not help after all."""
        played = self._touched_matchups()
        after = {pair: played.score(*pair) for pair in played.study.pairs if pair in played.tallies}
        ranked = [self._edit(index) for index, change in enumerate(self._patch) if change]
        ranked += map(self._for_best_deck, self._others)
        ranked.sort(key=lambda at: (get_args(Purpose).index(at[1].purpose), -at[0]))
        edits = [edit for _, edit in ranked]
        before = [self._field.score(*pair) for pair in after]
        is_no_evener = _unevenness(after.values()) >= _unevenness(before)
        if is_no_evener and edits[0].purpose == "matchups":
            return None
        rows = [row for pair in self._study.pairs for row in self._rows(pair, after.get(pair))]
        left = sum(row.verdict == "lopsided" for row in rows) // 2 * for_lists
        outcome: Outcome = "not-enough" if left else "enough"
        highest = max((row.after.value for row in rows if for_lists), default=None)
        text = _summary(edits, left, was_lopsided, highest)
        was = turns_in(self._field)
        turns = (mean_length(at.values()).value for at in (was, {**was, **turns_in(played)}))
        pool = changed_pool(played.study.pool, self._others)
        built = self._curbs.known.decks if self._curbs else ()
        return Advice(pool, outcome, text, MeanTurns(*turns), edits, rows, built=built)

    def _touched_matchups(self) -> Field:
        study, edited = self._space.patched_study(self._patch), self._space.edited(self._patch)
        pairs = [p for p in study.meetings if any(edited.keys() & study.decks[n].counts for n in p)]
        blocks = [study.blocks(efforts.ADVICE_PATCH, parts=len(pairs))] * len(pairs)
        return play_pairs(study, _STAGE, pairs, blocks)

    def _rows(self, pair: Pair, patched: Estimate | None) -> Iterator[PatchedMatchup]:
        before, touched = self._field.score(*pair), patched is not None
        (deck, opponent), after = (self._study.decks[at].name for at in pair), patched or before
        verdict = self._band.verdict(after)
        yield PatchedMatchup(deck, opponent, before.value, after, verdict, touched)
        yield PatchedMatchup(opponent, deck, 1 - before.value, after.complement(), verdict, touched)

    def _edit(self, index: int) -> tuple[float, Edit]:
        """One edit to a number, after the good that it does."""
        alone = extended(self._space.no_change, {index: self._patch[index]})
        (change,) = self._space.changes(alone)
        if index in self._gains:
            good = self._gains[index].sum()
            return good, self._told(change, "matchups", *self._about_matchup(index, alone))
        if change.id in self._space.levelled:
            found, edited = self._broken[change.id], self._space.patched_study(alone)
            return found.judged.value, self._told(
                change, "broken-card", *_about_broken(found, edited)
            )
        is_boost = self._space.parameters[index].parameter.way * self._patch[index] > 0
        return self._for_best_deck(change, is_boost)

    def _for_best_deck(self, change: Change, is_boost: bool = False) -> tuple[float, Edit]:
        assert self._curbs
        known, every = self._curbs.known, (*self._numbers, *self._others)
        on_top = known.effect(tuple(at for at in every if at != change), every)
        by_itself = known.effect((), (change,))
        does = _does("the best deck", "the lists", on_top, by_itself, is_alone=len(every) == 1)
        why = reason_for(change, self._study, known.decks, is_boost)
        return -on_top.value, self._told(change, "best-deck", why, does, by_itself)

    def _told(self, change: Change, purpose: Purpose, why: str, does: str, alone: Estimate) -> Edit:
        pool, label, columns = self._study.pool, "", {}
        if card := pool.by_id.get(change.id):
            after = self._study.game.rules_text(changed_pool(pool, (change,)).by_id[card.id])
            label, columns = pool.label(card), {**described(pool, card), "text_after": after}
        return Edit(change, label, columns, purpose, why, does, results.Change(alone))

    def _about_matchup(self, index: int, alone: Patch) -> tuple[str, str, Estimate]:
        """Why an edit is made, and what it does, in the matchup where it helps most."""
        space, study, card_id = self._space, self._study, self._space.parameters[index].card.id
        gains = self._gains[index]
        # A last gain beyond the matchups' is in the length of a game.
        is_for_length = gains.argmax() == len(self._pairs)
        held = [any(card_id in study.decks[at].counts for at in pair) for pair in self._pairs]
        pair = self._pairs[max(range(len(held)), key=lambda at: (held[at], gains[at]))]
        deck, opponent = sorted(pair, key=lambda at: -study.decks[at].counts.get(card_id, 0))
        patches = [space.no_change, alone, without(space, self._patch, index), self._patch]
        pools = [Variant(pool=space.patched_pool(patch)) for patch in patches]
        field = study.field(
            "Playing each edit", [(deck, opponent)], study.blocks(efforts.ADVICE_EDIT)
        )
        (none,), (one,), (others,), (every,) = evaluate(pools, field, study.runner, _STAGE)
        by_itself, on_top = pooled([one.score_change(none)]), pooled([every.score_change(others)])

        was, copies = self._field.score(deck, opponent).value, study.decks[deck].counts[card_id]
        name, rival = study.decks[deck].name, study.decks[opponent].name
        # A small edit's measured change may have the wrong sign by luck.
        is_boost = (space.parameters[index].parameter.way * self._patch[index] or on_top.value) > 0
        fault = "weak" if is_boost else "strong"
        has = f"{name} has {copies} {'copy' if copies == 1 else 'copies'} of it"
        why = f"{has}, and the other edits would leave it too {fault} against {rival}."
        if (was < 0.5) == is_boost:
            why = f"{has}, and is too {fault} against {rival}, at {was:.0%}."
        if is_for_length:
            why = "The other edits would take games away from the length that you want."
        return why, _does(name, rival, on_top, by_itself, self._patch == alone), by_itself


def _does(deck: str, rival: str, on_top: Estimate, by_itself: Estimate, is_alone: bool) -> str:
    does = f"his edit {_moves(deck, on_top)} against {rival}."
    return (
        f"T{does}"
        if is_alone
        else f"Beside the others, t{does} Alone, it {_moves(deck, by_itself)}."
    )


def _moves(deck: str, change: Estimate) -> str:
    return f"{'gains' if change.value >= 0 else 'costs'} {deck} {change.as_points()}"


def _about_broken(found: Standout, edited: Study) -> tuple[str, str, Estimate]:
    why = f"It is far too strong: {found.evidence}."
    if found.duel:
        duel = replace(found.duel, card=edited.pool.by_id[found.card.id])
        (score,) = play_duels(edited, _STAGE, [duel], efforts.DUEL)
        impact, does = duel.per_copy(edited, score), f"that score is {score.as_percent()}"
    else:
        measured = impact_of(edited, _STAGE, found.card.id, efforts.ADVICE_EDIT)
        assert measured  # The decks that could use it are still legal.
        impact, does = measured, each_copy(measured)
    was = found.judged
    change = Estimate.normal(impact.value - was.value, hypot(impact.error, was.error))
    return why, f"After this edit {does}.", change


def _unevenness(scores: Iterable[Estimate]) -> float:
    return sum((score.value - 0.5) ** 2 for score in scores)


def _summary(edits: Sequence[Edit], left: int, was_lopsided: bool, highest: float | None) -> str:
    change = "Change this card" if len(edits) == 1 else f"Change these {len(edits)} cards"
    if any(edit.change.kind == "rule" for edit in edits):
        change = "Change this rule" if len(edits) == 1 else f"Make these {len(edits)} changes"
    if highest is None:
        return f"{change}."
    if not (was_lopsided or left):
        return f"{change}. No matchup becomes surely lopsided: the least even is {highest:.0%}."
    if not left:
        return f"{change}, and no matchup is surely lopsided. The least even is then {highest:.0%}."
    remain = "1 matchup stays" if left == 1 else f"{left} matchups stay"
    if len(edits) == MOST_CARDS:
        short = f"No five edits were found that even them all {UNSPOILED}"
    else:
        short = f"No further edit was seen to help {UNSPOILED}"
    return f"{change} first, though {remain} lopsided. {short}. decklab tune can change more."
