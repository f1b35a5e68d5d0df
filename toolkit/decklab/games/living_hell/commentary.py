"""Says what a decision was and what came of it, by comparing the positions before and after."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from decklab.engine.narration import Json, Narrator
from decklab.games.living_hell import card_types as types


@dataclass(frozen=True)
class Commentator:
    narrator: Narrator
    before: Json
    after: Json

    @property
    def _place(self) -> int:
        return int(self.before["to_move"])

    def describe(self, action: Json) -> str:
        opening = f"{self.narrator.names[self._place]} {self._deed(action)}."
        results = [result for place in range(2) for result in self._results(place, action)]
        return " ".join([opening, *results])

    def _deed(self, action: Json) -> str:
        place, label = self._place, self.narrator.label
        match action:
            case {"type": "play", "card": card}:
                kind = self.narrator.card(place, card).type
                return f"{'sets' if kind == types.TRAP else 'plays'} {self._with_text(place, card)}"
            case {"type": "attack", "creature": index, "target": target}:
                aim = "directly" if target is None else self._creature(1 - place, target)
                return f"attacks {aim} with {self._creature(place, index)}"
            case {"type": "position", "creature": index, "position": position}:
                same = self.before["players"][place]["creatures"][index]["position"] == position
                name = self._in_play(place, "creatures", index)
                return f"keeps {name} in {position}" if same else f"turns {name} to {position}"
            case {"type": "arrival", "position": position}:
                return f"puts {label(place, self.before['arriving'])} in {position} position"
            case {"type": "spring", "support": index}:
                if index is None:
                    return "holds back the Traps"
                trap = self.before["players"][place]["supports"][index]["id"]
                return f"springs {self._with_text(place, trap)}"
            case {"type": "end-turn"}:
                return "ends the turn"
        return self._choice(action)

    def _choice(self, action: Json) -> str:
        place = self._place
        match action:
            case {"type": "bearer", "creature": index}:
                weapon = self.narrator.label(place, self.before["arriving"])
                return f"gives {weapon} to {self._in_play(place, 'creatures', index)}"
            case {"type": "tribute", "creature": index}:
                return f"gives {self._in_play(place, 'creatures', index)} in tribute"
            case {"type": "target", "player": side, "area": area, "index": index}:
                return f"chooses {self._in_play(side, area, index)}"
        return f"{action['type']}s {self.narrator.label(place, action['card'])}"

    def _with_text(self, place: int, card: str) -> str:
        effect = str(types.effect_of(self.narrator.card(place, card)))
        return self.narrator.label(place, card) + f" ({effect})" * bool(effect)

    def _in_play(self, place: int, area: str, index: int) -> str:
        cards = self.before["players"][place][area]
        return self.narrator.label(place, cards if area == "boost" else cards[index]["id"])

    def _creature(self, place: int, index: int) -> str:
        creature = self.before["players"][place]["creatures"][index]
        stat = creature["position"]
        return f"{self._in_play(place, 'creatures', index)} ({stat.title()} {creature[stat]})"

    def _results(self, place: int, action: Json) -> Iterator[str]:
        was, now = self.before["players"][place], self.after["players"][place]
        name, label = self.narrator.names[place], self.narrator.label
        # A tribute or a sprung Trap has been named already.
        told = place == self._place and action["type"] in ("tribute", "spring")
        for card in [] if told else (_field(was) - _field(now)).elements():
            bounced = now["hand"].count(card) > was["hand"].count(card)
            yield f"{label(place, card)} goes {'back to hand' if bounced else 'to the graveyard'}."
        if was["life"] != now["life"]:
            yield f"{name} goes from {was['life']} to {now['life']} life."
        taken = was["library"][: len(was["library"]) - len(now["library"])]
        milled = Counter(taken) & (Counter(now["discards"]) - Counter(was["discards"]))
        for verb, cards in (("draws", Counter(taken) - milled), ("loses to milling", milled)):
            if cards:
                yield f"{name} {verb} {', '.join(label(place, card) for card in cards.elements())}."


def _field(player: Json) -> Counter[str]:
    cards = [card["id"] for card in player["creatures"] + player["supports"]]
    return Counter(cards + [player["boost"]] * (player["boost"] is not None))
