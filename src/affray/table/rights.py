"""What a player may do for a fighter, through its link or through `do(by=)`."""

from contextlib import suppress
from functools import partial

from affray.dice.cup import Cup
from affray.engine import turns
from affray.engine.parts import NOBODY
from affray.files.line import Line
from affray.files.spelling import Spelling, spoken
from affray.refusal import Refused
from affray.rules.answers import offered
from affray.table.commands import asks, orders, reacting, read_command, saying, word_of
from affray.table.commands.naming import addressee, fighter_named
from affray.table.commands.orders import GMS_DICE
from affray.table.commands.spelling import worded
from affray.table.commands.waiting import answers
from affray.table.field.events import Event, note
from affray.table.field.looks import blur
from affray.table.field.narrator import Narrator
from affray.table.field.order import could_go_now
from affray.table.field.owners import is_own
from affray.table.field.scene import Scene
from affray.table.field.turn import is_asking
from affray.table.journal import chains
from affray.table.lookahead.choices import choices, going_first
from affray.table.lookahead.rehearsal import Rehearsal
from affray.table.sight import parts, veiled
from affray.table.sight.refusals import names_seen, plain_refusal
from affray.table.sight.veil import UNNAMED, Veil
from affray.words import fold, key, listing, printable, quote, unknown

# Not auto or advise: the tactic knows where the hidden are, and which foe has the fewest HP.
# Not clash: it plays the round for everyone.
_ANSWERS = ("accept", "refuse")
AT_ANY_TIME = ("answer", "order", "withdraw", "say")  # which mean the same whatever others have played
WORDS = (
    *("attack", "heal", "use", "aid", "pass"),
    *("closer", "away", "flank", "move", "turn", "delay", "hold"),
    *("flee", "surrender", "truce"),
    *_ANSWERS,
    *AT_ANY_TIME,
    "sheet",
)


class Forbidden(Refused):
    """Whoever asks has not the right to."""


class _Chosen(Exception):
    pass


class _Reader(Narrator):
    """Stops a command once it has been read, so that nothing which it would set off can be learnt from a refusal."""

    def chose(self, choice: tuple[int, ...]) -> None:
        raise _Chosen


def party(scene: Scene) -> list[int]:
    """The fighters for whom players can act, the hidden too."""
    fighters = list(scene.roster.glance())
    return [index for index in scene.present() if scene.sides[fighters[index].side] == scene.players]


def fighter_of(scene: Scene, name: str) -> int | None:
    """Whom a link with this name is for: the one of the party who has the name, or else the one who had it."""
    own, name = party(scene), fold(str(name))
    now = (index for index in own if fold(scene.names[index]) == name)
    once = (index for index in own if name in map(fold, scene.former.get(index, ())))
    return next(now, next(once, None))


def due(scene: Scene, name: str) -> int | None:
    """The player's fighter, if it has the turn or could take it from a friend in its block."""
    fighter, state = known_fighter(scene, name), scene.state
    held_up = scene.offer or is_asking(state) or turns.is_clash(state)
    open_turn = not held_up and state.turn != NOBODY and parts(scene, fighter)[state.turn].own
    return fighter if open_turn and fighter in (state.turn, *could_go_now(scene)) else None


def is_asked(scene: Scene, name: str) -> bool:
    """Whether the fight is waiting for this player's answer, whoever has the turn."""
    return is_asking(scene.state) and scene.state.pending.fighter == known_fighter(scene, name)


def known_fighter(scene: Scene, name: str) -> int:
    if (fighter := fighter_of(scene, name)) is None:
        names = listing(scene.names[index] for index in party(scene) if not scene.sheets[index].hidden)
        raise Forbidden(f"no player has a fighter called {quote(str(name))}." + f" Choose from {names}." * bool(names))
    return fighter


def order_of(scene: Scene, fighter: int) -> str | None:
    """Its order, as its player may read it. One that the GM gave may tell of secrets."""
    if fighter not in scene.orders:
        return None
    if fighter not in scene.sent:
        return "given by the GM"
    return worded(scene, scene.orders[fighter], names_seen(scene, fighter))


def sheet_told(scene: Scene, fighter: int, command: str) -> list[Event]:
    """The answer to a player's `sheet`. It spoils the scene."""
    line, secrets, name = Line(command), Veil(scene, fighter).secret, scene.names[fighter]
    read_command(line)
    _read_own_name(veiled(scene, fighter), fighter, line)
    lines = asks.sheet_lines(scene, scene.state.fighters[fighter])
    told = [f"{label}: {text}" for label, text in lines.items() if label == name or label not in ("notes", "tactic")]
    for secret in secrets:
        told = [text.replace(secret, UNNAMED) for text in told]
    return [note(printable(text)) for text in told]


