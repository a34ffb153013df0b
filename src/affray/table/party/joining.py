"""A fight's party, and how it joins the next encounter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from affray.encounter.entrants import Entrant, cast_of, check_count
from affray.encounter.reader import Encounter
from affray.files.node import NOTHING, Plain
from affray.refusal import Refused
from affray.table.field.scene import Scene
from affray.table.party.carrying import Carried, Carrier
from affray.table.party.members import (
    Member,
    Past,
    absent,
    is_of_party,
    lasting,
    member,
    party_side,
    with_initiative_as_given,
)
from affray.table.party.merging import first_given
from affray.table.party.rows import for_any_encounter
from affray.words import fold, listing, quote


@dataclass(frozen=True)
class Joined(Encounter):
    """An encounter with a party carried into it."""

    side: str = ""  # the party's
    carried: dict[str, Carried] = field(default_factory=dict)  # by name
    absent: Sequence[Member] = ()


class _Veteran(NamedTuple):
    member: Member
    returns: bool  # whatever the next file says


class Party:
    def __init__(self, scene: Scene, opened: Scene) -> None:
        """`opened` is the same fight as it began, which has the sheets as its file wrote them."""
        self._scene, self._opened = scene, opened
        self.side = party_side(scene)
        self.sat_out = [each.name for each in absent(scene) if not each.side]

    def rows(self) -> list[dict[str, Plain]]:
        """Whole sheets, for any encounter."""
        members = [each.member for each in self._veterans if not each.member.side]
        return for_any_encounter(self._scene.rules, list(map(with_initiative_as_given, members)))

    def rested(self) -> dict[str, Mapping[str, Fraction]]:
        """By name, the hours that a further rest adds to, as `Scene.rested` has them."""
        scene = self._scene
        away = {each.name: {pool: Fraction(hours) for pool, hours in each.rested.items()} for each in absent(scene)}
        return {**away, **{scene.names[index]: hours for index, hours in scene.rested.items()}}

    def joining(self, encounter: Encounter, as_written: bool = False) -> Joined:
        """With `as_written`, the party's sheets were made from `rows`, and hold just as they are."""
        side = self._side_in(encounter)
        matched = self._matched(encounter.entrants, side)
        if not matched:
            raise Refused(self._nobody())
        taken = {fold(each.name) for each in encounter.entrants}
        new_names = {old: each.name for old, each in matched.items() if fold(each.name) not in taken}
        coming = list(_coming(encounter.entrants, matched))
        cast = cast_of([(new_names.get(each.name, each.name), each.sheet) for each in coming], bool(encounter.map))
        carrier, entrants, carried = Carrier(encounter.rules, cast), [], {}
        for written in coming:
            name, one = new_names.get(written.name, written.name), matched.get(written.name)
            entrant = replace(written, name=name, sheet=carrier.renaming(written.sheet, new_names))
            if one:
                holds = as_written and not one.side
                carried[name] = Carried(entrant, one.past, []) if holds else carrier.carry(one, entrant)
            entrants.append(carried[name].entrant if one else entrant)
        check_count(sum(1 + len(each.sheet.allies) for each in entrants), NOTHING)
        came = set(map(id, matched.values()))
        away = [each.member for each in self._veterans if each.returns and id(each.member) not in came]
        joined: dict[str, Any] = {"entrants": entrants, "side": side, "carried": carried, "absent": away}
        return Joined(**vars(encounter.with_entrants(coming)) | joined)

    @cached_property
    def _veterans(self) -> list[_Veteran]:
        """The party first, since a foe may have the name of one who sits out."""
        scene = self._scene
        here = [_Veteran(self._member(at), is_of_party(scene, at) or scene.sheets[at].returns) for at in lasting(scene)]
        everyone = [*here, *(_Veteran(each, True) for each in absent(scene))]
        return sorted(everyone, key=lambda each: (bool(each.member.side), not each.returns))

    def _member(self, index: int) -> Member:
        """No file has written one who joined in play, so all that it has comes from play."""
        now, opened, past = member(self._scene, index), self._opened, Past()
        if kept := self._scene.party.get("past", {}).get(str(index)):
            past = Past(**kept)
        elif index < len(opened.names):
            past = Past([], first_given(opened.rules, opened.sheets[index].source))
        names = dict.fromkeys(
            [*past.names, *opened.names[index : index + 1], *self._scene.former.get(index, ()), now.name]
        )
        return replace(now, past=replace(past, names=list(names)))

    def _side_in(self, encounter: Encounter) -> str:
        """The players', unless the file has the party on another."""
        names = {fold(name) for each in self._veterans if not each.member.side for name in each.member.past.names}
        sides = Counter(each.side for each in encounter.entrants if fold(each.name) in names)
        return encounter.players if sides[encounter.players] or not sides.total() else sides.most_common(1)[0][0]

    def _matched(self, entrants: Sequence[Entrant], side: str) -> dict[str, Member]:
        """By the entrant's name. A name that someone has now comes before one that another had."""
        free, found = {fold(each.name): each for each in entrants}, {}
        waiting = dict(enumerate(self._veterans))
        for former in (False, True):
            for at, veteran in list(waiting.items()):
                for name in map(fold, reversed(veteran.member.past.names) if former else [veteran.member.name]):
                    if name in free and _is_same(veteran, free[name], side):
                        found[free.pop(name).name] = waiting.pop(at).member
                        break
        return found

    def _nobody(self) -> str:
        names = listing((each.member.name for each in self._veterans if not each.member.side), "and")
        had = f"Its players' side, {quote(self.side)}, has {names or 'nobody'}."
        return f"nobody from the earlier fight is in this one. {had} They are carried by name, so use the same names."


def _is_same(veteran: _Veteran, entrant: Entrant, side: str) -> bool:
    """The next Goblin 1 is another goblin, and a foe called Wolf is not the party's."""
    if not veteran.member.side:
        return entrant.side == side or entrant.sheet.returns
    says = "returns" in entrant.sheet.source
    return entrant.sheet.returns if says else veteran.returns


def _coming(entrants: Sequence[Entrant], matched: dict[str, Member]) -> Iterator[Entrant]:
    """A count that an earlier fight has rolled is not rolled again."""
    rolled = {each.sheet for each in entrants if each.sheet.rolled_count and each.name in matched}
    return (each for each in entrants if each.name in matched or each.sheet not in rolled)
