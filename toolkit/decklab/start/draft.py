"""The rulebook that a sheet suggests. What no sheet can show is taken from the nearest example."""

import json
import re
import textwrap
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files
from statistics import median
from typing import Any

import jinja2

from decklab.errors import InputError
from decklab.formats.files import refusal
from decklab.formats.folders import RULEBOOK_FILE, python_beside
from decklab.games.bundled import bundled_pools
from decklab.model.escaping import printable, quoted
from decklab.model.headers import header_key
from decklab.rulebook.reader import read_rulebook
from decklab.start.card_types import MAKES, OwnType, fighting_stats, find_lands, find_types
from decklab.start.keywords import Keywords
from decklab.start.survey import Survey
from decklab.start.vocabulary import COST_WORDS, NEUTRAL, NOT_AT_PLAYERS

Table = dict[str, Any]

# For each role, the keys of its types, and what they mean.
_ROLES: dict[str, tuple[Table, str]] = {
    "fighter": ({"goes_to": "field"}, "Stays in play, and fights."),
    "land": ({"goes_to": "lands", "pays": {"land drop": 1}}, "Stays in play, and pays for cards."),
    "hero": ({"starts_in": "base"}, "Each deck has one, which starts in play."),
    "trap": ({"goes_to": "support", "face_down": "always"}, "Lies face down until it is sprung."),
    "gear": (
        {"goes_to": "support", "attaches_to": "ally"},
        "Gives its numbers and keywords to a card of yours that fights.",
    ),
    "lasting": ({"goes_to": "support"}, "Stays in play, and does not fight."),
    "quick": ({"keywords": "quick"}, "Is used once, and may answer an opponent's card or attack."),
    "once": ({}, "Does what it says, and goes to the graveyard."),
    "token": ({"token": True}, "Is in no deck: other cards create it."),
}
_OUR_NAMES = "life", "points", "score", "plays", "land drop", "scores", "quests", MAKES
_LARGE_ATTACK, _HITS_TO_WIN, _MOST_LIFE = 20, 5, 8000
_GOAL, _MOST_RESOURCE = 20, 10
_WIDTH = 98


