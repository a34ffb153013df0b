"""The chance of winning after each step of the fight, filled in newest first."""

from typing import Any

from affray.table.journal.history import Step
from affray.web.odds_process import Answer

_POINTS = 64  # on the line, however long the fight


class Trend:
    def __init__(self) -> None:
        # An answer holds for as long as its step is the one in that place, which undo and corrections change.
        self._answers: dict[int, tuple[Step, Answer]] = {}

    def add(self, number: int, step: Step, answer: Answer) -> None:
        self._answers[number] = step, answer

    def wanted(self, steps: list[Step]) -> int | None:
        return next((number for number, answer in reversed(self._marks(steps).items()) if answer is None), None)

    def plain(self, steps: list[Step]) -> dict[str, Any]:
        marks = self._marks(steps)
        line = [
            {"step": number, "round": steps[number].round, "win": answer["win"]}
            for number, answer in marks.items()
            if answer and "win" in answer
        ]
        return {"now": marks[len(steps) - 1], "last": len(steps) - 1, "line": line}

    def _marks(self, steps: list[Step]) -> dict[int, Answer | None]:
        stride = 1 << (len(steps) // _POINTS).bit_length()
        found = {n: self._answers.get(n) for n in (*range(0, len(steps), stride), len(steps) - 1)}
        return {n: each[1] if each and each[0] is steps[n] else None for n, each in found.items()}
