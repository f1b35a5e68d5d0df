"""A person's game: what they are offered, what they are told, and what is kept."""

import json
from random import Random

import numpy as np
import pytest

import decklab
from decklab.run.adviser import Adviser
from decklab.run.match import checked_match
from decklab.run.playthrough import Playthrough
from decklab.run.practice import Practice
from decklab.web.seat import Seat

SECRETS = """name,type,attack,defense,effect,requires
Mine A,Creature,2,2,play: bounce enemy support,
Mine B,Creature,1,3,play: destroy enemy support,
Mine C,Spell,,,play: draw 1,
Their A,Creature,2,1,play: take card from deck,
Their B,Spell,,,play: draw 2,
Their C,Trap,,,enemy attack: damage 1,pay 1 life
Their D,Trap,,,enemy summon: draw 1,pay 1 cards
Their E,Trap,,,enemy attack: cancel,tribute 1
Their F,Trap,,,enemy attack: heal 1,
"""


def play_on(seat, rng, most=150):
    """Yields what the page is sent at each decision, and then makes a move at random."""
    for _ in range(most):
        yield (sent := seat.to_json())
        if seat.over:
            return
        seat.move(rng.randrange(len(sent["moves"])))


def taught_match(decks, agents, seed):
    return Practice(decks[0].pool).given_to_all(checked_match(decks, agents, seed))


def seat_at(pool, seed, opponents=("heuristic",)):
    decks = Random(seed).sample(pool.decks(), 1 + len(opponents))
    return Seat(taught_match(decks, ["heuristic", *opponents], seed))


def names_on(sent):
    """Of all that is drawn, by key. A player or a zone need not be named by a move."""
    names = {f"player {place}": "" for place in range(len(sent["sides"]))}
    numbers = [at for side in sent["sides"] for at in side["areas"]] + sent["frames"][-1]["shared"]
    for area in (sent["areas"][number] for number in numbers):
        names[area["key"]] = area["title"] if area["kind"] == "site" else ""
        faces = dict(zip(area["keys"], area["faces"], strict=True))
        faces |= {area["site"]["key"]: area["site"]["face"]} if area["site"] else {}
        names |= {key: sent["faces"][face]["name"] for key, face in faces.items()}
    return names


def check_moves_name_their_spots(sent):
    names = names_on(sent)
    for move in sent["moves"]:
        for key in filter(None, [*move["sources"], move["target"]]):
            assert names[key] in move["text"] or names[key] in ("Face down", "Stranded"), move


@pytest.mark.slow
def test_every_move_is_offered_in_words_on_the_cards_that_it_names(any_bundled):
    prompts = set()
    for seed in range(8):
        three = any_bundled.name == "hallowed-grounds" and seed % 2
        for sent in play_on(seat_at(any_bundled, seed, ["random"] * (1 + three)), Random(seed), 80):
            prompts.add(sent["prompt"])
            # Only a play in two positions has one place, and no two moves have the same words.
            aimed = [at for at in sent["moves"] if at["target"] and "defense pos" not in at["text"]]
            assert len({(str(at["sources"]), at["target"]) for at in aimed}) == len(aimed)
            assert len({move["text"] for move in sent["moves"]}) == len(sent["moves"])
            check_moves_name_their_spots(sent)
    assert len(prompts) >= (1 if any_bundled.schema.game == "hallowed-grounds" else 20)


@pytest.mark.slow
def test_no_card_is_named_before_the_seat_could_have_seen_it(home):
    (home / "cards.csv").write_text(SECRETS)
    pool, said = decklab.load_pool(home), ""
    mine, theirs = (
        decklab.Deck(side, pool, {card.id: 4 for card in pool.cards if card.name.startswith(side)})
        for side in ("Mine", "Their")
    )
    for seed in range(40):
        match = checked_match([mine, theirs], "random", seed)
        seat, watcher, taken, seen = Seat(match), Playthrough(match, seed % 2), 0, set()
        for sent in play_on(seat, Random(seed), 25):
            for action in seat.actions[taken:]:
                watcher.apply(action)
                shown = json.dumps(watcher.view(0))
                seen |= {card for card in theirs.counts if card in shown}
            taken, text = len(seat.actions), json.dumps(sent)
            assert {card for card in theirs.counts if card in text} <= seen
            assert "springs no Trap" not in text and "seed" not in sent
            assert all(frame["story"] for frame in sent["frames"])
        said += text
    for veiled in (
        "Their draws a card",
        "Their draws 2 cards",
        "plays a card face down",
        "life, and has 19 left",
        "to pay for a card",
        "in tribute for a card",
        "takes a card from",
        "at Their's face-down Trap",
        "takes a face-down Trap back",
    ):
        assert veiled in said


