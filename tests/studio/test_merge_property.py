"""After any edits here and on the disk, every edit is in the saved result or was a conflict.

A `World` is a pool as plain facts. A card is known by its rarity, and a deck by its copies of
Anchor, which no edit changes.
"""

import shutil
from contextlib import closing
from copy import deepcopy
from dataclasses import dataclass
from random import Random

import pytest

import decklab
from decklab.web.edits import EditedPool, Edits, RewordingError
from decklab.web.merging import Merge
from decklab.web.saved import SavedPool
from decklab.web.saving import save_in_place
from decklab.web.store import Store
from tests.studio.conftest import write_pool

COLUMNS = "name", "type", "attack", "defense", "effect"
CASES = 200
FRESH = ["Ogre", "Troll", "Wisp"]


@dataclass
class World:
    """An effect is the token that it creates. A deck has its `name`, and copies by card."""

    cards: dict
    decks: dict

    def facts(self):
        things = {**self.cards, **self.decks}
        return {(at, part): value for at in things for part, value in things[at].items() if value}

    def cells(self, card):
        cells = self.cards[card]
        effect = cells["effect"] and f'play: create 1 "{self.cards[cells["effect"]]["name"]}"'
        return {**cells, "effect": effect, "rarity": card}

    def apply(self, deed, thing, part, value):
        things = self.decks if isinstance(thing, int) else self.cards
        if deed == "remove":
            del things[thing]
        elif deed == "add":
            things[thing] = value
        else:
            things[thing][part] = value
        tokens = {at for at, cells in self.cards.items() if cells["type"] == "Token"}
        for cells in self.cards.values():
            cells["effect"] *= cells["effect"] in tokens
        for deck in self.decks.values():
            for card in deck.keys() - {"name"} - (self.cards.keys() - tokens):
                del deck[card]


def card(name, type_="Creature", effect=""):
    return dict(zip(COLUMNS, (name, type_, "1", "1", effect), strict=True))


BASE = World(
    {"a": card("Imp"), "b": card("Bat"), "c": card("Nest", effect="t"), "t": card("Egg", "Token")},
    {1: {"name": "red", "a": 3, "b": 2}, 2: {"name": "blue", "a": 1, "c": 2}},
)


def a_deed(rng, world, new_card, new_deck, names):
    """Nothing that a pool cannot hold."""
    cards, decks = list(world.cards), list(world.decks)
    tokens = [at for at in cards if world.cards[at]["type"] == "Token"]
    used = [at["name"] for at in (*world.cards.values(), *world.decks.values())]
    free = [name for name in names if name not in used]
    kinds = [
        *([("add", new_card, "", card(name)) for name in free],) * 2,
        [("add", new_deck, "", {"name": name}) for name in free],
        [("remove", at, "", "") for at in (*cards, *decks)],
        [("set", at, "name", name) for at in (*cards, *decks) for name in free],
        [("set", at, stat, n) for at in cards for stat in ("attack", "defense") for n in "23"],
        [("set", at, "type", kind) for at in cards for kind in ("Elite", "Token", "Creature")],
        [("set", at, "effect", token) for at in cards for token in ("", *tokens) if token != at],
        *([("set", d, c, n) for d in decks for c in cards if c not in tokens for n in (0, 1, 4)],)
        * 2,
    ]
    return rng.choice(rng.choice([kind for kind in kinds if kind]))


def write(world, folder, ids):
    """`ids` is None for a pool whose cards go by their names."""
    rows = ["id," * bool(ids) + ",".join((*COLUMNS, "rarity"))]
    rows.append("1," * bool(ids) + "Anchor,Creature,9,9,,")
    for at in world.cards:
        quoted = ('"{}"'.format(text.replace('"', '""')) for text in world.cells(at).values())
        rows.append((f"{ids.setdefault(at, len(ids) + 1)}," if ids else "") + ",".join(quoted))
    files = {"cards.csv": "\n".join(rows)}
    for at, deck in world.decks.items():
        lines = [f"{n} {world.cards[c]['name']}" for c, n in deck.items() if c != "name" and n]
        files[f"decks/{deck['name']}.txt"] = "\n".join([f"{at} Anchor", *lines])
    shutil.rmtree(folder, ignore_errors=True)
    return write_pool(folder, files)


def read(pool, decks):
    known = {at.name: at.rarity for at in pool.cards}
    world = World({}, {})
    for at in (at for at in pool.cards if at.rarity):
        effect = at.text("effect") and known[at.text("effect").split('"')[1]]
        stats = (str(at.stat(stat)) for stat in ("attack", "defense"))
        world.cards[at.rarity] = dict(zip(COLUMNS, (at.name, at.type, *stats, effect), strict=True))
    for deck in decks:
        assert not deck.problems
        counts = {at.rarity: n for at, n in deck.entries()}
        world.decks.setdefault(counts.pop(None), {"name": deck.name, **counts})
    return world


