"""Whether the bots of sealed and draft events pick and build well."""

from dataclasses import replace
from statistics import fmean

import numpy as np

import decklab
from benchmarks.scoreboard import Scoreboard
from decklab.decks.pack_recipe import DRAFT, SEALED, recipe_of
from decklab.games.bundled import bundled_pools
from decklab.games.registry import all_games
from decklab.model.pool import Deck, Pool
from decklab.stats import clusters
from decklab.stats.intervals import Estimate
from decklab.studies.efforts import EFFORTS, EVENTS
from decklab.studies.limited.bots import with_tastes
from decklab.studies.limited.card_set import CardSet, collection
from decklab.studies.limited.drafting import pick_values
from decklab.studies.limited.events import Format, enter, entrants, open_events, play
from decklab.studies.limited.lessons import learn
from decklab.studies.limited.packs import generator
from decklab.studies.study import Options

STANDARD = Options(EFFORTS["standard"], seed=1)
BUILDERS, FIELD, GAMES_EACH = 8, 6, 600


def against_random_pickers(pool: Pool, options: Options) -> Estimate:
    """Half of each table picks at random, and then builds as well as the others."""
    format_, rng = Format(DRAFT, recipe_of(pool, DRAFT)), generator(options.seed, "careless")
    with open_events(pool, options) as study:
        shared = learn(study, format_, CardSet(pool, format_.recipe)).opinions
        bots = with_tastes(shared, format_.events(study, EVENTS) * format_.players, rng)
        careless = rng.random(len(bots.worth)) < 0.5

        def appraise(held: np.ndarray, liked: np.ndarray) -> np.ndarray:
            values = pick_values(bots, held, liked)
            return np.where(careless[:, None], rng.random(held.shape), values)

        events = play(study, "Careless", enter(format_, bots, options.seed, appraise), options.seed)
    first, second = careless[events.players].T
    points, stakes, mixed = events.points.sum(1), events.stakes.sum(1), first != second
    ours = np.where(first, stakes - points, points)
    return clusters.share(ours * mixed, stakes * mixed, events.event_of_match)


def picking(board: Scoreboard) -> None:
    for name in bundled_pools():
        if (pool := decklab.load_pool(name)).schema.game not in all_games():
            continue  # The events are played by `learned`, which the other games lack.
        score = against_random_pickers(pool, STANDARD)
        board.at_least(f"{name}: against random picks", score.value * 100, 65, score.as_percent())


def building(board: Scoreboard) -> None:
    """Both builders' decks meet other players' sealed decks, the same that `build` aimed at."""
    for pool in map(decklab.load_pool, all_games()):
        format_ = Format(SEALED, recipe_of(pool, SEALED))
        with open_events(pool, STANDARD) as study:
            shared = learn(study, format_, CardSet(pool, format_.recipe)).opinions
            entries = entrants(study, format_, shared, EVENTS, STANDARD.seed)
        decks = [replace(deck, name=str(n)) for n, deck in enumerate(entries.lists) if deck]
        field, gaps = decks[-FIELD:], []
        for quick in decks[:BUILDERS]:
            owned = collection(pool, format_.recipe, entries.held[int(quick.name)])
            searched = decklab.build(pool, against=field, owned=owned, size=shared.cards.size).deck
            gaps.append(_score(searched, field) - _score(quick, field))
        detail = ", ".join(f"{gap:+.1f}" for gap in gaps)
        board.at_most(f"{pool.name}: points behind build --owned", fmean(gaps), 5, detail)


def _score(deck: Deck, field: list[Deck]) -> float:
    results = (
        decklab.matchup([deck, other], games=GAMES_EACH, agent="learned", seed=seed)
        for seed, other in enumerate(field)
    )
    return fmean(result.to_dict()["decks"][0]["score"] for result in results) * 100
