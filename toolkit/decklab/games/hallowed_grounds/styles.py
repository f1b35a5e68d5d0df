"""The weights of the scripted players. `compiled.state.Style` says what each means."""

HEURISTIC = {
    "life": 0.2,
    "life_when_winning": 0.6,
    "life_when_losing": -0.2,
    "life_when_ahead": 0.0,
    "field_defense": 0.2,
    "castle_defense": 0.4,
    "stranded": 0.4,
    "replaceable": 0.0,
    "ground": 0.1,
    "ground_when_wanted": 0.1,
    "unseen_attack": 1.0,
    "own_defense": 0.3,
    "thrift": 1.0,
    "guard_threat": 0.6,
    "reserve": 2.0,
    "leader": 0.3,
}

STYLES = {"heuristic": HEURISTIC}
