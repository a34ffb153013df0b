"""Checks a fight's dice from the text that was published, or from its save.

Once a secret is out, anyone can make seals with it. So the seals that count are the earlier ones, and the post that
reveals it must leave none of those unchecked.
"""

from itertools import groupby, pairwise

from affray.post import proof
from affray.post.rolls import COPIED, check_dice, secret_at
from affray.post.thread import Seal, Tag, Thread, number_of, written
from affray.post.verdict import Verdict
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.words import listing, plural

_POSTS = 10_000  # past which those that were not given are not listed


def verify(text: str = "", fight: Fight | None = None) -> Verdict:
    """Checks the pasted text of posts, a fight's own record, or the one against the other."""
    if fight:
        secrets = fight.history.secrets
        promises = [proof.commitment_line(start, secret) for start, secret in secrets.items()]
        text = "\n".join([text or _posts_of(fight), *promises, *proof.secret_lines(secrets)])
    check = _Check(Thread(text))
    if not check.thread.secrets:
        raise Refused("there is no secret and record here. The last post has them, once the fight is over.")
    verdict = check.verdict
    if verdict.ok:
        record = check.saved_record(fight) if fight else check.published_record()
        if verdict.ok:
            check_dice(record, check.secrets, verdict)
            check.posts(record)
    return verdict


def _posts_of(fight: Fight) -> str:
    return "\n".join(
        f"{tag} {line}" if tag else line
        for post in fight.history.posts
        for style, lines, tags in post.views["players"]["blocks"]
        if tags or style in ("code", "seal")
        for tag, line in zip(tags or [""] * len(lines), lines, strict=True)
    )


def _entries(tags: list[Tag], reading: dict[Tag, str]) -> list[str]:
    return [" ".join(reading[tag] for tag in pieces).strip() for _, pieces in groupby(tags, lambda tag: tag[1])]


