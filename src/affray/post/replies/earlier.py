"""Finds the part of a paste that belongs to an earlier round, so that no reply is played twice."""

import hashlib
from typing import NamedTuple

from affray.post.replies.pasted import Pasted, Quoted, plain_lines
from affray.post.thread import Thread
from affray.table.journal.history import History
from affray.words import plural


class Earlier(NamedTuple):
    lines: int  # at the start of the paste
    why: str = ""


def mark_of(text: str, saved: str) -> str:
    """What a save keeps of the replies that it has taken. `saved` tells one saving of a file from the next."""
    lines = _lines(text)
    return f"{len(lines)} {_digest(lines)} {saved}"


def without_earlier(history: History, text: str, saved: str) -> tuple[list[Pasted], Earlier]:
    """A whole thread is cut after the last post. That post alone may be a quote that has lost its marks, so what
    comes before it is only doubted.
    """
    pasted, last, old = plain_lines(text), len(history.posts), _taken_before(history, text, saved)
    seals = [(line.number, number) for line in pasted for number in _posts_sealed(line)]
    end = next((at for at, number in seals if number == last), 0)
    if any(at < end for at, _ in seals):
        old = max(old, Earlier(end, f"Lines 1 to {end} come before the end of post {last}, and were left."))
    doubted = (each.doubted() if each.number < end else each for each in pasted if each.number > old.lines)
    return list(doubted), old


def _posts_sealed(line: Pasted) -> list[int]:
    unquoted = line.quoted is Quoted.NO and "§" in line.text
    return [seal.number for seal in Thread(line.text).seals.values()] if unquoted else []


def _taken_before(history: History, text: str, saved: str) -> Earlier:
    """The same text is a new round's if it has been saved or pasted anew. With more after it, only the rest is."""
    lines = _lines(text)
    for change in reversed(history.done):
        if change.entry.source:
            count, digest, then = change.entry.source.split(" ", 2)
            if _digest(lines[: int(count)]) != digest:
                break
            if int(count) < len(lines):
                return Earlier(int(count), f"The first {plural(int(count), 'line')} had been taken before.")
            if saved and saved == then:
                again = "To give the same orders for another round, save the file again."
                return Earlier(len(lines), f"These replies have been played already. {again}")
            break
    return Earlier(0)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.rstrip().splitlines()]


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
