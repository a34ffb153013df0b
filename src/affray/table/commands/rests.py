"""Rest and meditation, after the fight."""

from contextlib import suppress
from dataclasses import asdict, replace
from fractions import Fraction
from typing import cast

from affray.dice.cup import Cup
from affray.dice.formula import Meaning, Number
from affray.dice.working import Working
from affray.engine import clocks, health
from affray.engine.parts import NO_MOMENT
from affray.engine.state import DEAD, DOWN, REMOVED, UNDECIDED, Fighter
from affray.files.line import Line
from affray.files.node import hours_in
from affray.files.spelling import spoken
from affray.program.keys import RESTS
from affray.program.pools import of_uses
from affray.refusal import Refused
from affray.rules.model import AGES, DAILY, NIGHT, Written
from affray.table.field import driving, summoning
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Scene
from affray.table.field.telling import out_of
from affray.table.party.members import Member, absent, member, party_side
from affray.table.party.rows import sheet_under
from affray.table.party.staging import staged
from affray.words import fold, listing, quote

_EVERYONE, _REST = "everyone", "rest"


def rest(way: str, scene: Scene, line: Line, narrator: Narrator) -> None:
    away = absent(scene)
    if not can_rest(scene, way):
        raise Refused(f"{scene.rules.name} has no rule for '{way}'. To restore HP by hand: set NAME hp N")
    if scene.state.ending == UNDECIDED:
        raise Refused(f"nobody can {way} until the fight is over. End it first, as with truce and accept.")
    hours, is_bare = _hours(line), not line
    whom = _whom(scene, line, way, away)
    resting = [f for f in scene.state.fighters if whom in (None, f.index, scene.sides[f.side])]
    able = [f for f in resting if _can(way, f.status) and not health.is_summoned(scene.state, f)]
    able_away = [each for each in away if _can(way, STATUSES.index(each.state.get("status", STATUSES[0])))]
    members = [each for each in able_away if not each.side and whom == party_side(scene)]
    apart = [each for each in able_away if whom in (None, each) or (each in members and not is_bare)]
    left_out = [each.name for each in members if is_bare]
    hint = f"Those who sit out stay as they were: {listing(left_out, 'and')}. To rest them too: {way} HOURS NAME"
    if not able and not apart:
        cause = f"nobody there can {way}: the dead cannot{', nor can the fallen' * (not RESTS[way].for_the_fallen)}."
        raise Refused(f"{cause} {hint}" if left_out else cause)
    for fighter in able:
        _restore(scene, narrator, fighter, way, hours)
    if apart:
        after = [_rested_apart(narrator, each, way, hours) if each in apart else each for each in away]
        scene.party = {**scene.party, "absent": list(map(asdict, after))}
    if left_out:
        narrator.report(type="party", text=f"{hint}, or next time {way} HOURS {spoken(party_side(scene))}.")
    summoning.let_time_pass(scene)


def can_rest(scene: Scene, way: str = _REST) -> bool:
    """Where the rules have no rest, there may still be a day's uses to get back."""
    if way in scene.rules.rests or way != _REST:
        return way in scene.rules.rests
    sheets = {*scene.sheets, *filter(None, (sheet_under(scene.rules, each) for each in absent(scene)))}
    return any(item.daily for sheet in sheets for item in sheet.usable)


def _can(way: str, status: int) -> bool:
    return status not in (DEAD, REMOVED) and (status != DOWN or RESTS[way].for_the_fallen)


def _whom(scene: Scene, line: Line, way: str, away: list[Member]) -> int | str | Member | None:
    """A fighter's number, a side, one who sits out, or None for everyone."""
    if _EVERYONE not in map(fold, (*scene.names, *scene.sides)) and line.take(_EVERYONE):
        return None
    if not line and RESTS[way].for_the_players:
        return scene.players
    here: list[tuple[str, int | str | Member]] = [(scene.names[index], index) for index in scene.present()]
    here += [(side, side) for side in scene.sides]
    # A foe on the field can have the name of a member who sits out, and is the less likely to be meant.
    here = [each for each in here if all(fold(each[0]) != fold(other.name) for other in away)]
    every = [*here, *((each.name, each) for each in away)]
    whom = every[line.choose("fighter or side", [(name, at) for at, (name, _) in enumerate(every)])][1]
    scene.named += [whom] if isinstance(whom, int) else []
    return whom


