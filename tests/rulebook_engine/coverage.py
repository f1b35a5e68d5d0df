"""What has yet to make a difference in some generated game.

A value of the rulebook has done so if the same moves go otherwise under another value, and a trait
if they go otherwise without it. `Witness` notes the other parts of the language.
"""

from copy import deepcopy
from fnmatch import fnmatch

from decklab.decks.legality import is_legal
from decklab.effects import tree, words
from decklab.effects.words import Event, Trait
from decklab.errors import InputError
from decklab.model.pool import Deck
from decklab.rulebook.reader import read_rulebook
from tests.rulebook_engine.files import pool_of
from tests.rulebook_engine.generator.rulebooks import as_toml
from tests.rulebook_engine.lockstep import sight_of
from tests.rulebook_engine.reference.game import Reference
from tests.rulebook_engine.reference.things import Runaway
from tests.rulebook_engine.witness import SELECTOR_PARTS, STEP_PARTS

ANY = "*"
# These are met only in games that are generated with sites.
SITE_CONTRASTS = [
    ("combat.damage", "heals at once", "heals"),
    ("combat.falls", "below 0", None),
    ("sites.area", ANY, "cost"),
    ("sites.size", ANY, "cost"),
    ("sites.match", ANY, None),
    ("sites.capacity", ANY, None),
    ("sites.capacity_counts", "all", None),
    ("sites.home_from_hand", "False", None),
    ("sites.home_attacks", "True", None),
    ("sites.shelter", "True", None),
]
# Each is a key, a value of it, and another to hold that against. None leaves the key out.
CONTRASTS = [
    ("players", "[[]2, *", 2),
    ("deck.size", ANY, 40),
    ("deck.copies", ANY, 1),
    ("deck.factions", "2", 1),
    ("deck.neutral", ANY, None),
    ("cards.always_reads", "printed", None),
    ("player.life", "[[]*", 15),
    ("player.max_life", ANY, None),
    ("player.numbers.*", ANY, 3),
    ("player.hand.start", "[[]*", None),
    ("player.hand.limit", ANY, 50),
    ("player.hand.when_full", "discard", "burn"),
    ("player.hand.when_full", "burn", "skip"),
    ("player.hand.when_full", "skip", "burn"),
    ("player.hand.mulligan", "none", "all"),
    ("player.hand.mulligan", "any", "all"),
    ("player.hand.mulligan", "all", "none"),
    ("player.empty_deck", "lose", "nothing"),
    ("player.empty_deck", "nothing", "lose"),
    ("player.empty_deck", "reshuffle", "nothing"),
    ("player.empty_deck", "*lose counters", "nothing"),
    ("turn.draw", ANY, None),
    ("turn.first_draw", "False", None),
    ("turn.choices", "one by one", None),
    ("turn.arrival", "at once", None),
    ("turn.phases.*", "*play*", ["play", "activate", "Spell"]),
    ("turn.phases.*", "*Minion*", ["activate"]),
    ("resources.*.each_turn", ANY, 9),
    ("resources.actions.each_turn", ANY, 1),
    ("resources.*.grows", ANY, 3),
    ("resources.*.max", ANY, None),
    ("resources.*.carries_over", "True", None),
    ("resources.*.start", ANY, None),
    ("resources.*.from", "cards in lands", "cards in field"),
    ("resources.*.from", "*colour Red", "cards in lands"),
    ("resources.*.pays", ANY, None),
    ("zones.*.limit", ANY, 50),
    ("zones.*.when_full", "refuse", "replace"),
    ("zones.*.when_full", "replace", "refuse"),
    ("zones.*.lanes", ANY, 4),
    ("zones.*.pile", "True", None),
    ("zones.*.seen_by", "all", "nobody"),
    ("zones.*.seen_by", "owner", "nobody"),
    ("zones.*.seen_by", "nobody", "all"),
    ("zones.deck.shared", "True", None),
    ("zones.graveyard.shared", "True", None),
    ("zones.*.shared", "True", None),
    ("types.*.goes_to", "supports", "field"),
    ("types.*.lasts_in", "supports", "field"),
    ("types.*.keywords", "quick", None),
    ("types.*.pays.*", ANY, 0),
    ("types.*.requires", "tribute 1", None),
    ("types.*.requires", "round >= 2", None),
    ("types.*.attaches_to", "any", "ally"),
    ("types.*.face_down", "never", "may"),
    ("types.*.face_down", "may", "always"),
    ("types.*.face_down", "always", "may"),
    ("types.*.springs", "may", "must"),
    ("types.*.springs", "must", "may"),
    ("types.*.springs", "one", "may"),
    ("types.*.starts_in", "throne", "field"),
    ("types.*.starts_in", "reserve", "graveyard"),
    ("types.*.per_deck", ANY, 1),
    ("types.*.creature", "False", None),
    ("combat.style", "targets", "blockers"),
    ("combat.style", "blockers", "targets"),
    ("combat.damage", "stays", "heals"),
    ("combat.damage", "heals", "stays"),
    ("combat.attack", ANY, "cost"),
    ("combat.health", ANY, "cost"),
    ("combat.defense", ANY, "cost"),
    ("combat.targets", "*exhausted", "enemy"),
    ("combat.creatures_first", "True", None),
    ("combat.waits", "False", None),
    ("combat.exhausts", "True", None),
    ("combat.strikes_back", "False", None),
    ("combat.positions", "set each turn", None),
    ("combat.rebound", "True", None),
    ("combat.from_turn", ANY, None),
    ("combat.pays.*", ANY, 0),
    ("keywords.*", "*prevent N", "would take damage: increase N"),
    ("rules.*", "*Coin*", ""),
    ("rules.*", "activate*", ""),
    ("end.lose", ANY, None),
    ("end.lose.*", ANY, "turn number > 99"),
    ("end.win", "points*", "points >= 99"),
    ("end.win.*", ANY, "turn number > 99"),
    ("end.tie", ANY, None),
    ("end.tie.*", ANY, "turn number > 99"),
    ("end.stalemate", "True", None),
    ("end.at_once", "tie", "turn player wins"),
    ("end.at_once", "turn player wins", "tie"),
    ("end.turn_limit", ANY, None),
    ("end.tie_break", ANY, None),
    ("end.score", ANY, None),
]
_OF_DECKS = ("players", "deck.*", "*.per_deck")
_FORMS = (
    *(tree.May, tree.Branch, tree.While, tree.Choose, tree.Does, tree.Later),
    *tree.Filter.__args__,
    *(test for test in tree.Test.__args__ if test is not words.OwnWord),
    *(tree.Count, tree.StatOf, tree.Tally, tree.Half, tree.Minus, tree.Sum),
)
_WORDS = (
    *(event for event in Event if event <= Event.WOULD_DEAL_DAMAGE),
    *(verb for verb in words.Verb if verb is not words.Verb.OWN),  # The generator writes no Python.
    *(word for sort in (words.Who, words.Cause, words.Pick) for word in sort),
    *(word for sort in (words.Kind, words.Sides, words.State, words.Relation) for word in sort),
    *(word for sort in (words.Gauge, words.Until, tree.Price) for word in sort),
)


