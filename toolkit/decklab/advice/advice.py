"""A report's advice: a few edits, each played alone and with the rest, on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from decklab.advice.choosing import MOST_CARDS, broken_cards, choose_patch
from decklab.formats import Json
from decklab.model.pool import Pool
from decklab.optimize.patches.space import Change, Patch, PatchSpace, extended
from decklab.stats.intervals import Estimate
from decklab.stats.paired import pooled
from decklab.stats.verdicts import Band, Verdict
from decklab.studies import efforts
from decklab.studies.balance.impact import impact_of
from decklab.studies.balance.oversized import play_duels
from decklab.studies.balance.standouts import Standing, Standout, each_copy
from decklab.studies.evaluate import Games, Variant, evaluate
from decklab.studies.field import Field, each_matchup_once
from decklab.studies.results import Inline, Internal
from decklab.studies.study import Pair, Study
from decklab.studies.validation import described

_STAGE = "Playing the advice"

Outcome = Literal["not-needed", "enough", "not-enough", "none-found"]
_Played = Mapping[Pair, Games]


@dataclass(frozen=True)
class Edit:
    """`does` says what it did when played alone.

    `card` has the card's columns and text before it, and its `text_after`.
    """

    change: Inline[Change]
    label: Internal[str]
    card: Internal[Json]
    why: str
    does: str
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

    pool: Internal[Pool]
    outcome: Outcome
    text: str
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
    if not (broken or is_lopsided):
        text = (
            "No card needs changing: none is far too strong"
            + ", and no matchup is lopsided" * for_lists
        )
        doubt = " Some matchups are undecided, and a higher effort may settle them."
        return Advice(
            study.pool, "not-needed", f"{text}.{doubt * (for_lists and 'undecided' in verdicts)}"
        )

    def advised(pairs: Sequence[Pair]) -> Advice | None:
        space, patch = choose_patch(field, standing, broken, pairs, band)
        return _Confirmation(space, patch, broken, band).advice(for_lists) if any(patch) else None

    advice = advised(study.pairs * is_lopsided)
    # A search among matchups that were never seen to be lopsided would only chase noise.
    if advice and advice.outcome == "not-enough" and not is_lopsided:
        advice = advised(study.pairs)
    text = "No edit to a few cards was seen to help. decklab tune can change more of them."
    if not is_lopsided:
        name = study.pool.label(broken[0].card)
        text = f"{name} is far too strong, and no number on it mends that. Change what it does."
    return advice or Advice(study.pool, "none-found", text)


class _Confirmation:
    """The search's own scores flatter what it picked, so all that is shown is measured anew."""

    def __init__(
        self, space: PatchSpace, patch: Patch, broken: Sequence[Standout], band: Band
    ) -> None:
        self._space, self._study, self._patch, self._band = space, space.study, patch, band
        self._broken = {found.card.id: found for found in broken}
        study, pairs = space.study, space.study.pairs
        field = study.field(_STAGE, pairs, study.blocks(efforts.ADVICE_PATCH, parts=len(pairs)))
        self._field = dict(zip(pairs, field, strict=True))
        pools = [Variant(pool=pool) for pool in (study.pool, space.patched_pool(patch))]
        played = evaluate(pools, field, study.runner, _STAGE)
        self._before, self._after = (dict(zip(pairs, games, strict=True)) for games in played)

    def advice(self, for_lists: bool) -> Advice | None:
        """None if the patch did not help after all."""
        alone = [extended(self._space.no_change, {n: by}) for n, by in enumerate(self._patch) if by]
        ranked = sorted(map(self._edit, alone), key=lambda ranked: -ranked[0])
        edits = [edit for _, edit in ranked]
        if (
            _unevenness(self._after) >= _unevenness(self._before)
            and edits[0].change.id not in self._broken
        ):
            return None
        rows = [self._row(pair, place) for pair in self._after for place in (0, 1)]
        left = sum(row.verdict == "lopsided" for row in rows) // 2 * for_lists
        outcome: Outcome = "not-enough" if left else "enough"
        text = _summary(
            len(edits), left, max((row.after.value for row in rows if for_lists), default=None)
        )
        return Advice(self._space.patched_pool(self._patch), outcome, text, edits, rows)

    def _row(self, pair: Pair, place: int) -> PatchedMatchup:
        before, after = self._before[pair], self._after[pair]
        deck, opponent = self._names(pair, place)
        score, touched = after.score(place), after is not before
        return PatchedMatchup(
            deck, opponent, before.score(place).value, score, self._band.verdict(score), touched
        )

    def _names(self, pair: Pair, place: int) -> tuple[str, str]:
        return self._study.decks[pair[place]].name, self._study.decks[pair[1 - place]].name

    def _edit(self, alone: Patch) -> tuple[float, Edit]:
        """One edit, after the good that it does. A broken card's comes before any other."""
        (change,), study = self._space.changes(alone), self._space.patched_study(alone)
        card = self._study.pool.by_id[change.id]
        if found := self._broken.get(card.id):
            good, why, does = 1 + found.judged.value, *_about_broken(found, study)
        else:
            good, why, does = self._about_matchups(card.id, study)
        after = study.rules.rules_text(study.pool.by_id[card.id])
        columns = {**described(self._study.pool, card), "text_after": after}
        return good, Edit(change, study.pool.label(card), columns, why, does)

    def _about_matchups(self, card_id: str, edited: Study) -> tuple[float, str, str]:
        """The good that an edit does, why it is made, and what it does where it helps most."""
        decks = edited.decks
        pairs = [
            pair for pair in self._field if any(card_id in decks[deck].counts for deck in pair)
        ]
        blocks = min(
            self._field[pairs[0]].blocks, edited.blocks(efforts.ADVICE_EDIT, parts=len(pairs))
        )
        field = [replace(self._field[pair], blocks=blocks) for pair in pairs]
        (played,) = evaluate([Variant(pool=edited.pool)], field, edited.runner, _STAGE)
        games = dict(zip(pairs, played, strict=True))

        def good(pair: Pair) -> float:
            was = self._before[pair].score().value - 0.5
            return was**2 - (was + games[pair].score_change(self._before[pair]).value) ** 2

        pair = max(pairs, key=good)
        copies = [decks[deck].counts.get(card_id, 0) for deck in pair]
        place = copies.index(max(copies))
        (deck, opponent), was = self._names(pair, place), self._before[pair].score(place).value
        gain = pooled([games[pair].score_change(self._before[pair], place)])
        fault, verb = "strong" if was > 0.5 else "weak", "gains" if gain.value >= 0 else "costs"
        why = f"{deck} holds {max(copies)} and is too {fault} against {opponent}, at {was:.0%}."
        if (gain.value > 0) == (was > 0.5):
            why = f"{deck} holds {max(copies)}. This edit only trims what the others do."
        does = f"Alone, this edit {verb} {deck} {gain.as_points()} against {opponent}."
        return sum(map(good, pairs)), why, does


def _about_broken(found: Standout, edited: Study) -> tuple[str, str]:
    why = f"It is far too strong: {found.evidence}."
    if found.duel:
        duel = replace(found.duel, card=edited.pool.by_id[found.card.id])
        (score,) = play_duels(edited, _STAGE, [duel], efforts.DUEL)
        return why, f"After this edit that score is {score.as_percent()}."
    impact = impact_of(edited, _STAGE, found.card.id, efforts.ADVICE_EDIT)
    assert impact  # The decks that could use it are still legal.
    return why, f"After this edit {each_copy(impact)}."


def _unevenness(played: _Played) -> float:
    return sum((games.score().value - 0.5) ** 2 for games in played.values())


def _summary(edits: int, left: int, highest: float | None) -> str:
    change = "Change this card" if edits == 1 else f"Change these {edits} cards"
    if highest is None:
        return f"{change}."
    if not left:
        return f"{change}, and no matchup is surely lopsided. The least even is then {highest:.0%}."
    remain = "1 matchup stays" if left == 1 else f"{left} matchups stay"
    short = "Five cards are not enough" if edits == MOST_CARDS else "That is not enough"
    return f"{change} first. {short}: {remain} lopsided. decklab tune can change more."
