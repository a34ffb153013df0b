"""Finds the part of a paste that belongs to an earlier round, so that no reply is played twice."""

import hashlib
from collections.abc import Collection, Iterable
from itertools import accumulate
from typing import NamedTuple

from affray.post.replies.pasted import Pasted, Quoted, plain_lines, writer_in
from affray.post.thread import Thread
from affray.table.journal.history import Entry, History
from affray.words import plural

_REMEMBERED = 40  # lines of headers and chat, by which a paste is known again


class Earlier(NamedTuple):
    lines: int  # at the start of the paste
    why: str = ""


def mark_of(text: str, saved: str, noticed: Collection[int], taken: Iterable[str], left: Iterable[int]) -> str:
    """What a save keeps of the replies that it has taken. `saved` tells one saving of a file from the next.

    `noticed` has the numbers of the lines that a moderator might mend, `taken` the marks of their commands, and `left`
    the fighters for whom there were lines but no order.
    """
    lines = _lines(text)
    chat = [line for number, line in enumerate(lines, 1) if line and number not in noticed][-_REMEMBERED:]
    kept = (",".join(sorted(each)) for each in (map(_short, chat), taken, map(str, left)))
    return f"{len(lines)} {'/'.join([_digest(lines), *kept])} {saved}"


def marks_of_commands(text: str, commands: Iterable[tuple[int, str]]) -> list[str]:
    """Each comes with its line. The same order under another message's header is another order."""
    headers = list(accumulate(_lines(text), lambda last, line: last if writer_in(line) is None else line, initial=""))
    return [_short(f"{headers[min(line, len(headers) - 1)]}\n{command}") for line, command in commands]


def _short(line: str) -> str:
    return _digest([line])[:8]


def _last_replies(history: History) -> Entry | None:
    return next((change.entry for change in reversed(history.done) if change.entry.source), None)


def taken_before_mending(history: History, text: str, waiting: Iterable[int]) -> set[str]:
    """The marks of the commands that were taken from these same replies, if only their orders have been edited since.

    The next round's bare orders can look the same, so it takes a header's time to be sure, or else a round that they
    have held up: by an order that stopped it, or a line that was left for one of the `waiting`.
    """
    if not (entry := _last_replies(history)):
        return set()
    lines, (digest, *kept) = _lines(text), entry.source.split(" ")[1].split("/")
    if digest == _digest(lines):
        return set()
    chat, taken, left = (set(filter(None, each.split(","))) for each in kept)
    unfinished = history.done[-1].entry.stop or left.intersection(map(str, waiting))
    still = [line for line in lines if _short(line) in chat]
    is_same = chat == set(map(_short, still)) and (unfinished or any(writer_in(x) is not None for x in still))
    return taken if is_same else set()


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
    if not (entry := _last_replies(history)):
        return Earlier(0)
    count, digests, then = entry.source.split(" ", 2)
    if _digest(lines[: int(count)]) != digests.partition("/")[0]:
        return Earlier(0)
    if int(count) < len(lines):
        return Earlier(int(count), f"The first {plural(int(count), 'line')} had been taken before.")
    if saved and saved == then:
        again = "To give the same orders for another round, save the file again."
        return Earlier(len(lines), f"These replies have been played already. {again}")
    return Earlier(0)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.rstrip().splitlines()]


def _digest(lines: list[str]) -> str:
    return hashlib.sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]
