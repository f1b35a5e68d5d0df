"""The command lines that make a result again."""

import re
import shlex
import sys
from collections.abc import Sequence
from contextlib import suppress

from decklab.api.pools import load_quietly
from decklab.errors import DecklabError
from decklab.games.bundled import bundled_pools
from decklab.model.pool import Deck, Pool
from decklab.model.rules import rule_text
from decklab.players.agents import Agent

_PLAIN_ON_WINDOWS = re.compile(r"[\w+=:./\\-]+")
_LIVE_IN_QUOTES = frozenset('"$`\\!')


def pool_words(pool: Pool) -> list[str]:
    """The pool as a command line names it, then the options that differ from its files."""
    source = pool.folder or pool.path
    if source is None:
        return ["POOL"]
    words = [next((name for name, home in bundled_pools().items() if home == source), str(source))]
    with suppress(DecklabError):
        stored = load_quietly(source)
        changed = {name: value for name, value in pool.rules.items() if value != stored.rules[name]}
        for name, value in changed.items():
            words += ["--rule", f"{name}={rule_text(value)}"]
        stored = stored.with_rules(changed)
        for card in pool.cards:
            was = stored.by_id.get(card.id, card).to_dict()
            for column, value in card.to_dict().items():
                if value != was[column]:
                    words += ["--set", f"{card.id}.{column}={'' if value is None else value}"]
    return words


def deck_word(deck: Deck) -> str:
    in_pool = deck.pool.folder and deck.path and deck.path.parent.parent == deck.pool.folder
    return deck.name if in_pool or deck.path is None else deck._address or str(deck.path)


def agent_words(agents: Sequence[Agent]) -> list[str]:
    names = [agent.name for agent in agents]
    names = names[:1] if len(set(names)) == 1 else names
    return [word for name in names for word in ("--agent", name)]


def practice_words(games: int | None) -> list[str]:
    return [] if games is None else ["--practice", str(games)]


def command_line(*words: object) -> str:
    quote = _quoted_for_windows if sys.platform == "win32" else _quoted_for_posix
    return " ".join(quote(str(word)) for word in ("decklab", *words))


def _quoted_for_posix(word: str) -> str:
    """Card names are full of apostrophes, and `shlex` would write each in five characters."""
    return f'"{word}"' if "'" in word and _LIVE_IN_QUOTES.isdisjoint(word) else shlex.quote(word)


def _quoted_for_windows(word: str) -> str:
    """Double quotes are the ones that both its shells know."""
    return word if _PLAIN_ON_WINDOWS.fullmatch(word) else '"{}"'.format(word.replace('"', '""'))
