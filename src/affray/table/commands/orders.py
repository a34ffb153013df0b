"""Commands that settle a turn ahead of time: orders, and leaving fighters to the tactic."""

from affray.encounter.tactics import EVERY_SIDE, NAMES
from affray.engine.state import STANDING, Fighter
from affray.files.line import Line
from affray.refusal import Refused
from affray.rules.line_scope import check_test, effects_of
from affray.rules.model import BY_NOBODY, MOVES
from affray.rules.orders import Choice, Known, Wording
from affray.rules.traits import calls
from affray.table.commands.ifs import pieces, pries
from affray.table.commands.naming import addressee, fighter_named, fighter_or_side_named
from affray.table.commands.spelling import worded
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Ordered, Scene
from affray.table.field.turn import has_budget
from affray.words import listing

GMS_DICE = "only the GM can give dice or an adjustment."


def order(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter, text, sent = _addressee(scene, line)
    wording, read = _read(scene, fighter, text, line.usage, sent)
    choices = [_stored(scene, wording, choice) for choice in read]
    has = "has a new order" if fighter.index in scene.orders else "has an order"
    if fighter.status != STANDING:
        has = f"is {STATUSES[fighter.status]}, and {has}, which lapses unless they stand by their turn"
    if fighter.index not in scene.orders:
        scene.words.pop(fighter.index, None)
    scene.orders[fighter.index] = choices
    (scene.sent.add if sent else scene.sent.discard)(fighter.index)
    scene.mid_order = scene.mid_order and fighter.index != scene.state.turn
    narrator.about(fighter, "order", f"{has}: {worded(scene, choices)}")


def in_full(scene: Scene, fighter: Fighter, text: str, usage: str) -> str:
    """A player's order, with its names in full."""
    return _read(scene, fighter, text, usage, sent=True)[0].in_full


def withdraw(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    if not scene.orders.pop(fighter.index, None):
        raise Refused(f"{scene.name(fighter)} has no order. Type orders to see who has.")
    narrator.about(fighter, "order", "no longer has an order")


def orders(scene: Scene, line: Line, narrator: Narrator) -> None:
    present = [scene.state.fighters[index] for index in scene.present()]
    lines = [
        f"{scene.name(each)}: {worded(scene, scene.orders[each.index])}"
        for each in present
        if each.index in scene.orders
    ]
    if left := [scene.name(each) for each in present if scene.is_delegated(each)]:
        lines.append(f"Left to the tactic: {listing(left, 'and')}.")
    for text in lines or ["There are no orders."]:
        narrator.report(type="note", text=text)


def delegate(scene: Scene, line: Line, narrator: Narrator) -> None:
    narrator.report(type="order", text=f"The tactic plays {_hand(scene, line, to_tactic=True)} from now on.")


def reclaim(scene: Scene, line: Line, narrator: Narrator) -> None:
    if line:
        whom = _hand(scene, line, to_tactic=False)
    else:
        whom, scene.delegated, scene.delegated_sides = "anyone", {}, set()
    narrator.report(type="order", text=f"The tactic no longer plays {whom}.")


def tactic(scene: Scene, line: Line, narrator: Narrator) -> None:
    words = line.rest("the tactic")
    whose, _, name = words.replace("=", " ").rstrip().rpartition(" ")
    side = Line(whose).choose("side", ((each, each) for each in scene.sides)) if whose.strip() else EVERY_SIDE
    scene.impose({side: (name := NAMES.find(name))})
    narrator.report(type="order", text=f"The tactic for {side or 'every side'} is {name} from now on.")


def _hand(scene: Scene, line: Line, to_tactic: bool) -> str:
    """What is said of a side holds for all its fighters, newcomers too, until something is said of one of them."""
    whom = fighter_or_side_named(scene, line)
    if isinstance(whom, int):
        scene.delegated[whom] = to_tactic
        return scene.names[whom]
    number = scene.sides.index(whom)
    scene.delegated = {i: left for i, left in scene.delegated.items() if scene.state.fighters[i].side != number}
    (scene.delegated_sides.add if to_tactic else scene.delegated_sides.discard)(number)
    return whom


def _addressee(scene: Scene, line: Line) -> tuple[Fighter, str, bool]:
    """Also whether the order is `from` the fighter's player. A name may begin with that word."""
    sent, text = line.next_word() == "from", line.rest("the name")
    try:
        return *addressee(scene, line, text), False
    except Refused:
        if not sent:
            raise
    return *addressee(scene, line, text[len("from") :]), True


def _read(scene: Scene, fighter: Fighter, text: str, usage: str, sent: bool) -> tuple[Wording, list[Choice]]:
    if scene.rules.order == BY_NOBODY:
        raise Refused(f"in {scene.rules.name} nobody has a turn to give an order for. Type clash to play the round.")
    sheet, present = fighter.kit.sheet, scene.present()
    known = Known([scene.names[index] for index in present], scene.name(fighter), sheet.usable, sheet.gear)
    others = [scene.sheets[index] for index in present] if sent else scene.sheets
    wording = Wording(text, scene.rules, known, usage, calls(scene.rules, sheet, others))
    choices = wording.choices()
    for choice in choices:
        if any(deed.word == "move" and scene.map and len(deed.spot) < 2 for deed in choice.deeds):
            raise wording.refuse("Y is missing.")
        if choice.test:
            check_test(scene.rules, choice.test, sheet, effects_of([sheet]) if sent else scene.effects())
        if sent:
            _check_a_players(scene, fighter, choice)
    return wording, choices


def _check_a_players(scene: Scene, fighter: Fighter, choice: Choice) -> None:
    if scene.sides[fighter.side] != scene.players:
        raise Refused(f"{scene.name(fighter)} has no player. Leave out 'from'.")
    if any(deed.weights for deed in choice.deeds):
        raise Refused(GMS_DICE)
    if any(deed.word == "auto" for deed in choice.deeds):
        raise Refused("only the GM can leave a turn to the tactic. Try: attack nearest")
    last = choice.asked_of()[-1:]
    named = [scene.state.fighters[scene.number_of(to.name)] for each in last for to in each.targets if not to.rule]
    friendly = any(each.word in ("heal", "aid", "use") for each in last) or named
    if pries(scene, choice, of_a_foe=not friendly or any(each.side != fighter.side for each in named)):
        raise Refused("a player's 'if' can name their own numbers, a friend's, the distance and a foe's conditions.")


def _stored(scene: Scene, wording: Wording, choice: Choice) -> list[Ordered]:
    """The commands of one turn, and then its `if`. A move or a hold with no action after it is followed by a pass."""
    commands = []
    for deed in choice.deeds:
        named = [[] if target.rule else [scene.number_of(target.name)] for target in deed.targets]
        scene.named += [index for each in named for index in each]
        commands.append(pieces(wording.in_full, deed, named))
    if choice.deeds[-1].word in (*MOVES, "hold") and not has_budget(scene.state):
        commands.append(["pass"])
    if choice.test:
        commands.append([f"if {choice.test_text}"])
    return commands
