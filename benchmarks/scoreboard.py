"""Prints figures beside their aims, and remembers the misses."""


class Scoreboard:
    def __init__(self) -> None:
        self.missed: list[str] = []

    def note(self, what: str, figure: str) -> None:
        print(f"{what:<56} {figure}", flush=True)

    def at_least(self, what: str, value: float, aim: float, detail: str = "") -> None:
        self._judge(what, f"{value:,.2f} (at least {aim:g})", value >= aim, detail)

    def at_most(self, what: str, value: float, aim: float, detail: str = "") -> None:
        self._judge(what, f"{value:,.2f} (at most {aim:g})", value <= aim, detail)

    def _judge(self, what: str, figure: str, met: bool, detail: str) -> None:
        self.note(what, f"{figure:<24}{'' if met else 'SHORT  '}{detail}")
        if not met:
            self.missed.append(what)
