"""Prints figures beside their targets, and remembers the misses."""


class Scoreboard:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def note(self, what: str, figure: str) -> None:
        print(f"{what:<52} {figure}", flush=True)

    def at_least(self, what: str, value: float, target: float, detail: str = "") -> None:
        self._judge(what, f"{value:,.2f} (at least {target:g})", value >= target, detail)

    def at_most(self, what: str, value: float, target: float, detail: str = "") -> None:
        self._judge(what, f"{value:,.2f} (at most {target:g})", value <= target, detail)

    def _judge(self, what: str, figure: str, met: bool, detail: str) -> None:
        self.note(what, f"{figure:<24}{'' if met else ' MISSED '}{detail}")
        if not met:
            self.missed.append(what)
