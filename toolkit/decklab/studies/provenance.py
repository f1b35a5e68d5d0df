"""How a result was made: enough to tell it from another, and to make it again."""

import hashlib
import json
import shlex
from collections.abc import Sequence
from contextlib import suppress

from decklab.errors import DecklabError
from decklab.games.loading import bundled_pools, load_pool
from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.players.agents import DEFAULT_AGENT, Agent
from decklab.studies.results import Json
from decklab.studies.study import Study
from decklab.version import __version__


def pool_digest(pool: Pool, decks: Sequence[Deck]) -> str:
    """The same for the same cards, rules and lists, however their files are ordered or saved."""
    content = [
        sorted((card.to_dict() for card in pool.cards), key=lambda card: str(card["id"])),
        dict(pool.rules),
        [[deck.name, dict(deck.counts)] for deck in decks],
    ]
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]


def method(study: Study) -> Json:
    return {
        "decklab": __version__,
        "rules_version": study.rules.rules_version,
        "pool_digest": pool_digest(study.pool, study.decks),
        "rules": dict(study.pool.rules),
        "agents": [agent.name for agent in study.agents],
        "effort": study.effort.name,
        "seed": study.seed,
        "games": dict(study.runner.games_by_stage),
    }


def pool_words(pool: Pool) -> list[str]:
    """The pool as a command line names it, then the options that differ from its files."""
    source = pool.folder or pool.path
    if source is None:
        return ["POOL"]
    words = [next((name for name, home in bundled_pools().items() if home == source), str(source))]
    with suppress(DecklabError):
        stored = load_pool(source)
        for name, value in pool.rules.items():
            if value != stored.rules[name]:
                words += ["--rule", f"{name}={'none' if value is None else json.dumps(value)}"]
        for card in pool.cards:
            was = stored.by_id.get(card.id, card).to_dict()
            changed = {
                column: value for column, value in card.to_dict().items() if value != was[column]
            }
            words += [
                word
                for c, v in changed.items()
                for word in ("--set", f"{card.id}.{c}={'' if v is None else v}")
            ]
    return words


def deck_word(deck: Deck) -> str:
    in_pool = deck.pool.folder and deck.path and deck.path.parent.parent == deck.pool.folder
    return deck.name if in_pool or deck.path is None else str(deck.path)


def agent_words(agents: Sequence[Agent]) -> list[str]:
    names = [agent.name for agent in agents]
    if len(set(names)) == 1:
        names = [] if names[0] == DEFAULT_AGENT else names[:1]
    return [word for name in names for word in ("--agent", name)]


def command_line(*words: object) -> str:
    return shlex.join(["decklab", *map(str, words)])
