"""Playing a set-up game in words, whichever game it is."""


def ids(*cards):
    return sorted(card.id for card in cards)


class BaseScene:
    """A subclass sets `table` and `narrator`, and its `_read` puts an action into words."""

    # Playing

    def choices(self):
        """The legal actions, one `Move` for each."""
        state = self.state
        return [self._read(action, state) for action in self.table.legal_actions()]

    def can(self, wanted):
        return wanted in self.choices()

    def do(self, *moves):
        for wanted in moves:
            assert not self.table.over, f"the game ended before {wanted}"
            state, actions = self.state, self.table.legal_actions()
            action = next((a for a in actions if self._read(a, state) == wanted), None)
            assert action is not None, f"{wanted} is not among {self.choices()}"
            self.table.apply(action)

    def decide(self):
        """What the agent would do next."""
        return self._read(self.table.decide(), self.state)

    def play_turn(self):
        """Let the agent play until the turn or the game ends, and return what it did."""
        turn, done = self.turn, []
        while self.turn == turn and not self.table.over:
            action = self.table.decide()
            assert action in self.table.legal_actions(), "the agent chose an illegal action"
            done.append(self._read(action, self.state))
            self.table.apply(action)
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

    # Setting up

    def _apply(self, wanted):
        for action in self.table.legal_actions():
            if self.narrator.action(action) == wanted:
                return self.table.apply(action)
        raise ValueError(f"The rules do not allow this board: {wanted} is illegal.")

    def _record(self, place):
        return self.table.game.players[place]
