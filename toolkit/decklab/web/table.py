"""The one game in progress: starting it, and keeping it in the store after every move."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from decklab.errors import DecklabError, InputError
from decklab.formats import Json
from decklab.games.opening import script_of
from decklab.games.registry import all_games
from decklab.model.card import Card
from decklab.model.pool import Deck, Pool
from decklab.model.rules import checked_rules, default_rules
from decklab.players.agents import HEURISTIC
from decklab.rulebook.schema import BuiltInSchema, rulebook_schema
from decklab.rulebook.script import Script
from decklab.run.match import Match, checked_match, derive_seed
from decklab.run.playthrough import Playthrough
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from decklab.studies.study import Options
from decklab.web.earlier_games import todays_action
from decklab.web.earlier_sites import EarlierLists
from decklab.web.jobs import Job, Jobs
from decklab.web.lessons import Lessons
from decklab.web.seat import Seat
from decklab.web.store import FORMAT_VERSION
from decklab.web.workspace import StaleError, Workspace

# The last formats that were written while each built-in game had an engine of its own.
_LAST_EARLIER_FORMAT, _LAST_EARLIER_FORMAT_WITH_SITES = 2, 3


@dataclass(frozen=True)
class _Stored:
    """How many games have been started, and the last."""

    started: int = 0
    game: Json | None = None
    format_version: int = FORMAT_VERSION


class Table:
    """A game keeps the cards that it began with, so that the pool can be edited meanwhile."""

    def __init__(
        self, workspace: Workspace, options: Options, jobs: Jobs, lessons: Lessons
    ) -> None:
        self._workspace, self._options, self._jobs = workspace, options, jobs
        self._lessons = lessons
        stored = workspace.store.read("game", _Stored) or _Stored()
        self._started, self._stored = stored.started, stored.game
        self._format = stored.format_version
        self._seat: Seat | None = None

    @property
    def seat(self) -> Seat | None:
        """A stored game is played again only when asked for, since that may take minutes."""
        if stored := self._stored:
            try:
                match = _match_of(stored, script_of(self._workspace.now.pool))
                self._seat = self._seated(match, stored["actions"], stored["resigned"])
            except (DecklabError, LookupError, TypeError, ValueError, AttributeError) as error:
                self._workspace.store.set_aside("game", f"{error}")
            self._stored = None
        return self._seat

    @property
    def state(self) -> str:
        """Names the game and where it stands, by nothing that the person may not know."""
        known = self.seat and (self._started, self.seat.moves, self.seat.resigned)
        return hashlib.sha256(repr(known).encode()).hexdigest()[:16]

    def check(self, state: str) -> None:
        """Refuses a page that has fallen behind, such as a second tab."""
        if state != self.state:
            raise StaleError("The game has moved on. The page now shows where it stands.")

    def seat_at(self, state: str) -> Seat:
        self.check(state)
        if self.seat is None:
            raise InputError("No game has been started.")
        return self.seat

    def start(self, decks: Sequence[Deck], opponents: Sequence[str]) -> None:
        seed = derive_seed(self._options.seed, "play", self._started)
        seat = self._seated(checked_match(decks, [HEURISTIC, *opponents], seed), [], False)
        self._started += 1
        self.keep(seat)

    def keep(self, seat: Seat | None) -> None:
        self._seat, self._stored = seat, None
        game = _stored(seat) if seat else None
        self._workspace.store.write("game", _Stored(self._started, game))

    def _seated(self, match: Match, actions: list[Json], resigned: bool) -> Seat:
        """The engine may have to be compiled first, and the players to practise."""

        def work(job: Job) -> Seat:
            self._lessons.wait_for(match.decks[0].pool, job)
            practice = Practice(match.decks[0].pool, jobs=self._options.jobs, meter=Meter(job))
            ready = practice.given_to_all(match)
            return Seat(ready, _todays(ready, actions, self._format), resigned)

        return self._jobs.wait_for("table", work)


def _stored(seat: Seat) -> Json:
    match = seat.match
    pool = match.decks[0].pool
    return {
        "game": match.game.name,
        "rulebook": pool.schema.rulebook,
        "rules": {at.name: pool.rules[at.name] for at in pool.schema.options if not at.is_pack},
        "cards": list(map(vars, pool.cards)),  # A player is found again by the whole pool.
        "decks": [{"name": deck.name, "counts": deck.counts} for deck in match.decks],
        "agents": [agent.name for agent in match.agents],
        "seed": match.seed,
        "actions": seat.actions,
        "resigned": seat.resigned,
    }


def _match_of(stored: Json, script: Script | None) -> Match:
    """It has every side's moves, so it goes on wherever they are all legal: in any version, and
    under today's Python."""
    book = stored.get("rulebook")
    schema = rulebook_schema(book, script=script) if book else all_games()[stored["game"]].schema
    known = {
        name: stored["rules"].get(name, usual) for name, usual in default_rules(schema).items()
    }
    rules = checked_rules(schema, {}, known)
    pool = Pool("", schema.under(rules), tuple(Card(**card) for card in stored["cards"]), rules)
    decks = [Deck(deck["name"], pool, deck["counts"]) for deck in stored["decks"]]
    return checked_match(decks, stored["agents"], stored["seed"])


def _todays(match: Match, stored: list[Json], format_version: int) -> list[Json]:
    """Earlier formats have the actions of a built-in game as its own engine wrote them."""
    has_sites = match.game.book.sites is not None
    last = _LAST_EARLIER_FORMAT_WITH_SITES if has_sites else _LAST_EARLIER_FORMAT
    if format_version > last or not isinstance(match.game.schema, BuiltInSchema):
        return stored
    game, actions = Playthrough(match, match.seed % match.block), []
    translate = EarlierLists(len(match.decks)).todays_action if has_sites else todays_action
    for old in stored:
        if game.over:  # A loop that wins once went on for longer.
            break
        actions.append(translate(old, game.state(), game.legal_actions()))
        game.apply(actions[-1])
    return actions
