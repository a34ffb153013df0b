"""The routes of a fight in play."""

import asyncio
from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Depends, Query
from fastapi.responses import JSONResponse, Response, StreamingResponse
from pydantic import BaseModel, Field

from affray import limits
from affray.files.line import Line
from affray.files.node import Node
from affray.files.yaml_file import write_text
from affray.post import post
from affray.refusal import Refused
from affray.rules.answers import offered
from affray.rules.model import LISTS, OF_A_CONDITION, TACTICS, UNOPPOSED, Pool
from affray.table import rights
from affray.table.commands import COMMANDS, WORDS, Kind, read_command
from affray.table.commands.giving import carried
from affray.table.commands.hand import settable
from affray.table.field.telling import on_offer
from affray.table.field.turn import is_asking
from affray.table.fight import Fight
from affray.table.lookahead.menu import Wish, first, menu
from affray.table.rights import Forbidden
from affray.table.sheet_rows import sheets_csv
from affray.table.sight import sight, veiled
from affray.web import feed, forms
from affray.web.keys import Seat
from affray.web.requests import Seated, Served, body, gm_only
from affray.words import key

router = APIRouter(prefix="/api")
_ADVISED = 5  # choices
# What the terminal answers for itself.
_ON_THE_PAGE = {
    "odds": "name a target. The odds of the whole fight are on the page, under Chance of winning.",
    "map": "the page shows the map, if this fight has one. With none, everyone stands on one line.",
    **dict.fromkeys(("show", "roster"), "the page shows everyone, under Order. For one fighter: sheet NAME"),
    **dict.fromkeys(("quit", "exit"), "the fight is saved, so just close the page. Ctrl-C stops affray serve."),
}


class Order(BaseModel):
    command: str
    version: int | None = None


class Form(BaseModel):
    word: str
    values: list[str]


class RealDice(BaseModel):
    command: str
    dice: list[list[str]]  # for each roll, what was typed in each of its fields


class Aim(BaseModel):
    thing: str = ""
    targets: list[str] = []
    bonus: str = ""  # as it was typed
    called: list[str] = []
    at: list[int] = Field([], max_length=2)  # the centre of an area


class PostWish(BaseModel):
    format: str = "markdown"
    everything: bool = False
    again: int | None = None


@router.get("/fight")
async def show(table: Served, seat: Seated) -> Response:
    def shown(fight: Fight) -> Response:
        fight.refresh()
        if seat.gm:
            return JSONResponse(fight.show())
        standing, log = sight(fight)
        return JSONResponse(standing | {"version": fight.version, "events": [e for each in log.values() for e in each]})

    return await table.room.run(shown)


@router.post("/commands")
async def command(table: Served, seat: Seated, order: Annotated[Order, body(Order)]) -> Response:
    def do(fight: Fight) -> Response:
        before = fight.turn, fight.round
        events = fight.do(order.command, order.version, by=None if seat.gm else seat.fighter)
        goes_on = before == (fight.turn, fight.round) and not is_asking(fight.scene.state)
        return JSONResponse({"version": fight.version, "events": events, "goes_on": goes_on})

    if not (seat.gm or seat.fighter):
        raise Forbidden("this link only watches.")
    if seat.gm and (answer := _ON_THE_PAGE.get(key(order.command))):
        raise Refused(answer)
    asks = seat.gm and (line := Line(order.command)) and read_command(line).kind is Kind.ASK
    return await (table.room.ponder if asks else table.room.run)(do)


@router.post("/advice", dependencies=[Depends(gm_only)])
async def advice(table: Served) -> dict[str, Any]:
    try:
        return await table.room.ponder(lambda fight: {"version": fight.version, "advice": fight.advise()[:_ADVISED]})
    except Refused as refusal:
        return {"refusal": str(refusal)}


@router.post("/spell")
def spell(table: Served, typed: Annotated[Form | RealDice, body(Form | RealDice)]) -> dict[str, str]:
    """The command for what was typed in some fields. A slip is an answer here, since a form asks as it is filled."""
    try:
        if isinstance(typed, Form):
            rules = table.room.fight.scene.rules if table.room.fight else None
            return {"command": forms.filled(COMMANDS[WORDS.find(typed.word)], typed.values, rules)}
        return {"command": typed.command + forms.dice_clause(typed.dice)}
    except Refused as refusal:
        return {"refusal": str(refusal)}


@router.post("/post", dependencies=[Depends(gm_only)])
async def forum_post(table: Served, wish: Annotated[PostWish, body(PostWish)]) -> dict[str, Any]:
    return (await table.room.run(lambda fight: post(fight, **wish.model_dump())))._asdict()


@router.get("/posts", dependencies=[Depends(gm_only)])
async def forum_posts(table: Served) -> dict[str, int]:
    return {"count": await table.room.run(lambda fight: len(fight.history.posts))}


@router.get("/stream")
async def stream(table: Served, seat: Seated) -> Response:
    return StreamingResponse(table.room.stream(seat.gm), media_type="text/event-stream")


@router.get("/log")
async def log(table: Served, seat: Seated, before: int) -> Response:
    return JSONResponse(await table.room.run(lambda fight: feed.page(fight, seat.gm, before)))


@router.get("/seat")
async def who(seat: Seated) -> dict[str, Any]:
    words = COMMANDS if seat.gm else rights.WORDS if seat.fighter else []
    commands = [
        {"word": c.word, "help": c.help, "kind": c.kind.name.lower(), "blanks": [b._asdict() for b in forms.blanks(c)]}
        for c in map(COMMANDS.__getitem__, words)
    ]
    return seat._asdict() | {"commands": commands} | ({"tactics": TACTICS} if seat.gm else {})


