"""The stated limits. Input past one is refused at once, by name."""

FILE_BYTES = 1_000_000
FIGHTERS = 1_000
DICE = 1_000
FACES = 10_000
NUMBER = 1_000_000
NESTING = 50

EXPANDED_BYTES = 4 * FILE_BYTES  # a file, once its aliases are written out
WORKBOOK_BYTES = 10 * FILE_BYTES  # of XML, once unpacked
WORKBOOK_TAGS = 500_000  # in that XML, with their attributes
WORKBOOK_CELLS = 200_000  # from A1 to the farthest that holds something, over all worksheets
LINE = 10_000  # characters in a command
FORMULA = 1_000  # characters in a formula
TERMS = 10_000  # in a formula, once the formulas it names are written out
ALL_TERMS = 5 * TERMS  # in all the formulas of a rule set, likewise
RESULT = 1_000_000_000  # of any step in a formula
NAME = 100  # characters
ENTRIES = 100  # in a sheet's gear, actions or traits
TABLE = 1_000  # entries in one section of a rule file
STRIKES = 100  # in one attack
THREAD_BYTES = 50_000_000  # of pasted posts
OPTIONS = 12  # in one choice of a trigger
STEP_NESTING = 8  # headings inside one another
ROUNDS_AHEAD = 100  # that a tick can be
TIES = 3  # where the order is rolled each round
LETS = 12  # names in one step
REPEATS = 10  # of one reaction, on one occasion
WORDS = 500  # characters that a fighter says at once
NARRATION = 4_000  # likewise, for the GM
PASTED_LINES = 20_000  # in one round's replies
REPLY = 1_000  # characters in a line of a reply that gives an order or words
REPLIES = 2_000  # such lines in one round's replies
CHOICES = 20  # in one order
MAP_SIDE = 500
CREATURES = 5_000  # in a bestiary
BESTIARIES = 20  # files that one names, or worksheets of a workbook