class Draft:
    """The tables of a rulebook. `deck` and `left` may be changed before its text is asked for."""

    def __init__(self, name: str, survey: Survey, example: str | None) -> None:
        self.name, self.survey, self.roles = name, survey, survey.roles
        self.types = find_types(survey)
        self.fighters = [type_.name for type_ in self.types if type_.role == "fighter"]
        self.pair = fighting_stats(survey) if self.fighters else []
        self.cost = self.roles.get("cost")
        self.has_lands = bool(self.cost) and any(type_.role == "land" for type_ in self.types)
        self.has_colours = self.has_lands and find_lands(survey, self.types)
        self.example = example or self._nearest()
        self.base = _example(self.example)
        self.is_race = "life" not in self.base["player"]
        self.fame = self.roles.get("points") or (None if self.pair else self.roles.get("attack"))
        self.points = "score" if header_key(self.fame or "") == "points" else "points"
        self.resource = self._resource()
        self.combat = self._combat()
        self.deck = self._deck()
        self.left: list[str] = []
        bearers = [type_.name for type_ in self.types if type_.role in ("fighter", "token")]
        taken = *survey.stats, *survey.labels, self.resource, *_OUR_NAMES
        self.keywords = Keywords(survey, bearers, taken)
        self.meanings = dict.fromkeys(self.keywords.names.values(), "")
        self._give_meanings()

    def text(self) -> str:
        return _TEMPLATE.render(game=self, makes=MAKES)

    def _nearest(self) -> str:
        if "points" in self.roles or not self.pair:
            return "race"
        if self.has_lands or self.survey.colours or header_key(self.pair[1]) == "toughness":
            return "blockers"
        texts = (cell for index in self.survey.text_columns for cell in self.survey.cells(index))
        in_lanes = any(re.search(r"\blanes?\b", text, re.IGNORECASE) for text in texts)
        return "lanes" if in_lanes else "mana-duel"

    def _give_meanings(self) -> None:
        """A usual meaning may make no sense here, as healing does in a game with no life."""
        blank = self.text()
        try:
            read_rulebook(blank)
        except InputError as error:  # Its lines are those of a file that nobody has seen.
            message = f"No rulebook can be made for these cards: {error.problems[0].message}"
            raise refusal("bad-rulebook", message, self.survey.sheet.file) from None
        for name, meaning in self.keywords.meanings(self.combat.get("style") == "blockers"):
            text = meaning.removesuffix(NOT_AT_PLAYERS) if self.is_race else meaning
            with suppress(InputError):
                read_rulebook(blank, overrides={f"keywords.{name}": text})
                self.meanings[name] = text

    def _resource(self) -> str:
        words = [word for word in (self.cost or "").split() if header_key(word) not in COST_WORDS]
        return " ".join(words).lower() or next(iter(self.base["resources"]))

    def _combat(self) -> Table:
        if not self.pair:
            return {}
        attack, second = self.pair
        if second == self.roles.get("defense") and not self.is_race and not self.cost:
            keys = {"attack": attack, "defense": second, "waits": False, "from_turn": 2}
            return {"style": "positions", **keys}
        return {**self.base["combat"], "attack": attack, "health": second}

    def _deck(self) -> Table:
        own, faction = self.base["deck"], self.roles.get("faction")
        deck = {"size": min(own["size"]) if isinstance(own["size"], list) else own["size"]}
        deck["copies"] = own.get("copies", 3)
        if faction and not self.has_colours:  # Coloured costs are limit enough.
            cells = {entry.cells[faction]: None for entry in self.survey.entries}
            most = max(len(re.split("[,;/]", cell)) for cell in cells)
            deck |= {"faction": faction, "factions": max(most, own.get("factions", 1))}
            if neutral := [cell for cell in cells if header_key(cell) in NEUTRAL]:
                deck["neutral"] = neutral
        return deck

    @property
    def player(self) -> Table:
        """The example's, without what needs its own rules, and with life to suit the attacks."""
        own = self.base["player"]
        player = {key: own[key] for key in ("life", "hand", "empty_deck") if key in own}
        if any(number in own["empty_deck"] for number in own.get("numbers", ())):
            player["empty_deck"] = "lose"
        if self.is_race:
            return {"numbers": {self.points: 0}, **player}
        fighters = (entry for entry in self.survey.entries if entry.type in self.fighters)
        attacks = [entry.number(self.pair[0]) or 0 for entry in fighters]
        if (usual := median(attacks or [0])) >= _LARGE_ATTACK:
            life = min(_MOST_LIFE, int(float(f"{_HITS_TO_WIN * usual:.1g}")))
            player |= {"life": life, "empty_deck": "lose"}
        return player

    @property
    def stocks_up(self) -> bool:
        return self.is_race and bool(self.cost and self.pair) and not self.has_lands

    def keys_of(self, type_: OwnType) -> tuple[Table, str]:
        role = type_.role
        if (role == "gear" and not self.pair) or (role == "land" and not self.has_lands):
            role = "lasting"
        keys, meaning = _ROLES[role]
        keys = {"stats": type_.stats, **keys} if type_.stats else dict(keys)
        if role == "token" and self.fighters:
            return {"like": self.fighters[0], "token": True}, meaning
        if not self.cost and role != "hero" and (role == "fighter" or not self.pair):
            keys["pays"] = {"plays": 1}
        if self.is_race and (role == "fighter" or self.fame in type_.stats):
            scoring = "quests" if role == "fighter" else "scores"
            keys["keywords"] = ", ".join(filter(None, (keys.get("keywords"), scoring)))
        return keys, meaning

    @property
    def zones(self) -> Table:
        keys = [self.keys_of(type_)[0] for type_ in self.types]
        used = filter(None, (at.get("goes_to") or at.get("starts_in") for at in keys))
        zones: Table = {name: {} for name in used}
        if "field" in zones:
            zones["field"] = self.base["zones"].get("field", {})
        return zones | ({"stores": self.base["zones"]["stores"]} if self.stocks_up else {})

    @property
    def goal(self) -> int:
        """The example's suits cards that are worth 1 or 2, and score again and again."""
        worths = [worth for entry in self.survey.entries if (worth := entry.number(self.fame))]
        return _GOAL * max(1, int(median(worths or [0]) / 2))

    @property
    def most_resource(self) -> int:
        return max(_MOST_RESOURCE, *(at.number(self.cost) or 0 for at in self.survey.entries))

    def is_asked_for(self, keyword: str) -> bool:
        return any(f"without {keyword}" in meaning for meaning in self.meanings.values())

    def gives(self, keyword: str) -> bool:
        return any(keyword in self.keys_of(type_)[0].get("keywords", "") for type_ in self.types)


def _example(name: str) -> Table:
    books = {at: home / RULEBOOK_FILE for at, home in bundled_pools().items()}
    books = {at: path for at, path in books.items() if path.is_file() and not python_beside(path)}
    if name not in books:
        message = f"{quoted(name)} is no example whose rules are all in a rulebook."
        raise InputError(f"{message} Those are: {', '.join(books)}.")
    return tomllib.loads(books[name].read_text(encoding="utf-8"))


def _key(name: str) -> str:
    return name if re.fullmatch("[A-Za-z_]+", name) else _toml(name)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(_lines(value))} }}" if value else "{}"
    return json.dumps(value, ensure_ascii=False)


def _lines(table: Table) -> Sequence[str]:
    return [f"{_key(key)} = {_toml(value)}" for key, value in table.items()]


def _comment(text: str) -> str:
    return textwrap.fill(printable(text), _WIDTH, initial_indent="# - ", subsequent_indent="#   ")


_ENVIRONMENT = jinja2.Environment(
    undefined=jinja2.StrictUndefined, trim_blocks=True, keep_trailing_newline=True
)
_ENVIRONMENT.filters.update(
    key=_key, toml=_toml, lines=lambda table: "\n".join(_lines(table)), comment=_comment
)
_TEMPLATE = _ENVIRONMENT.from_string(files(__package__).joinpath("game.toml.j2").read_text("utf-8"))
