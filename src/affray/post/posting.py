"""Makes the next post and keeps it in the fight, or brings back an earlier one."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from affray.dice.cup import secret_for
from affray.post import proof
from affray.post.blocks import Block
from affray.post.flavours import FLAVOURS, FORMATS, Flavour, parts
from affray.post.writing import Draft
from affray.refusal import Refused
from affray.table.fight import Fight, copy_told
from affray.table.journal.history import Post
from affray.words import plural

_GUESSABLE = (
    "this fight was started with --seed, so a player can guess its secret and foresee every roll. "
    "For a real game, start it without one."
)
_PROMISE = "The dice come from a secret that this commits to. The last post reveals it, so anyone can check every roll."
_REVEAL = (
    "Here are the secret and every roll, undone ones too. To check them, save this thread's text and run "
    "affray verify on it. Any further rolls come from a new secret, which the last line commits to."
)


class Posted(NamedTuple):
    number: int
    parts: list[str]
    new: bool  # or else it is an earlier post, as it was
    warning: str | None
    preview: bool = False  # of the next post, which is still to be made


def post(
    fight: Fight,
    format: str = "markdown",
    *,
    everything: bool = False,
    again: int | None = None,
    deliver: Callable[[Posted], object] = lambda posted: None,
) -> Posted:
    """The next post. With nothing new to tell it is the last one again, and with `again` the one of that number.

    It holds what the players may see. With `everything` it holds what the GM sees, and the next post is only previewed.
    `deliver` is given it first, and it counts as posted only if that succeeds.
    """
    flavour, view = FLAVOURS[FORMATS.find(format)], "gm" if everything else "players"
    fight.refresh()
    delivered: list[Posted] = []

    def give(number: int, blocks: list[Any], new: bool, original: Path | None = None) -> None:
        warning = copy_told(original) if original else _GUESSABLE if fight.history.seeded else None
        delivered.append(Posted(number, _parts(blocks, flavour), new, warning, preview=new and everything))
        deliver(delivered[0])

    def write(original: Path | None) -> Post | None:
        if made := _next(fight):
            give(len(fight.history.posts) + 1, made.views[view]["blocks"], True, original)
        return made

    # With nothing new, the save is not written to at all.
    if again is None and _is_news(fight, draft := Draft(fight, gm=everything)):
        if everything:
            give(draft.number, _preview(draft), True)
        else:
            fight.keep_post(write)
    if not delivered:
        posts = fight.history.posts
        number = len(posts) if again is None else again
        if not 1 <= number <= len(posts):
            raise Refused(f"there is no post {number}: this fight has {plural(len(posts), 'post')}.")
        give(number, posts[number - 1].views[view]["blocks"], False)
    return delivered[0]


def on_record(fight: Fight) -> Iterator[list[str]]:
    """The parts of all that the save can give again, in every markup: each post, newest first, and the preview."""
    for made in reversed(fight.history.posts):
        for view in made.views.values():
            yield from (_parts(view["blocks"], flavour) for flavour in FLAVOURS.values())
    preview = _preview(Draft(fight, gm=True))
    yield from (_parts(preview, flavour) for flavour in FLAVOURS.values())


def _parts(blocks: list[Any], flavour: Flavour) -> list[str]:
    return parts([Block(*block) for block in blocks], flavour)


def _preview(draft: Draft) -> list[Any]:
    """Seals and secrets belong to a post that is kept."""
    heading = Block("heading", ["A preview for the GM, not for the forum"])
    return _plain([block._replace(tags=None) for block in (heading, *draft.story, *draft.state, draft.last_line)])


def _is_news(fight: Fight, draft: Draft) -> bool:
    if not fight.history.posts:
        return True
    last = fight.history.posts[-1]
    rolled = any(step.dice for entry in fight.history.journal[last.version + 1 :] for step in entry.steps)
    return (fight.over and rolled) or draft.is_news


def _next(fight: Fight) -> Post | None:
    """Both views are kept, so that printing a post again can never show players the GM's."""
    drafts = {view: Draft(fight, view == "gm") for view in ("players", "gm")}
    if not _is_news(fight, drafts["players"]):
        return None
    # Healing, or an undo of the ending, can still roll dice. They must not come from a secret that is out.
    fresh = secret_for(None) if fight.over else None
    entries = proof.record(fight.history)
    views = {view: _view(fight, draft, entries, fresh) for view, draft in drafts.items()}
    return Post(fight.version, views, fresh.hex() if fresh else None)


def _view(fight: Fight, draft: Draft, entries: list[str], fresh: bytes | None) -> dict[str, Any]:
    secrets, promise = fight.history.secrets, proof.commitment(fresh) if fresh else ""
    seal = proof.seal(fight.history.secret, draft.label, entries, map(proof.essence, draft.sealed), promise)
    lines = [proof.seal_line(draft.label, fight.version, len(draft.sealed), seal)]
    commitments = [proof.commitment_line(start, secret) for start, secret in secrets.items()]
    if fresh:
        record = [
            *proof.secret_lines(secrets),
            *proof.record_lines(entries),
            proof.commitment_line(len(entries), fresh),
        ]
        reveal = Block("text", [_REVEAL]), Block("code", [*commitments, *lines, *record])
        return {"blocks": _plain([*draft.story, *draft.state, draft.last_line, *reveal])}
    first = Block("text", [_PROMISE]), Block("code", [*commitments, *lines])
    seals = first if draft.number == 1 else [Block("seal", lines)]
    now = [*draft.state, draft.last_line]
    return {"blocks": _plain([*draft.story, *seals, *now] if draft.story else [*now, *seals])}


def _plain(blocks: list[Block]) -> list[Any]:
    return [list(block) for block in blocks if block.lines]
