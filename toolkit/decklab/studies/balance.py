"""Everything a balance report says, as one JSON document."""

from collections.abc import Sequence

from decklab.model.card import Card
from decklab.stats.intervals import Estimate
from decklab.stats.nash import nash_mix
from decklab.stats.verdicts import Band
from decklab.studies import findings as found
from decklab.studies import health
from decklab.studies.card_rates import RATES, card_rates, field_facts, play_guests, play_rates
from decklab.studies.dominance import dominated_cards
from decklab.studies.experiments import Host
from decklab.studies.field import Field, play_field
from decklab.studies.flags import flag_cards
from decklab.studies.impact import MATTERS, card_impacts, hosts_for, stat_worth
from decklab.studies.provenance import method
from decklab.studies.rechecks import recheck
from decklab.studies.results import Json
from decklab.studies.roster import Roster
from decklab.studies.rulings import flip_rulings
from decklab.studies.study import Study
from decklab.studies.validation import describe_deck


def study_balance(study: Study, roster: Roster) -> tuple[Json, Field]:
    """The report's figures, and the matchups' games from which its replays are picked."""
    band = Band()
    field = play_field(study, band)
    three_players = health.three_player_games(study, band)
    cards, card_findings = _study_cards(study, field)
    rulings = flip_rulings(study, "Rulings")
    findings = [
        *found.matchup_findings(field, band),
        *found.seat_findings(field, band),
        *found.stall_findings(field),
        *found.ruling_findings(rulings),
        *card_findings,
    ]
    findings.sort(key=lambda finding: (-finding.size, finding.kind, finding.subject))
    recheck(study, findings)
    return {
        "game": study.rules.name,
        "title": study.pool.schema.title,
        "pool": study.pool.name,
        "band": [band.low, band.high],
        "findings": found.ranked_rows(findings),
        "decks": _deck_rows(field),
        "matchups": field.matchup_rows(band),
        "three_players": three_players,
        "first_player": health.seat_advantage(field, band),
        **cards,
        "stat_directions": dict(study.rules.directions),
        "health": {
            **health.game_lengths(field),
            "comebacks": health.comebacks(field),
            "dead_openings": health.dead_openings(study),
            "skill": health.skill_ladder(study),
        },
        "rulings": [ruling.to_dict() for ruling in rulings],
        "legality": [describe_deck(deck) for deck in roster.listed],
        "left_out": roster.left_out,
        "generated_decks": roster.generated,
        "method": method(study),
    }, field


def _deck_rows(field: Field) -> list[Json]:
    decks = range(len(field.study.decks))
    mix = nash_mix(field.matrix())
    return [
        {
            "name": field.study.decks[deck].name,
            **field.deck_score(deck).to_dict(),
            "nash_share": mix[deck],
        }
        for deck in decks
    ]


def _study_cards(study: Study, field: Field) -> tuple[Json, list[found.Finding]]:
    hosts = hosts_for(study, study.cards)
    impacts = card_impacts(study, study.cards, hosts)
    flags = flag_cards(impacts, MATTERS)
    in_decks = {card_id for deck in study.decks for card_id in deck.counts}
    guests = [card for card in study.cards if card.id not in in_decks]
    facts = field_facts(field) + play_guests(study, "Cards in no deck", guests, hosts)
    rates, dominated = card_rates(facts), dominated_cards(study.pool)
    rows = [
        {
            **_card_row(study, card, impacts.get(card.id), hosts[card.id]),
            "flag": flags.get(card.id),
            **rates.get(card.id, dict.fromkeys([*RATES, "copies_seen"])),
        }
        for card in study.cards
    ]
    findings = [
        *found.card_findings(study, impacts, flags),
        *found.unplayed_findings(study, play_rates(facts), impacts),
        *found.dominated_findings(dominated, impacts),
    ]
    return {"cards": rows, "stat_worth": stat_worth(study), "dominated": dominated}, findings


def _card_row(study: Study, card: Card, impact: Estimate | None, hosts: Sequence[Host]) -> Json:
    stats = {
        stat: way
        for stat, way in study.rules.directions.items()
        if card.values.get(stat) is not None
    }
    return {
        **card.to_dict(),
        "label": study.pool.label(card),
        **(impact.to_dict("impact") if impact else dict.fromkeys(["impact", "low", "high"])),
        "net_stats": sum(card.stat(stat) * way for stat, way in stats.items()) if stats else None,
        "in_decks": sum(card.id in deck.counts for deck in study.decks),
        "measured_in": [host.deck.name for host in hosts],
    }
