"""Which lines of an event's working the players may read."""

from affray.dice.formula import GROUP
from affray.dice.working import Tree, Working, from_tree
from affray.rules.scopes import CONDITION
from affray.table.field.events import Event
from affray.table.journal import old_events
from affray.table.sight.veil import Veil

_OWN_GROUPS = ("friends", "side", "casualties")


def without_traces(veil: Veil, event: Event) -> dict[str, str]:
    """Less the names of the actions of the hidden, and sums that take in foes or count the hidden."""
    unseen_foes = any(not veil.cast[number].name for number in event.get("pressed_by", ()))
    if not (veil.secret or unseen_foes or _has_group(event)):
        return event.get("working", {})
    if "working_parts" not in event:
        return old_events.without_traces(event.get("working", {}), veil.secret, unseen_foes)

    def label(part: Tree) -> str:
        return "effect" if part.get("source") == CONDITION and part["label"] in veil.secret else str(part["label"])

    def tells(part: Working) -> bool:
        if part.source == GROUP:
            return part.label not in _OWN_GROUPS or _hides_a_friend(veil)
        return unseen_foes and part.source == "engaged_by"

    sums = {name: from_tree(tree, label) for name, tree in event["working_parts"].items()}
    return {
        name: str(sums.get(name, text))
        for name, text in event.get("working", {}).items()
        if not (name in sums and any(map(tells, sums[name].walk())))
    }


def _has_group(event: Event) -> bool:
    trees = list(event.get("working_parts", {}).values())
    for tree in trees:
        trees += tree.get("parts", ())
    return any(tree.get("source") == GROUP for tree in trees)


def _hides_a_friend(veil: Veil) -> bool:
    scene = veil.scene
    return any(
        not veil.cast[each.index].name and scene.sides[each.side] == scene.players for each in scene.roster.glance()
    )
