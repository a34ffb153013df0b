"""Every fixed key of a rule file, with what it holds. The readers and the editors' schema both come from this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from affray.files.node import Vocabulary, keys
from affray.rules.model import COUNTS, ORDERS, POOLS
from affray.rules.script import EVENTS


@dataclass(frozen=True)
class Shape:
    """What may stand under a key. Where several of these are set, any one of them may."""

    about: str = ""
    value: str = ""  # "text", "whole", "flag", "steps" or "anything"
    words: Sequence[str] = ()  # what a text can be,
    or_option: bool = False  # unless the name of an option will do too
    hints: Sequence[str] = ()  # texts for an editor to offer, where others will do too
    items: "Shape | None" = None  # a list of these
    table: Mapping[str, "Shape"] = field(default_factory=dict)  # a table with these keys
    named: "Shape | None" = None  # a table whose other keys are the writer's own names

    @cached_property
    def keys(self) -> Vocabulary:
        return keys(*self.table)

    def __getitem__(self, word: str) -> "Shape":
        return self.table[word]


def _text(about: str = "", words: Sequence[str] = (), or_option: bool = False) -> Shape:
    return Shape(about, "text", words, or_option)


def _texts(about: str) -> Shape:
    return Shape(about, "text", items=_text())


def _whole(about: str) -> Shape:
    return Shape(about, "whole")


def _flag(about: str) -> Shape:
    return Shape(about, "flag")


def _adds(about: str) -> Shape:
    return Shape(about, named=_whole("What is added to this stat or formula."))


def _rest(about: str) -> Shape:
    regained = {pool: _text(f"The {pool.upper()} regained. The formula can use 'hours'.") for pool in POOLS}
    return Shape(about, table=regained, named=_text("What the drained stat or a pool of your own regains."))


_PROPERTY = _text("A value for one of the rule set's 'properties'.")
_ALSO = _texts("Other spellings.")
_IF = _text("A fighter's test without dice, such as 'weapon is sword'. What this adds counts only while it holds.")

STEPS = Shape(
    "A step, such as 'target loses 1d4 hp', or a list of them.",
    "steps",
    hints=("lose 1d4 hp", "gain 1 mp", "target gets CONDITION", "end", "damage falls by 3", "strike the other"),
)
COST = Shape("What it costs, by pool.", named=_whole("How much of this pool is spent."))
OPTION = Shape(
    "One of the things that a fighter can choose.",
    table={
        "if": _text("A test without dice. Otherwise it is not offered."),
        "cost": COST,
        "then": STEPS,
        "wanted if": _text("A test without dice. Otherwise a player is still asked, but no tactic takes it."),
        "repeats": _flag(
            "Whether it is offered again once it has been taken, while its 'if' holds and it can be paid for."
        ),
    },
)
_ON = Shape("The event, such as 'being hit' or 'turn start'.", "text", hints=[name[3:] for name in EVENTS])
REACTION = Shape(
    "Something that a fighter may do on an event. The fight asks, and waits.",
    table={"on": _ON, **OPTION.table, "if": _text("A test. Otherwise it is not offered.")},
)
TRIGGER = Shape(
    "Something that happens on an event. Under the name of an event, its steps are enough.",
    "steps",
    table={"on": _ON, "if": _text("A test. Otherwise nothing happens."), "then": STEPS},
)
_CHANGES = Shape(named=_text("The change to this pool, such as -1d4, +2 or all."))
TRIGGERS = Shape(
    "The keys that give triggers to a trait, a condition, an effect, a piece of gear or an action. "
    "Events that one thing sets off come in this order.",
    table={
        **{name: replace(STEPS, about=event.about) for name, event in EVENTS.items()},
        "each turn": replace(_CHANGES, about="Changes to pools as each of the bearer's turns starts."),
        "each round": replace(_CHANGES, about="Changes to pools as each round starts."),
        "reactions": Shape("Reactions that the bearer has, by name.", named=REACTION),
    },
)
LASTING = {
    "stuns": _flag("Whether the bearer's turns are skipped. It then has no reactions but this one's."),
    "while down": _flag("Whether its triggers go on while the bearer is down."),
    **TRIGGERS.table,
}
POOL = Shape(
    "A number that is spent and regained, between 0 and its maximum. A bare formula is that maximum.",
    "text",
    table={
        "label": _text("Its name on the screen."),
        "max": _text("A fighter's formula without dice, for sheets that give none. Effects can add to max_NAME."),
        "start": _text("Likewise. Without one the pool starts full. With one and no 'max', it has no limit."),
        "each turn": _text("The change as each of a fighter's turns starts, such as +1, all or -all."),
        "each round": _text("The change as each round starts."),
        "absorbs": _flag("Whether damage comes off it before HP. Such pools are drawn on in the order listed."),
        "shown": _flag("With 'no', it is neither shown nor told of."),
        "carried": _flag(
            "Whether it lasts into the next fight. "
            "By default it does, unless it is hidden or filled again each turn or round."
        ),
    },
)
_COSTS = Shape(named=_text("A number or a formula, worked out once for each sheet and thing."))
TURN = Shape(
    "What a turn holds. Without this, it is one move and then one action.",
    table={
        "has": Shape(
            "Pools that are filled as a turn starts. It ends with 'pass', or when they are all spent.",
            named=_text("A number or a fighter's formula. Effects can add to max_NAME."),
        ),
        "costs": Shape(
            "What things cost, by pool. By default all but a pass cost 1 of the first pool in 'has'.",
            table={
                "attack": replace(_COSTS, about="Any attack."),
                "move": replace(_COSTS, about="A move, or flanking."),
                "pass": replace(_COSTS, about="A pass, or a turn that is skipped."),
                "other": replace(_COSTS, about="Anything else."),
            },
            named=replace(_COSTS, about="Things of this kind."),
        ),
        "skipped if": _text("A fighter's test without dice. While it holds, the fighter has no turns."),
    },
)
TRAIT = Shape(
    "A skill or an advantage, with what it adds to stats and formulas.",
    table={
        "if": _IF,
        "per_attack": _flag("Whether it counts only when called: 'with fencing', or 'against acrobatics'."),
        **TRIGGERS.table,
    },
    named=_whole("What is added to this stat or formula."),
)
STAT = Shape(
    "A number on a sheet. A bare number is its default.",
    "whole",
    table={
        "label": _text("Its name in the working."),
        "also": _ALSO,
        "default": _whole("Its value on a sheet that leaves it out. Otherwise 0."),
        "less": _text("A formula that is always taken off it."),
        "shown": _flag("Whether the roster and the JSON show it."),
        "drained": _flag("Whether a strike's 'drain' comes off it. One stat at most."),
        "lists": _text("Makes it a list of this property's words, and not a number: 'resists: {lists: type}'."),
    },
)
INITIATIVE = Shape(
    "Who goes first: a fighter's formula, or a table with its 'value'.",
    "text",
    table={
        "value": _text("A fighter's formula. The highest goes first."),
        "ties": _texts("Formulas without dice that settle a tie, in order. Chance settles the rest."),
        "by": _text(
            "With 'sides', each side acts as a block. Its first fighter rolls for it, unless a sheet of that side "
            "gives an 'initiative'. With 'ticks', the value is where a fighter's pool 'tick' starts, costs add to "
            "that, and the lowest goes next. With 'nobody', each round is one 'clash'.",
            ORDERS,
            or_option=True,
        ),
        "rolled": _text(
            "With 'each round', a sheet's initiative plays no part, and the roll is in the pool 'initiative_roll'.",
            ("once", "each round"),
            or_option=True,
        ),
        "round": _whole("How many ticks make a round. By default, 10."),
    },
)
STRIKE = Shape(
    "The sums of one strike. They can use attacker.NAME, target.NAME and weapon.PROPERTY.",
    table={
        "attack": _text("Rolled first, and reported. A typed +N goes on it, unless a formula names 'adjustment'."),
        "defense": _text("Rolled second, and reported."),
        "damage": _text("The HP taken by a result that lands. It must take off the armour itself."),
        "drain": _text("What comes off the stat that is 'drained'."),
        "fells": _text("A test that takes the target down. With it, 0 HP alone does not."),
    },
    named=_text("Rolled at its first mention, and then the same for the whole strike."),
)
RESULT = Shape(
    "One way for a strike to turn out.",
    table={
        "when": _text("A test, such as 'attack >= defense'. Every result has one but the last."),
        "says": _text("The verb of the report, such as 'hits'."),
        "lands": _text("'yes' deals damage and gives the effect. 'partly' only deals damage.", ("yes", "no", "partly")),
        "at once": replace(STEPS, about="Steps that are taken at the same moment as the damage."),
        "then": replace(STEPS, about="Steps that are taken after it."),
    },
)
CONDITION = Shape(
    "A state that lasts for a time.",
    table={
        "adds": _adds("What it adds to stats and formulas while it lasts."),
        "if": _IF,
        "lasts": _whole("The count on its clock. Without one, it lasts until cleared."),
        "counts": _text("What the clock counts. By default, 'rounds'.", COUNTS, or_option=True),
        "fatal": _flag("Whether the fighter dies when the clock runs out."),
        "after": _text("A test of 'weapon'. Using something that passes gives the user this condition."),
        "forbids": _text("A test of 'weapon'. Nothing that passes can be used during the condition."),
        "per_attack": _flag("Whether an attack can name it for itself alone: 'with advantage', or 'against cover'."),
        "levels": _text("'yes', or the highest level. Its name is then a pool, and it 'adds' for each level."),
        "carried": _flag("With 'no', it ends with the fight even though it has no clock."),
        "can be attacked": _flag("On the condition that 'down' names: whether attacks and areas can harm the fallen."),
        **LASTING,
    },
)
KIND = Shape(
    "A kind of attack, with the properties that its items start from.",
    table={"reach": _whole("Squares, in melee."), "range": _whole("Squares, at a distance.")},
    named=_PROPERTY,
)
# A rule set's own property of the same name comes before any of these.
FURTHER_ITEM_KEYS = {
    "area": _whole("It takes in everyone within so many squares of its target. The user's dice are rolled once."),
    "rolled for each": _flag("With 'area': whether the user's dice are rolled again for each target."),
    "followed by": _texts("Weapons on the same sheet that strike after it, in the same action."),
    "restores": replace(_CHANGES, about="What the target regains, by pool."),
    "then": replace(STEPS, about="Steps that are taken on each target. An attack must land first."),
    "summons": Shape("The sheet of an ally that it calls in, with perhaps 'rounds' and 'count'.", "anything"),
    "needs": _text("A test of its user, without dice. Otherwise it cannot be used."),
    "wanted if": _text("A test of its target, without dice. Otherwise no tactic chooses it."),
    "everyone": _flag("In a rule file's 'actions': whether every fighter has it."),
    **TRIGGERS.table,
}
ITEM = Shape(
    "A piece of gear, or an action.",
    table={
        "also": _ALSO,
        "kind": _text("One of 'kinds', or heal, buff or penalty. Gear that is only worn has none."),
        **KIND.table,
        "offhand": _texts("'yes' to strike after a main weapon of its own kind. Or 'any', or the kinds it follows."),
        "attacks": _whole("Strikes in one use."),
        "targets": _text("How many fighters one use can take in, or 'self'."),
        "cost": COST,
        "uses": _text(
            "Times it can be used, such as 2 or '2 a day'. "
            "Gear's are gone for good, and an action's come back with each fight."
        ),
        "effect": Shape(
            "What the target gets: a condition or a tag by name, or changes such as {attack: +2, rounds: 3}.",
            "text",
            table={"name": _text("What it is called."), "rounds": _whole("How long it lasts."), **LASTING},
            named=_whole("What is added to this stat or formula."),
        ),
        "adds": _adds("What it adds to its owner's stats and formulas."),
        "if": _IF,
        **FURTHER_ITEM_KEYS,
    },
    named=_PROPERTY,
)
STEP = Shape(
    "A command, or a table with the command and what must come of it.",
    "text",
    table={
        "do": _text("A command, such as 'attack Bo dice 3 2'. Without one, the step checks the fight as it stands."),
        "attack": _texts("The attack total. For several strikes, a list."),
        "defense": _texts("The defence total. For several strikes, a list."),
        "result": _texts("The result's name. For several strikes, a list."),
        "damage": _texts("The damage. For several strikes, a list."),
        "then": Shape(
            "Fighters afterwards, such as {Bo: {hp: 4, status: standing}}.",
            named=Shape(named=_text("Its 'status', or any pool, stat or formula. A condition is yes, no or a level.")),
        ),
        "turn": _text("Whose turn it is afterwards."),
        "waiting": _texts("For whom the fight then waits, as it does for a reaction, or 'nobody'."),
        "winner": _text("The side that has won, or 'nobody'."),
        "refused": _flag("Whether the rules must refuse the command."),
    },
)
EXAMPLE = Shape(
    "A small encounter, and the steps to play in it.",
    table={
        "sides": Shape("Each side's list of sheets, as in an encounter.", named=Shape(value="anything")),
        "steps": replace(STEP, about="Commands with their dice, and the numbers that must come.", items=STEP),
        "options": Shape("Choices among the options, for this example.", named=_text()),
        "opener": _text("A fighter who gets a turn before round 1."),
        "distance": _whole("Squares between one side and the next."),
        "map": Shape("A map, as in an encounter.", "anything"),
    },
)
FILE = Shape(
    "A rule set for Affray. One that extends another states only what differs.",
    table={
        "name": _text("The rule set's name. By default, the file's."),
        "about": _text("A line of description."),
        "extends": _text("The built-in rule set or the rule file to build on, which can supply what is required."),
        "options": Shape("Choices that formulas test with 'is'.", named=_texts("A list, default first, or a choice.")),
        "stats": Shape("The numbers on a sheet. 'speed' is required.", named=STAT),
        "formulas": Shape("One fighter's numbers.", named=_text("A formula, rolled again at each mention.")),
        "tables": Shape(
            "Look-up tables, which formulas use as NAME(number).",
            named=Shape("Rows such as 4, 1-3, 17+ or 'up to 5'.", named=_text("A formula.")),
        ),
        "traits": Shape("Advantages that sheets can list.", named=TRAIT),
        "pools": Shape("Pools of your own. 'hp' and 'mp' can be changed here, and 'hp: none' has no HP.", named=POOL),
        "turn": TURN,
        "sides": _whole("The most sides that a fight can have."),
        "triggers": Shape("What happens to everyone, under an event or a name of your own.", named=TRIGGER),
        "reactions": Shape("Reactions that everyone has, by name.", named=REACTION),
        "initiative": INITIATIVE,
        "strike": STRIKE,
        "results": Shape("How a strike can turn out. The first that holds is the result.", named=RESULT),
        "properties": Shape("What gear and actions can have.", named=_texts("Its default, or a list of words.")),
        "kinds": Shape("Kinds of attack. One with a 'reach' is made in melee.", named=KIND),
        "fists": replace(ITEM, about="The weapon that everyone has."),
        "gear": Shape("Gear that sheets can list by name.", named=ITEM),
        "actions": Shape("Spells and skills that sheets can list by name.", named=ITEM),
        "conditions": Shape("States that last for a time.", named=CONDITION),
        "down": _text("The condition that a fighter gets at 0 HP."),
        "aid": Shape(
            "First aid.",
            table={"adds": _whole("What it adds to the clock of 'down'."), "range": _whole("From how many squares.")},
        ),
        "flank": Shape(
            "Flanking.",
            table={
                "gives": _text("The condition that the foe gets."),
                "needs_ally": _text("yes, no, or a test of options."),
            },
        ),
        "rest": _rest("What rest restores after a fight."),
        "meditate": _rest("What meditation restores after a fight."),
        "narration": Shape(
            "Wordings for forum posts, by result, reaction, trigger or event, such as 'down'.",
            named=Shape(
                "Wordings, taken in rotation. They can hold {actor}, {target}, {weapon}, {condition}, pronouns such as "
                "{their} and {target.them}, and verbs that agree, as in {they} {is|are}.",
                "text",
                items=_text(),
                named=_texts("Those for one weapon, action, kind of attack or condition, or for any 'other'."),
            ),
        ),
        "bestiary": Shape(
            "Creatures that encounters and 'add' can copy: sheets by name, a list of sheets, or YAML files of them.",
            "text",
            items=Shape(value="anything"),
            named=Shape("A creature's sheet, as in an encounter. It can be 'like' another.", "anything"),
        ),
        "examples": Shape("Worked examples, by title, which 'affray rules check' runs.", named=EXAMPLE),
    },
)
REQUIRED = ("stats", "initiative", "strike", "results", "kinds", "fists")  # of the file and all that it extends
