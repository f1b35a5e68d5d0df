"""The rules of Three Fronts that a rulebook cannot say. A front is a lane of the zone `line`."""

from decklab import Deck
from decklab.authoring import Card, Lane, Mine, Player, game

FRONTS = range(3)
HEAVY_COST, MOST_HEAVY = 5, 6

# Cards can wait for this, as in "marches: draw 1" or "ally marches: ...".
marches = game.trigger("marches")


def strength_at(player: Player, front: int) -> int:
    """A face-down unit counts as 0."""
    return sum(unit.strength for unit in player.line if unit.lane == front)


def lead_at(player: Player, front: int) -> int:
    """The second player has the last word, so the first counts 1 more at every front."""
    edge = 1 if player.seat == 1 else -1
    return strength_at(player, front) - strength_at(player.opponent, front) + edge


@game.lane_total("strength")
def shown_at(me: Player, front: Lane("line")) -> int:
    """For the table: the higher of the two holds the front."""
    return strength_at(me, front) + (1 if me.seat == 1 else 0)


@game.amount("the number of fronts that you hold")
def fronts_held(me: Player) -> int:
    return sum(lead_at(me, front) > 0 for front in FRONTS)


@game.condition("you hold this card's front")
def holding(me: Player, this: Card) -> bool:
    return lead_at(me, this.lane) > 0


@game.condition("the opponent holds this card's front")
def pressed(me: Player, this: Card) -> bool:
    return lead_at(me, this.lane) < 0


@game.on("any end", "count the fronts where you are stronger, with +1 if you went first")
def take_stock(me: Player) -> None:
    me.fronts = fronts_held(me)


def price_of_marching(unit: Card) -> int:
    return 0 if unit.has("mounted") else 1


def can_march(me: Player, unit: Card, front: int) -> bool:
    is_open = abs(front - unit.lane) == 1 and me.has_room("line", front)
    return is_open and me.days > 1 and me.supplies >= price_of_marching(unit)


@game.move("{me} marches {unit} to front {front}", when=can_march)
def march(me: Player, unit: Mine("line", ready=True, face_down=False), front: Lane("line")) -> None:
    """Once a turn, each face-up unit may go to a front beside its own that has room.

    That costs 1 supply, unless the unit is mounted. Nobody marches on their last day.
    """
    me.supplies -= price_of_marching(unit)
    unit.exhaust()
    unit.move_to(front)
    marches(unit)


@game.step("drive {target}, unless steadfast, to where its side leads most", helps=False)
def rout(me: Player, target: Card) -> None:
    side = target.player
    others = [front for front in FRONTS if front != target.lane and side.has_room("line", front)]
    if others and not target.has("steadfast"):
        target.move_to(max(others, key=lambda front: lead_at(side, front)))


@game.step("give +{amount} strength to your weakest face-up unit at each front", helps=True)
def rally(me: Player, amount: int) -> None:
    for front in FRONTS:
        units = [unit for unit in me.line if unit.lane == front and not unit.face_down]
        if units:
            min(units, key=lambda unit: unit.strength).strength += amount


@game.win("you hold two fronts when neither player has a day left")
def two_fronts(me: Player) -> bool:
    return me.days == 0 and me.opponent.days == 0 and fronts_held(me) >= 2


@game.deck_check("a deck has at most six cards that cost 5 or more")
def few_heavy_cards(deck: Deck) -> bool:
    return sum(n for card, n in deck.entries() if card.stat("cost") >= HEAVY_COST) <= MOST_HEAVY
