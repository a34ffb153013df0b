"""Brings fighters into a fight that is under way: new ones, or copies from the fight or the bestiary."""

import json
import re
from collections import Counter
from dataclasses import replace

from affray.encounter.bestiary import Bestiary, changed, split_count
from affray.encounter.entrants import Entrant, check_count, check_names, read_entrants
from affray.engine.parts import NOBODY
from affray.files.line import Line
from affray.files.node import NOTHING, Node, Vocabulary
from affray.refusal import Refused
from affray.rules.creatures import LIKE
from affray.rules.sheets import read_pool, read_sheet
from affray.rules.targets import unnumbered
from affray.table.commands import hand
from affray.table.field import order, summoning
from affray.table.field.arrival import arrive
from affray.table.field.narrator import Narrator
from affray.table.field.numbers import roll_for
from affray.table.field.scene import Scene
from affray.table.party.staging import latecomer
from affray.words import fold, key, quote, slip_for, unknown

Row = dict[str, Node]


def add(scene: Scene, line: Line, narrator: Narrator) -> None:
    bestiary = Bestiary(scene.rules, scene.bestiary)
    name = Node(text=line.words_until("the name", ("to",)))
    if not line.take("to"):
        raise line.refuse("the side is missing.")
    side, given, rounds = _read(line, bestiary, narrator)
    late = None if rounds else latecomer(scene, name.name(), side.name(), given)
    entrants = [late] if late else _entrants(scene, bestiary, line, side.name(), name, given)
    if late:
        check_count(len(scene.present()) + 1, NOTHING)
        check_names([scene.names[index] for index in scene.present()], entrants)
    entrants, rolls = roll_for(scene.rules, entrants, narrator.cup)
    if narrator.cup.typed and not rolls:
        raise Refused("'dice' is for a count or HP that is rolled, and this has none. Or use: initiative NAME dice F")
    narrator.cup.typed = ()
    for event in rolls:
        narrator.report(**event)
    if entrants:
        _enter(scene, narrator, entrants, hand.side_named(scene, side, narrator), rounds)
    else:
        narrator.report(type="note", text="Nobody comes.")


def copyable(scene: Scene) -> list[str]:
    """The names that `add` copies: the fight's without their numbers, and then the bestiary's."""
    names = [
        *(unnumbered(scene.names[index]) for index in _met(scene)),
        *Bestiary(scene.rules, scene.bestiary).creatures,
    ]
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(fold(name), name)
    return list(found.values())


def namesakes(scene: Scene, name: str) -> list[int]:
    """Whoever has had this name in the fight, or else has had it with a number."""
    met, wanted = _met(scene), fold(name)
    exact = [index for index in met if fold(scene.names[index]) == wanted]
    return exact or [index for index in met if fold(unnumbered(scene.names[index])) == wanted]


def _met(scene: Scene) -> list[int]:
    """Those who were removed count, but not an ally who is waiting to be summoned."""
    waiting = {ally for ally, summoner in scene.summoned().items() if summoner != NOBODY} - set(scene.present())
    return [index for index in range(len(scene.names)) if index not in waiting]


def _read(line: Line, bestiary: Bestiary, narrator: Narrator) -> tuple[Node, Row, int]:
    """The side, the keys that are typed, and the rounds that it stays for."""
    rules, known = bestiary.rules, bestiary.keys
    timed = bool(re.search(r"\sfor\s+\S+\s+rounds?\b", line.remainder(), re.IGNORECASE))
    thrown = "dice" not in known.spellings and bool(re.search(r"\sdice\s+[\d_]", line.remainder(), re.IGNORECASE))
    stops = Vocabulary(known.what, [*known.words, *["for"] * timed, *["dice"] * thrown], known.spellings)
    # Keys that are everyday words do not end a note, nor the name of a side such as Far Left.
    everyday = {*rules.further_keys, *rules.state_keys.values(), *[LIKE] * bestiary.has_like} - {"answers"}
    after_notes = Vocabulary(known.what, [word for word in known.words if word not in everyday], rules.spellings)
    sides = (each for each in narrator.scene.sides if f"{fold(line.remainder())} ".startswith(f"{fold(each)} "))
    within = everyday & {key(word) for each in sides for word in each.split()}
    side, given, rounds = Node(text=line.words_until("the side", stops.spellings.keys() - within)), Row(), 0
    while line:
        if timed and line.take("for"):
            rounds = line.number("the number of rounds", 1)
            line.take("round", "rounds")
        elif thrown and line.take("dice"):
            narrator.cup.typed = [[[face for roll in line.faces(stops.spellings) for each in roll for face in each]]]
        else:
            word = line.term(known)
            if word in given or word == "name":
                raise Refused(f"{quote(word)} is given twice. Keep one.")
            given[word] = hand.typed_value(line, word, after_notes if word == "notes" else stops)
            if word in rules.stats or word in (*rules.sheet_pools, "count", "initiative"):
                _check_single(given[word], known)
    return side, given, rounds


def _check_single(node: Node, known: Vocabulary) -> None:
    """A number followed by a stray word means a misspelt key, which is the more useful thing to report."""
    for word in (node.text or "").split()[1:]:
        if word[0].isalpha() and not re.match(r"(?i)d\d", word):
            known.find(word)


