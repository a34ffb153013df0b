"""Whether a command that was given at one version of a fight has been played, or is still good at a later one."""

from contextlib import suppress

from affray.files.line import Line
from affray.refusal import Refused
from affray.table import rights
from affray.table.commands import word_of
from affray.table.fight import Fight
from affray.web.keys import Seat

_FARTHEST = 50  # commands that a page can be behind


def is_still_good(fight: Fight, seat: Seat, command: str, version: int) -> bool:
    """Of a player's command that needs no turn. A repeat of one that was played is not."""
    is_near = 0 <= version < fight.version <= version + _FARTHEST
    return is_near and _needs_no_turn(seat, command) and not was_played(fight, seat, command, version)


def was_played(fight: Fight, seat: Seat, command: str, version: int) -> bool:
    last = min(fight.version, version + (_FARTHEST if _needs_no_turn(seat, command) else 1))
    for number in range(version + 1, last + 1):
        recorded = Line(fight.history.journal[number].command).text
        with suppress(Refused):
            if _word(recorded) == _word(command) and recorded == _as_recorded(fight, seat, command, number - 1):
                return True
    return False


def _as_recorded(fight: Fight, seat: Seat, command: str, version: int) -> str:
    if seat.fighter:
        command = rights.vetted(fight.as_at(version).scene, seat.fighter, command)
    return Line(command).text


def _needs_no_turn(seat: Seat, command: str) -> bool:
    return not seat.gm and _word(command) in rights.AT_ANY_TIME


def _word(command: str) -> str | None:
    try:
        return word_of(command)
    except Refused:
        return None
