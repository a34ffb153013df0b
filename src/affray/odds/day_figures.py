"""A day's odds, from the tallies of its fights."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from math import fsum
from operator import mul

from affray import limits
from affray.dice.spread import Floats, wilson
from affray.encounter.day import as_foes
from affray.engine.arrivals import IS_DEAD, IS_DOWN, LACKING, LEFT
from affray.odds.figures import FighterOdds, MemberOdds, Odds, StageOdds, figures
from affray.odds.plans import thrift
from affray.odds.problem import Problem
from affray.odds.tallies import Counted, Tallies
from affray.table.field.scene import Scene
from affray.table.lookahead.days import Carried, Layout
from affray.table.view import tactics
from affray.words import fold, listing


def _won(layout: Layout, tallies: Tallies) -> list[float]:
    """A product of shares, since Ctrl-C can leave a day half played."""
    shares = [
        float(tally.wins[scene.sides.index(scene.players)] / (tally.total or 1))
        for (_, _, scene), tally in zip(layout.stages, tallies.fights, strict=True)
    ]
    return list(accumulate(shares, mul))


def margin_of(problem: Problem, tallies: Tallies) -> float:
    return _margin(problem.layout, tallies) if problem.layout else tallies.fights[0].margin


def _margin(layout: Layout, tallies: Tallies) -> float:
    return max(wilson(each * tallies.total, tallies.total) for each in _won(layout, tallies))


def day_figures(layout: Layout, tallies: Tallies, stopped: str | None, counted: list[Counted] | None) -> Odds:
    """The party wins if it wins every fight. Any other outcome is that of the fight in which the day ends."""
    first, won = layout.stages[0].scene, _won(layout, tallies)
    reached, stages, fought = [1.0, *won[:-1]], [], []
    win: dict[str, float] = {}
    sides = {fold(first.players): first.players}
    for at, ((name, rest, scene), tally) in enumerate(zip(layout.stages, tallies.fights, strict=True)):
        odds = figures(scene, tally, True, None, counted[at] if counted else None) if tally.total else None
        for side in (each for each in scene.sides if each != scene.players):
            label = as_foes(side, name, first.players)
            label = sides.setdefault(fold(label), label)
            win[label] = win.get(label, 0) + (reached[at] * odds.win[side] if odds else 0.0)
        plan = " ".join(filter(None, (odds.plan.get(scene.players) if odds else "", thrift(scene))))
        times = float(tally.wins[scene.sides.index(scene.players)])
        party = [_member(scene, each, tally.rows[0] / times) for each in _party(layout, at) if times]
        alone, rounds = (odds.win[scene.players], odds.rounds) if odds else (None, None)
        chances = won[at], reached[at] - won[at], alone
        stages.append(StageOdds(name, float(rest), *chances, rounds, plan, party, _changes(layout, at)))
        fought += [(reached[at], odds)] if odds else []

    def whole(name: str) -> float:
        return fsum(share * (getattr(odds, name) or 0) for share, odds in fought)

    ended = (tallies.fights[-1].rows[0] + sum(each.rows[1] for each in tallies.fights)) / tallies.total
    tactic = {side: name for each in reversed(layout.stages) for side, name in tactics(each.scene).items()}
    return replace(
        fought[0][1],
        win={first.players: won[-1], **win},
        no_winner=whole("no_winner"),
        stalemate=whole("stalemate"),
        stalemate_cause=next(filter(None, (odds.stalemate_cause for _, odds in fought)), None),
        unfinished=whole("unfinished"),
        margin=_margin(layout, tallies),
        rounds=whole("rounds") if fought[0][1].rounds is not None else None,
        by_round={},
        fighters=list(_at_the_end(layout, ended)),
        tactic={side: tactic[side] for side in (first.players, *win) if side in tactic},
        plan={},
        counted=0,
        stopped=stopped,
        stages=stages,
    )


def _changes(layout: Layout, number: int) -> str:
    """So that a name which is misspelt in one file does not pass for the same member."""

    def names(at: int, carried: list[Carried]) -> dict[int, str]:
        return {each.member.column: layout.stages[at].scene.names[each.member.fighter] for each in carried}

    party, everyone = names(number, _party(layout, number)), names(number, layout.carried[number])
    met = {each.member.column for fight in layout.carried[:number] for each in fight}
    earlier = {column: name for at in range(number) for column, name in names(at, _party(layout, at)).items()}
    lists = {
        "New to the party": [name for column, name in party.items() if number and column not in met],
        "Sitting out": [name for column, name in earlier.items() if column not in party],
        "Back as they were left": [name for column, name in everyone.items() if column in met - party.keys()],
    }
    return " ".join(f"{heading}: {listing(some, 'and')}." for heading, some in lists.items() if some)


def _party(layout: Layout, number: int) -> list[Carried]:
    scene = layout.stages[number].scene
    return [e for e in layout.carried[number] if scene.sides[scene.roster[e.member.fighter].side] == scene.players]


def _member(scene: Scene, carried: Carried, row: Floats) -> MemberOdds:
    member, rules, means = carried.member, scene.rules, row.tolist()
    left: dict[str, tuple[float, float | None]] = {}
    for name, kept in reversed(list(zip(carried.labels, member.pools, strict=True))):
        now, most = means[kept.column + LEFT], means[kept.column + LEFT] + means[kept.column + LACKING]
        if kept.spent:
            left[name] = now, most
        elif name == rules.drained:
            whole = scene.sheets[member.fighter].stats[name]
            left[rules.stats[name].label] = whole - now, whole
        elif rules.all_pools[name].shown and most and (now or not rules.all_pools[name].start):
            left[rules.all_pools[name].label] = now, most if most < limits.NUMBER else None
    return MemberOdds(scene.names[member.fighter], means[member.column + IS_DOWN], means[member.column + IS_DEAD], left)


def _at_the_end(layout: Layout, row: Floats) -> Iterator[FighterOdds]:
    """The party as the day ends, whether it is won or not."""
    side = layout.stages[0].scene.players
    last = {e.member.column: (stage.scene, e) for at, stage in enumerate(layout.stages) for e in _party(layout, at)}
    for scene, carried in last.values():
        member = _member(scene, carried, row)
        hp = member.left.get(scene.rules.all_pools["hp"].label, [None])[0]  # the rules may have none, or carry none
        yield FighterOdds(member.name, side, member.down, member.dead, hp, None, member.name, {}, {}, {}, {}, {})
