"""Everything a balance report says, and the order in which it is measured."""

import hashlib
import json
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from decklab.advice.advice import Advice, advise
from decklab.advice.best_deck import BestDeck, best_deck, best_deck_findings
from decklab.advice.choosing import broken_cards
from decklab.advice.curbs import DOMINANT
from decklab.advice.length import length_findings
from decklab.advice.opening import Opening, opening_of
from decklab.model.schema import Rules
from decklab.optimize.decks.build import best_against_lists
from decklab.run.match import Match
from decklab.stats.intervals import Estimate
from decklab.stats.verdicts import Band
from decklab.studies import efforts
from decklab.studies.balance import findings
from decklab.studies.balance.cards import PoolCards, study_cards
from decklab.studies.balance.findings import Finding
from decklab.studies.balance.health import Health, SeatAdvantage, game_health, seat_advantage
from decklab.studies.balance.loops import loop_findings
from decklab.studies.balance.player_check import PlayerCheck, checked_field
from decklab.studies.balance.rechecks import rechecked
from decklab.studies.balance.rulings import Ruling, flip_rulings
from decklab.studies.balance.skill import SkillRow, matchups_by_skill
from decklab.studies.balance.standouts import screen_cards
from decklab.studies.balance.three_players import Group, three_player_games
from decklab.studies.combinations.combos import Combinations, find_combinations
from decklab.studies.field import Field, MatchupRow, each_matchup_once
from decklab.studies.results import Inline, Internal
from decklab.studies.roster import Roster
from decklab.studies.study import Pair, Players, Study
from decklab.studies.validation import DeckCheck, ProblemRow, describe_deck
from decklab.version import __version__


@dataclass(frozen=True)
class DeckRow:
    name: str
    score: Estimate
    nash_share: float


@dataclass(frozen=True)
class TypicalGame:
    """A game with its matchup's usual result and length. `score` is the matchup's."""

    match: Internal[Match]
    deck: str
    opponent: str
    score: Estimate
    seed: int
    index: int
    turns: int
    decisions: int
    command: str | None = None


@dataclass(frozen=True)
class Method:
    """How a report was made: enough to tell it from another, and to make it again."""

    decklab: str
    rules_version: int
    pool_digest: str
    rules: Rules
    rules_to_show: Internal[Rules]
    players: Inline[Players]
    effort: str
    seed: int
    games: dict[str, int]
    command: str | None = None

    @property
    def total_games(self) -> int:
        return sum(self.games.values())


@dataclass(frozen=True)
class Report:
    game: str
    title: str
    pool: str
    band: Band
    player_check: PlayerCheck
    opening: Opening
    advice: Advice
    findings: list[Finding]
    unlisted_findings: dict[str, int]
    decks: list[DeckRow]
    matchups: list[MatchupRow]
    skill: list[SkillRow]
    best_deck: BestDeck
    three_players: list[Group]
    first_player: SeatAdvantage
    pool_cards: Inline[PoolCards]
    combinations: Inline[Combinations]
    health: Health
    rulings: list[Ruling]
    legality: list[DeckCheck]
    left_out: list[str]
    generated_decks: bool
    method: Method
    typical_games: list[TypicalGame]

    @property
    def decks_by_score(self) -> list[DeckRow]:
        return sorted(self.decks, key=lambda deck: -deck.score.value)

    @property
    def decks_by_share(self) -> list[DeckRow]:
        return sorted(self.decks_by_score, key=lambda deck: -deck.nash_share)

    @property
    def skill_table(self) -> list[list[SkillRow]]:
        """A row for each matchup, as the deck that is ahead sees it, and in it each player."""
        levels: dict[tuple[str, str], list[SkillRow]] = defaultdict(list)
        for row in self.skill:
            levels[row.deck, row.opponent].append(row)
        ahead = each_matchup_once(sorted(self.matchups, key=lambda row: -row.score.value))
        return [levels[row.deck, row.opponent] for row in ahead]

    @property
    def illegal_first(self) -> list[DeckCheck]:
        return sorted(self.legality, key=lambda deck: deck.legal)

    @property
    def deck_doubts(self) -> list[tuple[str, ProblemRow]]:
        """Each error and warning, after its deck's name."""
        found = ((deck.name, problem) for deck in self.illegal_first for problem in deck.problems)
        return [(name, problem) for name, problem in found if problem.severity != "note"]

    @property
    def games_by_lead(self) -> list[tuple[int, TypicalGame]]:
        """Each typical game with its index, those of the most lopsided matchups first."""
        return sorted(enumerate(self.typical_games), key=lambda at: -abs(at[1].score.value - 0.5))


