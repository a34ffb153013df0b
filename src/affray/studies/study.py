"""A study's answer."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from affray.odds import Odds
from affray.studies import outputs
from affray.studies.charts import Chart
from affray.studies.figures import Run, Table, tactic_of
from affray.table.fight import AnyPath
from affray.words import listing, plural


@dataclass(frozen=True, repr=False)
class Study:
    kind: Literal["compare", "sweep", "balance", "worth"]
    title: str
    side: str  # whose chance it is about
    runs: Sequence[Run]
    seed: int
    table: Table
    charts: Callable[[], Iterable[Chart]]
    answer: dict[str, Any] = field(default_factory=dict)  # what the JSON has beside the runs
    findings: Sequence[str] = ()  # the answer in words
    stopped: bool = False  # by Ctrl-C, so that some runs are missing

    @property
    def margin(self) -> float:
        """The widest margin of any side's chance in any run."""
        return max(run.odds.margin for run in self.runs)

    @property
    def tactic(self) -> dict[str, list[str]]:
        """By side, the tactics that it plays in any run."""
        return {
            side: list(dict.fromkeys(run.odds.tactic[side] for run in self.runs if side in run.odds.tactic))
            for side in self.runs[0].odds.tactic
        }

    @property
    def notes(self) -> list[str]:
        """The findings, why nobody wins, the tactic, and how sure the figures are."""
        simulated = sum(run.odds.method == "simulated" for run in self.runs)
        exact = len(self.runs) - simulated
        share = f"{plural(exact, 'run')} exact, {simulated:,} simulated" if exact else "Simulated"
        share += " as whole days," * self.table.of_days
        method = f"{share} to within {100 * self.margin:.2f} points (95%), with seed {self.seed}."
        stopped = ["Interrupted: these are only the runs that were finished."] * self.stopped
        most = max(run.odds.cut_off for run in self.runs)
        cut_off = [f"Exploding dice were cut off with a chance of at most {most:.0e}."] * bool(most)
        ways = dict.fromkeys(way for run in self.runs for way in _without_winner(run.odds))
        undecided = [f"Where nobody wins, it is {listing(ways)}."] * bool(ways)
        tactics = list(dict.fromkeys(tactic_of(run.odds) for run in self.runs))
        tactic = f"Tactic{', by run' * (len(tactics) > 1)}: {'; '.join(tactics)}."
        return [*self.findings, *undecided, tactic, method if simulated else "Exact.", *cut_off, *stopped]

    def plain(self) -> dict[str, Any]:
        """What `--json` prints."""
        runs: dict[str, Any]
        if self.kind == "compare":
            runs = {"runs": [run.odds.plain() for run in self.runs]}
        else:
            runs = {"cells": [{"values": run.values, "odds": run.odds.plain()} for run in self.runs]}
        seed = self.seed if self.margin else None
        how = {"side": self.side, "tactic": self.tactic, "margin": self.margin, "seed": seed, "stopped": self.stopped}
        day = {"day": [each.name for each in self.runs[0].odds.stages]} if self.table.of_days else {}
        return how | day | self.answer | runs

    def write_csv(self, path: AnyPath) -> None:
        """Refused if that would replace anything but a study as it was written."""
        outputs.write_table(Path(path), self.table)

    def write_html(self, path: AnyPath) -> None:
        """One file that needs no other. Refused if that would replace anything but a study as it was written."""
        outputs.write_page(Path(path), self.title, self.notes, self.charts(), self.table)

    def finished(self) -> "Study":
        if self.stopped:
            raise StudyInterrupted(self)
        return self


def _without_winner(odds: Odds) -> Iterator[str]:
    if odds.stalemate:
        yield f"a stalemate ({odds.stalemate_cause})"
    if odds.no_winner:
        yield "an ending that leaves no side standing"
    if odds.unfinished:
        yield "a very long fight that was given up"


class StudyInterrupted(KeyboardInterrupt):
    """Ctrl-C during a study, with the runs that were finished."""

    def __init__(self, study: Study) -> None:
        super().__init__()
        self.study = study
