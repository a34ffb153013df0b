"""Words that go with the fight and change nothing in it: a fighter's own, and the GM's."""

import re

from affray import limits
from affray.files.line import Line
from affray.refusal import Refused
from affray.table.commands.naming import addressee
from affray.table.field.narrator import Narrator
from affray.table.field.scene import Scene
from affray.words import printable

SPEECH = ("say", "narrate")  # in which a # begins no comment


def say(scene: Scene, line: Line, narrator: Narrator) -> None:
    """One who has an order for a later turn speaks as that is played."""
    fighter, text = addressee(scene, line, line.verbatim("the name"))
    words, name = checked(line, text), scene.name(fighter)
    if fighter.index in scene.orders and fighter.index != scene.state.turn:
        scene.words[fighter.index] = words
        narrator.about(fighter, "order", f"has words to go with the order: {words}")
    else:
        scene.words.pop(fighter.index, None)
        narrator.report(type="words", text=f"{name} says: {words}", fighter=name, words=printable(words))


def narrate(scene: Scene, line: Line, narrator: Narrator) -> None:
    words = printable(checked(line, line.verbatim("the text"), limits.NARRATION))
    narrator.report(type="narration", text=words, words=words)


def checked(line: Line, text: str, most: int = limits.WORDS) -> str:
    quoted = re.fullmatch(r'\s*["\u201c]([^"\u201c\u201d]*)["\u201d]\s*', text)
    if not (words := " ".join((quoted[1] if quoted else text).split())):
        raise line.refuse("there are no words.")
    if len(words) > most:
        raise Refused(f"that is past the limit of {most:,} characters.")
    return words
