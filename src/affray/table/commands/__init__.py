"""Every command of a fight: its words, its help, and the function that carries it out."""

import enum
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from affray.files.line import Line
from affray.files.node import Vocabulary
from affray.refusal import Refused
from affray.rules.orders import OTHER_WORDS
from affray.table.commands import (
    acts,
    adding,
    asks,
    auto,
    chances,
    delaying,
    effects,
    giving,
    hand,
    holding,
    initiative,
    moves,
    openness,
    orders,
    reacting,
    rests,
    saying,
    walls,
)
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.words import key, quote


class Kind(enum.Enum):
    TURN = enum.auto()  # played by the fighter whose turn it is
    HAND = enum.auto()  # costs no turn
    ASK = enum.auto()  # changes nothing, and is not recorded
    HISTORY = enum.auto()  # takes back or corrects other commands


class Command(NamedTuple):
    usage: str
    help: str
    kind: Kind
    run: Callable[[Scene, Line, Narrator], None] | None = None  # none for those in lookback.py

    @property
    def word(self) -> str:
        return self.usage.split()[0]


_AID = partial(acts.perform, "aid", "first aid, and nobody in it is dying. Try heal, or rest afterwards.")
_FLANK = partial(acts.perform, "flank", "flanking. The moves are closer, away and move.")
_ALL = [
    Command(
        "attack TARGET [with THING] [+N] [dice F F ...]",
        "Attack, by default with what is in hand.",
        Kind.TURN,
        acts.attack,
    ),
    Command(
        "heal TARGET [with THING] [dice F ...]",
        "Heal, by default with the first heal that can be used.",
        Kind.TURN,
        acts.heal,
    ),
    Command("use THING [on TARGET]", "Use a buff, a penalty or any other action.", Kind.TURN, acts.use),
    Command("aid TARGET", "Give first aid to the dying.", Kind.TURN, _AID),
    Command("pass", "End the turn.", Kind.TURN, acts.wait),
    Command("clash [dice F ...]", "Where nobody has a turn, play the round.", Kind.TURN, acts.clash),
    Command("auto", "Let the tactic play this turn.", Kind.TURN, auto.auto),
    Command("closer TARGET", "Move until the target is in reach.", Kind.TURN, moves.closer),
    Command("away TARGET", "Move away at full speed.", Kind.TURN, moves.away),
    Command("flank TARGET", "Use the move to flank a foe in melee reach.", Kind.TURN, _FLANK),
    Command("move X [Y]", "Move to a square, or to a spot on the line.", Kind.TURN, moves.move),
    Command("turn NAME", "In a block, let this fighter go first.", Kind.TURN, initiative.turn),
    Command("delay [after NAME]", "Act later: after this fighter, or last in the round.", Kind.TURN, delaying.delay),
    Command("hold THING", "Take a weapon in hand, or nothing. It is free.", Kind.TURN, holding.hold),
    Command("flee", "Leave the fight.", Kind.TURN, acts.flee),
    Command("surrender", "Offer to give up.", Kind.TURN, acts.surrender),
    Command("truce", "Offer to end the fight for all.", Kind.TURN, acts.truce),
    Command("accept [OPTION] [dice F ...]", "Take the reaction, or accept the offer.", Kind.HAND, acts.accept),
    Command("refuse", "Let the reaction go, or refuse the offer.", Kind.HAND, acts.refuse),
    Command(
        "answer NAME [REACTION] ANSWER",
        "Settle a reaction for good: always, never, ask or a test.",
        Kind.HAND,
        reacting.answer,
    ),
    Command("set NAME KEY VALUE", "Change any key of a sheet, a pool, or status or side.", Kind.HAND, hand.set_value),
    Command("give NAME GEAR [from NAME]", "Give one piece of gear, new or another fighter's.", Kind.HAND, giving.give),
    Command("take NAME GEAR", "Take one piece of gear away.", Kind.HAND, giving.take),
    Command(
        "adjust NAME KEY +N [dice F ...]",
        "Add to or take from HP, a pool or a stat, by a number or by dice.",
        Kind.HAND,
        hand.adjust,
    ),
    Command(
        "hurt NAME for AMOUNT [dice F ...]",
        "Deal damage, as a trap would. Pools absorb it, and triggers answer.",
        Kind.HAND,
        hand.hurt,
    ),
    Command(
        "effect NAME STAT +N [for N rounds] [as LABEL]",
        "Give a buff, a penalty, a condition or a tag.",
        Kind.HAND,
        effects.effect,
    ),
    Command("clear NAME CONDITION", "End a condition now.", Kind.HAND, effects.clear),
    Command(
        "add NAME to SIDE [like NAME] [count N] [hp N] [KEY VALUE ...] [for N rounds] [dice F ...]",
        "Bring in a copy from the fight or the bestiary, or a new fighter.",
        Kind.HAND,
        adding.add,
    ),
    Command("remove NAME", "Take a fighter out.", Kind.HAND, hand.remove),
    Command(
        "initiative NAME [dice F ...]",
        "Roll a fighter's initiative again, or give the real die.",
        Kind.HAND,
        initiative.initiative,
    ),
    Command("wall X Y [to X Y]", "Wall up a square, or a block of them.", Kind.HAND, walls.wall),
    Command("floor X Y [to X Y]", "Take walls away.", Kind.HAND, walls.floor),
    Command("block SIDE", "Let a side act together, in any order.", Kind.HAND, initiative.block),
    Command(
        "order NAME: COMMAND [then COMMAND] [if FORMULA] [else COMMAND ...]",
        "Queue a next turn.",
        Kind.HAND,
        orders.order,
    ),
    Command("withdraw NAME", "Take back a fighter's order.", Kind.HAND, orders.withdraw),
    Command("say NAME: WORDS", "Give a fighter words, to go with their order if they have one.", Kind.HAND, saying.say),
    Command("narrate TEXT", "Tell the players something, in the log and the next post.", Kind.HAND, saying.narrate),
    Command("delegate NAME", "Leave a fighter or a side to the tactic.", Kind.HAND, orders.delegate),
    Command("reclaim [NAME]", "Take a fighter, a side or all back from the tactic.", Kind.HAND, orders.reclaim),
    Command("tactic [SIDE] NAME", "Choose the tactic: sensible, plain or best.", Kind.HAND, orders.tactic),
    Command(
        "openness LEVEL",
        "Choose what players see of a foe's numbers: secret, totals or open.",
        Kind.HAND,
        openness.openness,
    ),
    Command("stalemate [REASON]", "End the fight with no winner.", Kind.HAND, acts.stalemate),
    Command(
        "rest HOURS [NAME]",
        "After the fight: rest the players, a fighter, a side or everyone.",
        Kind.HAND,
        partial(rests.rest, "rest"),
    ),
    Command("meditate HOURS NAME", "After the fight: meditate.", Kind.HAND, partial(rests.rest, "meditate")),
    Command("roll FORMULA", "Roll dice, on the record.", Kind.HAND, asks.roll),
    Command("undo", "Take back the last command.", Kind.HISTORY),
    Command("redo", "Bring it back, with the same dice.", Kind.HISTORY),
    Command("log [N]", "List the last commands with their numbers.", Kind.ASK),
    Command("fix N COMMAND", "Put a command in place of number N, or of N to M. All dice are kept.", Kind.HISTORY),
    Command("insert N COMMAND", "Put a command in before number N.", Kind.HISTORY),
    Command("drop N", "Take number N out, or N to M.", Kind.HISTORY),
    Command("odds [TARGET] [with THING] [+N]", "Who will win, or the chance to hit and fell.", Kind.ASK, chances.odds),
    Command("advise [N]", "Rank this turn's choices by the chance to win.", Kind.ASK, asks.advise),
    Command("sheet [NAME]", "Show a fighter's sheet.", Kind.ASK, asks.sheet),
    Command("orders", "List the orders, and who is left to the tactic.", Kind.ASK, orders.orders),
    Command("help [COMMAND]", "List the commands, or explain one.", Kind.ASK),
]
COMMANDS = {command.word: command for command in _ALL}
WORDS = Vocabulary("command", COMMANDS, {"buff": "effect", "penalty": "effect", "?": "help", **OTHER_WORDS})


def read_command(line: Line, scene: Scene | None = None) -> Command:
    if scene and not line.at_term(WORDS):
        things = (item.name for sheet in dict.fromkeys(scene.sheets) for item in sheet.usable)
        if thing := next((name for name in things if key(name) == key(line.text)), None):
            raise Refused(f"{quote(thing)} is no command. Write: use {thing}")
    # Spaces in a command word do not matter, so "order S: pass" would be read as "orders".
    command = COMMANDS["order" if line.take("order") else line.term(WORDS)]
    line.usage = command.usage
    return command


def word_of(command: str) -> str:
    """The opening step has no command."""
    return read_command(Line(command)).word if command else "start"
