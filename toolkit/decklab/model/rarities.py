"""What the usual names of rarities mean."""

from collections.abc import Collection

from decklab.model.spelling import fold

COMMON, RARE = "common", "rare"

# From the commonest. Rarities of one rank are parted by commas, and spellings of one by "/".
_RANKS = (
    "basic/basica/basico",
    "common/c/comun/comum/commune, normal/n, standard, regular, ordinary, bronze",
    "uncommon/u/uc/infrecuente/poco comun/incomum, silver",
    "rare/r/rara/raro, gold",
    "super rare/sr, very rare/vr, epic/e/epica/epico, platinum",
    "mythic/mythic rare/m/mr/mitica/mitico, ultra rare/ur, ssr, diamond",
    "legendary/legend/l/legendaria/legendario/lendaria/lendario, secret rare",
)
_LONGEST_ABBREVIATION = 3


def _plain(rarity: str) -> str:
    return fold(rarity).translate(dict.fromkeys(b" -_."))


_USUAL = {
    _plain(spelling) + ending: (rank, _plain(rarity.partition("/")[0]))
    for rank, rarities in enumerate(_RANKS)
    for rarity in rarities.split(",")
    for spelling in rarity.split("/")
    for ending in ("", "s" * (len(spelling) > _LONGEST_ABBREVIATION))
}


def rank_of(rarity: str) -> int | None:
    """Higher for a rarer one, and None for a name of the designer's own."""
    return _USUAL.get(_plain(rarity), (None, ""))[0]


def rarity_key(rarity: str, among: Collection[str]) -> str:
    """The same for "C" and "Commons", and for "P" and "Promo" if no other begins with a P."""
    key = _plain(rarity)
    if key not in _USUAL and key.isalpha() and len(key) <= _LONGEST_ABBREVIATION:
        longer = {other for other in map(_plain, among) if other.startswith(key)} - {key}
        key = longer.pop() if len(longer) == 1 else key
    return _USUAL.get(key, (None, key))[1]


def are_rarities(words: Collection[str]) -> bool:
    """Initials alone could be colours, and "Legendary" or "Gold" many things."""
    return all(rank_of(word) is not None for word in words) and any(
        _plain(word) in (COMMON, "uncommon", RARE) for word in words
    )
