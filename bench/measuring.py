"""What the benchmarks of odds and of studies share: the fight, the yardsticks, and the taking of a ratio."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import affray

YARDSTICKS = Path(__file__).with_name("yardsticks")
RUNS = 5
FIGHT = """
rules: opposed-d20
tactic: plain
{ground}
sides:
  Guards:
    - {{name: Guard, count: {each}, hp: 30, str: 3, dex: 2, luck: 6, attack: 5, defense: 4,
       gear: [{{name: longsword, kind: melee, damage: 1d8}}, {{name: mail, armor: 3}}]}}
  Raiders:
    - {{name: Raider, count: {each}, hp: 30, str: 2, dex: 1, attack: 4, defense: 3,
       gear: [{{name: maul, kind: melee, damage: 2d6}}, {{name: hide, armor: 2}}]}}
"""
Measure = Callable[[], tuple[float, float | None]]  # the seconds that one unit of work takes, and the guards' chance


def fight(each: int, ground: str = "") -> Path:
    path = Path(f"{each}v{each}{'-map' * bool(ground)}.yaml")
    path.write_text(FIGHT.format(each=each, ground=ground))
    return path


def timed(work: Callable[[], Any], units: float = 1) -> tuple[float, float | None]:
    began = time.perf_counter()
    result = work()
    return (time.perf_counter() - began) / units, result.win["Guards"] if isinstance(result, affray.Odds) else None


def printed(*command: object) -> dict[str, float]:
    return dict(json.loads(subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, check=True).stdout))


def yardstick(*command: object, units: int = 1) -> Measure:
    def measure() -> tuple[float, float]:
        figures = printed(*command)
        return figures["seconds"] / figures.get("fights", units), figures["win"]

    return measure


def script(name: str, *arguments: object) -> Measure:
    return yardstick("uv", "run", "--quiet", "--script", YARDSTICKS / name, *arguments)


def compare(title: str, ours: Measure, theirs: Measure, least: float | None, alike: float | None = None) -> bool:
    """Prints how many times as fast ours is. `alike` is how closely the two must agree on the guards' chance."""
    (mine, won), (base, known) = map(min, zip(*((ours(), theirs()) for _ in range(RUNS)), strict=True))
    held = base / mine >= (least or 0) and (alike is None or abs((won or 0) - (known or 0)) <= alike)
    target = f"(at least {least:.3g})" if least else ""
    print(f"{title:52} {mine:9.3g} s {base:9.3g} s {base / mine:8.3g} {target} {'' if held else 'FAILS'}", flush=True)
    return held


def run(main: Callable[[], int]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # Whole processes run from bytecode, as they do once installed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = folder
        sys.exit(main())