class Coverage:
    def __init__(self, contrasts=CONTRASTS):
        self.seen, self.contrasts, self.traits = set(), list(contrasts), set(Trait)
        parts = *_FORMS, *_WORDS, *tree.COMPARISONS, *"+-*", *SELECTOR_PARTS, *STEP_PARTS
        self._parts = {(type(part), part) for part in parts}
        self._tables = {2, 3, 4}, {"targets", "blockers", "positions", None}

    @property
    def missing(self):
        parts = [part for _, part in self._parts - self.seen]
        return [*parts, *self.contrasts, *self.traits, *self._tables[0], *self._tables[1]]

    def add(self, game, record):
        if any(action["type"] == "attack" for action in record.actions) or not game.book.combat:
            self._tables[0].discard(len(game.decks))
            self._tables[1].discard(game.book.combat and game.book.combat.style)
        self.contrasts = [each for each in self.contrasts if not _matters(game, record, *each)]
        for trait in self.traits & record.traits:
            if _goes_otherwise(record, _without(trait), game.book):
                self.traits.remove(trait)


def _without(trait):
    class Without(Reference):
        def has(self, thing, keyword):
            return keyword is not trait and super().has(thing, keyword)

    return Without


def _goes_otherwise(record, kind, book):
    try:
        reference = record.start(kind, book)
        for action, sight in zip([None, *record.actions], record.sights, strict=False):
            if action:
                reference.apply(action)
            if sight_of(reference) != sight:
                return True
    except Runaway:
        return True
    return False


def _leaves(table, path=()):
    for key, value in table.items():
        yield from (
            _leaves(value, (*path, key)) if isinstance(value, dict) else [((*path, key), value)]
        )


def _with(design, path, value):
    table = design = deepcopy(design)
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    if value is None:
        del table[path[-1]]
    return as_toml(design)


def _matters(game, record, pattern, wanted, other):
    for path, value in _leaves(game.design):
        if fnmatch(".".join(path), pattern) and fnmatch(str(value), wanted):
            try:
                text = _with(game.design, path, other)
                if any(fnmatch(pattern, each) for each in _OF_DECKS):
                    return not _may_meet(game, pool_of(text, game.rows))
                return _goes_otherwise(record, Reference, read_rulebook(text))
            except InputError:  # The rest of the rulebook needs this value.
                continue
    return False


def _may_meet(game, pool):
    is_seated = len(game.decks) <= pool.schema.book.players[1]
    return is_seated and all(is_legal(Deck(deck.name, pool, deck.counts)) for deck in game.decks)
