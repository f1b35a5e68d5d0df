"""Plays the engine and the reference side by side.

The engine may keep its sites and Braves in any order. So both sides name a site by all there is
to know about it, and a Brave by that and its site: things with one name are interchangeable.
"""

from collections import Counter

from decklab.games.hallowed_grounds.game import GAME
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
        engine, plain = _EngineView(narrator), _ReferenceView(reference)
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
    for place, deck in enumerate(narrator.cast.decks):
        castles += [card for card, _ in deck.entries() if card.type == "Castle"]
        libraries.append([deck.pool.by_id[card] for card in narrator.seat(place)["library"]])
    while len(seating) < len(castles):
        seating.append(simulator.game.board.after[seating[-1]])
    return Reference(narrator.cast.decks[0].pool.rules, castles, libraries, seating)


def _site_name(site_type, card_id, free_area, attacked_for, braves):
    # A string, because Python remembers its hash.
    return f"{site_type} {card_id}, {free_area} free, hit for {attacked_for}: {sorted(braves)}"


class _EngineView:
    def __init__(self, narrator):
        self.narrator, state = narrator, narrator.state()
        self.to_move, self.sites, self.braves = state["to_move"], [], []
        self.position = [state["turn"], state["to_move"]]
        for player in state["players"]:
            braves = [
                (b["site"], (b["id"], b["ready"], b["attacked_for"])) for b in player["braves"]
            ]
            sites = [
                _site_name(
                    *(site[key] for key in ("type", "id", "free_area", "attacked_for")),
                    [brave for at, brave in braves if at == index],
                )
                for index, site in enumerate(player["sites"])
            ]
            self.sites.append(sites)
            self.braves.append([(sites[at], brave) for at, brave in braves])
            cards = sorted(player["hand"]), player["library"]
            self.position.append((player["alive"], player["life"], *cards, sorted(sites)))

    def name(self, action):
        told = self.narrator.action(action)
        parts = [told["type"]]
        if "card" in told:
            parts.append(told["card"])
        if "brave" in told:
            parts.append(self.braves[self.to_move][told["brave"]])
        if "site" in told:
            parts.append(self.sites[self.to_move][told["site"]])
        if "target_site" in told:
            parts += told["opponent"], self.sites[told["opponent"]][told["target_site"]]
        if "target_brave" in told:
            parts += told["opponent"], self.braves[told["opponent"]][told["target_brave"]]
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