def _entrants(scene: Scene, bestiary: Bestiary, line: Line, side: str, name: Node, given: Row) -> list[Entrant]:
    """All who may come, with their names."""
    rules, like = scene.rules, given.pop(LIKE) if bestiary.has_like and LIKE in given else None
    if like is not None:
        model = {} if key(like.word()) in ("nothing", "none") else copy_of(scene, bestiary, like.name(), side)
        if model is None:
            raise Refused(unknown("fighter or creature", like.word(), copyable(scene)))
    elif (model := copy_of(scene, bestiary, name.name(), side)) is not None:
        name = Node(text=model["name"].name())
    elif "hp" not in given:
        text, count = split_count(name.name(), lambda text: bool(namesakes(scene, text) or bestiary.find(text)))
        if count and "count" not in given and (model := copy_of(scene, bestiary, text, side)):
            name, given["count"] = Node(text=model["name"].name()), Node(text=count, under="'count'")
        elif rules.needs_hp:
            model = copy_of(scene, bestiary, unnumbered(name.name()), side)
    row = (changed(model, given) if model else given) | {"name": name}
    if "hp" not in row and rules.needs_hp:
        known = copyable(scene)
        near = slip_for(name.name(), known) or next((each for each in known if key(name.name()) in key(each)), None)
        guess = f" Did you mean {quote(near)}?" if near and not (like or model) else ""
        lacking = f"there is no {quote(name.name())} to copy, so " * (like is None and not model)
        raise line.refuse(f"{lacking}a fighter needs 'hp'.{guess}")
    entrants = read_entrants(rules, side, row)
    present = [scene.names[index] for index in scene.present()]
    check_count(len(present) + len(entrants), NOTHING)
    entrants = _numbered(scene, name.name(), entrants, present)
    check_names(present, entrants)
    # A list from the fight has been checked, and its lines fall through if whom they name has gone.
    if "tactic" in given or ("tactic" in row and row["tactic"].where):
        joining = [entrant.name for entrant in entrants]
        row["tactic"] = hand.checked_tactic(scene, row["tactic"], name.name(), entrants[0].sheet, joining)
        sheet = read_sheet(rules, row)
        entrants = [replace(entrant, sheet=sheet) for entrant in entrants]
    return entrants


def copy_of(scene: Scene, bestiary: Bestiary, name: str, side: str) -> Row | None:
    """The unhurt sheet of that name, from the fight or else the bestiary."""
    if found := namesakes(scene, name):
        index = _typical(scene, found, side)
        spelt = scene.names[index] if fold(scene.names[index]) == fold(name) else unnumbered(scene.names[index])
        dice = {"hp": scene.hp_dice[index]} if scene.hp_dice[index] else {}
        row = Node.of({"name": spelt, **scene.sheets[index].source, **dice}).fields(scene.rules.sheet_keys)
        if scene.sheets[index].returns:  # only the one foe comes back in the next fight
            del row["returns"]
    elif bestiary.find(name):
        row = bestiary.copy(Node(text=name))
    else:
        return None
    row = {word: node for word, node in row.items() if word not in ("count", "at", *scene.rules.state_keys.values())}
    for pool in (pool for pool in scene.rules.sheet_pools if "/" in (row.get(pool, NOTHING).text or "")):
        if not scene.rules.all_pools[pool].start:
            row[pool] = replace(row[pool], text=str(read_pool(row[pool], 0)[1]))
    return row


def _typical(scene: Scene, fighters: list[int], side: str) -> int:
    """Of those on that side if there are any, the first with the commonest sheet. One may have been disarmed."""
    friends = [each for each in fighters if fold(scene.sides[scene.state.fighters[each].side]).startswith(fold(side))]
    forms = {
        index: json.dumps({**scene.sheets[index].source, "hp": ""}, sort_keys=True) for index in friends or fighters
    }
    counts = Counter(forms.values())
    return max(forms, key=lambda index: counts[forms[index]])


def _numbered(scene: Scene, name: str, entrants: list[Entrant], present: list[str]) -> list[Entrant]:
    """The numbers run on from the highest that this fight has ever had. One who has none counts as the first."""
    is_taken = fold(name) in map(fold, present)
    name = unnumbered(name) if is_taken else name
    ever = (*scene.names, *scene.former_names, *(each for names in scene.former.values() for each in names))
    numbered = filter(None, (re.fullmatch(r"((.+) #?)(\d+)", each) for each in ever))
    same = [(each[1], int(each[3])) for each in numbered if fold(each[2]) == fold(name)]
    stem, last = max(same, key=lambda each: each[1], default=(f"{name} ", int(is_taken)))
    if not last and len(entrants) == 1:
        return entrants
    return [replace(entrant, name=f"{stem}{number}") for number, entrant in enumerate(entrants, last + 1)]


def _enter(scene: Scene, narrator: Narrator, entrants: list[Entrant], side: str, rounds: int) -> None:
    placer, number, newcomers = hand.placer_for(scene), [*scene.sides, side].index(side), []
    for entrant in entrants:
        newcomers.append(fighter := scene.enter(replace(entrant, side=side, at=placer.place(number, entrant.at))))
        arrive(scene, [(fighter, entrant)])
        has = f" with {fighter.hp}/{fighter.max_hp} {scene.rules.all_pools['hp'].label}" * scene.rules.has_hp
        narrator.about(fighter, "join", f"joins {side}{has}")
        order.seat_newcomer(narrator, fighter)
    order.admit(scene, newcomers)
    for fighter in newcomers if rounds else ():
        summoning.stay_for(scene, fighter, rounds)
    hand.reopen(narrator, newcomers[0], breaks_peace=side != scene.players)
