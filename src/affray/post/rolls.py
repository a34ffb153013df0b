"""Checks each die of a record against the secret."""

import re

from affray.dice.cup import draw
from affray.post import proof
from affray.post.verdict import Verdict
from affray.words import quote

COPIED = "dice copied from another fight"
_DIE = re.compile(r"d([1-9][0-9]{0,14})=([0-9]{1,15})(?:\((typed|copied|[0-9.]+)\))?")


def secret_at(secrets: dict[int, bytes], entry: int) -> bytes:
    return secrets[max(start for start in secrets if start <= entry)]


def check_dice(record: list[str], secrets: dict[int, bytes], verdict: Verdict) -> None:
    """A die's place in the record is the label of its draw, so none can be left out or moved unnoticed."""
    drawn: dict[str, tuple[int, int]] = {}
    copied: dict[str, tuple[int, int]] = {}
    done: list[int] = []
    undone: list[int] = []
    verdict.entries = len(record)
    for number, entry in enumerate(record):
        if entry in ("undo", "redo"):
            source, sink = (done, undone) if entry == "undo" else (undone, done)
            verdict.undone_at |= dict.fromkeys(done[-1:] if entry == "undo" else (), number)
            sink += source[-1:]
            del source[-1:]
            continue
        done.append(number)
        undone.clear()
        word, _, steps = entry.rpartition(":")
        if word:
            verdict.mark("corrections", number)
        for place, step in enumerate(steps.split("/")):
            first, *rest = step.split() or [""]
            bonus = bool(rest) and rest[0][0] in "+-"
            if bonus or first in proof.OVERRIDES:
                verdict.mark("overrides", number)
            for throw, token in enumerate(rest[bonus:]):
                label, die = f"{number}.{place}.{throw}", _DIE.fullmatch(token)
                faces, face = (int(die[1]), int(die[2])) if die else (0, 0)
                if not die:
                    verdict.faults.append(f"R{number} has {quote(token)}, which is no die.")
                elif die[3] == "typed":
                    verdict.mark("typed dice", number)
                elif die[3] == "copied":
                    copied[label] = faces, face
                    verdict.mark(COPIED, number)
                elif die[3]:
                    if not word or drawn.get(die[3], copied.get(die[3])) != (faces, face):
                        verdict.faults.append(f"R{number} keeps {token}, which was never rolled for it.")
                else:
                    drawn[label] = faces, face
                    if face != (true := draw(secret_at(secrets, number), label, faces)):
                        verdict.faults.append(f"R{number} has {token}, but the secret gives d{faces}={true}.")
    verdict.dice, stands = len(drawn), set(done)
    verdict.undone_at = {number: at for number, at in verdict.undone_at.items() if number not in stands}
    for number, entry in enumerate(record):
        if number not in stands and "=" in entry:
            verdict.mark("undone rolls", number)
