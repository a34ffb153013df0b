"""affray post and verify."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from affray import limits
from affray.cli.fights import open_save
from affray.cli.flags import Json
from affray.cli.screen import complain, print_json
from affray.files.disk import decoded
from affray.refusal import Refused
from affray.table.fight import Fight
from affray.table.journal.save import is_save
from affray.words import plural, printable

_FORMATS = "bbcode, markdown, phpbb, xenforo, discord or discourse."


def post(
    file: Annotated[Path, typer.Argument(metavar="F.fight", help="A saved fight.")],
    markup: Annotated[str, typer.Option("--format", metavar="F", help=_FORMATS)] = "markdown",
    everything: Annotated[bool, typer.Option("--all", help="Preview it with what only the GM sees.")] = False,
    again: Annotated[int | None, typer.Option(metavar="N", help="Print post N again.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the post to this file, in UTF-8.")] = None,
    as_json: Json = False,
) -> None:
    """Write what has happened since the last post, for a forum."""
    from affray import post as posts  # here, as in verify, so that play need not wait for it
    from affray.post.files import write_post

    fight, written, out = open_save(file), [], None if str(out) == "-" else out

    def deliver(posted: posts.Posted) -> None:
        if posted.warning:
            complain(posted.warning)
        if posted.preview:
            complain(f"this is a preview, so post {posted.number} is still to be made. To make it, leave out --all.")
        elif not posted.new and again is None:
            complain(f"nothing is new, so this is post {posted.number} again.")
        if out:
            write_post(fight, posted.parts, out)
        if as_json:
            print_json(posted._asdict())
        elif not out:
            _print(posted.number, posted.parts)
        written.append(posted)

    try:
        posted = posts.post(fight, markup, everything=everything, again=again, deliver=deliver)
    except Refused:
        if written:
            complain("the save does not hold this post, so do not publish it.")
        raise
    if out:
        what = "a preview of " * posted.preview + f"post {posted.number}"
        complain(f"wrote {what} to {out}, in {plural(len(posted.parts), 'part')}.")


def _print(number: int, parts: list[str]) -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    for at, part in enumerate(parts, 1):
        if len(parts) > 1:
            complain(f"post {number}, part {at} of {len(parts)}:")
        print(part, end="\n\n" if at < len(parts) else "\n", flush=True)


def verify(
    files: Annotated[list[Path], typer.Argument(help="The text of the posts, or the save, or both. - reads a pipe.")],
    as_json: Json = False,
) -> None:
    """Check a fight's dice against the secret that its first post committed to."""
    from affray import post as posts

    saves = [file for file in files if is_save(file)]
    if len(saves) > 1:
        raise Refused("give one saved fight at a time.")
    text = "\n".join(_text(file) for file in files if file not in saves)
    verdict = posts.verify(text, Fight.open(saves[0]) if saves else None)
    if as_json:
        print_json({"ok": verdict.ok} | vars(verdict))
    elif verdict.ok:
        sealed = f", and {plural(len(verdict.posts), 'sealed post')}" * bool(verdict.posts)
        finding = "Only partly checked. No fault in the dice given" if verdict.unchecked else "The dice are true"
        print(f"{finding}: {verdict.dice:,} checked in R0 to R{verdict.entries - 1}{sealed}.")
        undone = {number: f" (undone at R{at})" for number, at in verdict.undone_at.items()}
        for what, entries in verdict.marks.items():
            print(f"{what.capitalize()}: {', '.join(f'R{number}' + undone.get(number, '') for number in entries)}.")
        print(*(f"{caution}\n" for caution in verdict.cautions), sep="", end="", flush=True)
    else:
        print(*map(printable, verdict.faults), sep="\n", flush=True)
    if not verdict.ok:
        raise Refused("the check fails.")


def _text(file: Path) -> str:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(limits.THREAD_BYTES + 1)
    except OSError as error:
        raise Refused(f"this cannot be read ({error.strerror}).", str(file)) from None
    if len(data) > limits.THREAD_BYTES:
        raise Refused(f"this is past the limit of {limits.THREAD_BYTES:,} bytes.", str(file))
    return decoded(data, str(file), "Save the posts as plain text, in UTF-8.")
