"""Conditions put on and taken off by hand."""

from dataclasses import replace

from affray import limits
from affray.engine import clocks, health
from affray.engine.state import DEAD, LOST
from affray.files.line import Line
from affray.files.node import Node, Vocabulary
from affray.program.keys import moment_of
from affray.refusal import Refused
from affray.rules.model import Boost, Timed, described
from affray.table.commands.naming import fighter_named
from affray.table.field.narrator import Narrator
from affray.table.field.scene import STATUSES, Scene
from affray.words import key


def effect(scene: Scene, line: Line, narrator: Narrator) -> None:
    rules = scene.rules
    known = Vocabulary("stat or condition", [*rules.addable.words, *rules.conditions], rules.spellings)
    fighter = fighter_named(scene, line, known.spellings)
    if fighter.status >= DEAD:
        raise Refused(f"{scene.name(fighter)} is {STATUSES[fighter.status]}. Choose someone who is in the fight.")
    word = line.term(known)
    if word in rules.conditions:
        timed = rules.conditions[word].timed
    else:
        adds = {word: line.number(f"the change to {word}")}
        while line.at_term(rules.addable):
            word = line.term(rules.addable)
            adds[word] = adds.get(word, 0) + line.number(f"the change to {word}")
        timed = Timed(Boost(described(tuple(adds.items())), tuple(adds.items())))
    while line:
        if line.take("for"):
            timed = Timed(timed.condition, line.number("the number of rounds", 1))
            line.take("round", "rounds")
        elif word not in rules.conditions and line.take("as"):
            name = Node(text=line.label("the effect's name")).name()
            timed = replace(timed, condition=replace(timed.condition, name=name))
        else:
            line.end()
    if len(fighter.clocks) >= limits.ENTRIES:
        raise Refused(f"{scene.name(fighter)} is at the limit of {limits.ENTRIES} conditions. Clear one first.")
    clocks.start(scene.state, fighter, scene.program.number(timed.condition), moment_of(timed), timed.lasts)


def clear(scene: Scene, line: Line, narrator: Narrator) -> None:
    fighter = fighter_named(scene, line)
    running = [(scene.program.boosts[clock.condition].name, clock.condition) for clock in fighter.clocks]
    chosen = line.choose(f"condition of {scene.name(fighter)}", running, same=key)
    clocks.stop(fighter, chosen)
    narrator.tell(LOST, fighter.index, chosen)
    health.conditions_ended(scene.state, fighter)
