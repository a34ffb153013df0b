"""What a command reports."""

from typing import Required, TypedDict

from affray.dice.working import Tree


class Event(TypedDict, total=False):
    type: Required[str]
    text: Required[str]  # one line, as the terminal prints it
    round: int
    fighter: str  # whom it is about, where there is no attacker
    attacker: str
    target: str
    ids: dict[str, int]  # for each of those three, a number that stays with the fighter through a change of name
    using: str
    attack: int | None
    defense: int | None
    result: str
    lands: bool
    damage: int
    stat_left: str  # after a drain, as in "Str 6"
    pressed_by: list[int]  # in an older save: hidden fighters who had either of the two engaged
    unseen: list[int]  # hidden fighters whom its sums count
    apart: dict[str, Tree]  # those of its sums that can be told as they would be without them
    retold: dict[str, Tree]  # sums for the players: the attacker's own part of the damage, and an area's dice in full
    amount: int
    hp: int
    max_hp: int
    headline: str  # who did what to whom, without the numbers
    working: dict[str, str]
    working_parts: dict[str, Tree]  # the same sums as trees
    unsettled: bool  # of a strike: steps come between it and its damage, which a later change tells of
    pool: str  # of a change, with what is left of it and its most
    left: int
    most: int
    bearer: int  # of a step: whose trigger it is, unless it is the rule set's
    owners: list[int]  # of a step: whose numbers its working has, if that is known
    in_area: bool  # of a strike
    forced: int  # of a move: how far it was pushed or pulled
    moved: int  # of a move, as `table/sight/` gives it, like the next three: how many squares
    way: str  # "toward" or "away" from its target
    adjacent: bool  # it ends beside its target
    friend: bool  # its target is of the same side
    order: list[str]  # of a round that has its own
    listed: list[int]  # those in `order` or `takes_in`, as in `ids`
    takes_in: list[str]  # of an area
    mover: int  # whose move has set a question off
    options: list[str]  # of a question
    words: str  # what was said or narrated, or the encounter's `about`
    offer: str
    key: str  # of the sheet, that was set
    change: str  # the rest of the sentence that says so
    shows_amounts: bool  # the condition's name gives away what it adds
    chances: dict[str, float]
    hit_means: str  # what the chance called "hit" is of
    condition: str
    status: str
    at: list[int]
    ending: str
    winner: str | None
    advice: "Advice"


class Advice(TypedDict):
    command: str
    win: float  # the chance of the side whose turn it is
    margin: float  # 0 where it is exact


def note(text: str) -> Event:
    """An answer that is no part of the fight."""
    return {"type": "note", "text": text}
