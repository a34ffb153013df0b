"""Sorts pasted lines by the fighter whom they are for, with the lines that carry an order on or take it back."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from affray import limits
from affray.post import proof
from affray.post.replies import phrasing
from affray.post.replies.addressing import Addressed, Addressees, is_a_label
from affray.post.replies.naming import singles_out
from affray.post.replies.pasted import Pasted, Quoted, writer_in
from affray.refusal import Refused
from affray.words import fold, quote, slip_for

_GOES_ON = re.compile(r"(?i)(?:then|and|else|otherwise|or|but|if|unless)\b")
_UNADDRESSED = "an order begins its line with the fighter's name and a colon."


class Sent(NamedTuple):
    line: Pasted
    body: str
    fault: str = ""  # why it is no order, though it may take back the one before it


class Miss(NamedTuple):
    line: Pasted
    fighter: int | None
    why: str


class Gatherer:
    def __init__(
        self, own: Mapping[str, int], foes: list[str], posted: set[str], was_ordered: Callable[[int, str], bool]
    ) -> None:
        """`posted` has the essence of each line of the fight's posts."""
        self._own, self._foes, self._posted, self._was_ordered = own, foes, posted, was_ordered
        self._addressees, self._names = Addressees(own), [*own, *foes]
        self.sent: dict[int, list[Sent]] = {}
        self.misses: list[Miss] = []
        self.noticed: list[int] = []  # the numbers of the lines that are more than headers and chat
        self._writer: str | None = None  # of the message, which is empty if its header does not say
        self._last_for: dict[str | None, int] = {}  # by writer
        self._headed: set[int] = set()  # those whose first line came under a name and a colon

    def gather(self, lines: list[Pasted]) -> None:
        written = [line for line in lines if line.text]
        addressed = [self._addressees.address(line.text) for line in written]
        for at, (line, found) in enumerate(zip(written, addressed, strict=True)):
            if self._was_posted(line, found):
                continue
            if line.quoted is not Quoted.YES and (writer := writer_in(line.text)) is not None:
                self._writer = writer
                self._last_for.pop("", None)
            above = addressed[at - 1] if at and addressed[at - 1] else None
            heading = above if above and above.by_colon and not above.body else None
            below = next((each.fighter for each in addressed[at + 1 : at + 2] if each), None)
            if self._sort(line, found, heading, written[at - 1] if at else None, below):
                self.noticed.append(line.number)
            if len(self.noticed) > limits.REPLIES:
                raise Refused(f"this is past the limit of {limits.REPLIES:,} lines that look like orders.")

    def _sort(
        self, line: Pasted, found: Addressed | None, heading: Addressed | None, above: Pasted | None, below: int | None
    ) -> bool:
        """Whether it is, or may have been meant for, a fighter's. A name alone goes with an order under it."""
        text, last = line.text[: 2 * limits.NAME], self._last_for.get(self._writer)
        follows = last is not None and above is not None and self.noticed[-1:] == [above.number]
        follows = follows and last is not None and self._is_open(last, line)
        if found and found.fighter is not None:
            if not found.body or not (found.by_colon or self._is_an_order(found.body)):
                return False
            if follows and found.fighter == last and _GOES_ON.match(found.body) and self._joins(last, found.body):
                return True
            self._add(line.doubted() if self._is_credited(heading, found.fighter) else line, found)
        elif heading and heading.fighter is not None and self._is_an_order(text):
            self._add(line, heading._replace(body=line.text))
        elif follows and last is not None and self._joins(last, line.text):
            pass
        elif found and (self._is_an_order(found.body) or slip_for(found.name, self._own)) and found.body:
            self._stranger(line, found, last)
        elif self._takes_back(line, follows) and below not in self.sent:
            self._afterthought(line, last)
        elif self._is_an_order(text):
            self._add(line, Addressed("", self._addressees.called(text.split()[0].strip(",@")), line.text, False))
        else:
            return False
        return True

    def _is_credited(self, heading: Addressed | None, fighter: int) -> bool:
        """Discourse heads a quote with its writer's name and a colon, unless that is how this paste heads replies."""
        name = heading.name if heading and heading.fighter is None else ""
        is_a_writer = len(name.split()) == 1 and not (is_a_label(name) or phrasing.has_second_thoughts(name))
        if is_a_writer and fighter not in self.sent:
            self._headed.add(fighter)
        return is_a_writer and fighter not in self._headed

    def _is_open(self, fighter: int, line: Pasted) -> bool:
        """Whether the last line that was noticed is the fighter's, and this one could add to it."""
        missed = self.misses and self.misses[-1].line.number == self.noticed[-1]
        return not (missed or self.sent[fighter][-1].fault or line.quoted is Quoted.YES)

    def _joins(self, fighter: int, text: str) -> bool:
        """A turn may be written over several lines. Half of it must not be played."""
        before = self.sent[fighter][-1]
        if _GOES_ON.match(text) and (self._is_an_order(text) or singles_out(text, self._foes)):
            joint = " "
        elif phrasing.acts_after_a_move(before.body, text):
            joint = " then "
        else:
            return False
        if not self._is_an_order(before.body):
            return False
        line = before.line._replace(text=f"{before.line.text} {text}"[: limits.REPLY])
        self.sent[fighter][-1] = Sent(line, (before.body.rstrip(".,;") + joint + text)[: limits.REPLY + 1])
        return True

    def _add(self, line: Pasted, found: Addressed) -> None:
        if why := self._doubt(line, found):
            self.misses.append(Miss(line, found.fighter, why))
        elif found.fighter is not None:
            own = self.sent.setdefault(found.fighter, [])
            is_sure = any(each.line.quoted is Quoted.NO and self._is_an_order(each.body) for each in own)
            rivals = line.quoted is Quoted.PERHAPS and is_sure and self._is_an_order(found.body)
            fault = "it may be a new order, or a quote. Delete it or the order before it." * rivals
            own.append(Sent(line, found.body, fault))
            self._last_for[self._writer] = found.fighter

    def _doubt(self, line: Pasted, found: Addressed) -> str:
        """Why a line is not read as its fighter's own."""
        if line.quoted is Quoted.YES:
            return "it is in a quote."
        if not found.name or found.fighter is None:
            return _UNADDRESSED
        earlier = [each.body for each in self.sent.get(found.fighter, ())]
        if line.quoted is Quoted.PERHAPS and (found.body in earlier or self._was_ordered(found.fighter, found.body)):
            return "it may be an earlier reply, or a quote of one."
        return ""

    def _stranger(self, line: Pasted, found: Addressed, last: int | None) -> None:
        """An order under a slip for a fighter's name is still its player's latest word."""
        guess = slip_for(found.name, self._own)
        why = f"no player has a fighter called {quote(found.name)}." + f" Is it {guess}?" * bool(guess)
        if guess and line.quoted is Quoted.NO and self._is_an_order(found.body):
            self.sent.setdefault(self._own[guess], []).append(Sent(line, "", why))
        elif not guess and ":" not in found.body and self._takes_back(line, follows=False):
            self._afterthought(line, last)
        elif line.quoted is Quoted.YES or ":" in found.body or is_a_label(found.name):
            self._add(line, found)
        else:
            self.misses.append(Miss(line, None, why))

    def _takes_back(self, line: Pasted, follows: bool) -> bool:
        """A foe's name alone under an order is a correction, as in "*Orc 2"."""
        corrects = follows and fold(line.text.rstrip(".!")) in map(fold, self._foes)
        return line.quoted is not Quoted.YES and (corrects or phrasing.takes_back(line.text, self._foes))

    def _afterthought(self, line: Pasted, last: int | None) -> None:
        """It is about the fighter whom it begins with, or else the last that its writer wrote for."""
        named = self._addressees.called(line.text.split()[0].strip(",@"))
        if (fighter := last if named is None else named) in self.sent:
            why = "it may change the order before it. Write the new order in its place, or delete it."
            self.sent[fighter].append(Sent(line, "", why))
        else:
            self.misses.append(Miss(line, None, f"it may change an order, but {_UNADDRESSED}"))

    def _is_an_order(self, text: str) -> bool:
        return phrasing.is_like_an_order(text[: limits.REPLY], self._names)

    def _was_posted(self, line: Pasted, found: Addressed | None) -> bool:
        if found and found.fighter is not None:
            return not phrasing.has_a_verb_first(found.body) and proof.essence(line.text) in self._posted
        return "§" in line.text or proof.essence(line.text) in self._posted
