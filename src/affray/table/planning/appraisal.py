"""Measures what each ability does to each kind of fighter, by rolling it, and makes a first plan of that.

Sums are of whole numbers or by `fsum`, so that every machine makes the same plan.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import fsum
from operator import mul
from typing import NamedTuple

import numpy as np

from affray.engine import outcomes
from affray.engine.parts import ATTACK, BUFF, HEAL, NOBODY, SENSIBLE, Ability
from affray.engine.plan import KEEPS_CLEAR, Conduct, Kind, Option, Plan, Priority, toughness_at
from affray.engine.state import Fighter
from affray.kernel.compiled.trials import Probe
from affray.native.image import Words
from affray.table.field.scene import Scene
from affray.table.planning.muster import Muster, Troop
from affray.table.planning.trials import Tester

_ROLLS, _MOST_ROLLS, _FEWEST_ROLLS = 150_000, 4_096, 16  # in all, and for one probe
_LEVELS, _FEWEST_LEVELS, _ENTRIES = 64, 3, 200_000  # for one kind, and in all the tables
_TURNS = 5  # that a fighter is taken to have, for judging how often it can pay
_ONE = 1 << 12  # toughness, in whole numbers
_LEAST = 1e-4  # harm, so that one who seems unable to do any still tries
_LEAST_THREAT = 0.05
_PATIENCE = 18
_IMPROVEMENTS = 4
_NEARLY_AS_GOOD = 0.75
_FOR_GOOD = 99  # rounds


class _Rolled(NamedTuple):
    """One attack on one kind, with one thing in its hand."""

    strikes: int
    damage: Words  # no more than the target's HP, and all of that where it fells
    mean: float
    lands: float


def _mean(weighted: Iterable[tuple[float, float]]) -> float:
    pairs = list(weighted)
    return fsum(weight * each for weight, each in pairs) / (fsum(weight for weight, _ in pairs) or 1)


class Appraisal:
    def __init__(self, muster: Muster, scene: Scene) -> None:
        self._muster, self._scene, self._tester = muster, scene, Tester(scene, unordered=False)
        self._kinds = list({model.kind: model for model in reversed(muster.models)}.values())[::-1]
        self._sides = [{each.side for each in muster.troops if each.kind == kind} for kind in range(muster.kinds)]
        self._counts = [sum(len(each.members) for each in muster.troops if each.kind == k) for k in range(muster.kinds)]
        self._guards = [self._guards_of(model) for model in self._kinds]
        self._rolled = self._roll_attacks()
        self._rows: list[dict[int, int]] = []  # for each kind, by what it has in hand
        self._worth = {(model, each.index): list[float]() for model in muster.models for each in self._attacks(model)}
        self._plan = Plan(priorities=[Priority() for _ in range(len(muster.sides) * muster.kinds)])

    def plan(self) -> Plan:
        muster, plan = self._muster, self._plan
        rows = sum(len(set(guards.values())) for guards in self._guards)
        levels = max(_FEWEST_LEVELS, min(_LEVELS, _ENTRIES // (rows * len(self._worth))))
        for kind in range(muster.kinds):
            self._add_kind(kind, levels)
        lasting = Counter[int]()
        for troop in muster.troops:
            lasting[troop.side] += round(
                len(troop.members) * toughness_at(plan.kinds[troop.kind], self._fighter(troop).hp)
            )
        self._turns = max(2.0, min(lasting.values()) * len(lasting) / len(self._scene.roster))
        conducts = {model: self._conduct(model) for model in muster.models}
        self._add_conditions(conducts)
        bands = list(dict.fromkeys((troop.side, troop.kind) for troop in muster.troops))
        for troop in muster.troops:
            conduct = replace(conducts[troop.model], priorities=troop.side * muster.kinds)
            conduct.options, conduct.band = (
                list(map(replace, conduct.options)),
                bisect_left(bands, (troop.side, troop.kind)),
            )
            conduct.first_band, conduct.end_band = (
                bisect_left(bands, (troop.side,)),
                bisect_left(bands, (troop.side + 1,)),
            )
            plan.conducts.append(conduct)
        plan.banded = len(bands) > len(muster.sides)
        plan.weighs = muster.crowded or plan.banded or any(len(each.tried) > 1 for each in plan.conducts)
        plan.waits = len({each.side for each in self._scene.roster if each.tactic == SENSIBLE}) == 1
        return plan

    def _fighter(self, troop: Troop) -> Fighter:
        return self._scene.state.fighters[troop.members[0]]

    def _attacks(self, troop: Troop) -> list[Ability]:
        return [each for each in self._fighter(troop).kit.abilities if each.does == ATTACK]

    def _foes(self, troop: Troop) -> list[int]:
        """The kinds."""
        return [kind for kind, sides in enumerate(self._sides) if sides != {troop.side}]

    def _guards_of(self, troop: Troop) -> dict[int, int]:
        """For each weapon, the first with which the fighter defends alike."""
        first: dict[int, int] = {}
        weapons = (each for each in self._tester.kit_of(self._fighter(troop)).abilities if each.weapon)
        return {each.index: first.setdefault(each.defence.key, each.index) for each in weapons}

    def _probe(self, troop: Troop, ability: int, other: Troop, guard: int | None = None) -> Probe:
        target = self._fighter(other)
        guard = next(each.index for each in target.kit.abilities if each.weapon) if guard is None else guard
        return Probe(troop.members[0], ability, target.index, guard, target.hp or target.max_hp)

    def _roll(self, probes: Sequence[Probe], rolls: int = _ROLLS) -> list[_Rolled]:
        if not probes:
            return []
        strikes, found = self._tester.sample(probes, max(_FEWEST_ROLLS, min(_MOST_ROLLS, rolls // len(probes))))
        most = np.array([[self._scene.state.fighters[each.target].max_hp] for each in probes])
        if not self._scene.state.rules.falls_at_zero:
            most = 3 * most + 8  # what goes past the HP may count for something
        amounts, lands, fells = ((found >> part) & mask for part, mask in _PARTS)
        damage = np.minimum(np.where(fells & self._scene.state.rules.falls_at_zero, most, amounts), most)
        means, landings = ((each.sum(1) / found.shape[1]).tolist() for each in (damage, lands))
        return list(map(_Rolled, strikes.tolist(), damage, means, landings))

    def _roll_attacks(self) -> dict[tuple[Troop, int, int, int], _Rolled]:
        """By the attacker, its ability, the target's kind and what that has in hand."""
        keys = [
            (model, ability.index, kind, guard)
            for model in self._muster.models
            for ability in self._attacks(model)
            for kind in self._foes(model)
            for guard in dict.fromkeys(self._guards[kind].values())
        ]
        probes = [self._probe(model, ability, self._kinds[kind], guard) for model, ability, kind, guard in keys]
        return dict(zip(keys, self._roll(probes), strict=True))

    def _against(self, model: Troop, ability: int, kind: int) -> _Rolled:
        return self._rolled[model, ability, kind, min(self._guards[kind])]

    def _strikes(self, model: Troop, ability: Ability, kind: int) -> float:
        """With those of the off hand, counted by what they do."""
        own, abilities = self._against(model, ability.index, kind), self._fighter(model).kit.abilities
        others = (
            (abilities[index].strikes or 1) * self._against(model, index, kind).mean for index in ability.offhands
        )
        return (1 if ability.several else own.strikes) + fsum(others) / max(own.mean, _LEAST)

    def _shares(self, model: Troop, worth: dict[int, float], turns: float = _TURNS) -> dict[int, float]:
        """Of its turns, if it uses the best that it can pay for."""
        fighter, left, shares = self._fighter(model), 1.0, {}
        for index in sorted(worth, key=lambda index: -worth[index]):
            ability = fighter.kit.abilities[index]
            times = [(fighter.pools[cost.pool] // cost.amount) / (1 + 2 * cost.leaves) for cost in ability.costs]
            shares[index] = min(left, 0.5 if ability.bars and ability.after else 1, *(each / turns for each in times))
            left -= shares[index]
        return shares

    def _usual(self, model: Troop, kind: int) -> dict[int, float]:
        """How many strikes' worth of each attack it makes on this kind in an average turn."""
        strikes = {each.index: self._strikes(model, each, kind) * self._spread(each) for each in self._attacks(model)}
        shares = self._shares(model, {at: each * self._against(model, at, kind).mean for at, each in strikes.items()})
        return {index: share * strikes[index] for index, share in shares.items() if share}

    def _spread(self, ability: Ability) -> float:
        return min(ability.targets, len(self._scene.roster) / 2)

    def _add_kind(self, kind: int, levels: int) -> None:
        target, plan = self._fighter(self._kinds[kind]), self._plan
        models = [each for each in self._muster.models if kind in self._foes(each)]
        everyone = sum(len(model.members) for model in models)
        usual = {
            (model, index): each * len(model.members) / everyone
            for model in models
            for index, each in self._usual(model, kind).items()
        }
        harm = max(_LEAST, fsum(each * self._against(*key, kind).mean for key, each in usual.items()))
        reserve = self._reserve(kind, usual, harm)
        largest = max((int(self._against(*key, kind).damage.max()) for key in usual), default=1)
        shift = (max(0, min(2 * largest, target.max_hp + reserve) - 1) // (levels - 1)).bit_length()
        reserve += (1 << shift) - 1
        levels = min(levels, 1 + ((target.max_hp + reserve) >> shift))
        attacks = [(model, each.index) for model in models for each in self._attacks(model)]
        weights = np.array([round(_ONE * usual.get(key, 0)) for key in attacks])
        self._rows.append({})
        strikes, rivals, start = [], [], 0
        for model in models:
            strikes += [
                round(_ONE * self._strikes(model, each, kind) * self._spread(each)) for each in self._attacks(model)
            ]
            free = [at for at, each in enumerate(self._attacks(model), start) if not (each.costs or each.bars)]
            rivals += [free] * (len(free) > 1)
            start = len(strikes)
        for guard in dict.fromkeys(self._guards[kind].values()):
            counts = _by_level(np.array([self._rolled[*key, kind, guard].damage for key in attacks]), shift, levels)
            if not self._rows[kind]:
                lasting = _toughness(counts, weights, strikes, rivals)
                slope = min(1 / _LEAST, (1 << shift) / harm)
                plan.kinds.append(Kind(shift, reserve, (lasting / _ONE).tolist(), slope))
            worth, unit = counts @ _takes(lasting), _ONE * int(counts[0].sum())
            self._rows[kind][guard] = len(plan.exposure)
            plan.exposure += ((weights @ (worth // counts[0].sum())) / _ONE**2).tolist()
            rows = dict(zip(attacks, (worth / unit + _LEAST).tolist(), strict=True))
            for key, table in self._worth.items():
                table += rows.get(key, [0.0] * levels)

    def _reserve(self, kind: int, usual: dict[tuple[Troop, int], float], harm: float) -> int:
        """Where 0 HP alone fells nobody, the HP that standing on at 0 is worth."""
        if self._scene.state.rules.falls_at_zero or not usual:
            return int(not self._scene.state.rules.falls_at_zero)
        probes = [self._probe(model, index, self._kinds[kind])._replace(hp=0) for model, index in usual]
        _, found = self._tester.sample(probes, max(_FEWEST_ROLLS, _MOST_ROLLS // len(probes)))
        chances = (((found >> outcomes.FELLS) & 1).sum(1) / found.shape[1]).tolist()
        fells = fsum(strikes * chance for strikes, chance in zip(usual.values(), chances, strict=True))
        return max(1, round(harm * (1 / max(fells, 0.2) - 1)))

    def _conduct(self, model: Troop) -> Conduct:
        fighter, foes, options, worth = self._fighter(model), self._foes(model), [], {}
        guards = self._guards[model.kind] if self._kinds[model.kind] is model else {}
        for ability in fighter.kit.abilities:
            rows = self._rows[model.kind]
            option = Option(rows[guards.get(ability.index, min(rows))], takes=1.0)
            if ability.does == ATTACK:
                option.worth = self._worth[model, ability.index]
                option.strikes = _mean((self._counts[kind], self._strikes(model, ability, kind)) for kind in foes)
                option.takes = _mean((self._counts[k], self._against(model, ability.index, k).lands) for k in foes)
                taken = _mean((self._counts[kind], self._typical(option.worth, kind)) for kind in foes)
                worth[ability.index] = taken * option.strikes * self._spread(ability)
            elif ability.does == HEAL:
                amounts = np.sort(self._tester.sample([self._probe(model, ability.index, model)], 256)[1][0])
                option.amounts = (amounts[32::64] & _PARTS[0][1]).tolist()
                option.patience = _PATIENCE * bool(ability.costs)
                friends = (each for each in self._muster.models if each.side == model.side)
                mended = ((len(each.members), self._mended(each, fsum(option.amounts) / 4)) for each in friends)
                worth[ability.index] = _mean(mended) * self._spread(ability)
            options.append(option)
        threat = fsum(share * worth[index] for index, share in self._shares(model, worth, self._turns).items())
        conduct = Conduct(model.kind, max(_LEAST_THREAT, threat), options, self._tried(model, options))
        attacks = {index: worth[index] for index in conduct.tried if fighter.kit.abilities[index].does == ATTACK}
        from_afar = [index for index in attacks if not fighter.kit.abilities[index].melee]
        shares = self._shares(model, attacks, self._turns)
        conduct.presses = fsum(shares[index] for index in from_afar) <= 0.5
        if any(attacks[index] >= _NEARLY_AS_GOOD * max(attacks.values()) for index in from_afar) or not conduct.presses:
            conduct.stance = KEEPS_CLEAR
        return conduct

    def _typical(self, worth: list[float], kind: int) -> float:
        row, levels = min(self._rows[kind].values()), len(self._plan.kinds[kind].toughness)
        return fsum(worth[row + 1 : row + levels]) / (levels - 1)

    def _mended(self, troop: Troop, amount: float) -> float:
        kind = self._plan.kinds[troop.kind]
        return min(amount, self._fighter(troop).max_hp) * kind.slope / (1 << kind.shift)

    def _tried(self, model: Troop, options: list[Option]) -> list[int]:
        abilities, exposure = self._fighter(model).kit.abilities, self._plan.exposure
        levels = len(self._plan.kinds[model.kind].toughness)

        def outdoes(one: Ability, other: Ability) -> bool:
            if one.costs or one.bars or other.does != ATTACK or other.gives != NOBODY or other.targets > one.targets:
                return False
            ours, theirs = options[one.index], options[other.index]
            safer = fsum(exposure[ours.row :][:levels]) <= fsum(exposure[theirs.row :][:levels])
            harder = (np.array(ours.worth) * ours.strikes >= np.array(theirs.worth) * theirs.strikes).all()
            return one.reach >= other.reach and bool(harder) and (safer or not other.weapon)

        most = self._fighter(model).kit.most
        tried = [each for each in abilities if all(most[cost.pool] >= cost.amount + cost.leaves for cost in each.costs)]
        tried = tried or abilities[-1:]
        for ability in reversed(abilities):
            if any(each is not ability and each.does == ATTACK and outdoes(each, ability) for each in tried):
                tried = [each for each in tried if each is not ability]
        return [each.index for each in tried]

    def _add_conditions(self, conducts: dict[Troop, Conduct]) -> None:
        """Each is tried on each kind, in an exchange of blows with the most dangerous of its foes."""
        givers = [(m, each) for m in conducts for each in self._fighter(m).kit.abilities if each.gives != NOBODY]
        conditions = list(dict.fromkeys(ability.gives for _, ability in givers))
        blows = []
        for bearer in self._kinds if conditions else ():
            foes = (each for each in conducts if each.side != bearer.side)
            foe = max(foes, key=lambda each: conducts[each].threat * len(each.members), default=bearer)
            for one, other in ((bearer, foe), (foe, bearer)):
                usual = self._usual(one, other.kind)
                blow = self._probe(one, max(usual, key=usual.__getitem__, default=self._attacks(one)[0].index), other)
                blows.append(blow._replace(bearer=bearer.members[0]))
        probes = [blow._replace(condition=each, has_it=has) for each in conditions for blow in blows for has in (0, 1)]
        harms = [each.strikes * each.mean for each in self._roll(probes, _ROLLS // 2)]
        raised = [
            min(3.0, (on - off) / max(off, on / 3, _LEAST)) for off, on in zip(harms[::2], harms[1::2], strict=True)
        ]
        for model, ability in givers:
            option, start = conducts[model].options[ability.index], conditions.index(ability.gives) * len(blows)
            effect = self._scene.item(self._fighter(model), ability).effect
            option.rounds = (effect and effect.lasts) or _FOR_GOOD
            option.kills = bool(effect and effect.lasts and effect.condition.fatal)
            # One whose good cannot be seen in a blow, such as a change of speed, is left for the search to try.
            least = 0.01 * (1 if ability.does in (HEAL, BUFF) else -1)
            option.dealt = [each + least for each in raised[start : start + len(blows) : 2]]
            option.taken = raised[start + 1 : start + len(blows) : 2]


_PARTS = ((outcomes.AMOUNT, (1 << outcomes.LANDS) - 1), (outcomes.LANDS, 1), (outcomes.FELLS, 1))


def _by_level(damage: Words, shift: int, levels: int) -> Words:
    """For each row, how often it takes each number of levels. Part of a level counts in that part of the rolls."""
    taken = np.minimum((damage + (np.arange(damage.shape[1]) & ((1 << shift) - 1))) >> shift, levels - 1)
    rows = np.arange(len(damage))[:, None] * levels
    return np.bincount((taken + rows).ravel(), minlength=len(damage) * levels).reshape(-1, levels)


def _takes(toughness: Words) -> Words:
    """What each number of levels takes off the toughness of each level."""
    levels = np.arange(len(toughness))
    return np.asarray(toughness - toughness[np.maximum(0, levels - levels[:, None])])


def _toughness(counts: Words, usual: Words, strikes: Sequence[int], rivals: Sequence[list[int]]) -> Words:
    """By level, against attacks that are made so often. Among `rivals`, the best for each level has all their turns."""
    weights = np.repeat(usual[:, None], counts.shape[1], 1)
    for _ in range(_IMPROVEMENTS):
        found, before = _lasting((weights.T @ counts).tolist(), _ONE * int(counts[0].sum())), weights.copy()
        worth = (counts @ _takes(found)) // counts[0].sum() * np.array(strikes)[:, None]
        for rows in rivals:
            turns, best = sum(int(usual[at]) * _ONE // max(1, strikes[at]) for at in rows), worth[rows].argmax(0)
            for place, at in enumerate(rows):
                weights[at] = (best == place) * (turns * strikes[at] // _ONE)
        if (weights == before).all():
            break
    return found


def _lasting(strikes: list[list[int]], turns: int) -> Words:
    """`strikes` says for each level how many take each number of levels, in so many turns."""
    found = [0]
    for level, counts in enumerate(strikes[1:], 1):
        later, hurting = sum(map(mul, counts[1:level], reversed(found))), sum(counts[1:])
        most = found[-1] + 1_000 * _ONE
        found.append(max(found[-1] + 1, min((_ONE * turns + later) // hurting, most) if hurting else most))
    return np.array(found)
