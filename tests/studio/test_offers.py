"""What a person is asked and offered in a game with a rulebook, and how its table is drawn."""

from random import Random

import pytest

from decklab.games.living_hell.game import GAME
from decklab.model.pool import Deck, Pool
from decklab.players.agents import parse_agents
from decklab.run.match import Match, checked_match
from decklab.run.playthrough import Playthrough
from decklab.web.playing.hindrances import Hindrances
from decklab.web.seat import Seat
from tests.living_hell.cards import LEGIONS, card_of
from tests.rulebook_engine.generator.games import generate
from tests.studio.test_seat import check_moves_name_their_spots, play_on


def card(name, kind, effect="", requires="", stats=(None, None)):
    made = card_of(kind, *stats, effect, requires)
    return type(made)(name, name, kind, made.values)


IMP, OGRE = card("Imp", "Creature", stats=(1, 1)), card("Ogre", "Creature", stats=(3, 2))


def pool_of(cards, **changes):
    rules = {option.name: option.default for option in GAME.schema.options} | changes
    return Pool("test", GAME.schema.under(rules), tuple(dict.fromkeys(cards)), rules)


class Table:
    """Each player starts with some cards in hand, and moves are made by their words."""

    def __init__(self, mine, yours=(IMP,), **rules):
        hands = [[*hand, *[IMP] * 12] for hand in (mine, yours)]
        pool = pool_of([*hands[0], *hands[1]], summons_per_turn=2, **rules)
        counts = [{at.id: hand.count(at) for at in hand} for hand in hands]
        decks = [Deck(name, pool, held) for name, held in zip(("Ann", "Bob"), counts, strict=True)]
        self.game = Playthrough(checked_match(decks, "random", 0), 0, [mine, yours])
        self.story = []

    @property
    def prompt(self):
        return self.game.narrator.prompts().prompt()

    @property
    def offers(self):
        offers = self.game.narrator.offers(self.game.legal_codes())
        return {offer.text: offer for offer in offers}

    def do(self, *texts):
        for text in texts:
            events = self.game.apply(self.game.legal_actions()[list(self.offers).index(text)])
            self.story.append(" ".join(at["text"] for at in events if not at["minor"]))
        return self

    def cards(self, place, area):
        return self.game.narrator.scene(self.game.to_move).sides[place].areas[area].cards

    def faces(self, place, area):
        return [card.face for card in self.cards(place, area)]

    def pieces(self, place, area):
        return [card.piece for card in self.cards(place, area)]


def numbers(face):
    return [stat.value for stat in face.stats]


def test_a_tribute_a_discard_a_position_and_a_bearer_say_which_card_asks():
    baal = card("Baal", "Elite", requires="tribute 1 and pay 1 cards", stats=(5, 5))
    table = Table([OGRE, baal, card("Axe", "Weapon", stats=(2, -1))])
    assert table.prompt == "Your move. You have 2 summons left."
    assert table.offers["Play Imp"].sources == table.pieces(0, -1)[3:6]
    assert table.do("Play Ogre").prompt == "Which position does Ogre arrive in?"
    assert table.do("Attack position", "Play Baal").prompt == "Give a tribute for Baal."
    assert table.offers["Give up Ogre"].sources == table.pieces(0, 0)
    assert table.do("Give up Ogre").prompt == "Discard a card to pay for Baal."
    assert table.do("Discard Imp", "Defense position", "Play Axe").prompt == "Who bears Axe?"
    table.do("Give it to Baal")
    (creature,), (weapon,) = table.faces(0, 0), table.faces(0, 1)
    assert (numbers(creature), creature.tags) == ([7, 4], ("defending",))
    assert (numbers(weapon), weapon.labels) == ([2, -1], ("on Baal",))
    table.do("End the turn", "End the turn")
    assert table.prompt == "Which position does Baal take this turn?"


def test_the_first_of_two_tributes_is_marked_until_both_are_given():
    table = Table([OGRE, card("Baal", "Elite", requires="tribute 2", stats=(5, 5))])
    table.do("Play Ogre", "Attack position", "Play Imp", "Attack position", "End the turn")
    table.do("End the turn", "Attack position", "Attack position", "Play Baal")
    assert table.prompt == "Give a tribute for Baal. 2 are yet to be chosen."
    faces = table.do("Give up Imp").faces(0, 0)
    assert [face.tags for face in faces] == [("attacking",), ("attacking", "chosen")]


def test_each_question_of_a_text_quotes_the_part_that_asks():
    text = "play: discard 2, may (choose draw 1 or (heal 1, destroy ally)), may revive"
    table = Table([OGRE, card("Hex", "Spell", text)], [OGRE])
    table.do("Play Ogre", "Attack position", "Play Hex")
    assert table.prompt == "Ann's Hex: choose a card to discard. 2 are yet to be chosen."
    assert table.do("Discard Ogre", "Discard Imp").prompt.startswith(
        "Hex: if you wish, (you choose"
    )
    _, second = table.do("Use it").offers
    assert second == "You gain 1 life, then you destroy a creature of yours"
    assert table.do(second).prompt == "Hex: you destroy a creature of yours."
    assert numbers(table.do("Destroy Ogre", "Use it").offers["Revive Ogre"].face) == [3, 2]