def _rested_apart(narrator: Narrator, one: Member, way: str, hours: Fraction) -> Member:
    if not (scene := staged(narrator.scene.rules, one)):
        narrator.report(type="party", text=f"{one.name} last fought under other rules, and stays as they were.")
        return one
    own = Narrator(scene, narrator.cup)
    _restore(scene, own, scene.roster[0], way, hours)
    if scene.state.rules.scripted:
        driving.go_on(own)  # with what the end of a condition sets off
    own.catch_up()
    for event in own.events:
        narrator.report(type="party", text=event["text"])
    now, rested = member(scene, 0), {pool: str(each) for pool, each in scene.rested[0].items()}
    return replace(one, state=now.state, spare=now.spare, rested=rested)


def _hours(line: Line) -> Fraction:
    text = line.word("the number of hours")
    line.take("h", "hour", "hours")
    if not (hours := hours_in(text)):
        raise line.refuse(f"the hours are a number above 0 and within a million, such as 8 or 1.5, not {quote(text)}.")
    return hours


def _restore(scene: Scene, narrator: Narrator, fighter: Fighter, way: str, hours: Fraction) -> None:
    gains, rested = [], scene.rested.setdefault(fighter.index, {})
    pools = {pool: scene.pool(fighter, pool)[0] for pool in scene.rules.pools}
    for pool, written in scene.rules.rests.get(way, {}).items():
        if (most := scene.pool(fighter, pool)[1]) and (pool != "hp" or scene.rules.has_hp):
            gain, working, total = _gain(narrator, fighter, written, rested.pop(pool, Fraction()), hours)
            lacking = most - max(0, pools[pool])
            pools[pool] = min(most, max(0, pools[pool]) + gain)
            rested |= {pool: total} if pools[pool] < most else {}
            label = scene.rules.all_pools[pool].label if pool in scene.rules.all_pools else pool.upper()
            capped = f", since {f'only {lacking}' if lacking else 'nothing'} was missing" * (gain > lacking)
            gains.append(f"{label} +{working}, to {out_of(pools[pool], most)}{capped}")
    gains += _renew(scene, fighter, hours) if way == _REST else []
    narrator.about(fighter, way, f"{way}s: {'; '.join(gains) or 'nothing to restore'}")
    for pool, left in pools.items():
        scene.fill(fighter, pool, left)
    health.set_hp(scene.state, fighter, fighter.hp)
    for clock in list(fighter.clocks):
        if clock.moment != NO_MOMENT and not scene.state.rules.conditions[clock.condition].fatal:
            clocks.end(scene.state, fighter, clock.condition)
    health.conditions_ended(scene.state, fighter)


def _renew(scene: Scene, fighter: Fighter, hours: Fraction) -> list[str]:
    """A day's uses come back once rests add up to a night."""
    sheet, rested = scene.sheets[fighter.index], scene.rested[fighter.index]
    daily = {pool: sheet.usable[at] for at, pool in of_uses(scene.rules, sheet).items() if sheet.usable[at].daily}
    spent = {pool: item for pool, item in daily.items() if fighter.pools[pool] != item.uses}
    if (total := rested.pop(DAILY, Fraction()) + hours) < NIGHT and spent:
        rested[DAILY] = total
        return [f"{item.name} back after {float(NIGHT - total):g} more h" for item in spent.values()]
    for pool, item in spent.items():
        fighter.pools[pool] = item.uses or 0
    return [f"{item.name} back to {item.uses} a day" for item in spent.values()]


def _gain(
    narrator: Narrator, fighter: Fighter, written: Written, before: Fraction, hours: Fraction
) -> tuple[int, str, Fraction]:
    """Rests add up: it is what all the hours give, less what the earlier ones do. With its working, and those hours."""
    cup, scope = narrator.cup, narrator.scene.scope(fighter)

    def given(by: Fraction, cup: Cup) -> Working:
        # Part of an hour is the one fraction that a formula meets. Its rounding makes the result whole again.
        scope.extras = {"hours": Meaning("hours", Number(cast(int, by)), scope)}
        cup.next_roll()
        return cup.roller().roll(scope.meaning("", written), scope)

    with suppress(Refused):  # so long a rest may pass a limit, and then it does give more
        if before and given(before, Cup(b"", "")).value == given(before + AGES, Cup(b"", "")).value:
            before = Fraction()
    whole = given(before + hours, cup)
    if not before:
        return max(0, int(whole.value)), str(whole), hours
    earlier = max(0, int(given(before, cup.replayed()).value))
    gain = max(0, int(whole.value) - earlier)
    return gain, f"{gain} = {whole.value} for all the hours so far ({whole.text}) - {earlier} before", before + hours