def open_to(scene: Scene, name: str) -> list[str]:
    """The player's choices. It spoils the scene."""
    if is_asked(scene, name):
        return answers(scene)
    fighter = due(scene, name)
    if fighter == scene.state.turn:
        blur(veiled(scene, fighter))  # or the further targets of an action would be in order of HP
        return choices(scene)
    return [] if fighter is None else [going_first(scene.names[fighter])]


def vetted(scene: Scene, name: str, command: str) -> str:
    """The command with its names in full. It spoils the scene.

    It is tried without the hidden, so that no refusal or shortened name can find them.
    """
    own, word = known_fighter(scene, name), players_word(command)
    if word == "answer":
        return _vetted_standing_answer(scene, own, command)
    if word in AT_ANY_TIME:
        return _vetted_for_later(scene, own, command)
    if is_asked(scene, name):
        return _vetted_answer(scene, command)
    if due(scene, name) is None:
        raise Forbidden(f"{scene.names[own]} cannot act just now. Wait for the GM.")
    return chains.rehearsed(veiled(scene, own), command, partial(_vetted_turn, scene, own))


def _vetted_turn(scene: Scene, fighter: int, command: str) -> str:
    name, word, turn = scene.names[fighter], players_word(command), scene.state.turn
    if word in _ANSWERS:
        raise Forbidden(f"{name} has not been asked anything.")
    rehearsal = Rehearsal(scene, command)
    waits = Forbidden(f"it is not {name}'s turn yet. To go now: {going_first(name)}")
    if fighter != turn and word != "turn":
        raise waits
    try:
        command = rehearsal.run()
    except Refused as refusal:
        raise Refused(plain_refusal(refusal)) from None
    finally:
        # This comes before any refusal, which with chosen dice would tell a hit from a miss.
        if rehearsal.weighted:
            raise Forbidden(GMS_DICE) from None
    if word == "turn" and fighter not in (turn, scene.state.turn):
        raise waits
    return command


def _vetted_for_later(scene: Scene, fighter: int, command: str) -> str:
    """An order, its withdrawal, or words."""
    line, name = Line(command), spoken(scene.names[fighter])
    found = read_command(line)
    if found.word == "withdraw":
        _read_own_name(veiled(scene, fighter), fighter, line)
        if fighter not in scene.orders:
            raise Refused(f"{scene.names[fighter]} has no order.")
        return f"withdraw {name}"
    whose, text = addressee(veiled(scene, fighter), line, line.verbatim("the name"))
    _check_own(scene, fighter, whose.index)
    if found.word == "say":
        return f"say {name}: {saying.checked(line, text)}"
    try:
        return f"order from {name}: {orders.in_full(scene, whose, text, line.usage)}"
    except Refused as refusal:
        raise Refused(refusal.cause) from None


def _read_own_name(scene: Scene, fighter: int, line: Line) -> None:
    """It may be left out, and nothing follows it."""
    _check_own(scene, fighter, fighter_named(scene, line).index if line else fighter)
    line.end()


def _check_own(scene: Scene, fighter: int, named: int) -> None:
    if named != fighter:
        raise Forbidden(f"this link is only for {scene.names[fighter]}.")


def _vetted_answer(scene: Scene, command: str) -> str:
    if players_word(command) not in _ANSWERS:
        name = scene.names[scene.state.pending.fighter]
        raise Refused(f"{name} has a question to answer first: {listing(answers(scene))}")
    line, reader = Spelling(command), _Reader(scene, Cup(b"", ""))
    run = read_command(line).run
    assert run
    with suppress(_Chosen):
        run(scene, line, reader)
    if reader.cup.typed:
        raise Forbidden(GMS_DICE)
    line.end()
    return line.in_full


def _vetted_standing_answer(scene: Scene, fighter: int, command: str) -> str:
    """It can be given at any time. A test of anyone else's numbers would tell them, by whether it holds."""
    line, rules, before = Spelling(command), scene.rules, scene.sheets[fighter].answers
    read_command(line)
    try:
        reacting.answer(veiled(scene, fighter), line, Narrator(scene, Cup(b"", "")))
    except Refused as refusal:
        raise Refused(refusal.cause) from None
    if scene.named != [fighter]:
        raise Forbidden(f"this link answers only for {scene.names[fighter]}.")
    sheet = scene.sheets[fighter]
    for option, contexts in offered([*rules.all_triggers(), *sheet.triggers]).items():
        test = sheet.answers.get(key(option))
        if test and test != before.get(key(option)) and not all(is_own(rules, at, test.formula) for at in contexts):
            raise Forbidden("a player's test can name only their own fighter's numbers, and the damage that it takes.")
    return line.in_full


def players_word(command: str) -> str:
    try:
        word = word_of(command)
    except Refused:  # which would offer the GM's commands
        raise Refused(unknown("command", Line(command).word("the command"), WORDS)) from None
    if word not in WORDS:
        raise Forbidden("only the GM can do that.")
    return word
