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
    orders: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Play on from the replies in this file. - reads a pipe.")
    ] = None,
    gm: Annotated[
        list[str] | None,
        typer.Option(metavar="COMMAND", help="Give your own command first, such as narrate. May be repeated."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what --orders would take.")] = False,
    markup: Annotated[str, typer.Option("--format", metavar="F", help=_FORMATS)] = "markdown",
    everything: Annotated[bool, typer.Option("--all", help="Preview it with what only the GM sees.")] = False,
    again: Annotated[int | None, typer.Option(metavar="N", help="Print post N again.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the post to this file, in UTF-8.")] = None,
    as_json: Json = False,
) -> None:
    """Play a round from the players' replies, and write what has happened since the last post."""
    from affray import post as posts  # here, as in verify, so that play need not wait for it
    from affray.post.files import write_post

    fight, written, out = open_save(file), [], None if str(out) == "-" else out
    posts.FORMATS.find(markup)  # before anything is played
    replies = None
    if orders or gm:
        if everything or again is not None:
            raise Refused("--orders and --gm play on, so leave out --all and --again. To look first: --dry-run")
        text, saved = (_text(orders, limits.FILE_BYTES), _saving(orders)) if orders else ("", "")
        replies = posts.take_replies(fight, text, gm or (), play=not dry_run, saved=saved)
    if dry_run:
        if not (replies and orders):
            raise Refused("--dry-run reads replies, so it needs --orders. To preview a post: --all")
        print_json({"replies": vars(replies)}) if as_json else print(*replies.report(), sep="\n")
        return
    for line in replies.report() if replies else ():
        complain(line)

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
            print_json(posted._asdict() | ({"replies": vars(replies)} if replies else {}))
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
    text = "\n".join(_text(file, limits.THREAD_BYTES) for file in files if file not in saves)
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


def _saving(file: Path) -> str:
    return str(file.stat().st_mtime_ns) if str(file) != "-" and file.is_file() else ""


def _text(file: Path, most: int) -> str:
    try:
        with sys.stdin.buffer if str(file) == "-" else file.open("rb") as source:
            data = source.read(most + 1)
    except OSError as error:
        raise Refused(f"this cannot be read ({error.strerror}).", str(file)) from None
    if len(data) > most:
        raise Refused(f"this is past the limit of {most:,} bytes.", str(file))
    return decoded(data, str(file), "Save it as plain text, in UTF-8.")