class _Check:
    def __init__(self, thread: Thread) -> None:
        self.thread, self.verdict = thread, Verdict(list(thread.conflicts))
        self.secrets = {start: bytes.fromhex(secret) for start, secret in thread.secrets.items()}
        self._fault = self.verdict.faults.append
        self._seals = sorted(thread.seals.values(), key=lambda seal: (seal.number, seal.version))
        self._accepted: dict[Tag, str] = {}
        self._last: int | None = None  # the post that revealed the record, unless it comes from a save
        for start, secret in self.secrets.items():
            if thread.commitments.get(start) != proof.commitment(secret):
                self._fault(f"The secret for R{start} onward is not the one that was committed to.")
        if missing := {0, *sorted(thread.commitments)[:-1]} - set(self.secrets):
            self._fault(f"The secret for R{min(missing)} onward is missing.")

    def saved_record(self, fight: Fight) -> list[str]:
        earlier: dict[str, list[str]] = {}
        for number, ruling in fight.audit():
            if ruling:
                earlier.setdefault(ruling, []).append(f"R{number}")
            else:
                self._fault(f"R{number} is not what its command and dice give.")
        self.verdict.cautions += [
            f"Played under an earlier ruling, by which {ruling}, and so replayed only in part: {listing(which, 'and')}."
            for ruling, which in earlier.items()
        ]
        record = proof.record(fight.history)
        for tag, (wording,) in Thread("\n".join(proof.record_lines(record))).wordings.items():
            self._accepted[tag] = wording
            if wording not in self.thread.wordings.get(tag, [wording]):
                self._fault(f"{written(tag)} is not what the save has.")
        return record

    def published_record(self) -> list[str]:
        """It ends where the last commitment begins, and its wording is the one that the revealing post has sealed."""
        size = max(self.thread.commitments)
        seal = next((each for each in self._seals if each.version == size - 1), None)
        if seal is None or size in self.secrets:
            self._fault("No seal covers the record to its end. Give all of the last post.")
            return []
        self._last = seal.number
        tags = sorted(tag for tag in self.thread.wordings if tag[0] == "R" and tag[1] < size)
        lines = list(next(self.thread.readings(seal.tags()), ()))
        readings = self.thread.readings([*tags, *lines])
        reading = next((each for each in readings if self._holds(seal, _entries(tags, each), lines, each)), None)
        reading = reading or next(self.thread.readings(tags))
        if len(record := _entries(tags, reading)) < size or not self.thread.in_order(tags, reading):
            self._fault(f"The record has a gap, or is out of order. It should run from R0 to R{size - 1}.")
        self._accepted |= reading
        return record

    def posts(self, record: list[str]) -> None:
        verdict, given = self.verdict, {seal.number for seal in self._seals}
        last = self._last or max(given, default=0)
        for seal in self._seals:
            self._post(seal, record, last)
        for earlier, later in pairwise(self._seals):
            if (earlier.number < later.number) != (earlier.version < later.version):
                self._fault(f"Posts {earlier.label} and {later.label} do not follow each other in the record.")
        tagged = {number_of(label) for label, _, _ in self.thread.wordings if label != "R"}
        for number in sorted(number for number in tagged - given if 0 < number <= last):
            self._fault(f"Post {number} lacks its seal. Give all of it.")
        if absent := [number for number in range(1, min(max(given, default=0), _POSTS)) if number not in given]:
            names = listing(map(str, absent), "and")
            verdict.cautions.append(f"{plural(len(absent), 'post')} not given, and so not checked: {names}.")
        if given and 1 not in given:
            verdict.cautions.append("See for yourself that the first post has the same commitment as the last.")
        verdict.posts, verdict.unchecked = sorted(set(verdict.posts)), sorted({*verdict.unchecked, *absent})
        for start in sorted(start for start in self.secrets if 0 < start < len(record)):
            verdict.mark("new secrets", start)
            if self._last and not absent and all(seal.version != start - 1 for seal in self._seals):
                self._fault(f"No post committed to the secret for R{start} onward.")
        self._strays()

    def _post(self, seal: Seal, record: list[str], last: int) -> None:
        verdict = self.verdict
        if seal.version >= len(record) and seal.number > last:
            verdict.unchecked.append(seal.number)
            verdict.cautions.append(f"Post {seal.label} is not checked: its secret is not revealed yet.")
            return
        if seal.version >= len(record):
            self._fault(f"Post {seal.label} runs to R{seal.version}, but the record is cut off before that.")
            return
        record = record[: seal.version + 1]
        for reading in self.thread.readings(seal.tags()):
            if self._holds(seal, record, list(reading), reading):
                verdict.posts.append(seal.number)
                self._accepted |= reading
                break
        else:
            self._fault(f"Post {seal.label} does not match its seal: its working or the record was changed.")
        if (copied := verdict.marks.get(COPIED, [0])[-1]) > seal.version:
            self._fault(f"R{copied} has dice from another fight, though post {seal.label} came before it.")
        if seal.number == 1 and (early := [f"R{at}" for at, entry in enumerate(record) if at and "=" in entry]):
            verdict.cautions.append(f"{listing(early, 'and')} came before the first post's commitment.")

    def _holds(self, seal: Seal, record: list[str], lines: list[Tag], reading: dict[Tag, str]) -> bool:
        secret, promise = secret_at(self.secrets, seal.version), self.thread.commitments.get(seal.version + 1, "")
        digest = proof.seal(secret, seal.label, record, (reading[tag] for tag in lines), promise)
        return (digest, len(lines)) == (seal.digest, seal.lines) and self.thread.in_order(lines, reading)

    def _strays(self) -> None:
        later = {seal.label for seal in self._seals if seal.number in self.verdict.unchecked}
        strays = [
            written(tag)
            for tag, wordings in self.thread.wordings.items()
            if tag[0] not in later and list(wordings) != [self._accepted.get(tag)]
        ]
        if strays and self.verdict.ok:
            self.verdict.cautions.append(
                f"Passed over, in words that no seal covers: {listing(strays, 'and')}. "
                "That is harmless in a reply, but see that none is in the moderator's own post."
            )
