"""Hallowed Grounds in plain Python, written from the rules and sharing no code with the engine.

Nothing is cached: every sum is taken afresh from the cards on the board. An action is a tuple of
its name and the objects it concerns.
"""

from dataclasses import dataclass, field

from decklab.model.card import Card


@dataclass(eq=False)
class Brave:
    card: Card
    spent: bool = False
    attacked_for: int = 0


@dataclass(eq=False)
class Site:
    """A Castle or a Ground, or with no card a stranded group."""

    card: Card | None
    braves: list[Brave] = field(default_factory=list)
    attacked_for: int = 0

    @property
    def type(self):
        return self.card.type.lower() if self.card else "stranded"

    def sum_of(self, stat):
        return sum(brave.card.stat(stat) for brave in self.braves)


class Player:
    def __init__(self, castle, library):
        self.castle = Site(castle)
        self.sites = [self.castle]
        self.life = castle.stat("defense")
        self.library = list(library)
        self.hand = []
        self.alive = True
        self.turns_begun = 0
        self.life_lost_this_turn = 0

    def sites_of(self, site_type):
        return [site for site in self.sites if site.type == site_type]

    def site_of(self, brave):
        return next(site for site in self.sites if brave in site.braves)

    def free_area(self, site):
        if site.type == "stranded":
            return 0
        taken = site.sum_of("cost")
        if site is self.castle:
            taken += sum(ground.card.stat("cost") for ground in self.sites_of("ground"))
        return site.card.stat("area") - taken

    def takes(self, site, card):
        if site.type == "stranded" or card.stat("cost") > self.free_area(site):
            return False
        return site is self.castle or site.card.text("colour") == card.text("colour")


class Reference:
    """Libraries are listed from the top down. `seating` is the places in order of play."""

    def __init__(self, rules, castles, libraries, seating):
        self.rules, self.seating = rules, list(seating)
        self.players = [Player(*cards) for cards in zip(castles, libraries, strict=True)]
        self.turn, self.to_move = 0, self.seating[0]
        self.winner = self.ending = None
        for player in self.players:
            for _ in range(rules["opening_hand"]):
                player.hand.append(player.library.pop(0))
        self._begin_turn()

    @property
    def player(self):
        return self.players[self.to_move]

    def legal_actions(self):
        actions = [("end-turn",)]
        for card in {card.id: card for card in self.player.hand}.values():
            plays = self._ground_plays if card.type == "Ground" else self._brave_plays
            actions += plays(card)
        for site in self.player.sites:
            for brave in site.braves:
                if self.is_ready(self.player, site, brave):
                    actions += self._moves(site, brave) + self._attacks(brave)
        return actions

    def is_ready(self, player, site, brave):
        if player is not self.player or brave.spent:
            return False
        if site.type == "castle":
            return self.rules["castle_braves_attack"]
        return site.type == "ground"

    def _ground_plays(self, card):
        player = self.player
        counted = player.sites_of("ground")
        if self.rules["capacity_scope"] == "card":
            counted = [site for site in counted if site.card.id == card.id]
        if len(counted) >= card.stat("capacity"):
            return []
        if card.stat("cost") > player.free_area(player.castle):
            return []
        return [("play-ground", card)] + [
            ("rescue", card, group)
            for group in player.sites_of("stranded")
            if all(brave.card.text("colour") == card.text("colour") for brave in group.braves)
            and group.sum_of("cost") <= card.stat("area")
        ]

    def _brave_plays(self, card):
        return [
            ("play-brave", card, site)
            for site in self.player.sites
            if self.player.takes(site, card)
            and (site.type == "ground" or self.rules["deploy_to_castle"])
        ]

    def _moves(self, home, brave):
        if home.type != "ground":
            return []
        return [
            ("move", brave, site)
            for site in self.player.sites
            if site is not home and self.player.takes(site, brave.card)
        ]

    def _attacks(self, brave):
        if self.player.turns_begun == 1 and not self.rules["first_round_attacks"]:
            return []
        attacks = []
        for opponent in self.players:
            if opponent is self.player:
                continue
            for site in opponent.sites:
                if site.type != "stranded":
                    attacks.append(("attack", brave, opponent, site))
                if site.type == "stranded" or self.rules["target_sheltered_braves"]:
                    attacks += [("attack", brave, opponent, target) for target in site.braves]
        return attacks

    def apply(self, action):
        player = self.player
        match action:
            case ("end-turn",):
                self._end_turn()
            case ("play-ground", card):
                player.hand.remove(card)
                player.sites.append(Site(card))
            case ("rescue", card, group):
                player.hand.remove(card)
                group.card = card
            case ("play-brave", card, site):
                player.hand.remove(card)
                site.braves.append(Brave(card, spent=not self.rules["ready_on_arrival"]))
            case ("move", brave, site):
                player.site_of(brave).braves.remove(brave)
                site.braves.append(brave)
                brave.spent = True
            case ("attack", brave, opponent, target):
                brave.spent = True
                self._attack(brave.card.stat("attack"), opponent, target)

    def _attack(self, attack, opponent, target):
        total = target.attacked_for + attack
        if self.rules["attacks_combine"]:
            target.attacked_for = total
        if isinstance(target, Brave):
            if total > target.card.stat("defense"):
                opponent.site_of(target).braves.remove(target)
        elif target.type == "castle":
            self._hurt(opponent, total - target.sum_of("defense"))
        elif total > target.card.stat("defense") + target.sum_of("defense"):
            target.card, target.attacked_for = None, 0
        opponent.sites = [site for site in opponent.sites if site.card or site.braves]

    def _hurt(self, player, past_the_guard):
        loss = max(0, past_the_guard - player.life_lost_this_turn)
        player.life -= loss
        if self.rules["attacks_combine"]:
            player.life_lost_this_turn += loss
        if player.life <= 0:
            self._lose(player, "castle")

    def _lose(self, player, ending):
        player.alive, player.sites = False, []
        left = [place for place, other in enumerate(self.players) if other.alive]
        if len(left) == 1:
            self.winner, self.ending = left[0], ending

    def _end_turn(self):
        for player in self.players:
            player.life_lost_this_turn = 0
            for site in player.sites:
                site.attacked_for = 0
                for brave in site.braves:
                    brave.spent, brave.attacked_for = False, 0
        while True:
            seat = self.seating.index(self.to_move)
            self.to_move = self.seating[(seat + 1) % len(self.seating)]
            if self.player.alive:
                break
        self._begin_turn()

    def _begin_turn(self):
        self.turn += 1
        player = self.player
        player.turns_begun += 1
        if self.turn == 1 and not self.rules["first_player_draws"]:
            return
        if player.library:
            player.hand.append(player.library.pop(0))
            return
        self._lose(player, "deck-out")
        if self.winner is None:
            self._end_turn()
