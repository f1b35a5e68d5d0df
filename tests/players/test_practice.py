"""Further practice: repeatable, fair to both sides of a comparison, and kept."""

from random import Random

import pytest

import decklab
from decklab.games.registry import game_of
from decklab.players import kept
from decklab.players.agents import parse_agent
from decklab.players.weights import Weights
from decklab.run.practice import Practice
from decklab.run.progress import Meter
from tests.run.runs import play

GAMES = 200


def practised(pool, games=GAMES, **options):
    return Practice(pool, games, **options).given_to(parse_agent("learned")).weights


def test_a_damaged_or_foreign_file_of_weights_is_not_read(hallowed, monkeypatch):
    book, weights = game_of(hallowed).book, Weights.of(Random(0).randbytes(512))
    stored = kept.encode(weights, book)
    assert kept.decode(stored, book)[0].content == weights.content
    assert kept.decode(stored[:-9], book) is None
    monkeypatch.setattr(kept, "_FORMAT_VERSION", 0)
    assert kept.decode(stored, book) is None


def test_practice_shows_progress_and_is_played_once(hallowed, short_lessons):
    seen = []
    first = practised(hallowed, meter=Meter(lambda stage, *_: seen.append(stage)))
    assert set(seen) == {"Practising"}
    assert first != practised(hallowed, 0)
    seen.clear()
    assert practised(hallowed, meter=Meter(lambda stage, *_: seen.append(stage))) == first
    assert seen == []


def test_a_matchup_without_the_edited_card_shows_exactly_no_change(hallowed, short_lessons):
    edited = hallowed.with_changes({"Warlock.attack": 3})
    decks = [edited.deck(name) for name in ("dread", "holy", "bloody")]
    result = decklab.compare(
        hallowed, edited, decks=decks, effort="quick", practice=GAMES
    ).to_dict()
    assert (set(result["agents"]), result["practice"]) == ({"learned"}, GAMES)
    for row in result["matchups"]:
        assert (row["change"] == 0) == ("dread" not in (row["deck"], row["opponent"]))


def test_five_edits_to_a_small_pool_need_no_practice_and_more_do(hallowed, short_lessons):
    braves = [card.name for card in hallowed.cards if card.type == "Brave"]
    edits = [(f"{name}.defense", 7 + number) for number, name in enumerate(braves)]
    assert practised(hallowed.with_changes(dict(edits[:5])), 0) == practised(hallowed, 0)
    assert practised(hallowed.with_changes(dict(edits[:6])), 0) != practised(hallowed, 0)


@pytest.mark.parametrize("practice", [-1, 10**9])
def test_an_impossible_amount_of_practice_is_refused(hallowed, tmp_path, practice):
    play(hallowed, agent="learned", games=2, out=tmp_path)
    with pytest.raises(decklab.InputError, match="practice must be from 0 to"):
        play(hallowed, agent="learned", games=2, out=tmp_path, practice=practice)
