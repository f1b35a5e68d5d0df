"""What the page can ask about an edited pool. Each answer takes games, so each is a job's work."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median_low
from typing import Any

from decklab.api.build import build
from decklab.api.forecasts import build_work, cost_work
from decklab.api.report import balance_report
from decklab.decks.generation import generate_field
from decklab.decks.legality import errors_in, is_legal
from decklab.errors import InputError
from decklab.formats import Json
from decklab.games.registry import game_of
from decklab.model.pool import Deck, Pool
from decklab.optimize.decks.build import Build
from decklab.optimize.decks.constraints import Constraints, copies_allowed
from decklab.players.agents import LEARNED, parse_agent, parse_agents
from decklab.players.kept import layout_of
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.studies.efforts import EFFORTS
from decklab.studies.results import to_json
from decklab.studies.roster import Roster
from decklab.studies.shifts import KnownGames, sharpening
from decklab.studies.study import Options, Pair, Study, open_study
from decklab.web.card_questions import fair_cost, trial
from decklab.web.edits import EditedPool
from decklab.web.jobs import Job
from decklab.web.lessons import Lessons
from decklab.web.merging import with_cards_that_fit
from decklab.web.rules.effects import Earlier, rule_shifts

_GENERATED_DECKS = 4
_MOST_SWAPS = 4
_EARLY_ROUNDS = 4


@dataclass(frozen=True)
class Questions:
    edited: EditedPool
    options: Options
    lessons: Lessons

    def matchups(self, known: KnownGames, name: str | None, job: Job) -> Iterator[Json]:
        """All of them, or one deck's, beside those of the saved pool."""
        if game_of(self.edited.saved.original.pool) != game_of(self.edited.pool):
            yield from self.rules(name, job)
            return
        decks, generated = self._players(name)
        earlier = self._before_the_edits(generated)
        with self._shifts_study(self.edited.pool, decks, job) as study:
            pairs, about = self._pairs(study, name, bool(generated))
            for shifts in sharpening(study, pairs, earlier, known):
                yield to_json(shifts) | about

    def rules(self, name: str | None, job: Job) -> Iterator[Json]:
        """As `matchups`, with a game's length and going first. Each version has its own players.

        To practise new rules takes a while, so the saved rules' players give an `early` idea.
        """
        decks, generated = self._players(name)
        old, new = self.edited.saved.original.pool, self.edited.pool
        self.lessons.wait_for(old, job)
        player = Practice(old, 0, self.options.jobs, Meter(job)).given_to(parse_agent(LEARNED))
        earlier, (was, now) = (
            Earlier(self._before_the_edits(generated), player),
            map(game_of, (old, new)),
        )
        is_alike = was != now and layout_of(was.book) == layout_of(now.book)
        can_guess = is_alike and not self.lessons.has_taught(new)
        for taught, rounds in [*[(old, _EARLY_ROUNDS)] * can_guess, (new, None)]:
            with self._shifts_study(taught, decks, job) as study:
                pairs, about = self._pairs(study, name, bool(generated))
                for shifts in islice(rule_shifts(study, pairs, earlier), rounds):
                    yield to_json(shifts) | about | {"early": bool(rounds)}

    def trial(self, card_id: str, job: Job) -> Iterator[Json]:
        card, (field, _) = self.edited.card(card_id), self._field(None)
        with self._shifts_study(self.edited.pool, field, job) as study:
            yield from trial(study, card)

    def cost(self, card_id: str, stat: str | None, job: Job) -> Iterator[Json]:
        card, (field, _) = self.edited.card(card_id), self._field(None)
        self.lessons.wait_for(self.edited.pool, job)
        options = replace(self.options, progress=job)
        with open_study(self.edited.pool, self._roster(field), options, cost_work) as study:
            yield from fair_cost(study, card, stat)

    def advice(self, folder: Path, job: Job) -> Iterator[Json]:
        """The whole report is written into the folder."""
        decks = list(self.edited.decks.values())
        self.lessons.wait_for(self.edited.pool, job)
        report = balance_report(self.edited.pool, decks=decks, out=folder, **self._keywords(job))
        advice = report.figures.advice
        changes = [{**to_json(edit), "card": edit.card} for edit in advice.changes]
        yield {**to_json(advice), "changes": changes, "matchups": to_json(advice.worst_first)}

    def swaps(self, name: str, job: Job) -> Iterator[Json]:
        deck, (field, _) = self._legal(name), self._field(name)
        limits: dict[str, Any] = {"against": field, "start": deck, "max_swaps": _MOST_SWAPS}
        self.lessons.wait_for(deck.pool, job)
        yield {"deck": name, **build(deck.pool, **limits, **self._keywords(job)).to_dict()}

    def completion(self, name: str, job: Job) -> Iterator[Json]:
        """The best deck found that has every card of this one."""
        deck, (field, _) = self.edited.deck(name), self._field(name)
        pool, game = deck.pool, game_of(deck.pool)
        size = max(game.deck_size(deck), median_low(map(game.deck_size, field)))
        limits = Constraints(pool, size, copies_allowed(pool), least=deck.counts)
        self.lessons.wait_for(pool, job)
        options = replace(self.options, progress=job)
        with open_study(pool, self._roster(field), options, forecast=build_work) as study:
            try:
                search = Build(study, limits, study.agents[0], name)
            except InputError:
                faults = [at.message for at in errors_in(deck) if at.code != "too-few-cards"]
                raise InputError(
                    "No legal deck was found that has all these cards.", *faults
                ) from None
            yield {"deck": name, **to_json(search.run())}

    def _players(self, name: str | None) -> tuple[list[Deck], list[Deck]]:
        """Any named deck comes first. And those that were generated, as they are saved."""
        own = [self._legal(name)] if name else []
        field, generated = self._field(name, least=2 - len(own))
        return [*own, *field], generated

    def _shifts_study(
        self, taught: Pool, decks: Sequence[Deck], job: Job
    ) -> AbstractContextManager[Study]:
        self.lessons.wait_for(taught, job)
        # Practice would have to be done anew for each edit.
        options = replace(self.options, effort=EFFORTS["standard"], practice=0, progress=job)
        return open_study(taught, self._roster(decks), options)

    def _pairs(self, study: Study, name: str | None, generated: bool) -> tuple[list[Pair], Json]:
        """And what the page says about them."""
        pairs = [(0, n) for n in range(1, len(study.decks))] if name else study.sample.pairs
        return pairs, {
            "deck": name,
            "generated": generated,
            "of": len(pairs if name else study.pairs),
            "left_out": [at.name for at in self.edited.decks.values() if not is_legal(at)],
        }

    def _before_the_edits(self, generated: Sequence[Deck]) -> dict[str, Deck]:
        """The legal decks, with the cards' new names: another order of names gives other games."""
        saved, keys = self.edited.saved.original, self.edited.deck_keys
        names = {
            key: {"name": cells["name"]}
            for key, cells in self.edited.edits.cards.items()
            if cells and "name" in cells and key in saved.pool.by_id
        }
        before, _ = with_cards_that_fit(saved, names)
        decks = [
            replace(before.saved_decks[k], name=now) for now, k in keys.items() if k in saved.decks
        ]
        decks += (Deck(at.name, before.pool, before.played(at.counts)) for at in generated)
        return {deck.name: deck for deck in decks if is_legal(deck)}

    def _legal(self, name: str) -> Deck:
        if not is_legal(deck := self.edited.deck(name)):
            raise InputError(f"{name} is not legal yet, so it cannot be played.")
        return deck

    def _field(self, name: str | None, least: int = 1) -> tuple[list[Deck], list[Deck]]:
        """The other legal decks. If too few, some are generated: those again, as they are saved."""
        decks = [at for at in self.edited.decks.values() if at.name != name and is_legal(at)]
        if len(decks) >= least:
            return decks, []
        made = generate_field(self.edited.saved.pool, _GENERATED_DECKS, Random(self.options.seed))
        pool, played = self.edited.pool, self.edited.played
        decks += filter(is_legal, (Deck(deck.name, pool, played(deck.counts)) for deck in made))
        if len(decks) < least:
            raise InputError("There are too few legal decks to play. Build one under Decks.")
        return decks, made

    def _roster(self, decks: Sequence[Deck]) -> Roster:
        agents = parse_agents(LEARNED, len(decks))
        return Roster(list(decks), agents, list(decks), left_out=[], generated=False)

    def _keywords(self, job: Job) -> dict[str, Any]:
        return {**vars(self.options), "progress": job}
