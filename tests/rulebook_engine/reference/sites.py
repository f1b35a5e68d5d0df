"""Where creatures stand. Nothing is summed ahead: each answer is read off the cards in play."""

from itertools import count

from decklab.model.spelling import fold
from tests.rulebook_engine.reference.noticing import Noticing

HOME = 0


class Sites(Noticing):
    def is_site(self, thing):
        sites = self.book.sites
        return bool(sites) and not thing.is_player and self.type_of(thing).goes_to == sites.zone

    def is_home(self, thing):
        return thing.in_play and self.is_site(thing) and thing.site == HOME

    def needs_site(self, thing):
        return bool(self.book.sites) and (self.is_site(thing) or self.is_creature(thing))

    def sites_of(self, player):
        """By number."""
        return {card.site: card for card in self.cards_of(player) if self.is_site(card)}

    def standing_on(self, player, number):
        return [c for c in self.cards_of(player) if self.is_creature(c) and c.site == number]

    def is_stranded(self, card):
        return card.site not in self.sites_of(card.side)

    def guard_of(self, site):
        creatures = self.standing_on(site.side, site.site)
        return sum(self.stat(card, self.book.combat.health) for card in creatures)

    def label_of(self, card):
        return fold(card.face.text(self.book.sites.match))

    def _size(self, *cards):
        return sum(self.stat(card, self.book.sites.size) for card in cards)

    def _room_on(self, site):
        cards = self.standing_on(site.side, site.site)
        if site.site == HOME:
            cards += [other for other in self.sites_of(site.side).values() if other is not site]
        return self.stat(site, self.book.sites.area) - self._size(*cards)

    def sites_that_take(self, card, player):
        """Their numbers, with the home last."""
        return [
            number
            for number, site in sorted(self.sites_of(player).items(), key=lambda at: at[0] or 1e9)
            if self._size(card) <= self._room_on(site)
            if number == HOME or self.label_of(site) == self.label_of(card)
        ]

    def free_number(self, player):
        used = {card.site for card in self.cards_of(player) if self.needs_site(card)}
        return next(number for number in count(HOME + 1) if number not in used)

    def _can_lay(self, card, player):
        rules, sites = self.book.sites, self.sites_of(player)
        home = sites.pop(HOME, None)
        if home and self._size(card) > self._room_on(home):
            return False
        counts_all = rules.capacity_counts == "all"
        laid = [site for site in sites.values() if counts_all or site.face == card.face]
        has_capacity = rules.capacity in self.type_of(card).stats
        return not has_capacity or len(laid) < self.stat(card, rules.capacity)

    def places_for(self, card, player):
        """The numbers that it could come to. A card that a step brings takes the first."""
        if self.is_creature(card):
            numbers = self.sites_that_take(card, player)
            return [at for at in numbers if at != HOME or self.book.sites.home_from_hand]
        if not self._can_lay(card, player):
            return []
        stranded = [c for c in self.cards_of(player) if self.is_creature(c) and self.is_stranded(c)]
        area = self.stat(card, self.book.sites.area)
        rescued = {
            each.site
            for each in stranded
            if each.group_label == self.label_of(card)
            if self._size(*self.standing_on(player, each.site)) <= area
        }
        return [*sorted(rescued), self.free_number(player)]

    def place_on_arrival(self, card, player, named):
        """None if it has none."""
        places = self.places_for(card, player)
        if named in places:
            return named
        if not places or (named is not None and self.is_creature(card)):
            return None
        return places[0 if named is None else -1]

    def place_on_changing_sides(self, card, player):
        places = self.places_for(card, player) if self.is_creature(card) else []
        return next(iter(places), self.free_number(player))

    def strand(self, site):
        """For a card that is about to leave its side."""
        for card in self.standing_on(site.side, site.site) if self.is_site(site) else []:
            card.group_label = self.label_of(site)

    def can_fight_from_its_site(self, card):
        sites = self.book.sites
        return not sites or (not self.is_stranded(card) and (card.site or sites.home_attacks))

    def is_exposed(self, card):
        if self.is_site(card):
            return not self.is_home(card)
        is_sheltered = self.book.sites and self.book.sites.shelter and not self.is_stranded(card)
        return self.is_creature(card) and not is_sheltered
