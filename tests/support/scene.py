"""Playing a set-up game in words, whichever game it is."""


def ids(*cards):
    return sorted(card.id for card in cards)


class BaseScene:
    """Subclasses set `decks`, `simulator` and `narrator`, and `_read` puts an action in words."""

    # Playing

    def choices(self):
        """The legal actions, one `Move` for each."""
        state = self.state
        return [self._read(action, state) for action in self.simulator.legal_actions()]

    def can(self, wanted):
        return wanted in self.choices()

    def do(self, *moves):
        for wanted in moves:
            self.simulator.apply(self._find(wanted))

    def tell(self, move):
        """Make a move, and return the sentences that a replay would give."""
        events = self.simulator.apply_and_tell(self._find(move), self.narrator.cast)
        return [event.text for event in events if not event.minor]

    def _find(self, wanted):
        assert not self.simulator.over, f"the game ended before {wanted}"
        state, actions = self.state, self.simulator.legal_actions()
        action = next((a for a in actions if self._read(a, state) == wanted), None)
        assert action is not None, f"{wanted} is not among {self.choices()}"
        return action

    def decide(self):
        """What the agent would do next."""
        return self._read(self.simulator.decide(), self.state)

    def play_turn(self):
        """Let the agent play until the turn or the game ends, and return what it did."""
        turn, done = self.turn, []
        while self.turn == turn and not self.simulator.over:
            action = self.simulator.decide()
            assert action in self.simulator.legal_actions(), "the agent chose an illegal action"
            done.append(self._read(action, self.state))
            self.simulator.apply(action)
        return done

    # Looking. Cards are sorted ids, as `ids` gives them.

    @property
    def state(self):
        return self.narrator.state()

    @property
    def turn(self):
        return self.state["turn"]

    @property
    def to_move(self):
        return self.state["to_move"]

    def player(self, place):
        return self.state["players"][place]

    def life(self, place):
        return self.player(place)["life"]

    def hand(self, place):
        return sorted(self.player(place)["hand"])
