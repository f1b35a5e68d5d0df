"""The cards, rules and deck lists that differ between two versions of a pool."""

from collections.abc import Iterator, Sequence

from decklab.model.deck import Deck
from decklab.model.pool import Pool
from decklab.studies.results import Json


def differences(old: Pool, new: Pool, decks: Sequence[tuple[Deck | None, Deck | None]]) -> Json:
    return {
        "cards": list(_cards(old, new)),
        "rules": [
            {
                "option": name,
                "before": value,
                "after": new.rules[name],
                "text": f"{name}: {_shown(value)} to {_shown(new.rules[name])}",
            }
            for name, value in old.rules.items()
            if value != new.rules[name]
        ],
        "decks": [row for pair in decks for row in _deck(*pair)],
    }


def _shown(value: object) -> str:
    return f'"{value}"' if isinstance(value, str) else str(value).lower()


def _cards(old: Pool, new: Pool) -> Iterator[Json]:
    for card_id in sorted(old.by_id.keys() | new.by_id.keys()):
        was, now = old.by_id.get(card_id), new.by_id.get(card_id)
        pool = new if now else old
        name = pool.label(pool.by_id[card_id])
        if not (was and now):
            text = f"{name}: {'added' if now else 'removed'}"
            yield {
                "id": card_id,
                "name": name,
                "stat": None,
                "before": None,
                "after": None,
                "text": text,
            }
            continue
        for column, before in was.to_dict().items():
            if before != (after := now.to_dict()[column]):
                text = f"{name}: {column.title()} {_shown(before)} to {_shown(after)}"
                yield {
                    "id": card_id,
                    "name": name,
                    "stat": column,
                    "before": before,
                    "after": after,
                    "text": text,
                }


def _deck(old: Deck | None, new: Deck | None) -> Iterator[Json]:
    if not (old and new):
        deck = old or new
        assert deck
        yield {
            "name": deck.name,
            "cards": [],
            "text": f"{deck.name}: {'added' if new else 'removed'}",
        }
        return
    cards: list[Json] = []
    for card_id in sorted(old.counts.keys() | new.counts.keys()):
        before, after = old.counts.get(card_id, 0), new.counts.get(card_id, 0)
        pool = new.pool if after else old.pool
        if before != after:
            cards.append(
                {
                    "id": card_id,
                    "name": pool.label(pool.by_id[card_id]),
                    "before": before,
                    "after": after,
                }
            )
    if cards:
        listed = ", ".join(f"{card['after'] - card['before']:+} {card['name']}" for card in cards)
        yield {"name": new.name, "cards": cards, "text": f"{new.name}: {listed}"}