def study_balance(study: Study, roster: Roster) -> Report:
    band = Band(*study.pool.balance.band)
    field, deeper, check = checked_field(study, band)
    study, skill = field.study, matchups_by_skill(field, deeper)
    standing = screen_cards(study, efforts.CARD_IMPACT, "Card impact")
    standouts = standing.confirmed("Confirming cards")
    # One figure for each card: that of the fresh games, where the judge has played it.
    impacts = {**standing.impacts, **{found.card.id: found.judged for found in standouts}}
    cards, card_findings = study_cards(field, impacts, standouts)
    built, has_lists = best_against_lists(study), not roster.generated
    dominant = built.deck if has_lists and built.score and built.score.low > DOMINANT else None
    advice = advise(field, standing, standouts, band, has_lists, dominant)
    best, mix = best_deck(study, built, advice.pool), field.nash_mix()
    broken = [found.card for found in broken_cards(field, standing, standouts, band)]
    opening = opening_of(field, advice, best, broken, band, has_lists)
    health, three_players = game_health(field), three_player_games(study, band)
    rulings, combinations = flip_rulings(study, "Rulings"), find_combinations(study)
    found = [
        *findings.matchup_findings(field, band),
        *findings.seat_findings(field, band),
        *findings.stall_findings(field),
        *length_findings(field),
        *loop_findings(study),
        *findings.skill_findings(skill),
        *(() if roster.generated else best_deck_findings(study, best, band)),
        *findings.habit_findings(health.habits),
        *findings.ruling_findings(rulings),
        *card_findings,
    ]
    listed = rechecked(study, findings.ranked(found))
    return Report(
        game=study.game.name,
        title=study.pool.schema.title,
        pool=study.pool.name,
        band=band,
        player_check=check,
        opening=opening,
        advice=advice,
        findings=listed,
        unlisted_findings=dict(Counter(f.kind for f in found) - Counter(f.kind for f in listed)),
        decks=[DeckRow(d.name, field.deck_score(n), mix[n]) for n, d in enumerate(study.decks)],
        matchups=field.matchups(band),
        skill=skill,
        best_deck=best,
        three_players=three_players,
        first_player=seat_advantage(field, band),
        pool_cards=cards,
        combinations=combinations,
        health=health,
        rulings=rulings,
        legality=[describe_deck(deck) for deck in roster.listed],
        left_out=roster.left_out,
        generated_decks=roster.generated,
        method=_method(study),
        typical_games=[_typical_game(field, pair) for pair in study.meetings],
    )


def _typical_game(field: Field, pair: Pair) -> TypicalGame:
    match, outcomes = field.tallies[pair].match, field.played[pair].outcomes
    (deck, opponent), index = match.decks, _typical_index(outcomes)
    turns, decisions = int(outcomes["turns"][index]), int(outcomes["decisions"][index])
    score = field.score(*pair)
    return TypicalGame(match, deck.name, opponent.name, score, match.seed, index, turns, decisions)


def _typical_index(outcomes: np.ndarray) -> int:
    """The first game with the commonest result that is of that result's median length."""
    results, counts = np.unique(outcomes["winner"], return_counts=True)
    games = np.flatnonzero(outcomes["winner"] == results[counts.argmax()])
    turns = outcomes["turns"][games]
    return int(games[np.abs(turns - np.median(turns)).argmin()])


def _method(study: Study) -> Method:
    return Method(
        decklab=__version__,
        rules_version=study.game.rules_version,
        pool_digest=_pool_digest(study),
        rules=dict(study.pool.rules),
        rules_to_show=study.pool.rules_to_show,
        players=study.players,
        effort=study.effort.name,
        seed=study.seed,
        games=dict(study.runner.games_by_stage),
    )


def _pool_digest(study: Study) -> str:
    """The same for the same cards, rules and lists, however their files are ordered or saved."""
    content = [
        sorted(map(study.pool.cells_of, study.pool.cards), key=lambda card: str(card["id"])),
        dict(study.pool.rules),
        [[deck.name, dict(deck.counts)] for deck in study.decks],
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
