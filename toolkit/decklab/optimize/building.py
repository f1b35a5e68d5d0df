"""`build`: the strongest legal deck against a field, within a builder's limits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import median_low

from decklab.errors import InputError
from decklab.formats.outputs import OutputFile, PathLike
from decklab.formats.writing import deck_text
from decklab.games.legality import require_legal
from decklab.games.loading import input_files
from decklab.games.registry import game_of
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.optimize.arena import Arena
from decklab.optimize.constraints import Constraints, checked_size, copies_allowed
from decklab.optimize.deck_search import DeckSearch
from decklab.players.agents import DEFAULT_AGENT, AgentNames, parse_agents
from decklab.run.runner import Progress, Runner
from decklab.studies.effort import DEFAULT_EFFORT, parse_effort
from decklab.studies.results import Interrupted, Json, Result, Rows
from decklab.studies.roster import roster_of
from decklab.studies.study import Study
from decklab.studies.validation import deck_rows

# Blocks at standard effort.
_SEARCH_BLOCKS = 2_400_000
_CONFIRMING_BLOCKS = 30_000
_SWAP_BLOCKS = 10_000
_UNCONFIRMED: Json = {
    "confirmed": False,
    "score": None,
    "low": None,
    "high": None,
    "matchups": [],
    "swaps": [],
}


class BuildResult(Result):
    cards = Rows()
    matchups = Rows()
    swaps = Rows()

    def __init__(self, data: Json, deck: Deck) -> None:
        super().__init__(data)
        self.deck = deck


def build(
    pool: Pool,
    *,
    against: Sequence[Deck] | None = None,
    start: Deck | None = None,
    colours: Sequence[str] = (),
    size: int | None = None,
    keep: Sequence[str] = (),
    ban: Sequence[str] = (),
    owned: Deck | None = None,
    max_swaps: int | None = None,
    out: PathLike | None = None,
    effort: str = DEFAULT_EFFORT,
    seed: int = 0,
    agent: AgentNames = DEFAULT_AGENT,
    jobs: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> BuildResult:
    """Search for the best deck against some decks, or the pool's own.

    Two agents are the built deck's and the field's.
    """
    given = [*(against or []), *([start] if start else [])]
    require_legal(replace(deck, pool=pool) for deck in given)
    ours, theirs = parse_agents(agent, game_of(pool), 2)
    level, field = parse_effort(effort), roster_of(pool, against, theirs.name, seed)
    most = copies_allowed(pool, colours, ban, owned)
    usual = median_low(map(game_of(pool).deck_size, [start] if start else field.decks))
    size = usual if size is None else checked_size(pool, size)
    limits = Constraints(
        pool, size, most, _kept(pool, keep, start, most), start, _checked_swaps(max_swaps, start)
    )
    inputs = input_files([*given, *([owned] if owned else [])], pool)
    file = None if out is None else OutputFile(out, inputs)
    with Runner(jobs, progress, cluster) as runner:
        study = Study(pool, field.decks, field.agents, runner, level, seed)
        arena = Arena(study, [1.0] * len(field.decks), ours, "build")
        search = DeckSearch(arena, limits, Path(out).stem if out else "built", field.decks)
        try:
            figures = _confirm(
                arena, search.run("Building", study.blocks(_SEARCH_BLOCKS, ours)), start
            )
        except KeyboardInterrupt:
            raise Interrupted(_finish(search.best, study, _UNCONFIRMED, file)) from None
    return _finish(search.best, study, figures, file)


def _checked_swaps(max_swaps: int | None, start: Deck | None) -> int | None:
    if max_swaps is not None and (start is None or max_swaps < 0):
        raise InputError("The most swaps must be 0 or more, and needs a deck to start from.")
    return max_swaps


def _kept(
    pool: Pool, keep: Sequence[str], start: Deck | None, most: dict[str, int]
) -> dict[str, int]:
    """As many copies as the starting deck has, or else at least one."""
    cards = [pool.card(name) for name in keep]
    if barred := [pool.label(card) for card in cards if not most[card.id]]:
        raise InputError(f"{', '.join(barred)} is to be kept, but the other limits rule it out.")
    return {
        card.id: min(most[card.id], max(1, start.counts.get(card.id, 0) if start else 0))
        for card in cards
    }


def _confirm(arena: Arena, deck: Deck, start: Deck | None) -> Json:
    """The search's own scores flatter what it picked, so everything shown is measured afresh."""
    blocks = arena.study.blocks(_CONFIRMING_BLOCKS, arena.agent)
    measured = arena.measure("Confirming", [deck, *([start] if start else [])], blocks)
    figures = {
        "confirmed": True,
        **measured.score(0).to_dict(),
        "matchups": [
            {"opponent": name, **s.to_dict()} for name, s in measured.by_opponent(0).items()
        ],
        "swaps": _explain_swaps(arena, start, deck) if start else [],
    }
    if start:
        figures["start"] = {"name": start.name, **measured.score(1).to_dict()}
        figures["gain"] = measured.gain(1, 0).to_dict("change")
    return figures


def _swaps_between(start: Deck, deck: Deck) -> Counter[tuple[str | None, str | None]]:
    """Copies by the card that leaves and the card that arrives, of the same type where possible."""
    cards, rules = deck.pool.by_id, game_of(deck.pool)
    leaving = list((Counter(start.counts) - Counter(deck.counts)).elements())
    swaps: Counter[tuple[str | None, str | None]] = Counter()
    arriving = (Counter(deck.counts) - Counter(start.counts)).elements()
    for in_ in sorted(arriving, key=lambda card_id: rules.is_shuffled(cards[card_id])):
        out = max(leaving, key=lambda card_id: cards[card_id].type == cards[in_].type, default=None)
        swaps[out, in_] += 1
        if out is not None:
            leaving.remove(out)
    return swaps + Counter((out, None) for out in leaving)


def _explain_swaps(arena: Arena, start: Deck, deck: Deck) -> list[Json]:
    """Each swap's gain on top of those before it, so that the gains add up."""
    swaps, steps = _swaps_between(start, deck), [start]
    for (out, in_), copies in swaps.items():
        counts = Counter(steps[-1].counts)
        counts.update({card: change for card, change in ((out, -copies), (in_, copies)) if card})
        steps.append(Deck(deck.name, deck.pool, counts))
    measured = arena.measure(
        "Weighing the swaps", steps, arena.study.blocks(_SWAP_BLOCKS, arena.agent)
    )

    def named(card_id: str | None) -> Json | None:
        return (
            None
            if card_id is None
            else {"id": card_id, "name": deck.pool.label(deck.pool.by_id[card_id])}
        )

    return [
        {
            "out": named(out),
            "in": named(in_),
            "copies": copies,
            **measured.gain(n, n + 1).to_dict("gain"),
        }
        for n, ((out, in_), copies) in enumerate(swaps.items())
    ]


def _finish(deck: Deck, study: Study, figures: Json, file: OutputFile | None) -> BuildResult:
    field = [opponent.name for opponent in study.decks]
    comment = "Unconfirmed: the search was interrupted, and this deck has not been measured."
    if figures["confirmed"]:
        score, low, high = (f"{figures[key]:.1%}" for key in ("score", "low", "high"))
        comment = f"Scores {score} ({low} to {high}) against {', '.join(field)}."
    text = deck_text(deck, comment)
    if file:
        file.write(text)
    data = {**figures, "against": field, "seed": study.seed, "size": study.rules.deck_size(deck)}
    return BuildResult({**data, "cards": deck_rows(deck), "text": text}, deck)