def test_a_trap_that_is_held_back_leaves_no_trace(home):
    """The same game, but for whether the face-down Trap could have been sprung."""
    frames = []
    for trigger in ("enemy attack", "enemy spell"):
        cards = f"name,type,attack,defense,effect\nImp,Creature,1,1,\nPit,Trap,,,{trigger}: heal 1"
        (home / "cards.csv").write_text(cards)
        pool = decklab.load_pool(home)
        decks = [decklab.Deck(name, pool, {name: 20}) for name in ("Imp", "Pit")]
        match = checked_match(decks, "random", 1)
        game, actions = Playthrough(match, 1), []
        for kind in ("play", "end-turn", "play", "position", "attack", "pass"):
            if action := next((at for at in game.legal_actions() if at["type"] == kind), None):
                actions.append(action)
                game.apply(action)
        frames.append((len(actions), Seat(match, actions).to_json()))
    assert (frames[0][0], frames[1][0]) == (6, 5)
    assert frames[0][1] == frames[1][1]


def test_a_move_taken_back_and_made_again_gets_the_same_reply(bundled):
    seat = seat_at(bundled, 3, ["learned"])
    list(play_on(seat, Random(0), 6))
    before, index = json.dumps(seat.to_json()), 0
    seat.move(index)
    after, again = json.dumps(seat.to_json()), seat.taken_back()
    assert json.dumps(again.to_json()) == before
    again.move(index)
    assert json.dumps(again.to_json()) == after


def test_a_hint_does_not_depend_on_what_is_hidden(bundled):
    seat = seat_at(bundled, 5)
    list(play_on(seat, Random(0), 6))
    hint, simulator = seat.hint(), seat._game._simulator
    position = simulator.position()
    simulator.deal_unseen(9)
    assert simulator.position() != position
    assert seat.hint() == hint and 0 < hint["chance"] < 1


@pytest.mark.slow
def test_the_chance_of_winning_tells_won_games_from_lost(bundled):
    """Half-way through a game, it beats the guess of one half by four standard errors."""
    gains = []
    for seed in range(100):
        match = taught_match(Random(seed).sample(bundled.decks(), 2), "learned", seed)
        game, moments = Playthrough(match, seed)._simulator, []
        while not game.over:
            moments.append((game.position(), action := game.decide(), game.game.board.to_move))
            game.take(action)
        position, action, mover = moments[len(moments) // 2]
        chance = Adviser(match).chances_after(position, action).mean()
        gains.append(0.25 - (chance - (game.game.board.winner == mover)) ** 2)
    assert np.mean(gains) > 4 * np.std(gains) / np.sqrt(len(gains))


def test_the_review_finds_a_win_that_was_passed_up(home):
    (home / "cards.csv").write_text("name,type,effect\nDoom,Spell,play: damage 30\n")
    deck = decklab.Deck("doom", decklab.load_pool(home), {"Doom": 20})
    seat = Seat(taught_match([deck, deck], "heuristic", 0))
    ending, doom = seat.to_json()["moves"]
    assert ending["text"] == "End the turn"
    seat.move(0)
    ((move,),) = (review["moves"] for review in seat.review(lambda share: None))
    assert move == {
        "frame": 0,
        "taken": {"text": "End the turn", "source": None, "target": None},
        "chance": 0,
        "cost": 1,
        "better": {"text": "Play Doom", "source": doom["sources"][0], "target": None},
    }


def test_a_game_survives_edits_and_a_restart(serve):
    studio = serve("living-hell-legions")
    studio.post("game/new", decks=["horde", "tomb"], agents=["learned"])
    for _ in range(2):
        earlier = studio.state("game")
        game = studio.post_for(earlier, "game/move", move=0)
    studio.edit("Ember", attack="9")
    assert "moved on" in studio.post_for(earlier, "game/move", move=0)["refused"][0]["message"]
    assert "cannot be made" in studio.post("game/move", move=99)["refused"][0]["message"]
    studio.stop()
    assert serve("living-hell-legions").get("game") == game


def test_a_game_that_was_stored_past_what_is_now_its_end_opens_at_that_end(hallowed):
    seat = seat_at(hallowed, 1)
    list(play_on(seat, Random(1), most=1_000))
    assert seat.over
    assert Seat(seat.match, [*seat.actions, {"type": "end-turn"}]).actions == seat.actions
