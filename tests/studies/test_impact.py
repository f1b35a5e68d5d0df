"""Card impact on real games, with cards whose worth is known."""

from dataclasses import replace
from math import hypot

import pytest

from decklab.decks.generation import swapped
from decklab.run.runner import Runner
from decklab.studies.balance.experiments import measure
from decklab.studies.balance.impact import card_impacts, flag_cards, hosts_for, impact_experiment
from decklab.studies.efforts import Effort
from decklab.studies.study import Study
from tests.players.taught import taught


@pytest.fixture
def runner():
    with Runner(1, None, None) as runner:
        yield runner


def study_of(runner, decks, *extra_cards, scale=0.02):
    pool = replace(decks[0].pool, cards=(*decks[0].pool.cards, *extra_cards))
    agents = [taught(pool, "heuristic")[0]] * len(decks)
    return Study(pool, decks, agents, runner, Effort("tiny", scale, 0), 0).with_pool(pool)


def impacts_of(study, cards, blocks):
    hosts = hosts_for(study, cards)
    experiments = [impact_experiment(study, card, hosts[card.id]) for card in cards]
    return measure(study, "Impact", experiments, [blocks] * len(cards))


@pytest.mark.slow
def test_a_planted_broken_card_ranks_first(bundled, runner):
    model = bundled.card(
        {"hallowed-grounds": "Warlock", "living-hell": "Hollow Knight"}[bundled.schema.game]
    )
    broken = replace(model, id="broken", name="Broken")
    broken = broken.with_value("attack", 40).with_value("defense", 40)
    study = study_of(runner, bundled.decks()[:2], broken)
    # A spread of the pool's cards, since measuring them all takes too long for a test.
    cards = [broken, *[card for card in study.cards if card != broken][:: len(study.cards) // 8]]
    impacts = card_impacts(study, cards, hosts_for(study, cards))
    assert max(impacts, key=lambda card_id: impacts[card_id].value) == "broken"
    assert flag_cards(impacts)["broken"] == "overpowered"


def test_identical_cards_in_no_deck_agree(hallowed, runner):
    strong = hallowed.card("Warlock").with_value("attack", 20)
    twins = [replace(strong, id=name, name=name) for name in ("0 early", "z late")]
    one, other = impacts_of(study_of(runner, hallowed.decks()[:2], *twins), twins, 2000)
    assert one.low > 0
    assert abs(one.value - other.value) < 3.3 * hypot(one.error, other.error)


@pytest.mark.slow
def test_a_card_at_its_copy_limit_agrees_with_its_twin_in_no_deck(hallowed, runner):
    strong = hallowed.card("Warlock").with_value("attack", 10)
    held, spare = (replace(strong, id=name, name=name, limit=1) for name in ("held", "spare"))
    decks = [swapped(hallowed.deck("dread"), "13", "held"), hallowed.deck("holy")]
    one, other = impacts_of(study_of(runner, decks, held, spare), [held, spare], 5000)
    assert min(one.low, other.low) > 0
    assert abs(one.value - other.value) < 3.3 * hypot(one.error, other.error)


def test_a_card_that_no_deck_can_use_gets_a_generated_host(hallowed, runner):
    study, ground = study_of(runner, [hallowed.deck("dread")]), hallowed.card("21")
    (host,) = hosts_for(study, [ground])[ground.id]
    assert host.deck.name != "dread"
    assert ground.id in host.deck.counts
