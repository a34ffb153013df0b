"""Where the faces come from: typed at the table, kept from before, or drawn from the fight's secret."""

import hashlib
import hmac
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from affray.dice.formula import Marked
from affray.dice.roller import Roller
from affray.refusal import Refused
from affray.words import listing, plural


class Face(NamedTuple):
    roll: int  # which roll of the command it belongs to, or LOT
    faces: int
    face: int
    source: str  # "typed", or the draw that gave it
    group: str = ""  # in a strike, whose die it was and what for, so that a correction gives it back to the same


class Die(NamedTuple):
    """Dice that are alike in all this make one group, and take one list of typed faces."""

    faces: int
    role: str = "attacker"  # who rolls it
    purpose: str = ""

    @property
    def written(self) -> int | str:
        return str(self.faces) if isinstance(self.faces, Marked) else self.faces


LOT = -1  # a draw that nobody types, such as a random target
Typed = Sequence[Sequence[Sequence[int | None]]]  # for each roll, its faces: in one list, or in one for each group


def secret_for(seed: int | None) -> bytes:
    return secrets.token_bytes(32) if seed is None else hashlib.sha256(str(seed).encode()).digest()


def draw(secret: bytes, label: str, faces: int) -> int:
    """HMAC, so that no run of past faces says anything about the next."""
    return int.from_bytes(hmac.digest(secret, label.encode(), "sha256")) % faces + 1


