"""Ranks the choices of a turn or a question: exactly in a small fight, and otherwise by playing each on many times.

A simulated ranking tries up to 48 choices, with one of any targets that are alike, and only moves toward or away from
someone. All choices get the same dice.
"""

from math import fsum, log

import numpy as np

from affray.dice.enumerator import CELLS
from affray.dice.spread import wilson
from affray.engine import actions, course, space
from affray.engine.choices import MOVE, PASS, USE, USE_AIMED, Choice
from affray.engine.parts import BEST, NOBODY, PLAIN
from affray.engine.state import DOWN, STANDING, UNDECIDED, Fighter
from affray.kernel.compiled.options import list_weighed
from affray.kernel.compiled.trials import WON
from affray.kernel.exploring import is_a_game
from affray.kernel.machine import Allowance
from affray.kernel.ranked_choices import ranked_choices
from affray.refusal import Refused
from affray.rules import model
from affray.table.commands.waiting import check_turn
from affray.table.field.events import Advice
from affray.table.field.scene import Scene
from affray.table.field.turn import is_asking
from affray.table.lookahead.choices import moves_about, worded
from affray.table.planning.preparing import prepare
from affray.table.planning.trials import Tester
from affray.tactics import picks

_SOLVING = Allowance(400_000, 500_000_000, CELLS // 100)  # half a second
_SOLVING_FOR_BEST = Allowance(3_000_000, 5_000_000_000, CELLS, 10)
_SMALL = log(3e6)  # ways for HP to stand, past which solving is not tried
_EFFORT = 700_000_000
_MOST_FIGHTS = 20_000
_MOST_CHOICES, _FINALISTS = 48, 6


def advise(scene: Scene) -> list[Advice]:
    """Best first. It spoils the scene."""
    check_turn(scene, "auto")
    if scene.state.ending != UNDECIDED:
        raise Refused("the fight is over, so there is no chance of winning to advise on.")
    prepare(scene)
    advice = _solved(scene) or _tried(scene)
    found: dict[str, Advice] = {}
    return [each for each in advice if found.setdefault(each["command"], each) is each]


def advised_side(scene: Scene) -> int:
    return scene.state.fighters[course.decider(scene.state)].side


def best_choice(scene: Scene) -> Choice:
    """For a fighter who is left to the tactic `best`."""
    prepare(scene)
    if ranked := ranked_choices(scene.program, scene.state, _SOLVING_FOR_BEST):
        return ranked[0].choice
    why = "this fight has too many states for its best play to be solved"
    if not is_a_game(scene.state):
        why = "with three sides or more, only one can play its best"
    raise Refused(f"{why}. Choose the tactic sensible, or ask for advice on this turn.")


def _solved(scene: Scene) -> list[Advice]:
    small = fsum(log(2 + each.hp) for each in scene.roster if each.status <= DOWN) < _SMALL
    ranked = ranked_choices(scene.program, scene.state, _SOLVING) if small else None
    return [
        Advice(command=worded(scene, _as_a_gm_would(scene, at)), win=win, margin=0.0) for at, win, _ in ranked or ()
    ]


def _as_a_gm_would(scene: Scene, choice: Choice) -> Choice:
    """A move that closes in on someone or backs away is called that."""
    about = (each for other in _nearest(scene) for each in moves_about(scene, other)) if choice.kind == MOVE else ()
    return next((each for each in about if (each.x, each.y) == (choice.x, choice.y)), choice)


def _nearest(scene: Scene) -> list[Fighter]:
    """Foes before friends."""
    mover = scene.current
    others = (each for each in scene.roster if each.status <= DOWN and each is not mover)
    return sorted(
        others, key=lambda each: (each.side == mover.side or each.status != STANDING, space.distance(mover, each))
    )


def _tried(scene: Scene) -> list[Advice]:
    """All have the same dice. The leaders get more fights, and the rest keep their distance from those."""
    side = advised_side(scene)
    if any(each.tactic == BEST or (each.side == side and each.tactic == PLAIN) for each in scene.roster):
        own = {scene.sides[side]: model.SENSIBLE}
        scene.impose({scene.sides[each.side]: model.SENSIBLE for each in scene.roster if each.tactic == BEST} | own)
        scene.drop_plan()
        prepare(scene)
    choices = _worth_trying(scene)
    tester = Tester(scene, unordered=False, longest=_EFFORT // (2 * len(choices)))
    fights = _EFFORT // tester.cost()
    few = max(1, min(_MOST_FIGHTS, fights // (2 * len(choices))))
    rows = [(tester.scores(side, 0, few, each), tester.unfinished / few) for each in choices]
    scores = np.array([row for row, _ in rows])
    leaders = np.argsort(-scores.sum(1), kind="stable")[:_FINALISTS].tolist()
    many = min(_MOST_FIGHTS, few + max(0, fights - few * len(choices)) // len(leaders))
    longer = {at: np.concatenate([scores[at], tester.scores(side, few, many, choices[at])]) for at in leaders}
    luck = float((np.array(list(longer.values())) >= WON).mean() - (scores[leaders] >= WON).mean())
    found, least = [], min(float((each >= WON).mean()) for each in longer.values())
    for at, choice in enumerate(choices):
        played = longer.get(at, scores[at])
        wins = int((played >= WON).sum())
        win = wins / len(played) if at in longer else min(max(0.0, wins / few + luck), least)
        margin = min(1.0, wilson(wins, len(played)) + rows[at][1])  # a fight that was given up might yet be won
        found.append((-win, -played.mean(), at, Advice(command=worded(scene, choice), win=win, margin=margin)))
    return [advice for *_, advice in sorted(found)]


def _caught(scene: Scene, choice: Choice) -> frozenset[int]:
    state, ability = scene.state, scene.current.kit.abilities[choice.ability]
    centre = choice if choice.target == NOBODY else state.fighters[choice.target]
    return frozenset(
        each.index for each in state.fighters if actions.is_in_area(state, ability, centre.x, centre.y, each)
    )


def _worth_trying(scene: Scene) -> list[Choice]:
    """One of each set of targets that are alike, and only moves toward or away from someone."""
    state, legal, found = scene.state, list[Choice](), dict[object, Choice]()
    list_weighed(state, legal, False)
    if is_asking(state):
        return legal
    for choice in sorted(
        legal, key=lambda each: (each.kind != PASS, each.target == NOBODY, -state.fighters[each.target].urgency)
    ):
        target = state.fighters[choice.target]
        if choice.kind == USE and scene.current.kit.abilities[choice.ability].area != NOBODY:
            found.setdefault((choice.ability, _caught(scene, choice)), choice)
            continue
        if choice.kind == USE and picks.is_wasted(scene.current.kit.abilities[choice.ability], target):
            continue
        aimed = choice.kind == USE and not scene.current.kit.abilities[choice.ability].several  # as it will be typed
        like = target.conduct, *target.pools, target.holding, *target.clocks, target is scene.current
        found.setdefault((choice.kind, choice.ability, like), choice._replace(kind=USE_AIMED) if aimed else choice)
    moves = {(each.x, each.y): each for other in _nearest(scene)[7::-1] for each in moves_about(scene, other)}
    return [*list(found.values())[: _MOST_CHOICES - len(moves)], *moves.values()]
