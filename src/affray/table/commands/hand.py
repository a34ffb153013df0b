"""The GM's hand: changes to fighters that cost no turn."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from affray.encounter.maps import Placer, read_spot
from affray.engine import health, indexes
from affray.engine.parts import NOBODY
from affray.engine.state import DEAD, DEFEAT, DOWN, REMOVED, STALEMATE, STANDING, TRUCE, UNDECIDED, Fighter, State
from affray.files.line import Line
from affray.files.node import NOTHING, Node, Vocabulary
from affray.program import pools
from affray.refusal import Refused
from affray.rules.line_scope import effects_of
from affray.rules.lists import Cast, checked, renamed
from affray.rules.model import ACTIONS, LISTS, MOVES, Sheet
from affray.rules.sheets import read_holding, read_sheet
from affray.table.commands import filling, initiative
from affray.table.commands.amounts import read_amount, read_change
from affray.table.commands.moves import taken_squares
from affray.table.commands.naming import fighter_named, fighters_named
from affray.table.commands.rewriting import rewrite
from affray.table.field import order, other_harm, summoning
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Scene
from affray.table.party.members import keep_if_dead
from affray.words import fold, key, listing, quote


def settable(scene: Scene) -> Vocabulary:
    on_entering = ("count", *(own for word, own in scene.rules.state_keys.items() if word != "used"))
    words = [word for word in scene.rules.sheet_keys.words if word not in on_entering]
    own = filling.by_hand(scene.rules)
    return Vocabulary("key", dict.fromkeys([*words, *own.values(), "status", "side"]), own | scene.rules.spellings)


def adjustable(scene: Scene) -> Vocabulary:
    own = filling.by_hand(scene.rules)
    return Vocabulary("number", dict.fromkeys([*own.values(), *scene.rules.stats]), own | scene.rules.spellings)


def set_value(scene: Scene, line: Line, narrator: Narrator) -> None:
    known = settable(scene)
    fighter = fighter_named(scene, line, known.spellings)
    word = line.term(known)
    if word not in ("notes", "hidden"):
        scene.drop_plan()
    line.take("to", "=")
    typed, node = line.remainder(), typed_value(line, word)
    # One of a turn's pools can be called actions, as a sheet's list is.
    if word not in filling.by_hand(scene.rules).values() or (word in LISTS and not typed.lstrip("+-")[:1].isdigit()):
        _set(scene, narrator, fighter, word, node, typed)
    elif typed[0] in "+-":
        raise Refused(f"set gives the new value, from 0 up. To add or take away: adjust NAME {word} {typed}")
    else:
        _set_pool(scene, narrator, fighter, word, node)


def adjust(scene: Scene, line: Line, narrator: Narrator) -> None:
    known = adjustable(scene)
    fighters = fighters_named(scene, line, known.spellings)
    word = line.term(known)
    change = read_change(line, narrator)
    with _at_one_moment(scene.state):
        for fighter in fighters:
            _adjust(scene, narrator, fighter, word, change)


def hurt(scene: Scene, line: Line, narrator: Narrator) -> None:
    """Unlike `adjust`, it is damage, which pools absorb and triggers answer."""
    fighters = fighters_named(scene, line, ("for",))
    if not line.take("for"):
        raise line.refuse("the amount is missing.")
    damage = read_amount(line, narrator)
    with _at_one_moment(scene.state):
        for fighter in fighters:
            if fighter.status > DOWN:
                raise Refused(f"{scene.name(fighter)} is {STATUSES[fighter.status]}, and cannot be hurt.")
            other_harm.deal(narrator, fighter, damage)
    narrator.cup.check_used()


@contextmanager
def _at_one_moment(state: State) -> Iterator[None]:
    """Puts the ending off until all is done, so that the last to fall does not win for having stood the longest."""
    held = 2 * (state.ending == UNDECIDED)  # sides that are not there, which keep the fight open
    state.sides_standing += held
    yield
    state.sides_standing -= held
    health.end_if_beaten(state, DEFEAT)


def _adjust(scene: Scene, narrator: Narrator, fighter: Fighter, word: str, change: int) -> None:
    if word == scene.rules.drained:
        health.gain(scene.state, fighter, pools.DRAINED, min(-change, scene.stat(fighter, word)))
        full = ", with no drain left to mend" * (change > 0 and not fighter.pools[pools.DRAINED])
        narrator.changed(fighter, word, f"has {scene.rules.stats[word].label} {scene.stat(fighter, word)}{full}")
        return
    if word in scene.rules.stats:
        value = str(scene.sheets[fighter.index].stats[word] + change)
        _set(scene, narrator, fighter, word, Node(text=value, under=quote(word)), value)
        return
    if word == "hp" and fighter.status == DEAD and scene.rules.has_hp:
        raise Refused(f"{scene.name(fighter)} is dead. To bring them back: set NAME hp N")
    left, most = filling.left_of(scene, fighter, word)
    _set_pool(scene, narrator, fighter, word, Node(text=str(max(0, min(left + change, most))), under=quote(word)))


def remove(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    keep_if_dead(scene, fighter.index)
    order.vacate(scene, fighter)
    health.set_status(scene.state, fighter, REMOVED)


def typed_value(line: Line, word: str, next_key: Vocabulary | None = None) -> Node:
    """A command that is given as a tactic keeps the quotes round its names, and runs to the end of the line."""
    if word == "tactic" and line.next_word().rstrip(";") in (*ACTIONS, *MOVES):
        return Node(text=line.rest("the tactic"), under=quote(word))
    return line.value(word, next_key)


def checked_tactic(scene: Scene, node: Node, owner: str, sheet: Sheet, newcomers: Sequence[str] = ()) -> Node:
    names = [*(scene.names[index] for index in scene.present()), *newcomers]
    cast = Cast(names, [*scene.effects(), *effects_of([sheet])], bool(scene.map))
    return checked(scene.rules, node, owner, sheet, cast)


def _rename_in_lists(scene: Scene, old: str, new: str) -> None:
    """Those who shared a sheet go on sharing one."""
    rewritten = {}
    for sheet in (each for each in dict.fromkeys(scene.sheets) if each.names_others):
        given = Node.of(dict(sheet.source)).fields(scene.rules.sheet_keys)
        if (tactic := renamed(scene.rules, given["tactic"], old, new)) is not given["tactic"]:
            rewritten[sheet] = read_sheet(scene.rules, given | {"tactic": tactic})
    for fighter in scene.roster.glance():
        if changed := rewritten.get(scene.sheets[fighter.index]):
            fighter.kit, scene.sheets[fighter.index] = scene.program.kit(changed), changed


def reopen(narrator: Narrator, fighter: Fighter, breaks_peace: bool) -> None:
    """The fight is on again once the GM has stood someone up against its winners."""
    scene, state = narrator.scene, narrator.scene.state
    if state.ending == UNDECIDED or (state.ending in (TRUCE, STALEMATE) and not breaks_peace):
        return
    if fighter.status == STANDING and fighter.side != state.winner and state.sides_standing > 1:
        state.ending, state.winner, state.ended_in = UNDECIDED, NOBODY, 0
        scene.roster.touched.update(scene.rested)
        scene.rested.clear()
        narrator.report(type="resume", text="The fight is on again.")


def _check_room(scene: Scene, fighter: Fighter) -> None:
    if scene.map and (fighter.x, fighter.y) in scene.map.walls:
        raise Refused(f"{scene.name(fighter)}'s square is now a wall. Move them first: set NAME at [X, Y]")


def side_named(scene: Scene, node: Node, narrator: Narrator) -> str:
    """A side by its name or a unique beginning. Any other name makes a new one."""
    name = node.name()
    found = [side for side in scene.sides if fold(side) == fold(name)]
    found = found or [side for side in scene.sides if fold(side).startswith(fold(name))]
    if len(found) > 1:
        raise Refused(f"{quote(name)} could be the side {' or '.join(found)}. Type more of the name.")
    if not found and 0 < scene.rules.most_sides <= len(scene.sides):
        limit = f"{scene.rules.name} is for {scene.rules.most_sides} sides at most"
        raise Refused(f"{limit}, so {quote(name)} cannot be a new one. Choose {listing(scene.sides)}.")
    if not found:
        narrator.report(type="side", text=f"{name} is a new side, against {' and '.join(scene.sides)}.")
    return found[0] if found else name


def placer_for(scene: Scene, but: Fighter | None = None) -> Placer:
    placer = Placer(scene.map, scene.distance, len(scene.sides))
    placer.taken = taken_squares(scene, but)
    for other in sorted(scene.state.fighters, key=lambda each: each.status):
        placer.camps.setdefault(other.side, (other.x, other.y))
    return placer


def _set(scene: Scene, narrator: Narrator, fighter: Fighter, word: str, node: Node, typed: str) -> None:
    state, name = scene.state, scene.name(fighter)
    if word == "initiative":
        initiative.check_can_be_rolled(scene)
    if word not in ("initiative", "at"):
        narrator.changed(fighter, word, f"{word.replace('_', ' ')} set to {typed}", ":")
    match word:
        case "name":
            others = [scene.names[index] for index in scene.present() if index != fighter.index]
            if fold(node.name()) in map(fold, others):
                raise Refused(f"there is already a {quote(node.name())}. Choose another name.")
            scene.former.setdefault(fighter.index, []).append(name)
            scene.names[fighter.index] = node.name()
            _rename_in_lists(scene, name, node.name())
        case "side":
            summoning.check_free_to_change_sides(scene, fighter)
            fighter.side = scene.side_number(side_named(scene, node, narrator))
            if theirs := order.block_initiative(scene, fighter):
                order.insert(scene, fighter, theirs)
            order.admit(scene, [])
            reopen(narrator, fighter, breaks_peace=False)
        case "status":
            status = STATUSES.index(node.choice(Vocabulary("status", STATUSES[:REMOVED])))
            if status == STANDING and not fighter.hp and state.rules.falls_at_zero:
                raise Refused(f"{name} has 0 HP. To stand them up: set NAME hp 1")
            if status <= DOWN:
                _check_room(scene, fighter)
            if status == STANDING and not scene.rules.has_hp:
                scene.fill(fighter, "hp", 1)
            health.set_status(state, fighter, status)
            reopen(narrator, fighter, breaks_peace=True)
        case "holding":
            fighter.holding = read_holding(scene.sheets[fighter.index], node)
        case "at":
            spot = placer_for(scene, fighter).place(fighter.side, read_spot(node))
            fighter.x, fighter.y = spot.x, spot.y or 0
            indexes.rebuild(state)
            narrator.changed(fighter, word, f"is placed at {scene.spot(fighter) if scene.map else fighter.x}")
        case _:
            blank = word in (*LISTS, *scene.rules.lists, "notes", "tactic", "answers") and key(node.text or "") in (
                "nothing",
                "none",
            )
            if word == "tactic" and not blank:
                node = checked_tactic(scene, node, name, scene.sheets[fighter.index])
            was_hidden = scene.sheets[fighter.index].hidden
            rewrite(scene, fighter, word, NOTHING if blank else node)
            if was_hidden and not scene.sheets[fighter.index].hidden:
                narrator.about(fighter, "appear", "appears")
    if word == "initiative":
        initiative.settle(narrator, fighter, order.roll_initiative(narrator, fighter), scene.rules.redrawn)
    elif word == scene.rules.drained:
        fighter.pools[pools.DRAINED] = 0


def _set_pool(scene: Scene, narrator: Narrator, fighter: Fighter, pool: str, node: Node) -> None:
    if pool not in scene.rules.sheet_pools and fighter.status >= DEAD:
        raise Refused(f"{scene.name(fighter)} is {STATUSES[fighter.status]}. Choose someone who is in the fight.")
    now = filling.resize(scene, narrator, fighter, pool, node)
    if pool != "hp":
        filling.fill(scene, fighter, pool, now)
        return
    if now and fighter.status == DEAD:
        _check_room(scene, fighter)
        fighter.status = DOWN
    was_down = fighter.status == DOWN
    health.set_hp(scene.state, fighter, now)
    if was_down:
        reopen(narrator, fighter, breaks_peace=False)
