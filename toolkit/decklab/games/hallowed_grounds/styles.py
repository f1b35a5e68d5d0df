"""The weights of the scripted players. `heuristic.memory.Style` says what each means."""

# Fitted by self-play with benchmarks/fit_style.py.
HEURISTIC = {
    "life": -0.07,
    "life_when_winning": 0.55,
    "life_when_losing": -0.1,
    "life_when_ahead": -0.19,
    "field_defense": 0.36,
    "castle_defense": 0.24,
    "stranded": 0.47,
    "replaceable": 0.12,
    "ground": 0.07,
    "ground_when_wanted": -0.22,
    "unseen_draw": 0.91,
    "unseen_with_room": 0.36,
    "unseen_without_room": 0.35,
    "wariness": 1.09,
    "patience": 1.0,
    "worth_committing": 0.45,
    "own_defense": 0.1,
    "thrift": 0.34,
    "guard_threat": 1.39,
    "reserve": 34.06,
    "leader": 0.38,
}

# Commits at once and goes for the Castle, turning to Braves only when facing a lethal attack.
AGGRESSIVE = HEURISTIC | {"life": 5.0, "wariness": 0.0, "patience": 0.0, "own_defense": 0.0}

STYLES = {"heuristic": HEURISTIC, "aggressive": AGGRESSIVE}
