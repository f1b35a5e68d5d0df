"""The two kinds of comparison: two versions of a pool, and two decks against a field."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from decklab.games.legality import is_legal
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.players.agents import Agent
from decklab.run.match import Match, derive_seed
from decklab.stats.verdicts import Band
from decklab.studies.comparison import Rematch, play_rematches, seat_summary, summary
from decklab.studies.differences import differences
from decklab.studies.results import Json, Result, Rows
from decklab.studies.roster import Roster
from decklab.studies.study import Study

# Blocks at standard effort: for one match, for all together, and the least for one.
_BLOCKS_EACH = 15_000
_BLOCKS_IN_ALL = 150_000
_FEWEST_BLOCKS = 500


class CompareResult(Result):
    matchups = Rows()

    @property
    def passed(self) -> bool:
        """Whether, after the change, every deck is legal and no matchup is lopsided."""
        return bool(self.figures["passed"])


@dataclass(frozen=True)
class Comparison:
    names: tuple[str, str]
    study: Study
    band: Band
    figures: Json
    rematches: Sequence[Rematch]

    def result(self) -> CompareResult:
        lopsided = any(row["verdict"] == "lopsided" for row in self.figures["matchups"])
        return CompareResult(
            {
                "old": self.names[0],
                "new": self.names[1],
                "band": [self.band.low, self.band.high],
                "seed": self.study.seed,
                **self.figures,
                "passed": not (lopsided or self.figures["left_out"]),
            }
        )


def decks_before(old: Pool, roster: Roster) -> list[Deck]:
    """The old pool's version of each deck. A list from outside the pool is the same in both."""
    earlier = []
    for deck in roster.listed:
        if deck.name in old.deck_names and deck.path in deck.pool.input_files():
            earlier.append(old.deck(deck.name))
        elif deck.counts.keys() <= old.by_id.keys():
            earlier.append(replace(deck, pool=old))
    return earlier


def compare_pools(
    old: Pool, old_decks: Sequence[Deck], study: Study, roster: Roster, band: Band
) -> Comparison:
    """The study is of the new pool. Decks are matched by name."""
    earlier = {deck.name: deck for deck in old_decks}
    later = {deck.name: deck for deck in roster.listed}
    playable = {name: deck for name, deck in earlier.items() if is_legal(deck)}

    def versions(pair: tuple[int, int]) -> tuple[Match | None, Match]:
        new = study.match("compare", *pair)
        decks = [playable[deck.name] for deck in new.decks if deck.name in playable]
        return replace(new, decks=decks) if len(decks) == 2 else None, new

    rematches = _play(study, [versions(pair) for pair in (*study.pairs, *study.mirrors)])
    matchups, mirrors = rematches[: len(study.pairs)], rematches[len(study.pairs) :]
    lists = [(earlier.get(name), later.get(name)) for name in sorted(earlier | later)]
    rows = [rematch.row(place, band) for rematch in matchups for place in (0, 1)]
    data = {
        "differences": differences(old, study.pool, lists),
        "matchups": rows,
        "left_out": roster.left_out,
    }
    data["first_player"] = seat_summary(mirrors, band)
    return Comparison((old.name, study.pool.name), study, band, data, matchups or mirrors)


def compare_decks(old: Deck, new: Deck, agent: Agent, study: Study, band: Band) -> Comparison:
    """The study's decks are the field."""
    pairs: list[tuple[Match | None, Match]] = []
    for rival, theirs in zip(study.decks, study.agents, strict=True):
        match = Match([old, rival], [agent, theirs], derive_seed(study.seed, "compare", rival.name))
        pairs.append((match, replace(match, decks=[new, rival])))
    rematches = _play(study, pairs)
    data = {
        "differences": differences(old.pool, new.pool, [(old, new)]),
        "matchups": [rematch.row(0, band) for rematch in rematches],
        "left_out": [],
        "first_player": seat_summary(rematches, band),
        "against_field": summary(rematches, 0, band),
    }
    return Comparison((old.name, new.name), study, band, data, rematches)


def _play(study: Study, pairs: Sequence[tuple[Match | None, Match]]) -> list[Rematch]:
    blocks = max(_FEWEST_BLOCKS, min(_BLOCKS_EACH, _BLOCKS_IN_ALL / len(pairs)))
    return play_rematches(study.runner, pairs, max(20, study.blocks(blocks, *pairs[0][1].agents)))