def test_a_trap_is_told_what_it_would_answer_and_is_not_named_to_the_other_player():
    pit, gust = card("Pit", "Trap", "enemy attack: cancel"), "play: bounce enemy support"
    table = Table([pit], [OGRE, card("Gust", "Spell", gust)])
    table.do("Play Pit face down", "End the turn", "Play Ogre", "Attack position")
    table.do("Attack Ann with Ogre")
    assert table.prompt == "Bob's Ogre attacks you. Do you spring your Trap?"
    assert table.offers["Spring Pit"].sources == table.pieces(0, 1)
    assert (table.faces(0, 1)[0].kind, table.faces(0, 1)[0].labels) == ("Trap", ("face down",))
    assert [table.game.narrator.prompts().answered()] == table.pieces(1, 0)
    table.do("Spring nothing", "Play Gust")
    assert list(table.offers) == ["Choose Ann's face-down Trap"]


def test_the_story_tells_tributes_bearers_and_numbers():
    baal = card("Baal", "Elite", "play: heal 1", "tribute 1 and pay 1 cards", stats=(5, 5))
    table = Table([OGRE, baal, card("Axe", "Weapon", stats=(2, -1))], [IMP])
    table.do("Play Ogre", "Attack position", "Play Baal", "Give up Ogre", "Discard Imp")
    table.do("Defense position", "Play Axe", "Give it to Baal", "End the turn")
    table.do("Play Imp", "Attack position", "Attack Ann's Baal with Imp")
    assert table.story == [
        "Ann plays Ogre (3/2).",
        "Ann puts Ogre in attack position.",
        "Ann plays Baal (5/5. To play this, give up a creature and discard a card. "
        "When this comes into play, you gain 1 life).",
        "Ann gives Ogre in tribute for Baal.",
        "Ann discards Imp to pay for Baal.",
        "Ann puts Baal in defense position. Ann gains 1 life, to 21 (Baal).",
        "Ann plays Axe (+2/-1).",
        "Ann gives Axe to their Baal.",
        "Ann ends the turn. Bob draws Imp.",
        "Bob plays Imp (1/1).",
        "Bob puts Imp in attack position.",
        "Bob's Imp (1/1) attacks Ann's Baal (7/4) in defense position. Ann's Baal holds.",
    ]
    assert table.faces(1, 0)[0].tags == ("spent", "attacking")
    assert table.do("End the turn").faces(1, 0)[0].tags == ("attacking",)


def test_two_of_a_name_are_numbered_on_their_faces_and_in_what_is_asked():
    table = Table([IMP, IMP, card("Axe", "Weapon", stats=(2, 0))])
    table.do("Play Imp", "Attack position", "Play Imp")
    assert table.prompt == "Which position does Imp no. 2 arrive in?"
    assert table.game.narrator.prompts().asker() == table.pieces(0, 0)[1]
    assert list(table.do("Attack position", "Play Axe").offers) == [
        "Give it to Imp no. 1",
        "Give it to Imp no. 2",
    ]
    assert [face.copy for face in table.faces(0, 0)] == [1, 2]


def test_each_activated_ability_is_offered_in_its_own_words():
    table = Table([card("Altar", "Boost", "activate: heal 1; activate (pay 2 life): draw 1")])
    first, second = (text for text in table.do("Play Altar").offers if text.startswith("Use Altar"))
    assert "gain 1 life" in first and "draw" not in first and "pay 2 life" in second


def test_a_hand_that_is_too_large_is_no_cards_doing():
    table = Table([OGRE], hand_limit=5).do("End the turn")
    assert table.prompt == "You hold too many cards. Choose one to discard."


def check_offers(decks, seed):
    """Gives all that was offered."""
    texts = set()
    for sent in play_on(Seat(checked_match(decks, "random", seed)), Random(seed), 60):
        texts |= {move["text"] for move in sent["moves"]}
        check_moves_name_their_spots(sent)
    return texts


@pytest.mark.slow
def test_every_move_of_an_example_lies_on_the_cards_that_it_names(example):
    texts = set().union(*(check_offers(example.decks()[:2], seed) for seed in range(2)))
    assert len(texts) > 10
    assert any("marches" in text for text in texts) == (example.name == "three-fronts")


@pytest.mark.slow
def test_so_does_every_move_of_living_hell():
    pool = pool_of(LEGIONS.cards)
    for seed in range(6):
        decks = Random(seed).sample(LEGIONS.decks(), 2)
        assert len(check_offers([Deck(at.name, pool, at.counts) for at in decks], seed)) > 5


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(30))
def test_no_question_offer_scene_or_reason_depends_on_what_is_hidden(seed):
    decks = generate(seed).decks  # They need not be legal.
    agents = parse_agents("random", len(decks))
    game = Playthrough(Match(decks, agents, seed), 0)
    simulator, narrator = game._simulator, game.narrator

    def put():
        legal, prompts = game.legal_codes(), narrator.prompts()
        texts = sorted(offer.text for offer in narrator.offers(legal))
        return prompts.prompt(), texts, narrator.scene(game.to_move), Hindrances(narrator).of(legal)

    for _ in range(150):
        if game.over:
            break
        position, said = simulator.position(), put()
        simulator.deal_unseen(seed)
        assert put() == said
        simulator.restore(position)
        simulator.take(simulator.decide())