def done_here(edited, world, deed, thing, part, value):
    """`world` is the pool before the deed."""
    ids = {at.rarity: at.id for at in edited.pool.cards}
    after = deepcopy(world)
    after.apply(deed, thing, part, value)
    if isinstance(thing, int):
        if deed == "add":
            return edited.with_new_deck(value["name"], {ids[None]: thing})[0]
        name = world.decks[thing]["name"]
        if deed == "remove":
            return edited.without_deck(name)
        if part == "name":
            return edited.with_deck_name(name, value)[0]
        return edited.with_deck(name, {**edited.deck(name).counts, ids[part]: value})

    def attempt(texts):
        if deed == "remove":
            return edited.without_card(ids[thing], texts)
        cells = after.cells(thing)
        return edited.with_card(ids.get(thing), {part: cells[part]} if part else cells, texts)[0]

    try:
        return attempt(None)
    except RewordingError as error:
        return attempt(error.texts)


def as_the_files_tell_it(disk, has_ids):
    """With no id, a thing whose name and content have both changed is another thing."""
    for at in [] if has_ids else BASE.cards.keys() & disk.cards.keys():
        changed = {k for k, text in disk.cells(at).items() if text != BASE.cells(at)[k]}
        if changed > {"name"}:
            disk.cards[f"{at}2"] = disk.cards.pop(at)
            for cells in disk.cards.values():
                cells["effect"] += "2" * (cells["effect"] == at)
            for deck in disk.decks.values():
                deck[f"{at}2"] = deck.pop(at, 0)
    for at in BASE.decks.keys() & disk.decks.keys():
        now = {part: value for part, value in disk.decks[at].items() if value}
        if {part for part, _ in now.items() ^ BASE.decks[at].items()} > {"name"}:
            disk.decks[at + 50] = disk.decks.pop(at)


def subjects_about(fact, worlds):
    """A conflict over the fact itself, over its whole card or deck, or over the line's card."""

    def names(thing):
        things = [{**world.cards, **world.decks} for world in worlds]
        return {at[thing]["name"] for at in things if thing in at}

    thing, part = fact
    if isinstance(thing, str):
        whole = ("", ": Rarity", f": {part.title()}")
        return {name + end for name in names(thing) for end in whole}
    ends = ["", ": its name"] if part == "name" else ["", *(f": {at}" for at in names(part))]
    over_the_card = {name + end for name in names(part) for end in ("", ": Type", ": Rarity")}
    return {f"Deck {name}{end}" for name in names(thing) for end in ends} | over_the_card


@pytest.mark.parametrize("has_ids", [False, True])
def test_every_edit_is_in_the_result_or_was_shown_as_a_conflict(home, has_ids):
    conflicts = [merged_and_checked(home, has_ids, seed) for seed in range(CASES)]
    assert CASES / 5 < sum(map(bool, conflicts)) < CASES * 4 / 5


def merged_and_checked(home, has_ids, seed):
    rng = Random(seed)
    ids = {"anchor": 1} if has_ids else None
    folder, here, disk = write(BASE, home / "pool", ids), deepcopy(BASE), deepcopy(BASE)
    edited = EditedPool(SavedPool.of(decklab.load_pool(folder)), Edits())
    for number in range(rng.randint(1, 6)):
        deed = a_deed(rng, here, f"m{number}", 10 + number, [*FRESH, "Imp", "Egg", "red"])
        edited = done_here(edited, here, *deed)
        here = read(edited.pool, edited.decks.values())
    for number in range(rng.randint(1, 6)):
        disk.apply(*a_deed(rng, disk, f"d{number}", 20 + number, FRESH))
    as_the_files_tell_it(disk, has_ids)
    on_disk = SavedPool.of(decklab.load_pool(write(disk, folder, ids)))

    yielded = [at.subject for at in Merge(edited, on_disk).conflicts if rng.random() < 0.5]
    merge = Merge(edited, on_disk, yielded)
    with closing(Store(folder)) as store:
        save_in_place(merge.result, False, store)
    saved = decklab.load_pool(folder)
    assert saved.by_id == merge.result.pool.by_id
    assert {at.name: at.counts for at in saved.decks()} == {
        name: deck.counts for name, deck in merge.result.decks.items()
    }

    shown = {conflict.subject.strip() for conflict in merge.conflicts}
    base, ours, theirs = BASE.facts(), here.facts(), disk.facts()
    result = read(saved, saved.decks()).facts()
    for fact in {*base, *ours, *theirs, *result}:
        wanted = {ours.get(fact), theirs.get(fact)} - {base.get(fact)} or {base.get(fact)}
        is_shown = shown & subjects_about(fact, [BASE, here, disk])
        assert wanted == {result.get(fact)} or is_shown, (seed, fact)
    assert not shown or base not in (ours, theirs), seed
    return shown
