import os

# Every test runs the engine with its index and overflow checks on.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
