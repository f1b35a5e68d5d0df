"""The weights of the scripted players. `compiled.state.Style` says what each means."""

HEURISTIC = {
    "damage": 0.7,
    "damage_when_low": 0.8,
    "life": 0.4,
    "life_when_pressed": 0.6,
    "body": 0.6,
    "attack": 0.9,
    "defense": 0.3,
    "keyword": 0.15,
    "ability": 1.0,
    "card": 1.0,
    "face_down": 1.3,
    "bounce": 0.5,
    "hold_answer": 1.2,
    "hold_trap": 1.0,
    "caution": 0.8,
    "newcomer": 0.7,
    "graveyard": 0.4,
    "tempo": 0.6,
    "summon": 1.0,
    "trade": 0.1,
    "boldness": 0.0,
    "discard": 0.7,
    "thrift": 1.0,
}

STYLES = {"heuristic": HEURISTIC}