@router.post("/choices")
async def turn(table: Served, seat: Seated, aim: Annotated[Aim, body(Aim)]) -> dict[str, Any]:
    """Worked out on a copy, so that no command waits for it. It is empty when this key cannot act."""
    wish, slip = Wish(aim.thing, aim.targets, 0, aim.called, aim.at), None
    try:
        wish.bonus = Node(text=aim.bonus.strip() or "0", under="the adjustment").whole()
    except Refused as refusal:
        slip = str(refusal)
    try:
        found = await asyncio.to_thread(await table.room.run(lambda fight: _menu(fight, seat, wish)))
    except Refused:
        return {}
    if slip and (action := found.get("action")) and action["word"] == "attack":
        action |= {"refusal": slip, "chances": None}
    return found


def _menu(fight: Fight, seat: Seat, wish: Wish) -> Callable[[], dict[str, Any]]:
    """Gives the work of finding this key's choices, which can be done while the fight goes on."""
    stage, scene = fight.snapshot(), fight.scene
    if seat.gm:
        return lambda: menu(stage, wish, gm=True)
    if seat.fighter and rights.is_asked(scene, seat.fighter):
        return lambda: menu(stage, wish, gm=False)
    if seat.fighter is None or (fighter := rights.due(scene, seat.fighter)) is None:
        return dict
    if fighter != scene.state.turn:
        name = scene.names[fighter]
        return lambda: {"first": [first(name)]}
    answers = {"answers": scene.sheets[fighter].source.get("answers") or {}} if scene.sheets[fighter].answers else {}
    return lambda: menu(lambda: veiled(stage()), wish, gm=False) | answers


@router.get("/words", dependencies=[Depends(gm_only)])
async def words(table: Served) -> dict[str, Any]:
    """What can go in each blank of a command."""

    def listed(fight: Fight) -> dict[str, Any]:
        scene, rules = fight.scene, fight.scene.rules
        running = {scene.program.boosts[c.condition].name for each in scene.state.fighters for c in each.clocks}
        return {
            "NAME": [scene.names[index] for index in scene.present()],
            "THING": [item.name for item in scene.sheets[scene.state.turn].usable] if fight.turn else [],
            "SIDE": list(scene.sides),
            "tactics": TACTICS,
            "KEY": settable(scene).words,
            "more": [word for word in rules.sheet_keys.words if word not in ("name", "hp")],
            "STAT": [*rules.addable.words, *rules.conditions],
            "CONDITION": sorted(running),
            "OPTION": [each.name for each in on_offer(scene).values()] if is_asking(scene.state) else [],
            "REACTION": list(offered([*rules.all_triggers(), *(t for each in scene.sheets for t in each.triggers)])),
            "ANSWER": ["always", "never", "ask"],
            "levels": rules.pools_of(OF_A_CONDITION),
            "scripted": bool(scene.state.rules.scripted),
            "needs_hp": rules.needs_hp,
            "pools": [(name, pool.label) for name in rules.named_pools if _by_hand(pool := rules.all_pools[name])],
        }

    return await table.room.run(listed)


def _by_hand(pool: Pool) -> bool:
    return pool.shown or pool.part_of == OF_A_CONDITION


@router.get("/gear", dependencies=[Depends(gm_only)])
async def gear(table: Served) -> dict[str, Any]:
    """What can be given or taken, and what a new piece can do."""

    def listed(fight: Fight) -> dict[str, Any]:
        scene, rules = fight.scene, fight.scene.rules
        everyone = {scene.names[index]: carried(scene, scene.state.fighters[index]) for index in scene.present()}
        return {
            "carried": [
                {"name": name, "gear": [(thing, each.told, each.runs_out) for thing, each in own.items()]}
                for name, own in everyone.items()
            ],
            "listed": list(rules.gear),
            "adds": rules.addable.words,
            "attacks": [kind for kind in rules.kinds if kind not in UNOPPOSED],
        }

    return await table.room.run(listed)


@router.get("/lists", dependencies=[Depends(gm_only)])
async def lists(table: Served, name: str) -> dict[str, str]:
    """A sheet's lists and tables, as `set` takes them."""

    def written(fight: Fight) -> dict[str, str]:
        scene = fight.scene
        source = scene.sheets[scene.number_of(name)].source if name in scene.names else {}
        listed = (word for word in (*LISTS, *scene.rules.lists) if word in source)
        values = {**source, **{word: [each.plain() for each in Node.of(source[word]).each()] for word in listed}}
        return {
            word: write_text(value, one_line=True).strip()
            for word, value in values.items()
            if not isinstance(value, str)
        }

    return await table.room.run(written)


@router.get("/sheets", dependencies=[Depends(gm_only)])
async def sheets(table: Served) -> Response:
    def written(fight: Fight) -> bytes:
        fight.refresh()
        return sheets_csv(fight.scene)

    saved_as = {"Content-Disposition": 'attachment; filename="sheets.csv"'}
    return Response(await table.room.run(written), media_type="text/csv", headers=saved_as)


@router.get("/links", dependencies=[Depends(gm_only)])
async def links(table: Served) -> dict[str, Any]:
    def party(fight: Fight) -> list[str]:
        return [fight.scene.names[index] for index in rights.party(fight.scene)]

    names = [None, *(await table.room.run(party) if table.room.fight else ())]
    return {"shared": table.shared, "links": [{"fighter": n, "link": table.link(Seat(fighter=n))} for n in names]}


@router.get("/qr", dependencies=[Depends(gm_only)])
def qr(table: Served, fighter: Annotated[str | None, Query(max_length=limits.NAME + 10)] = None) -> Response:
    image = BytesIO()
    segno.make_qr(table.link(Seat(fighter=fighter))).save(image, "svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")