class Cup:
    """The dice of one command."""

    def __init__(self, secret: bytes, label: str, kept: Sequence[Face] = ()) -> None:
        self._secret = secret
        self._label = label
        self._kept: dict[tuple[int, int, str], list[Face]] = {}
        for face in reversed(kept):
            self._kept.setdefault((face.roll, face.faces, face.group), []).append(face)
        self._roll = -1
        self._waiting: list[list[int | None]] = []
        self._groups: list[Die] = []
        self._source: list[int | None] = []  # where the last die's explosion is typed
        self.typed: Typed = ()
        self.thrown: list[Face] = []
        self.dice: list[Die] = []  # of the roll under way, less the explosions
        self._aside: list[Face] = []
        self.shares = False  # the attacker's dice serve several strikes, so those that a miss set aside go on

    @property
    def spare(self) -> list[Face]:
        """Faces that were typed or kept and not called for. A correction may yet call for them."""
        return [*self._aside, *(face for faces in self._kept.values() for face in reversed(faces))]

    @property
    def has_begun(self) -> bool:
        return self._roll >= 0

    def next_roll(self, expected: Callable[[], Sequence[Die]] = tuple) -> None:
        """The groups are those of the `expected` dice. One that only some faces call for comes after them."""
        self._roll += 1
        self._waiting = [list(each) for each in self.typed[self._roll]] if self._roll < len(self.typed) else []
        self._groups = list(dict.fromkeys(expected())) if self._grouped else []
        self.dice = []

    def next_roll_with_the_rest(self, expected: Callable[[], Sequence[Die]] = tuple) -> None:
        """Where rolls set each other off, faces that are left over go on to the next, unless it has its own."""
        left = [face for group in self._waiting for face in group]
        if self._roll + 1 < len(self.typed):
            self.check_used()
        self.next_roll(expected)
        self._waiting = self._waiting or [left]

    @property
    def rolls_to_come(self) -> bool:
        """Whether faces were typed for a roll that has not been made."""
        return any(face is not None for roll in self.typed[self._roll + 1 :] for group in roll for face in group)

    def too_many_rolls(self, why: str) -> Refused:
        advice = "A / starts another strike or heal. Between the dice of one roll, write | or nothing."
        return Refused(f"dice were given for {plural(len(self.typed), 'roll')}, {why}. {advice}")

    def drop_the_rest(self) -> None:
        self._waiting = []

    def roller(self) -> Roller:
        return Roller(self.throw, self.explode)

    def throw(self, faces: int) -> int:
        return self.cast(Die(faces))

    def cast(self, die: Die) -> int:
        self.dice.append(die)
        self._groups += [die] * (die not in self._groups)
        group = self._groups.index(die) if self._grouped else 0
        self._source = self._waiting[group] if group < len(self._waiting) else []
        return self.explode(die.faces)

    def explode(self, faces: int) -> int:
        typed = self._source.pop(0) if self._source else None
        if typed is None:
            self._source = []  # a die that is rolled here has its explosions rolled here
        elif isinstance(faces, Marked):
            if typed not in faces.marks:
                shown = listing(map(str, dict.fromkeys(faces.marks)))
                raise Refused(f"this die has no face {typed}. Give {shown}, or _ to have it rolled.", "dice")
            typed = faces.marks.index(typed) + 1
        elif not 1 <= typed <= faces:
            raise Refused(f"a d{faces} has no face {typed}. Give 1 to {faces}, or _ to have it rolled.", "dice")
        die = self.dice[-1]
        group = die.purpose and f"{die.role} {die.purpose}"
        if typed is None and self.shares and die.role == "attacker":
            at = next((at for at, each in enumerate(self._aside) if (each.faces, each.group) == (faces, group)), None)
            typed = None if at is None else self._aside.pop(at).face
        return self._take(self._roll, int(faces), typed, group)

    def replayed(self) -> "Cup":
        """A cup that gives the roll under way again, as it was typed and as it fell. No other face of it counts."""
        twin = Cup(b"", "", [face for face in self.thrown if face.roll == self._roll])
        twin._roll, twin.typed = self._roll - 1, self.typed
        return twin

    def set_aside(self, landing: Callable[["Cup"], object]) -> None:
        """After a miss, finds whose the faces left over are, by making the roll again as one that lands."""
        if any(face is not None for left in self._waiting for face in left):
            twin = self.replayed()
            with suppress(Refused):  # a miss ignores even a face that cannot be
                landing(twin)
            used = sum(face.roll == self._roll for face in self.thrown)
            self._aside += [face for face in twin.thrown[used:] if face.source == "typed"]

    def lot(self, choices: int) -> int:
        return self._take(LOT, choices, None) - 1

    def check_used(self, whole: bool = True) -> None:
        """A face left over is a slip. A roll that is not `whole`, as a miss is not, spares the dice it never got to."""
        for group, left in enumerate(self._waiting):
            if all(face is None for face in left):
                continue
            if self._roll >= len(self.typed):
                raise Refused(f"more faces were given than this takes. Leave out the last {plural(len(left), 'face')}.")
            given = self.typed[self._roll][group]
            if not self._grouped and whole:
                used = [f"d{face.faces}" for face in self.thrown if face.roll == self._roll]
                raise Refused(
                    f"{plural(len(given), 'face')} given, but this roll takes {len(used)}"
                    + (f": {', '.join(used)}." if used else ".")
                )
            if self._grouped and (whole or len(left) < len(given)):
                die = self._groups[group] if group < len(self._groups) else None
                what = f"the d{die.faces}" + f" ({die.purpose})" * bool(die.purpose) if die else f"group {group + 1}"
                takes = len(given) - len(left) or "none"
                raise Refused(f"{plural(len(given), 'face')} given for {what}, but this roll takes {takes} there.")

    @property
    def _grouped(self) -> bool:
        return len(self._waiting) > 1

    def _take(self, roll: int, faces: int, typed: int | None, group: str = "") -> int:
        earlier = self._kept.get((roll, faces, group)) or self._kept.get((roll, faces, ""))
        face = earlier.pop() if earlier else None
        if typed is not None:
            face = Face(roll, faces, typed, "typed", face.group if face else group)
        elif face is None:
            label = f"{self._label}.{len(self.thrown)}"
            face = Face(roll, faces, draw(self._secret, label, faces), label, group)
        self.thrown.append(face)
        return face.face
