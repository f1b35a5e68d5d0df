"""What the rules tell of a game. Each function gives one event, with its sentence.

Sites and Braves are named by index. When one is removed, the last of its list takes that index.
"""

from decklab.engine.actions import side_of, subject_of, target_of, verb_of
from decklab.engine.events import Cast, Cause, Event, event
from decklab.games.hallowed_grounds.rules.state import (
    CASTLE_SITE,
    Brave,
    Ending,
    Move,
    Player,
    Public,
    Type,
)


@event
def ground_played(cast: Cast, game: Public, player: Player, number: int, site: int) -> Event:
    """On a new site, or under a stranded group."""
    text = f"{cast.names[player.place]} plays {cast.label(number)}"
    rescues = site < player.sites.count
    text += f" under the stranded {_group(cast, player, site)}." if rescues else "."
    free = game.cards[number].area + (player.sites[site].room if rescues else 0)
    details = {"site": site, "free_area": free}
    return Event("play", text, player.place, number, "hand", "sites", details=details)


@event
def brave_played(cast: Cast, player: Player, number: int, site: int) -> Event:
    where = cast.label(player.sites[site].card)
    text = f"{cast.names[player.place]} plays {cast.label(number)} on {where}."
    return Event("play", text, player.place, number, "hand", "braves", details={"site": site})


@event
def brave_moved(cast: Cast, player: Player, index: int, site: int) -> Event:
    brave = player.braves[index]
    left, reached = (cast.label(player.sites[at].card) for at in (brave.site, site))
    way = f"from {left} to {'another ' * (reached == left)}{reached}"
    text = f"{cast.names[player.place]} moves {cast.label(brave.card)} {way}."
    return Event("move", text, player.place, brave.card, details={"brave": index, "site": site})


@event
def attacked(cast: Cast, game: Public, action: int) -> Event:
    place, index = game.board.to_move, game.board.ready[subject_of(action)]
    attacker, owner = game.players[place].braves[index], game.players[side_of(action)]
    aim = "target_brave" if verb_of(action) == Move.ATTACK_BRAVE else "target_site"
    target = (owner.braves if aim == "target_brave" else owner.sites)[target_of(action)]
    combines = game.rules.attacks_combine
    earlier = target.wounds.total * (combines and target.wounds.turn == game.board.turn)
    total = earlier + attacker.attack
    text = f"{cast.label(attacker.card)} attacks {cast.owned(target.card)} for {attacker.attack}"
    text += f" ({total} in all)." if earlier else "."
    details = {"brave": index, "opponent": owner.place, aim: target_of(action)}
    details |= {"amount": attacker.attack, "attacked_for": total * combines}
    return Event("attack", text, place, attacker.card, details=details)


@event
def brave_hit(cast: Cast, owner: Player, index: int, attacker: Brave, falls: bool) -> Event:
    number, cause = owner.braves[index].card, Cause("attack", attacker.card)
    is_namesake = cast.label(number) == cast.label(attacker.card)
    name = cast.owned(number) if is_namesake else cast.label(number)
    if not falls:
        return Event("withstand", f"{name} stands.", owner.place, number, cause=cause)
    text, details = f"{name} is discarded.", {"brave": index}
    return Event("discard", text, owner.place, number, "braves", "discards", cause, details)


@event
def ground_hit(cast: Cast, owner: Player, index: int, attacker: Brave, falls: bool) -> Event:
    number, cause = owner.sites[index].card, Cause("attack", attacker.card)
    if not falls:
        return Event("withstand", f"{cast.label(number)} stands.", owner.place, number, cause=cause)
    group = _group(cast, owner, index)
    text = f"{cast.label(number)} is discarded" + (f", stranding {group}." if group else ".")
    return Event("discard", text, owner.place, number, "sites", "discards", cause, {"site": index})


@event
def castle_hit(cast: Cast, owner: Player, attacker: Brave, damage: int) -> Event:
    name, castle = cast.names[owner.place], owner.sites[CASTLE_SITE]
    cause = Cause("attack", attacker.card)
    if not damage:
        text = f"The guard of {castle.guard} holds." if castle.guard else f"{name} loses no life."
        return Event("withstand", text, owner.place, castle.card, cause=cause)
    text = f"{name} goes from {owner.life + damage} to {owner.life} life."
    return Event("life", text, owner.place, cause=cause, details={"amount": -damage})


@event
def eliminated(cast: Cast, place: int, ending: int) -> Event:
    fell = ending == Ending.CASTLE
    text = cast.names[place] + ("'s Castle falls." if fell else " has no card to draw and loses.")
    return Event("eliminate", text, place, cause=Cause("castle" if fell else "deck-out"))


@event
def made_ready(cast: Cast, game: Public, index: int, able: bool) -> Event | None:
    place = game.board.to_move
    number = game.players[place].braves[index].card
    text = f"{cast.label(number)} is ready to act."
    told = Event("ready", text, place, number, details={"brave": index}, minor=True)
    return told if able else None


@event
def area_changed(cast: Cast, player: Player, index: int) -> Event | None:
    site = player.sites[index]
    if site.type == Type.STRANDED:
        return None
    text = f"{cast.label(site.card)} has {site.room} Area free."
    details = {"site": index, "free_area": site.room}
    return Event("area", text, player.place, site.card, details=details, minor=True)


@event
def site_closed(cast: Cast, player: Player, index: int) -> Event:
    text = f"Nothing is left where {cast.label(player.sites[index].card)} stood."
    return Event("close-site", text, player.place, details={"site": index}, minor=True)


def _group(cast: Cast, player: Player, site: int) -> str:
    return cast.listed(brave.card for brave in player.braves if brave.site == site)
