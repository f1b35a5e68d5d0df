"""The weights of the scripted players. `heuristic.memory.Style` says what each means."""

# Fitted by self-play with benchmarks/fit_style.py.
HEURISTIC = {
    "damage": 0.45,
    "damage_when_low": 2.79,
    "life": 0.16,
    "life_when_pressed": 0.4,
    "body": 0.75,
    "attack": 5.06,
    "defense": 0.26,
    "keyword": 0.22,
    "ability": 1.23,
    "card": 2.24,
    "face_down": 0.94,
    "bounce": 0.66,
    "hold_answer": 0.4,
    "hold_trap": 1.27,
    "caution": 1.75,
    "newcomer": 0.71,
    "desperation": 0.5,
    "ambition": 0.6,
    "tempo": 0.8,
    "summon": 1.0,
    "trade": 0.27,
    "boldness": 2.47,
    "discard": 0.41,
    "drain": 0.65,
    "parting": 1.43,
    "thrift": 1.38,
}

# Puts damage before the board, stands in attack position, and uses every card as soon as it can.
AGGRESSIVE = HEURISTIC | {
    "damage": 6.0,
    "life": 0.0,
    "caution": 0.6,
    "hold_answer": 0.0,
    "hold_trap": 0.0,
    "trade": 1.5,
}

STYLES = {"heuristic": HEURISTIC, "aggressive": AGGRESSIVE}
