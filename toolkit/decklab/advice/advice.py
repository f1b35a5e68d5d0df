"""A report's advice: a few edits, each played alone and with the rest, on fresh deals."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import hypot
from typing import ClassVar, Literal

from decklab.advice.choosing import MOST_CARDS, Chosen, broken_cards, choose_patch
from decklab.formats import Json
from decklab.model.balance import Balance
from decklab.model.card import Card
from decklab.model.pool import Pool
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
_BROKEN_FIRST = 100  # More than any gain in evenness.

Outcome = Literal["not-needed", "enough", "not-enough", "none-found"]


@dataclass(frozen=True)
class Edit:
    """`does` says what it did when played with the others, and alone.

    `alone` is how far it moves its deck's score with no other edit, or a broken card's impact.
    `card` has the card's columns and text before it, and its `text_after`.
    """

    change: Inline[Change]
    label: Internal[str]
    card: Internal[Json]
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
    """`changes` are the most useful first, and `pool` has them all. `text` sums it up."""

    spoiling: ClassVar[str] = SPOILING

    pool: Internal[Pool]
    outcome: Outcome
    text: str
    mean_turns: MeanTurns
    changes: Sequence[Edit] = ()
    matchups: Sequence[PatchedMatchup] = ()
    command: str | None = None

    @property
    def worst_first(self) -> list[PatchedMatchup]:
        """Each matchup once, as the deck that was ahead sees it."""
        return each_matchup_once(sorted(self.matchups, key=lambda row: -row.before))


def advise(
    field: Field, standing: Standing, standouts: Sequence[Standout], band: Band, for_lists: bool
) -> Advice:
    """Matchups are balanced only `for_lists`: decks made at random are nobody's design."""
    study, verdicts = field.study, {band.verdict(field.score(*pair)) for pair in field.study.pairs}
    broken = broken_cards(field, standing, standouts, band)
    is_lopsided = for_lists and "lopsided" in verdicts
    turns = mean_length(turns_in(field).values()).value
    unchanged = MeanTurns(turns, turns)
    if not (broken or is_lopsided):
        text = (
            "No card needs changing: none is far too strong"
            + ", and no matchup is lopsided" * for_lists
        )
        doubt = " Some matchups are undecided, and a higher effort may settle them."
        text = f"{text}.{doubt * (for_lists and 'undecided' in verdicts)}"
        return Advice(study.pool, "not-needed", text, unchanged)

    def advised(to_even: bool) -> Advice | None:
        chosen = choose_patch(field, standing, standouts, band, to_even)
        if not any(chosen.edits.patch):
            return None
        return _Confirmation(field, chosen, broken, band).advice(for_lists)

    advice = advised(is_lopsided)
    # A search among matchups that were never seen to be lopsided would only chase noise.
    if advice and advice.outcome == "not-enough" and not is_lopsided:
        advice = advised(to_even=True)
    text = f"No edit to a few cards was seen to help {UNSPOILED}. decklab tune can change more."
    advice = advice or Advice(study.pool, "none-found", text * is_lopsided, unchanged)
    edited = {edit.change.id for edit in advice.changes}
    unmended = [_unmended(study, found.card) for found in broken if found.card.id not in edited]
    is_short = bool(unmended) or advice.outcome != "enough"
    bounds = [_bounds(study.pool.balance)] * is_short
    return replace(advice, text=" ".join([advice.text, *unmended, *bounds]).strip())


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
        self._space, (self._patch, self._gains), self._pairs = chosen
        self._broken = {found.card.id: found for found in broken}

    def advice(self, for_lists: bool) -> Advice | None:
        """None if the patch did not help after all."""
        played = self._touched_matchups()
        after = {pair: played.score(*pair) for pair in played.study.pairs if pair in played.tallies}
        ranked = [self._edit(index) for index, change in enumerate(self._patch) if change]
        edits = [edit for _, edit in sorted(ranked, key=lambda ranked: -ranked[0])]
        before = [self._field.score(*pair) for pair in after]
        is_no_evener = _unevenness(after.values()) >= _unevenness(before)
        if is_no_evener and edits[0].change.id not in self._broken:
            return None
        rows = [row for pair in self._study.pairs for row in self._rows(pair, after.get(pair))]
        left = sum(row.verdict == "lopsided" for row in rows) // 2 * for_lists
        outcome: Outcome = "not-enough" if left else "enough"
        text = _summary(
            len(edits), left, max((row.after.value for row in rows if for_lists), default=None)
        )
        was = turns_in(self._field)
        turns = (mean_length(at.values()).value for at in (was, {**was, **turns_in(played)}))
        return Advice(played.study.pool, outcome, text, MeanTurns(*turns), edits, rows)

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
        """One edit, after the good that it does. A broken card's comes before any other."""
        alone = extended(self._space.no_change, {index: self._patch[index]})
        (change,), study = self._space.changes(alone), self._space.patched_study(alone)
        card = self._study.pool.by_id[change.id]
        if index in self._gains:
            good, (why, does, effect) = self._gains[index].sum(), self._about_matchup(index, alone)
        else:
            found = self._broken[card.id]
            good = _BROKEN_FIRST + found.judged.value
            why, does, effect = _about_broken(found, study)
        after = study.game.rules_text(study.pool.by_id[card.id])
        columns = {**described(self._study.pool, card), "text_after": after}
        return good, Edit(
            change, study.pool.label(card), columns, why, does, results.Change(effect)
        )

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
        does = f"This edit {_moves(name, on_top)} against {rival}."
        if self._patch != alone:
            does = f"Beside the others, t{does[1:]} Alone, it {_moves(name, by_itself)}."
        return why, does, by_itself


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


def _summary(edits: int, left: int, highest: float | None) -> str:
    change = "Change this card" if edits == 1 else f"Change these {edits} cards"
    if highest is None:
        return f"{change}."
    if not left:
        return f"{change}, and no matchup is surely lopsided. The least even is then {highest:.0%}."
    remain = "1 matchup stays" if left == 1 else f"{left} matchups stay"
    if edits == MOST_CARDS:
        short = f"No five edits were found that even them all {UNSPOILED}"
    else:
        short = f"No further edit was seen to help {UNSPOILED}"
    return f"{change} first, though {remain} lopsided. {short}. decklab tune can change more."
