"""Help at the terminal: the commands in groups, or one with examples."""

from affray.cli.screen import Screen
from affray.files.node import Vocabulary
from affray.table.commands import COMMANDS, WORDS, Kind

# What the terminal adds to a fight's own commands.
SCREEN_COMMANDS = {"show": "Show the roster.", "map": "Draw the map.", "quit": "Leave. The fight is already saved."}
EXAMPLES = {
    "attack": {
        "attack Keeper with fists +2": "Names can be cut short. +2 goes on the attack total.",
        "attack Keeper dice 17 4 3": "Real dice: the attacker's, the defender's, then the damage.",
        "attack Keeper dice 17 _": "_ has a die rolled for you, and / starts the next strike's dice.",
        "attack 4 2 with fireball": "An area can be centred on a square. On the line, write: at 4",
    },
    "closer": {
        "closer Keeper then attack Keeper": "With then, a turn's commands are one, and one undo takes all back."
    },
    "delay": {"delay after Keeper": "Or: delay until Keeper. It must come before anything is spent."},
    "hold": {"hold nothing": "Puts the weapon away. draw, wield and equip are the same as hold."},
    "heal": {"heal Aldric with mend dice 3 1": "Leave out the dice to have them rolled."},
    "use": {"use frost on Keeper": "With no 'on', it is used on oneself."},
    "accept": {"accept block": "The name is needed only among several options. dice gives what it rolls."},
    "answer": {
        "answer Aldric block always": "Or never. ask has the fight wait for an answer again.",
        "answer Aldric block damage >= 5": "Takes it when that holds, and otherwise lets it go.",
    },
    "clash": {"clash dice 6 1 5 5": "The faces go as the fighters are listed."},
    "set": {
        "set Aldric hp 12/40": "Now and maximum. Any pool can be set so.",
        "set Keeper status fled": "Or down, dead, standing.",
        "set Aldric gear [{name: axe, kind: melee, damage: 1d8}]": "Any key but count, conditions, drained and left.",
        "set Aldric tactic attack Keeper": "Replaces the whole key. none clears it.",
    },
    "give": {
        "give Aldric {name: ring, adds: {attack: +1}}": "Written as on a sheet. The rule set's gear goes by name.",
        "give Aldric {name: potion, kind: heal, amount: 4, uses: 2}": "More of the same adds to its uses.",
        "give Aldric scythe from Keeper": "It comes with any uses that it has left.",
    },
    "take": {"take Aldric longsword": "What has uses goes with all of them."},
    "adjust": {
        "adjust Aldric hp -4": "Damage that no armour reduces.",
        "adjust Aldric, Keeper hp -2d6+3": "Takes 2d6+3 from each, rolled once. A side can stand for the names.",
    },
    "hurt": {
        "hurt Party for 2d6": "Armour does not lessen it. Like adjust, effect and clear, it takes names or a side."
    },
    "effect": {
        "effect Aldric attack +2 for 3 rounds as blessed": "With no 'for', it lasts until cleared.",
        "effect Keeper hp -1d4 each turn as poisoned": "Changes a pool as each of its turns starts.",
        "effect Keeper stunned for 1 round": "Its turns are skipped. Any effect can have: stuns",
        "effect Keeper frightened 2": "A condition of the rule set, at this level.",
        "effect Keeper on fire for 2 rounds": "Other words are a tag, which is only shown. Quote one that is a stat.",
        "effect Aldric {name: thorns, on being hit: attacker takes 2 damage}": "Written as on a sheet.",
    },
    "add": {
        "add Keeper to Undead count 2": "Unhurt copies of the sheet of that name, from the fight or the bestiary.",
        "add Warden to Undead like Keeper hp 4d8": "A copy with a name of its own. Further keys change it.",
        "add Rat to Undead hp 4 count 3": "A new fighter. Any key of a sheet can follow.",
        "add Hawk to Party like nothing hp 4 for 2 rounds": "From the keys alone, for 2 rounds. Put a tactic last.",
        "add Keeper to Undead count 1d4 dice 2": "The faces are those of the count, then of each copy's HP.",
    },
    "order": {
        "order Aldric: closer Keeper then attack Keeper": "A move, then an action. It is played when the turn comes.",
        "order Aldric: attack Keeper else auto": "What follows else is tried if the first choice is refused.",
    },
    "say": {"say Aldric: Stand back!": "Players see it, and the next post tells it."},
    "narrate": {"narrate The torches gutter.": "It stays text, and changes nothing."},
    "openness": {"openness totals": "It holds for the page and for posts."},
    "delegate": {"delegate Undead": "An order still comes first. reclaim Undead takes them back."},
    "roll": {"roll 1d20 + dex": "Stats are those of the fighter whose turn it is."},
    "initiative": {
        "initiative Aldric dice 17": "Before anyone has acted, the round starts over. Where the order is drawn each "
        "round, it holds for this one."
    },
    "rest": {"rest 1.5 everyone": "With no name, it is for the players' side, without those who sit out."},
    "fix": {
        "fix 1 pass": "log shows the numbers. What was joined on with then is replaced too.",
        "fix 1 to 2 closer Keeper then attack Keeper": "Replaces several as one, such as all that an order played.",
    },
    "insert": {"insert 3 effect Aldric attack +2": "Later commands are played again with the dice that they had."},
}
_GROUPS = {Kind.TURN: "On a turn", Kind.HAND: "At any time", Kind.HISTORY: "Corrections", Kind.ASK: "Looking"}
_TOPICS = Vocabulary("command", [*COMMANDS, *SCREEN_COMMANDS], WORDS.spellings)


def draw_help(screen: Screen, topic: str) -> None:
    if topic:
        word = _TOPICS.find(topic)
        command = COMMANDS.get(word)
        screen.hint(command.usage if command else word, "bold")
        screen.hint(command.help if command else SCREEN_COMMANDS[word], "")
        if word in EXAMPLES:
            screen.hint("For example:")
            screen.columns(list(EXAMPLES[word].items()))
        return
    for kind, title in _GROUPS.items():
        # What is in brackets is left to `help COMMAND`, so that each takes one line.
        rows = [(each.usage.partition(" [")[0], each.help) for each in COMMANDS.values() if each.kind is kind]
        screen.hint(title, "underline")
        screen.columns([*rows, *SCREEN_COMMANDS.items()] if kind is Kind.ASK else rows)
    screen.hint("For all that a command takes, with examples: help attack")
