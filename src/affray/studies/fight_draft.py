"""A draft of a fight from where it stands. A variant is the GM's commands, played on a copy that is never saved."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Self

from affray import limits
from affray.encounter.tactics import imposed_on
from affray.engine.state import REACT, STANDING
from affray.files.node import Node
from affray.files.spelling import spoken
from affray.odds.problem import Problem
from affray.program.kits import Program
from affray.refusal import Refused
from affray.rules.model import BEST, RuleSet
from affray.rules.sheets import read_pool, read_sheet
from affray.rules.targets import unnumbered
from affray.studies.draft import OneFight, Outline, Whom, further_names, without
from affray.studies.edits import Edit
from affray.table.field.scene import Scene
from affray.table.fight import Fight
from affray.table.journal.record import Recorder, Rows, patched
from affray.table.journal.steps import Player
from affray.words import fold, quote


@dataclass(frozen=True)
class FightDraft(OneFight):
    """Each fighter is a sheet. The name of a side or of numbered fighters stands for those who are standing."""

    saved: Rows
    fighters: Sequence[int]  # for each row, its number in the fight
    scene: Scene  # as it was saved, and only to be read
    commands: tuple[str, ...] = ()

    @classmethod
    def of(cls, fight: Fight) -> Self:
        fight.refresh()
        if fight.over:
            raise Refused("this fight is over. Study its encounter, or undo its ending.", str(fight.path or ""))
        scene = fight.copy_scene()
        rows = [(scene.sides[scene.roster[index].side], _row(scene, index)) for index in scene.present()]
        title, saved = fight.path.stem if fight.path else "The fight", dict(fight.history.rows)
        return cls(title, scene.rules, rows, scene.sides, scene.players, {}, saved, scene.present(), scene)

    def outline(self) -> Outline:
        scene = self._played()
        fighters = [scene.roster[index] for index in scene.present()]
        return Outline([each.hp for each in fighters], BEST in map(scene.tactic_of, fighters))

    def problem(self) -> Problem:
        return Problem(self._played(), unordered=False)

    def _played(self) -> Scene:
        rows = dict(self.saved)
        if self.commands:
            recorder = Recorder(Program(self.rules))
            player = Player(recorder, recorder.restore(rows), rows, b"", 0)
            for number, command in enumerate(self.commands):
                patched(rows, player.play(command, number=number).patch)
        scene = Recorder(Program(self.rules)).restore(rows)
        scene.impose(self.imposed)
        scene.drop_plan()  # so that every variant is planned for from here
        return scene

    def imposed_on(self, whom: Whom) -> str | None:
        return super().imposed_on(whom) or imposed_on(whom.side, self.scene.imposed)

    def members(self, whom: Whom) -> list[int]:
        rows = [row for row in super().members(whom) if whom.places is not None or self._stands(row)]
        if not rows:
            raise Refused(f"nobody of {quote(whom.side)} is standing. Name a fighter, or another side.")
        return rows

    def sheets(self) -> list[Whom]:
        """Goblin 1 and Goblin 2 are Goblin, as they were in the encounter."""
        each, kinds = self.each_sheet(), dict[tuple[str, str], list[Whom]]()
        names = {fold(whom.name) for whom in each}
        for side in self.sides:
            fighters = [whom for whom in each if whom.side == side]
            for whom, row in zip(fighters, super().members(Whom(side, side)), strict=True):
                if self._stands(row):
                    stem = unnumbered(whom.name)
                    kinds.setdefault((whom.name if fold(stem) in names else stem, side), []).append(whom)
        return [
            Whom(name, side, tuple(place for whom in kind for place in whom.places or ()))
            for (name, side), kind in kinds.items()
        ]

    def with_value(self, row: int, word: str, value: Node) -> Self:
        side, sheet = self.rows[row]
        name = spoken(sheet["name"].name())
        commands = [f"set {name} {word} {_typed(value)}"]
        if word == self.rules.drained:  # which `set` would mend
            left, most = self.scene.pool(self.scene.roster[self.fighters[row]], word)
            commands += [f"adjust {name} {word} {left - most}"] * (left < most)
        rows = [*self.rows[:row], (side, sheet | {word: value}), *self.rows[row + 1 :]]
        return replace(self, rows=rows, commands=(*self.commands, *commands))

    def edited(self, whom: Whom, word: str, edit: Edit) -> Self:
        if word != "count":
            return super().edited(whom, word, edit)
        draft = self
        for kind in [whom] if whom.places else self.sheets_of(whom.side):
            rows = self.members(kind)
            wanted = replace(edit(Node(text=str(len(rows)))), under="'count'").whole(0, limits.FIGHTERS)
            gone = (f"remove {spoken(self.rows[row][1]['name'].name())}" for row in rows[wanted:])
            come = self._copies(kind, rows[-1], max(0, wanted - len(rows)))
            draft = replace(draft, commands=(*draft.commands, *gone, *come))
        return draft

    def _copies(self, kind: Whom, row: int, number: int) -> list[str]:
        """They are unhurt. They take its initiative, since one roll of their own would weigh on every figure."""
        sheet, source = without(self.rows[row][1], "name", "at", "notes"), self.scene.sheets[self.fighters[row]].source
        for pool in (pool for pool in self.rules.sheet_pools if pool in sheet):
            if sheet[pool].text == _pools(self.scene, self.fighters[row]).get(pool):  # and so it is not varied
                sheet[pool] = Node(text=str(source.get(pool, "")))
            if sheet[pool].empty:
                del sheet[pool]
            elif not self.rules.all_pools[pool].start:
                sheet[pool] = Node(text=str(read_pool(sheet[pool], 0)[1]))
        words = sorted(sheet, key=lambda word: word == "tactic")  # which may run to the end of the line
        keys = " ".join(f"{word} {_typed(sheet[word])}" for word in words)
        names = further_names(kind, self.scene.names)
        return [f"add {spoken(name)} to {spoken(kind.side)} {keys}" for name in islice(names, number)]

    def with_rules(self, rules: RuleSet) -> Self:
        old = self.scene.rules
        if any(getattr(rules, part) != getattr(old, part) for part in ("order", "redrawn", "drained", "named_pools")):
            cause = "a saved fight keeps its way of taking turns, its drained stat and which pools it has."
            raise Refused(f"{cause} Study its encounter.")
        if self.scene.state.pending.kind == REACT and _script(rules) != _script(old):
            raise Refused("the fight is waiting for an answer, so it keeps its triggers and conditions. Answer first.")
        for sheet in dict.fromkeys(self.scene.sheets):
            anew = read_sheet(rules, Node.of(dict(sheet.source)).fields(rules.sheet_keys))
            if [item.name for item in anew.usable] != [item.name for item in sheet.usable]:
                raise Refused("a saved fight keeps what kind of thing each piece of gear is. Study its encounter.")
        return replace(self, rules=rules, saved=_with_conditions(self.saved, self.rules, rules))

    def _stands(self, row: int) -> bool:
        """One who is summoned is varied only by name, as it is in the encounter."""
        index = self.fighters[row]
        return self.scene.roster[index].status == STANDING and index not in self.scene.summoned()


def _row(scene: Scene, index: int) -> dict[str, Node]:
    fighter = scene.roster[index]
    now = _pools(scene, index) | {"name": scene.names[index], "at": ", ".join(map(str, scene.spot(fighter)))}
    if scene.rules.rolled_once:
        now["initiative"] = str(next(place.initiative for place in scene.state.order if place.fighter == index))
    return Node.of({**scene.sheets[index].source, **now}).fields(scene.rules.sheet_keys)


def _pools(scene: Scene, index: int) -> dict[str, str]:
    """As `set` takes them. One that the fighter has none of is empty."""
    found = {}
    for pool in (pool for pool in scene.rules.sheet_pools if pool != "hp" or scene.rules.has_hp):
        left, most = scene.pool(scene.roster[index], pool)
        found[pool] = "" if not most else str(left) if most >= limits.NUMBER else f"{left}/{most}"
    return found


def _script(rules: RuleSet) -> list[object]:
    return [*rules.all_triggers(), *(rule.timed.condition for rule in rules.conditions.values())]


def _typed(value: Node) -> str:
    """A value as a command takes it. The spaces make each text a quoted word, in which nothing is special."""
    if value.text is not None:
        return spoken(value.text or "nothing")
    return json.dumps(value.plain(), indent=0, ensure_ascii=False).replace("\n", " ")


def _with_conditions(rows: Rows, old: RuleSet, new: RuleSet) -> Rows:
    """A condition that is running keeps the time that it has left, and does what the new rules say."""
    changed = {}
    for name in old.conditions.keys() & new.conditions.keys():
        before, after = (rules.conditions[name].timed.condition for rules in (old, new))
        changed[name, before.adds, before.does] = {"adds": dict(after.adds), "fatal": after.fatal, "does": after.does}

    def anew(clock: dict[str, Any]) -> dict[str, Any]:
        return clock | changed.get((clock["name"], tuple(clock["adds"].items()), clock.get("does", "")), {})

    fighters = {name: row for name, row in rows.items() if name.startswith("fighter ")}
    return rows | {name: row | {"clocks": list(map(anew, row["clocks"]))} for name, row in fighters.items()}
