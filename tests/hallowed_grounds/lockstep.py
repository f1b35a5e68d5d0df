"""Plays the engine and the reference side by side.

The engine may keep its sites and Braves in any order. So both sides name a site by all there is
to know about it, and a Brave by that and its site: things with one name are interchangeable.
"""

from collections import Counter

from decklab.games.hallowed_grounds.game import GAME
from tests.hallowed_grounds.boards import card_at, kind_of, sites_of
from tests.hallowed_grounds.reference import Reference
from tests.support.checker import seat_decks


def compare_game(decks, agents="random", seed=0, number=0, most_decisions=None):
    """Assert agreement at every move. Returns a count of the types of action and the ending."""
    simulator, narrator = seat_decks(decks, agents, seed)
    simulator.deal(number)
    reference = _reference_for(simulator, narrator)
    simulator.begin()
    seen = Counter()
    while True:
        engine, plain = (
            _EngineView(narrator, simulator.game.board.winner),
            _ReferenceView(reference),
        )
        where = f"seed {seed}, game {number}, after {seen.total()} decisions"
        assert engine.position == plain.position, f"{where}:\n{engine.position}\n{plain.position}"
        assert simulator.over == (reference.winner is not None), where
        if simulator.over:
            result = simulator.game.board.winner, GAME.endings[simulator.game.board.ending]
            assert result == (reference.winner, reference.ending), where
            return seen + Counter([reference.ending])
        if seen.total() == most_decisions:
            return seen
        listed = Counter(map(engine.name, simulator.legal_actions()))
        actions = reference.legal_actions()
        names = [plain.name(action) for action in actions]
        expected = Counter(names)
        assert listed == expected, f"{where}: extra {listed - expected}, no {expected - listed}"
        choice = simulator.decide()
        name = engine.name(choice)
        reference.apply(actions[names.index(name)])
        simulator.apply(choice)
        seen[name[0]] += 1


def _reference_for(simulator, narrator):
    castles, libraries, seating = [], [], [simulator.game.board.to_move]
    for deck, player in zip(narrator.cast.decks, narrator.state()["players"], strict=True):
        castles += [card for card, _ in deck.entries() if card.type == "Castle"]
        libraries.append([deck.pool.by_id[card] for card in player["library"]])
    while len(seating) < len(castles):
        seating.append(simulator.game.players[seating[-1]].after)
    return Reference(narrator.cast.decks[0].pool.rules, castles, libraries, seating)


def _site_name(site_type, card_id, free_area, attacked_for, braves):
    # A string, because Python remembers its hash.
    return f"{site_type} {card_id}, {free_area} free, hit for {attacked_for}: {sorted(braves)}"


def _facts(brave):
    return brave["id"], brave["ready"], brave["attacked_for"]


class _EngineView:
    def __init__(self, narrator, winner):
        self.narrator, self.state = narrator, narrator.state()
        self.position, self.sites = [self.state["turn"], self.state["on_turn"]], []
        for place, player in enumerate(self.state["players"]):
            # The engine ends a game with the last loser's cards still on the table.
            is_last_loser = player["alive"] and winner >= 0 and place != winner
            sites = {} if is_last_loser else sites_of(player)
            self.sites.append({number: self._name_of(site) for number, site in sites.items()})
            is_alive = player["alive"] and not is_last_loser
            cards = sorted(player["hand"]), player["library"], sorted(self.sites[-1].values())
            self.position.append((is_alive, player["life"], *cards))

    def _name_of(self, site):
        numbers = (site.card[key] if site.card else 0 for key in ("free_area", "attacked_for"))
        return _site_name(site.type, site.id, *numbers, map(_facts, site.braves))

    def _name_at(self, spot):
        card = card_at(self.state, spot)
        site = self.sites[spot["player"]][card["site"]]
        return (site, _facts(card)) if card["type"] == "Brave" else site

    def name(self, action):
        told = self.narrator.action(action)
        parts = [kind_of(told, self.state)]
        if "card" in told:
            parts.append(told["card"])
        if "creature" in told:
            parts.append(self._name_at(told["creature"]))
        if "site" in told and parts[0] != "play-ground":
            parts.append(self.sites[self.state["on_turn"]][told["site"]])
        if "target" in told:
            parts += told["target"]["player"], self._name_at(told["target"])
        return tuple(parts)


class _ReferenceView:
    def __init__(self, reference):
        self.position = [reference.turn, reference.to_move]
        self.names = {}
        for place, player in enumerate(reference.players):
            self.names[player] = place
            self.names.update({card: card.id for card in player.hand})
            sites = [self._add_site(reference, player, site) for site in player.sites]
            cards = sorted(card.id for card in player.hand), [card.id for card in player.library]
            self.position.append((player.alive, player.life, *cards, sorted(sites)))

    def _add_site(self, reference, player, site):
        braves = {
            brave: (brave.card.id, reference.is_ready(player, site, brave), brave.attacked_for)
            for brave in site.braves
        }
        card_id, free_area = site.card and site.card.id, player.free_area(site)
        name = _site_name(site.type, card_id, free_area, site.attacked_for, braves.values())
        self.names[site] = name
        self.names.update({brave: (name, facts) for brave, facts in braves.items()})
        return name

    def name(self, action):
        return action[0], *(self.names[part] for part in action[1:])
